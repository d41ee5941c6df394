// search/trace/plain.h: pasted text without what terminals, loggers and trackers wrap around it.
#pragma once
#include "base/str.h"

// Without a terminal's colours. A text that has none is borrowed.
Str without_colours(Arena *arena, Str text);

// Without Jira's, Markdown's and HTML's markup for code and layout.
Str without_markup(Arena *arena, Str text);

// Without JSON's escapes, and a JSON record's keys. A text that has none is borrowed.
Str without_escapes(Arena *arena, Str text);

// Without any of those. An escaped or marked line break becomes a real one.
Str plain_text(Arena *arena, Str text);
