#include "kb/answer/cues.h"

#include <assert.h>

#include "kb/answer/cue_phrases.h"
#include "kb/answer/words.h"

enum {
    TRIE_SLOTS = 8192,
    SENTENCE_MAX_WORDS = 160,
    NEGATION_REACH = 2,
    SHORT_WORDS = 3,
    LONG_WORDS = 10,
    BYTES_PER_UNSPACED_WORD = 6, // Two characters of Chinese or Japanese.
};

enum { ENDS_PHRASE = 1, IS_FILLER = 2, IS_NEGATION = 4, IS_WISH = 8, IS_PERSONAL = 16 };
static_assert(HAS(REPORT_TITLE) <= UINT32_MAX, "every cue with phrases fits in a node");

#define SUCCESS_CUES (HAS(FIXED) | HAS(SOLUTION) | HAS(WORKS))
#define ENCLOSING_CUES (HAS(COURTESY) | HAS(PROPOSAL) | HAS(FAILED))
#define DENIABLE_CUES                                                                              \
    (HAS(FIXED) | HAS(RELEASED) | HAS(MERGED) | HAS(WORKAROUND) | HAS(SOLUTION) | HAS(WORKS) |     \
     HAS(CAUSE) | HAS(DUPLICATE))

// The phrases as a trie in a hash table, where a node's key is the hash of the words that lead to
// it. It is built on first use, and never changes.
typedef struct {
    uint32_t key, cues;
    uint8_t flags;
} Node;
static Node trie[TRIE_SLOTS];
static size_t trie_nodes;

// FNV-1a. Apostrophes, straight or curled, and hyphens are left out.
static uint32_t hash_word(Str word, bool folds) {
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < word.len; i++) {
        char c = word.ptr[i];
        if (c == '\xE2' && str_starts_with(str_skip(word, i), STR("’"))) {
            i += strlen("’") - 1;
        } else if (c != '\'' && c != '-') {
            hash = (hash ^ (unsigned char)(folds ? ascii_lower(c) : c)) * 16777619U;
        }
    }
    return hash;
}

// Never 0, which marks a free slot and stands for the root.
static uint32_t child_key(uint32_t parent, uint32_t word) {
    return ((parent ^ parent >> 15) * 0x9E3779B1U + word) | 1U;
}

static Node *slot_of(uint32_t key) {
    size_t at = (key >> 8) % TRIE_SLOTS;
    while (trie[at].key && trie[at].key != key) at = (at + 1) % TRIE_SLOTS;
    return &trie[at];
}

static void add_phrase(uint32_t parent, Str phrase, FeatureSet cues, uint8_t flags) {
    for (Str choices = str_cut(&phrase, ' '); choices.len;) {
        uint32_t key = child_key(parent, hash_word(str_cut(&choices, '|'), false));
        Node *node = slot_of(key);
        trie_nodes += node->key == 0;
        // Too many phrases. `assert` would make the Worker's module import a way to print.
        if (trie_nodes > TRIE_SLOTS * 3 / 4) __builtin_trap();
        node->key = key;
        if (phrase.len) {
            add_phrase(key, phrase, cues, flags);
        } else {
            node->cues |= (uint32_t)cues;
            node->flags |= flags;
        }
    }
}

static void build_trie(void) {
    add_phrase(0, str_from(filler_words), 0, IS_FILLER);
    add_phrase(0, str_from(negation_words), 0, IS_NEGATION);
    add_phrase(0, str_from(wish_words), 0, IS_WISH);
    add_phrase(0, str_from(personal_words), 0, IS_PERSONAL);
    for (size_t row = 0; row < cue_phrase_rows; row++) {
        for (Str rest = str_from(cue_phrases[row].phrases); rest.len;)
            add_phrase(0, str_cut(&rest, ','), cue_phrases[row].cue, ENDS_PHRASE);
    }
}

typedef struct {
    Word word;
    uint32_t hash;
    bool denied;
} Token;

typedef struct {
    Token items[SENTENCE_MAX_WORDS + 2];
    size_t len;
} Tokens;

static uint32_t hash_of(Word word) {
    static const char *const kinds[] = {
        [WORD_CODE] = "CODE",      [WORD_COMMIT] = "COMMIT", [WORD_LINK] = "LINK",
        [WORD_NUMBER] = "NUMBER",  [WORD_PULL] = "PULL",     [WORD_TICKET] = "TICKET",
        [WORD_VERSION] = "VERSION"};
    const char *kind = kinds[word.kind];
    return kind ? hash_word(str_from(kind), false) : hash_word(word.text, true);
}

static void push_edge(Tokens *tokens, Str edge) {
    tokens->items[tokens->len++] = (Token){{WORD_MARK, edge}, hash_word(edge, false), false};
}

// "1." or Jira's "h3."
static bool numbers_line(Word word, Str rest) {
    return word.text.len <= 2 && ascii_is_digit(word.text.ptr[word.text.len - 1]) && rest.len &&
           (rest.ptr[0] == '.' || rest.ptr[0] == ')');
}

