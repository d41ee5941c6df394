#include "kb/answer/answer.h"

#include <float.h>

#include "kb/answer/answer_fields.h"
#include "kb/answer/candidates.h"
#include "kb/answer/conclusions.h"
#include "kb/answer/failed_steps.h"
#include "kb/answer/kinds.h"
#include "kb/answer/packed_candidates.h"
#include "kb/answer/passages.h"
#include "kb/record/chunks.h"
#include "kb/record/origin.h"

#define AS_WEIGHT(name, prior, weight) weight,
static const float fitted_weights[FEATURE_COUNT] = {ANSWER_FEATURES(AS_WEIGHT)};

// A ticket also names the change that broke it, and changes that were only proposed.
static bool names_fix(const Quotable *candidate, Str verdict) {
    FeatureSet features = candidate->cues.features;
    if (candidate->cues.change.len == 0 ||
        features & (HAS(SYMPTOM) | HAS(SETBACK) | HAS(FAILED) | HAS(QUESTION)))
        return false;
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

// A repeated "we fixed it by restarting" is a failure that recurs, and no routine.
static Status leave_out_routine(QuotableList candidates, const QuoteOptions *options) {
    enum { MOST_LOOK_UPS = 8, ROUTINE_WORDS = 5 };
    FeatureSet particular = (STRONG_CUES & ~HAS(NO_BUG)) | HAS(CHANGE) | HAS(DUPLICATE) |
                            HAS(EDIT) | HAS(ATTEMPT) | HAS(WORKS) | HAS(ACKNOWLEDGED) |
                            HAS(IN_DESCRIPTION) | HAS(CODE);
    // The look-ups go to the sure sentences first.
    const float bounds[] = {FLT_MAX, PASSAGE_FIRST_SCORE, PASSAGE_LEAST_SCORE};
    size_t look_ups = 0;
    for (size_t band = 1; options->is_routine && band < COUNT_OF(bounds); band++) {
        for (size_t i = candidates.len; i-- > 0 && look_ups < MOST_LOOK_UPS;) {
            Quotable *candidate = &candidates.items[i];
            float score = features_score(candidate->cues.features, options->weights);
            if (candidate->eligibility == QUOTE_NEVER || candidate->cues.features & particular ||
                candidate->cues.words < ROUTINE_WORDS || score < bounds[band] ||
                score >= bounds[band - 1])
                continue;
            bool is_routine = false;
            look_ups++;
            TRY(options->is_routine(options->context, candidate->sentence.text, &is_routine));
            if (is_routine) candidate->eligibility = QUOTE_NEVER;
        }
    }
    return STATUS_OK;
}

// Whoever cleared pr_link has said that the change which the tracker names is not the fix.
static bool is_change_cleared(Arena *arena, const Record *record) {
    if (record_text(record, FIELD_PR_LINK).len || !json_get(record->origin, "written").type)
        return false;
    SCRATCH(scratch, arena);
    Origin origin;
    return origin_read(&scratch, record->origin, &origin) && !origin.resolved_later &&
           origin_owner(&origin, record_fields[FIELD_PR_LINK].key) == OWNER_WRITER &&
           !(record_text(record, FIELD_COMMIT_HASH).len &&
             origin_owner(&origin, record_fields[FIELD_COMMIT_HASH].key) == OWNER_WRITER);
}

static Status quote(Arena *arena, const Record *record, const QuoteOptions *options,
                    QuotedAnswer *answer) {
    SCRATCH(scratch, arena);
    answer_fields_quote(&scratch, record, answer);
    QuotableList candidates;
    if (!candidates_unpack(&scratch, record, options->prepared, &candidates))
        candidates = candidates_find(&scratch, record);
    if (answer->is_change_cleared) {
        for (size_t i = 0; i < candidates.len; i++) {
            if (names_fix(&candidates.items[i], record_text(record, FIELD_VERDICT)))
                candidates.items[i].eligibility = QUOTE_NEVER;
        }
    } else {
        answer->told_link = told_link(record, candidates, answer);
    }
    TRY(leave_out_routine(candidates, options));
    // A stated remedy leads, unless it is a change of code, for which one may have to wait.
    bool leads = answer->count && answer->passages[0].kind <= KIND_FIX &&
                 record_text(record, change_field(record)).len == 0;
    // A document's fields were taken from its text, with its headings in view.
    if (!leads || !record_custom(record, DOCUMENT_FILE_KEY).type)
        passages_choose(arena, candidates, options->weights, answer);
    kinds_sort(answer, leads);
    if (!answer->is_change_cleared) lead_with_change(&scratch, record, answer);
    failed_steps_find(record, candidates, answer);
    return arena_status(arena);
}

Status answer_quote_with(Arena *arena, const Record *record, QuoteOptions options,
                         QuotedAnswer *answer) {
    if (!options.weights) options.weights = fitted_weights;
    *answer = (QuotedAnswer){.is_change_cleared = is_change_cleared(arena, record)};
    Conclusions conclusions;
    if (!conclusions_of(arena, record, &conclusions)) return quote(arena, record, &options, answer);
    TRY(quote(arena, &conclusions.tracker, &options, answer));
    conclusions_quote(arena, record, &conclusions, answer);
    return arena_status(arena);
}

Str answer_prepare(Arena *arena, const Record *record) {
    SCRATCH(scratch, arena);
    Conclusions conclusions;
    if (conclusions_of(&scratch, record, &conclusions)) record = &conclusions.tracker;
    return candidates_pack(arena, record, candidates_find(&scratch, record));
}

Status answer_quote(Arena *arena, const Record *record, QuotedAnswer *answer) {
    return answer_quote_with(arena, record, (QuoteOptions){0}, answer);
}

void answer_note_update(Arena *arena, Json *shown) {
    Json passages = json_get(*shown, "answer");
    bool is_only_link = passages.members.len || json_text_at(*shown, "fix_link").len;
    for (size_t i = 0; i < passages.members.len; i++)
        is_only_link &= str_is(json_text_at(json_at(passages, i), "kind"), kinds_name(KIND_LINK));
    if (json_get(*shown, "answer_note").type) *shown = json_without(arena, *shown, "answer_note");
    if (is_only_link) json_set(arena, shown, "answer_note", json_word("Only a link is on record."));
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
                      {"truncated", json_mark(passage.cuts_code)},
                      {"outsider", json_mark(passage.by_outsider)},
                      {"confirmed_by",
                       passage.confirmed_by
                           ? json_string(str_format(arena, "comment %zu", passage.confirmed_by))
                           : none}));
    }
    return passages;
}

Str answer_fix_link(Arena *arena, const Record *record, const QuotedAnswer *answer) {
    if (answer->is_change_cleared) return STR("");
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
