// kb/routes/check.c: the search for damage: first in the rows of records, then in what is derived.
#include "base/json_write.h"
#include "base/number.h"
#include "base/uri.h"
#include "kb/index/blocks.h"
#include "kb/index/index.h"
#include "kb/routes/routes.h"
#include "kb/store/walk.h"
#include "kb/vectors/vectors.h"

enum { PAGE_ROWS = 1000, PAGE_BYTES = 2 * 1024 * 1024, PAGE_FLAWS = 100 };
#define SEGMENT_MARK "s"

typedef struct {
    Call *call;
    Transaction *txn;
    Str after;
    Json next, flaws;
    bool index_unknown, index_damaged, vectors_damaged;
} Check;

// Damage is a finding here. As a status it would start a repair.
static Status found(Check *check, Status status, bool *damaged) {
    if (status != STATUS_DAMAGED && !sql_met_damage(&check->txn->sql, status)) return status;
    *damaged = true;
    return STATUS_OK;
}

// `indexed` is absent while the index is not whole.
static Status check_row(Check *check, Walk *walk, const Str *indexed, size_t *bytes) {
    SCRATCH(scratch, check->txn->arena);
    Visit visit;
    TRY(walk_next(walk, &scratch, &visit));
    *bytes += visit.revision.json.len;
    if (visit.damage) return walk_add_flaw(walk, &visit, damage_name(visit.damage), &check->flaws);
    if (!visit.is_latest) return STATUS_OK;
    uint32_t key = walk->key;
    bool live = visit.revision.json.len > 0;
    if (indexed && live != (key / 8 < indexed->len && bitset_has(indexed->ptr, key)))
        check->index_damaged = true;
    bool bad_vector = false;
    if (live) TRY(found(check, vectors_verify(check->txn, key), &bad_vector));
    return bad_vector ? walk_add_flaw(walk, &visit, "vector", &check->flaws) : STATUS_OK;
}

static Status check_rows(Check *check) {
    Transaction *txn = check->txn;
    Walk walk;
    Str indexed = {0};
    TRY(walk_start(txn, true, check->after, &walk));
    bool whole = txn->index && txn->index->manifest.rebuild_below == 0;
    if (whole) TRY(found(check, index_live_keys(txn, &indexed), &check->index_damaged));
    for (size_t rows = 0, bytes = 0; !walk_is_done(&walk); rows++) {
        if (rows == PAGE_ROWS || bytes > PAGE_BYTES || check->flaws.members.len == PAGE_FLAWS)
            break;
        TRY(check_row(check, &walk, indexed.ptr ? &indexed : NULL, &bytes));
    }
    for (size_t key = (size_t)walk.last_key + 1; indexed.ptr && key / 8 < indexed.len; key++)
        check->index_damaged |= bitset_has(indexed.ptr, key);
    check->next =
        json_string(walk_is_done(&walk) ? STR(SEGMENT_MARK "0") : walk_place(txn->arena, &walk));
    return STATUS_OK;
}

static Status check_vector_pages(Check *check) {
    Transaction *txn = check->txn;
    TRY(found(check, vectors_drop_damaged(txn), &check->vectors_damaged));
    check->vectors_damaged |= txn->vectors->changed;
    txn->vectors = NULL; // So that nothing is saved.
    return STATUS_OK;
}

// A page for each segment, and then one for the vectors.
static Status check_derived(Check *check, Str place) {
    Transaction *txn = check->txn;
    double number = 0;
    if (!number_parse(place, &number) || number < 0)
        return call_refuse(check->call, STR("after must be the `next` of the page before"));
    if (txn->index && number == 0) {
        TRY(found(check, blocks_read_grams(txn, txn->arena, &txn->index->manifest, &(Str){0}),
                  &check->index_damaged));
    }
    if (!txn->index || number >= (double)txn->index->manifest.segments.len)
        return check_vector_pages(check);
    size_t at = (size_t)number;
    check->next = json_string(str_format(txn->arena, SEGMENT_MARK "%zu", at + 1));
    return found(check, blocks_verify(txn, &txn->index->manifest.segments.items[at]),
                 &check->index_damaged);
}

static Status check_page(void *context) {
    const RouteRequest *asked = context;
    Transaction *txn = asked->call->transaction;
    Arena *arena = txn->arena;
    Check check = {asked->call, txn, uri_parameter(asked->query, "after"), json_of(JSON_NULL),
                   .flaws = json_of(JSON_ARRAY)};
    // A new knowledge base has no manifest yet.
    if (txn->meta.index.len) TRY(found(&check, index_open(txn), &check.index_unknown));
    TRY(vectors_open(txn));
    TRY(str_starts_with(check.after, STR(SEGMENT_MARK))
            ? check_derived(&check, str_skip(check.after, 1))
            : check_rows(&check));
    Json derived = json_of(JSON_ARRAY);
    if (check.index_unknown) json_push(arena, &derived, json_word("manifest"));
    if (check.index_damaged) json_push(arena, &derived, json_word("index"));
    if (check.vectors_damaged) json_push(arena, &derived, json_word("vectors"));
    check.call->text =
        json_to_text(arena, JSON_OBJECT_OF(arena, {"next", check.next}, {"flaws", check.flaws},
                                           {"derived", derived}));
    return STATUS_OK;
}

Status health_check(const Kb *kb, Call *call, Str query, Str body) {
    return route_transact((RouteRequest){kb, call, query, body}, false, check_page);
}
