#include "ingest/sync/reply.h"

#include "base/date.h"
#include "base/json_parse.h"
#include "base/utf8.h"

enum { MESSAGE_MAX_BYTES = 2000, COMFORTABLE_BYTES = 2 * 1024 * 1024 };
#define FIRST_WAIT_SECONDS 0.5
#define LONGEST_BACKOFF_SECONDS 60.0
#define LONGEST_WAIT_SECONDS 86400.0

static double reply_number(const Step *step, const char *key) {
    return json_value_at(step->reply, key);
}

// As a person would look for it.
static Str name_at(const Step *step, size_t place) {
    Arena *arena = step->pull.arena;
    Str id = id_at(step, place);
    if (id.len == 0)
        return str_format(arena, "A ticket that changed after %.*s",
                          STR_ARG(date_time(arena, step->pull.cursor.since)));
    return step->tracker->is_forge
               ? str_format(arena, "%.*s#%.*s", STR_ARG(step->pull.query), STR_ARG(id))
               : id;
}

static double tracker_time(const Step *step) {
    double date = reply_number(step, "date");
    return date > 0 && date < DATE_LATEST ? date : step->now;
}

// What the tracker asks for, in seconds; negative if it does not say.
static double wait_asked(const Step *step) {
    if (json_get(step->reply, "retryAfter").type == JSON_NUMBER)
        return MAX(reply_number(step, "retryAfter"), 0);
    if (!json_flag_at(step->reply, "exhausted") || reply_number(step, "resetAt") == 0) return -1;
    return MAX(reply_number(step, "resetAt") - tracker_time(step), 0) + 1;
}

static void wait_for(Step *step, double seconds, Str reason) {
    step->due_at = step->now + MIN(seconds, LONGEST_WAIT_SECONDS);
    step->waiting = reason;
}

// Data Center may ask for a wait of 0, so what a tracker asks for never replaces the back-off.
static void back_off(Step *step, double first_seconds, size_t times, Str reason) {
    double asked = wait_asked(step);
    if (asked >= 0) first_seconds = MIN(first_seconds, 1);
    double seconds = MIN(first_seconds * (double)(1U << (times - 1)), LONGEST_BACKOFF_SECONDS);
    wait_for(step, MAX(asked, seconds), reason);
    step->save = asked > 0 || seconds >= LONGEST_BACKOFF_SECONDS;
}

// A server or a proxy may quote a request's headers in its error.
static Str without_secret(Arena *arena, Str text, Str secret) {
    Buf clean = {.arena = arena};
    for (size_t at; secret.len && (at = str_find(text, secret)) < text.len;) {
        buf_put(&clean, str_head(text, at));
        buf_put(&clean, STR("[token]"));
        text = str_skip(text, at + secret.len);
    }
    buf_put(&clean, text);
    return buf_str(&clean);
}

Str step_describe(const Step *step, Str words) {
    Arena *arena = step->pull.arena;
    Str cause = json_text_at(step->reply, "cause");
    double status = reply_number(step, "status");
    Buf text = {.arena = arena};
    buf_put(&text, cause);
    if (status > 0 && status != 200) buf_join(&text, " ", str_format(arena, "HTTP %.0f.", status));
    buf_join(&text, " ", words);
    Str message = str_trim(buf_str(&text));
    Json secrets = json_get(step->input, "secrets");
    for (size_t i = 0; i < secrets.members.len; i++)
        message = without_secret(arena, message, json_text(json_at(secrets, i)));
    return utf8_shorten(arena, message, MESSAGE_MAX_BYTES);
}

void step_set_error(Step *step, Str message) {
    Arena *arena = step->pull.arena;
    step->last_error = JSON_OBJECT_OF(arena, {"at", json_number(arena, step->now)},
                                      {"message", json_string(message)});
}

static void clear_faults(Step *step) {
    step->faults = step->refusals = step->attempts = step->probes = 0;
}

static void end_run(Step *step) {
    step->over = step->save = true;
    step->detail = ASK_WHOLE;
    clear_faults(step);
    // Where replies do not name the user, they would not tell of an expired login either.
    if (json_text_at(step->reply, "user").len == 0) step->pull.checks = 0;
}

// What was learnt of the server is forgotten, since a bad login may have misled us.
static void fail(Step *step, Str words) {
    step_set_error(step, step_describe(step, words));
    step->failed = true;
    cursor_drop_token(&step->pull.cursor);
    step->pull.cursor.restarts = step->pull.dialect = 0;
    end_run(step);
}

