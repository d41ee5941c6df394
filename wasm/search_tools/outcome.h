// search_tools/outcome.h: what a search's reply says of the search as a whole.
#pragma once
#include "base/buf.h"
#include "call/call.h"
#include "search/search.h"

// What else the reader should know.
typedef struct {
    Buf text;
    bool nothing_searched; // Then it replaces the usual advice, since "no precedent" would mislead.
    const char *unsearched; // What a fault kept the search from seeing, or NULL.
} SearchNote;

// Adds `match`, `probability` and `message`; then `next_step`, `ranking` and `pending`, which a
// brief reply has only where they matter.
void outcome_describe(Call *call, const SearchResult *result, size_t pending, SearchNote note,
                      Json *head);

// If no document has the value of this filter, it warns with the nearest values, and says so in
// `*note`. `name` is the filter's argument.
Status outcome_check_filter(Call *call, const Corpus *corpus, Str name, Facet filter,
                            SearchNote *note);
