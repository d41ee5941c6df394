#include "kb/answer/answer.h"

#include "kb/answer/answer_fields.h"
#include "kb/answer/candidates.h"
#include "kb/answer/conclusions.h"
#include "kb/answer/kinds.h"
#include "kb/answer/passages.h"

#define AS_WEIGHT(name, prior, weight) weight,
static const float fitted_weights[FEATURE_COUNT] = {ANSWER_FEATURES(AS_WEIGHT)};

// A ticket also names the change that broke it, and changes that were only proposed.
static bool names_fix(const Quotable *candidate, Str verdict) {
    FeatureSet features = candidate->cues.features;
    if (candidate->cues.change.len == 0 || features & (HAS(QUESTION) | HAS(SYMPTOM))) return false;
    if (features & (HAS(FIXED) | HAS(SOLUTION))) return true;
    FeatureSet doubts = HAS(CAUSE) | HAS(REASON) | HAS(HEDGE) | HAS(NO_BUG) | HAS(IN_DESCRIPTION);
    return str_is(verdict, "code_fix") && !(features & doubts);
}

static Str told_link(const Record *record, QuotableList candidates,
                     const QuotedAnswer *from_fields) {
    if (from_fields->count &&
        str_equal(from_fields->passages[0].from, record_fields[FIELD_FIX_DESCRIPTION].key)) {
        Cues cues = cues_read(from_fields->passages[0].text);
        if (cues.change.len && !(cues.features & (HAS(CAUSE) | HAS(UPGRADE)))) return cues.change;
    }
    Str link = STR("");
    float best = 0;
    Voice best_voice = VOICE_CONFIRMED;
    if (!candidates_is_resolved(record)) return link;
    for (size_t i = 0; i < candidates.len; i++) {
        const Quotable *candidate = &candidates.items[i];
        Voice voice = candidate_voice(candidate);
        if (voice > best_voice || !names_fix(candidate, record_text(record, FIELD_VERDICT)))
            continue;
        // Among the sentences that may, a plain "PR: ..." is surer than a long story.
        float score =
            features_score(candidate->cues.features & ~(HAS(LONG) | HAS(LITERAL)), fitted_weights);
        if (link.len && voice == best_voice && score <= best) continue;
        link = candidate->cues.change;
        best = score;
        best_voice = voice;
    }
    return link;
}

static FieldId change_field(const Record *record) {
    return record_text(record, FIELD_PR_LINK).len ? FIELD_PR_LINK : FIELD_COMMIT_HASH;
}

// Where only outsiders tell anything, the change that closed the ticket goes before them.
static void lead_with_change(Arena *arena, const Record *record, QuotedAnswer *answer) {
    FieldId field = change_field(record);
    Str change = record_text(record, field);
    if (!answer->count || !answer->passages[0].by_outsider || !change.len ||
        !candidates_is_resolved(record))
        return;
    answer->count = MIN(answer->count + 1, ANSWER_MAX_PASSAGES);
    memmove(answer->passages + 1, answer->passages, (answer->count - 1) * sizeof *answer->passages);
    answer->passages[0] =
        (AnswerPassage){.text = change, .from = record_fields[field].key, .kind = KIND_LINK};
    answer_fields_fit(arena, answer);
}

Status answer_quote_weighted(Arena *arena, const Record *record, const float *weights,
                             QuotedAnswer *answer) {
    SCRATCH(scratch, arena);
    *answer = (QuotedAnswer){0};
    answer_fields_quote(&scratch, record, answer);
    QuotableList candidates = candidates_find(&scratch, record);
    answer->told_link = told_link(record, candidates, answer);
    passages_choose(arena, candidates, weights, answer);
    lead_with_change(&scratch, record, answer);
    return arena_status(arena);
}

Status answer_quote(Arena *arena, const Record *record, QuotedAnswer *answer) {
    Conclusions conclusions;
    if (!conclusions_of(arena, record, &conclusions))
        return answer_quote_weighted(arena, record, fitted_weights, answer);
    TRY(answer_quote_weighted(arena, &conclusions.tracker, fitted_weights, answer));
    conclusions_quote(arena, record, &conclusions, answer);
    return arena_status(arena);
}

Json answer_json(Arena *arena, const QuotedAnswer *answer) {
    Json none = json_of(JSON_ABSENT);
    Json passages = json_of(JSON_ARRAY);
    for (size_t i = 0; i < answer->count; i++) {
        AnswerPassage passage = answer->passages[i];
        json_push(arena, &passages,
                  JSON_OBJECT_OF(
                      arena, {"kind", json_word(kinds_name(passage.kind))},
                      {"text", json_string(passage.text)}, {"from", json_string(passage.from)},
                      {"outsider", json_mark(passage.by_outsider)},
                      {"confirmed_by",
                       passage.confirmed_by
                           ? json_string(str_format(arena, "comment %zu", passage.confirmed_by))
                           : none}));
    }
    return passages;
}

Str answer_fix_link(Arena *arena, const Record *record, const QuotedAnswer *answer) {
    Str change = record_text(record, change_field(record));
    if (change.len) return change;
    // A bare #12 belongs to the ticket's own repository.
    Str link = answer->told_link;
    Str id = record_text(record, FIELD_TICKET_ID);
    Str repository = str_head(id, str_find(id, STR("#")));
    bool is_bare = str_starts_with(link, STR("#")) || str_starts_with(link, STR("!"));
    if (!is_bare || repository.len == id.len) return link;
    return str_format(arena, "%.*s%.*s", STR_ARG(repository), STR_ARG(link));
}
