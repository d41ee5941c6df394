// kb/tools/fixes.h: which of a group's fixes leads, and which were tried and did not hold.
#pragma once
#include "call/call.h"
#include "kb/record/reports.h"
#include "search/groups/groups.h"

// What the reports say of one passage.
typedef struct {
    size_t worked, failed;
    size_t failed_since; // Since it last worked.
    double worked_at;
    Str note; // Of the last report that it worked.
} TrackRecord;

typedef struct {
    uint32_t key;
    Record record; // Masked, and without any earlier failure's parts.
    Json answer;
    Json fix; // The first passage of it that one can act on, and that is not given up; or absent.
    TrackRecord track;
} FixHolder;

typedef struct {
    FixHolder holders[2 + GROUP_OTHER_FIXES]; // The first is the one to show.
    size_t count;
    Reports reports; // Of them all, oldest first.
} Fixes;

// `shown` is the record under `key`, as resolution_read gives it, and `group` the one that it
// stands for, or NULL. If another member's fix has held better, `*shown` becomes that one.
Status fixes_read(Call *call, Arena *arena, const Group *group, uint32_t key, Record *shown,
                  Fixes *fixes);

// Puts the record under `key` first, if it tells a fix of its own.
Status fixes_focus(Call *call, Arena *arena, uint32_t key, Fixes *fixes);

// Revises the `answer` of `*shown`, which resolution_add_outcome made, and adds `tried` and
// `outcomes`.
void fixes_add(Arena *arena, const Fixes *fixes, Json *shown);

// After fixes_focus: whether any member tells what to do, or why nothing need be done.
bool fixes_are_usable(const Fixes *fixes);

// The text that a report on this holder is about: its fix, or else what it last offered.
Str fixes_reported(const FixHolder *holder);
// Whether the holder's answer has this text.
bool fixes_holds(const FixHolder *holder, Str text);
