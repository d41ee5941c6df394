#include "ingest/git/changes.h"

#include "base/json_parse.h"
#include "base/json_write.h"
#include "base/strset.h"
#include "ingest/git/message.h"
#include "kb/record/change_names.h"
#include "search/trace/slices.h"

enum { MOST_MERGED = 30, MOST_COPIES = 50, MOST_WALKED = 5000 };

#define NOWHERE STRSET_ABSENT

typedef VEC(uint32_t) Places;

typedef struct {
    uint32_t parents[2];
    uint32_t email;     // Its number.
    uint32_t original;  // The first commit of which it is a version, or itself.
    uint32_t preferred; // Of an original: the version that stands for them all.
    uint32_t merge;     // The merge of its branch.
    Places branch;      // Of such a merge.
    Places merged, copies;
    uint32_t mark; // In the walk from one merge.
    size_t parent_count;
    bool is_topic;         // It is a merge whose branch may be one change.
    bool needs_one_author; // Or else that branch is shared.
    bool is_picked, is_reachable, has_news;
} Node;

typedef struct {
    Arena *arena;
    VEC(Node) nodes;
    StrSet hashes, ids, emails;
    Places by_id;
} History;

// Such a branch gathers many changes. A fork's may still hold one, as a pull request.
static bool is_main_line(Str branch) {
    take_text(&branch, STR("v"));
    return take_digits(&(Str){branch.ptr, branch.len}).len
               ? str_starts_with(str_skip(branch, before_first(branch, ".-_/").len), STR("."))
               : equals_any(branch, "main|master|trunk");
}

static bool is_release_line(Str branch) {
    return equals_any(before_first(branch, "/-_"), "release|releases|stable|maint") ||
           equals_any(branch, "develop|development|dev|staging|next|production");
}

static void read_merge(Arena *arena, Json commit, Node *node) {
    MergeMessage merge = message_read_merge(arena, commit);
    bool is_pull = str_contains(before_first(json_text_at(commit, "message"), "\n"), STR("' of "));
    bool is_main = is_main_line(merge.branch);
    node->is_topic = !is_release_line(merge.branch) &&
                     (merge.number.len || (merge.branch.len && !is_main && !is_pull));
    node->needs_one_author = is_main || merge.number.len == 0;
}

static Status add_commit(History *history, Str line) {
    SCRATCH(scratch, history->arena);
    Json commit;
    TRY(json_parse(&scratch, line, &commit, NULL));
    uint32_t place = (uint32_t)history->nodes.len;
    Json parents = json_get(commit, "parents");
    Node node = {.email = strset_add(&history->emails, json_text_at(commit, "email")),
                 .preferred = place,
                 .merge = NOWHERE,
                 .parent_count = parents.members.len};
    for (size_t i = 0; i < COUNT_OF(node.parents); i++)
        node.parents[i] = strset_find(&history->hashes, json_text(json_at(parents, i)));
    if (node.parent_count == 2) read_merge(&scratch, commit, &node);
    StrList picked_from = message_picked_from(&scratch, commit);
    uint32_t twin = picked_from.len ? strset_find(&history->hashes, picked_from.items[0]) : NOWHERE;
    uint32_t id = strset_add(&history->ids, message_change_id(&scratch, commit));
    if (id == history->by_id.len) VEC_PUSH(history->arena, &history->by_id, place);
    TRY(arena_status(history->arena));
    if (strset_add(&history->hashes, json_text_at(commit, "git_commit")) != place)
        return STATUS_INVALID;
    if (twin == NOWHERE) twin = history->by_id.items[id];
    node.is_picked = picked_from.len > 0;
    node.original = twin == place ? place : history->nodes.items[twin].original;
    VEC_PUSH(history->arena, &history->nodes, node);
    return arena_status(history->arena);
}

// Finds what only the second parent reaches. A parent's place is below its children's, so one pass
// downwards marks each commit before it is met. Gives nothing if that is more than one change.
static Places branch_of(History *history, uint32_t merge) {
    Node *nodes = history->nodes.items;
    const uint32_t side = 2 * merge + 1, base = side + 1;
    const uint32_t *parents = nodes[merge].parents;
    if (parents[1] == NOWHERE || parents[0] == parents[1]) return (Places){0};
    if (parents[0] != NOWHERE) nodes[parents[0]].mark = base;
    nodes[parents[1]].mark = side;
    Places branch = {0};
    for (uint32_t at = merge, waiting = 1; waiting > 0 && at-- > 0;) {
        const Node *node = &nodes[at];
        if (merge - at > MOST_WALKED) return (Places){0};
        if (node->mark < side) continue;
        waiting -= node->mark == side;
        for (size_t i = 0; i < COUNT_OF(node->parents); i++) {
            if (node->parents[i] == NOWHERE) continue;
            uint32_t *mark = &nodes[node->parents[i]].mark;
            waiting -= *mark == side;
            *mark = MAX(*mark, node->mark);
            waiting += *mark == side;
        }
        if (node->mark != side || (node->parent_count > 1 && !node->branch.len)) continue;
        bool has_other_author = branch.len && node->email != nodes[branch.items[0]].email;
        if (node->branch.len || branch.len == MOST_MERGED ||
            (has_other_author && nodes[merge].needs_one_author))
            return (Places){0};
        VEC_PUSH(history->arena, &branch, at);
    }
    return branch;
}

