#include "search/query/analysis.h"

#include "base/buf.h"
#include "base/strset.h"
#include "base/unicode.h"
#include "base/utf8.h"
#include "search/query/named.h"
#include "search/text/condense.h"
#include "search/text/pasted.h"
#include "search/text/words.h"
#include "search/trace/signature.h"
#include "search/trace/slices.h"

enum {
    FIRST_LINE_REPEATS = 3,
    SHORTEST_IDENTIFIER = 5,
    ROUTINE_MAX_IDENTIFIERS = 1000,
    TITLE_BYTES = 300,
    FEW_WORDS = 8,
    LABEL_BYTES = 26,
    NAME_BYTES = 80,
};
static const float routine_repeats = 0.5F;

typedef struct {
    StrSet seen;
    Analysis *analysis;
    float repeats;
} Reading;

// Hyphens and a lone dot also join plain words, as in "well-known" and "done.Then".
static bool is_identifier(const Token *token) {
    size_t letters = 0;
    size_t digits = 0;
    size_t marks = 0;
    for (size_t i = 0; i < token->source.len; i++) {
        char c = token->source.ptr[i];
        letters += ascii_is_letter(c);
        digits += ascii_is_digit(c);
        marks += c == '_' || c == '$' ? 2 : c == '.';
    }
    if (token->source.len < SHORTEST_IDENTIFIER) return false;
    if (letters == 0) return digits == token->source.len;
    bool counted = token->kind == TOKEN_COMPOUND && ascii_is_digit(token->source.ptr[0]) &&
                   digits < 4 && marks == 0; // 30-minute
    bool shouted = letters == token->source.len && letters > SHORTEST_IDENTIFIER &&
                   token->source.ptr[0] == 'E' && ascii_is_upper(token->source.ptr[letters - 1]);
    return token->kind == TOKEN_NAME || (digits && !counted) || marks >= 2 || shouted; // ENOSPC
}

static void read_token(void *context, const Token *token) {
    Reading *reading = context;
    if (token->kind == TOKEN_CHARACTER) return;
    Analysis *analysis = reading->analysis;
    uint32_t number = strset_add(&reading->seen, token->term);
    if (number == analysis->terms.len) {
        VEC_PUSH(reading->seen.arena, &analysis->terms,
                 (AnalysedTerm){.term = reading->seen.keys.items[number],
                                .word = token->source,
                                .is_identifier = is_identifier(token)});
    }
    if (number < analysis->terms.len) analysis->terms.items[number].repeats += reading->repeats;
}

static void take_routine_token(void *context, const Token *token) {
    Reading *reading = context;
    size_t taken = reading->analysis->terms.len - reading->analysis->salient_count;
    if (taken >= ROUTINE_MAX_IDENTIFIERS || !is_identifier(token)) return;
    // Times and addresses are most of a log's identifiers, and say nothing.
    if (ascii_is_digit(token->source.ptr[0])) return;
    if (strset_find(&reading->seen, token->term) == STRSET_ABSENT) read_token(context, token);
}

Str analysis_label(Str title) {
    for (size_t i = 0; i + 1 < MIN(title.len, LABEL_BYTES); i++) {
        if (title.ptr[i] == ']' || (title.ptr[i] == ':' && title.ptr[i + 1] == ' '))
            return str_head(title, i);
    }
    return STR("");
}

static void read_terms(Arena *arena, LogExcerpt excerpt, Analysis *analysis) {
    Str rest = str_trim(excerpt.salient);
    Str first_line = str_cut(&rest, '\n');
    Reading reading = {{.arena = arena}, analysis, rest.len ? FIRST_LINE_REPEATS : 1};
    Str label = analysis_label(first_line);
    analysis->title = first_line;
    tokenize(label, read_token, &reading);
    analysis->label_count = analysis->terms.len;
    tokenize(str_skip(first_line, label.len), read_token, &reading);
    analysis->title_count = analysis->terms.len;
    reading.repeats = 1;
    tokenize(rest, read_token, &reading);
    analysis->salient_count = analysis->terms.len;
    reading.repeats = routine_repeats;
    tokenize(excerpt.rest, take_routine_token, &reading);
}

// Every case is about an agent, so in a few words that alone would make any case seem near.
static Str without_actors(Arena *arena, Str text) {
    Buf kept = {.arena = arena};
    size_t count = 0;
    for (Str rest = text; rest.len;) {
        Str word = str_cut(&rest, ' ');
        if (++count > FEW_WORDS) return text;
        if (!word_is_actor(unicode_lower(arena, word))) buf_join(&kept, " ", word);
    }
    return kept.len ? buf_str(&kept) : text;
}

// The start of the salient lines, with the first as their title.
static EmbeddingInput input_of(Arena *arena, Str salient) {
    salient = without_actors(arena, str_trim(salient));
    Str rest = salient;
    Str first_line = str_trim(str_cut(&rest, '\n'));
    Str title = first_line.len <= TITLE_BYTES ? first_line : STR("");
    return embedding_input_of(condense_if_long(arena, title, salient), title, STR(""), STR(""));
}

void analysis_set_excerpt(Arena *arena, LogExcerpt excerpt, Analysis *analysis) {
    analysis->excerpt = excerpt;
    analysis->embedding_input = input_of(arena, excerpt.salient);
    memset(&analysis->terms, 0, sizeof analysis->terms);
    read_terms(arena, excerpt, analysis);
}

static Str joined_name(Arena *arena, Str error, Str place) {
    error = utf8_shorten(arena, error, NAME_BYTES);
    place = utf8_shorten(arena, place, NAME_BYTES);
    return str_format(arena, "%.*s%s%.*s", STR_ARG(error), error.len && place.len ? " in " : "",
                      STR_ARG(place));
}

static Str name_of_trace(Arena *arena, const Trace *trace) {
    Str frames = signature_list(arena, trace);
    return joined_name(arena, after_last(trace->type, "."), before_text(frames, STR(" > ")));
}

static Str name_of_failure(Arena *arena, const Failure *failure) {
    bool is_test = failure->kind == FAILURE_TEST && failure->subject.len;
    if (is_test) return joined_name(arena, STR(""), failure->subject);
    bool has_file = failure->kind == FAILURE_DIAGNOSTIC;
    return joined_name(arena, failure->error[0],
                       has_file ? after_last(failure->subject, "/") : STR(""));
}

Status analysis_of(Arena *arena, Str text, Analysis *analysis) {
    Pasted pasted = pasted_read(arena, text);
    *analysis = (Analysis){.text = text,
                           .ids = named_ids(arena, text),
                           .traces = profiles_of_traces(arena, pasted.traces),
                           .trace_share = pasted.trace_share,
                           .failed_tests = pasted.failed_tests};
    for (size_t i = 0; i < pasted.traces.len; i++)
        VEC_PUSH(arena, &analysis->trace_names, name_of_trace(arena, &pasted.traces.items[i]));
    for (size_t i = 0; i < pasted.failures.len; i++) {
        Failure *failure = &pasted.failures.items[i];
        profiles_add_failures(arena, (Failures){.items = failure, .len = 1}, &analysis->traces);
        if (analysis->trace_names.len < analysis->traces.len)
            VEC_PUSH(arena, &analysis->trace_names, name_of_failure(arena, failure));
    }
    analysis_set_excerpt(arena, pasted.excerpt, analysis);
    return arena_status(arena);
}
