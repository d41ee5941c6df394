// search/text/test_facets.h: tests' names as facets, which lead from a failure to the test's
// change.
#pragma once
#include "search/text/document.h"

// Case and punctuation do not count, since runners rewrite them.
Facet test_facet(Arena *arena, Str name);

// The names that a printed test may have in its source, from the fullest on: without its file, its
// class or its suites, and then without its parameters.
StrList test_source_names(Arena *arena, Str printed);
