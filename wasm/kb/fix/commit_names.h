// kb/fix/commit_names.h: the ways in which a record names a commit.
#pragma once
#include "base/str.h"

// The hash, in lower case, that `text` is, or that ends a commit's address or owner/name@hash. It
// may be abbreviated. Empty if there is none.
Str commit_named_by(Arena *arena, Str text);
