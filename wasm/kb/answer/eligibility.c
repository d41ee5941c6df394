#include "kb/answer/eligibility.h"

#include "kb/answer/sections.h"

enum {
    // A sentence this long says more than its "closing", or its "thanks".
    BEYOND_CLOSING_WORDS = 8,
    BEYOND_COURTESY_WORDS = 13,
    // One this long may explain something, though a phrase in it sounds like a request or a report.
    BEYOND_TRAFFIC_WORDS = 16,
};

#define NAMES (HAS(CHANGE) | HAS(REFERENCE) | HAS(LITERAL))

// "That fixed it, thanks" tells nothing, unless it goes on to show what did.
static bool only_acknowledges(const Quotable *candidate, bool code_follows) {
    Cues cues = candidate->cues;
    FeatureSet more = NAMES | HAS(REASON) | HAS(CAUSE);
    return cues.features & HAS(ACKNOWLEDGES) && cues.words < BEYOND_CLOSING_WORDS &&
           !(cues.features & more) && !cues.names_version && !code_follows &&
           !str_ends_with(candidate->sentence.text, STR(":"));
}

// The cues by which a sentence only verifies, thanks, asks or reports; 0 when it tells more.
static FeatureSet traffic_of(Cues cues) {
    FeatureSet traffic = cues.features & TRAFFIC_CUES;
    if (cues.words >= BEYOND_CLOSING_WORDS) traffic &= ~HAS(CLOSING);
    if (cues.words >= BEYOND_COURTESY_WORDS || cues.features & HAS(LITERAL))
        traffic &= ~HAS(COURTESY);
    FeatureSet decisive = ANSWER_CUES;
    // "Verified as fixed in 2.1" only verifies, and "closing because it is not reproducible"
    // closes.
    if (traffic & HAS(VERIFIED)) decisive &= ~(HAS(FIXED) | HAS(RELEASED) | HAS(WORKS));
    if (traffic & ~(HAS(COURTESY) | HAS(CLOSING) | HAS(QUESTION)))
        decisive &= ~(HAS(REASON) | HAS(UPGRADE));
    if (traffic & HAS(QUESTION))
        decisive &= ~(HAS(WORKAROUND) | HAS(SOLUTION) | HAS(NO_BUG) | HAS(REASON) | HAS(CAUSE));
    if (traffic & HAS(PROMISE)) decisive &= HAS(CHANGE) | HAS(CAUSE) | HAS(WORKAROUND);
    return cues.features & decisive ? 0 : traffic;
}

static bool holds_unsettled(FeatureSet features) {
    if (features & HAS(QUESTION)) return false;
    if (features & (HAS(WORKAROUND) | HAS(IN_ANSWER_SECTION))) return true;
    FeatureSet decisive =
        STRONG_CUES | HAS(WORKS) | HAS(ADVICE) | HAS(UPGRADE) | HAS(DUPLICATE) | HAS(CHANGE);
    return features & decisive && !(features & HAS(HEDGE));
}

static Eligibility use_of(const Quotable *candidate, bool code_follows, bool is_settled) {
    Cues cues = candidate->cues;
    if (candidate->sentence.is_code)
        return cues.features & HAS(IN_ANSWER_SECTION) ? QUOTE_ALONE : QUOTE_CONTEXT;
    if (cues.features & (HAS(BOILERPLATE) | HAS(FAILED)) ||
        only_acknowledges(candidate, code_follows))
        return QUOTE_NEVER;
    if (sections_is_bare_title(candidate))
        return cues.features & HAS(REPORT_TITLE) ? QUOTE_NEVER : QUOTE_CONTEXT;
    FeatureSet traffic = traffic_of(cues);
    // "Does `--no-fork` help?" and "Have you seen #12?" are suggestions.
    if (traffic == HAS(QUESTION) && cues.features & NAMES) return QUOTE_CONTEXT;
    if (traffic) {
        bool may_explain =
            cues.words >= BEYOND_TRAFFIC_WORDS &&
            !(traffic & (HAS(VERIFIED) | HAS(NO_REPRO) | HAS(REQUEST) | HAS(PROMISE)));
        return may_explain ? QUOTE_CONTEXT : QUOTE_NEVER;
    }
    if (cues.words == 0 && !(cues.features & NAMES)) return QUOTE_NEVER;
    FeatureSet content = ANSWER_CUES | NAMES | HAS(IN_ANSWER_SECTION);
    if (cues.features & HAS(SHORT) && !(cues.features & content)) return QUOTE_CONTEXT;
    return is_settled || holds_unsettled(cues.features) ? QUOTE_ALONE : QUOTE_CONTEXT;
}

void eligibility_decide(Quotable *items, size_t count, bool is_settled) {
    bool is_form_letter = false;
    for (size_t i = 0; i < count; i++)
        is_form_letter |= items[i].part > 0 && items[i].cues.features & HAS(BOILERPLATE);
    for (size_t i = 0; i < count; i++) {
        bool code_follows = i + 1 < count && items[i + 1].sentence.is_code;
        bool is_form = is_form_letter && !(items[i].cues.features & STRONG_CUES);
        items[i].eligibility = is_form ? QUOTE_NEVER : use_of(&items[i], code_follows, is_settled);
    }
}
