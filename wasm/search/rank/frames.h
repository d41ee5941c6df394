// search/rank/frames.h: a query's stack traces against those of a corpus.
#pragma once
#include "search/query/analysis.h"
#include "search/query/candidate.h"

typedef struct {
    TraceProfiles traces; // The query's. If there is none, all else is empty too.
    float *rarities;      // PROFILE_FRAMES for each trace.
    char *has_trace;      // A bitset of the documents.
    Candidates best; // The few dozen that share the most frames, with the traces' features set.
} FrameSearch;

Status frames_search(Arena *arena, const Corpus *corpus, const char *selected,
                     const Analysis *analysis, FrameSearch *search);

// Sets the features that come from traces.
Status frames_compare(const Corpus *corpus, const FrameSearch *search, Candidate *candidate);

// `score`, raised by the alignment as far as the query consists of traces.
float frames_blend(const Analysis *analysis, Features features, float score);
