// kb/tools/likely_groups.c: likely groups, by their titles and their vectors.
#include "base/sort.h"
#include "kb/record/identity.h"
#include "kb/record/reports.h"
#include "kb/record/value.h"
#include "kb/tools/likely.h"
#include "kb/tools/resolution.h"
#include "kb/vectors/vectors.h"
#include "search/text/likeness.h"

enum { LEAST_WORDS = 3, MOST_GROUPS = 10, COMPARED_MEMBERS = 8, SHOWN_MEMBERS = 5 };

// Of two titles, with vectors and without; and of the two records' vectors.
static const float least_likeness = 0.7F, least_likeness_alone = 0.85F;
static const float least_cosine = 0.7F, least_cosine_of_one_title = 0.6F;

// One record, which stands for all that are grouped with it.
typedef struct {
    Place place;
    WordSet title;
    uint64_t bits; // One for each of its words.
    bool is_taken;
    // The rest is read only once its title is like another.
    bool is_read, is_failure;
    Str id, vector;
    StrList apart; // The ids, and the first lines, of what it was said not to be the same as.
    Json summary;
} Entry;

typedef VEC(Entry) Entries;

typedef struct {
    VEC(uint32_t) members; // Places among the entries, the newest first.
} Likely;

static size_t word_count(WordSet set) { return set.words.len + set.numbers.len; }

static Status read_entries(Transaction *txn, Arena *arena, const Corpus *corpus, Filter filter,
                           Entries *entries) {
    const char *selected = NULL;
    Places newest = {0};
    Groups groups;
    TRY(corpus_select(arena, corpus, filter, &selected));
    TRY(newest_documents(arena, corpus, selected, NULL, RECENT_RECORDS, &newest, &(size_t){0}));
    TRY(groups_start(arena, corpus, selected, &groups));
    for (size_t i = 0; i < newest.len; i++) {
        SCRATCH(scratch, arena);
        Place place = newest.items[i];
        size_t known = groups.all.len;
        Identity identity;
        Record record;
        TRY(corpus_identity(corpus, place.document, &identity));
        if (identity.is_change) continue;
        TRY(groups_find(&groups, place.document, &(uint32_t){0}));
        if (groups.all.len == known) continue;
        TRY(revisions_read_fields(txn, &scratch, place.key, (FieldId[]){FIELD_SUMMARY, FIELD_COUNT},
                                  &record));
        Entry entry = {.place = place,
                       .title = word_set_of(arena, record_text(&record, FIELD_SUMMARY))};
        for (size_t j = 0; j < entry.title.words.len; j++)
            entry.bits |= 1ULL << entry.title.words.items[j] % 64;
        if (word_count(entry.title) >= LEAST_WORDS) VEC_PUSH(arena, entries, entry);
    }
    return arena_status(arena);
}

static Status read_entry(Transaction *txn, Arena *arena, Entry *entry) {
    if (entry->is_read) return STATUS_OK;
    SCRATCH(scratch, arena);
    Record record;
    Reports reports = {0};
    VectorSource vectors = vectors_source(txn);
    TRY(resolution_read(txn, &scratch, entry->place.key, &record));
    TRY(vectors.read(vectors.source, entry->place.key, &entry->vector));
    entry->is_read = true;
    entry->is_failure = record_tells_failure(&record);
    entry->id = str_copy(arena, record_text(&record, FIELD_TICKET_ID));
    entry->summary = json_copy(arena, resolution_summary(&scratch, &record));
    StrList apart = reports_apart_from(&scratch, &record);
    reports_read(&scratch, &record, &reports);
    for (size_t i = 0; i < reports.len; i++) {
        if (reports.items[i].kind == REPORT_NOT_THE_SAME)
            VEC_PUSH(&scratch, &apart, str_cut(&reports.items[i].description, '\n'));
    }
    for (size_t i = 0; i < apart.len; i++)
        VEC_PUSH(arena, &entry->apart, str_copy(arena, str_trim(apart.items[i])));
    return arena_status(arena);
}

static bool is_told_apart(const Entry *a, const Entry *b) {
    for (size_t i = 0; i < a->apart.len; i++) {
        if (str_equal_blind(a->apart.items[i], b->id) ||
            str_equal_blind(a->apart.items[i], b->summary.text))
            return true;
    }
    return false;
}

