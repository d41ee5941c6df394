// base/mem.h: the one door to the heap, so that a test can fail any allocation.
#pragma once
#include <stdbool.h>
#include <stddef.h>

// Both return NULL when memory is short; a failed resize leaves `block` as it was.
void *mem_alloc(size_t bytes);
void *mem_resize(void *block, size_t bytes);
void mem_free(void *block);

// While a gate is set, an allocation fails unless the gate returns true. NULL removes it.
void mem_set_gate(bool (*gate)(void));
