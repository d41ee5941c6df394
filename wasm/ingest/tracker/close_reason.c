#include "ingest/tracker/close_reason.h"

#include "base/fold.h"
#include "base/utf8.h"
#include "ingest/tracker/forge_id.h"
#include "ingest/tracker/links.h"
#include "kb/record/standing.h"
#include "search/trace/slices.h"

enum { COMMENT_READ_BYTES = 1000 };
#define CLOSING_WINDOW_SECONDS 3600.0

// Without the group in such as "status: duplicate", "lifecycle/stale" or "Resolution-By Design".
static Str verdict_of_label(Str label) {
    for (size_t i = label.len; i-- > 0;) {
        if (label.ptr[i] != ':' && label.ptr[i] != '/') continue;
        // An area's label, such as "area/upstream", tells no outcome.
        if (equals_any(FOLD_KEY(str_head(label, i)), "area|component|module|topic")) return STR("");
        if (i + 1 < label.len) label = str_skip(label, i + 1);
        break;
    }
    Str key = FOLD_KEY(label);
    if (equals_any(key, "question|support")) return STR("not_a_bug");
    if (equals_any(key, "rotten|noissueactivity|norecentactivity")) return STR("wontfix");
    // Bots put this on an issue that they lock, long after it was closed.
    if (str_is(key, "outdated")) return STR("");
    Str verdict = outcome_verdict(label);
    Str group = str_cut(&label, '-');
    bool grouped = equals_any(FOLD_KEY(group), "resolution|status|state|closed|r|s");
    return verdict.len || !grouped ? verdict : outcome_verdict(label);
}

// A duplicate outranks a fix, and a fix the rest.
static Str verdict_of_labels(Json labels) {
    Str best = {0};
    for (size_t i = 0; i < labels.members.len; i++) {
        Str verdict = verdict_of_label(json_at(labels, i).text);
        if (str_is(verdict, "duplicate")) return verdict;
        if (best.len == 0 || str_is(verdict, "code_fix")) best = verdict;
    }
    return best;
}

// Its sentences, but for questions and quoted lines, which assert nothing.
static StrList statements_of(Arena *arena, Json comment) {
    StrList statements = {0};
    Str rest = utf8_head(record_comment_text(comment), COMMENT_READ_BYTES);
    while (rest.len) {
        Str line = str_trim(str_cut(&rest, '\n'));
        while (line.len && line.ptr[0] != '>') {
            size_t len = MIN(str_find(line, STR(". ")), str_find(line, STR("? ")));
            Str sentence = str_head(line, len + 1);
            line = str_skip(line, len + 2);
            if (!str_ends_with(sentence, STR("?"))) VEC_PUSH(arena, &statements, sentence);
        }
    }
    return statements;
}

// The id that a statement such as "Closing as a duplicate of #12" names.
static Str original_in(Arena *arena, Str statement, Str repository) {
    Buf lowered = {.arena = arena};
    for (size_t i = 0; i < statement.len; i++) buf_byte(&lowered, ascii_lower(statement.ptr[i]));
    Str lower = buf_str(&lowered);
    for (Str phrases = STR("duplicate of |dupe of |dup of |duplicates |/duplicate ");
         phrases.len;) {
        Str phrase = list_next(&phrases);
        size_t at = str_find(lower, phrase);
        // It doubts it, or speaks of another issue.
        if (at == lower.len || contains_any(str_head(lower, at), "not|n't|n’t|possib|potential|"
                                                                 "may|might|could|perhaps|#")) {
            continue;
        }
        Str rest = str_trim(str_skip(statement, at + phrase.len));
        if (!take_text(&rest, STR("["))) take_text(&rest, STR("issue "));
        Str reference = before_first(rest, " ]");
        if (contains_any(reference, "#|://")) return forge_issue_id(arena, repository, reference);
    }
    return STR("");
}

