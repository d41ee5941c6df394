#include "kb/answer/kinds.h"

enum { LINK_WORDS = 9 };

bool kinds_is_link(Cues cues) {
    FeatureSet content = HAS(LITERAL) | HAS(CODE) | HAS(CAUSE) | HAS(REASON) | HAS(WORKS) |
                         HAS(UPGRADE) | HAS(NO_BUG) | HAS(EDIT);
    return cues.features & (HAS(CHANGE) | HAS(REFERENCE)) && cues.words <= LINK_WORDS &&
           !(cues.features & content);
}

PassageKind kinds_of(Cues cues) {
    // The first row that fits decides.
    static const struct {
        FeatureSet cues;
        PassageKind kind;
    } rows[] = {
        {HAS(WORKAROUND), KIND_WORKAROUND},
        {HAS(FIXED) | HAS(RELEASED) | HAS(SOLUTION), KIND_FIX},
        {HAS(CAUSE), KIND_CAUSE},
        {HAS(WORKS) | HAS(ADVICE) | HAS(UPGRADE), KIND_WORKAROUND},
        {HAS(NO_BUG), KIND_EXPLANATION},
        {HAS(CHANGE) | HAS(MERGED) | HAS(EDIT) | HAS(ACKNOWLEDGED), KIND_FIX},
    };
    if (kinds_is_link(cues)) return KIND_LINK;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (cues.features & rows[i].cues) return rows[i].kind;
    }
    return KIND_EXPLANATION;
}

const char *kinds_name(PassageKind kind) {
    static const char *const names[] = {
        [KIND_WORKAROUND] = "workaround",   [KIND_FIX] = "fix",   [KIND_CAUSE] = "cause",
        [KIND_EXPLANATION] = "explanation", [KIND_LINK] = "link", [KIND_FOLLOW_UP] = "follow_up"};
    return names[kind];
}
