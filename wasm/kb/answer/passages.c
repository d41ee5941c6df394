#include "kb/answer/passages.h"

#include "base/sort.h"
#include "kb/answer/candidate.h"
#include "kb/answer/kinds.h"
#include "kb/record/fields.h"

typedef struct {
    size_t first, last; // Candidates.
    Str text;
    size_t anchor; // The candidate that it was chosen for.
} SentenceSpan;

typedef struct {
    QuotableList candidates;
    SentenceSpan items[ANSWER_MAX_PASSAGES];
    size_t count;
    size_t budget;      // The characters that are left.
    size_t code_budget; // And those that only a whole code block may take.
} Spans;

enum {
    BRIDGE_BYTES = 160, // Of weaker sentences, between two that one passage joins.
    CODE_MIN_CHARACTERS = 120,
    CUT_CODE_CHARACTERS = 300,
};

static const char *end_of(Str text) { return text.ptr + text.len; }
static Str between(const char *start, const char *end) {
    return (Str){start, (size_t)(end - start)};
}

// Empty when it does not fit. A code block that is too long to be whole gives its first lines.
static Str fitting_text(const Spans *spans, const Sentence *sentence, size_t bridge) {
    size_t budget = spans->budget - MIN(bridge, spans->budget);
    size_t most = budget + (sentence->is_code ? spans->code_budget : 0);
    if (bridge > spans->budget) return STR("");
    if (length_head(sentence->text, most).len == sentence->text.len) return sentence->text;
    if (!sentence->is_code || budget < CODE_MIN_CHARACTERS) return STR("");
    return sentences_cut(sentence->text,
                         length_head(sentence->text, MIN(budget, CUT_CODE_CHARACTERS)).len);
}

static void spend(Spans *spans, Str text) {
    size_t length = length_of(text);
    spans->code_budget -= length - MIN(length, spans->budget);
    spans->budget -= MIN(length, spans->budget);
}

// Whether candidates `first` to `last` are one piece of their writer's text, close together.
static bool can_bridge(const Spans *spans, size_t first, size_t last) {
    const Quotable *items = spans->candidates.items;
    for (size_t i = first + 1; i <= last; i++) {
        if (items[i].confirmed_by != items[first].confirmed_by) return false;
        if (items[i].sentence.follows_gap || (i < last && items[i].eligibility == QUOTE_NEVER))
            return false;
    }
    return items[last].sentence.text.ptr - end_of(items[first].sentence.text) <= BRIDGE_BYTES;
}

// Starts a span with a candidate that none holds, when `items` is not full. NULL if it is too long.
static SentenceSpan *spans_open(Spans *spans, size_t index) {
    Str text = fitting_text(spans, &spans->candidates.items[index].sentence, 0);
    if (text.len == 0) return NULL;
    spend(spans, text);
    spans->items[spans->count] = (SentenceSpan){index, index, text, index};
    return &spans->items[spans->count++];
}

// Extends `span` to a candidate outside it. False if that is too far off, or too long.
static bool spans_lengthen(Spans *spans, SentenceSpan *span, size_t index) {
    const Quotable *items = spans->candidates.items;
    bool after = index > span->last;
    if (after ? !can_bridge(spans, span->last, index) : !can_bridge(spans, index, span->first))
        return false;
    for (size_t i = 0; i < spans->count; i++) {
        const SentenceSpan *other = &spans->items[i];
        if (other != span && other->first <= MAX(index, span->last) &&
            other->last >= MIN(index, span->first))
            return false;
    }
    Str text = items[index].sentence.text;
    if (after) {
        if (end_of(span->text) != end_of(items[span->last].sentence.text)) return false;
        size_t bridge = length_of(between(end_of(span->text), text.ptr));
        text = fitting_text(spans, &items[index].sentence, bridge);
        if (text.len == 0) return false;
    }
    Str added =
        after ? between(end_of(span->text), end_of(text)) : between(text.ptr, span->text.ptr);
    if (!after && length_head(added, spans->budget).len < added.len) return false;
    spend(spans, added);
    span->text =
        after ? between(span->text.ptr, end_of(added)) : between(added.ptr, end_of(span->text));
    *(after ? &span->last : &span->first) = index;
    return true;
}

