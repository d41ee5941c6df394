// kb/answer/cue_phrases.h: the English phrases that give a sentence its cues.
#pragma once
#include "base/str.h"
#include "kb/answer/features.h"

// Commas separate phrases, spaces their words, and bars a word's alternatives. Words are in lower
// case, without apostrophes, hyphens or fillers. `^` and `$` are a sentence's start and end, and
// CODE, COMMIT, LINK, NUMBER, PULL, TICKET and VERSION stand for any word of that kind. Where
// several phrases start at one word the longest counts, so a row without a cue makes exceptions.
// No phrase starts inside an exception, a proposal, a failure or thanks.
typedef struct {
    FeatureSet cue;
    const char *phrases;
} CuePhrases;

extern const CuePhrases cue_phrases[];
extern const size_t cue_phrase_rows;

// Words that are passed over, that deny the cue right after them, and that make the rest of their
// clause a wish: "I hope this is fixed in 2.1".
extern const char filler_words[], negation_words[], wish_words[];
// Words by which writers speak of themselves.
extern const char personal_words[];
