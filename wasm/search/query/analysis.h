// search/query/analysis.h: the first stage of a search: all that a query's text says by itself.
//
// It needs no corpus, so one analysis serves the team's records and the public cases alike.
#pragma once
#include "call/embedding_input.h"
#include "search/text/document.h"
#include "search/text/log_excerpt.h"
#include "search/text/tokenizer.h"

typedef struct {
    Str term;
    Str word; // As it first stands in the query.
    float repeats;
    bool is_identifier; // A class's name, an error's code or the like, as opposed to a word.
} AnalysedTerm;

typedef struct {
    Str text;
    LogExcerpt excerpt;      // What its terms and its embedding input come from.
    Str title;               // The first of the salient lines.
    VEC(AnalysedTerm) terms; // In order of first appearance.
    size_t label_count;      // So many come from a label that opens the first line, such as "iOS:".
    size_t title_count;      // So many come from the first line.
    // So many come from the salient lines. The rest are identifiers from a log's routine lines.
    size_t salient_count;
    TraceProfiles traces;
    StrList trace_names;  // For each, the test, file or exception that a person would know it by.
    float trace_share;    // Of its lines, those that belong to traces.
    StrList failed_tests; // As a runner printed them.
    StrList ids;          // What may be the id of a document.
    EmbeddingInput embedding_input;
} Analysis;

// The analysis borrows `text`, and lives in `arena`.
Status analysis_of(Arena *arena, Str text, Analysis *analysis);

// Teams open a title with its component or platform, as in "iOS: ..." or "[billing] ...".
Str analysis_label(Str title);

// Makes the terms and the embedding input anew.
void analysis_set_excerpt(Arena *arena, LogExcerpt excerpt, Analysis *analysis);
