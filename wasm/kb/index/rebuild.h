// kb/index/rebuild.h: indexing the records again, a slice at a time, while searches go on.
#pragma once
#include "base/json.h"
#include "kb/store/context.h"

// Indexes the newest records that the index still lacks.
Status rebuild_slice(Transaction *txn);

// Adds a `notice` to the reply of a tool that read an index that is not yet whole.
void rebuild_add_notice(const Transaction *txn, Json *reply);

// Meanwhile a search sees only the newest records.
bool rebuild_is_running(const Transaction *txn);
#define UNSEARCHED_IN_REBUILD "the older records, since the index is being rebuilt"
