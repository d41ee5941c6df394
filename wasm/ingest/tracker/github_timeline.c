#include "ingest/tracker/github_timeline.h"

#include "base/buf.h"
#include "ingest/ticket/shapes.h"
#include "ingest/tracker/forge_id.h"
#include "ingest/tracker/github_authors.h"

static bool is_type(Json node, const char *name) {
    return str_is(json_text_at(node, "__typename"), name);
}

// Anyone can merge a change in a repository of their own, and name the issue in it.
static bool has_same_owner(Json item, Json change) {
    Str url = json_text_at(item, "url");
    Str repository = forge_repository(url);
    Str owner = str_cut(&repository, '/');
    return !owner.len ||
           str_starts_with(json_text_at(change, "url"),
                           str_head(url, (size_t)(owner.ptr - url.ptr) + owner.len + 1));
}

// What the last closing names, or else a merged pull request that someone linked by hand.
static Json find_fix(Arena *arena, Json item, Json events) {
    Json closer = {0};
    for (size_t i = 0; i < events.members.len; i++) {
        Json named = json_get(json_at(events, i), "closer");
        if (named.type) closer = named;
    }
    bool is_teams = has_same_owner(item, closer) || !github_closed_by_outsider(arena, item);
    if (shape_first(closer, "url|oid").type && !is_type(closer, "ProjectV2") && is_teams)
        return closer;
    Json linked = shape_nodes(arena, json_get(item, "closedByPullRequestsReferences"));
    Json merged = {0};
    for (size_t i = 0; i < linked.members.len; i++) {
        if (str_is(json_text_at(json_at(linked, i), "state"), "MERGED") &&
            has_same_owner(item, json_at(linked, i)))
            merged = json_at(linked, i);
    }
    return merged;
}

// The mark also shows on the original's own timeline.
static Json find_original(Json item, Json events) {
    Json original = json_get(json_get(item, "duplicateOf"), "url");
    if (original.type) return original;
    for (size_t i = 0; i < events.members.len; i++) {
        Json url = json_get(json_get(json_at(events, i), "canonical"), "url");
        if (url.type && !json_equal(url, json_get(item, "url"))) original = url;
        if (is_type(json_at(events, i), "UnmarkedAsDuplicateEvent")) original = (Json){0};
    }
    return original;
}

// A pull request's template leaves its instructions in comments.
static Str without_comments(Arena *arena, Str markdown) {
    Buf kept = {.arena = arena};
    while (markdown.len) {
        size_t start = str_find(markdown, STR("<!--"));
        size_t end = start + str_find(str_skip(markdown, start), STR("-->"));
        buf_put(&kept, end < markdown.len ? str_head(markdown, start) : markdown);
        markdown = str_skip(markdown, end + strlen("-->"));
    }
    return str_trim(buf_str(&kept));
}

static Json explanation(Arena *arena, Json fix) {
    Buf text = {.arena = arena};
    buf_put(&text, str_trim(json_text(shape_first(fix, "title|message"))));
    buf_join(&text, "\n\n", without_comments(arena, json_text_at(fix, "body")));
    return json_string(buf_str(&text));
}

static Json paths_of(Arena *arena, Json fix) {
    Json files = shape_nodes(arena, json_get(fix, "files"));
    Json paths = json_of(JSON_ARRAY);
    for (size_t i = 0; i < files.members.len; i++)
        json_push(arena, &paths,
                  JSON_OBJECT_OF(arena, {"name", json_get(json_at(files, i), "path")}));
    return paths;
}

static Json text_of(Json value) { return json_string(json_text(value)); }

Json github_flatten(Arena *arena, Json item) {
    Json events = shape_nodes(arena, json_get(item, "timelineItems"));
    if (events.type != JSON_ARRAY) return item;
    Json flat = json_of(JSON_OBJECT);
    for (size_t i = 0; i < item.members.len; i++) {
        Str key = item.members.items[i].key;
        if (!equals_any(key, "timelineItems|closedByPullRequestsReferences|duplicateOf|__typename|"
                             "repository|transfers"))
            json_add(arena, &flat, key, json_at(item, i));
    }
    bool closed = str_is(json_text_at(item, "state"), "CLOSED");
    Json fix = closed ? find_fix(arena, item, events) : json_of(JSON_ABSENT);
    Json hash = shape_first(json_get(fix, "oid").type ? fix : json_get(fix, "mergeCommit"), "oid");
    bool is_pull_request = fix.type && !json_get(fix, "oid").type;
    json_extend(arena, &flat,
                JSON_OBJECT_OF(arena, {"pr_link", text_of(json_get(fix, "url"))},
                               {"pr_status", json_word(is_pull_request ? "merged" : "")},
                               {"commit_hash", text_of(hash)},
                               {"branch", text_of(json_get(fix, "headRefName"))},
                               {"files_changed", paths_of(arena, fix)},
                               {"fix_description", explanation(arena, fix)},
                               {"duplicateOf", closed && !github_closed_by_outsider(arena, item)
                                                   ? text_of(find_original(item, events))
                                                   : json_word("")}));
    return flat;
}
