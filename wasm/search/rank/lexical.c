// search/rank/lexical.c: the rankers that need no model.
#include "search/rank/rankers.h"
#include "search/rank/tfidf.h"

// Where documents must be read from storage, the classic rankers see only BM25F's best.
enum { CLASSIC_POOL = 200 };

static Status retrieve_best(Search *search, Candidates *pool) {
    retrieve_by_words(search, search->request.fusion.pool, search->request.precedents_only, pool);
    return arena_status(search->arena);
}

static Status score_bm25(Search *search, Candidates *pool, bool *continues) {
    *continues = pool->len == search->request.fusion.pool;
    return STATUS_OK;
}

const Ranker bm25_ranker = {.retrieve = retrieve_best, .score = score_bm25};

// The fused sum over the best possible one. Equal values share a rank, so that twins stay tied.
static float fused(Fusion fusion, Candidates pool, Features features) {
    double word_rank = 0;
    double gram_rank = 0;
    for (size_t i = 0; i < pool.len; i++) {
        word_rank += pool.items[i].features.bm25 > features.bm25;
        gram_rank += pool.items[i].features.ngram_cosine > features.ngram_cosine;
    }
    double earned = fusion.word_weight / (fusion.rrf_k + word_rank) +
                    fusion.gram_weight / (fusion.rrf_k + gram_rank);
    return (float)(earned * fusion.rrf_k / (fusion.word_weight + fusion.gram_weight));
}

static Status score_fused(Search *search, Candidates *pool, bool *continues) {
    Fusion fusion = search->request.fusion;
    if (fusion.word_weight > 0) fusion.gram_weight *= 1 - search->exact.focus;
    *continues = pool->len >= fusion.pool;
    TRY(tfidf_score(&search->corpus, &search->query, *pool));
    for (size_t i = 0; i < pool->len; i++) {
        Candidate *candidate = &pool->items[i];
        Features features = candidate->features;
        if (search->request.ranking == RANKING_TFIDF) {
            candidate->order = candidate->evidence = candidate->score = features.ngram_cosine;
            continue;
        }
        candidate->order = fused(fusion, *pool, features);
        candidate->evidence = (features.bm25 + features.ngram_cosine) / 2;
        candidate->score = candidate->order * candidate->evidence;
        if (search->frames.best.len == 0) continue;
        // An alignment has a scale, which ranks would lose.
        candidate->order = candidate->evidence = candidate->score =
            frames_blend(search->request.analysis, features, candidate->evidence);
    }
    candidates_sort(search->arena, pool->items, pool->len);
    return arena_status(search->arena);
}

static Status retrieve_fused(Search *search, Candidates *pool) {
    TRY(retrieve_best(search, pool));
    retrieve_by_frames(search, pool);
    return arena_status(search->arena);
}

const Ranker fused_ranker = {.retrieve = retrieve_fused, .score = score_fused};
const Ranker tfidf_ranker = {retrieve_fused, score_fused, .is_restated = true};

static Status classic_score_key(const Search *search, Arena *arena, uint32_t key,
                                ClassicScore *score) {
    Document document = {0};
    TRY(search->corpus.load(search->corpus.source, arena, key, &document));
    return classic_score(arena, &search->classic, &document, score);
}

static Status retrieve_classic(Search *search, Candidates *pool) {
    if (search->corpus.loads_cheaply) {
        retrieve_all(search, pool);
    } else {
        retrieve_by_words(search, CLASSIC_POOL, false, pool);
    }
    return classic_prepare(search->arena, search->request.analysis->text, &search->classic);
}

static Status score_classic(Search *search, Candidates *pool, bool *continues) {
    bool weighted = search->request.ranking == RANKING_WEIGHTED;
    // A query with no token at all keeps every case. Words of another script are still words.
    bool keep_all = weighted && search->classic.total == 0 && search->query.terms.len == 0;
    *continues = false;
    SCRATCH(scratch, search->arena);
    size_t kept = 0;
    for (size_t i = 0; i < pool->len; i++) {
        Candidate candidate = pool->items[i];
        ClassicScore score = {0};
        TRY(classic_score_key(search, &scratch, candidate.key, &score));
        candidate.order = candidate.score = weighted ? score.weighted : score.overlap;
        candidate.evidence = 0; // These rankers let no evidence break ties.
        if (candidate.order > 0 || keep_all) pool->items[kept++] = candidate;
        arena_reset(&scratch);
    }
    pool->len = kept;
    candidates_sort(search->arena, pool->items, pool->len);
    for (size_t i = 0; i < kept; i++) pool->items[i].evidence = pool->items[i].features.bm25;
    return arena_status(search->arena);
}

static Status classic_shared_words(const Search *search, uint32_t key, StrList *words) {
    ClassicScore score;
    TRY(classic_score_key(search, search->arena, key, &score));
    *words = score.shared;
    return STATUS_OK;
}

const Ranker classic_ranker = {retrieve_classic, score_classic, classic_shared_words,
                               .is_restated = true};
