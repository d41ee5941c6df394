// kb/routes/labels.h: reported outcomes, as labels for an evaluation.
#pragma once
#include "kb/record/reports.h"
#include "kb/store/context.h"
#include "search/groups/replay.h"

// Up to `limit` of the reports that judge a question, those of the records that changed last first.
// Each is a pair: its record's key, and its number among that record's reports, from 1.
Status labels_list(Transaction *txn, const Corpus *corpus, size_t limit, Json *labels);

typedef struct {
    Report report;
    Str ticket_id;
    Past past; // What there was to find. Its one relative is the record, unless the label is gone.
} ReportLabel;

Status labels_read(Transaction *txn, const Corpus *corpus, uint32_t key, size_t number,
                   ReportLabel *label);
