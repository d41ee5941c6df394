#include "search/groups/groups.h"

#define NO_DOCUMENT UINT32_MAX

Status groups_start(Arena *arena, const Corpus *corpus, const char *visible, Groups *groups) {
    *groups = (Groups){.arena = arena,
                       .corpus = corpus,
                       .visible = visible,
                       .copies = {.arena = arena, .corpus = corpus}};
    return sparse_start(arena, corpus->count, &groups->numbers);
}

static Status reach(Groups *groups, uint32_t document) {
    if (sparse_get(groups->numbers, document)) return STATUS_OK;
    VEC_PUSH(groups->arena, &groups->queue, document);
    return sparse_set(groups->numbers, document, (uint32_t)groups->all.len + 1);
}

// `*original` is NO_DOCUMENT if none of a duplicate's originals is in the corpus.
static Status find_original(Groups *groups, const Identity *duplicate, uint64_t *id,
                            uint32_t *original) {
    size_t start = groups->found.len;
    *id = duplicate->originals[0];
    *original = NO_DOCUMENT;
    for (size_t i = 0;
         i < IDENTITY_ORIGINALS && duplicate->originals[i] && *original == NO_DOCUMENT; i++) {
        TRY(corpus_find_hash(groups->arena, groups->corpus, FACET_ID, duplicate->originals[i],
                             &groups->found));
        // A document has other ids too, by which its duplicates could not be found again.
        for (; groups->found.len > start; groups->found.len--) {
            uint32_t document = groups->found.items[groups->found.len - 1];
            Identity identity;
            TRY(corpus_identity(groups->corpus, document, &identity));
            if (identity.id != duplicate->originals[i]) continue;
            *id = identity.id;
            *original = document;
        }
    }
    return STATUS_OK;
}

static Status reach_duplicates(Groups *groups, uint64_t id) {
    groups->found.len = 0;
    TRY(corpus_find_hash(groups->arena, groups->corpus, FACET_ORIGINAL, id, &groups->found));
    for (size_t i = 0; i < groups->found.len; i++) {
        uint32_t document = groups->found.items[i];
        if (sparse_get(groups->numbers, document)) continue;
        Identity identity;
        TRY(corpus_identity(groups->corpus, document, &identity));
        uint64_t counted = identity.originals[0];
        if (identity.originals[1]) TRY(find_original(groups, &identity, &counted, &(uint32_t){0}));
        if (counted == id) TRY(reach(groups, document));
    }
    return STATUS_OK;
}

// `*missing` is the last absent original whose duplicates were reached.
static Status reach_neighbours(Groups *groups, uint32_t document, const Identity *identity,
                               uint64_t *missing) {
    uint32_t other = document;
    if (!groups->links_only) TRY(copies_next(&groups->copies, document, identity, &other));
    TRY(reach(groups, other));
    if (identity->id) TRY(reach_duplicates(groups, identity->id));
    uint64_t id = 0;
    TRY(find_original(groups, identity, &id, &other));
    if (other != NO_DOCUMENT) {
        TRY(reach(groups, other));
    } else if (id && id != *missing) {
        *missing = id;
        TRY(reach_duplicates(groups, id));
    }
    return STATUS_OK;
}

typedef struct {
    uint32_t document, key;
    uint64_t tie_place;
    Identity identity;
} Member;

static bool is_earlier(const Member *a, const Member *b) {
    return a->identity.time != b->identity.time ? a->identity.time < b->identity.time
                                                : a->tie_place < b->tie_place;
}

// Trackers' links often point the wrong way, so how a ticket was closed says more than they do.
static int originality(const Identity *identity) {
    return identity->closed_as_duplicate ? 0 : identity->originals[0] ? 1 : 2;
}

