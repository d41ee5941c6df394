// kb/index/compaction.h: merging stored segments, so that a search has few to look in.
#pragma once
#include "kb/index/manifest.h"
#include "kb/store/context.h"

enum {
    COMPACTION_QUICK_BYTES = 512 * 1024, // A write may wait for a merge this small.
    // A merge is one transaction, and takes about a second at this size.
    COMPACTION_MAX_BYTES = 64 * 1024 * 1024,
    COMPACTION_MAX_INPUTS = 16,
};

typedef struct {
    size_t places[COMPACTION_MAX_INPUTS]; // In the manifest.
    size_t count;
} MergePlan;

// The merge that is most due among those that read up to `max_bytes`. It may have no inputs.
MergePlan compaction_plan(const Manifest *manifest, size_t max_bytes);
// The largest merge that may be made with so many rows left to write today.
size_t compaction_affordable_bytes(size_t rows_left);

// Makes the merge that is most due among those of up to `max_bytes`, if there is one.
Status compaction_run(Transaction *txn, Manifest *manifest, size_t max_bytes);
// Replaces one segment by a copy without its dead documents.
Status compaction_rewrite(Transaction *txn, Manifest *manifest, size_t index);
