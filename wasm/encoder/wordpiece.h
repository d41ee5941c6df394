// encoder/wordpiece.h: text to token ids, as Hugging Face's BERT tokenizer gives them.
#pragma once
#include "encoder/model.h"

typedef struct {
    uint32_t ids[MODEL_MAX_TOKENS];
    size_t count;
    // Whether the model knows most of these words. If not, their vector is no evidence: unrelated
    // texts in a script that it never learnt come out alike.
    bool is_readable;
} Tokens;

// Gives [CLS], the text's pieces and [SEP], `max_tokens` at most, and reads no further in `text`
// than those need. `max_tokens` is brought within 2 and the model's limit. Invalid UTF-8 is
// skipped.
void wordpiece_tokenize(const Model *model, Str text, size_t max_tokens, Tokens *tokens);
