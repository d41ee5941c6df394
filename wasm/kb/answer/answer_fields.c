#include "kb/answer/answer_fields.h"

#include "base/folded_words.h"
#include "base/utf8.h"
#include "kb/answer/cues.h"
#include "kb/answer/failed_steps.h"
#include "kb/answer/kinds.h"
#include "kb/answer/sentences.h"
#include "kb/record/chunks.h"
#include "kb/record/finding_names.h"

enum {
    FOLLOW_UP_CHARACTERS = 200,
    CUSTOM_FIELDS_READ = 2000,
    READ_BYTES = 4 * ANSWER_MAX_CHARACTERS
};

static void add(QuotedAnswer *answer, Str text, Str from, PassageKind kind) {
    text = str_trim(text);
    if (answer->count == ANSWER_MAX_PASSAGES || finding_is_placeholder(text)) return;
    for (size_t i = 0; i < answer->count; i++) {
        if (str_equal(answer->passages[i].text, text)) return;
    }
    answer->passages[answer->count++] = (AnswerPassage){.text = text, .from = from, .kind = kind};
}

// After any title or greeting. Where a long story of attempts comes first, at what worked.
static size_t first_useful(Sentences sentences, const char *budget_end) {
    size_t first = 0;
    for (size_t i = 0; i < sentences.len; i++) {
        Sentence sentence = sentences.items[i];
        if (sentence.is_code) break;
        FeatureSet features = cues_read(sentence.text).features;
        if (features & (HAS(SOLUTION) | HAS(FIXED) | HAS(WORKAROUND)) && !(features & HAS(SHORT)))
            return sentence.text.ptr + sentence.text.len > budget_end ? i : first;
        bool opens = features & (HAS(ANSWER_TITLE) | HAS(REPORT_TITLE) | HAS(COURTESY)) &&
                     features & HAS(SHORT) && !(features & HAS(LITERAL));
        first += opens && i == first && i + 1 < sentences.len;
    }
    return first;
}

// Whole sentences where that fills a fair part of the budget, and whole code blocks with the
// sentence that leads to them.
static void shorten(Arena *arena, AnswerPassage *passage, size_t budget, size_t code_budget) {
    Str text = passage->text;
    size_t bytes = length_head(text, budget).len;
    if (bytes == text.len) return;
    Sentences sentences = sentences_split(arena, text, READ_BYTES);
    size_t first =
        first_useful(sentences, passage->kind <= KIND_FIX ? text.ptr + bytes : text.ptr + text.len);
    if (first < sentences.len)
        text = str_skip(text, (size_t)(sentences.items[first].text.ptr - text.ptr));
    bytes = length_head(text, budget).len;
    size_t code_bytes = length_head(text, budget + code_budget).len;
    size_t whole = 0;
    for (size_t i = first; i < sentences.len; i++) {
        Sentence sentence = sentences.items[i];
        size_t end = (size_t)(sentence.text.ptr - text.ptr) + sentence.text.len;
        if (end > (sentence.is_code ? code_bytes : bytes)) {
            passage->cuts_code |= sentence.is_code;
            break;
        }
        whole = end;
    }
    passage->text = whole > bytes / 3 ? str_head(text, whole) : sentences_cut(text, bytes);
}

// The shortest is served first, so that what it leaves goes to the others.
void answer_fields_fit(Arena *arena, QuotedAnswer *answer) {
    bool served[ANSWER_MAX_PASSAGES] = {0};
    size_t budget = ANSWER_MAX_CHARACTERS;
    size_t code_budget = ANSWER_CODE_CHARACTERS;
    size_t count = MIN(answer->count, COUNT_OF(served));
    for (size_t waiting = count; waiting > 0; waiting--) {
        size_t next = 0;
        for (size_t i = 1; i < count; i++) {
            bool shorter = answer->passages[i].text.len < answer->passages[next].text.len;
            if (!served[i] && (served[next] || shorter)) next = i;
        }
        AnswerPassage *passage = &answer->passages[next];
        size_t share = budget / waiting;
        shorten(arena, passage, share, passage->kind <= KIND_FIX ? code_budget : 0);
        size_t length = length_of(passage->text);
        budget -= MIN(length, share);
        code_budget -= length - MIN(length, share);
        served[next] = true;
    }
}

