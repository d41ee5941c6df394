#include "kb/answer/failed_steps.h"

#include "base/date.h"

void failed_steps_add(QuotedAnswer *answer, FailedStep step) {
    if (answer->failed_count < COUNT_OF(answer->failed))
        answer->failed[answer->failed_count++] = step;
}

static double written_at(const Record *record, size_t part) {
    if (part == 0) return record_number(record, FIELD_CREATED_AT);
    Str created = json_text_at(json_at(record_comments(record), part - 1), "created");
    double at = 0;
    return date_parse(created, DATE_ORDER_UNKNOWN, &at) == DATE_READ ? at : 0;
}

// "That did not help" names no step.
static bool names_step(Cues cues) {
    enum { STEP_WORDS = 6 };
    return cues.features & (HAS(ATTEMPT) | HAS(LITERAL) | HAS(UPGRADE) | HAS(EDIT)) ||
           cues.words >= STEP_WORDS;
}

static bool is_quoted(const QuotedAnswer *answer, Str text) {
    for (size_t i = 0; i < answer->count; i++) {
        if (str_contains(answer->passages[i].text, text)) return true;
    }
    return false;
}

void failed_steps_find(const Record *record, QuotableList candidates, QuotedAnswer *answer) {
    FeatureSet doubts = HAS(QUESTION) | HAS(GUESS) | HAS(PROMISE) | HAS(REQUEST) | HAS(ADVICE);
    for (size_t i = 0; i < candidates.len; i++) {
        const Quotable *step = &candidates.items[i];
        const Quotable *reply = step->rejected_by ? &candidates.items[step->rejected_by] : NULL;
        FeatureSet features = step->cues.features;
        bool failed = features & HAS(FAILED) && !(features & doubts) && names_step(step->cues);
        if (step->by_outsider || !(reply || failed) || is_quoted(answer, step->sentence.text))
            continue;
        failed_steps_add(
            answer,
            (FailedStep){.text = step->sentence.text,
                         .why = reply && !reply->by_outsider ? reply->sentence.text : STR(""),
                         .at = written_at(record, (reply ? reply : step)->part)});
    }
}
