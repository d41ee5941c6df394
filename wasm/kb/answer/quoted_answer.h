// kb/answer/quoted_answer.h: the passages that make up an answer.
#pragma once
#include "base/str.h"

enum {
    ANSWER_MAX_PASSAGES = 3,
    ANSWER_MAX_CHARACTERS = 900,
    ANSWER_CODE_CHARACTERS = 700, // It may go over by so much, to keep a code block whole.
    ANSWER_MAX_FAILED_STEPS = 2,
};

// In the order in which an answer gives them: what one can do at once comes first.
typedef enum {
    KIND_WORKAROUND,
    KIND_FIX,
    KIND_CAUSE,
    KIND_EXPLANATION, // Such as why it is no bug.
    KIND_LINK,        // It only points to a change, a ticket or a page.
    KIND_FOLLOW_UP,   // What is planned so that it does not happen again.
} PassageKind;

typedef struct {
    Str text; // Word for word, borrowed from the record.
    Str from; // A field's key, a custom field's name, or "comment 3", which counts from 1.
    PassageKind kind;
    bool cuts_code;
    bool by_outsider;
    size_t confirmed_by; // The number of the member's comment that vouches for it; or 0.
} AnswerPassage;

typedef struct {
    Str text, why; // Borrowed. `why` is the reply that says so, if the step itself does not.
    double at;     // 0 if unknown.
} FailedStep;

typedef struct {
    AnswerPassage passages[ANSWER_MAX_PASSAGES]; // The team's first, then by kind.
    size_t count;                                // 0 when the record tells no answer.
    Str told_link; // For answer_fix_link: the change that the record's text names as its fix.
    bool is_change_cleared; // A writer has cleared pr_link, so no change is named as the fix.
    FailedStep failed[ANSWER_MAX_FAILED_STEPS];
    size_t failed_count;
} QuotedAnswer;

// Lengths are as JavaScript counts them, where an emoji is two characters. What fits by this count
// fits by code points too.
static inline size_t length_of_byte(char c) {
    unsigned char byte = (unsigned char)c;
    return (size_t)((byte & 0xC0) != 0x80) + (byte >= 0xF0);
}

static inline size_t length_of(Str text) {
    size_t length = 0;
    for (size_t i = 0; i < text.len; i++) length += length_of_byte(text.ptr[i]);
    return length;
}

// The longest start of `text` within `length`.
static inline Str length_head(Str text, size_t length) {
    size_t at = 0;
    for (; at < text.len && length_of_byte(text.ptr[at]) <= length; at++)
        length -= length_of_byte(text.ptr[at]);
    return str_head(text, at);
}
