#include "kb/maintenance.h"

#include "kb/index/compaction.h"
#include "kb/index/index.h"
#include "kb/index/rebuild.h"
#include "kb/store/schema.h"
#include "kb/usage.h"
#include "kb/vectors/clustering.h"
#include "kb/vectors/embedding_queue.h"

enum { SLICE_ROWS = 2000 }; // About what a slice of a migration writes.

static Status step(void *context) {
    Maintenance *maintenance = context;
    Call *call = maintenance->call;
    Transaction *txn = call->transaction;
    TRY(embedding_queue_count(txn, &maintenance->pending));
    Index *index = txn->index;
    bool encodes = maintenance->batch > 0 && maintenance->pending > 0;
    maintenance->scrub = txn->meta.scrub_due > 0;
    // Rows of both forms are read, so this can wait for another day's budget.
    const Request *request = call->request;
    bool converts =
        txn->meta.converting && (!request->has_write_budget || request->rows_left > SLICE_ROWS);
    size_t merge_bytes = request->has_write_budget ? compaction_affordable_bytes(request->rows_left)
                                                   : COMPACTION_MAX_BYTES;
    bool merges = compaction_plan(&index->manifest, merge_bytes).count;
    bool rebuilds = index->manifest.rebuild_below;
    maintenance->more = rebuilds || converts || merges || encodes || clustering_is_due(txn);
    if (rebuilds) return rebuild_slice(txn);
    if (converts) return schema_convert_slice(txn);
    if (merges) {
        index->changed = true;
        return compaction_run(txn, &index->manifest, merge_bytes);
    }
    // Each later vector costs a rewrite of its cluster, so the queue comes first.
    if (!encodes) return clustering_step(txn);
    EmbeddingJobs jobs = {0};
    TRY(embedding_queue_next(txn, maintenance->batch, &jobs));
    embedding_ask_for_records(call, jobs);
    return STATUS_OK;
}

Status maintenance_step(const Kb *kb, Maintenance *maintenance) {
    return kb_transact(kb, maintenance->call,
                       (Task){.writes = true, .run = step, .context = maintenance});
}

typedef struct {
    Call *call;
    const UnsavedSearches *searches;
} Saving;

static Status save_searches(void *context) {
    Saving *saving = context;
    return usage_save(saving->call->transaction, saving->searches);
}

Status maintenance_save_usage(const Kb *kb, Call *call) {
    const Request *request = call->request;
    UnsavedSearches *searches = usage_unsaved(kb->usage, request->tenant);
    if (!searches || (request->has_write_budget && request->rows_left == 0)) return STATUS_OK;
    Saving saving = {call, searches};
    TRY(kb_transact(kb, call, (Task){.writes = true, .run = save_searches, .context = &saving}));
    *searches = (UnsavedSearches){.tenant = request->tenant};
    return STATUS_OK;
}

typedef struct {
    Call *call;
    double done, due;
} Scrub;

static Status settle_scrub(void *context) {
    Scrub *scrub = context;
    Transaction *txn = scrub->call->transaction;
    scrub->due = txn->meta.scrub_due;
    if (scrub->due == 0 || scrub->due != scrub->done) return STATUS_OK;
    scrub->due = 0;
    cache_drop_tenant(txn->cache, txn->tenant);
    return schema_set(txn, "scrub_due", cell_number(0));
}

Status maintenance_scrub(const Kb *kb, Call *call, double done, double *due) {
    Scrub scrub = {call, done, 0};
    TRY(kb_transact(kb, call, (Task){.writes = done > 0, .run = settle_scrub, .context = &scrub}));
    *due = scrub.due;
    return STATUS_OK;
}