static Str verdict_of_statement(Str statement) {
    static const struct {
        const char *verdict, *phrases;
    } rows[] = {
        {"", "notfixed|ntfixed|notbeenfixed|ntbeenfixed|befixedin|ifthis|ifit|ifyou|ifthe"},
        {"code_fix", "fixedin|fixedby|fixedwith|fixedvia|fixednow|nowfixed|beenfixed|isfixed|"
                     "wasfixed|resolvedin|resolvedby|releasedin"},
        {"duplicate", "closingasduplicate|closingasaduplicate|closedasaduplicate"},
        {"not_a_bug", "notabug|asintended|asdesigned|bydesign|expectedbehavio|intendedbehavio"},
        {"needs_info", "cannotreproduce|cantreproduce|unabletoreproduce|couldnotreproduce|"
                       "couldntreproduce|noresponse|lackofresponse|lackofinformation"},
        {"wontfix", "wontfix|willnotfix|outofscope|notplanned|inactivity|inactivefor|asstale|"
                    "beenstale|stalled|noactivity|norecentactivity|quietdays|withoutactivity"},
    };
    Str key = FOLD_KEY(statement);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (contains_any(key, rows[i].phrases)) return str_from(rows[i].verdict);
    }
    return STR("");
}

static Json teams_comments(const Ticket *ticket) {
    Json comments = json_of(JSON_ARRAY);
    for (size_t i = 0; i < ticket->comments.members.len; i++) {
        Json comment = json_at(ticket->comments, i);
        if (standing_of_comment(comment) != STANDING_OUTSIDER)
            json_push(ticket->arena, &comments, comment);
    }
    return comments;
}

// Those made about when it was closed; or else the last one before that.
static Json closing_comments(const Ticket *ticket, Json comments) {
    double closed_at = record_number(&ticket->record, FIELD_RESOLVED_AT);
    Json closing = json_of(JSON_ARRAY);
    for (size_t i = comments.members.len; i-- > 0;) {
        Json comment = json_at(comments, i);
        double at = 0;
        bool dated = closed_at > 0 && date_parse(json_get(comment, "created").text,
                                                 ticket->options.date_order, &at) == DATE_READ;
        if (dated && at > closed_at + CLOSING_WINDOW_SECONDS) continue;
        bool near = dated && at >= closed_at - CLOSING_WINDOW_SECONDS;
        if (near || closing.members.len == 0) json_push(ticket->arena, &closing, comment);
        if (!near) break;
    }
    return closing;
}

static bool link_named_original(Ticket *ticket, Json comments, Str repository) {
    for (size_t i = 0; i < comments.members.len; i++) {
        StrList statements = statements_of(ticket->arena, json_at(comments, i));
        for (size_t j = 0; j < statements.len; j++) {
            Str original = original_in(ticket->arena, statements.items[j], repository);
            if (original.len == 0 || str_equal(original, ticket_id(ticket))) continue;
            links_add(ticket, STR(LINK_DUPLICATES), original);
            return true;
        }
    }
    return false;
}

// Any word of a fix outranks the rest.
static Str verdict_of_comments(Arena *arena, Json comments) {
    Str best = {0};
    for (size_t i = 0; i < comments.members.len; i++) {
        StrList statements = statements_of(arena, json_at(comments, i));
        for (size_t j = 0; j < statements.len; j++) {
            Str verdict = verdict_of_statement(statements.items[j]);
            if (best.len == 0 || str_is(verdict, "code_fix")) best = verdict;
        }
    }
    return best;
}

void close_reason_judge(Ticket *ticket, Str repository) {
    Json *values = ticket->record.values;
    Outcome outcome = ticket_outcome(ticket);
    if (outcome.progress != PROGRESS_CLOSED || values[FIELD_VERDICT].type) return;
    bool declined = outcome.verdict.len && !str_is(outcome.verdict, "code_fix");
    if (!declined && (values[FIELD_PR_LINK].type || values[FIELD_COMMIT_HASH].type)) {
        values[FIELD_VERDICT] = json_word("code_fix");
        return;
    }
    Json comments = teams_comments(ticket);
    Json closing = closing_comments(ticket, comments);
    Str labelled = verdict_of_labels(values[FIELD_LABELS]);
    Str told = verdict_of_comments(ticket->arena, closing);
    bool marked = str_is(outcome.verdict, "duplicate") || str_is(labelled, "duplicate");
    if (links_original(ticket).len || link_named_original(ticket, closing, repository) ||
        (marked && link_named_original(ticket, comments, repository)) || marked) {
        values[FIELD_VERDICT] = json_word("duplicate");
        return;
    }
    // A label such as "stale" often outlives its reason.
    Str verdict = labelled.len && (declined || !str_is(told, "code_fix")) ? labelled : told;
    if (verdict.len && !(declined && str_is(verdict, "code_fix")))
        values[FIELD_VERDICT] = json_string(verdict);
}
