// search/text/identity.h: what says whether two documents tell of one and the same failure.
#pragma once
#include <stdint.h>

#include "base/hash.h"
#include "base/unicode.h"

enum { IDENTITY_ORIGINALS = 2, IDENTITY_TRAITS = 3 };

// How much a document tells of its failure's fix. The most stands for its group.
enum { FIX_UNKNOWN, FIX_IMPLIED, FIX_STATED };

// It is stored as it is, so a change to it raises SEGMENT_FORMAT_VERSION. A zeroed one belongs to
// no group. In each hash, 0 stands for none.
typedef struct {
    uint64_t id;
    // The ids that it is a duplicate of. The first that is in the corpus counts, or else the first.
    uint64_t originals[IDENTITY_ORIGINALS];
    uint64_t fingerprint; // Equal for copies, which differ only in numbers, ids or times.
    double time;          // When it happened.
    // Such as its cause. Copies that both have a trait, but not the same, are different failures.
    uint16_t traits[IDENTITY_TRAITS];
    uint8_t fix;
    uint8_t closed_as_duplicate : 1;
    uint8_t by_outsider : 1; // Somebody outside the team reported it.
    uint8_t unanswered : 1;  // So it was, and the team has told no fix, cause or workaround.
    uint8_t is_change : 1;   // It is a change to the code, and so no report of the failure.
    uint8_t has_reports : 1; // Somebody has said whether its fix worked.
    uint8_t spare : 3;
} Identity;

_Static_assert(sizeof(Identity) == 48, "an Identity has no padding, on any host");

// Of an id or of any other facet's value, in any case.
static inline uint64_t identity_hash(Arena *arena, Str value) {
    return hash_bytes(unicode_lower(arena, value), 0);
}
