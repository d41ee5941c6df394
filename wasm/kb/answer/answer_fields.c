#include "kb/answer/answer_fields.h"

#include "kb/answer/cues.h"
#include "kb/answer/quoted_answer.h"
#include "kb/answer/sentences.h"
#include "kb/record/finding_names.h"

enum { CUSTOM_FIELDS_READ = 2000, READ_BYTES = 4 * ANSWER_MAX_CHARACTERS };

static void add(QuotedAnswer *answer, Str text, Str from, PassageKind kind) {
    text = str_trim(text);
    if (answer->count == ANSWER_MAX_PASSAGES || finding_is_placeholder(text)) return;
    for (size_t i = 0; i < answer->count; i++) {
        if (str_equal(answer->passages[i].text, text)) return;
    }
    answer->passages[answer->count++] = (AnswerPassage){.text = text, .from = from, .kind = kind};
}

// Whole sentences where that fills a fair part of the budget, after any title or greeting.
static Str useful_start(Arena *arena, Str text, size_t budget) {
    if (length_head(text, budget).len == text.len) return text;
    Sentences sentences = sentences_split(arena, text, READ_BYTES);
    size_t first = 0;
    for (; first + 1 < sentences.len; first++) {
        FeatureSet features = cues_read(sentences.items[first].text).features;
        bool opens = features & (HAS(ANSWER_TITLE) | HAS(REPORT_TITLE) | HAS(COURTESY));
        if (!opens || !(features & HAS(SHORT)) || features & HAS(LITERAL)) break;
    }
    if (first < sentences.len)
        text = str_skip(text, (size_t)(sentences.items[first].text.ptr - text.ptr));
    size_t bytes = length_head(text, budget).len;
    size_t whole = 0;
    for (size_t i = first; i < sentences.len; i++) {
        size_t end = (size_t)(sentences.items[i].text.ptr - text.ptr) + sentences.items[i].text.len;
        if (end <= bytes) whole = end;
    }
    return whole > bytes / 3 ? str_head(text, whole) : sentences_cut(text, bytes);
}

// The shortest is served first, so that what it leaves goes to the others.
void answer_fields_fit(Arena *arena, QuotedAnswer *answer) {
    bool served[ANSWER_MAX_PASSAGES] = {0};
    size_t budget = ANSWER_MAX_CHARACTERS;
    size_t count = MIN(answer->count, COUNT_OF(served));
    for (size_t waiting = count; waiting > 0; waiting--) {
        size_t next = 0;
        for (size_t i = 1; i < count; i++) {
            bool shorter = answer->passages[i].text.len < answer->passages[next].text.len;
            if (!served[i] && (served[next] || shorter)) next = i;
        }
        Str *text = &answer->passages[next].text;
        *text = useful_start(arena, *text, budget / waiting);
        budget -= length_of(*text);
        served[next] = true;
    }
}

void answer_fields_quote(Arena *arena, const Record *record, QuotedAnswer *answer) {
    static const PassageKind kinds[] = {[FINDING_WORKAROUND] = KIND_WORKAROUND,
                                        [FINDING_CAUSE] = KIND_CAUSE,
                                        [FINDING_FIX] = KIND_FIX};
    add(answer, record_text(record, FIELD_FIX_DESCRIPTION),
        record_fields[FIELD_FIX_DESCRIPTION].key, KIND_FIX);
    add(answer, record_text(record, FIELD_ROOT_CAUSE), record_fields[FIELD_ROOT_CAUSE].key,
        KIND_CAUSE);
    Json custom = record->values[FIELD_CUSTOM_FIELDS];
    for (size_t i = 0; i < MIN(custom.members.len, CUSTOM_FIELDS_READ); i++) {
        JsonMember field = custom.members.items[i];
        Str text =
            json_text(field.value.type == JSON_ARRAY ? json_at(field.value, 0) : field.value);
        FindingKind finding = text.len ? finding_named(field.key) : FINDING_NONE;
        if (finding) add(answer, text, field.key, kinds[finding]);
    }
    answer_fields_fit(arena, answer);
}
