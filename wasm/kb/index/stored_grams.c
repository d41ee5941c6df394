#include "kb/index/stored_grams.h"

#include "kb/index/blocks.h"

Status stored_grams_read(Transaction *txn, Arena *arena, const Manifest *manifest,
                         GramCounts *counts) {
    SCRATCH(scratch, arena);
    Str packed = {0};
    TRY(blocks_read_grams(txn, &scratch, manifest, &packed));
    return gram_counts_unpack(arena, packed, counts);
}

Status stored_grams_change(Transaction *txn, Manifest *manifest) {
    if (manifest->changed_grams) return STATUS_OK;
    return stored_grams_read(txn, txn->arena, manifest, &manifest->changed_grams);
}

Status stored_grams_save(Transaction *txn, Manifest *manifest) {
    if (!manifest->changed_grams) return STATUS_OK;
    SCRATCH(scratch, txn->arena);
    Str packed = gram_counts_pack(&scratch, manifest->changed_grams);
    manifest->changed_grams = NULL;
    return blocks_write_grams(txn, manifest, packed);
}
