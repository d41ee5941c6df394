// base/base64.h: decoding of standard base64.
#pragma once
#include "base/str.h"

// Fails with STATUS_INVALID on a character outside the alphabet or on wrong padding.
Status base64_decode(Arena *arena, Str text, Str *bytes);
