// kb/merge/revert_line.h: tying an imported revert to the changes that it undoes.
#pragma once
#include "kb/merge/batch.h"

// Notes their ids in the line's record, and takes their tickets out of those that it fixes. If it
// does nothing but undo them, `*original` is the id whose hit it joins; else that is empty.
Status revert_line_resolve(Import *import, ImportLine *line, Str *original);
