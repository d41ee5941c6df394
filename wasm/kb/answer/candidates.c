#include "kb/answer/candidates.h"

#include "base/date.h"
#include "base/sort.h"
#include "kb/answer/candidate.h"
#include "kb/answer/confirmation.h"
#include "kb/answer/eligibility.h"
#include "kb/answer/sections.h"
#include "kb/answer/words.h"
#include "kb/record/bots.h"
#include "kb/record/standing.h"

enum {
    DESCRIPTION_BYTES = 12000,
    ALL_COMMENTS_BYTES = 60000,
    COMMENT_MAX_BYTES = 6000,
    FIRST_COMMENTS = 10,
    LAST_COMMENTS = 20,
    MIDDLE_COMMENTS = 10, // The likeliest of those between, each with the reply to it.
    COMMENTS_READ = FIRST_COMMENTS + LAST_COMMENTS + 2 * MIDDLE_COMMENTS,
    SKIMMED_BYTES = 200000,
    OPENING_SENTENCES = 4,
    DISCUSSION_COMMENTS = 5,
};

static const double RESOLUTION_SECONDS = 900;

// A comment, or the description.
typedef struct {
    size_t first, end;   // Its candidates.
    FeatureSet cues;     // Of any of them.
    FeatureSet features; // For all of them.
    bool after_resolution;
    bool has_substance;
    bool by_outsider;
    bool follows_gap; // The comment before it was not read.
} Part;

typedef struct {
    Arena *arena;
    const Record *record;
    QuotableList candidates;
    // The description, then people's comments.
    Part parts[1 + 2 * COMMENTS_READ];
    size_t count;
    bool is_fixed;
    bool is_settled; // Resolved, and not for want of activity or information.
} Thread;

bool candidates_is_resolved(const Record *record) {
    return equals_any_blind(json_text(record_custom(record, "status")),
                            "closed|resolved|done|verified|completed") ||
           record_text(record, FIELD_VERDICT).len || record_number(record, FIELD_RESOLVED_AT) > 0;
}

static Part read_part(Thread *thread, size_t number, Str text, size_t bytes, Standing standing) {
    Sentences sentences = sentences_split(thread->arena, text, bytes);
    Part part = {.first = thread->candidates.len, .by_outsider = standing == STANDING_OUTSIDER};
    bool blames = false;
    for (size_t i = 0; i < sentences.len; i++) {
        Sentence sentence = sentences.items[i];
        Cues cues = sentence.is_code ? (Cues){.features = HAS(CODE)} : cues_read(sentence.text);
        // The changes that a report mentions are its background, unless it says otherwise.
        if (number == 0 && !(cues.features & STRONG_CUES)) cues.features &= ~HAS(CHANGE);
        if (cues.features & HAS(QUESTION) && !thread->is_fixed) cues.features &= ~HAS(CHANGE);
        // So is a link on the line under "This was caused by".
        bool is_blamed = blames && !sentence.starts_paragraph && cues.words == 0;
        if (is_blamed) cues = (Cues){.features = HAS(REFERENCE)};
        blames = cues.features & HAS(CAUSE) && !(cues.features & (HAS(FIXED) | HAS(SOLUTION)));
        VEC_PUSH(thread->arena, &thread->candidates,
                 (Quotable){sentence, cues, number, .by_outsider = part.by_outsider});
        part.cues |= cues.features;
    }
    part.end = thread->candidates.len;
    return part;
}

