#include "search/rank/confidence.h"

#include <math.h>

#include "search/rank/probability.h"

static const float least_precedent = 0.12F;
// The cosine of the nearest unrelated document: 0.15 among 80, and 0.29 among 1,000.
static const float chance_cosine_base = -0.09F;
static const float chance_cosine_slope = 0.055F;
static const float highest_chance_cosine = 0.3F;
static const float convincing_bm25 = 0.3F;

// Among many documents, one will share a rare word or lie fairly near by chance. So a precedent
// must be nearer than chance brings, unless it holds much of the query.
static bool is_precedent(const Candidate *candidate, size_t corpus_size) {
    Features features = candidate->features;
    if (features.past_pool) return false;
    if (features.named || features.exact || features.feedback) return true;
    if (!features.has_vector) return features.specific;
    float chance = chance_cosine_slope * logf((float)corpus_size) + chance_cosine_base;
    return features.similarity >= least_precedent &&
           (features.cosine >= MIN(chance, highest_chance_cosine) ||
            features.bm25 >= convincing_bm25);
}

// Rivals come from the same corpus, since its size and its kind of text set what chance brings.
static double list_probability(const RankedList *list) {
    Candidates ranked = list->candidates;
    bool has_hits = ranked.len > 0 && !list->precedents_only;
    for (size_t i = 0; !has_hits && i < MIN(ranked.len, CONFIDENCE_CANDIDATES); i++) {
        has_hits = is_precedent(&ranked.items[i], list->corpus_size);
    }
    return has_hits ? probability_of(list) : 0;
}

static Match match_of(double probability) {
    return probability >= STRONG_PROBABILITY ? MATCH_STRONG
           : probability > 0                 ? MATCH_WEAK
                                             : MATCH_NONE;
}

// What is left of a list while it is merged.
typedef struct {
    const Candidate *next;
    size_t left;
    double probability; // Of its next candidate, while that is its head; and then 0.
} Queue;

// A likely precedent goes before a merely similar document that just outscores it.
static bool goes_before(Queue a, Queue b) {
    if (a.left == 0 || b.left == 0) return a.left > 0;
    bool a_strong = match_of(a.probability) == MATCH_STRONG;
    bool b_strong = match_of(b.probability) == MATCH_STRONG;
    return a_strong != b_strong ? a_strong : a.next->score > b.next->score;
}

Decision confidence_decide(Arena *arena, const RankedList *lists, size_t count) {
    Decision decision = {0};
    Queue *queues = arena_zeroed(arena, count, sizeof *queues);
    if (!queues) return decision;
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        double probability = list_probability(&lists[i]);
        Match match = match_of(probability);
        if (match == MATCH_NONE || (match == MATCH_WEAK && lists[i].strong_only)) continue;
        queues[i] = (Queue){lists[i].candidates.items, lists[i].candidates.len, probability};
        total += queues[i].left;
    }
    for (; total > 0; total--) {
        size_t best = 0;
        for (size_t i = 1; i < count; i++) {
            if (goes_before(queues[i], queues[best])) best = i;
        }
        if (decision.choices.len == 0) decision.probability = queues[best].probability;
        VEC_PUSH(arena, &decision.choices, (Choice){best, queues[best].next});
        queues[best] = (Queue){queues[best].next + 1, queues[best].left - 1, 0};
    }
    decision.match = match_of(decision.probability);
    return decision;
}
