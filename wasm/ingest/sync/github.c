// ingest/sync/github.c: GitHub's GraphQL API.
#include <math.h>

#include "base/date.h"
#include "ingest/sync/tracker.h"
#include "ingest/ticket/shapes.h"
#include "ingest/tracker/forge_id.h"

// The bits of a dialect. An older Enterprise Server has no Issue.duplicateOf, and gives the reason
// DUPLICATE only with an argument, which a newer one may have dropped.
enum { WITHOUT_DUPLICATE_OF = 1, WITHOUT_ENABLE_DUPLICATE = 2 };

#define PAGE_INFO "pageInfo { hasNextPage endCursor } "
#define AUTHOR "author { __typename login } authorAssociation lastEditedAt "
#define COMMENTS "{ totalCount " PAGE_INFO "nodes { " AUTHOR "isMinimized body createdAt } } "
#define PULL_REQUEST "url title body state headRefName mergeCommit { oid } "

#define ISSUES_QUERY                                                                               \
    "query ($owner: String!, $name: String!, $first: Int!, $after: String, $since: DateTime) { "   \
    "repository(owner: $owner, name: $name) { "                                                    \
    "issues(first: $first, after: $after, filterBy: {since: $since}, "                             \
    "orderBy: {field: UPDATED_AT, direction: ASC}) { totalCount " PAGE_INFO "nodes { "             \
    "number url updatedAt %.*s } } } }"

#define MAIN_FIELDS                                                                                \
    "id title body state stateReason%s createdAt closedAt " AUTHOR                                 \
    "activeLockReason repository { isPrivate } labels(first: 100) { nodes { name } } "             \
    "comments(first: %d) " COMMENTS "%s%s"

#define TIMELINE                                                                                   \
    "transfers: timelineItems(last: 1, itemTypes: [TRANSFERRED_EVENT]) { nodes { "                 \
    "... on TransferredEvent { fromRepository { nameWithOwner } } } } "                            \
    "closedByPullRequestsReferences(first: 5, includeClosedPrs: true) { nodes { " PULL_REQUEST     \
    "} } timelineItems(last: 5, itemTypes: [CLOSED_EVENT, MARKED_AS_DUPLICATE_EVENT, "             \
    "UNMARKED_AS_DUPLICATE_EVENT]) { nodes { __typename "                                          \
    "... on MarkedAsDuplicateEvent { canonical { ... on Issue { url } } } "                        \
    "... on ClosedEvent { actor { login } "                                                        \
    "closer { __typename ... on Commit { url oid message } "                                       \
    "... on PullRequest { " PULL_REQUEST "files(first: 50) { nodes { path } } } } } } }"

#define COMMENTS_QUERY                                                                             \
    "query ($owner: String!, $name: String!, $number: Int!, $first: Int!, $after: String) { "      \
    "repository(owner: $owner, name: $name) { issue(number: $number) { "                           \
    "comments(first: $first, after: $after) " COMMENTS "} } }"

static Json request(const Pull *pull, Str query, Json more) {
    Arena *arena = pull->arena;
    Str name = pull->query;
    Str owner = str_cut(&name, '/');
    Json variables =
        JSON_OBJECT_OF(arena, {"owner", json_string(owner)}, {"name", json_string(name)});
    json_extend(arena, &variables, more);
    Str url = str_format(arena, "%.*s/graphql", STR_ARG(pull->address));
    Json body = JSON_OBJECT_OF(arena, {"query", json_string(query)}, {"variables", variables});
    return JSON_OBJECT_OF(arena, {"url", json_string(url)}, {"login", json_word("bearer")},
                          {"body", body});
}

static Json ask_page(const Pull *pull, Ask ask, size_t size) {
    Arena *arena = pull->arena;
    const Cursor *cursor = &pull->cursor;
    Json none = json_of(JSON_ABSENT);
    // GitHub's times are whole seconds.
    Str since = date_time(arena, ceil(cursor->since));
    Str fields =
        str_format(arena, MAIN_FIELDS,
                   pull->dialect & WITHOUT_ENABLE_DUPLICATE ? "" : "(enableDuplicate: true)",
                   ask == ASK_WHOLE ? 100 : 1,
                   pull->dialect & WITHOUT_DUPLICATE_OF ? "" : "duplicateOf { url } ",
                   ask == ASK_WHOLE ? TIMELINE : "");
    if (ask == ASK_BARE) fields.len = 0;
    return request(pull, str_format(arena, ISSUES_QUERY, STR_ARG(fields)),
                   JSON_OBJECT_OF(arena, {"first", json_count(arena, size)},
                                  {"after", json_filled(json_string(cursor->token))},
                                  {"since", cursor->since > 0 ? json_string(since) : none}));
}

