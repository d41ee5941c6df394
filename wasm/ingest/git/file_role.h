// ingest/git/file_role.h: what a repository's file is for, by its path.
#pragma once
#include "base/str.h"

typedef enum {
    FILE_SOURCE,
    FILE_SETTINGS, // Source whose values may be credentials, in forms that a diff does not show.
    FILE_TEST,
    FILE_CHANGELOG,
    FILE_PROSE,
    FILE_UNREAD, // Generated, vendored, an image or a key.
} FileRole;

FileRole file_role(Str path);

// The path in a diff's line such as "+++ b/src/cart.c"; empty for any other line.
Str file_named_in(Str line);

// Whether a trimmed line of code looks like a comment, in any of the usual languages.
bool line_is_comment(Str line);
