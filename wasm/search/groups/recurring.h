// search/groups/recurring.h: the failures that happened most often in a period.
#pragma once
#include "search/groups/groups.h"
#include "search/index/newest.h"

typedef struct {
    Group group;    // Of all time up to the period's end.
    uint32_t count; // Its members within the period, and its first one even if that is older.
} Recurrence;

typedef VEC(Recurrence) Recurrences;

// Those with a count of two or more, the highest first, and among equals the latest. A group passes
// the filter's facets if any member does. It reads the index alone, and no document.
Status recurring_find(Arena *arena, const Corpus *corpus, Filter filter, Recurrences *found);

enum { TIMELINE_SPANS = 24 };

typedef struct {
    DocumentList members;
    uint32_t
        counts[TIMELINE_SPANS]; // Members in equal spans, from the first one's time to the last's.
} Timeline;

// The newest `limit` members of a group that recurring_find gave for the same `filter`, and when
// all of them happened.
Status recurring_latest(Arena *arena, const Corpus *corpus, Filter filter, const Group *group,
                        size_t limit, Places *latest, Timeline *timeline);