static void read_comment(Thread *thread, size_t number, Json comment, size_t bytes,
                         bool follows_gap) {
    Str author = json_text_at(comment, "author");
    double written = 0;
    bool dated =
        date_parse(json_text_at(comment, "created"), DATE_ORDER_UNKNOWN, &written) == DATE_READ;
    double late = written - record_number(thread->record, FIELD_RESOLVED_AT);
    bool at_resolution = dated && late > -RESOLUTION_SECONDS && late < RESOLUTION_SECONDS;
    bool is_bot = bots_wrote(comment);
    // A bot's comment is read only for whether it closed the ticket as stale.
    if (is_bot && !at_resolution) return;
    Part part = read_part(thread, number, record_comment_text(comment), bytes,
                          standing_of_comment(comment));
    if (at_resolution && !part.by_outsider && part.cues & HAS(BOILERPLATE) &&
        !(part.cues & HAS(FIXED)))
        thread->is_settled = false;
    if (is_bot) {
        thread->candidates.len = part.first;
        return;
    }
    part.follows_gap = follows_gap;
    part.after_resolution = dated && late >= RESOLUTION_SECONDS;
    if (at_resolution) part.features |= HAS(AT_RESOLUTION);
    if (author.len && str_equal(author, record_text(thread->record, FIELD_REPORTER)))
        part.features |= HAS(BY_REPORTER);
    else if (standing_of_comment(comment) == STANDING_MEMBER)
        part.features |= HAS(BY_MEMBER);
    if (part.cues & HAS(CHANGE)) part.features |= HAS(COMMENT_LINKS_CHANGE);
    if (part.cues & HAS(VERIFIED)) part.features |= HAS(COMMENT_VERIFIES);
    if (part.cues & HAS(NO_REPRO)) part.features |= HAS(COMMENT_CANNOT_REPRODUCE);
    if (part.cues & (HAS(REQUEST) | HAS(QUESTION) | HAS(SYMPTOM) | HAS(SETBACK)))
        part.features |= HAS(COMMENT_ASKS);
    thread->parts[thread->count++] = part;
}

static void judge_part(Thread *thread, Part *part) {
    if (part->first == part->end) return;
    Quotable *items = thread->candidates.items + part->first;
    size_t count = part->end - part->first;
    sections_mark(items, count);
    eligibility_decide(items, count, thread->is_settled);
    for (size_t i = 0; i < count; i++) {
        Cues cues = items[i].cues;
        part->has_substance |=
            items[i].eligibility == QUOTE_ALONE &&
            (!(cues.features & HAS(SHORT)) || cues.features & (ANSWER_CUES | HAS(REFERENCE)));
    }
}

static void mark_last_word(Thread *thread, bool before_resolution, bool of_team,
                           FeatureSet features) {
    for (size_t i = thread->count; i-- > 1;) {
        Part *part = &thread->parts[i];
        if ((before_resolution && part->after_resolution) || (of_team && part->by_outsider))
            continue;
        if (part->has_substance) {
            // Unless the reporter closed it, their last word is as a rule one more detail.
            bool reports =
                part->features & HAS(BY_REPORTER) && !(part->features & HAS(AT_RESOLUTION));
            part->features |= reports ? HAS(LAST_WORD) : features;
            // A discussion that only ran dry has no closing word.
            if (!(part->features & (HAS(AT_RESOLUTION) | HAS(THANKED) | HAS(ACKNOWLEDGED))))
                part->features &= ~HAS(LAST_WORD_ON_FORGE);
            return;
        }
        // It ended with a request that nobody answered.
        if (!part->after_resolution &&
            part->cues & (HAS(NO_REPRO) | HAS(REQUEST) | HAS(BOILERPLATE)))
            return;
    }
}

// The candidate that opens the reply with "that did not help", and names no step of its own; or 0.
// Of outsiders, only the reporter can say so of the team's advice.
static size_t rejection_in(const Thread *thread, const Part *reply, const Part *advice) {
    enum { BARE_WORDS = 9 };
    bool may = !reply->by_outsider || advice->by_outsider || reply->features & HAS(BY_REPORTER);
    if (!may || reply->cues & (HAS(ACKNOWLEDGES) | HAS(SOLUTION))) return 0;
    for (size_t i = reply->first; i < MIN(reply->end, reply->first + 2); i++) {
        Cues cues = thread->candidates.items[i].cues;
        bool fails = cues.features & HAS(FAILED) ||
                     (cues.features & HAS(SETBACK) && reply->features & HAS(BY_REPORTER));
        if (fails && cues.words <= BARE_WORDS && !(cues.features & HAS(LITERAL))) return i;
    }
    return 0;
}

// The change that closed the ticket stands, since the reporter may not have run it yet.
static void reject(Thread *thread, size_t rejection, const Part *advice) {
    Quotable *items = thread->candidates.items;
    for (size_t i = advice->first; i < advice->end; i++) {
        if (!(items[i].cues.features & STEP_CUES) || items[i].cues.features & HAS(CHANGE)) continue;
        items[i].eligibility = QUOTE_NEVER;
        items[i].rejected_by = rejection;
    }
}

