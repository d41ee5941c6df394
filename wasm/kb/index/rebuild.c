#include "kb/index/rebuild.h"

#include "kb/index/builder.h"
#include "kb/index/index.h"
#include "kb/store/revisions.h"

enum { SLICE_RECORDS = 3000, SLICE_BYTES = 6 * 1024 * 1024 };

static Status add_slice(Builder *builder, Str indexed) {
    uint32_t *below = &builder->manifest->rebuild_below;
    for (size_t count = 0, bytes = 0; *below && count < SLICE_RECORDS && bytes < SLICE_BYTES;
         count++) {
        Revision revision;
        arena_reset(&builder->scratch);
        TRY(revisions_previous_live(builder->txn, &builder->scratch, *below, &revision));
        *below = revision.key;
        bytes += revision.json.len;
        if (revision.key / 8 < indexed.len && bitset_has(indexed.ptr, revision.key)) continue;
        Record record;
        Status status = revision_record(&builder->scratch, &revision, &record);
        // One unreadable row must not keep the others from being found.
        if (status == STATUS_DAMAGED) continue;
        TRY(status);
        TRY(builder_add(builder, &record, revision.key));
    }
    return STATUS_OK;
}

Status rebuild_slice(Transaction *txn) {
    Str indexed = {0};
    // Records that were written since the rebuild began are in the index already.
    TRY(index_live_keys(txn, &indexed));
    txn->index->changed = true;
    Builder builder;
    builder_start(&builder, txn, &txn->index->manifest);
    return builder_finish(&builder, add_slice(&builder, indexed));
}

bool rebuild_is_running(const Transaction *txn) {
    return txn->index && txn->index->manifest.rebuild_below > 0;
}

void rebuild_add_notice(const Transaction *txn, Json *reply) {
    if (!rebuild_is_running(txn)) return;
    Str notice = str_format(txn->arena,
                            "The index is being rebuilt, and so far covers the %zu records stored "
                            "last. Try again shortly for the rest; get_analysis reads any record.",
                            index_live_count(txn->index));
    json_set(txn->arena, reply, "notice", json_string(notice));
}
