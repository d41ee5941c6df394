#include "ingest/sync/step.h"

#include "base/hash.h"
#include "ingest/sync/reply.h"
#include "kb/record/source.h"

// Raise it when a sync keeps more of a ticket, so that every source is read again once.
enum { READER_VERSION = 2 };

static ImportOptions options_of(Arena *arena, const Tracker *tracker, Json source, Str site) {
    unsigned hash = (unsigned)hash_bytes(json_text_at(source, "name"), 0);
    return (ImportOptions){.repository =
                               tracker->is_forge ? json_text_at(source, "query") : STR(""),
                           .site = tracker->is_forge ? STR("") : site,
                           .synced_by = str_format(arena, "%08x", hash),
                           .includes_restricted = json_flag_at(source, "include_restricted")};
}

// What a cursor has passed was read in this way.
static Json reader_of(Arena *arena, Json source) {
    const char *reads = json_flag_at(source, "include_restricted") ? " restricted" : "";
    return json_string(str_format(arena, "%d%s", READER_VERSION, reads));
}

static Str site_of(const Pull *pull) { return pull->site.len ? pull->site : pull->address; }

static void step_read(Step *step, Json source) {
    enum { MOST_DIALECTS = 9, MOST_CHECKS = 9 };
    Arena *arena = step->pull.arena;
    Json progress = json_get(source, "progress");
    bool has_token = json_get(step->input, "secrets").members.len > 0;
    // A login sees tickets that an anonymous cursor has passed.
    if (json_flag_at(step->input, "full") || (has_token && json_flag_at(progress, "anonymous")) ||
        !json_equal(json_get(progress, "reader"), reader_of(arena, source)))
        progress = json_of(JSON_ABSENT);
    size_t page_size = json_count_at(progress, "page_size", step->tracker->page_size);
    step->pull = (Pull){.arena = arena,
                        .address = json_text_at(source, "address"),
                        .query = json_text_at(source, "query"),
                        .has_token = has_token,
                        .has_email = json_flag_at(step->input, "hasEmail"),
                        .cursor = cursor_read(progress),
                        .page_size = page_size ? page_size : step->tracker->page_size,
                        .dialect = json_count_at(progress, "dialect", MOST_DIALECTS),
                        .checks = json_count_at(progress, "checks", MOST_CHECKS),
                        .site = json_text_at(progress, "site")};
    step->options = options_of(arena, step->tracker, source, site_of(&step->pull));
    step->repository = json_text_at(progress, "repository");
    step->culprit = json_text_at(progress, "culprit");
    step->due_at = step->reply.type ? 0 : json_value_at(source, "due_at");
    if (step->reply.type) step->detail = (Ask)json_count_at(progress, "detail", ASK_BARE);
    step->faults = json_count_at(progress, "faults", MOST_FAULTS);
    step->probes = json_count_at(progress, "probes", PROBES_BEFORE_BLAME);
    step->refusals = json_count_at(progress, "refusals", MOST_REFUSALS);
    step->attempts = json_count_at(progress, "attempts", MOST_ATTEMPTS);
}

static Json step_write(const Step *step, Json source) {
    Arena *arena = step->pull.arena;
    Json progress = cursor_write(arena, &step->pull.cursor);
    // A host that loses a half-done page during a wait meets a smaller one when it comes back.
    size_t page_size = step->pull.page_size;
    if (step->held.token.len && step->save) page_size = (page_size + 1) / 2;
    json_extend(
        arena, &progress,
        JSON_OBJECT_OF(
            arena, {"page_size", json_count(arena, page_size)},
            {"anonymous", json_bool(!step->pull.has_token)}, {"reader", reader_of(arena, source)},
            {"repository", json_string(step->repository)},
            {"dialect", json_count(arena, step->pull.dialect)},
            {"checks", json_count(arena, step->pull.checks)},
            {"site", json_string(step->pull.site)}, {"detail", json_count(arena, step->detail)},
            {"culprit", json_string(step->culprit)}, {"probes", json_count(arena, step->probes)},
            {"faults", json_count(arena, step->faults)},
            {"refusals", json_count(arena, step->refusals)},
            {"attempts", json_count(arena, step->attempts)}));
    return JSON_OBJECT_OF(arena, {"progress", progress}, {"running", json_bool(!step->over)},
                          {"due_at", json_number(arena, step->due_at)},
                          {"last_success", step->last_success});
}