static void mark_replies(Thread *thread) {
    for (size_t i = 2; i < thread->count; i++) {
        const Part *reply = &thread->parts[i];
        Part *before = &thread->parts[i - 1];
        if (reply->follows_gap) continue;
        size_t rejection = rejection_in(thread, reply, before);
        if (rejection) reject(thread, rejection, before);
        FeatureSet doubts = HAS(SYMPTOM) | HAS(SETBACK) | HAS(FAILED) | HAS(QUESTION) |
                            HAS(NO_REPRO) | HAS(VERIFIED);
        if (reply->cues & doubts) continue;
        if (reply->cues & HAS(ACKNOWLEDGES)) before->features |= HAS(ACKNOWLEDGED);
        bool is_content = reply->cues & HAS(COURTESY) || reply->features & HAS(AT_RESOLUTION);
        if (is_content && reply->features & ~before->features & HAS(BY_REPORTER))
            before->features |= HAS(THANKED);
    }
}

static void mark_first_reply(Thread *thread) {
    for (size_t i = 1; i < thread->count; i++) {
        Part *part = &thread->parts[i];
        if (!part->has_substance || part->features & HAS(BY_REPORTER)) continue;
        part->features |= HAS(FIRST_REPLY);
        return;
    }
}

static void mark_topic(Thread *thread) {
    enum { TOPIC_LETTERS = 4, MOST_WORDS = 16, SHARED_WORDS = 2 };
    Str topic[MOST_WORDS];
    size_t count = 0;
    Str summary = record_text(thread->record, FIELD_SUMMARY);
    for (Word word; count < MOST_WORDS && word_next(&summary, &word);) {
        if (word.text.len >= TOPIC_LETTERS) topic[count++] = word.text;
    }
    for (size_t i = thread->parts[0].end; i < thread->candidates.len; i++) {
        Quotable *candidate = &thread->candidates.items[i];
        if (candidate->sentence.is_code || candidate->eligibility == QUOTE_NEVER) continue;
        unsigned shared = 0;
        Str rest = candidate->sentence.text;
        for (Word word; word_next(&rest, &word);) {
            for (size_t at = 0; at < count; at++)
                shared |= (unsigned)str_equal_blind(word.text, topic[at]) << at;
        }
        if (__builtin_popcount(shared) >= SHARED_WORDS) candidate->cues.features |= HAS(ON_TOPIC);
    }
}

static void mark_places(QuotableList all, Part part) {
    size_t strong = 0;
    for (size_t i = part.first; i < part.end; i++)
        strong += (all.items[i].cues.features & STRONG_CUES) != 0;
    size_t place = 0;
    for (size_t i = part.first; i < part.end; i++) {
        FeatureSet *features = &all.items[i].cues.features;
        *features |= part.features | HAS(ALWAYS);
        if (i > part.first && all.items[i - 1].cues.features & STRONG_CUES)
            *features |= HAS(AFTER_ANSWER);
        if (part.features & HAS(IN_DESCRIPTION) || all.items[i].eligibility == QUOTE_NEVER)
            continue;
        if (strong > ((*features & STRONG_CUES) != 0)) *features |= HAS(COMMENT_ANSWERS);
        if (place == 0) *features |= HAS(OPENS_COMMENT);
        if (place++ >= OPENING_SENTENCES) *features |= HAS(DEEP_IN_COMMENT);
    }
}

static bool is_outsiders(Json comment) { return standing_of_comment(comment) == STANDING_OUTSIDER; }

typedef struct {
    size_t index;
    int promise;
} Skimmed;

static int most_promising(const void *left, const void *right) {
    return ORDER(((const Skimmed *)right)->promise, ((const Skimmed *)left)->promise);
}

// The most cues of an answer that one of the comment's sentences has, the strong ones twice.
static int skim(Arena *arena, Json comment, size_t bytes) {
    SCRATCH(scratch, arena);
    Sentences sentences = sentences_split(&scratch, record_comment_text(comment), bytes);
    int most = 0;
    for (size_t i = 0; i < sentences.len && !bots_wrote(comment); i++) {
        if (sentences.items[i].is_code) continue;
        FeatureSet cues = cues_read(sentences.items[i].text).features;
        int promise = __builtin_popcountll(cues & ANSWER_CUES) +
                      __builtin_popcountll(cues & (STRONG_CUES | HAS(CHANGE))) -
                      __builtin_popcountll(cues & (TRAFFIC_CUES | HAS(HEDGE)));
        most = MAX(most, promise);
    }
    return most;
}

