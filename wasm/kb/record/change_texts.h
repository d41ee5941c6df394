// kb/record/change_texts.h: how much each part of a change counts in a search.
#pragma once
#include "kb/record/record.h"

// Whether change_texts_add stands in for this field of the change.
bool change_texts_cover(const Record *change, FieldId field);

// Adds the message, the diff's words and the paths, and the facets of its commits and its tests.
void change_texts_add(Arena *arena, const Record *change, Document *document);