// Makes one span of two that have grown to touch.
static void spans_join(Spans *spans) {
    for (size_t i = 0; i < spans->count; i++) {
        for (size_t j = i + 1; j < spans->count; j++) {
            bool in_order = spans->items[i].first < spans->items[j].first;
            SentenceSpan early = spans->items[in_order ? i : j];
            SentenceSpan late = spans->items[in_order ? j : i];
            if (early.last + 1 != late.first || !can_bridge(spans, early.last, late.first))
                continue;
            size_t gap = (size_t)(late.text.ptr - end_of(early.text));
            if (gap > spans->budget) continue;
            spans->budget -= gap;
            spans->items[i] =
                (SentenceSpan){early.first, late.last, between(early.text.ptr, end_of(late.text)),
                               spans->items[i].anchor};
            spans->count--;
            memmove(spans->items + j, spans->items + j + 1,
                    (spans->count - j) * sizeof *spans->items);
            return;
        }
    }
}

// The log-odds that a sentence needs to be the first passage, to add a stated cause or the
// closing comment, to add any other passage, and to lengthen one.
static const float FIRST_SCORE = PASSAGE_FIRST_SCORE, WANTED_SCORE = -0.5F, FURTHER_SCORE = 0.5F,
                   CONTEXT_SCORE = -3.5F;
// Its writer's own name for it, such as "Workaround:", is taken nearly at its word.
static const float NAMED_SCORE = -1.75F;

enum {
    PARAGRAPH_BYTES = 500,
    NEIGHBOUR_WORDS = 5,
    RANKED_MAX = 64,
};

typedef struct {
    size_t candidate;
    float score;
} Ranked;

static int best_first(const void *left, const void *right) {
    return ORDER(((const Ranked *)right)->score, ((const Ranked *)left)->score);
}

// Opening a comment at some length is no sign of an answer by itself. Having the last word is one
// when nothing better is known. A guess needs a link, or someone to bear it out.
static bool has_evidence(FeatureSet features, bool is_first) {
    FeatureSet support = HAS(CHANGE) | HAS(DUPLICATE) | HAS(IN_ANSWER_SECTION) | HAS(ACKNOWLEDGED);
    if (features & HAS(GUESS)) return features & support;
    // A report's own "because" and "you can" tell of the symptom, and its "would" of a wish.
    bool describes = features & HAS(IN_DESCRIPTION) && !(features & HAS(ONLY_TEXT));
    if (describes && features & HAS(PROPOSAL)) return features & (support | HAS(WORKAROUND));
    if (describes && features & HAS(ATTEMPT))
        return features & (support | HAS(WORKAROUND) | HAS(SOLUTION) | HAS(FIXED) | HAS(WORKS));
    FeatureSet weak = ANSWER_CUES | HAS(EDIT) | HAS(COMMENT_LINKS_CHANGE) | HAS(FIRST_REPLY) |
                      HAS(LAST_WORD) | HAS(THANKED) | HAS(AT_RESOLUTION);
    return features & (STRONG_CUES | HAS(WORKS) | HAS(LAST_WORD_ON_FORGE) | support |
                       (is_first && !describes ? weak : 0));
}

static Cues cues_of(const Spans *spans, SentenceSpan span) {
    Cues cues = {0};
    for (size_t i = span.first; i <= span.last; i++) {
        cues.words += spans->candidates.items[i].cues.words;
        cues.features |= spans->candidates.items[i].cues.features;
    }
    return cues;
}

static bool repeats(const Spans *spans, const QuotedAnswer *from_fields, size_t index) {
    const Quotable *candidate = &spans->candidates.items[index];
    bool bare = kinds_is_link(candidate->cues) && !(candidate->cues.features & HAS(WORKAROUND));
    for (size_t i = 0; i < from_fields->count; i++) {
        if (str_contains(from_fields->passages[i].text, candidate->sentence.text)) return true;
    }
    for (size_t i = 0; i < spans->count; i++) {
        SentenceSpan span = spans->items[i];
        if (str_contains(span.text, candidate->sentence.text)) return true;
        // A second bare link is as a rule the same change, or its backport.
        for (size_t at = span.first; bare && at <= span.last; at++) {
            FeatureSet features = spans->candidates.items[at].cues.features;
            if (features & HAS(CHANGE) && !(features & HAS(CAUSE))) return true;
        }
    }
    return false;
}

static bool is_list_item(const Quotable *candidate) {
    Str text = candidate->sentence.text;
    bool is_numbered = ascii_is_digit(text.ptr[0]) && starts_with_any(str_skip(text, 1), ". |) ");
    return is_numbered || starts_with_any(text, "- |* ");
}