// Asks for the present page again, at half the size. False if it cannot be smaller.
static bool shrink(Step *step) {
    if (step->pull.page_size == 1) return false;
    size_t count = step->held.page.issues.members.len;
    step->pull.page_size =
        (count > 1 ? MIN(count, step->pull.page_size) : step->pull.page_size) / 2;
    step->held = (HeldPage){0};
    return true;
}

static void take_fault(Step *step, Str words) {
    if (next_ask(step) == ASK_WHOLE) shrink(step);
    back_off(step, FIRST_WAIT_SECONDS, ++step->faults, step_describe(step, words));
    if (step->faults >= MOST_FAULTS) fail(step, words);
}

static void complete_page(Step *step) {
    Arena *arena = step->pull.arena;
    const TrackerPage *page = &step->held.page;
    size_t count = page->issues.members.len;
    TicketVersions versions = {0};
    page_versions(arena, step->tracker, &step->held, &versions);
    for (size_t i = 0; i < count; i++) json_push(arena, &step->met, json_string(id_at(step, i)));
    if (step->detail != ASK_WHOLE && count) {
        step->culprit = id_at(step, 0);
        bool is_bare = step->detail == ASK_BARE;
        note_add(arena, &step->notes, is_bare ? STR("failed") : STR("warning"), name_at(step, 0),
                 is_bare
                     ? STR("the tracker fails to send it, or it is over 8 MiB")
                     : STR("it cannot be read whole, so it has only its main fields and comments"));
    }
    if (step->detail != ASK_BARE)
        step->lines = page_convert(arena, step->tracker, step->options, &step->held, &step->notes,
                                   &step->remarks);
    step->detail = ASK_WHOLE;
    step->save = true;
    if (versions.len) step->reached = versions.items[versions.len - 1].updated;
    if (page->total.type == JSON_NUMBER && step->pull.cursor.token.len == 0)
        step->remaining = json_number(arena, MAX(json_value(page->total) - (double)count, 0));
    // It grows slowly, or every other request would be for a page that proves too large.
    size_t size = step->pull.page_size;
    size_t full = step->tracker->page_size;
    step->pull.page_size =
        step->lines.len > COMFORTABLE_BYTES ? (size + 1) / 2 : MIN(size + full / 10, full);
    if (!cursor_advance(&step->pull.cursor, versions, page->next, step->held.answered_at)) return;
    step->last_success = json_number(arena, step->now);
    end_run(step);
}

static void go_on_with_page(Step *step) {
    clear_faults(step);
    if (json_flag_at(step->reply, "exhausted") && wait_asked(step) > 0)
        wait_for(step, wait_asked(step), STR("The rate limit is spent."));
    if (step->detail != ASK_BARE) page_find_comments(step->tracker, &step->held);
    if (step->held.token.len == 0) complete_page(step);
}

// The present request cannot be answered, so this asks for less, or does without.
static void give_way(Step *step, bool is_gone) {
    clear_faults(step);
    if (is_checking(step)) {
        step->lines = missing_answer(step->pull.arena, &step->missing, is_gone);
    } else if (step->held.token.len) {
        note_add(step->pull.arena, &step->notes, STR("warning"), name_at(step, step->held.place++),
                 STR("not all of its comments could be read"));
        step->held.token = STR("");
        go_on_with_page(step);
    } else if (!shrink(step) && step->detail < ASK_BARE) {
        step->detail++;
    }
}

static void take_probe(Step *step, TrackerPage page) {
    step->faults = 0;
    Str id = {0};
    step->tracker->identify(json_at(page.issues, 0), &id, &(Str){0});
    bool for_page = next_ask(step) != ASK_COMMENTS;
    bool is_known = for_page && id.len && str_equal(id, step->culprit);
    if (is_known) step->pull.page_size = 1;
    if (for_page && step->pull.page_size > 1) return;
    if ((++step->probes >= PROBES_BEFORE_BLAME || is_known) && step->detail + for_page <= ASK_BARE)
        give_way(step, false);
}

void step_end_check(Step *step) {
    if (missing_is_most(&step->missing)) {
        note_add(step->pull.arena, &step->notes, STR("warning"), STR(""),
                 STR("The tracker lacks most of this source's tickets, so none was deleted "
                     "here. Check what the login may see."));
    } else {
        step->missing.deletes = true;
    }
    end_run(step);
}

