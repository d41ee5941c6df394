// kb/tools/tools_stats.c: the tool get_kb_stats.
#include "base/date.h"
#include "base/json.h"
#include "base/number.h"
#include "base/sort.h"
#include "base/strset.h"
#include "base/unicode.h"
#include "kb/index/reader.h"
#include "kb/index/rebuild.h"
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

static Status count_months(Arena *arena, const Corpus *corpus, Json *by_month, size_t *undated) {
    uint32_t *counts = arena_zeroed(arena, COUNTED_MONTHS, sizeof *counts);
    if (!counts) return STATUS_NO_MEMORY;
    for (size_t s = 0; s < corpus->segment_count; s++) {
        const Segment *segment = &corpus->segments[s];
        const char *times = NULL;
        CacheMark mark = cache_mark(corpus->cache);
        TRY(segment_values(segment, VALUE_CREATED_AT, &times));
        for (size_t i = 0; i < segment->count; i++) {
            if (segment_is_dead(segment, i)) continue;
            double time = load_f64(times, i);
            int month = time > 0 && time <= DATE_LATEST ? date_month(time) : COUNTED_MONTHS;
            if (month < COUNTED_MONTHS) {
                counts[month]++;
            } else {
                ++*undated;
            }
        }
        cache_release(mark);
    }
    for (int month = 0; month < COUNTED_MONTHS; month++) {
        if (counts[month] == 0) continue;
        json_add(arena, by_month, str_format(arena, "%04d-%02d", 1970 + month / 12, month % 12 + 1),
                 json_count(arena, counts[month]));
    }
    return STATUS_OK;
}

// Adds `records_without` and `created_by_month` to `*stats`.
static Status figures_add(Arena *arena, const Corpus *corpus, Json *stats) {
    static const FieldId tallied[] = {FIELD_VERDICT, FIELD_DEFECT_TYPE, FIELD_COMPONENT,
                                      FIELD_PRODUCT};
    Json without = json_of(JSON_OBJECT);
    for (size_t i = 0; i < COUNT_OF(tallied); i++) {
        const FieldSpec *spec = &record_fields[tallied[i]];
        size_t count = 0;
        TRY(count_without(arena, corpus, spec->facet, &count));
        json_add(arena, &without, spec->key, json_count(arena, count));
    }
    Json by_month = json_of(JSON_OBJECT);
    size_t undated = 0;
    TRY(count_months(arena, corpus, &by_month, &undated));
    json_set(arena, &without, "created_at", json_count(arena, undated));
    json_set(arena, stats, "records_without", without);
    json_set(arena, stats, "created_by_month", by_month);
    return STATUS_OK;
}

static Status mean_hours(const Corpus *corpus, double *mean, size_t *counted) {
    double sum = 0;
    size_t count = 0;
    for (size_t s = 0; s < corpus->segment_count; s++) {
        const Segment *segment = &corpus->segments[s];
        const char *hours = NULL;
        CacheMark mark = cache_mark(corpus->cache);
        TRY(segment_values(segment, VALUE_RESOLUTION_HOURS, &hours));
        for (size_t i = 0; i < segment->count; i++) {
            if (load_f64(hours, i) <= 0 || segment_is_dead(segment, i)) continue;
            sum += load_f64(hours, i);
            count++;
        }
        cache_release(mark);
    }
    *counted = count;
    *mean = count ? number_round(sum / (double)count, 2) : 0;
    return STATUS_OK;
}

Status tool_stats(Call *call) {
    static const struct {
        const char *key;
        uint8_t facet;
    } tallies[] = {{"by_verdict", FACET_VERDICT},
                   {"by_defect_type", FACET_DEFECT},
                   {"by_component", FACET_COMPONENT},
                   {"by_product", FACET_PRODUCT}};
    Arena *arena = call->arena;
    Corpus corpus;
    TRY(reader_open(call->transaction, &corpus));
    // Every record has its n-gram profile at once; `pending` counts the missing sentence vectors.
    Json count = json_count(arena, corpus.live_count);
    Json stats = JSON_OBJECT_OF(arena, {"total_records", count}, {"vector_count", count},
                                {"bm25_docs", count});
    Json omitted = json_of(JSON_OBJECT);
    for (size_t i = 0; i < COUNT_OF(tallies); i++) {
        FacetCounts counts;
        TRY(corpus_count_facet(arena, &corpus, tallies[i].facet, &counts));
        json_set(arena, &stats, tallies[i].key, tally_of(arena, counts));
        if (counts.omitted)
            json_set(arena, &omitted, tallies[i].key, json_count(arena, counts.omitted));
    }
    if (omitted.members.len) json_set(arena, &stats, "omitted_values", omitted);
    double hours = 0;
    size_t pending = 0, timed = 0;
    TRY(mean_hours(&corpus, &hours, &timed));
    TRY(embedding_queue_count(call->transaction, &pending));
    json_set(arena, &stats, "avg_resolution_hours", value_decimal(arena, hours));
    json_set(arena, &stats, "avg_resolution_records", json_count(arena, timed));
    TRY(figures_add(arena, &corpus, &stats));
    json_set(arena, &stats, "pending", json_count(arena, pending));
    Json weeks = {0};
    TRY(usage_by_week(call->transaction, ((const Kb *)call->state)->usage, &weeks));
    json_set(arena, &stats, "usage_by_week", weeks);
    Json unanswered = {0};
    TRY(unanswered_failures(call, &corpus, &unanswered));
    json_set(arena, &stats, "unanswered_failures", unanswered);
    TRY(sources_add_stats(call->transaction, &stats));
    const Transaction *txn = call->transaction;
    if (txn->meta.scrub_due > 0) json_set(arena, &stats, "purge_pending", json_bool(true));
    rebuild_add_notice(call->transaction, &stats);
    return reply_document(call, (Paging){kb_paging.next_key, "get_kb_stats"}, stats);
}
