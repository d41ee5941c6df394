// kb/answer/tried.h: a hit's `tried`: what was done about its failure, and did not hold.
#pragma once
#include "base/json.h"

// Appends {text, date, why} to the `tried` of `*shown`, which then borrows both texts. `at` is in
// seconds. A date of 0 and an empty `why` are left out, and so is a text that is listed already.
// The list is short, so add what matters most first.
void tried_add(Arena *arena, Str text, double at, Str why, Json *shown);

// Puts what tried_add has gathered in the object `first` before what `*shown` lists.
void tried_put_first(Arena *arena, Json first, Json *shown);
