// base/number.h: decimal numbers as text.
#pragma once
#include "base/str.h"

// Reads all of `text` as a finite decimal number, with an optional sign, fraction and exponent.
bool number_parse(Str text, double *value);
// Text that reads back as exactly `value`, in few digits. `value` must be finite.
Str number_format(Arena *arena, double value);
double number_round(double value, int decimals);
