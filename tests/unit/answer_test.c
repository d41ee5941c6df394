// Which passages of a ticket are quoted as its answer. Every ticket here is invented.
#include "base/buf.h"
#include "base/json_write.h"
#include "base/utf8.h"
#include "kb/answer/answer.h"
#include "kb/answer/candidates.h"
#include "kb/answer/packed_candidates.h"
#include "kb/record/bots.h"
#include "support/check.h"

#define GITHUB                                                                                     \
    "\"ticket_id\":\"example/shop#7\",\"verdict\":\"code_fix\",\"resolved_at\":1710779400"
#define JIRA "\"ticket_id\":\"OPS-7\",\"verdict\":\"code_fix\",\"resolved_at\":1710779400"
#define DECLINED "\"ticket_id\":\"OPS-7\",\"verdict\":\"not_a_bug\",\"resolved_at\":1710779400"
#define OPEN "\"ticket_id\":\"example/shop#7\""
#define PULL "https://github.com/example/shop/pull/88"

// A comment is "author|body", and "author|!body" when it was written as the ticket was resolved.
typedef struct {
    const char *fields, *description, *comments[5];
} Ticket;

static Json comment_of(Arena *arena, const char *comment) {
    Str body = str_from(comment);
    Str author = str_cut(&body, '|');
    bool closes = str_starts_with(body, STR("!"));
    return JSON_OBJECT_OF(
        arena, {"author", json_string(author)},
        {"created", json_word(closes ? "2024-03-18T16:29:00Z" : "2024-03-15T10:00:00Z")},
        {"body", json_string(str_skip(body, closes))});
}

static Record record_of(Arena *arena, Ticket ticket) {
    Record record;
    Str stored = str_format(arena, "{\"reporter\":\"rep\",%s}", ticket.fields);
    CHECK(ticket.fields, record_from_stored(arena, stored, &record) == STATUS_OK);
    record.values[FIELD_DESCRIPTION] =
        json_word(ticket.description ? ticket.description : "Uploads hang.");
    Json comments = json_of(JSON_ARRAY);
    for (size_t i = 0; i < COUNT_OF(ticket.comments) && ticket.comments[i]; i++)
        json_push(arena, &comments, comment_of(arena, ticket.comments[i]));
    if (comments.members.len)
        record.values[FIELD_CUSTOM_FIELDS] = JSON_OBJECT_OF(arena, {"comments", comments});
    return record;
}

static Str quoted_with(Arena *arena, const Record *record, Str prepared) {
    QuotedAnswer answer;
    QuoteOptions options = {.prepared = prepared};
    CHECK("quotes", answer_quote_with(arena, record, options, &answer) == STATUS_OK);
    Json all = answer_json(arena, &answer);
    json_push(arena, &all, json_string(answer_fix_link(arena, record, &answer)));
    for (size_t i = 0; i < answer.failed_count; i++)
        json_push(arena, &all, json_string(answer.failed[i].text));
    return json_to_text(arena, all);
}

// What the index holds of a record changes no answer, not even once the text has been masked.
static void check_prepared(Arena *arena, const Record *record) {
    Str prepared = answer_prepare(arena, record);
    CHECK("prepares", candidates_find(arena, record).len == 0 ||
                          candidates_unpack(arena, record, prepared, &(QuotableList){0}));
    Record masked = *record;
    masked.values[FIELD_DESCRIPTION] = json_word("Workaround: log in with [REDACTED:password].");
    const Record *records[] = {record, &masked};
    for (size_t i = 0; i < COUNT_OF(records); i++) {
        CHECK("quotes the same when prepared", str_equal(quoted_with(arena, records[i], prepared),
                                                         quoted_with(arena, records[i], STR(""))));
    }
}

// "[from] text" for each passage.
static Str quote(Arena *arena, const Record *record) {
    QuotedAnswer answer;
    CHECK("quotes", answer_quote(arena, record, &answer) == STATUS_OK);
    check_prepared(arena, record);
    Json passages = answer_json(arena, &answer);
    Buf shown = {.arena = arena};
    size_t characters = 0;
    for (size_t i = 0; i < passages.members.len; i++) {
        Str from = json_text(json_get(json_at(passages, i), "from"));
        Str text = json_text(json_get(json_at(passages, i), "text"));
        CHECK("cuts between characters", utf8_valid_length(text) == text.len);
        characters += utf8_count(text);
        buf_put(&shown,
                str_format(arena, "%s[%.*s] %.*s", i ? " " : "", STR_ARG(from), STR_ARG(text)));
    }
    CHECK("keeps to the length", characters <= ANSWER_MAX_CHARACTERS);
    return buf_str(&shown);
}

