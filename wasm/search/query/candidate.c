#include "search/query/candidate.h"

#include "base/sort.h"

static int best_first(const void *left, const void *right) {
    const Candidate *a = left;
    const Candidate *b = right;
    if (a->order != b->order) return ORDER(b->order, a->order);
    if (a->evidence != b->evidence) return ORDER(b->evidence, a->evidence);
    return a->tiebreak != b->tiebreak ? ORDER(a->tiebreak, b->tiebreak) : ORDER(a->key, b->key);
}

Candidate candidate_of(const Corpus *corpus, size_t document, float order) {
    uint64_t place = corpus_tie_place(corpus, document);
    return (Candidate){(uint32_t)document, (uint32_t)place, order,
                       .tiebreak = (uint32_t)(place >> 32)};
}

void top_k_offer(TopK *list, Candidate candidate) {
    size_t at = list->heap.len;
    if (at < list->limit) {
        VEC_PUSH(list->arena, &list->heap, candidate);
        if (list->heap.len == at) return;
        Candidate *heap = list->heap.items;
        for (; at > 0 && best_first(&heap[(at - 1) / 2], &candidate) < 0; at = (at - 1) / 2) {
            heap[at] = heap[(at - 1) / 2];
        }
        heap[at] = candidate;
        return;
    }
    Candidate *heap = list->heap.items;
    if (at == 0 || best_first(&candidate, &heap[0]) >= 0) return;
    at = 0;
    for (size_t child = 1; child < list->heap.len; at = child, child = 2 * at + 1) {
        child += child + 1 < list->heap.len && best_first(&heap[child], &heap[child + 1]) < 0;
        if (best_first(&candidate, &heap[child]) >= 0) break;
        heap[at] = heap[child];
    }
    heap[at] = candidate;
}

Candidates top_k_finish(TopK *list) {
    candidates_sort(list->arena, list->heap.items, list->heap.len);
    return list->heap;
}

void candidates_sort(Arena *arena, Candidate *candidates, size_t count) {
    sort_items(arena, candidates, count, sizeof *candidates, best_first);
}
