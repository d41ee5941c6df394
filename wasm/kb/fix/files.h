// kb/fix/files.h: which of the files on record a path means.
#pragma once
#include "search/index/corpus.h"

// A path may start at the top of its repository, or further down. One that `may_be_longer`, as in a
// trace, may also start above it, and its longest end counts. `facet->value` is empty if no record
// has it.
Status files_find(Arena *arena, const Corpus *corpus, Str path, bool may_be_longer, Facet *facet);

// Those that a text names and a record has, with the innermost frames' first.
Status files_named(Arena *arena, const Corpus *corpus, Str text, FacetList *files);