typedef struct {
    const char *name;
    Ticket ticket;
    const char *want;
} Row;

static void check_rows(Arena *arena, const Row *rows, size_t count) {
    for (size_t i = 0; i < count; i++) {
        Record record = record_of(arena, rows[i].ticket);
        CHECK_STR(rows[i].name, quote(arena, &record), rows[i].want);
    }
}

// Each of these is the whole answer when it ends a GitHub issue.
static void test_closing_words(Arena *arena) {
    const char *const closings[] = {
        "Fixed in #123",
        "Released in v2.1.0 :tada:",
        "Duplicate of #4",
        "#412",
        "See #412",
        "Fixed by 3e7e251.",
        "Try upgrading to 4.2.",
        "This no longer happens on main.",
        "I can no longer reproduce this with 1.8.0.",
        "Sorry, we don't plan to support relative mounts.",
        "The name is a class attribute, and the loop is assigning it through an instance.",
        "The client keeps resolving the old address.",
        "I can confirm this is fixed in 5.0.3.",
        "This is expected because the proxy buffers the whole body first.",
        "You need to pass `stream: true` to the client.",
        "The glob is matched against the resolved path. Symlinks are followed first.",
        "Lists are invariant, so a list of cats is no list of animals.",
        "Closing as the parser only ever reads the first document in a file.",
        "Never mind, my lock file still held the old parser.",
        "The worker sits waiting for a lock that its parent took before the fork.",
        "The gateway drops a connection after 60 seconds of inactivity.",
        "Wrap the call:\n\n```js\nawait retry(() => upload(file));\n```",
        "https://example.com/docs/proxies#buffering",
        "Der Proxy puffert die ganze Anfrage, bevor er sie weiterleitet.",
        "代理会先缓存整个请求，然后才转发给后端服务。",
    };
    for (size_t i = 0; i < COUNT_OF(closings); i++) {
        Str comment = str_format(arena, "dev|!%s%c", closings[i], 0);
        Record record = record_of(
            arena,
            (Ticket){GITHUB, NULL, {"ann|Same here on Windows.", comment.ptr, "rep|Thanks!"}});
        CHECK_STR(closings[i], quote(arena, &record),
                  str_format(arena, "[comment 2] %s%c", closings[i], 0).ptr);
    }
}

static void test_lead_in(Arena *arena) {
    Record record = record_of(
        arena,
        (Ticket){GITHUB, NULL, {"dev|!Fixed in #123 by a longer timeout. Here is the picture:"}});
    CHECK_STR("a lead-in to nothing is dropped", quote(arena, &record),
              "[comment 1] Fixed in #123 by a longer timeout.");
}

// None of these is an answer, even as the last word on GitHub.
static void test_traffic(Arena *arena) {
    const char *const comments[] = {
        "dev|!Verified fixed in 3.2.0, closing.",
        "dev|!Closing this for now.",
        "rep|!Thank you so much for the quick help with this, everyone!",
        "rep|!That fixed it, thanks!",
        "ann|+1",
        "ann|I am seeing the same thing with 2.4.1 on macOS and on Linux.",
        "ann|Is there a workaround for this?",
        "ann|I hope this is fixed in the next release.",
        "ann|This is not fixed in 2.1.",
        "ann|The workaround doesn't work for me.",
        "dev|!I can't reproduce this. Please provide a minimal reproduction, and we will reopen.",
        "dev|!Closing because we cannot reproduce it.",
        "dev|!Closing due to inactivity. You can open a new issue if it still matters to you.",
        "dev|PRs welcome!",
        "dev|!Going to close this, happy to reopen with a repro.",
        "dev|!The issue tracker is reserved for bugs. Our forum is the place to ask.",
        "rep|It only seems to affect the larger files in our bucket.",
        "dev|I'll take a look at it later this week.",
        "dev|!Merged.",
        "dev|!The fix is relatively simple, and I'll push it today.",
        "rep|!Thank you for the workaround!",
        "dev|!Maybe this is caused by the proxy in front of the bucket.",
        "dev|!I tried restarting the proxy, but it still hangs.",
        "dev|!Raising the timeout in `upload.conf` did not help.",
        "dev|!![the graph of uploads over the last few days](https://example.com/a.png)",
        "dev|!~~The fix is to turn off buffering.~~",
        "github-actions|!This should be fixed in the latest release.",
        "helper[bot]|!The root cause is probably the proxy. You need to turn off buffering.",
        "dev|!> The fix is to turn off buffering.\n\nThanks!",
        "dev|!{quote}The fix is to turn off buffering.{quote}",
        "dev|!Thanks.\n\nOn Mon, 18 Mar, Ann wrote:\nThe fix is to turn off buffering.",
        "dev|!Thanks.\n\nFrom: Ann\nSent: Monday\nThe fix is to turn off buffering.",
        "dev|!Thanks.\n-- \nOur solution works for teams of every size, because we care",
        "ann|Caused by: java.io.IOException: it fails because of EOF\n\tat a.B.run(B.java:3)",
    };
    for (size_t i = 0; i < COUNT_OF(comments); i++) {
        Record record = record_of(arena, (Ticket){GITHUB, NULL, {comments[i]}});
        CHECK_STR(comments[i], quote(arena, &record), "");
    }
}

