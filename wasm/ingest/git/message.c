#include "ingest/git/message.h"

#include "base/fold.h"
#include "base/hash.h"
#include "base/unicode.h"
#include "base/utf8.h"
#include "kb/record/change_names.h"
#include "search/trace/log_pattern.h"
#include "search/trace/slices.h"

enum { MESSAGE_BYTES = 50000, MOST_REVERTED = 20 };

// Such a line tells of people and tools, and not of the change.
static bool is_trailer(Str line) {
    if (starts_with_any(line, "(cherry picked from|See merge request ")) return true;
    if (str_starts_with(line, STR("# Conflicts:")) || str_starts_with(line, STR("#\t")))
        return true;
    if (str_contains(line, STR("Generated with [")) || str_is(line, "---------")) return true;
    Str name = str_head(line, str_find(line, STR(": ")));
    if (name.len == line.len || str_contains(name, STR(" "))) return false;
    Str key = FOLD_KEY(name);
    return (str_ends_with(key, STR("by")) && str_contains(name, STR("-"))) ||
           equals_any(key, "changeid|cc|gitsvnid|reviewedon|piperoriginrevid|fbshipitsourceid");
}

static Str without_trailers(Arena *arena, Str body) {
    Buf kept = {.arena = arena};
    while (body.len) {
        Str line = str_cut(&body, '\n');
        line.len -= str_ends_with(line, STR("\r"));
        if (is_trailer(line)) continue;
        buf_put(&kept, line);
        buf_byte(&kept, '\n');
    }
    return str_trim(buf_str(&kept));
}

static Str text_of(Json commit) {
    return str_trim(utf8_head(json_text_at(commit, "message"), MESSAGE_BYTES));
}

Message message_read(Arena *arena, Json commit) {
    Str text = text_of(commit);
    Str subject = str_trim(str_cut(&text, '\n'));
    return (Message){subject, without_trailers(arena, text)};
}

static Str subject_of(Json commit) { return str_trim(before_first(text_of(commit), "\n")); }

static Str id_of(Arena *arena, Json commit, Str subject) {
    uint64_t hash = hash_bytes(json_get(commit, "email").text, 0);
    hash = hash_bytes(subject, hash_bytes(json_get(commit, "authored_at").text, hash));
    return str_format(arena, "git-%06x%06x", (unsigned)(hash >> 40), (unsigned)(hash & 0xFFFFFF));
}

Str message_commit_id(Arena *arena, Json commit) {
    return id_of(arena, commit, subject_of(commit));
}

Str message_change_id(Arena *arena, Json commit) {
    Str subject = subject_of(commit);
    Captures found = {0};
    // Any other tag may name a module, and a script can commit to several within one second.
    while (pattern_match("[{*}]$*", subject, &found) &&
           (has_digit(found.subject) || equals_any_blind(found.subject, "backport|stable|release")))
        subject = str_trim(found.message);
    while (pattern_fits("(\\##)|(GH-#)", after_last(subject, " ")))
        subject = str_trim(before_last(subject, " "));
    return id_of(arena, commit, subject);
}

StrList message_picked_from(Arena *arena, Json commit) {
    enum { LEAST_DIGITS = 12 };
    StrList hashes = {0};
    Str body = unicode_lower(arena, after_text(text_of(commit), STR("\n")));
    while (body.len) {
        Captures found = {0};
        pattern_match("*(cherry picked from commit $*|cherry~picked from commit $*|"
                      "cherry picked from commit $*|backport of commit $*|backport of $*|"
                      "commit $~ upstream*",
                      str_trim(str_cut(&body, '\n')), &found);
        Str hash = take_hex_digits(&found.message);
        if (hash.len >= LEAST_DIGITS) VEC_PUSH(arena, &hashes, hash);
    }
    return hashes;
}

bool message_is_revert(Str subject) {
    return str_equal_blind(str_head(subject, strlen("revert")), STR("revert"));
}

static Str without_marks(Str word) {
    while (word.len && !ascii_is_alnum(word.ptr[0])) word = str_skip(word, 1);
    while (word.len && !ascii_is_alnum(word.ptr[word.len - 1])) word.len--;
    return word;
}

// Only a line that opens so tells a fact: "This partly reverts" and "Do not revert" do not.
static void add_reverted(Arena *arena, Str line, Json *names) {
    bool reverts = false;
    for (line = str_trim(line); line.len && names->members.len < MOST_REVERTED;) {
        Str written = take_token(&line);
        Str word = without_marks(written);
        if (str_starts_with(written, STR("\""))) return;
        if (equals_any_blind(word, "revert|reverts|reverted|reverting")) {
            reverts = true;
        } else if (reverts && has_digit(word) &&
                   !change_name_is_empty(change_name_read(arena, word))) {
            json_push(arena, names, json_string(word));
        } else if (!equals_any_blind(word, reverts ? "commit|commits|and" : "this") && word.len) {
            return;
        }
    }
}

Json message_reverts(Arena *arena, Message message) {
    Json names = json_of(JSON_ARRAY);
    add_reverted(arena, message.subject, &names);
    while (message.body.len) add_reverted(arena, str_cut(&message.body, '\n'), &names);
    return names;
}

Str message_reverted_subject(Str subject) {
    if (!message_is_revert(subject) ||
        !str_starts_with(str_trim(str_skip(subject, strlen("revert "))), STR("\"")))
        return STR("");
    return before_last(after_text(subject, STR("\"")), "\"");
}

MergeMessage message_read_merge(Arena *arena, Json commit) {
    Message message = message_read(arena, commit);
    Str subject = message.subject;
    MergeMessage merge = {.own = message};
    Captures found = {0};
    if (pattern_match("Merge pull request \\#{#} from ~/$~|Merge pull request \\#{#} *from $~*|"
                      "Merged in $~ (pull request \\#{#})*|"
                      "Merge pull request '*' (\\#{#}) from $*|Merged PR {#}: *",
                      subject, &found)) {
        merge.number = found.subject;
    } else if (pattern_match("Merge branch '$*", subject, &found)) {
        Str request = before_first(after_text(text_of(commit), STR("\nSee merge request ")), "\n");
        merge.number = str_trim(after_last(request, "!"));
    }
    merge.branch = before_first(found.message, "' ");
    if (pattern_match("Merge pull request '{*}' (\\#*|Merged PR #: {*}$", subject, &found)) {
        merge.own.subject = found.subject;
    } else if (merge.number.len || merge.branch.len) {
        merge.own.subject = str_trim(str_cut(&message.body, '\n'));
        merge.own.body = str_trim(message.body);
        if (str_is(merge.own.subject, "Conflicts:")) merge.own = (Message){0};
    }
    return merge;
}
