// search/text/document.h: a case or a record, as the engine sees it.
#pragma once
#include <stdint.h>

#include "search/text/identity.h"
#include "search/trace/profile.h"

typedef enum {
    INDEX_TITLE,
    INDEX_TAGS,
    INDEX_BODY,
    INDEX_EXTRA, // Searched like the body, but unseen by `weighted` and `overlap`.
    INDEX_ID,    // The same, and only whole: the OPS of OPS-12 would match every ticket.
} Field;

// What a text counts for in a document that has a `prior`. Zeroed, it counts as ordinary prose.
typedef struct {
    float weight;
    float usual_terms; // A longer text counts for less, and a shorter for more.
} Weighting;

typedef struct {
    Field field;
    Str text;
    Weighting weighting;
} FieldText;

// A whole value to filter or count by. Kinds from FACET_FREE up are the caller's to name.
typedef struct {
    uint8_t kind;
    Str value;
} Facet;

enum {
    FACET_ID = 1,   // A query that names this value puts the document first.
    FACET_FRAME,    // Of a stack trace; see frame_facets.h.
    FACET_ORIGINAL, // The indexer makes these two from a document's Identity.
    FACET_FINGERPRINT,
    FACET_PHRASE, // A line of its text; see line_facets.h.
    FACET_TEST,   // One that a change added; see test_facets.h.
    FACET_FREE,
};
enum { FACET_FEEDBACK = 31 }; // The last kind; see feedback_facets.h.
enum { DOCUMENT_VALUES = 2 };

typedef VEC(Facet) FacetList;

// A caller searched for this text, and said whether the document tells of the same failure.
typedef struct {
    Str text;
    bool is_same;
} JudgedQuestion;

typedef struct {
    uint32_t key; // The caller's name for it.
    // Among equal scores the lower comes first, and only then the lower key.
    uint32_t tiebreak;
    VEC(FieldText) texts;
    FacetList facets;
    Str title, report; // As they were written, to compare with its judged questions.
    TraceProfiles traces;
    double values[DOCUMENT_VALUES]; // Numbers to sort or sum by. The first is a time.
    Identity identity;
    // Above 0, and at most 1, for a change. It has too many fields for the index's two, so it is
    // indexed by impacts: each term's finished part of BM25F, times this.
    float prior;
    Str note;                      // The caller's own bytes, which a hit gives back.
    VEC(JudgedQuestion) questions; // Oldest first.
} Document;

// Both borrow the text, and skip a blank one.
static inline void document_add_text(Arena *arena, Document *document, Field field, Str text) {
    if (text.len) VEC_PUSH(arena, &document->texts, (FieldText){.field = field, .text = text});
}

static inline void facets_add(Arena *arena, FacetList *facets, uint8_t kind, Str value) {
    value = str_trim(value);
    if (value.len) VEC_PUSH(arena, facets, (Facet){kind, value});
}

// A facet whose value is a number, spelt in letters that have no case to fold.
static inline Facet facet_of_hash(Arena *arena, uint8_t kind, uint32_t hash) {
    enum { LETTERS = 8 };
    char letters[LETTERS];
    for (size_t i = 0; i < LETTERS; i++) letters[i] = (char)('a' + (hash >> 4 * i & 15));
    return (Facet){kind, str_copy(arena, (Str){letters, LETTERS})};
}
