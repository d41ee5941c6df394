// kb/tools/suspects.h: the changes since `after` to the files that a query names. They may have
// caused its failure, and so are no precedents for it.
#pragma once
#include "kb/transaction.h"
#include "search_tools/outcome.h"

// Sets `*suspects` to a reply's list, or leaves it absent, and has the request leave them out.
// It may give STATUS_WAITING.
Status suspects_find(const Kb *kb, Call *call, SearchRequest *request, Json *suspects);

// Tells how to read them, if there are any.
void suspects_explain(Json suspects, SearchNote *note);
