#include "search/rank/feedback.h"

#include "base/sparse.h"
#include "base/utf8.h"
#include "search/text/feedback_facets.h"
#include "search/text/pasted.h"
#include "search/trace/fingerprint.h"

enum { QUESTION_MAX_BYTES = 1500, MOST_DOCUMENTS = 12 };

// A wrong `strong` costs more than a wrong `weak`, so a copy must be nearer to count for a record.
static const float least_for_same = 0.8F;
static const float least_for_other = 0.7F;
static const float least_for_alike = 0.5F;

Str feedback_question(Arena *arena, Str query) {
    Str salient = str_trim(pasted_read(arena, query).excerpt.salient);
    return utf8_head(salient.len ? salient : str_trim(query), QUESTION_MAX_BYTES);
}

typedef struct {
    WordSet set;
    uint64_t fingerprint;
} Question;

static Question question_of(Arena *arena, Str text) {
    Fingerprint fingerprint = {0};
    fingerprint_add(&fingerprint, text);
    return (Question){word_set_of(arena, text), fingerprint_finish(&fingerprint)};
}

// A fingerprint knows which numbers are only times and ids.
static bool is_copy(Question a, Question b) {
    if (a.fingerprint && a.fingerprint == b.fingerprint) return true;
    return !numbers_differ(a.set, b.set) && likeness_of(a.set, b.set) >= least_for_same;
}

static float likeness_to_own_text(Arena *arena, WordSet asked, const Document *document) {
    Str whole = feedback_question(arena, str_format(arena, "%.*s\n%.*s", STR_ARG(document->title),
                                                    STR_ARG(document->report)));
    return MAX(likeness_of(asked, word_set_of(arena, document->title)),
               likeness_of(asked, word_set_of(arena, whole)));
}

typedef struct {
    Feedback feedback;
    float likeness;
} Judgement;

// The nearest question decides, and of equals the latest. A question that was wrongly matched is
// much like the document's own text, which must still find it.
static Judgement judge(Arena *arena, Question asked, const Document *document) {
    Judgement nearest = {0};
    for (size_t i = 0; i < document->questions.len; i++) {
        JudgedQuestion judged = document->questions.items[i];
        Question earlier = question_of(arena, judged.text);
        float likeness = likeness_of(asked.set, earlier.set);
        Feedback feedback = FEEDBACK_NONE;
        if (judged.is_same) {
            feedback = is_copy(asked, earlier)       ? FEEDBACK_SAME
                       : likeness >= least_for_alike ? FEEDBACK_ALIKE
                                                     : FEEDBACK_NONE;
        } else if (MAX(likeness, likeness_of_words(asked.set, earlier.set)) >= least_for_other &&
                   likeness >= likeness_to_own_text(arena, asked.set, document)) {
            feedback = FEEDBACK_OTHER;
        }
        if (feedback && likeness >= nearest.likeness) nearest = (Judgement){feedback, likeness};
    }
    return nearest;
}

// Those that share the most of the question's sketch.
static Status find_documents(Search *search, WordSet asked, Candidates *found) {
    Arena *arena = search->arena;
    FacetList facets = {0};
    DocumentList documents = {0};
    Sparse votes;
    feedback_facets_add(arena, asked, &facets);
    for (size_t i = 0; i < facets.len; i++)
        TRY(corpus_find_facet(arena, &search->corpus, facets.items[i], &documents));
    TRY(sparse_start(arena, search->corpus.count, &votes));
    for (size_t i = 0; i < documents.len; i++)
        TRY(sparse_set(votes, documents.items[i], sparse_get(votes, documents.items[i]) + 1));
    TopK best = {.arena = arena, .limit = MOST_DOCUMENTS};
    for (size_t i = 0; i < documents.len; i++) {
        uint32_t document = documents.items[i];
        Candidate one = candidate_of(&search->corpus, document, (float)sparse_get(votes, document));
        if (one.order > 0 && bitset_has(search->selected, document)) top_k_offer(&best, one);
        TRY(sparse_set(votes, document, 0));
    }
    *found = top_k_finish(&best);
    return arena_status(arena);
}

