// The clusters of a large knowledge base's vectors: what a scan finds, through changes and damage.
#include <stdlib.h>

#include "base/hash.h"
#include "kb/transaction.h"
#include "kb/vectors/clustering.h"
#include "kb/vectors/vectors.h"
#include "search/rank/nearest.h"
#include "support/check.h"
#include "support/rig.h"

enum {
    DIMS = 128,
    SPANS = 3,
    COUNT = SPANS * SPAN_KEYS + 500,
    TOPICS = 300,
    SLICE = 4096,
    POOL = 20
};
// So many keys from here on have one and the same vector.
enum { FIRST_COPY = 20000, COPIES = 3 * CLUSTER_CAPACITY };

static uint32_t keys[COUNT];
static char selected[COUNT / 8 + 1];

// One bit in four differs from its topic's.
static Str vector_of(uint32_t seed, char vector[DIMS]) {
    if (seed >= FIRST_COPY && seed < FIRST_COPY + COPIES) seed = FIRST_COPY;
    for (uint64_t word = 0; word < DIMS / 64; word++) {
        uint64_t own = hash_mix(2 * (uint64_t)seed + word + 1);
        uint64_t bits = hash_mix(~(2 * (uint64_t)(seed % TOPICS) + word)) ^ (own & hash_mix(own));
        for (size_t i = 0; i < 64; i++) vector[64 * word + i] = bits >> i & 1 ? 40 : -40;
    }
    return (Str){vector, DIMS};
}

typedef struct Step {
    Status (*run)(Transaction *txn, struct Step *step);
    uint32_t key, seed;
    Call call;
    size_t found, compared; // By a scan: how often it lists `key`, and how many it lists.
    bool flag;
} Step;

static Status open_and_run(void *context) {
    Step *step = context;
    TRY(vectors_open(step->call.transaction));
    return step->run(step->call.transaction, step);
}

static Step perform(Rig *rig, Step step) {
    Arena arena = {0};
    Request request = {.tenant = 1, .model = &(SentenceModel){.id = 7, .dims = DIMS}};
    step.call = (Call){.arena = &arena, .request = &request};
    if (kb_transact(&rig->app.kb, &step.call, (Task){true, open_and_run, .context = &step}) !=
        STATUS_OK)
        abort();
    arena_free(&arena);
    return step;
}

static Status put_slice(Transaction *txn, Step *step) {
    for (uint32_t key = step->key; key < MIN(step->key + SLICE, COUNT); key++)
        TRY(vectors_put(txn, key, 1, vector_of(key, (char[DIMS]){0})));
    return STATUS_OK;
}

static Status replace(Transaction *txn, Step *step) {
    return vectors_put(txn, step->key, 2, vector_of(step->seed, (char[DIMS]){0}));
}

static Status take_out(Transaction *txn, Step *step) { return vectors_remove(txn, step->key); }

static Status purge(Transaction *txn, Step *step) { return vectors_purge(txn, step->key); }

static Status ask_due(Transaction *txn, Step *step) {
    step->flag = clustering_is_due(txn);
    return STATUS_OK;
}

static Status count_members(Transaction *txn, Step *step) {
    for (uint32_t span = 0; span < SPANS; span++) {
        for (size_t i = 0; i < SPAN_CLUSTERS; i++) {
            Cluster cluster;
            TRY(cluster_rows_read(vectors_span(txn, span), txn->arena, i, &cluster));
            step->compared += cluster.count;
            for (size_t j = 0; j < cluster.count; j++)
                step->found += span * SPAN_KEYS + load_u16(cluster.places, j) == step->key;
        }
    }
    return STATUS_OK;
}

static Status scan(Transaction *txn, Step *step) {
    Segment segment = {.count = COUNT,
                       .live_count = COUNT,
                       .keys = (const char *)keys,
                       .tiebreaks = (const char *)keys};
    Corpus corpus = {&segment, 1, .vectors = vectors_source(txn), .cache = txn->cache};
    corpus_number(&corpus);
    Nearest nearest;
    DocumentList pool = {0};
    TRY(nearest_scan(txn->arena, &corpus, selected, vector_of(step->seed, (char[DIMS]){0}),
                     &nearest));
    TRY(nearest_documents(txn->arena, &nearest, selected, NULL, POOL, &pool));
    step->compared = nearest.count;
    step->found = 0;
    for (size_t i = 0; i < pool.len; i++) step->found += pool.items[i] == step->key;
    return STATUS_OK;
}

