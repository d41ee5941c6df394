// base/json_write.h: JSON values to text.
#pragma once
#include "base/buf.h"
#include "base/json.h"

typedef enum { JSON_COMPACT, JSON_INDENTED } JsonLayout; // Indentation is by two spaces.

void json_write(Buf *out, Json value, JsonLayout layout);
Str json_to_text(Arena *arena, Json value, JsonLayout layout);
