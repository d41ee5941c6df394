#include "base/mem.h"

#include <stdlib.h>

static bool (*current_gate)(void);

void *mem_alloc(size_t bytes) { return mem_resize(NULL, bytes); }

void *mem_resize(void *block, size_t bytes) {
    if (current_gate && !current_gate()) return NULL;
    return realloc(block, bytes ? bytes : 1);
}

void mem_free(void *block) { free(block); }

void mem_set_gate(bool (*gate)(void)) { current_gate = gate; }