static bool finds(Rig *rig, uint32_t key, uint32_t seed) {
    return perform(rig, (Step){scan, key, .seed = seed}).found == 1;
}

static bool is_due(Rig *rig) { return perform(rig, (Step){.run = ask_due}).flag; }

static int cluster_rows(Rig *rig) {
    sqlite3_stmt *count = NULL;
    sqlite3_prepare_v2(rig->sqlite.sqlite, "SELECT count(*) FROM codes WHERE page > 1e9", -1,
                       &count, NULL);
    sqlite3_step(count);
    int rows = sqlite3_column_int(count, 0);
    sqlite3_finalize(count);
    return rows;
}

static void test_scanning(Rig *rig) {
    Step all = perform(rig, (Step){count_members, .key = FIRST_COPY + COPIES - 1});
    CHECK("each vector is in one cluster, copies too",
          all.compared == (size_t)SPANS * SPAN_KEYS && all.found == 1);
    CHECK("a scan compares a small part",
          perform(rig, (Step){scan, .seed = 5}).compared < COUNT / 8);
    for (uint32_t key = 1; key < COUNT; key += 33333)
        CHECK("and finds the nearest, in any span", finds(rig, key, key));
    CHECK("or past them", finds(rig, COUNT - 1, COUNT - 1));
    memset(selected, 0, sizeof selected);
    bitset_add(selected, 70001);
    CHECK("what a narrow filter leaves is found, however far", finds(rig, 70001, 9));
    memset(selected, 0xFF, sizeof selected);
}

static void test_changes(Rig *rig) {
    perform(rig, (Step){replace, 77, .seed = COUNT + 1});
    CHECK("a new vector is found at once", finds(rig, 77, COUNT + 1) && !finds(rig, 77, 77));
    CHECK("in one cluster", perform(rig, (Step){count_members, .key = 77}).found == 1);
    const uint32_t removed[] = {77, FIRST_COPY + COPIES - 1};
    for (size_t i = 0; i < COUNT_OF(removed); i++) {
        perform(rig, (Step){take_out, .key = removed[i]});
        CHECK("a removed one is in none",
              !perform(rig, (Step){count_members, .key = removed[i]}).found);
    }
    CHECK("and no maintenance is needed", !is_due(rig));
}

static void test_purge_and_damage(Rig *rig) {
    int rows = cluster_rows(rig);
    perform(rig, (Step){purge, .key = 78});
    CHECK("a purge deletes its span's clusters", cluster_rows(rig) == rows / SPANS * (SPANS - 1));
    CHECK("whose vectors are found meanwhile", finds(rig, 79, 79) && !finds(rig, 78, 78));
    rig_settle(rig);
    CHECK("until they are clustered again", cluster_rows(rig) == rows);

    sqlite3_exec(rig->sqlite.sqlite,
                 "UPDATE codes SET bytes = x'00' WHERE page BETWEEN 1e9 AND (1 << 32) + 255", 0, 0,
                 0);
    cache_drop_tenant(&rig->app.cache, 1);
    CHECK("damaged clusters lose no vector", finds(rig, 79, 79));
    CHECK("and are to be made again", is_due(rig));
}

int main(void) {
    Rig *rig = rig_open("{}");
    for (uint32_t key = 0; key < COUNT; key++) keys[key] = key;
    memset(selected, 0xFF, sizeof selected);
    for (uint32_t key = 0; key < COUNT; key += SLICE) {
        if (key == 2 * SPAN_KEYS)
            CHECK("a base that the cache holds gets no clusters", !is_due(rig));
        perform(rig, (Step){put_slice, .key = key});
    }
    rig_settle(rig);
    test_scanning(rig);
    test_changes(rig);
    test_purge_and_damage(rig);
    rig_close(rig);
    return check_report();
}
