#include "kb/tools/splitting.h"

#include "kb/record/identity.h"
#include "kb/store/revisions.h"
#include "search/query/analysis.h"
#include "search/rank/feedback.h"
#include "search/text/likeness.h"

enum { MOST_MEMBERS_READ = 300 };
static const float least_likeness = 0.5F;

typedef struct {
    WordSet title, whole;
} Symptom;

static Symptom symptom_of(Arena *arena, Str text) {
    Str rest = text = feedback_question(arena, text);
    return (Symptom){word_set_of(arena, str_cut(&rest, '\n')), word_set_of(arena, text)};
}

static float likeness(Symptom a, Symptom b) {
    float whole = likeness_of(a.whole, b.whole);
    // Copies have one title, and differ further down.
    return MAX(whole, (likeness_of(a.title, b.title) * 3 + whole) / 4);
}

typedef struct {
    Str id;
    Symptom symptom;
    bool is_duplicate;
} Member;

static Status read_member(Transaction *txn, Arena *arena, uint32_t key, Member *member) {
    Record record;
    TRY(revisions_read(txn, arena, key, &record));
    Str text = str_format(arena, "%.*s\n%.*s", STR_ARG(record_text(&record, FIELD_SUMMARY)),
                          STR_ARG(record_text(&record, FIELD_DESCRIPTION)));
    *member = (Member){record_text(&record, FIELD_TICKET_ID), symptom_of(arena, text),
                       record_originals(arena, &record).len > 0};
    return arena_status(arena);
}

static bool is_named(const Analysis *question, Str id) {
    for (size_t i = 0; i < question->ids.len; i++) {
        if (str_equal_blind(question->ids.items[i], id)) return true;
    }
    return false;
}

Status splitting_find(Transaction *txn, const Groups *groups, const Group *group, uint32_t reported,
                      Str question, Leavers *leavers) {
    Arena *arena = txn->arena;
    Member own;
    Analysis analysis;
    TRY(read_member(txn, arena, reported, &own));
    TRY(analysis_of(arena, question, &analysis));
    Symptom asked = symptom_of(arena, question);
    *leavers = (Leavers){.apart_from = own.id};
    Str other = STR("");
    bool all_can_leave = true;
    for (size_t i = 0; i < MIN(group->size, MOST_MEMBERS_READ); i++) {
        SCRATCH(scratch, arena);
        uint32_t key = corpus_key(groups->corpus, group_member(groups, group, i));
        Member member;
        if (key == reported) continue;
        TRY(read_member(txn, &scratch, key, &member));
        float near = likeness(asked, member.symptom);
        bool is_asked = near >= least_likeness && near > likeness(asked, own.symptom) &&
                        near > likeness(member.symptom, own.symptom);
        if (!is_asked && !is_named(&analysis, member.id)) continue;
        if (!other.len) other = str_copy(arena, member.id);
        // A link is kept by the duplicate, so its original cannot undo it.
        all_can_leave &=
            leavers->count < MOST_LEAVERS && (member.is_duplicate || !own.is_duplicate);
        if (all_can_leave) leavers->keys[leavers->count++] = key;
    }
    if (!all_can_leave) *leavers = (Leavers){{reported}, 1, other};
    return arena_status(arena);
}
