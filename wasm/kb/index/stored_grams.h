// kb/index/stored_grams.h: the gram counts of the stored segments, as a transaction changes them.
#pragma once
#include "kb/index/manifest.h"
#include "kb/store/context.h"
#include "search/index/grams.h"

// Reads `manifest->changed_grams`, unless it has been read.
Status stored_grams_change(Transaction *txn, Manifest *manifest);
Status stored_grams_save(Transaction *txn, Manifest *manifest);
// The counts as they were last saved, in `arena`.
Status stored_grams_read(Transaction *txn, Arena *arena, const Manifest *manifest,
                         GramCounts *counts);
