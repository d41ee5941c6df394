// kb/record/record.h: one analysis of one ticket.
#pragma once
#include "kb/record/fields.h"

// Cloudflare holds a row to 2 MB.
enum { RECORD_MAX_BYTES = 1500000, RECORD_MAX_VALUES = 100000 };

// In a line of an exported history, the member that tells of the revision.
#define REVISION_KEY "_revision"
// In an exported record, the member that tells who owns its parts.
#define ORIGIN_KEY "_origin"
// In an admin's history, the member that holds what the tracker restricts of a ticket's comments.
#define RESTRICTED_KEY "_restricted"
// The lines of a backup that tell of itself, of a saved source, and of a week's counts.
#define BACKUP_KEY "_backup"
#define SOURCE_KEY "_source"
#define USAGE_KEY "_usage"
// In a line to import, the member that tells where it comes from.
#define IMPORT_KEY "_import"

// Each value is in its proper form, or absent for the default. The record borrows them.
typedef struct Record {
    Json values[FIELD_COUNT];
    Json origin; // As kb/record/origin.h reads it. Absent if unknown.
} Record;

static inline Str record_text(const Record *record, FieldId field) {
    return json_text(record->values[field]);
}

static inline double record_number(const Record *record, FieldId field) {
    return json_value(record->values[field]);
}

static inline Json record_custom(const Record *record, const char *key) {
    return json_get(record->values[FIELD_CUSTOM_FIELDS], key);
}

// Only the fields count.
bool record_equal(const Record *a, const Record *b);

// All 44 fields.
Json record_whole(Arena *arena, const Record *record);
// Appends these fields, up to a FIELD_COUNT, to `object`.
void record_add_fields(Arena *arena, Json *object, const Record *record, const FieldId *fields);

// The stored form: a JSON object of the fields that are set.
Str record_to_stored(Arena *arena, const Record *record);
// Reads that, or a line of an export, which also has the origin. Fails with STATUS_DAMAGED.
Status record_from_stored(Arena *arena, Str stored, Record *record);
// Why `record`, whose stored form this is, cannot be kept; or empty.
Str record_size_problem(Arena *arena, const Record *record, Str stored);

// The time to resolve as it was given, or else from its two dates; 0 if unknown.
double record_resolution_hours(const Record *record);

// Replaces one key of custom_fields, in a copy of them. An absent value or an empty list removes
// it.
void record_set_custom(Arena *arena, Record *record, const char *key, Json value);

// The comments that an import keeps, oldest first, and the text of one.
Json record_comments(const Record *record);
Str record_comment_text(Json comment);
