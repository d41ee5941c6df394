// The decision: which list leads, and the rules that stand above the verdict's regressions.
#include "search/rank/confidence.h"

#include "search/rank/probability.h"
#include "support/check.h"

static void test_merging(Arena *arena) {
    const struct {
        const char *name;
        float scores[2];
        double probabilities[2];
        Match want;
        size_t leader, count;
    } rows[] = {
        {"lists that are off the topic", {0.3F, 0.4F}, {0, 0}, MATCH_NONE, 0, 0},
        {"such a list adds no hit", {0.3F, 0.4F}, {0.1, 0}, MATCH_WEAK, 0, 1},
        {"the higher score leads", {0.3F, 0.4F}, {0.2, 0.1}, MATCH_WEAK, 1, 2},
        {"the first list wins a tie", {0.3F, 0.3F}, {0.2, 0.2}, MATCH_WEAK, 0, 2},
        {"a weak hit does not mask a strong one", {0.4F, 0.5F}, {0.8, 0.3}, MATCH_STRONG, 0, 2},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        RankedList lists[2] = {0};
        for (size_t j = 0; j < 2; j++) {
            lists[j].probability = rows[i].probabilities[j];
            VEC_PUSH(arena, &lists[j].candidates, (Candidate){.score = rows[i].scores[j]});
        }
        Decision decision = confidence_decide(arena, lists, 2);
        CHECK(rows[i].name, decision.match == rows[i].want);
        CHECK(rows[i].name, decision.probability == rows[i].probabilities[rows[i].leader]);
        CHECK(rows[i].name, decision.choices.len == rows[i].count);
        CHECK(rows[i].name, !rows[i].count || decision.choices.items[0].list == rows[i].leader);
    }
}

// A ticket among a thousand, whose first hit is `likeness` alike in every way.
static Assessment alike(float likeness, bool by_meaning) {
    return (Assessment){
        .features = {.bm25 = likeness * likeness, .cosine = likeness, .centred_cosine = likeness},
        .by_meaning = by_meaning,
        .pair = {.query = {.held = 3 * likeness, .lacked = 3 * (1 - likeness)},
                 .own = {.held = 3 * likeness, .lacked = 3 * (1 - likeness)}},
        .coverage = likeness,
        .mass = 5 * likeness,
        .first = likeness,
        .background = MIN(likeness, 0.2F),
        .best_cosine = by_meaning ? likeness : 0,
        .any_specific = true,
        .corpus_size = 1000,
        .query_terms = 8,
        .specific_terms = 7};
}

static bool is_strong(Assessment assessment) {
    return probability_of(&assessment) >= STRONG_PROBABILITY;
}

static void test_rules(bool by_meaning) {
    const Assessment close = alike(0.9F, by_meaning);
    const Assessment far = alike(0.05F, by_meaning);
    CHECK("a close hit is strong, and a far one is not", is_strong(close) && !is_strong(far));
    CHECK("a far one is off the topic", !probability_is_nearby(&far, true));
    const Features showing[] = {
        {.named = true}, {.same_signature = true}, {.feedback = FEEDBACK_SAME}};
    for (size_t i = 0; i < COUNT_OF(showing); i++) {
        Assessment shown = far;
        shown.features = showing[i];
        shown.trace_share = 0.8F;
        CHECK("an id, a signature or a report is enough",
              is_strong(shown) && probability_is_nearby(&shown, true));
    }
    Assessment one = far;
    one.features.same_signature = true;
    CHECK("a signature is not, within a story of something else", !is_strong(one));
    one.trace_share = 0.8F;
    one.features.other_message = true;
    CHECK("or with another message", !is_strong(one));
    one.is_copy = true;
    CHECK("a copy is strong", is_strong(one));
    one = close;
    one.features.different_signature = true;
    CHECK("another signature is never strong", !is_strong(one));
    one = close;
    one.features.feedback = FEEDBACK_OTHER;
    CHECK("nor is what was reported as another failure", !is_strong(one));
    one = far;
    one.any_exact = true;
    CHECK("a rare identifier is looked up, and proves nothing",
          probability_is_nearby(&one, false) && !is_strong(one));
}

static void test_signs(bool by_meaning) {
    const Assessment usual = alike(0.6F, by_meaning);
    Assessment one = usual;
    one.pair.other_label = true;
    CHECK("another label lowers it", probability_of(&one) < probability_of(&usual));
    one = usual;
    one.second = usual.first;
    CHECK("a second hit as good does not", probability_of(&one) >= probability_of(&usual));
}

int main(void) {
    Arena arena = {0};
    test_merging(&arena);
    for (int by_meaning = 0; by_meaning < 2; by_meaning++) {
        test_rules(by_meaning);
        test_signs(by_meaning);
    }
    arena_free(&arena);
    return check_report();
}
