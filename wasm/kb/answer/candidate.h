// kb/answer/candidate.h: a sentence that may be quoted.
#pragma once
#include "kb/answer/cues.h"
#include "kb/answer/sentences.h"

typedef enum {
    QUOTE_NEVER,   // Boilerplate, or a ticket's other traffic: no passage starts or ends with it.
    QUOTE_CONTEXT, // It may be quoted beside another sentence.
    QUOTE_ALONE,
} Eligibility;

typedef struct {
    Sentence sentence;
    Cues cues;   // With the features of its place in the ticket.
    size_t part; // 0 is the description, and n the nth comment.
    Eligibility eligibility;
    bool by_outsider;
    size_t confirmed_by; // The member's comment that vouches for an outsider's sentence; or 0.
    size_t rejected_by;  // The later candidate that says that it did not help; or 0.
} Quotable;

typedef VEC(Quotable) QuotableList;

// Whose word a sentence is, in the order in which an answer quotes them.
typedef enum { VOICE_TEAM, VOICE_CONFIRMED, VOICE_OUTSIDER, VOICE_COUNT } Voice;

static inline Voice candidate_voice(const Quotable *candidate) {
    if (!candidate->by_outsider) return VOICE_TEAM;
    return candidate->confirmed_by ? VOICE_CONFIRMED : VOICE_OUTSIDER;
}
