#include "search/rank/pair.h"

#include "base/strset.h"
#include "base/utf8.h"

enum { TITLE_BYTES = 300 };

typedef struct {
    Str term, word;
} TitleWord;

typedef struct {
    StrSet terms;
    StrList sources;      // For each term, where it first stands.
    VEC(TitleWord) words; // In order, without the compounds that they make up.
    const char *label_end;
    size_t label_count; // So many terms come from the label.
} Title;

static void take_token(void *context, const Token *token) {
    Title *title = context;
    Arena *arena = title->terms.arena;
    if (token->kind == TOKEN_CHARACTER) return;
    uint32_t number = strset_add(&title->terms, token->term);
    if (number == STRSET_ABSENT) return;
    if (number == title->sources.len) VEC_PUSH(arena, &title->sources, token->source);
    if (token->source.ptr < title->label_end) title->label_count = title->terms.keys.len;
    if (token->kind == TOKEN_WORD)
        VEC_PUSH(arena, &title->words, (TitleWord){title->terms.keys.items[number], token->source});
}

static Title title_of(Arena *arena, Str text) {
    text = utf8_head(text, TITLE_BYTES);
    Title title = {.terms = {.arena = arena}, .label_end = text.ptr + analysis_label(text).len};
    tokenize(text, take_token, &title);
    return title;
}

static Status read_title(Arena *arena, const Corpus *corpus, size_t number, Str *title) {
    SCRATCH(scratch, arena);
    Document document = {0};
    TRY(corpus->load(corpus->source, &scratch, corpus_key(corpus, number), &document));
    *title = STR("");
    for (size_t i = 0; i < document.texts.len && title->len == 0; i++) {
        FieldText text = document.texts.items[i];
        if (text.field == INDEX_TITLE) *title = str_copy(arena, utf8_head(text.text, TITLE_BYTES));
    }
    return arena_status(arena);
}

static bool has_own_label(const Title *title, const Title *other) {
    for (size_t i = 0; i < title->label_count; i++) {
        if (strset_find(&other->terms, title->terms.keys.items[i]) == STRSET_ABSENT) return true;
    }
    return false;
}

// From the first word of the stretch to its last.
static Str stretch_of(const Title *title, size_t before, size_t after) {
    Str first = title->words.items[before].word;
    Str last = title->words.items[title->words.len - after - 1].word;
    return (Str){first.ptr, (size_t)(last.ptr + last.len - first.ptr)};
}

static void find_substitution(const Title *query, const Title *own, Pair *pair) {
    const TitleWord *a = query->words.items;
    const TitleWord *b = own->words.items;
    size_t shorter = MIN(query->words.len, own->words.len);
    size_t before = 0;
    size_t after = 0;
    while (before < shorter && str_equal(a[before].term, b[before].term)) before++;
    while (before + after < shorter &&
           str_equal(a[query->words.len - after - 1].term, b[own->words.len - after - 1].term))
        after++;
    if (before + after == shorter) return;
    pair->substitution = (float)(before + after) / (float)MAX(query->words.len, own->words.len);
    if (pair->substitution < LEAST_SUBSTITUTION) return;
    pair->query.lacked_word = stretch_of(query, before, after);
    pair->own.lacked_word = stretch_of(own, before, after);
}

static void count_term(TitleCover *cover, float *heaviest, Str word, float weight, bool is_held) {
    *(is_held ? &cover->held : &cover->lacked) += weight;
    if (is_held || weight < *heaviest) return;
    *heaviest = weight;
    cover->lacked_word = word;
}

static bool is_asked(const Analysis *analysis, const Query *query, Str term) {
    for (size_t i = 0; i < analysis->terms.len; i++) {
        if (str_equal(analysis->terms.items[i].term, term)) return true;
    }
    // It may be what a misspelt word meant.
    for (size_t i = 0; i < query->terms.len; i++) {
        if (str_equal(query->terms.items[i].term, term)) return true;
    }
    return false;
}

Status pair_compare(Arena *arena, const Corpus *corpus, const Analysis *analysis,
                    const Query *query, size_t document, Pair *pair) {
    const float least_telling = 0.3F;
    *pair = (Pair){0};
    TRY(read_title(arena, corpus, document, &pair->title));
    Title asked = title_of(arena, analysis->title);
    Title own = title_of(arena, pair->title);
    TRY(arena_status(arena));
    float heaviest = least_telling;
    for (size_t i = 0; i < query->terms.len; i++) {
        const QueryTerm *term = &query->terms.items[i];
        if (!term->in_title) continue;
        count_term(&pair->query, &heaviest, term->word,
                   query_specificity(term->term, term->doc_freq, corpus->live_count),
                   query_term_is_in(corpus, term, document));
    }
    heaviest = least_telling;
    for (size_t i = 0; i < own.sources.len; i++) {
        Str term = own.terms.keys.items[i];
        size_t doc_freq = 0;
        TRY(corpus_doc_freq(corpus, term, &doc_freq));
        count_term(&pair->own, &heaviest, own.sources.items[i],
                   query_specificity(term, doc_freq, corpus->live_count),
                   is_asked(analysis, query, term));
    }
    find_substitution(&asked, &own, pair);
    pair->other_label = has_own_label(&asked, &own) && has_own_label(&own, &asked);
    if (pair->other_label) {
        pair->query.lacked_word = analysis_label(analysis->title);
        pair->own.lacked_word = analysis_label(pair->title);
    }
    return STATUS_OK;
}
