#include "search/text/likeness.h"

#include "base/hash.h"
#include "base/sort.h"
#include "base/utf8.h"
#include "search/text/tokenizer.h"
#include "search/trace/slices.h"

enum { READ_BYTES = 2000 };

typedef struct {
    Arena *arena;
    WordSet set;
} Reading;

static void add_word(void *context, const Token *token) {
    Reading *reading = context;
    if (token->kind == TOKEN_CHARACTER) return;
    Hashes *list = has_digit(token->term) ? &reading->set.numbers : &reading->set.words;
    VEC_PUSH(reading->arena, list, (uint32_t)hash_bytes(token->term, 0));
}

static int ascending(const void *left, const void *right) {
    return ORDER(*(const uint32_t *)left, *(const uint32_t *)right);
}

static void make_set(Arena *arena, Hashes *list) {
    sort_items(arena, list->items, list->len, sizeof *list->items, ascending);
    size_t kept = 0;
    for (size_t i = 0; i < list->len; i++) {
        if (kept == 0 || list->items[i] != list->items[kept - 1])
            list->items[kept++] = list->items[i];
    }
    list->len = kept;
}

WordSet word_set_of(Arena *arena, Str text) {
    Reading reading = {.arena = arena};
    tokenize(utf8_head(text, READ_BYTES), add_word, &reading);
    make_set(arena, &reading.set.words);
    make_set(arena, &reading.set.numbers);
    return reading.set;
}

size_t hashes_shared(Hashes a, Hashes b) {
    size_t shared = 0;
    for (size_t i = 0, j = 0; i < a.len && j < b.len;) {
        uint32_t one = a.items[i], other = b.items[j];
        shared += one == other;
        i += one <= other;
        j += other <= one;
    }
    return shared;
}

float likeness_of_words(WordSet a, WordSet b) {
    return likeness_of((WordSet){.words = a.words}, (WordSet){.words = b.words});
}

float likeness_of(WordSet a, WordSet b) {
    size_t shared = hashes_shared(a.words, b.words) + hashes_shared(a.numbers, b.numbers);
    size_t all = a.words.len + a.numbers.len + b.words.len + b.numbers.len;
    return all ? 2 * (float)shared / (float)all : 0;
}
