#include "kb/routes/labels.h"

#include "kb/record/reused_id.h"
#include "kb/store/revisions.h"
#include "search/text/feedback_facets.h"

// The search came some time before its report. A record made meanwhile is as a rule of that very
// incident, in the question's own words.
static const double incident_seconds = 86400;

static Status read_reports(Transaction *txn, Arena *arena, uint32_t key, Record *record,
                           Reports *reports) {
    TRY(revisions_read(txn, arena, key, record));
    Record present = reused_id_present(arena, record);
    reports_read(arena, &present, reports);
    return arena_status(arena);
}

Status labels_list(Transaction *txn, const Corpus *corpus, size_t limit, Json *labels) {
    Arena *arena = txn->arena;
    DocumentList documents = {0};
    *labels = json_of(JSON_ARRAY);
    TRY(corpus_find_facet(arena, corpus, ANY_FEEDBACK, &documents));
    for (size_t i = documents.len; i-- > 0 && labels->members.len < limit;) {
        SCRATCH(scratch, arena);
        uint32_t key = corpus_key(corpus, documents.items[i]);
        Record record;
        Reports reports = {0};
        TRY(read_reports(txn, &scratch, key, &record, &reports));
        for (size_t number = reports.len; number > 0 && labels->members.len < limit; number--) {
            if (!report_judges_question(&reports.items[number - 1])) continue;
            Json pair = json_list_of(arena, json_count(arena, key));
            json_push(arena, &pair, json_count(arena, number));
            json_push(arena, labels, pair);
        }
    }
    return arena_status(arena);
}

Status labels_read(Transaction *txn, const Corpus *corpus, uint32_t key, size_t number,
                   ReportLabel *label) {
    Arena *arena = txn->arena;
    DocumentList documents = {0};
    *label = (ReportLabel){0};
    TRY(corpus_find_facet(arena, corpus, ANY_FEEDBACK, &documents));
    size_t at = 0;
    while (at < documents.len && corpus_key(corpus, documents.items[at]) != key) at++;
    Record record;
    Reports reports = {0};
    if (at < documents.len) TRY(read_reports(txn, arena, key, &record, &reports));
    if (number == 0 || number > reports.len || !report_judges_question(&reports.items[number - 1]))
        return STATUS_OK;
    label->report = reports.items[number - 1];
    label->ticket_id = record_text(&record, FIELD_TICKET_ID);
    const char *earlier = NULL;
    Filter filter = {.before = MAX(label->report.at - incident_seconds, 1)};
    TRY(corpus_select(arena, corpus, filter, &earlier));
    Past *past = &label->past;
    size_t bytes = bitset_bytes(corpus->count);
    *past =
        (Past){.earlier = arena_alloc(arena, bytes, 1), .relatives = arena_zeroed(arena, bytes, 1)};
    if (!past->earlier || !past->relatives) return STATUS_NO_MEMORY;
    memcpy(past->earlier, earlier, bytes);
    bitset_add(past->earlier, documents.items[at]);
    bitset_add(past->relatives, documents.items[at]);
    VEC_PUSH(arena, &past->relative_keys, key);
    return arena_status(arena);
}
