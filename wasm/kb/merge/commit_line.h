// kb/merge/commit_line.h: what an imported change does to other records than its own.
#pragma once
#include "kb/merge/batch.h"

// Makes it the fix of the tickets that it names, and folds into its hit the records that its
// commits have by themselves. Sets `*done` if the line is not to be stored. It leaves any other
// line alone.
Status commit_line_apply(Import *import, ImportLine *line, bool *done);
