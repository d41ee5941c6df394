#include "search/text/line_facets.h"

#include "base/hash.h"
#include "search/trace/slices.h"

enum {
    MOST_LINES = 60,
    MOST_SENTENCES = 6,
    SHORTEST_SENTENCE_BYTES = 24,
    LONGEST_PHRASE_BYTES = 400,
    LONGEST_LABEL_BYTES = 100,
    // Nearly all lines are unique, and must not swell the dictionary. Those that share a hash by
    // chance stay far fewer than a template's.
    HASH_MASK = 0xFFFF,
};

LabelledLine line_split_label(Str line) {
    for (size_t at = 0; at < MIN(line.len, LONGEST_LABEL_BYTES); at++) {
        bool ends = at + 1 == line.len || ascii_is_one_of(line.ptr[at + 1], " *\t\r");
        if ((line.ptr[at] == ':' || line.ptr[at] == '?') && ends) {
            return (LabelledLine){str_head(line, at), str_trim(str_skip(line, at + 1))};
        }
    }
    return (LabelledLine){STR(""), line};
}

static Facet phrase_facet(Arena *arena, Str phrase, uint64_t seed) {
    char letters[LONGEST_PHRASE_BYTES];
    size_t count = 0;
    for (size_t i = 0; i < MIN(phrase.len, sizeof letters); i++) {
        char c = phrase.ptr[i];
        if (ascii_is_letter(c) || (unsigned char)c >= 0x80) letters[count++] = ascii_lower(c);
    }
    if (count == 0) return (Facet){FACET_PHRASE, STR("")};
    return facet_of_hash(arena, FACET_PHRASE, hash_bytes((Str){letters, count}, seed) & HASH_MASK);
}

Facet line_facet(Arena *arena, Str phrase) { return phrase_facet(arena, phrase, 0); }

Facet sentence_facet(Arena *arena, Str sentence) { return phrase_facet(arena, sentence, 1); }

// Source code and logs are not a template's, however often they recur.
static bool may_be_template(Str line) {
    return line.len && !ascii_is_one_of(line.ptr[line.len - 1], ";{},") && line.ptr[0] != '[' &&
           !starts_with_any(line, "at |File \"") && !str_contains(line, STR(" = "));
}

void line_facets_add(Arena *arena, Str text, FacetList *facets) {
    for (size_t count = 0; count < MOST_LINES && text.len;) {
        Str line = str_trim(str_cut(&text, '\n'));
        count += line.len > 0;
        if (!may_be_template(line)) continue;
        LabelledLine parts = line_split_label(line);
        facets_add(arena, facets, FACET_PHRASE, line_facet(arena, parts.label).value);
        facets_add(arena, facets, FACET_PHRASE, line_facet(arena, parts.value).value);
    }
}

void sentence_facets_add(Arena *arena, Str comment, FacetList *facets) {
    comment = str_head(comment, (size_t)MOST_SENTENCES * LONGEST_PHRASE_BYTES);
    for (size_t count = 0, start = 0, at = 0; count < MOST_SENTENCES && at < comment.len; at++) {
        char c = comment.ptr[at];
        bool ends = c == '\n' || at + 1 == comment.len ||
                    ((c == '.' || c == '?' || c == '!') && ascii_is_space(comment.ptr[at + 1]));
        if (!ends) continue;
        Str sentence = str_trim((Str){comment.ptr + start, at + 1 - start});
        start = at + 1;
        if (sentence.len < SHORTEST_SENTENCE_BYTES) continue;
        count++;
        if (may_be_template(sentence))
            facets_add(arena, facets, FACET_PHRASE, sentence_facet(arena, sentence).value);
    }
}