// A renamed repository's issues all have new ids, though none counts as changed.
static bool starts_again(Step *step) {
    Str now = step->held.page.repository;
    if (now.len == 0 || str_equal_blind(now, step->repository)) return false;
    step->repository = now;
    if (step->pull.cursor.since == 0) return false;
    step->pull.cursor = (Cursor){0};
    step->held = (HeldPage){0};
    return true;
}

// False if the body is not what was asked for.
static bool take_body(Step *step, Ask ask, Json body) {
    Arena *arena = step->pull.arena;
    HeldPage *held = &step->held;
    if (ask == ASK_COMMENTS) {
        Json *issue = &held->page.issues.members.items[held->place].value;
        if (!step->tracker->add_comments(arena, issue, body, &held->token)) return false;
        held->place += held->token.len == 0;
        go_on_with_page(step);
        return true;
    }
    TrackerPage page;
    if (!step->tracker->read_page(&step->pull, ask, body, &page) ||
        (page.next.len && str_equal(page.next, step->pull.cursor.token)))
        return false;
    if (is_probing(step)) {
        take_probe(step, page);
        return true;
    }
    *held = (HeldPage){.page = page, .answered_at = tracker_time(step)};
    if (ask != ASK_BARE && !page_versions(arena, step->tracker, held, &(TicketVersions){0})) {
        give_way(step, false);
    } else if (!starts_again(step)) {
        go_on_with_page(step);
    }
    return true;
}

static void take_judgement(Step *step, Ask ask, Judgement judgement, Json body) {
    Str words = judgement.message;
    bool is_usable = judgement.kind == REPLY_USABLE;
    bool is_lasting = judgement.kind == REPLY_LASTING_FAULT;
    if (judgement.kind == REPLY_GONE || judgement.kind == REPLY_FORBIDDEN ||
        (is_usable && ask == ASK_COMMENTS && is_checking(step))) {
        give_way(step, judgement.kind == REPLY_GONE);
    } else if (is_usable && take_body(step, ask, body)) {
        if (words.len)
            note_add(step->pull.arena, &step->notes, STR("warning"), STR(""),
                     step_describe(step, words));
    } else if (++step->attempts >= MOST_ATTEMPTS || judgement.kind == REPLY_BAD_LOGIN) {
        fail(step, words);
    } else if (is_usable) {
        take_fault(step, STR("The reply is not the page that was asked for."));
    } else if (judgement.kind == REPLY_THROTTLED ||
               (judgement.kind == REPLY_PASSING_FAULT && reply_number(step, "retryAfter") > 0)) {
        back_off(step, step->tracker->throttle_seconds, ++step->refusals,
                 step_describe(step, words));
        // After a long wait another ticket may be first, and deserves to be read whole.
        if (step->save && ask != ASK_COMMENTS) step->detail = ASK_WHOLE;
        if (step->refusals >= MOST_REFUSALS) fail(step, words);
    } else if (judgement.kind == REPLY_PASSING_FAULT || (is_lasting && ask == ASK_COMMENTS)) {
        take_fault(step, words);
    } else if (is_lasting) {
        // A page's token expires, and only a request without it tells whether that was the cause.
        if (!step->pull.cursor.token.len || ++step->pull.cursor.restarts > MOST_RESTARTS)
            fail(step, words);
        cursor_drop_token(&step->pull.cursor);
        step->held = (HeldPage){0};
        step->detail = ASK_WHOLE;
    }
}

void step_take_reply(Step *step, Str body, Str held) {
    Arena *arena = step->pull.arena;
    TrackerReply reply = {.status = (int)MIN(MAX(reply_number(step, "status"), 0), 999),
                          .login_failed = json_flag_at(step->reply, "loginFailed"),
                          .user = json_text_at(step->reply, "user"),
                          .exhausted = json_flag_at(step->reply, "exhausted")};
    Status status = json_parse(arena, body, &reply.body, NULL);
    if (status != STATUS_OK) reply.body = json_of(JSON_ABSENT);
    if (held.len && !page_unpack(arena, held, &step->held)) {
        step->held = (HeldPage){0};
        give_way(step, false);
        return;
    }
    Ask ask = next_ask(step);
    bool is_full = held.len + body.len > REPLY_MAX_BYTES;
    if (ask == ASK_BARE ||
        !(is_full || json_flag_at(step->reply, "tooLarge") || status == STATUS_TOO_LONG)) {
        take_judgement(step, ask, step->tracker->judge(&step->pull, &reply, ask), reply.body);
    } else if (!is_full || step->held.page.issues.members.len <= 1 || !shrink(step)) {
        give_way(step, false);
    }
}
