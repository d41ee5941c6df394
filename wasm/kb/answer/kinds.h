// kb/answer/kinds.h: which kind of answer a passage is, and so where it stands.
#pragma once
#include "kb/answer/cues.h"
#include "kb/answer/quoted_answer.h"

// Whether a text with these cues points elsewhere, and says little itself.
bool kinds_is_link(Cues cues);

// By the cues of the sentence that it was chosen for, or else by those of the whole passage.
PassageKind kinds_of(Cues anchor, Cues whole);

// Puts the team's passages first, then the confirmed ones, and each of those in order of kind.
// Those before `start` stay where they are.
void kinds_sort(QuotedAnswer *answer, size_t start);

const char *kinds_name(PassageKind kind);
