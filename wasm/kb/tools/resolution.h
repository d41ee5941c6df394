// kb/tools/resolution.h: what a reader needs of a record in order to act on it.
#pragma once
#include "call/call.h"
#include "kb/record/record.h"
#include "kb/store/context.h"
#include "kb/store/revisions.h"
#include "search/groups/groups.h"
#include "search/index/newest.h"

// The record under `key`, with its secrets masked. The functions below take only such a record.
Status resolution_read(Transaction *txn, Arena *arena, uint32_t key, Record *record);

// The summary, or else the start of the description, on one short line.
Json resolution_summary(Arena *arena, const Record *record);

// Each of these adds members to `*shown`, which borrow from the record.

// `answer`, `status`, `url`, the dates, `fix_link`, its releases, and for a duplicate
// `duplicate_of`.
Status resolution_add_outcome(Call *call, Arena *arena, const Record *record, bool omit_blanks,
                              Json *shown);
// The id, summary and verdict, and the outcome without its blanks.
Status resolution_add_brief(Call *call, Arena *arena, const Record *record, Json *shown);
// Either of those, as the call asks, and sooner for the note that the index has of the record.
Status resolution_add_hit(Call *call, Arena *arena, const Record *record, Str note, Json *shown);
// `count`, `first_seen` and `last_seen`.
void resolution_add_group(Arena *arena, size_t count, const Group *group, Json *shown);

// Adds `latest` to `*shown`: the ticket ids of these records.
Status group_members_add_ids(Transaction *txn, Arena *arena, Places members, Json *shown);

// Opens the corpus, and finds the record's group. `*group` is NULL while the index lacks the
// record.
Status group_of_record(Transaction *txn, Arena *arena, const Record *record, Corpus *corpus,
                       Groups *groups, const Group **group);

// Adds `group` to `*shown`, with its count, its dates and its latest members, unless the record is
// alone in its group.
Status group_members_add(Transaction *txn, Arena *arena, const Record *record, Json *shown);
