#include "kb/answer/confirmation.h"

#include "base/buf.h"
#include "base/date.h"
#include "base/fold.h"
#include "kb/answer/words.h"
#include "kb/record/standing.h"

#define REMEDIES "workaround|fix|solution|suggestion"
#define DOUBTS                                                                                     \
    "not|no|never|nobody|nothing|dont|doesnt|didnt|isnt|wasnt|wont|cant|cannot|shouldnt|but|"      \
    "still|fails|however|though|although|unless|if|whether|instead|rather|maybe|might|may|"        \
    "perhaps|probably|"                                                                            \
    "doubt|hope|check|see|test|verify|says|said|claims|only|avoid|unsafe|insecure|dangerous|"      \
    "risky|"                                                                                       \
    "malware|malicious|scam|spam|wrong|breaks|broke|another|other|different|my|our"

typedef struct {
    size_t number;
    Str quoted, mentioned;
    bool affirms, names_remedy, doubts;
} Reply;

// "That worked", "the workaround fixes it", "this is the right fix", "I can confirm the fix". "It
// works" and "confirmed" alone are as often said of the program and of the bug.
static void read_sentence(const Quotable *candidate, Reply *reply) {
    FeatureSet other_business = HAS(QUESTION) | HAS(CHANGE) | HAS(CODE) | HAS(NO_BUG) | HAS(HEDGE) |
                                HAS(REQUEST) | HAS(DUPLICATE);
    Str rest = candidate->sentence.text;
    reply->doubts |= candidate->cues.features & other_business || str_ends_with(rest, STR(":"));
    bool names_remedy = false;
    enum { OTHER, POINTER, REMEDY, APPROVAL } before = OTHER;
    for (Word word; !reply->doubts && word_next(&rest, &word);) {
        Str key = FOLD_KEY(word.text);
        reply->doubts |=
            equals_any(key, DOUBTS) || word.kind == WORD_CODE || word.kind == WORD_LINK;
        if (equals_any(key, "the|a|indeed|really|also|above|does")) continue;
        bool is_remedy = equals_any(key, REMEDIES);
        if (before == APPROVAL && equals_any(key, "this|that|your")) continue;
        bool works = equals_any(key, "works|worked|fixes|fixed|solves|solved|resolves|resolved");
        if ((works && (before == POINTER || before == REMEDY)) ||
            (is_remedy && before == APPROVAL)) {
            reply->affirms = true;
            names_remedy |= before != POINTER;
        }
        before = is_remedy                                            ? REMEDY
                 : equals_any(key, "that|this")                       ? POINTER
                 : equals_any(key, "right|correct|confirm|confirmed") ? APPROVAL
                                                                      : OTHER;
    }
    // "Can confirm" and "works for me" speak of the bug, unless they name a remedy.
    reply->doubts |= !names_remedy && candidate->cues.features & (HAS(SYMPTOM) | HAS(NO_REPRO));
    reply->names_remedy |= names_remedy;
}

static void read_addressee(Arena *arena, Str text, Reply *reply) {
    Buf quoted = {.arena = arena};
    while (text.len) {
        Str line = str_cut(&text, '\n');
        if (str_starts_with(line, STR(">"))) {
            buf_join(&quoted, "\n", str_skip(line, str_starts_with(line, STR("> ")) ? 2 : 1));
            continue;
        }
        for (str_cut(&line, '@'); line.len; str_cut(&line, '@')) {
            size_t len = 0;
            while (len < line.len && (ascii_is_alnum(line.ptr[len]) || line.ptr[len] == '-')) len++;
            reply->doubts |=
                reply->mentioned.len && !str_equal(reply->mentioned, str_head(line, len));
            reply->mentioned = str_head(line, len);
        }
    }
    reply->quoted = buf_str(&quoted);
}

static Json comment_at(const Record *record, size_t part) {
    return part ? json_at(record_comments(record), part - 1) : json_of(JSON_ABSENT);
}

static bool is_edited_since(const Record *record, size_t part, size_t reply) {
    Json edited =
        part ? json_get(comment_at(record, part), "edited") : record_custom(record, "lastEditedAt");
    Str replied = json_text(json_get(comment_at(record, reply), "created"));
    double edited_at = 0;
    double replied_at = 0;
    return edited.type &&
           (date_parse(json_text(edited), DATE_ORDER_UNKNOWN, &edited_at) != DATE_READ ||
            date_parse(replied, DATE_ORDER_UNKNOWN, &replied_at) != DATE_READ ||
            edited_at > replied_at);
}

// The one text that a reply without a quotation can mean; or else the reply's own number.
static size_t part_meant(const Record *record, QuotableList earlier, Reply reply) {
    size_t meant = reply.number;
    for (size_t i = earlier.len; i-- > 0;) {
        const Quotable *candidate = &earlier.items[i];
        size_t part = candidate->part;
        Str author = part ? json_text(json_get(comment_at(record, part), "author"))
                          : record_text(record, FIELD_REPORTER);
        if (reply.mentioned.len && !str_equal_blind(author, reply.mentioned)) continue;
        bool proposes = candidate->cues.features & (ANSWER_CUES | HAS(IN_ANSWER_SECTION));
        if (part == meant || !proposes || (part == 0 && !reply.names_remedy)) continue;
        if (meant != reply.number) return reply.number;
        meant = part;
    }
    bool follows =
        meant + 1 == reply.number && !json_get(comment_at(record, meant), "before_hidden").type;
    return reply.mentioned.len || follows ? meant : reply.number;
}

static void confirm(const Record *record, QuotableList earlier, Reply reply) {
    size_t meant = reply.quoted.len ? reply.number : part_meant(record, earlier, reply);
    for (size_t i = 0; i < earlier.len; i++) {
        Quotable *candidate = &earlier.items[i];
        bool is_meant =
            candidate->part == meant || str_contains(reply.quoted, candidate->sentence.text);
        if (candidate->by_outsider && !candidate->confirmed_by && is_meant &&
            !is_edited_since(record, candidate->part, reply.number)) {
            candidate->confirmed_by = reply.number;
        }
    }
}

void confirmation_mark(Arena *arena, const Record *record, QuotableList candidates) {
    bool after_outsider = false;
    for (size_t first = 0, end = 0; first < candidates.len; first = end) {
        Reply reply = {.number = candidates.items[first].part};
        Json comment = comment_at(record, reply.number);
        after_outsider |= candidates.items[first].by_outsider;
        bool may_confirm = after_outsider && standing_of_comment(comment) == STANDING_MEMBER;
        for (; end < candidates.len && candidates.items[end].part == reply.number; end++) {
            if (may_confirm && !reply.doubts) read_sentence(&candidates.items[end], &reply);
        }
        if (!reply.affirms || reply.doubts) continue;
        read_addressee(arena, record_comment_text(comment), &reply);
        if (!reply.doubts)
            confirm(record, (QuotableList){.items = candidates.items, .len = first}, reply);
    }
}
