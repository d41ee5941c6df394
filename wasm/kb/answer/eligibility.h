// kb/answer/eligibility.h: whether a sentence may be quoted alone, beside another, or not at all.
#pragma once
#include "kb/answer/candidate.h"

// Sets `eligibility` for the sentences of one text. In a ticket that is not settled, which is open
// or was given up, only what is told as known or as a way around may stand alone.
void eligibility_decide(Quotable *items, size_t count, bool is_settled);
