#include "search/rank/confidence.h"

#include "search/rank/probability.h"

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
        if (lists[i].probability == 0) continue;
        queues[i] =
            (Queue){lists[i].candidates.items, lists[i].candidates.len, lists[i].probability};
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
