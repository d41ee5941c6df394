// ingest/table/backup.h: the lines of a backup that are no revisions.
//
// It opens with {"_backup": "start"}, and closes with {"_backup": "end", "lines": N}, which counts
// the lines between. An admin's also has {"_source": ...}, {"_usage": ...} and {"_member": ...}.
#pragma once
#include "ingest/ticket/batch.h"

void backup_convert(Batch *batch, Arena *arena, size_t row, Json item);
// At the end of a file.
void backup_finish(Batch *batch);
