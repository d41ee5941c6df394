// kb/answer/sentences.h: splits plain text, Markdown, Jira's markup or HTML into sentences.
#pragma once
#include "base/str.h"

typedef struct {
    Str text;              // Borrowed, and never empty.
    bool is_code;          // A whole code block, or a run of lines from a log or a program.
    bool starts_line;      // Nothing but markup stands before it on its line.
    bool starts_paragraph; // It is the first, or follows an empty line or a block of HTML.
    bool follows_gap;      // It is the first, or something before it was left out.
} Sentence;

typedef VEC(Sentence) Sentences;

// Leaves out what the writer did not say: quotations, a quoted e-mail, a signature, images, what
// was struck out, a template's hidden comments and check boxes. After `prose_bytes` of sentences it
// skips to the text's end.
Sentences sentences_split(Arena *arena, Str text, size_t prose_bytes);

// The longest start of valid `text` within `bytes` that ends with a line or, failing that, a word.
Str sentences_cut(Str text, size_t bytes);

// The length of the HTML tag with which `text` starts, or 0.
size_t sentences_tag_length(Str text);
