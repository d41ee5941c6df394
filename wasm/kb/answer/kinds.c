#include "kb/answer/kinds.h"

enum { LINK_WORDS = 9, BARE_WORDS = 5 };

bool kinds_is_link(Cues cues) {
    FeatureSet content = HAS(CODE) | HAS(CAUSE) | HAS(REASON) | HAS(WORKS) | HAS(UPGRADE) |
                         HAS(NO_BUG) | HAS(RELEASED) | HAS(ADVICE);
    if (cues.words > BARE_WORDS) content |= HAS(EDIT); // "Fixed in #12" tells of no edit.
    // Beside a change, a name is as a rule its branch.
    if (!(cues.features & HAS(CHANGE))) content |= HAS(LITERAL);
    return cues.features & (HAS(CHANGE) | HAS(REFERENCE)) && cues.words <= LINK_WORDS &&
           !(cues.features & content);
}

PassageKind kinds_of(Cues anchor, Cues whole) {
    // The first row that fits decides.
    static const struct {
        FeatureSet cues;
        PassageKind kind;
    } rows[] = {
        {HAS(WORKAROUND), KIND_WORKAROUND},
        {HAS(FIXED) | HAS(RELEASED) | HAS(SOLUTION), KIND_FIX},
        {HAS(CAUSE), KIND_CAUSE},
        {HAS(NO_BUG) | HAS(DUPLICATE), KIND_EXPLANATION},
        {HAS(CHANGE) | HAS(ACKNOWLEDGED), KIND_FIX},
        {STEP_CUES, KIND_WORKAROUND},
        {HAS(MERGED) | HAS(EDIT), KIND_FIX},
    };
    if (kinds_is_link(whole)) return KIND_LINK;
    // A title such as "Cause:" says it best.
    FeatureSet titled = whole.features & HAS(ANSWER_TITLE) ? whole.features & STRONG_CUES : 0;
    const FeatureSet tried[] = {titled, anchor.features, whole.features};
    for (size_t at = 0; at < COUNT_OF(tried); at++) {
        for (size_t i = 0; i < COUNT_OF(rows); i++) {
            if (tried[at] & rows[i].cues) return rows[i].kind;
        }
    }
    return KIND_EXPLANATION;
}

static int place_of(const AnswerPassage *passage) {
    int voice = passage->by_outsider + (passage->by_outsider && !passage->confirmed_by);
    return voice * (KIND_FOLLOW_UP + 1) + (int)passage->kind;
}

void kinds_sort(QuotedAnswer *answer, size_t start) {
    AnswerPassage *passages = answer->passages;
    for (size_t i = 1; i < answer->count; i++) {
        for (size_t at = i; at > start && place_of(&passages[at]) < place_of(&passages[at - 1]);
             at--) {
            AnswerPassage later = passages[at - 1];
            passages[at - 1] = passages[at];
            passages[at] = later;
        }
    }
}

const char *kinds_name(PassageKind kind) {
    static const char *const names[] = {
        [KIND_WORKAROUND] = "workaround",   [KIND_FIX] = "fix",   [KIND_CAUSE] = "cause",
        [KIND_EXPLANATION] = "explanation", [KIND_LINK] = "link", [KIND_FOLLOW_UP] = "follow_up"};
    return names[kind];
}
