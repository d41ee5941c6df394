// kb/answer/kinds.h: which kind of answer a passage is.
#pragma once
#include "kb/answer/cues.h"
#include "kb/answer/quoted_answer.h"

// Whether a text with these cues points elsewhere, and says little itself.
bool kinds_is_link(Cues cues);

// `cues` are those of all its sentences.
PassageKind kinds_of(Cues cues);

const char *kinds_name(PassageKind kind);
