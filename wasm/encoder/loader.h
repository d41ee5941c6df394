// encoder/loader.h: gathers a model file, as it arrives, straight into the memory it will run from.
#pragma once
#include "encoder/model.h"

// Starts zeroed but for `arena`, which will hold the model. No call may follow a fault.
typedef struct {
    Arena *arena;
    ModelHeader header;
    ModelHeader *file;
    size_t file_bytes, received_bytes;
} Loader;

ModelFault loader_write(Loader *loader, Str chunk);
ModelFault loader_finish(Loader *loader, Model *model);