// "Set this:" is no use without what follows, and code or a list's item little without its lead.
static void complete(Spans *spans, SentenceSpan *span) {
    const Quotable *items = spans->candidates.items;
    if (span->first > 0) {
        const Quotable *before = &items[span->first - 1];
        bool leads = str_ends_with(before->sentence.text, STR(":")) ||
                     before->cues.features & HAS(ANSWER_TITLE);
        if (leads && before->eligibility != QUOTE_NEVER)
            spans_lengthen(spans, span, span->first - 1);
    }
    if (span->last + 1 == spans->candidates.len) return;
    const Quotable *last = &items[span->last];
    const Quotable *next = last + 1;
    bool announces = str_ends_with(last->sentence.text, STR(":"));
    FeatureSet steps = STEP_CUES | HAS(FIXED) | HAS(ACKNOWLEDGED) | HAS(IN_ANSWER_SECTION);
    bool shows = next->sentence.is_code && cues_of(spans, *span).features & steps &&
                 !(last->cues.features & HAS(CHANGE));
    // Steps come as a list, or as one block after another.
    bool goes_on = is_list_item(last) && is_list_item(next) && last->part == next->part;
    if ((announces || shows || goes_on) && next->eligibility != QUOTE_NEVER &&
        spans_lengthen(spans, span, span->last + 1)) {
        complete(spans, span);
    }
}

static void offer(Spans *spans, const QuotedAnswer *from_fields, size_t index, bool may_open) {
    if (repeats(spans, from_fields, index)) return;
    for (size_t i = 0; i < spans->count; i++) {
        if (index >= spans->items[i].first && index <= spans->items[i].last) return;
    }
    for (size_t i = 0; i < spans->count; i++) {
        if (!spans_lengthen(spans, &spans->items[i], index)) continue;
        complete(spans, &spans->items[i]);
        return;
    }
    const Quotable *candidate = &spans->candidates.items[index];
    size_t held = from_fields->count + spans->count;
    if (!may_open || candidate->eligibility != QUOTE_ALONE ||
        !has_evidence(candidate->cues.features, held == 0) || held == ANSWER_MAX_PASSAGES)
        return;
    SentenceSpan *span = spans_open(spans, index);
    if (span) complete(spans, span);
}

static bool adds_to_paragraph(const Quotable *candidate) {
    return candidate->eligibility != QUOTE_NEVER && candidate->part > 0 &&
           candidate->cues.words >= NEIGHBOUR_WORDS;
}

// A sentence of a comment often leans on the rest of its paragraph.
static void fill_paragraph(Spans *spans, SentenceSpan *span) {
    const Quotable *items = spans->candidates.items;
    for (bool grew = true; grew && span->text.len < PARAGRAPH_BYTES;) {
        size_t next = span->last + 1;
        bool is_slight = span->text.len < PARAGRAPH_BYTES / 2;
        grew = next < spans->candidates.len &&
               (is_slight || !items[next].sentence.starts_paragraph) &&
               adds_to_paragraph(&items[next]) && spans_lengthen(spans, span, next);
        grew |= span->first > 0 && !items[span->first].sentence.starts_paragraph &&
                adds_to_paragraph(&items[span->first - 1]) &&
                spans_lengthen(spans, span, span->first - 1);
    }
}

// "The changes are:" says nothing once what follows it has not fitted.
static void drop_lead_in(const Spans *spans, SentenceSpan *span) {
    const Quotable *last = &spans->candidates.items[span->last];
    if (span->first == span->last || last->sentence.is_code ||
        !str_ends_with(span->text, STR(":")) || last->cues.features & STRONG_CUES)
        return;
    Str before = spans->candidates.items[--span->last].sentence.text;
    span->text.len = (size_t)(before.ptr + before.len - span->text.ptr);
}

static void append(Arena *arena, const Spans *spans, QuotedAnswer *answer) {
    const Quotable *items = spans->candidates.items;
    for (size_t i = 0; i < spans->count; i++) {
        SentenceSpan span = spans->items[i];
        const Quotable *anchor = &items[span.anchor];
        answer->passages[answer->count++] = (AnswerPassage){
            .text = span.text,
            .from = anchor->part ? str_format(arena, "comment %zu", anchor->part)
                                 : record_fields[FIELD_DESCRIPTION].key,
            .kind = kinds_of(anchor->cues, cues_of(spans, span)),
            .cuts_code = end_of(span.text) != end_of(items[span.last].sentence.text),
            .by_outsider = anchor->by_outsider,
            .confirmed_by = anchor->confirmed_by};
    }
}

static void finish(Arena *arena, Spans *spans, QuotedAnswer *answer) {
    for (size_t i = 0; i < spans->count; i++) {
        fill_paragraph(spans, &spans->items[i]);
        complete(spans, &spans->items[i]);
    }
    spans_join(spans);
    for (size_t i = 0; i < spans->count; i++) drop_lead_in(spans, &spans->items[i]);
    append(arena, spans, answer);
}

