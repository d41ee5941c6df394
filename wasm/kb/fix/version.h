// kb/fix/version.h: the names of releases, as tags, trackers and people write them.
#pragma once
#include <stdint.h>

#include "base/str.h"

enum { VERSION_NUMBERS = 5 };

typedef struct {
    Str product; // What stands before the numbers, such as a package's name, but not "v".
    uint64_t numbers[VERSION_NUMBERS];
    size_t count;                 // Of those that were written; 0 for a name that is no version.
    uint32_t stage, stage_number; // As in rc2. A final release has the highest stage.
} Version;

// It borrows the name. One whose order cannot be known, such as 2.x or 1.0-custom, is no version.
Version version_read(Str name);

// Negative, zero or positive. The products play no part.
int version_compare(const Version *a, const Version *b);
// Whether so many of their first numbers are the same. Two make a release line.
bool version_shares(const Version *a, const Version *b, size_t numbers);
// Whether both are versions of one product, and either both or neither are named after a year.
bool version_is_comparable(const Version *a, const Version *b);
// Whether `early` is a pre-release of `release`, which is final.
bool version_leads_to(const Version *early, const Version *release);
