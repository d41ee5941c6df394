#include "search/groups/replay.h"

#include "base/sort.h"

typedef struct {
    uint32_t document, key;
    Identity identity;
} Event;

static Status event_of(const Corpus *corpus, uint32_t document, Event *event) {
    *event = (Event){.document = document, .key = corpus_key(corpus, document)};
    return corpus_identity(corpus, document, &event->identity);
}

static bool has_link(const Event *event) { return event->identity.originals[0] != 0; }

static bool precedes(const Event *a, const Event *b) {
    if (a->identity.time != b->identity.time) return a->identity.time < b->identity.time;
    return has_link(a) != has_link(b) ? has_link(b) : a->key < b->key;
}

static Status start_families(Arena *arena, const Corpus *corpus, Groups *families) {
    const char *live = NULL;
    TRY(corpus_select(arena, corpus, (Filter){0}, &live));
    TRY(groups_start(arena, corpus, live, families));
    families->links_only = true;
    return STATUS_OK;
}

static Status plan_family(Groups *families, uint32_t document, char *planned, ReplayPlan *plan) {
    uint32_t place = 0;
    TRY(groups_find(families, document, &place));
    const Group *family = &families->all.items[place];
    Event earliest = {0};
    for (size_t i = 0; i < family->count; i++) {
        Event member;
        TRY(event_of(families->corpus, group_member(families, family, i), &member));
        bitset_add(planned, member.document);
        Event later = member;
        if (i == 0 || precedes(&member, &earliest)) {
            later = earliest;
            earliest = member;
        }
        if (i > 0)
            VEC_PUSH(families->arena, &plan->askable,
                     (Place){later.identity.time, later.key, later.document});
    }
    if (family->count == 1) {
        plan->original_missing += has_link(&earliest);
        plan->unlinked += !has_link(&earliest);
    }
    groups_drop_last(families);
    return STATUS_OK;
}

Status replay_plan(Arena *arena, const Corpus *corpus, ReplayPlan *plan) {
    *plan = (ReplayPlan){0};
    Groups families;
    TRY(start_families(arena, corpus, &families));
    char *planned = arena_zeroed(arena, bitset_bytes(corpus->count), 1);
    if (!planned) return STATUS_NO_MEMORY;
    for (uint32_t i = 0; i < corpus->count; i++) {
        if (!bitset_has(families.visible, i)) continue;
        Event event;
        TRY(event_of(corpus, i, &event));
        if ((has_link(&event) || event.identity.closed_as_duplicate) && !bitset_has(planned, i))
            TRY(plan_family(&families, i, planned, plan));
    }
    sort_items(arena, plan->askable.items, plan->askable.len, sizeof(Place), newest_first);
    return arena_status(arena);
}

// Identities are read only where the times are equal.
static Status select_earlier(const Corpus *corpus, const Event *event, char *earlier) {
    for (size_t s = 0; s < corpus->segment_count; s++) {
        const Segment *segment = &corpus->segments[s];
        const char *times = NULL;
        TRY(segment_values(segment, 0, &times));
        for (size_t i = 0; i < segment->count; i++) {
            Event other = {.identity.time = load_f64(times, i)};
            if (segment_is_dead(segment, i)) continue;
            if (other.identity.time == event->identity.time)
                TRY(event_of(corpus, (uint32_t)(segment->first + i), &other));
            if (precedes(&other, event)) bitset_add(earlier, segment->first + i);
        }
    }
    return STATUS_OK;
}

Status replay_past(Arena *arena, const Corpus *corpus, uint32_t key, Past *past) {
    *past = (Past){.earlier = arena_zeroed(arena, bitset_bytes(corpus->count), 1),
                   .relatives = arena_zeroed(arena, bitset_bytes(corpus->count), 1)};
    if (!past->earlier || !past->relatives) return STATUS_NO_MEMORY;
    Groups families;
    TRY(start_families(arena, corpus, &families));
    uint32_t document = 0;
    while (document < corpus->count &&
           (corpus_key(corpus, document) != key || !bitset_has(families.visible, document)))
        document++;
    if (document == corpus->count) return STATUS_OK;
    Event event;
    uint32_t place = 0;
    TRY(event_of(corpus, document, &event));
    TRY(select_earlier(corpus, &event, past->earlier));
    TRY(groups_find(&families, document, &place));
    const Group *family = &families.all.items[place];
    for (size_t i = 0; i < family->count; i++) {
        uint32_t member = group_member(&families, family, i);
        if (!bitset_has(past->earlier, member)) continue;
        bitset_add(past->relatives, member);
        VEC_PUSH(arena, &past->relative_keys, corpus_key(corpus, member));
    }
    return arena_status(arena);
}
