// kb/tools/likely.h: records that seem to tell of one failure, though nobody has linked them.
//
// They are only offered. No hit, count or answer rests on them until a person confirms the link.
#pragma once
#include "call/call.h"
#include "kb/record/record.h"
#include "search/index/corpus.h"

#define HOW_TO_LINK                                                                                \
    "with update_analysis, give the later one the verdict duplicate, and the earlier one's id in " \
    "related_tickets."

// So many of the newest records are compared with each other, or searched for unanswered failures.
enum { RECENT_RECORDS = 2000 };

// The largest likely groups among the records that pass `filter`, for recurring_failures.
Status likely_groups(Call *call, const Corpus *corpus, Filter filter, Json *groups);

// For a record that this call has created: adds `likely_same_as` and a `message` to `*reply`, if
// a search for its words finds a likely precedent, and it is in no group yet.
Status likely_original(Call *call, const Record *record, Json *reply);