// Sets in `bytes` how much to read of each of the team's comments, or of outsiders'.
static void choose_comments(Arena *arena, Json comments, bool of_outsiders, size_t *bytes) {
    SCRATCH(scratch, arena);
    VEC(size_t) side = {0};
    for (size_t i = 0; i < comments.members.len; i++) {
        if (is_outsiders(json_at(comments, i)) == of_outsiders) VEC_PUSH(&scratch, &side, i);
    }
    if (side.len == 0) return;
    size_t share = MIN(ALL_COMMENTS_BYTES / MIN(side.len, COMMENTS_READ), COMMENT_MAX_BYTES);
    VEC(Skimmed) middle = {0};
    for (size_t i = 0; i < side.len; i++) {
        if (side.len <= COMMENTS_READ || i < FIRST_COMMENTS || i + LAST_COMMENTS >= side.len) {
            bytes[side.items[i]] = share;
            continue;
        }
        int promise = skim(&scratch, json_at(comments, side.items[i]), SKIMMED_BYTES / side.len);
        if (promise > 0) VEC_PUSH(&scratch, &middle, (Skimmed){i, promise});
    }
    sort_items(&scratch, middle.items, middle.len, sizeof *middle.items, most_promising);
    for (size_t i = 0; i < MIN(middle.len, MIDDLE_COMMENTS); i++) {
        size_t index = side.items[middle.items[i].index];
        bytes[index] = share;
        bytes[index + 1] = MAX(bytes[index + 1], share);
    }
}

// The team's comments and outsiders' are counted apart, so that no flood can push out the team's.
static void read_thread(Thread *thread) {
    Json comments = record_comments(thread->record);
    Str description = record_text(thread->record, FIELD_DESCRIPTION);
    thread->parts[thread->count++] =
        read_part(thread, 0, description, DESCRIPTION_BYTES, standing_of_reporter(thread->record));
    size_t *bytes = arena_zeroed(thread->arena, comments.members.len, sizeof *bytes);
    if (!bytes) return;
    choose_comments(thread->arena, comments, false, bytes);
    choose_comments(thread->arena, comments, true, bytes);
    for (size_t i = 0; i < comments.members.len; i++) {
        if (bytes[i])
            read_comment(thread, i + 1, json_at(comments, i), bytes[i], i && !bytes[i - 1]);
    }
}

QuotableList candidates_find(Arena *arena, const Record *record) {
    Str verdict = record_text(record, FIELD_VERDICT);
    Thread thread = {.arena = arena,
                     .record = record,
                     .is_fixed = str_is(verdict, "code_fix"),
                     .is_settled =
                         candidates_is_resolved(record) && !str_is(verdict, "needs_info")};
    read_thread(&thread);
    for (size_t i = 0; i < thread.count; i++) judge_part(&thread, &thread.parts[i]);
    bool on_forge = str_contains(record_text(record, FIELD_TICKET_ID), STR("#"));
    bool is_only_text = thread.count == 1 && thread.is_fixed && !on_forge;
    thread.parts[0].features = HAS(IN_DESCRIPTION) | (is_only_text ? HAS(ONLY_TEXT) : 0);
    mark_replies(&thread);
    mark_topic(&thread);
    if (on_forge || !thread.is_fixed) mark_first_reply(&thread);
    if (thread.is_settled) {
        // On a forge, whoever closes an issue usually says why, and so does whoever declines one.
        // On a ticket that was fixed in Jira, a tester has the last word.
        bool is_declined =
            verdict.len && equals_any(verdict, "not_a_bug|wontfix|dependency|user_error");
        FeatureSet last = HAS(LAST_WORD) | (on_forge ? HAS(LAST_WORD_ON_FORGE) : 0) |
                          (is_declined ? HAS(LAST_WORD_ON_DECLINED) : 0);
        // An outsider who writes later does not take it from the team.
        for (int of_team = 0; of_team < 2; of_team++) {
            mark_last_word(&thread, true, of_team, last);
            mark_last_word(&thread, false, of_team, last);
        }
    }
    for (size_t i = 1; thread.count > DISCUSSION_COMMENTS && i < thread.count; i++) {
        if (!(thread.parts[i].features & HAS(LAST_WORD)))
            thread.parts[i].features |= HAS(IN_DISCUSSION);
    }
    for (size_t i = 0; i < thread.count; i++) mark_places(thread.candidates, thread.parts[i]);
    confirmation_mark(arena, record, thread.candidates);
    return thread.candidates;
}
