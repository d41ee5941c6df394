// base/strset.h: distinct strings, numbered from 0 in order of arrival.
#pragma once
#include <stdint.h>

#include "base/str.h"

#define STRSET_ABSENT UINT32_MAX

// Start from `{.arena = arena}`.
typedef struct {
    Arena *arena;
    StrList keys;
    struct StrSetSlot *slots;
    size_t slot_count;
    char *spare; // Room for the next keys' bytes.
    size_t spare_len;
} StrSet;

// The number of `key`, which is copied in if new. STRSET_ABSENT when memory is short.
uint32_t strset_add(StrSet *set, Str key);
// Adds `key`, and says whether it was new.
bool strset_add_new(StrSet *set, Str key);
uint32_t strset_find(const StrSet *set, Str key);
