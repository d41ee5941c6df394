// ingest/sync/missing.h: the stored tickets that a full reading did not meet.
//
// One may have been deleted, or may only have left the query. So the tracker is asked about each.
// There may be many, so the host holds their list, and hands over the next two. It also holds back
// each step's lines, until one says that the check `deletes`.
#pragma once
#include "base/json.h"

typedef struct {
    Json unasked; // [{ticket_id, name}], the next one last. `name` is what the tracker calls it.
    size_t gone;  // How many the tracker does not have.
    size_t met;   // How many tickets the reading met.
    bool deletes;
} Missing;

// `unasked` is absent unless a check is under way.
Missing missing_read(Json saved);
Json missing_write(Arena *arena, const Missing *missing);

// What to ask the tracker about next.
Str missing_next(const Missing *missing);
// For a ticket that is gone, gives the line for POST /import that deletes it.
Str missing_answer(Arena *arena, Missing *missing, bool is_gone);

// A source that lacks most of its tickets has more likely lost a permission than deleted them.
static inline bool missing_is_most(const Missing *missing) { return missing->gone > missing->met; }
static inline bool missing_is_done(const Missing *missing) {
    return missing->unasked.members.len == 0 || missing_is_most(missing);
}
