#include "search/search.h"

#include "base/number.h"
#include "search/rank/added_tests.h"
#include "search/rank/changes.h"
#include "search/rank/collapse.h"
#include "search/rank/fallbacks.h"
#include "search/rank/feedback.h"
#include "search/rank/late_reports.h"
#include "search/rank/probability.h"
#include "search/rank/rankers.h"

enum { SCORE_DECIMALS = 6 };

#define AS_NAME(constant, name) [constant] = (name),
const char *const ranking_names[RANKING_COUNT + 1] = {RANKINGS(AS_NAME)};
const char *const match_names[MATCH_STRONG + 1] = {"none", "weak", "strong"};

static const Ranker *ranker_of(const Search *search, Ranking ranking) {
    static const Ranker *const rankers[RANKING_COUNT] = {
        [RANKING_SEMANTIC] = &semantic_ranker, [RANKING_HYBRID] = &fused_ranker,
        [RANKING_BM25] = &bm25_ranker,         [RANKING_TFIDF] = &tfidf_ranker,
        [RANKING_WEIGHTED] = &classic_ranker,  [RANKING_OVERLAP] = &classic_ranker};
    // Words that fit any incident are near to every document, and a precedent for none.
    bool vague = ranking == RANKING_SEMANTIC && search->query.specific_count == 0;
    return vague ? &fused_ranker : rankers[ranking];
}

static Status continue_by_words(Search *search, size_t wanted, Candidates *hits) {
    for (size_t closed = 0; hits->len < wanted;) {
        while (closed < hits->len) retrieval_close_group(search, &hits->items[closed++]);
        Candidates next = {0};
        retrieve_by_words(search, wanted - hits->len, search->request.precedents_only, &next);
        if (next.len == 0) break;
        TRY(collapse_into(search, next, wanted, hits));
    }
    return arena_status(search->arena);
}

static Status judge(Ranked *ranked, const Ranker *ranker) {
    const SearchRequest *request = &ranked->search.request;
    Assessment *assessment = &ranked->assessment;
    TRY(assessment_of(&ranked->search, ranked->list.candidates, assessment));
    // The callers of a replaced server's ranker expect whatever shares a word of note.
    bool is_expected = ranker->is_restated && assessment->any_specific && !request->is_aside;
    if (!request->precedents_only || is_expected ||
        probability_is_nearby(assessment, request->is_aside))
        ranked->list.probability = probability_of(assessment);
    return STATUS_OK;
}

Status search_rank(Arena *arena, const Corpus *corpus, const SearchRequest *request,
                   Ranked *ranked) {
    bool no_vector = request->ranking == RANKING_SEMANTIC && request->vector.len == 0;
    *ranked = (Ranked){.search = {.arena = arena, .corpus = *corpus, .request = *request},
                       .list = {.ranking = no_vector ? RANKING_HYBRID : request->ranking}};
    Search *search = &ranked->search;
    Candidates *hits = &ranked->list.candidates;
    TRY(retrieval_start(search));
    const Ranker *ranker = ranker_of(search, ranked->list.ranking);
    Candidates named = {0};
    Candidates pool = {0};
    bool continues = false;
    TRY(retrieve_named(search, &named));
    if (ranker->is_restated) fallbacks_leave_out(search);
    char *changes = NULL;
    if (search->bm25.impact_count && !ranker->is_restated) TRY(changes_set_aside(search, &changes));
    TRY(ranker->retrieve(search, &pool));
    TRY(retrieval_compare_traces(search, &named, 0));
    TRY(retrieval_compare_traces(search, &pool, 0));
    TRY(ranker->score(search, &pool, &continues));
    fallbacks_demote(search, &pool);
    TRY(late_reports_demote(search, ranked->list.ranking, &pool));
    if (changes) TRY(changes_merge(search, changes, &pool, &continues));
    TRY(added_tests_promote(search, &pool));
    TRY(feedback_apply(search, &named, &pool));
    size_t wanted = MAX(request->offset + request->limit + 1, CONFIDENCE_CANDIDATES);
    TRY(collapse_into(search, named, wanted, hits));
    TRY(collapse_into(search, pool, wanted, hits));
    size_t scored = hits->len;
    if (scored) TRY(judge(ranked, ranker));
    if (continues) TRY(continue_by_words(search, wanted, hits));
    return retrieval_compare_traces(search, hits, MAX(scored, request->offset));
}