static float score_needed(const Spans *spans, const QuotedAnswer *answer, size_t index) {
    const Quotable *items = spans->candidates.items;
    FeatureSet features = items[index].cues.features;
    PassageKind kind = kinds_of(items[index].cues, items[index].cues);
    bool is_new = true;
    bool closes = features & HAS(LAST_WORD_ON_FORGE);
    for (size_t i = 0; i < answer->count; i++) is_new &= answer->passages[i].kind != kind;
    for (size_t i = 0; i < spans->count; i++) {
        SentenceSpan span = spans->items[i];
        is_new &= kinds_of(items[span.anchor].cues, cues_of(spans, span)) != kind;
        closes &= items[span.anchor].part != items[index].part;
    }
    if (is_new && features & (HAS(WORKAROUND) | HAS(IN_ANSWER_SECTION))) return NAMED_SCORE;
    if (answer->count + spans->count == 0) return FIRST_SCORE;
    bool adds_cause = is_new && kind == KIND_CAUSE && features & HAS(REASON);
    return closes || adds_cause ? WANTED_SCORE : FURTHER_SCORE;
}

static void choose(Arena *arena, QuotableList candidates, const float *weights, Voice voice,
                   QuotedAnswer *answer) {
    SCRATCH(scratch, arena);
    VEC(Ranked) ranked = {0};
    for (size_t i = 0; i < candidates.len; i++) {
        const Quotable *candidate = &candidates.items[i];
        if (candidate_voice(candidate) != voice || candidate->eligibility == QUOTE_NEVER) continue;
        float score = features_score(candidate->cues.features, weights);
        if (score >= CONTEXT_SCORE) VEC_PUSH(&scratch, &ranked, (Ranked){i, score});
    }
    sort_items(&scratch, ranked.items, ranked.len, sizeof *ranked.items, best_first);
    Spans spans = {candidates, .budget = ANSWER_MAX_CHARACTERS, ANSWER_CODE_CHARACTERS};
    for (size_t i = 0; i < answer->count; i++) spend(&spans, answer->passages[i].text);
    // A sentence that could not stand alone may find its neighbour chosen by the second round.
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < MIN(ranked.len, RANKED_MAX); i++) {
            size_t index = ranked.items[i].candidate;
            offer(&spans, answer, index,
                  ranked.items[i].score >= score_needed(&spans, answer, index));
            spans_join(&spans);
        }
    }
    finish(arena, &spans, answer);
}

// Many answers have no set phrase. Whoever replies to the reporter as a rule tells them something,
// and so does a reporter who closes the ticket. Their other words are mostly more of the symptom.
static bool may_answer(const Quotable *candidate) {
    FeatureSet features = candidate->cues.features;
    FeatureSet names = HAS(LITERAL) | HAS(REFERENCE);
    if (candidate->eligibility == QUOTE_NEVER || features & HAS(CODE)) return false;
    bool states = candidate->eligibility == QUOTE_ALONE && !(features & HAS(GUESS));
    if (features & HAS(IN_DESCRIPTION)) return states && features & (STRONG_CUES | STEP_CUES);
    if (features & HAS(BY_REPORTER))
        return states && features & (HAS(AT_RESOLUTION) | ANSWER_CUES | names);
    if (features & names) return true;
    if (features & (HAS(GUESS) | TRAFFIC_CUES)) return false;
    return states || (features & HAS(BY_MEMBER) && !(features & HAS(SHORT)));
}

// The one likeliest sentence, for a ticket in which none is sure.
static void choose_likeliest(Arena *arena, QuotableList candidates, const float *weights,
                             Voice voice, QuotedAnswer *answer) {
    size_t best = candidates.len;
    float least = PASSAGE_LEAST_SCORE;
    for (size_t i = 0; i < candidates.len; i++) {
        const Quotable *candidate = &candidates.items[i];
        float score = features_score(candidate->cues.features, weights);
        if (candidate_voice(candidate) != voice || score <= least || !may_answer(candidate))
            continue;
        best = i;
        least = score;
    }
    Spans spans = {candidates, .budget = ANSWER_MAX_CHARACTERS, ANSWER_CODE_CHARACTERS};
    if (best < candidates.len && spans_open(&spans, best)) finish(arena, &spans, answer);
}

void passages_choose(Arena *arena, QuotableList candidates, const float *weights,
                     QuotedAnswer *answer) {
    for (Voice voice = 0; voice < VOICE_COUNT; voice++)
        choose(arena, candidates, weights, voice, answer);
    for (Voice voice = 0; voice < VOICE_COUNT && answer->count == 0; voice++)
        choose_likeliest(arena, candidates, weights, voice, answer);
}