static Status mark_other(Search *search, Candidate judged, Candidates list) {
    TRY(retrieval_find_group(search, &judged));
    retrieval_close_group(search, &judged);
    for (size_t i = 0; i < list.len; i++) {
        Candidate *one = &list.items[i];
        TRY(retrieval_find_group(search, one));
        if (one->document == judged.document || (judged.group && one->group == judged.group))
            one->features.feedback = FEEDBACK_OTHER;
    }
    return STATUS_OK;
}

// A copy of the question leads. One that is only alike is evidence as far as it is so.
static void raise_document(Search *search, Candidate judged, Judgement judgement,
                           Candidates *pool) {
    size_t at = 0;
    while (at < pool->len && pool->items[at].document != judged.document) at++;
    if (at < pool->len) {
        judged = pool->items[at];
    } else {
        VEC_PUSH(search->arena, pool, judged);
        if (at == pool->len) return;
    }
    bitset_remove(search->available, judged.document);
    bool is_same = judgement.feedback == FEEDBACK_SAME;
    float evidence =
        is_same ? MAX(judgement.likeness, least_for_same) : judgement.likeness * judgement.likeness;
    judged.evidence = MAX(judged.evidence, evidence);
    judged.score = MAX(judged.score, evidence);
    judged.features.similarity = MAX(judged.features.similarity, evidence);
    if (judged.features.feedback != FEEDBACK_OTHER) judged.features.feedback = judgement.feedback;
    for (; at > 0; at--) {
        const Candidate *before = &pool->items[at - 1];
        bool leads = is_same && before->features.feedback != FEEDBACK_SAME;
        if (!leads && before->evidence > evidence) break;
        pool->items[at] = *before;
    }
    pool->items[at] = judged;
}

static void put_others_last(Arena *arena, Candidates *pool) {
    Candidates others = {0};
    size_t kept = 0;
    for (size_t i = 0; i < pool->len; i++) {
        if (pool->items[i].features.feedback == FEEDBACK_OTHER) {
            VEC_PUSH(arena, &others, pool->items[i]);
        } else {
            pool->items[kept++] = pool->items[i];
        }
    }
    for (size_t i = 0; i < others.len; i++) {
        Candidate *other = &pool->items[kept + i];
        *other = others.items[i];
        if (kept) other->evidence = MIN(other->evidence, pool->items[kept - 1].evidence / 2);
    }
}

Status feedback_apply(Search *search, Candidates *named, Candidates *pool) {
    Arena *arena = search->arena;
    const Corpus *corpus = &search->corpus;
    size_t judged_count = 0;
    if (search->request.heeds_feedback)
        TRY(corpus_count_carriers(arena, corpus, ANY_FEEDBACK, &judged_count));
    if (judged_count == 0) return STATUS_OK;
    Question asked = question_of(arena, feedback_question(arena, search->request.analysis->text));
    Candidates found = {0};
    TRY(find_documents(search, asked.set, &found));
    for (size_t i = 0; i < found.len; i++) {
        SCRATCH(scratch, arena);
        Document document;
        TRY(corpus->load(corpus->source, &scratch, found.items[i].key, &document));
        Judgement judgement = judge(&scratch, asked, &document);
        TRY(arena_status(&scratch));
        if (judgement.feedback == FEEDBACK_OTHER) {
            bitset_remove(search->available, found.items[i].document);
            TRY(mark_other(search, found.items[i], *named));
            TRY(mark_other(search, found.items[i], *pool));
        } else if (judgement.feedback && !candidate_in(*named, found.items[i].document)) {
            raise_document(search, found.items[i], judgement, pool);
        }
    }
    put_others_last(arena, pool);
    return arena_status(arena);
}
