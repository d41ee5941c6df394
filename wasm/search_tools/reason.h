// search_tools/reason.h: why the first hit got its verdict, in a line that a reader can check.
#pragma once
#include "search/search.h"

// Such as "Agrees: the same failure in test_total. Differs: yours has iOS; this has Android."
Str reason_text(Arena *arena, const Reason *reason);