static void test_threads(Arena *arena) {
    const Row rows[] = {
        {"passes over the tester and the bot",
         {JIRA,
          NULL,
          {"ana|Root cause: the handler is not idempotent. Fixed by a unique index, in " PULL,
           "bob|Thanks, verified on prod!", "jira-bot|!Automatically closed after release 4.2"}},
         "[comment 1] Root cause: the handler is not idempotent. Fixed by a unique index, "
         "in " PULL},
        {"puts the cause before a bare link, and leaves out its backport",
         {JIRA,
          NULL,
          {"ana|PR: " PULL, "ana|Backport: " PULL "9",
           "ana|The problem was a lock held across the fork.", "bob|!PR merged."}},
         "[comment 3] The problem was a lock held across the fork. [comment 1] PR: " PULL},
        {"takes a declined ticket's plain explanation",
         {DECLINED,
          NULL,
          {"ana|!Totals are rounded once for each line of the invoice.", "bob|Closing."}},
         "[comment 1] Totals are rounded once for each line of the invoice."},
        {"takes a plain reply, though the issue was closed with a request",
         {GITHUB,
          NULL,
          {"dev|The proxy holds each body until it is complete.",
           "dev|!Closing. Feel free to reopen."}},
         "[comment 1] The proxy holds each body until it is complete."},
        {"takes an open issue's reply that names what to set",
         {OPEN, NULL, {"dev|Large bodies only get through with `buffering` off.", "bob|+1"}},
         "[comment 1] Large bodies only get through with `buffering` off."},
        {"drops the greeting and the sign-off",
         {GITHUB,
          NULL,
          {"dev|!Thanks for the report! The cache key ignored the locale. Let us know how it "
           "goes."}},
         "[comment 1] The cache key ignored the locale."},
        {"takes the suggestion that the reporter says worked",
         {GITHUB,
          NULL,
          {"dev|Have you tried setting `proxy_buffering off`?", "rep|!That worked, thanks!"}},
         "[comment 1] Have you tried setting `proxy_buffering off`?"},
        {"keeps what follows a reply's quotation",
         {GITHUB,
          NULL,
          {"dev|!On Monday, Ann wrote:\n> Why does it hang?\n\nThe proxy holds the body until it "
           "is complete."}},
         "[comment 1] The proxy holds the body until it is complete."},
        {"finds no answer in details that nobody acted on",
         {GITHUB,
          NULL,
          {"rep|It only seems to affect the larger files in our bucket.",
           "dev|!Please share a reproduction."}},
         ""},
        {"finds no answer in an issue that went stale",
         {GITHUB,
          NULL,
          {"ann|The larger files in our bucket are the worst affected.",
           "stale|!Closed due to inactivity."}},
         ""},
        {"leaves out an open ticket's guesses",
         {OPEN,
          NULL,
          {"ann|Maybe this is caused by the proxy.", "bob|Could the cause be the new driver?"}},
         ""},
        {"takes an open ticket's workaround with its code",
         {OPEN,
          NULL,
          {"ann|As a workaround, turn off buffering.\n{code}\nbuffering off\n{code}",
           "bob|Any update?"}},
         "[comment 1] As a workaround, turn off buffering.\n{code}\nbuffering off\n{code}"},
        {"takes the solutions that end a description",
         {OPEN,
          "Calls fail on new hosts.\r\n{code}\r\nfailed because of a bad tag\r\n{code}\r\n\r\n"
          "{color:red}Solutions:{color}\r\n1. Append {{-XX:UseAVX=2}}; or\r\n2. Move to JDK "
          "17.\r\n\r\nI might post a test.",
          {0}},
         "[description] {color:red}Solutions:{color}\r\n1. Append {{-XX:UseAVX=2}}; or\r\n2. Move "
         "to JDK 17."},
        {"leaves out a template",
         {GITHUB,
          "- [x] I made sure that this is not fixed in the latest release\n\n### Expected "
          "behavior\n\n"
          "You should be able to upload.\n\n### Workaround\n\n<!-- If you found a workaround, tell "
          "us. -->\n_No response_\n\n### Logs\n\nNone.",
          {0}},
         ""},
        {"reads a sentence that HTML wraps",
         {JIRA,
          NULL,
          {"ana|{html}<div><p>This was caused\nby an old Driver, e.g. "
           "the\nVendor's.</p>\n<p>Closing.</p></div>{html}"}},
         "[comment 1] This was caused\nby an old Driver, e.g. the\nVendor's."},
        {"reads on after a fence that never closes",
         {JIRA, NULL, {"ana|```\nThe fix is to raise the timeout."}},
         "[comment 1] The fix is to raise the timeout."},
        {"reads comments that are plain strings",
         {"\"ticket_id\":\"A\",\"custom_fields\":{\"status\":\"Done\",\"comments\":[3,\"It’s "
          "because the disk was full.\"]}",
          NULL,
          {0}},
         "[comment 2] It’s because the disk was full."},
    };
    check_rows(arena, rows, COUNT_OF(rows));
}

