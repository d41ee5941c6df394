// kb/record/reports.h: what callers reported of a record with report_outcome.
//
// Reports are a list among its custom fields. So revisions, backups, redaction and purges reach
// them as they reach the rest of it.
#pragma once
#include "kb/record/record.h"

#define REPORTS_KEY "reported_outcomes"

typedef enum { REPORT_WORKED, REPORT_DID_NOT_WORK, REPORT_NOT_THE_SAME, REPORT_KINDS } ReportKind;
extern const char *const report_names[REPORT_KINDS + 1]; // Ends in NULL.

typedef struct {
    ReportKind kind;
    Str by;
    double at;
    Str fix; // The passage of the answer that it is about.
    Str note, description;
    size_t earlier;  // How many reports of this kind and fix it has replaced, in a full list.
    Json apart_from; // The ids that the record is no duplicate of, since this report.
    Json split;      // The ids of the records that this report took out of the group.
} Report;

typedef VEC(Report) Reports;

// Whether it says that the record is, or is not, the failure of its description.
static inline bool report_judges_question(const Report *report) {
    return report->description.len && report->kind != REPORT_DID_NOT_WORK;
}

// Appends the record's reports, oldest first. They borrow from it.
void reports_read(Arena *arena, const Record *record, Reports *reports);
// Replaces them. Of too many, the oldest give way, and only their count stays.
void reports_write(Arena *arena, Reports reports, Record *record);

// An edit may remove reports, but not write any, since they name their authors. Returns whether
// `*after` had to be corrected.
bool reports_guard(Arena *arena, const Record *before, bool may_remove, Record *after);

// The ids of every `apart_from`.
StrList reports_apart_from(Arena *arena, const Record *record);
