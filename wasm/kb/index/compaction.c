#include "kb/index/compaction.h"

#include "base/hash.h"
#include "kb/index/blocks.h"
#include "search/index/merge.h"

enum { FAN_IN = 4 };

static size_t live_bytes(const StoredSegment *segment) {
    return (size_t)((uint64_t)segment->bytes * (segment->count - segment->dead_count) /
                    MAX(segment->count, 1));
}

static bool is_planned(const MergePlan *plan, size_t place) {
    for (size_t i = 0; i < plan->count; i++) {
        if (plan->places[i] == place) return true;
    }
    return false;
}

// Takes the smallest segments, as many as still make each a minority of the result: a record is
// then rewritten only when its segment at least doubles, or the result is as large as any may be.
MergePlan compaction_plan(const Manifest *manifest, size_t max_bytes) {
    const StoredSegment *segments = manifest->segments.items;
    size_t none = manifest->segments.len;
    MergePlan plan = {0};
    size_t best_count = 0;
    for (size_t total = 0, read = 0, documents = 0; plan.count < COMPACTION_MAX_INPUTS;) {
        size_t next = none;
        for (size_t i = 0; i < none; i++) {
            if (is_planned(&plan, i)) continue;
            if (next == none || live_bytes(&segments[i]) < live_bytes(&segments[next])) next = i;
        }
        if (next == none) break;
        size_t bytes = live_bytes(&segments[next]);
        total += bytes;
        read += segments[next].bytes;
        documents += segments[next].count - segments[next].dead_count;
        if (read > max_bytes || documents > SEGMENT_MAX_DOCUMENTS) break;
        plan.places[plan.count++] = next;
        bool last_merge =
            plan.count > 1 && total > COMPACTION_MAX_BYTES / 2 && 3 * bytes <= 2 * total;
        if (last_merge || (plan.count >= FAN_IN && 5 * bytes <= 2 * total)) best_count = plan.count;
    }
    plan.count = best_count;
    for (size_t i = 0; plan.count == 0 && i < none; i++) {
        bool mostly_dead = 2 * segments[i].dead_count > segments[i].count;
        if (mostly_dead && segments[i].bytes <= max_bytes) plan.places[plan.count++] = i;
    }
    return plan;
}

// A block of some 4 KB costs a row written and one deleted. Half of the rows are left to records.
size_t compaction_affordable_bytes(size_t rows_left) {
    return MIN(rows_left, COMPACTION_MAX_BYTES / 1024) * 1024;
}

static Status merge(Transaction *txn, Manifest *manifest, const MergePlan *plan) {
    SCRATCH(scratch, txn->arena);
    Segment inputs[COMPACTION_MAX_INPUTS];
    size_t count = 0;
    size_t live = 0;
    uint64_t id = 0; // The output follows from the inputs alone.
    size_t stored_count = manifest->segments.len;
    for (size_t i = 0; i < stored_count; i++) {
        if (!is_planned(plan, i)) continue;
        const StoredSegment *stored = &manifest->segments.items[i];
        TRY(blocks_open(txn, &scratch, stored, false, &inputs[count]));
        live += inputs[count++].live_count;
        id = hash_bytes(stored->dead, hash_mix(id + stored->id));
    }
    if (live) {
        BlockWriter writer;
        TRY(segments_merge(&scratch, inputs, count, blocks_start(&writer, txn, manifest, id)));
        TRY(blocks_finish(&writer, live));
    }
    for (size_t i = stored_count; i-- > 0;) {
        if (is_planned(plan, i)) TRY(blocks_remove(txn, manifest, i));
    }
    return STATUS_OK;
}

Status compaction_run(Transaction *txn, Manifest *manifest, size_t max_bytes) {
    MergePlan plan = compaction_plan(manifest, max_bytes);
    return plan.count ? merge(txn, manifest, &plan) : STATUS_OK;
}

Status compaction_rewrite(Transaction *txn, Manifest *manifest, size_t index) {
    return merge(txn, manifest, &(MergePlan){{index}, 1});
}