static void test_stated_fields(Arena *arena) {
    const Row rows[] = {
        {"the stated fix leads, and a sure workaround follows it",
         {JIRA ",\"root_cause\":\"A stale lock\",\"fix_description\":\"Expire locks\"",
          NULL,
          {"ana|As a workaround, delete `manifest.lock` by hand.",
           "bob|!The nightly job runs on the second host."}},
         "[fix_description] Expire locks [comment 1] As a workaround, delete `manifest.lock` by "
         "hand. "
         "[root_cause] A stale lock"},
        {"custom fields count by their names",
         {OPEN ",\"custom_fields\":{\"resolution\":\"Workaround\",\"Root Cause Category\":\"Code\","
               "\"Custom field (Workaround)\":\"Stop the janitor\",\"close_notes\":[\"Rebooted\"]}",
          NULL,
          {0}},
         "[Custom field (Workaround)] Stop the janitor [close_notes] Rebooted"},
        {"a placeholder is no answer",
         {OPEN ",\"root_cause\":\"TBD\",\"fix_description\":\" - "
               "\",\"custom_fields\":{\"Workaround\":\"N/A\"}",
          NULL,
          {0}},
         ""},
        {"the same text is given once",
         {JIRA ",\"root_cause\":\"Fixed by a retry.\",\"fix_description\":\"Fixed by a retry.\"",
          NULL,
          {"ana|Fixed by a retry."}},
         "[fix_description] Fixed by a retry."},
    };
    check_rows(arena, rows, COUNT_OF(rows));
}

static Str repeated(Arena *arena, const char *start, const char *piece, size_t times,
                    const char *end) {
    Buf text = {.arena = arena};
    buf_put(&text, str_from(start));
    for (size_t i = 0; i < times; i++) buf_put(&text, str_from(piece));
    buf_put(&text, str_from(end));
    return buf_str(&text);
}