// A commit that was rebased is no longer reachable, and its pull request tells more than it does.
static int preference(const Node *node) {
    return 4 * !node->is_picked + 2 * (node->merge != NOWHERE) + node->is_reachable;
}

static void link_commits(History *history, size_t known) {
    Node *nodes = history->nodes.items;
    for (size_t at = history->nodes.len; at-- > 0;) {
        nodes[at].is_reachable |= at >= known;
        for (size_t i = 0; nodes[at].is_reachable && i < COUNT_OF(nodes->parents); i++) {
            if (nodes[at].parents[i] != NOWHERE) nodes[nodes[at].parents[i]].is_reachable = true;
        }
    }
    for (uint32_t at = 0; at < history->nodes.len; at++) {
        if (nodes[at].is_topic) nodes[at].branch = branch_of(history, at);
        for (size_t i = 0; i < nodes[at].branch.len; i++) {
            Node *member = &nodes[nodes[at].branch.items[i]];
            member->merge = MIN(member->merge, at);
        }
    }
    for (uint32_t at = 0; at < history->nodes.len; at++) {
        uint32_t *preferred = &nodes[nodes[at].original].preferred;
        if (preference(&nodes[at]) > preference(&nodes[*preferred])) *preferred = at;
    }
}

static uint32_t preferred_of(const Node *nodes, uint32_t at) {
    return nodes[nodes[at].original].preferred;
}

// The merge of a backport has nothing but copies, and follows them.
static uint32_t tip_of(const Node *nodes, uint32_t at) {
    if (nodes[at].merged.len) return at;
    if (nodes[at].branch.len) at = nodes[at].branch.items[0];
    at = preferred_of(nodes, at);
    return nodes[at].merge == NOWHERE ? at : nodes[at].merge;
}

static Json places_json(Arena *arena, Places places) {
    Json list = json_of(JSON_ARRAY);
    for (size_t i = 0; i < places.len; i++)
        json_push(arena, &list, json_count(arena, places.items[i]));
    return list;
}

Status changes_find(Arena *arena, Str commits, size_t known, Str *lines) {
    History history = {arena, .hashes = {.arena = arena}, .ids = {.arena = arena},
                       .emails = {.arena = arena}};
    while (commits.len) TRY(add_commit(&history, str_cut(&commits, '\n')));
    link_commits(&history, known);
    Node *nodes = history.nodes.items;
    for (uint32_t at = 0; at < history.nodes.len; at++) {
        Node *tip = &nodes[tip_of(nodes, at)];
        tip->has_news |= at >= known;
        if (tip == &nodes[at]) continue;
        if (nodes[at].merge != NOWHERE && preferred_of(nodes, at) == at) {
            VEC_PUSH(arena, &tip->merged, at);
        } else if (tip->copies.len < MOST_COPIES) {
            VEC_PUSH(arena, &tip->copies, at);
        }
    }
    Buf out = {.arena = arena};
    for (uint32_t at = 0; at < history.nodes.len; at++) {
        const Node *node = &nodes[at];
        if (!node->has_news) continue;
        SCRATCH(scratch, arena);
        Json change =
            JSON_OBJECT_OF(&scratch, {"tip", json_count(&scratch, at)},
                           {"merged", places_json(&scratch, node->merged)},
                           {"copies", places_json(&scratch, node->copies)},
                           {"joins", json_mark(node->parent_count > 1 && !node->merged.len)});
        json_write(&out, change);
        buf_byte(&out, '\n');
    }
    *lines = buf_str(&out);
    return arena_status(arena);
}

Status changes_link(Arena *arena, Str commits, Str *lines) {
    Buf out = {.arena = arena};
    while (commits.len) {
        SCRATCH(scratch, arena);
        Json commit;
        TRY(json_parse(&scratch, str_cut(&commits, '\n'), &commit, NULL));
        Json named = message_reverts(&scratch, message_read(&scratch, commit));
        StrList reverted = {0};
        for (size_t i = 0; i < named.members.len; i++) {
            Str hash = change_name_read(&scratch, json_at(named, i).text).hash;
            if (hash.len) VEC_PUSH(&scratch, &reverted, hash);
        }
        StrList copied = message_picked_from(&scratch, commit);
        json_write(&out, JSON_OBJECT_OF(&scratch,
                                        {"id", json_string(message_change_id(&scratch, commit))},
                                        {"copied", json_strings(&scratch, copied)},
                                        {"reverted", json_strings(&scratch, reverted)}));
        buf_byte(&out, '\n');
    }
    *lines = buf_str(&out);
    return arena_status(arena);
}
