// kb/tools/tools_stats.c: the tool get_kb_stats.
#include "base/date.h"
#include "base/json.h"
#include "base/number.h"
#include "base/sort.h"
#include "base/strset.h"
#include "base/unicode.h"
#include "kb/index/reader.h"
#include "kb/index/rebuild.h"
#include "kb/maintenance.h"
#include "kb/record/searchable.h"
#include "kb/record/value.h"
#include "kb/routes/sources.h"
#include "kb/tools/tools.h"
#include "kb/tools/unanswered.h"
#include "kb/usage.h"
#include "kb/vectors/embedding_queue.h"
#include "search/index/corpus.h"
#include "search/index/facet_counts.h"
#include "secrets/redact.h"

// From 1970. A later time is a mistake, such as milliseconds, and counts as no date.
enum { COUNTED_MONTHS = 200 * 12 };

// The spellings of the values come commonest first. Filters ignore case, so this joins
// the spellings under the commonest one.
static Json tally_of(Arena *arena, FacetCounts spellings) {
    StrSet seen = {.arena = arena};
    FacetCounts values = {0};
    for (size_t i = 0; i < spellings.len; i++) {
        FacetCount spelling = spellings.items[i];
        spelling.value = redact_text(arena, spelling.value, &(SecretKinds){0});
        uint32_t number = strset_add(&seen, unicode_lower(arena, spelling.value));
        if (number == values.len) VEC_PUSH(arena, &values, (FacetCount){spelling.value, 0});
        if (number < values.len) values.items[number].count += spelling.count;
    }
    sort_items(arena, values.items, values.len, sizeof *values.items, facet_count_order);
    Json tally = json_of(JSON_OBJECT);
    for (size_t i = 0; i < values.len; i++)
        json_add(arena, &tally, values.items[i].value, json_count(arena, values.items[i].count));
    return tally;
}

typedef struct {
    char *seen; // A bitset.
    size_t unseen;
} Coverage;

static bool cover(void *context, const Segment *segment, Str term, const Postings *postings) {
    (void)term;
    Coverage *coverage = context;
    for (size_t i = 0; i < postings->count; i++) {
        size_t at = load_u16(postings->documents, i);
        if (segment_is_dead(segment, at) || bitset_has(coverage->seen, segment->first + at))
            continue;
        bitset_add(coverage->seen, segment->first + at);
        coverage->unseen--;
    }
    return true;
}

// A record may have several values, so this cannot be had from the counts of each.
static Status count_without(Arena *arena, const Corpus *corpus, uint8_t kind, size_t *count) {
    Coverage coverage = {arena_zeroed(arena, bitset_bytes(corpus->count) + 1, 1),
                         corpus->live_count};
    if (!coverage.seen) return STATUS_NO_MEMORY;
    TRY(corpus_visit(corpus, (Str){(const char *)&kind, 1}, cover, &coverage));
    *count = coverage.unseen;
    return STATUS_OK;
}

typedef struct {
    uint32_t by_month[COUNTED_MONTHS + 1]; // The last counts those without a date.
    double hours;                          // To resolve those that are `timed`, in all.
    size_t timed;
} Times;

static Status count_times(const Corpus *corpus, Times *times) {
    for (size_t s = 0; s < corpus->segment_count; s++) {
        const Segment *segment = &corpus->segments[s];
        const char *created = NULL, *hours = NULL;
        CacheMark mark = cache_mark(corpus->cache);
        TRY(segment_values(segment, VALUE_CREATED_AT, &created));
        TRY(segment_values(segment, VALUE_RESOLUTION_HOURS, &hours));
        for (size_t i = 0; i < segment->count; i++) {
            if (segment_is_dead(segment, i)) continue;
            double time = load_f64(created, i);
            int month = time > 0 && time <= DATE_LATEST ? date_month(time) : COUNTED_MONTHS;
            times->by_month[MIN(month, COUNTED_MONTHS)]++;
            times->hours += load_f64(hours, i);
            times->timed += load_f64(hours, i) > 0;
        }
        cache_release(mark);
    }
    return STATUS_OK;
}

static Json months_of(Arena *arena, const Times *times) {
    Json by_month = json_of(JSON_OBJECT);
    for (int month = 0; month < COUNTED_MONTHS; month++) {
        if (times->by_month[month] == 0) continue;
        json_add(arena, &by_month,
                 str_format(arena, "%04d-%02d", 1970 + month / 12, month % 12 + 1),
                 json_count(arena, times->by_month[month]));
    }
    return by_month;
}

static Status add_figures(Arena *arena, const Corpus *corpus, Json *stats) {
    static const FieldId tallied[] = {FIELD_VERDICT, FIELD_DEFECT_TYPE, FIELD_COMPONENT,
                                      FIELD_PRODUCT};
    Json omitted = json_of(JSON_OBJECT), without = json_of(JSON_OBJECT);
    for (size_t i = 0; i < COUNT_OF(tallied); i++) {
        const FieldSpec *spec = &record_fields[tallied[i]];
        Str key = str_format(arena, "by_%.*s", STR_ARG(spec->key));
        FacetCounts counts;
        size_t lacking = 0;
        TRY(corpus_count_facet(arena, corpus, spec->facet, &counts));
        TRY(count_without(arena, corpus, spec->facet, &lacking));
        json_add(arena, stats, key, tally_of(arena, counts));
        if (counts.omitted) json_add(arena, &omitted, key, json_count(arena, counts.omitted));
        json_add(arena, &without, spec->key, json_count(arena, lacking));
    }
    Times *times = arena_zeroed(arena, 1, sizeof *times);
    if (!times) return STATUS_NO_MEMORY;
    TRY(count_times(corpus, times));
    double mean = number_round(times->hours / (double)MAX(times->timed, 1), 2);
    json_set(arena, &without, "created_at", json_count(arena, times->by_month[COUNTED_MONTHS]));
    json_set(arena, stats, "omitted_values", json_filled(omitted));
    json_set(arena, stats, "avg_resolution_hours", value_decimal(arena, mean));
    json_set(arena, stats, "avg_resolution_records", json_count(arena, times->timed));
    json_set(arena, stats, "records_without", without);
    json_set(arena, stats, "created_by_month", months_of(arena, times));
    return STATUS_OK;
}

Status tool_stats(Call *call) {
    Arena *arena = call->arena;
    Transaction *txn = call->transaction;
    Corpus corpus;
    TRY(reader_open(txn, &corpus));
    // Every record has its n-gram profile at once; `pending` counts the missing sentence vectors.
    Json count = json_count(arena, corpus.live_count);
    Json stats = JSON_OBJECT_OF(arena, {"total_records", count}, {"vector_count", count},
                                {"bm25_docs", count});
    TRY(add_figures(arena, &corpus, &stats));
    size_t pending = 0;
    TRY(embedding_queue_count(txn, &pending));
    json_set(arena, &stats, "pending", json_count(arena, pending));
    Json weeks = {0};
    TRY(usage_by_week(txn, ((const Kb *)call->state)->usage, &weeks));
    json_set(arena, &stats, "usage_by_week", weeks);
    Json unanswered = {0};
    TRY(unanswered_failures(call, &corpus, &unanswered));
    json_set(arena, &stats, "unanswered_failures", unanswered);
    TRY(sources_add_stats(txn, &stats));
    json_set(arena, &stats, PURGE_PENDING_KEY, json_mark(txn->meta.scrub_due > 0));
    rebuild_add_notice(txn, &stats);
    return reply_document(call, (Paging){kb_paging.next_key, "get_kb_stats"}, stats);
}
