// ingest/git/commit.h: a change in git, to the line that kb/routes/transfer.h describes for one.
#pragma once
#include "ingest/ticket/batch.h"

// The item is a commit as message.h describes it, with `remote`, `repository`, which is a name, and
// the lists of commits `merged` and `copies` that changes.h found. It has the change's `files` and
// its `patch` as far as they could be read, and `unread` if the clone lacks either.
// One that only changes prose, and names no ticket, adds nothing to the batch.
void commit_convert(Batch *batch, Arena *arena, size_t row, Json item);