// GraphQL tells its faults with HTTP 200, and may give part of the data with them.
static Judgement judge_errors(Pull *pull, Json body, Str words, Ask ask) {
    enum { DEPTH_OF_AN_ISSUE = 4 };
    Json errors = json_get(body, "errors");
    bool is_gone = shape_at(body, STR("data/repository/issue")).type == JSON_NULL;
    Judgement judgement = {is_gone ? REPLY_GONE : REPLY_USABLE, words};
    for (size_t i = 0; i < errors.members.len && judgement.kind != REPLY_LASTING_FAULT; i++) {
        Json error = json_at(errors, i);
        Str type = json_text_at(error, "type");
        if (str_starts_with(type, STR("RATE_LIMIT"))) return (Judgement){REPLY_THROTTLED, words};
        // A token may see an issue and not the pull request that closed it.
        bool is_hidden = equals_any(type, "FORBIDDEN|NOT_FOUND");
        bool is_in_issue = json_get(error, "path").members.len >= DEPTH_OF_AN_ISSUE;
        if (is_gone && is_hidden) {
            if (str_is(type, "FORBIDDEN")) judgement.kind = REPLY_FORBIDDEN;
        } else if (!is_in_issue || !(is_hidden || ask == ASK_BARE)) {
            bool lasts =
                is_hidden || equals_any(type, "INSUFFICIENT_SCOPES|INVALID_CURSOR_ARGUMENTS") ||
                str_is(json_text(shape_at(error, STR("extensions/code"))), "undefinedField");
            judgement.kind = lasts ? REPLY_LASTING_FAULT : REPLY_PASSING_FAULT;
        }
    }
    size_t dialect = pull->dialect;
    if (json_get(body, "data").type == JSON_OBJECT) return judgement;
    if (str_contains(words, STR("duplicateOf"))) pull->dialect |= WITHOUT_DUPLICATE_OF;
    if (str_contains(words, STR("enableDuplicate"))) pull->dialect |= WITHOUT_ENABLE_DUPLICATE;
    return pull->dialect == dialect ? judgement : (Judgement){.kind = REPLY_ASK_AGAIN};
}

static Judgement judge(Pull *pull, const TrackerReply *reply, Ask ask) {
    Judgement judgement = tracker_judge_status(pull->arena, reply);
    Str words = judgement.message;
    if (reply->status == 401)
        return (Judgement){
            REPLY_BAD_LOGIN,
            str_format(pull->arena, "GitHub refused the token. %.*s", STR_ARG(words))};
    // A secondary limit has no mark but its words, and may come with any status.
    if (str_contains(words, STR("rate limit")) || (reply->status == 403 && reply->exhausted))
        return (Judgement){REPLY_THROTTLED, words};
    return judgement.kind == REPLY_USABLE ? judge_errors(pull, reply->body, words, ask) : judgement;
}

static Str next_token(Json connection) {
    bool more = shape_at(connection, STR("pageInfo/hasNextPage")).type == JSON_TRUE;
    return more ? json_text(shape_at(connection, STR("pageInfo/endCursor"))) : STR("");
}

static bool read_page(const Pull *pull, Ask ask, Json body, TrackerPage *page) {
    (void)pull, (void)ask;
    Json issues = shape_at(body, STR("data/repository/issues"));
    *page = (TrackerPage){.issues = json_get(issues, "nodes"),
                          .next = next_token(issues),
                          .total = json_get(issues, "totalCount")};
    page->repository = forge_repository(json_text(json_get(json_at(page->issues, 0), "url")));
    return page->issues.type == JSON_ARRAY;
}

static void identify(Json issue, Str *id, Str *updated) {
    *id = json_get(issue, "number").text;
    *updated = json_text_at(issue, "updatedAt");
}

static Str first_comments(Json issue) { return next_token(json_get(issue, "comments")); }

static Json ask_comments(const Pull *pull, Str id, Str token, size_t size) {
    return request(
        pull, STR(COMMENTS_QUERY),
        JSON_OBJECT_OF(
            pull->arena,
            {"number", (Json){.type = JSON_NUMBER, .text = str_is_digits(id) ? id : STR("0")}},
            {"first", json_count(pull->arena, size)}, {"after", json_filled(json_string(token))}));
}

static bool add_comments(Arena *arena, Json *issue, Json body, Str *token) {
    Json *held = tracker_slot(issue, "comments/nodes");
    Json page = shape_at(body, STR("data/repository/issue/comments"));
    Json more = json_get(page, "nodes");
    if (!held || more.type != JSON_ARRAY) return false;
    bool goes_on = tracker_append(arena, held, more) < MOST_COMMENTS && more.members.len > 0;
    *token = goes_on ? next_token(page) : STR("");
    return true;
}

const Tracker github_tracker = {.name = "github",
                                .page_size = 50,
                                .is_forge = true,
                                .throttle_seconds = 60,
                                .ask_page = ask_page,
                                .judge = judge,
                                .read_page = read_page,
                                .identify = identify,
                                .first_comments = first_comments,
                                .ask_comments = ask_comments,
                                .add_comments = add_comments};
