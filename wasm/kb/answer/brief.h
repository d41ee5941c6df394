// kb/answer/brief.h: shortens the answers of a brief reply's later hits.
#pragma once
#include "base/json.h"

// The first hit keeps all but its follow-ups. Each later one keeps as much as there is room for,
// and at least the start of its first passage.
void brief_fit(Arena *arena, Json *hits);
