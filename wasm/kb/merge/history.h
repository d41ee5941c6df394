// kb/merge/history.h: restoring the lines of a backup, which only an admin may do.
//
// A ticket that the knowledge base lacks is copied, revision by revision. One that it holds only
// gains what it lacks, so nothing that has happened here since is undone.
#pragma once
#include "kb/merge/batch.h"

// Whether it tells of a revision or a purge.
bool is_history_line(const ImportLine *line);
Status import_history(Import *import, ImportLine *line);
Status import_source(Import *import, const ImportLine *line);
Status import_usage(Import *import, const ImportLine *line);
