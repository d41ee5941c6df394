// kb/answer/passages.h: chooses the likeliest sentences, with as much context as they need.
#pragma once
#include "kb/answer/candidate.h"
#include "kb/answer/quoted_answer.h"

// The log-odds that a sentence needs to start an answer, and what will do when none has that.
#define PASSAGE_FIRST_SCORE (-1.0F)
#define PASSAGE_LEAST_SCORE (-2.5F)

// Appends to `*answer`. `weights` has one for each Feature.
void passages_choose(Arena *arena, QuotableList candidates, const float *weights,
                     QuotedAnswer *answer);
