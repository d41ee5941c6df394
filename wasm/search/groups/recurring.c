#include "search/groups/recurring.h"

#include "base/sort.h"

static int most_frequent_first(const void *left, const void *right) {
    const Recurrence *a = left;
    const Recurrence *b = right;
    if (a->count != b->count) return ORDER(b->count, a->count);
    if (a->group.last_time != b->group.last_time)
        return ORDER(b->group.last_time, a->group.last_time);
    return ORDER(b->group.first_time, a->group.first_time);
}

typedef struct {
    Groups groups;
    const char *in_period, *wanted; // Bitsets.
    char *counted;
    double start;
} Walk;

// 0 for a group that the facets leave out.
static uint32_t count_members(Walk *walk, const Group *group) {
    uint32_t count = group->first_time < walk->start;
    bool wanted = false;
    for (size_t i = 0; i < group->size; i++) {
        uint32_t member = group_member(&walk->groups, group, i);
        bitset_add(walk->counted, member);
        count += i < group->count && bitset_has(walk->in_period, member);
        wanted |= bitset_has(walk->wanted, member);
    }
    return wanted ? count : 0;
}

static Status start_groups(Arena *arena, const Corpus *corpus, Filter filter, Groups *groups) {
    const char *visible = NULL;
    TRY(corpus_select(arena, corpus, (Filter){.before = filter.before}, &visible));
    return groups_start(arena, corpus, visible, groups);
}

Status recurring_find(Arena *arena, const Corpus *corpus, Filter filter, Recurrences *found) {
    *found = (Recurrences){0};
    Walk walk = {.counted = arena_zeroed(arena, bitset_bytes(corpus->count), 1),
                 .start = filter.after};
    if (!walk.counted) return STATUS_NO_MEMORY;
    TRY(corpus_select(arena, corpus, (Filter){.after = filter.after, .before = filter.before},
                      &walk.in_period));
    TRY(corpus_select(arena, corpus, (Filter){.facets = filter.facets}, &walk.wanted));
    TRY(start_groups(arena, corpus, filter, &walk.groups));
    for (uint32_t i = 0; i < corpus->count; i++) {
        if (!bitset_has(walk.in_period, i) || bitset_has(walk.counted, i)) continue;
        uint32_t place = 0;
        TRY(groups_find(&walk.groups, i, &place));
        Group group = walk.groups.all.items[place];
        uint32_t count = count_members(&walk, &group);
        if (count > 1) VEC_PUSH(arena, found, (Recurrence){group, count});
        groups_drop_last(&walk.groups);
    }
    sort_items(arena, found->items, found->len, sizeof *found->items, most_frequent_first);
    return arena_status(arena);
}

static void timeline_add(Timeline *timeline, const Group *group, double time) {
    double length = group->last_time - group->first_time;
    double span = length > 0 ? (time - group->first_time) / length * (double)TIMELINE_SPANS : 0;
    timeline->counts[(size_t)MIN(MAX(span, 0), TIMELINE_SPANS - 1)]++;
}

Status recurring_latest(Arena *arena, const Corpus *corpus, Filter filter, const Group *group,
                        size_t limit, Places *latest, Timeline *timeline) {
    Groups groups;
    uint32_t place = 0;
    char *members = arena_zeroed(arena, bitset_bytes(corpus->count), 1);
    if (!members) return STATUS_NO_MEMORY;
    TRY(start_groups(arena, corpus, filter, &groups));
    TRY(groups_find(&groups, group->shown, &place));
    for (size_t i = 0; i < groups.all.items[place].count; i++) {
        Identity identity;
        TRY(corpus_identity(corpus, groups.members.items[i], &identity));
        timeline_add(timeline, group, identity.time);
        VEC_PUSH(arena, &timeline->members, groups.members.items[i]);
        bitset_add(members, groups.members.items[i]);
    }
    return newest_documents(arena, corpus, members, NULL, limit, latest, &(size_t){0});
}
