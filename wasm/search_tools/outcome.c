#include "search_tools/outcome.h"

#include "base/unicode.h"
#include "base/utf8.h"
#include "search/index/facet_counts.h"
#include "search/rank/probability.h"
#include "search_tools/arguments.h"
#include "secrets/redact.h"

enum { NEAREST_VALUES = 5, SHOWN_BYTES = 50 };

typedef enum { STEP_CONFIRM, STEP_COMPARE, STEP_DROP_FILTERS, STEP_RETRY, STEP_NEW } NextStep;
static const char *const step_names[] = {"confirm", "compare", "drop_filters", "retry",
                                         "treat_as_new"};

// Only a search that saw everything can say that a problem is new.
static NextStep next_step(const SearchResult *result, const char *unsearched) {
    if (result->match == MATCH_STRONG) return STEP_CONFIRM;
    if (result->probability >= POSSIBLE_PROBABILITY) return STEP_COMPARE;
    if (result->is_filtered) return STEP_DROP_FILTERS;
    return unsearched ? STEP_RETRY : STEP_NEW;
}

static Str advice_for(Arena *arena, NextStep step, bool is_none, const char *unsearched) {
    if (step == STEP_CONFIRM) {
        return STR("The first result is a likely precedent. Read it whole, and confirm that the "
                   "cause is the same before applying its fix.");
    }
    if (step == STEP_COMPARE) {
        return STR("One of these may be the same failure. Compare its error, its component and "
                   "what set it off with yours, and cite it only if they agree.");
    }
    if (step == STEP_DROP_FILTERS) unsearched = "what the filters leave out";
    if (step != STEP_NEW) {
        return str_format(arena, "%s, but the search did not cover %s. Search again %s.",
                          is_none ? "No precedent was found" : "These are only nearby", unsearched,
                          step == STEP_RETRY ? "in a minute" : "without them");
    }
    return is_none ? STR("No precedent was found. Treat this as a new problem, and cite no "
                         "earlier one.")
                   : STR("This is probably new; these are only nearby. Cite one only if its "
                         "error and what set it off agree with yours.");
}

void outcome_describe(Call *call, const SearchResult *result, size_t pending, SearchNote note,
                      Json *head) {
    Arena *arena = call->arena;
    Buf message = {.arena = arena};
    NextStep step = next_step(result, note.unsearched);
    if (!note.nothing_searched)
        buf_put(&message, advice_for(arena, step, result->match == MATCH_NONE, note.unsearched));
    buf_join(&message, " ", buf_str(&note.text));
    json_set(arena, head, "match", json_word(match_names[result->match]));
    json_set(arena, head, "probability", json_number(arena, result->probability));
    json_set(arena, head, "message", json_string(buf_str(&message)));
    bool full = !call_is_brief(call);
    if (full) json_set(arena, head, "next_step", json_word(step_names[step]));
    if (full) json_set(arena, head, "ranking", json_word(ranking_names[result->ranking]));
    if (full || pending) json_set(arena, head, "pending", json_count(arena, pending));
}

// Dice's coefficient over pairs of bytes.
static float likeness(Str a, Str b) {
    size_t shared = 0;
    for (size_t i = 0; i + 1 < a.len; i++) shared += str_contains(b, (Str){a.ptr + i, 2});
    return (float)(2 * shared) / (float)(a.len + b.len);
}

// Where none is alike, the commonest come first.
static Str nearest_values(Arena *arena, Str wanted, FacetCounts values) {
    const float least_likeness = 0.25F;
    SCRATCH(scratch, arena);
    TopK nearest = {.arena = arena, .limit = NEAREST_VALUES};
    wanted = unicode_lower(arena, wanted);
    for (uint32_t i = 0; i < values.len; i++) {
        float order = likeness(wanted, unicode_lower(&scratch, values.items[i].value));
        top_k_offer(&nearest, (Candidate){.key = i, .order = order >= least_likeness ? order : 0});
        arena_reset(&scratch);
    }
    Buf list = {.arena = arena};
    Candidates best = top_k_finish(&nearest);
    for (size_t i = 0; i < best.len; i++)
        buf_join(&list, ", ",
                 utf8_shorten(
                     arena,
                     redact_text(arena, values.items[best.items[i].key].value, &(SecretKinds){0}),
                     SHOWN_BYTES));
    return buf_str(&list);
}

Status outcome_check_filter(Call *call, const Corpus *corpus, Str name, Facet filter,
                            SearchNote *note) {
    Arena *arena = call->arena;
    size_t having = 0;
    TRY(corpus_count_carriers(arena, corpus, filter, &having));
    if (having) return STATUS_OK;
    FacetCounts values;
    TRY(corpus_count_facet(arena, corpus, filter.kind, &values));
    Str shown = utf8_shorten(arena, filter.value, SHOWN_BYTES);
    Str nearest = nearest_values(arena, shown, values);
    Str sentence = str_format(
        arena, "Nothing here has the %.*s \"%.*s\", so that filter left nothing to search. %s%.*s.",
        STR_ARG(name), STR_ARG(shown), values.len ? "The nearest values are: " : "Leave it out",
        STR_ARG(nearest));
    call_warn(call, sentence);
    buf_join(&note->text, " ", sentence);
    note->nothing_searched = true;
    return arena_status(arena);
}
