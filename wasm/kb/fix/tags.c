#include "kb/fix/tags.h"

#include "base/number.h"
#include "base/strset.h"
#include "kb/store/release_rows.h"

// A depth counts the commit and the reverts upon it that a tag contains, so an odd one has the fix.
typedef struct {
    Str parents;
    uint32_t depth;
    uint32_t released_depth; // The greatest of the releases before it.
    uint32_t later_depth;    // The greatest of the tags after it.
} Node;

static bool next_parent(Str *parents, size_t child, size_t *parent) {
    double place = 0;
    if (!number_parse(str_cut(parents, ' '), &place) || place < 0 || place >= (double)child)
        return false;
    *parent = (size_t)place;
    return true;
}

static void mark_first_tags(const StrSet *names, Str line, Tags tags, Node *nodes) {
    enum { BITS = 32 };
    for (uint32_t depth = 1, copy = 0; line.len; depth++) {
        for (Str copies = str_cut(&line, ':'); copies.len; copy++) {
            for (Str first = str_cut(&copies, '^'); first.len;) {
                uint32_t place = strset_find(names, str_cut(&first, ' '));
                if (place == STRSET_ABSENT) continue;
                nodes[place].depth = MAX(nodes[place].depth, depth);
                tags.items[place].copies |= 1U << copy % BITS;
            }
        }
    }
}

// Where some tags are versions, the others, such as `nightly`, are no releases.
static void follow_ancestry(Tags tags, Node *nodes) {
    bool has_versions = false;
    for (size_t i = 0; i < tags.len; i++) has_versions |= tags.items[i].version.count > 0;
    size_t at = 0;
    for (size_t i = 0; i < tags.len; i++) {
        Node *node = &nodes[i];
        for (Str parents = node->parents; next_parent(&parents, i, &at);) {
            bool is_release = !has_versions || tags.items[at].version.count;
            tags.items[i].copies |= tags.items[at].copies;
            node->depth = MAX(node->depth, nodes[at].depth);
            node->released_depth =
                MAX(node->released_depth, is_release ? nodes[at].depth : nodes[at].released_depth);
        }
    }
    for (size_t i = tags.len; i-- > 0;) {
        Node node = nodes[i];
        Tag *tag = &tags.items[i];
        for (Str parents = node.parents; next_parent(&parents, i, &at);)
            nodes[at].later_depth = MAX(nodes[at].later_depth, MAX(node.depth, node.later_depth));
        tag->has_fix = node.depth % 2;
        tag->is_first = tag->has_fix && (!has_versions || tag->version.count) &&
                        node.released_depth < node.depth && node.later_depth <= node.depth;
    }
}

Status tags_of_commit(Transaction *txn, Arena *arena, Str hash, Tags *tags) {
    Str repository = {0};
    Str line = {0};
    Str lines = {0};
    *tags = (Tags){0};
    TRY(release_rows_find(txn, arena, hash, &repository, &line));
    if (repository.len == 0) return STATUS_OK;
    TRY(release_rows_read(txn, arena, repository, STR(""), &lines));
    SCRATCH(scratch, arena);
    StrSet names = {.arena = &scratch};
    VEC(Node) nodes = {0};
    for (str_cut(&lines, '\n'); lines.len && !arena->failed;) {
        Str parents = str_cut(&lines, '\n');
        Str name = str_cut(&parents, ' ');
        strset_add(&names, name);
        VEC_PUSH(&scratch, &nodes, (Node){.parents = parents});
        VEC_PUSH(arena, tags, (Tag){.name = name, .version = version_read(name)});
    }
    TRY(arena_status(&scratch));
    TRY(arena_status(arena));
    if (nodes.len == 0) return STATUS_OK;
    mark_first_tags(&names, line, *tags, nodes.items);
    follow_ancestry(*tags, nodes.items);
    return STATUS_OK;
}