static void read_tokens(Str sentence, Tokens *tokens, Cues *cues) {
    push_edge(tokens, STR("^"));
    size_t denied = 0;
    for (Word word; tokens->len <= SENTENCE_MAX_WORDS && word_next(&sentence, &word);) {
        if (tokens->len == 1 && numbers_line(word, sentence)) continue;
        if (word.kind == WORD_MARK) denied = 0;
        if (str_is(word.text, ",")) continue;
        if (str_is(word.text, "?")) cues->features |= HAS(QUESTION);
        uint32_t hash = hash_of(word);
        uint8_t flags = slot_of(child_key(0, hash))->flags;
        if (flags & IS_FILLER) continue;
        tokens->items[tokens->len++] = (Token){word, hash, denied > 0};
        if (denied) denied--;
        if (flags & IS_NEGATION) denied = MAX(denied, NEGATION_REACH);
        if (flags & IS_PERSONAL) cues->features |= HAS(PERSONAL);
        if (flags & IS_WISH) denied = SENTENCE_MAX_WORDS;
        if (word.kind == WORD_CODE) cues->features |= HAS(LITERAL);
        if (word.kind == WORD_LINK || word.kind == WORD_TICKET) cues->features |= HAS(REFERENCE);
        cues->names_version |= word.kind == WORD_VERSION;
        if (word.kind != WORD_PLAIN) continue;
        bool unspaced =
            (unsigned char)word.text.ptr[0] >= 0xE3 && (unsigned char)word.text.ptr[0] < 0xF0;
        cues->words += unspaced ? word.text.len / BYTES_PER_UNSPACED_WORD : 1;
    }
    push_edge(tokens, STR("$"));
}

// The cues of the longest phrase that starts at token `start`, and in `*end` its last token.
static FeatureSet match_at(const Tokens *tokens, size_t start, size_t *end) {
    FeatureSet cues = 0;
    uint32_t key = 0;
    for (size_t i = start; i < tokens->len; i++) {
        key = child_key(key, tokens->items[i].hash);
        const Node *node = slot_of(key);
        if (node->key == 0) break;
        if (node->flags & ENDS_PHRASE) {
            cues = node->cues;
            *end = i;
        }
    }
    return cues;
}

// The change that a phrase with these cues ends in or stands before: "PR #12", "fixed in #12".
static Str change_named(const Tokens *tokens, size_t start, size_t end, FeatureSet cues) {
    Word first = tokens->items[start].word;
    Word last = tokens->items[end].word;
    if (cues & HAS(CHANGE) && last.kind != WORD_TICKET && first.kind != WORD_TICKET)
        return last.kind == WORD_NUMBER ? STR("") : last.text;
    if (first.kind == WORD_PULL) return first.text;
    if (!(cues & (HAS(FIXED) | HAS(CHANGE))) || end + 1 == tokens->len) return STR("");
    // "Fixes #12" names an issue, and "fixed by OPS-12" another ticket.
    bool closes = last.kind == WORD_TICKET &&
                  (cues & HAS(CHANGE) || equals_any(tokens->items[end - 1].word.text, "by|via|in"));
    Word named = first.kind == WORD_TICKET ? first : closes ? last : tokens->items[end + 1].word;
    bool is_numbered = str_contains(named.text, STR("#")) || named.text.ptr[0] == '!';
    return named.kind == WORD_TICKET && is_numbered ? named.text : STR("");
}

Cues cues_read(Str sentence) {
    if (trie_nodes == 0) build_trie();
    Cues cues = {0};
    Tokens tokens;
    tokens.len = 0;
    read_tokens(sentence, &tokens, &cues);
    size_t blamed = 0; // "Introduced in #12" names no fix.
    for (size_t i = 0; i < tokens.len; i++) {
        size_t end = i;
        FeatureSet found = match_at(&tokens, i, &end);
        if (tokens.items[i].denied && found & DENIABLE_CUES) found = HAS(SYMPTOM);
        // Of a failure and a success, the later one is the outcome.
        if (found & SUCCESS_CUES) cues.features &= ~(HAS(FAILED) | HAS(SETBACK));
        cues.features |= found;
        if (found & HAS(CAUSE)) blamed = end + 1;
        if (found && cues.change.len == 0 && end != blamed)
            cues.change = change_named(&tokens, i, end, found);
        if (!found || found & ENCLOSING_CUES) i = end;
    }
    if (cues.features & HAS(ATTEMPT) && cues.features & HAS(SETBACK)) cues.features |= HAS(FAILED);
    if (cues.change.len) cues.features |= HAS(CHANGE);
    // "Fixed in 2.1" is short, and whole.
    bool points = cues.features & (HAS(CHANGE) | HAS(DUPLICATE) | HAS(REFERENCE)) ||
                  (cues.features & (STRONG_CUES | HAS(UPGRADE)) &&
                   (cues.names_version || cues.features & HAS(LITERAL)));
    if (cues.words <= SHORT_WORDS && !points) cues.features |= HAS(SHORT);
    if (cues.words >= LONG_WORDS) cues.features |= HAS(LONG);
    return cues;
}