static void test_long_texts(Arena *arena) {
    const struct {
        const char *name;
        FieldId field;
        Str text;
        const char *start, *end;
    } rows[] = {
        {"a long fix gives whole sentences after its title", FIELD_FIX_DESCRIPTION,
         repeated(arena, "## Fix\n", "Raise the limit again. ", 200, ""), "[fix_description] Raise",
         "again."},
        {"one long sentence is cut between words", FIELD_ROOT_CAUSE,
         repeated(arena, "", "überlauf ", 300, ""), "[root_cause] überlauf", " überlauf"},
        {"one long word is cut between characters", FIELD_ROOT_CAUSE,
         repeated(arena, "a", "💥", 2000, ""), "[root_cause] a💥", "💥"},
        {"a workaround is found after a megabyte of text", FIELD_DESCRIPTION,
         repeated(arena, "", "the queue grew again\n", 60000, "\nWorkaround: drain it."),
         "[description] Workaround", "drain it."},
        {"long code gives its first lines", FIELD_DESCRIPTION,
         repeated(arena, "Workaround:\n```\n", "drain --all\n", 500, "```"),
         "[description] Workaround:\n```\n", "drain --all"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Record record = record_of(arena, (Ticket){.fields = OPEN});
        record.values[rows[i].field] = json_string(rows[i].text);
        Str got = quote(arena, &record);
        CHECK(rows[i].name, str_starts_with(got, str_from(rows[i].start)));
        CHECK(rows[i].name, str_ends_with(got, str_from(rows[i].end)));
    }

    Record record = record_of(arena, (Ticket){.fields = JIRA});
    record.values[FIELD_FIX_DESCRIPTION] = json_string(rows[0].text);
    record.values[FIELD_ROOT_CAUSE] = json_word("The limit was low.");
    CHECK("a long fix leaves room for the cause",
          str_ends_with(quote(arena, &record), STR("[root_cause] The limit was low.")));

    record = record_of(arena, (Ticket){.fields = JIRA});
    Json comments = json_of(JSON_ARRAY);
    for (size_t i = 1; i <= 5000; i++)
        json_push(arena, &comments,
                  json_word(i == 4990 ? "Fixed by a retry in the client." : "+1"));
    record.values[FIELD_CUSTOM_FIELDS] = JSON_OBJECT_OF(arena, {"comments", comments});
    CHECK_STR("a long thread's end is read", quote(arena, &record),
              "[comment 4990] Fixed by a retry in the client.");

    comments.members.len = 300;
    for (size_t i = 0; i < comments.members.len; i++) {
        comments.members.items[i].value =
            json_word(i == 149 ? "Fixed by a retry in the client."
                               : "I am seeing this too, because we upload every night.");
    }
    record.values[FIELD_CUSTOM_FIELDS] = JSON_OBJECT_OF(arena, {"comments", comments});
    CHECK_STR("and so is a fix in its middle", quote(arena, &record),
              "[comment 150] Fixed by a retry in the client.");
}

static QuotedAnswer answer_of(Arena *arena, Ticket ticket) {
    Record record = record_of(arena, ticket);
    QuotedAnswer answer;
    CHECK("quotes", answer_quote(arena, &record, &answer) == STATUS_OK);
    return answer;
}

static void test_kinds(Arena *arena) {
    const Row rows[] = {
        {"what one can do now comes first",
         {JIRA,
          NULL,
          {"ana|PR: " PULL, "ana|The root cause is that `open` takes the missing callback for nil.",
           "bob|Seeing this as well. Passing a callback will remove error: {{open(url, noop)}}"}},
         "workaround cause link"},
        {"a workaround comes before a fix that needs a release",
         {JIRA ",\"pr_link\":\"p\",\"fix_description\":\"Expire locks\"",
          NULL,
          {"ana|As a workaround, delete `manifest.lock` by hand."}},
         "workaround fix"},
        {"a stated cause goes with the fix",
         {JIRA,
          NULL,
          {"ana|The root cause is that the handler never checks the event id.",
           "ana|Fixed by storing each event id under a unique index."}},
         "fix cause"},
        {"a release is a fix", {GITHUB, NULL, {"dev|!Fixed in 2.1.4."}}, "fix"},
        {"a number is a link", {GITHUB, NULL, {"dev|!Fixed in #12."}}, "link"},
        {"so is a change to try", {GITHUB, NULL, {"dev|Mind testing #12?"}}, "link"},
        {"and a stated fix", {JIRA ",\"fix_description\":\"See " PULL "\"", NULL, {0}}, "link"},
        {"no bug", {DECLINED, NULL, {"dev|!Streaming uploads are not supported."}}, "explanation"},
        {"action items come last",
         {OPEN ",\"root_cause\":\"A stale lock\","
               "\"fix_description\":\"Deleted the lock.\\n\\nAction items:\\n- Expire locks\"",
          NULL,
          {0}},
         "fix cause follow_up"},
        {"and are no fix",
         {OPEN ",\"fix_description\":\"Action Items:\\n- Expire locks\"", NULL, {0}},
         "follow_up"},
        {"a fix may prevent something",
         {OPEN ",\"fix_description\":\"To prevent the hang, run:\\nunlock --all\"", NULL, {0}},
         "fix"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        QuotedAnswer answer = answer_of(arena, rows[i].ticket);
        Json passages = answer_json(arena, &answer);
        Buf kinds = {.arena = arena};
        for (size_t at = 0; at < answer.count; at++)
            buf_join(&kinds, " ", json_text_at(json_at(passages, at), "kind"));
        CHECK_STR(rows[i].name, buf_str(&kinds), rows[i].want);
        Json hit = JSON_OBJECT_OF(arena, {"answer", passages});
        answer_note_update(arena, &hit);
        CHECK(rows[i].name, !json_get(hit, "answer_note").type == !!strcmp(rows[i].want, "link"));
    }
}

static void test_failed_steps(Arena *arena) {
    // The steps, and after the bar the first passage.
    const Row rows[] = {
        {"a step that says so itself",
         {JIRA,
          NULL,
          {"ana|I restarted the proxy, but it still hangs.", "ana|Fixed by raising `max_body`."}},
         "I restarted the proxy, but it still hangs.|Fixed by raising `max_body`."},
        {"advice that the next comment rejects",
         {JIRA, NULL, {"ana|As a workaround, turn off `buffering`.", "rep|That did not help."}},
         "As a workaround, turn off `buffering`. (That did not help.)|"},
        {"the opening of a stated fix",
         {OPEN ",\"fix_description\":\"Restarting did not work. Set reconnectOnError\"", NULL, {0}},
         "Restarting did not work.|Set reconnectOnError"},
        {"a success after a failure is the answer",
         {JIRA, NULL, {"ana|Restarting did not help, but clearing `/var/spool` fixed it."}},
         "|Restarting did not help, but clearing `/var/spool` fixed it."},
        {"a symptom is no step", {OPEN, "After the upgrade, uploads did not work.", {0}}, "|"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        QuotedAnswer answer = answer_of(arena, rows[i].ticket);
        Buf got = {.arena = arena};
        for (size_t at = 0; at < answer.failed_count; at++) {
            FailedStep step = answer.failed[at];
            buf_put(&got, step.text);
            if (step.why.len) buf_put(&got, str_format(arena, " (%.*s)", STR_ARG(step.why)));
        }
        buf_byte(&got, '|');
        if (answer.count) buf_put(&got, answer.passages[0].text);
        CHECK_STR(rows[i].name, buf_str(&got), rows[i].want);
    }
}

static void test_whole_code(Arena *arena) {
    Str block = repeated(arena, "As a workaround, run this.\n\n```\n", "drain --queue=uploads\n",
                         50, "resume\n```");
    const Str texts[] = {
        block,
        STR("As a workaround, run this.\n\n    cd /srv\n    drain. Then wait\n    resume"),
        STR("The workaround is:\n$ drain --all \\\n  --force"),
        STR("To work around it:\n1. Stop the uploader.\n2. Drain.\n3. Start it."),
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const char *comment = str_format(arena, "dev|%.*s%c", STR_ARG(texts[i]), 0).ptr;
        QuotedAnswer answer = answer_of(arena, (Ticket){OPEN, NULL, {comment}});
        CHECK_STR("a comment's steps", answer.passages[0].text, comment + strlen("dev|"));
        CHECK("are not marked as cut", !answer.passages[0].cuts_code);
    }
    Record record = record_of(arena, (Ticket){.fields = OPEN});
    record.values[FIELD_FIX_DESCRIPTION] = json_string(block);
    record.values[FIELD_ROOT_CAUSE] = json_string(repeated(arena, "", "It was full. ", 90, ""));
    QuotedAnswer answer;
    CHECK("quotes", answer_quote(arena, &record, &answer) == STATUS_OK);
    CHECK("a field's code is whole", str_equal(answer.passages[0].text, block));

    record = record_of(arena, (Ticket){.fields = OPEN});
    record.values[FIELD_DESCRIPTION] =
        json_string(repeated(arena, "Workaround:\n```\n", "drain --all\n", 500, "```"));
    CHECK("quotes", answer_quote(arena, &record, &answer) == STATUS_OK);
    CHECK("code that is too long is marked", answer.count && answer.passages[0].cuts_code);
}

static void test_fix_link(Arena *arena) {
    const Row rows[] = {
        {"pr_link comes first",
         {JIRA ",\"pr_link\":\"p\",\"commit_hash\":\"c\"", NULL, {"a|PR: " PULL}},
         "p"},
        {"then commit_hash", {JIRA ",\"commit_hash\":\"c\"", NULL, {"a|PR: " PULL}}, "c"},
        {"then the stated fix's",
         {JIRA ",\"fix_description\":\"See " PULL ".\"", NULL, {"a|PR: " PULL "9"}},
         PULL},
        {"an address ends before its markup", {JIRA, NULL, {"a|[The change|" PULL "]"}}, PULL},
        {"an anchor's address", {JIRA, NULL, {"a|<p><a href=\"" PULL "\">this</a></p>"}}, PULL},
        {"a number gains its repository", {GITHUB, NULL, {"a|Fixed by #12."}}, "example/shop#12"},
        {"a number before its verb", {GITHUB, NULL, {"a|#12 has been merged."}}, "example/shop#12"},
        {"another repository's keeps it",
         {GITHUB, NULL, {"a|Fixed in example/lib#3"}},
         "example/lib#3"},
        {"a commit", {GITHUB, NULL, {"a|Resolved in `3e7e251`."}}, "3e7e251"},
        {"not the change that broke it", {JIRA, NULL, {"a|Introduced in " PULL}}, ""},
        {"but the one after it", {JIRA, NULL, {"a|Caused by " PULL "9", "a|PR: " PULL}}, PULL},
        {"nor one on the line under its blame",
         {JIRA, NULL, {"a|It's caused by the new `open` method...\n" PULL "9", "b|master: " PULL}},
         PULL},
        {"nor one whose discussion is cited", {JIRA, NULL, {"a|" PULL "#issuecomment-5"}}, ""},
        {"even in one sentence",
         {GITHUB, NULL, {"a|Introduced in " PULL "9 and fixed in " PULL}},
         PULL},
        {"not one that is asked about", {GITHUB, NULL, {"a|Was this fixed by #12?"}}, ""},
        {"not one that failed", {GITHUB, NULL, {"a|This was not fixed by #12."}}, ""},
        {"not another ticket", {JIRA, NULL, {"a|Fixed by OPS-12."}}, ""},
        {"not an issue that a commit closes", {GITHUB, NULL, {"a|Fixes #7"}}, ""},
        {"not while the ticket is open", {OPEN, NULL, {"a|PR: " PULL}}, ""},
        {"not a declined proposal", {DECLINED, NULL, {"a|PR: " PULL}}, ""},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Record record = record_of(arena, rows[i].ticket);
        QuotedAnswer answer;
        CHECK(rows[i].name, answer_quote(arena, &record, &answer) == STATUS_OK);
        CHECK_STR(rows[i].name, answer_fix_link(arena, &record, &answer), rows[i].want);
    }
}

static void test_bots(void) {
    const char *const bots[] = {"stale[bot]",     "dependabot",          "k8s-ci-robot",
                                "ASF GitHub Bot", "Automation for Jira", "Hadoop QA",
                                "shop-ci",        "ReleaseBot",          "githubbot"};
    const char *const people[] = {"",          "Ann Talbot",  "bottomley", "Ann Jenkins",
                                  "lockwood",  "Jean Barbot", "mribot",    "Yann Le Bot",
                                  "ANN TURBOT"};
    for (size_t i = 0; i < COUNT_OF(bots); i++) CHECK(bots[i], bots_include(str_from(bots[i])));
    for (size_t i = 0; i < COUNT_OF(people); i++)
        CHECK(people[i], !bots_include(str_from(people[i])));
}

int main(void) {
    Arena arena = {0};
    test_closing_words(&arena);
    test_traffic(&arena);
    test_lead_in(&arena);
    test_threads(&arena);
    test_stated_fields(&arena);
    test_long_texts(&arena);
    test_kinds(&arena);
    test_failed_steps(&arena);
    test_whole_code(&arena);
    test_fix_link(&arena);
    test_bots();
    arena_free(&arena);
    return check_report();
}
