// search/text/line_facets.h: a ticket's lines as facets, so that the index knows which ones many
// share.
#pragma once
#include "search/text/document.h"

// A line is a label and its value, as in "Did it work before? No", or a value alone.
typedef struct {
    Str label, value;
} LabelledLine;

LabelledLine line_split_label(Str line);

// Digits, marks and case play no part. The value is empty for a phrase that is not indexed.
Facet line_facet(Arena *arena, Str phrase);

// The same for a sentence of a comment.
Facet sentence_facet(Arena *arena, Str sentence);

// Adds those of the first sentences of a comment.
void sentence_facets_add(Arena *arena, Str comment, FacetList *facets);

// Adds those of the first lines of `text`.
void line_facets_add(Arena *arena, Str text, FacetList *facets);