// A title that only adds words to another is as a rule the same failure. One that swaps a word or a
// number, such as Android for iOS or 404 for 503, is as a rule another, however near its vector.
static bool only_adds(const Entry *a, const Entry *b) {
    if (a->bits & ~b->bits && b->bits & ~a->bits) return false;
    size_t shared = hashes_shared(a->title.words, b->title.words) +
                    hashes_shared(a->title.numbers, b->title.numbers);
    return shared == MIN(word_count(a->title), word_count(b->title));
}

static Status are_alike(Transaction *txn, Arena *arena, Entry *a, Entry *b, bool *alike) {
    *alike = false;
    float likeness = only_adds(a, b) ? likeness_of(a->title, b->title) : 0;
    if (likeness < least_likeness) return STATUS_OK;
    TRY(read_entry(txn, arena, a));
    TRY(read_entry(txn, arena, b));
    if (!a->is_failure || !b->is_failure || is_told_apart(a, b) || is_told_apart(b, a))
        return STATUS_OK;
    float least = likeness == 1 ? least_cosine_of_one_title : least_cosine;
    *alike = a->vector.len && a->vector.len == b->vector.len
                 ? vector_cosine(a->vector, b->vector) >= least
                 : likeness >= least_likeness_alone;
    return STATUS_OK;
}

// Each member must be like the others, or a short title would join all that begin with it.
static Status gather(Transaction *txn, Arena *arena, Entries entries, uint32_t first,
                     Likely *group) {
    VEC_PUSH(arena, &group->members, first);
    for (uint32_t i = first + 1; i < entries.len && !arena->failed; i++) {
        bool alike = !entries.items[i].is_taken;
        for (size_t j = 0; alike && j < MIN(group->members.len, COMPARED_MEMBERS); j++)
            TRY(are_alike(txn, arena, &entries.items[group->members.items[j]], &entries.items[i],
                          &alike));
        entries.items[i].is_taken |= alike;
        if (alike) VEC_PUSH(arena, &group->members, i);
    }
    return arena_status(arena);
}

static Json day_of(Arena *arena, const Entry *entry) {
    return json_string(value_day(arena, entry->place.time));
}

static Json show_group(Arena *arena, Entries entries, Likely group) {
    const Entry *oldest = &entries.items[group.members.items[group.members.len - 1]];
    Json others = json_of(JSON_ARRAY);
    for (size_t i = 0; i < MIN(group.members.len - 1, SHOWN_MEMBERS); i++) {
        const Entry *entry = &entries.items[group.members.items[i]];
        json_push(arena, &others,
                  JSON_OBJECT_OF(arena, {"ticket_id", json_string(entry->id)},
                                 {"summary", entry->summary},
                                 {"created_date", day_of(arena, entry)}));
    }
    return JSON_OBJECT_OF(
        arena, {"likely", json_bool(true)}, {"ticket_id", json_string(oldest->id)},
        {"summary", oldest->summary}, {"count", json_count(arena, group.members.len)},
        {"first_seen", day_of(arena, oldest)},
        {"last_seen", day_of(arena, &entries.items[group.members.items[0]])}, {"others", others});
}

static int largest_first(const void *left, const void *right) {
    return ORDER(((const Likely *)right)->members.len, ((const Likely *)left)->members.len);
}

Status likely_groups(Call *call, const Corpus *corpus, Filter filter, Json *groups) {
    Transaction *txn = call->transaction;
    SCRATCH(scratch, call->arena);
    Entries entries = {0};
    VEC(Likely) found = {0};
    // As for other groups, the first occurrence may be older than the period.
    double start = filter.after;
    filter.after = 0;
    TRY(vectors_open(txn));
    TRY(read_entries(txn, &scratch, corpus, filter, &entries));
    for (uint32_t i = 0; i < entries.len && entries.items[i].place.time >= start; i++) {
        Likely group = {0};
        if (!entries.items[i].is_taken) TRY(gather(txn, &scratch, entries, i, &group));
        if (group.members.len > 1) VEC_PUSH(&scratch, &found, group);
    }
    sort_items(&scratch, found.items, found.len, sizeof *found.items, largest_first);
    *groups = json_of(JSON_ARRAY);
    for (size_t i = 0; i < MIN(found.len, MOST_GROUPS); i++)
        json_push(call->arena, groups,
                  json_copy(call->arena, show_group(&scratch, entries, found.items[i])));
    TRY(arena_status(&scratch));
    return arena_status(call->arena);
}