// Takes from `*fix` what follows a title such as "Action items:".
static Str take_follow_up(Arena *arena, Str *fix, bool is_document) {
    enum { TITLE_BYTES = 120 };
    for (Str rest = *fix; rest.len;) {
        Str from_here = rest;
        Str line = str_trim(str_cut(&rest, '\n'));
        if (line.len > TITLE_BYTES || !ends_with_any(line, ":|?")) continue;
        // In a person's own text, "To prevent the crash, run:" leads to the fix.
        FoldedWords title = words_fold(arena, line);
        if (!(is_document ? words_contain : words_equal)(title, FOLLOW_UP_TITLES)) continue;
        fix->len -= from_here.len;
        return from_here;
    }
    return STR("");
}

// "Restarting did not work. Set reconnectOnError."
static Str without_failed_steps(Arena *arena, Str fix, QuotedAnswer *answer) {
    enum { OPENING_BYTES = 400 };
    Sentences sentences = sentences_split(arena, utf8_head(fix, OPENING_BYTES), OPENING_BYTES);
    for (size_t i = 0; i + 1 < sentences.len; i++) {
        Sentence sentence = sentences.items[i];
        if (sentence.is_code || !(cues_read(sentence.text).features & HAS(FAILED))) break;
        failed_steps_add(answer, (FailedStep){.text = sentence.text});
        fix = str_skip(fix, (size_t)(sentences.items[i + 1].text.ptr - fix.ptr));
    }
    return fix;
}

// "See" or "Fixed in" before a link. Any more words may be the fix itself.
static PassageKind kind_of_fix(Str fix) {
    enum { LINK_BYTES = 200 };
    if (fix.len > LINK_BYTES) return KIND_FIX;
    Cues cues = cues_read(fix);
    size_t most_words = cues.features & HAS(FIXED) ? 2 : 1;
    return cues.words <= most_words && kinds_is_link(cues) ? KIND_LINK : KIND_FIX;
}

void answer_fields_quote(Arena *arena, const Record *record, QuotedAnswer *answer) {
    static const PassageKind kinds[] = {[FINDING_WORKAROUND] = KIND_WORKAROUND,
                                        [FINDING_CAUSE] = KIND_CAUSE,
                                        [FINDING_FIX] = KIND_FIX};
    Str fix_key = record_fields[FIELD_FIX_DESCRIPTION].key;
    Str fix = record_text(record, FIELD_FIX_DESCRIPTION);
    Str follow_up = take_follow_up(arena, &fix, record_custom(record, DOCUMENT_FILE_KEY).type);
    fix = without_failed_steps(arena, fix, answer);
    add(answer, fix, fix_key, kind_of_fix(fix));
    add(answer, record_text(record, FIELD_ROOT_CAUSE), record_fields[FIELD_ROOT_CAUSE].key,
        KIND_CAUSE);
    Json custom = record->values[FIELD_CUSTOM_FIELDS];
    for (size_t i = 0; i < MIN(custom.members.len, CUSTOM_FIELDS_READ); i++) {
        JsonMember field = custom.members.items[i];
        Str text =
            json_text(field.value.type == JSON_ARRAY ? json_at(field.value, 0) : field.value);
        // Nearly every record has these, and a name takes long to read.
        if (equals_any(field.key, "status|resolution|url|authorAssociation|reporter_standing"))
            continue;
        FindingKind finding = text.len ? finding_named(field.key) : FINDING_NONE;
        if (finding) add(answer, text, field.key, kinds[finding]);
    }
    // It is the least use in an outage, so it takes little room.
    AnswerPassage planned = {.text = follow_up, .kind = KIND_FOLLOW_UP};
    shorten(arena, &planned, FOLLOW_UP_CHARACTERS, 0);
    add(answer, planned.text, fix_key, KIND_FOLLOW_UP);
    kinds_sort(answer, 0);
    answer_fields_fit(arena, answer);
}
