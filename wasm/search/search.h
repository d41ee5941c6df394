// search/search.h: a query in, ranked hits out.
//
// A search has four stages. analysis_of reads the query once. search_rank retrieves and scores the
// candidates of one corpus. search_decide merges the corpora's lists, and judges the first hit.
#pragma once
#include "search/rank/assessment.h"
#include "search/rank/confidence.h"

extern const char *const ranking_names[RANKING_COUNT + 1]; // Ends in NULL.
extern const char *const match_names[MATCH_STRONG + 1];

typedef struct {
    Search search;
    RankedList list;
    Assessment assessment; // Of the first candidate, if there is one.
} Ranked;

// `*ranked` lives in `arena`, and must not move. Fails as reading the corpus does, or with
// STATUS_NO_MEMORY.
Status search_rank(Arena *arena, const Corpus *corpus, const SearchRequest *request,
                   Ranked *ranked);

// What the best hit has in common with the query, and what sets them apart.
typedef struct {
    Features features;
    bool is_copy;
    Str failure;    // The query's test, file or exception: the matching one, if any is.
    StrList shared; // The query's words, the most telling first.
    Str query_only,
        own_only; // Words of one side's title that the other lacks. Either may be empty.
} Reason;

typedef struct {
    size_t corpus;        // The place of its Ranked among those decided.
    uint32_t key;         // Of the document to show.
    uint32_t matched_key; // Of its group's member that the score and the words belong to.
    Str note;             // That of the document to show.
    Group group;          // Zeroed unless groups are collapsed.
    double score;         // 0 to 1, never above that of the hit before.
    StrList words;        // The query's words that it shares.
    Features features;
    const Reason *reason; // NULL for all but the best hit.
} Hit;

typedef struct {
    VEC(Hit) hits;
    Ranking ranking;    // The one that found the best hit.
    bool is_filtered;   // By a facet or a period.
    bool more;          // Further hits follow this page.
    double probability; // That the best hit, whatever the page, is the same failure.
    Match match;        // It follows from that.
} SearchResult;

// The page that the requests ask for, which must be the same one, of `count` corpora together.
Status search_decide(Arena *arena, const Ranked *ranked, size_t count, SearchResult *result);
