#include "kb/tools/suspects.h"

#include "base/date.h"
#include "base/sort.h"
#include "kb/answer/answer.h"
#include "kb/find.h"
#include "kb/fix/files.h"
#include "kb/index/reader.h"
#include "kb/record/git_change.h"
#include "kb/tools/resolution.h"
#include "mcp/reply.h"
#include "search/index/newest.h"

enum { MOST_FILES = 20, MOST_READ = 200, MOST_SHOWN = 5, SHOWN_FILES = 3 };

// The index knows when a change was written, which may be this long before it landed.
static const double review_seconds = 180 * 86400.0;

typedef struct {
    uint32_t key;
    size_t file; // The place of the first that it changed.
    double landed_at;
    bool is_fix, comments_only;
    Json shown;
} Suspect;

typedef VEC(Suspect) Suspects;

static int likeliest_first(const void *left, const void *right) {
    const Suspect *a = left;
    const Suspect *b = right;
    if (a->comments_only != b->comments_only) return ORDER(a->comments_only, b->comments_only);
    return a->file != b->file ? ORDER(a->file, b->file) : ORDER(b->landed_at, a->landed_at);
}

static bool is_file(Str path, Facet file) {
    if (file.kind == FACET_PATH) return str_equal_blind(path, file.value);
    size_t start = path.len - MIN(path.len, file.value.len);
    return start && path.ptr[start - 1] == '/' &&
           str_equal_blind(str_skip(path, start), file.value);
}

static Status add_suspect(Call *call, uint32_t key, Filter filter, FacetList files,
                          Suspects *suspects) {
    SCRATCH(scratch, call->arena);
    Record change;
    TRY(resolution_read(call->transaction, &scratch, key, &change));
    Suspect suspect = {
        key, SIZE_MAX, record_change_landed_at(&change), .is_fix = record_change_is_fix(&change),
        .comments_only = record_change_part(&change, "comments_only").type == JSON_TRUE};
    if (suspect.landed_at < filter.after || suspect.landed_at > DATE_LATEST ||
        (filter.before > 0 && suspect.landed_at >= filter.before))
        return STATUS_OK;
    Json changed = change.values[FIELD_FILES_CHANGED];
    Json shared = json_of(JSON_ARRAY);
    for (size_t i = 0; i < files.len; i++) {
        for (size_t at = 0; at < changed.members.len && shared.members.len < SHOWN_FILES; at++) {
            if (!is_file(json_text(json_at(changed, at)), files.items[i])) continue;
            json_push(&scratch, &shared, json_at(changed, at));
            suspect.file = MIN(suspect.file, i);
        }
    }
    Str link = answer_fix_link(&scratch, &change, &(QuotedAnswer){0});
    Json shown =
        JSON_OBJECT_OF(&scratch, {"ticket_id", change.values[FIELD_TICKET_ID]},
                       {"summary", resolution_summary(&scratch, &change)},
                       {"date", json_string(date_day(&scratch, suspect.landed_at))},
                       {"repository", json_filled(json_string(record_change_repository(&change)))},
                       {"files", shared}, {"link", json_string(link)});
    suspect.shown = reply_keep(call, &scratch, shown);
    if (shared.members.len) VEC_PUSH(call->arena, suspects, suspect);
    return arena_status(call->arena);
}

static Status gather(Call *call, const SearchRequest *request, Suspects *suspects) {
    Arena *arena = call->arena;
    Corpus corpus;
    FacetList files = {0};
    TRY(reader_open(call->transaction, &corpus));
    TRY(files_named(arena, &corpus, request->analysis->text, &files));
    files.len = MIN(files.len, MOST_FILES);
    if (files.len == 0) return STATUS_OK;
    Filter written = request->filter;
    written.after = MAX(written.after - review_seconds, 0);
    const char *allowed = NULL;
    char *touching = arena_zeroed(arena, bitset_bytes(corpus.count), 1);
    if (!touching) return STATUS_NO_MEMORY;
    TRY(corpus_select(arena, &corpus, written, &allowed));
    DocumentList documents = {0};
    for (size_t i = 0; i < files.len; i++)
        TRY(corpus_find_facet(arena, &corpus, files.items[i], &documents));
    for (size_t i = 0; i < documents.len; i++) {
        Identity identity;
        if (!bitset_has(allowed, documents.items[i])) continue;
        TRY(corpus_identity(&corpus, documents.items[i], &identity));
        if (identity.is_change) bitset_add(touching, documents.items[i]);
    }
    Places newest = {0};
    TRY(newest_documents(arena, &corpus, touching, NULL, MOST_READ, &newest, &(size_t){0}));
    for (size_t i = 0; i < newest.len; i++)
        TRY(add_suspect(call, newest.items[i].key, request->filter, files, suspects));
    sort_items(arena, suspects->items, suspects->len, sizeof *suspects->items, likeliest_first);
    return arena_status(arena);
}

static void leave_out(Arena *arena, const Suspect *suspect, SearchRequest *request) {
    VEC_PUSH(arena, &request->filter.excluded, json_text_at(suspect->shown, "ticket_id"));
}

// Leaves `*best` zeroed unless it is a strong match.
static Status find_precedent(const Kb *kb, Call *call, SearchRequest request, Hit *best) {
    Ranked ranked;
    SearchResult result;
    request.offset = 0;
    request.limit = 1;
    TRY(find_records(kb, call, request, &(FoundRecords){0}, &ranked));
    TRY(search_decide(call->arena, &ranked, 1, &result));
    if (result.match == MATCH_STRONG) *best = result.hits.items[0];
    return STATUS_OK;
}

Status suspects_find(const Kb *kb, Call *call, SearchRequest *request, Json *suspects) {
    Suspects found = {0};
    if (request->filter.after > 0) TRY(gather(call, request, &found));
    bool has_fix = false;
    for (size_t i = 0; i < found.len; i++) {
        has_fix |= found.items[i].is_fix;
        if (!found.items[i].is_fix) leave_out(call->arena, &found.items[i], request);
    }
    // A fix of this very failure is a precedent, however recent it is.
    Hit best = {0};
    if (has_fix) TRY(find_precedent(kb, call, *request, &best));
    Json list = json_of(JSON_ARRAY);
    for (size_t i = 0; i < found.len && list.members.len < MOST_SHOWN; i++) {
        const Suspect *suspect = &found.items[i];
        if (suspect->key == best.key || suspect->key == best.matched_key) continue;
        if (suspect->is_fix) leave_out(call->arena, suspect, request);
        json_push(call->arena, &list, suspect->shown);
    }
    *suspects = json_filled(list);
    return arena_status(call->arena);
}

void suspects_explain(Json suspects, SearchNote *note) {
    if (!suspects.type) return;
    buf_join(&note->text, " ",
             STR("The suspects lately changed files that the text names. One may be the cause, "
                 "but nothing here shows that."));
}
