// search/rank/confidence.h: the last stage of a search: one list, and how far to trust its head.
#pragma once
#include "search/rank/ranked_list.h"

typedef enum { MATCH_NONE, MATCH_WEAK, MATCH_STRONG } Match;

typedef struct {
    size_t list; // Which one it came from.
    const Candidate *candidate;
} Choice;

typedef struct {
    VEC(Choice) choices; // Best first.
    double probability;  // That the first is the same failure; 0 if there is none.
    Match match;         // It follows from that.
} Decision;

// Merges the lists. Their scores lie on one scale, and an earlier list wins a tie.
Decision confidence_decide(Arena *arena, const RankedList *lists, size_t count);
