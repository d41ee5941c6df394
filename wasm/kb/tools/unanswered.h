// kb/tools/unanswered.h: the failures that recur, and for which no record tells what to do.
#pragma once
#include "call/call.h"
#include "search/index/corpus.h"

// The most frequent of them among the newest records.
Status unanswered_failures(Call *call, const Corpus *corpus, Json *failures);