static Json next_request(Step *step) {
    const Pull *pull = &step->pull;
    Ask ask = next_ask(step);
    if (ask != ASK_COMMENTS)
        return step->tracker->ask_page(pull, ask, ask == ASK_WHOLE ? pull->page_size : 1);
    if (is_checking(step))
        return step->tracker->ask_comments(pull, missing_next(&step->missing), STR(""), 1);
    return step->tracker->ask_comments(pull, id_at(step, step->held.place), step->held.token,
                                       step->detail == ASK_WHOLE ? 100 : 10);
}

// Returns what changes in the source, and adds to `*output` what the host must do.
static Json advance(Step *step, Json source, Str body, Str held, Json *output) {
    Arena *arena = step->pull.arena;
    step_read(step, source);
    if (step->reply.type) step_take_reply(step, body, held);
    if (!step->over && is_checking(step) && missing_is_done(&step->missing)) step_end_check(step);
    bool holds = !step->over && step->held.token.len;
    if (holds) step->lines = page_pack(arena, &step->held);
    Json none = json_of(JSON_ABSENT);
    Json scope = JSON_OBJECT_OF(arena, {"synced_by", json_string(step->options.synced_by)},
                                {"site", json_string(source_site(arena, site_of(&step->pull)))},
                                {"repository", json_string(step->options.repository)});
    *output = JSON_OBJECT_OF(
        arena, {"request", step->over ? none : next_request(step)},
        {"maxReplyBytes", json_count(arena, REPLY_MAX_BYTES)}, {"holds", json_bool(holds)},
        {"save", json_bool(step->save)}, {"waiting", json_string(step->waiting)},
        {"failed", json_bool(step->failed)}, {"reached", json_number(arena, step->reached)},
        {"remaining", step->remaining}, {"met", step->met}, {"remarks", step->remarks},
        {"scope", scope},
        {"missing", is_checking(step) ? missing_write(arena, &step->missing) : none});
    return step_write(step, source);
}

// What the host has to report, in place of a tracker's reply. Returns what changes in the source.
static Json take_report(Step *step, Json report, Json *output) {
    Arena *arena = step->pull.arena;
    Json imported = json_get(report, "imported");
    for (size_t i = 0; i < imported.members.len; i++) {
        Json note = json_at(imported, i);
        note_add(arena, &step->notes, json_text_at(note, "result"), json_text_at(note, "ticket_id"),
                 json_text_at(note, "reason"));
    }
    page_total_remarks(arena, json_get(report, "remarks"), &step->notes);
    Str failure = json_text_at(report, "failure");
    *output = JSON_OBJECT_OF(arena, {"failed", json_bool(failure.len > 0)});
    if (failure.len == 0) return json_of(JSON_OBJECT);
    step_set_error(step, step_describe(step, failure));
    return JSON_OBJECT_OF(arena, {"running", json_bool(false)});
}

Status sync_step(Arena *arena, Json input, Str body, Str held, Json *output, Str *bytes) {
    static const Tracker *const trackers[] = {&jira_tracker, &github_tracker};
    Json source = json_get(input, "source");
    Json report = json_get(input, "report");
    Step step = {.input = input,
                 .reply = json_get(input, "reply"),
                 .now = json_value_at(input, "now") / 1000,
                 .pull.arena = arena,
                 .missing = missing_read(json_get(input, "missing"))};
    step.notes = step.remarks = step.met = json_of(JSON_ARRAY);
    for (size_t i = 0; i < COUNT_OF(trackers); i++) {
        if (str_is(json_text_at(source, "tracker"), trackers[i]->name)) step.tracker = trackers[i];
    }
    if (!step.tracker && !report.type) return STATUS_INVALID;
    Json changed = report.type ? take_report(&step, report, output)
                               : advance(&step, source, body, held, output);
    for (size_t i = 0; i < step.notes.members.len; i++) {
        Json note = json_at(step.notes, i);
        if (str_is(json_get(note, "kind").text, "failed"))
            step_set_error(&step, str_format(arena, "A ticket was not stored. %.*s",
                                             STR_ARG(json_get(note, "cause").text)));
    }
    json_set(arena, &changed, "last_error", step.last_error);
    for (size_t i = 0; i < source.members.len; i++) {
        JsonMember member = source.members.items[i];
        if (!json_find(changed, member.key).type)
            json_add(arena, &changed, member.key, member.value);
    }
    json_set(arena, output, "source", changed);
    json_set(arena, output, "notes", step.notes);
    *bytes = step.lines;
    return arena_status(arena);
}