// Of two that were fixed, the later fix is the one that has held. But an outsider's copy may
// just have been closed as completed, so it needs a fix that is stated.
static bool stands_before(const Member *a, const Member *b) {
    if (a->identity.fix != b->identity.fix) return a->identity.fix > b->identity.fix;
    int lead = originality(&a->identity) - originality(&b->identity);
    if (lead) return lead > 0;
    if (a->identity.unanswered != b->identity.unanswered) return b->identity.unanswered;
    bool a_is_earlier = is_earlier(a, b);
    if (a->identity.is_change && b->identity.is_change) return a_is_earlier;
    const Identity *later = a_is_earlier ? &b->identity : &a->identity;
    bool later_leads = later->fix == FIX_STATED || (later->fix && !later->by_outsider);
    return a_is_earlier != later_leads;
}

static void add_occurrence(Groups *groups, Group *group, const Member *member) {
    double time = member->identity.time;
    group->first_time = group->count ? MIN(group->first_time, time) : time;
    group->last_time = group->count ? MAX(group->last_time, time) : time;
    group->count++;
    VEC_PUSH(groups->arena, &groups->members, member->document);
}

// Keeps the latest, those with reports before the rest. One place is spare, for the shown member.
static void offer_fix(Member member, Member best[GROUP_OTHER_FIXES + 1]) {
    bool states_fix = member.identity.fix == FIX_STATED && !member.identity.is_change;
    if (!states_fix && !member.identity.has_reports) return;
    for (size_t i = 0; i <= GROUP_OTHER_FIXES && member.key; i++) {
        Member held = best[i];
        int lead = member.identity.has_reports - held.identity.has_reports;
        if (held.key && (lead ? lead < 0 : is_earlier(&member, &held))) continue;
        best[i] = member;
        member = held;
    }
}

static Status gather(Groups *groups, uint32_t start) {
    Group group = {.first_member = (uint32_t)groups->members.len};
    Member shown = {.document = start};
    groups->changes.len = 0;
    Member others[GROUP_OTHER_FIXES + 1] = {0};
    uint64_t missing = 0;
    groups->queue.len = 0;
    TRY(reach(groups, start));
    for (size_t i = 0; i < groups->queue.len; i++) {
        Member member = {.document = groups->queue.items[i]};
        member.key = corpus_key(groups->corpus, member.document);
        member.tie_place = corpus_tie_place(groups->corpus, member.document);
        TRY(corpus_identity(groups->corpus, member.document, &member.identity));
        TRY(reach_neighbours(groups, member.document, &member.identity, &missing));
        if (!bitset_has(groups->visible, member.document)) continue;
        if (group.size++ == 0 || stands_before(&member, &shown)) shown = member;
        offer_fix(member, others);
        if (member.identity.is_change) {
            VEC_PUSH(groups->arena, &groups->changes, member.document);
        } else {
            add_occurrence(groups, &group, &member);
        }
    }
    // A change tells that the failure happened only where no earlier report does.
    bool change_counts =
        shown.identity.is_change && (group.count == 0 || !shown.identity.originals[0]);
    if (change_counts) add_occurrence(groups, &group, &shown);
    for (size_t i = 0; i < groups->changes.len; i++) {
        if (!change_counts || groups->changes.items[i] != shown.document)
            VEC_PUSH(groups->arena, &groups->members, groups->changes.items[i]);
    }
    group.shown = shown.document;
    for (size_t i = 0, count = 0; i < COUNT_OF(others) && count < GROUP_OTHER_FIXES; i++) {
        if (others[i].key != shown.key) group.other_fixes[count++] = others[i].key;
    }
    VEC_PUSH(groups->arena, &groups->all, group);
    return arena_status(groups->arena);
}

Status groups_find(Groups *groups, uint32_t document, uint32_t *place) {
    if (!sparse_get(groups->numbers, document)) TRY(gather(groups, document));
    *place = sparse_get(groups->numbers, document) - 1;
    return STATUS_OK;
}

void groups_drop_last(Groups *groups) {
    for (size_t i = 0; i < groups->queue.len; i++)
        (void)sparse_set(groups->numbers, groups->queue.items[i], 0);
    groups->queue.len = 0;
    groups->members.len = groups->all.items[--groups->all.len].first_member;
}
