#include "kb/vectors/embedding_queue.h"

#include "base/strset.h"
#include "kb/index/index.h"
#include "kb/index/reader.h"
#include "kb/record/searchable.h"
#include "kb/store/revisions.h"
#include "kb/vectors/vectors.h"
#include "search/index/newest.h"
#include "search/text/condense.h"

// A search brings so many vectors along, or all that are missing if those are few.
enum { RECENT_RECORDS = 4, FEW_PENDING = 16 };

// A chunk takes the encoder about half as long as a record does.
enum { CHUNKS_PER_RECORD = 2, TITLES_PER_RECORD = 6 };
// Fewer records are soon encoded whole.
enum { TITLES_FIRST_FROM = 200 };

// A delivery holds its vectors in memory, and each page of binary vectors that it changes.
enum { SLICE_MAX_JOBS = 1024, SLICE_MAX_PAGES = 64 };

// Whether a record needs nothing of the present pass.
typedef bool IsDone(const Transaction *txn, uint32_t key);

Status embedding_queue_count(Transaction *txn, size_t *pending) {
    TRY(index_open(txn));
    TRY(vectors_open(txn));
    size_t live = index_live_count(txn->index);
    *pending = live - MIN(live, vectors_count_final(txn));
    return STATUS_OK;
}

static void list_from_tail(Transaction *txn, IsDone *is_done, size_t limit, Places *places) {
    const Manifest *manifest = &txn->index->manifest;
    for (size_t i = manifest->tail.len; i-- > 0 && places->len < limit;) {
        uint32_t key = manifest->tail.items[i].key;
        if (!is_done(txn, key)) VEC_PUSH(txn->arena, places, (Place){.key = key});
    }
}

static Status list_from_segments(Transaction *txn, IsDone *is_done, size_t limit, Places *places) {
    Corpus corpus;
    const char *live = NULL;
    TRY(reader_open(txn, &corpus));
    TRY(corpus_select(txn->arena, &corpus, (Filter){0}, &live));
    char *wanted = arena_zeroed(txn->arena, bitset_bytes(corpus.count), 1);
    if (!wanted) return STATUS_NO_MEMORY;
    for (size_t i = 0; i < corpus.count - txn->index->manifest.tail.len; i++) {
        if (bitset_has(live, i) && !is_done(txn, corpus_key(&corpus, i))) bitset_add(wanted, i);
    }
    Places newest = {0};
    size_t total = 0;
    TRY(newest_documents(txn->arena, &corpus, wanted, NULL, limit - places->len, &newest, &total));
    for (size_t i = 0; i < newest.len; i++) VEC_PUSH(txn->arena, places, newest.items[i]);
    return arena_status(txn->arena);
}

static Status input_of(Transaction *txn, uint32_t key, EmbeddingInput *input) {
    SCRATCH(scratch, txn->arena);
    Record record;
    Status status = revisions_read(txn, &scratch, key, &record);
    if (status == STATUS_OK) *input = record_embedding_input(&scratch, &record);
    for (size_t i = 0; i < EMBEDDING_PARTS; i++)
        input->parts[i] = str_copy(txn->arena, input->parts[i]);
    StrList chunks = input->chunks;
    input->chunks = (StrList){0};
    for (size_t i = 0; i < chunks.len; i++)
        VEC_PUSH(txn->arena, &input->chunks, str_copy(txn->arena, chunks.items[i]));
    return status == STATUS_OK ? arena_status(txn->arena) : status;
}

// The telling words of the title. No parts, if the record has no title apart from its other text.
static EmbeddingInput title_input(Transaction *txn, EmbeddingInput whole) {
    Str words = condense(txn->arena, STR(""), whole.parts[1]);
    return embedding_input_of(words, STR(""), STR(""), STR(""));
}

typedef struct {
    IsDone *is_done;
    size_t limit; // In records. A long document counts as several, and a title as a part of one.
    bool tail_only, titles;
    // A search leaves a document that is over the limit to maintenance, which takes it whole.
    bool for_maintenance;
} Pass;

static Status list_jobs(Transaction *txn, Pass pass, EmbeddingJobs *jobs) {
    Places places = {0};
    size_t room = pass.limit * TITLES_PER_RECORD;
    size_t most = MIN(pass.titles ? room : pass.limit, SLICE_MAX_JOBS);
    StrSet pages = {.arena = txn->arena};
    list_from_tail(txn, pass.is_done, most, &places);
    if (!pass.tail_only) TRY(list_from_segments(txn, pass.is_done, most, &places));
    for (size_t i = 0, work = 0; i < places.len && work < room; i++) {
        uint32_t key = places.items[i].key;
        uint32_t page = key / BINARY_PAGE_KEYS;
        if (strset_add(&pages, (Str){(const char *)&page, sizeof page}) >= SLICE_MAX_PAGES) break;
        EmbeddingInput input = {0};
        bool adopted = false;
        TRY(input_of(txn, key, &input));
        if (pass.for_maintenance)
            TRY(vectors_adopt(txn, key, embedding_input_hash(input), &adopted));
        EmbeddingInput title = pass.titles ? title_input(txn, input) : (EmbeddingInput){0};
        bool by_title = title.parts[0].len;
        size_t more = by_title ? 1 : (1 + input.chunks.len / CHUNKS_PER_RECORD) * TITLES_PER_RECORD;
        if (adopted || (!pass.for_maintenance && work + more > room)) continue;
        work += more;
        VEC_PUSH(txn->arena, jobs, (EmbeddingJob){key, by_title ? title : input});
    }
    return arena_status(txn->arena);
}

Status embedding_queue_recent(Transaction *txn, EmbeddingJobs *jobs) {
    size_t pending = 0;
    TRY(embedding_queue_count(txn, &pending));
    bool few = pending <= FEW_PENDING;
    Pass pass = {
        .is_done = vectors_hold, .limit = few ? FEW_PENDING : RECENT_RECORDS, .tail_only = !few};
    return pending ? list_jobs(txn, pass, jobs) : STATUS_OK;
}

Status embedding_queue_next(Transaction *txn, size_t limit, EmbeddingJobs *jobs) {
    size_t pending = 0;
    TRY(embedding_queue_count(txn, &pending));
    bool any_without = vectors_count(txn) < index_live_count(txn->index);
    Pass pass = {.is_done = any_without ? vectors_hold : vectors_hold_final,
                 .limit = limit,
                 .titles = any_without && pending >= TITLES_FIRST_FROM,
                 .for_maintenance = true};
    return pending ? list_jobs(txn, pass, jobs) : STATUS_OK;
}

Status embedding_queue_deliver(Transaction *txn, EmbeddedList delivered) {
    TRY(vectors_open(txn));
    for (size_t i = 0; i < delivered.len; i++) {
        Label label = delivered.items[i].label;
        Str vector = delivered.items[i].vector;
        if (vectors_hold_final(txn, label.key)) continue;
        EmbeddingInput input = {0};
        Status status = input_of(txn, label.key, &input);
        if (status == STATUS_DAMAGED) continue; // It was deleted meanwhile.
        TRY(status);
        if (embedding_input_hash(input) == label.hash) {
            TRY(vectors_put(txn, label.key, label.hash, vector));
        } else if (embedding_input_hash(title_input(txn, input)) == label.hash &&
                   !vectors_hold(txn, label.key)) {
            TRY(vectors_put_provisional(txn, label.key, label.hash, vector));
        }
    }
    return STATUS_OK;
}
