// encoder/loader.c: the header tells how much to allocate, and the rest is copied behind it.
#include "encoder/loader.h"

static ModelFault allocate(Loader *loader) {
    ModelFault fault = model_measure(&loader->header, &loader->file_bytes);
    if (fault) return fault;
    loader->file = arena_alloc(loader->arena, loader->file_bytes, 1);
    if (!loader->file) return MODEL_NO_MEMORY;
    *loader->file = loader->header;
    return NULL;
}

// Moves bytes from `chunk` to `whole` until that has `whole_bytes`.
static void fill(Loader *loader, void *whole, size_t whole_bytes, Str *chunk) {
    size_t length = MIN(whole_bytes - loader->received_bytes, chunk->len);
    if (length == 0) return;
    memcpy((char *)whole + loader->received_bytes, chunk->ptr, length);
    loader->received_bytes += length;
    *chunk = str_skip(*chunk, length);
}

ModelFault loader_write(Loader *loader, Str chunk) {
    if (!loader->file) {
        fill(loader, &loader->header, sizeof loader->header, &chunk);
        if (loader->received_bytes < sizeof loader->header) return NULL;
        ModelFault fault = allocate(loader);
        if (fault) return fault;
    }
    fill(loader, loader->file, loader->file_bytes, &chunk);
    return chunk.len > 0 ? "is longer than its header says" : NULL;
}

ModelFault loader_finish(Loader *loader, Model *model) {
    if (!loader->file || loader->received_bytes < loader->file_bytes) return "is cut short";
    ModelFault fault = model_verify(loader->file, loader->file_bytes);
    return fault ? fault : model_open(loader->arena, loader->file, model);
}
