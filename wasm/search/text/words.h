// search/text/words.h: English words that say little about a failure.
#pragma once
#include "base/str.h"

// One of the 41 words that the `weighted` and `overlap` rankers drop. Takes a lower-case word.
bool word_is_classic_stop(Str word);
// A word that is never indexed. Takes a lower-case word.
bool word_is_stop(Str word);

// A name for the agent itself. Takes a lower-case word.
static inline bool word_is_actor(Str word) {
    return equals_any(word, "agent|agents|ai|assistant|bot|llm");
}
// A word that any incident could use. It counts towards rank, but sharing it makes no precedent,
// however rare it happens to be in a small corpus. Takes a stem.
bool word_is_generic(Str stem);
