// kb/record/value.h: what callers send for a field, converted where that is unambiguous.
#pragma once
#include "kb/record/fields.h"

enum { ID_MAX_BYTES = 200 };

// Sets `*value` to the field's one proper form, or to null for an empty value: null, "", [], {}, 0
// or false. Otherwise it returns what the field must be, such as "a number from 0 to 1".
Str value_read(Arena *arena, FieldId field, Json sent, Json *value);

// The form of a time, or of any other number with a fraction.
Json value_decimal(Arena *arena, double number);
// A time as YYYY-MM-DD. It is empty for 0, and for a time that no calendar has.
Str value_day(Arena *arena, double seconds);

bool value_is_listed(Json list, Json item);