static Status shared_words(const Ranked *ranked, const Candidate *candidate, StrList *words) {
    const Search *search = &ranked->search;
    const Ranker *ranker = ranker_of(search, ranked->list.ranking);
    if (ranker->shared_words) return ranker->shared_words(search, candidate->key, words);
    *words =
        query_shared_words(search->arena, &search->corpus, &search->query, candidate->document);
    return STATUS_OK;
}

static void add_group(const Search *search, const Candidate *candidate, Hit *hit) {
    if (!candidate->group) return;
    hit->group = *retrieval_group_of(search, candidate);
    hit->key = corpus_key(&search->corpus, hit->group.shown);
}

static Status add_note(Arena *arena, const Corpus *corpus, const Candidate *candidate, Hit *hit) {
    CacheMark mark = cache_mark(corpus->cache);
    Stored stored;
    TRY(corpus_stored(corpus, candidate->group ? hit->group.shown : candidate->document, &stored));
    hit->note = str_copy(arena, stored.note);
    cache_release(mark);
    return STATUS_OK;
}

static Status find_reason(const Ranked *ranked, Hit *hit) {
    const Search *search = &ranked->search;
    const Assessment *assessment = &ranked->assessment;
    Reason *reason = arena_alloc(search->arena, 1, sizeof *reason);
    if (!reason) return STATUS_NO_MEMORY;
    StrList failures = search->request.analysis->trace_names;
    // A log's first line is no title.
    bool has_title = assessment->trace_share < 0.5F;
    *reason = (Reason){.features = assessment->features,
                       .is_copy = assessment->is_copy,
                       .shared = query_telling_words(search->arena, &search->corpus, &search->query,
                                                     ranked->list.candidates.items[0].document)};
    if (failures.len) reason->failure = failures.items[assessment->features.matched_trace];
    // Beside a strong match, a word that is only missing is a matter of wording.
    const Pair *pair = &assessment->pair;
    bool differs = pair->other_label || pair->substitution >= LEAST_SUBSTITUTION ||
                   ranked->list.probability < STRONG_PROBABILITY;
    if (has_title && differs) reason->query_only = pair->query.lacked_word;
    if (reason->query_only.len) reason->own_only = pair->own.lacked_word;
    hit->reason = reason;
    return STATUS_OK;
}

Status search_decide(Arena *arena, const Ranked *ranked, size_t count, SearchResult *result) {
    RankedList *lists = arena_alloc(arena, count, sizeof *lists);
    if (!lists) return STATUS_NO_MEMORY;
    for (size_t i = 0; i < count; i++) lists[i] = ranked[i].list;
    Decision decision = confidence_decide(arena, lists, count);
    size_t offset = ranked->search.request.offset;
    size_t end = offset + ranked->search.request.limit;
    size_t first = decision.choices.len ? decision.choices.items[0].list : 0;
    Filter filter = ranked->search.request.filter;
    *result =
        (SearchResult){.ranking = lists[first].ranking,
                       .is_filtered = filter.facets.len || filter.after > 0 || filter.before > 0,
                       .more = decision.choices.len > end,
                       .probability = decision.probability,
                       .match = decision.match};
    float score = 1;
    for (size_t i = 0; i < MIN(decision.choices.len, end); i++) {
        Choice choice = decision.choices.items[i];
        // Less evidence may stand before more, but scores must fall down the list.
        score = MIN(score, choice.candidate->score);
        if (i < offset) continue;
        Hit hit = {.corpus = choice.list,
                   .key = choice.candidate->key,
                   .matched_key = choice.candidate->key,
                   .score = number_round(score, SCORE_DECIMALS),
                   .features = choice.candidate->features};
        add_group(&ranked[choice.list].search, choice.candidate, &hit);
        TRY(add_note(arena, &ranked[choice.list].search.corpus, choice.candidate, &hit));
        TRY(shared_words(&ranked[choice.list], choice.candidate, &hit.words));
        if (i == 0) TRY(find_reason(&ranked[choice.list], &hit));
        VEC_PUSH(arena, &result->hits, hit);
    }
    return arena_status(arena);
}
