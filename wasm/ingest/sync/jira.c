// ingest/sync/jira.c: the REST APIs of Jira Cloud and Jira Data Center.
#include <math.h>
#include <stdint.h>

#include "base/number.h"
#include "base/uri.h"
#include "ingest/sync/tracker.h"
#include "ingest/ticket/shapes.h"

// Version 2 of Cloud's API gives texts as they were typed, and version 3 as trees.
enum { UNKNOWN, UNKNOWN_BY_BEARER, DATA_CENTER, DATA_CENTER_BY_BASIC, CLOUD, CLOUD_3 };

// Jira answers a failed login as it would an anonymous caller, and Cloud answers a mistyped query
// with no tickets. So both are checked before a search.
typedef enum { CHECK_LOGIN, CHECK_QUERY, SEARCH, SERVER_INFO } Stage;

#define MAIN_FIELDS                                                                                \
    "summary,description,security,status,resolution,resolutiondate,created,updated,issuetype,"     \
    "priority,labels,components,issuelinks,reporter"

static bool is_cloud(const Pull *pull) { return pull->dialect >= CLOUD; }

static Json request(const Pull *pull, Str path) {
    bool basic =
        pull->has_email && pull->dialect != UNKNOWN_BY_BEARER && pull->dialect != DATA_CENTER;
    Str url = str_format(pull->arena, "%.*s/rest/api/%d/%.*s", STR_ARG(pull->address),
                         pull->dialect == CLOUD_3 ? 3 : 2, STR_ARG(path));
    return JSON_OBJECT_OF(pull->arena, {"url", json_string(url)},
                          {"login", json_word(basic ? "basic" : "bearer")});
}

static bool starts_order(Str text) {
    if (!str_equal_blind(str_head(text, strlen("order")), STR("order"))) return false;
    Str gap = str_skip(text, strlen("order"));
    Str rest = str_trim(gap);
    return gap.len && ascii_is_space(gap.ptr[0]) && rest.len > 2 &&
           str_equal_blind(str_head(rest, 2), STR("by")) && ascii_is_space(rest.ptr[2]);
}

// A query that was copied from Jira's search page ends with its own order.
static Str without_order(Str jql) {
    char quote = 0;
    for (size_t at = 0; at < jql.len; at++) {
        char c = jql.ptr[at];
        if (c == '\\') {
            at++;
        } else if (quote ? c == quote : c == '"' || c == '\'') {
            quote = (char)(quote ? 0 : c);
        } else if (!quote && (at == 0 || !ascii_is_alnum(jql.ptr[at - 1])) &&
                   starts_order(str_skip(jql, at))) {
            return str_trim(str_head(jql, at));
        }
    }
    return str_trim(jql);
}

// A quoted date would be read in the account's time zone, so the time is in epoch milliseconds.
static Str search_jql(const Pull *pull) {
    Arena *arena = pull->arena;
    Str own = without_order(pull->query);
    Str filter = str_format(arena, "updated >= %.0f", round(pull->cursor.since * 1000));
    if (own.len && pull->cursor.since == 0) {
        filter = str_format(arena, "(%.*s)", STR_ARG(own));
    } else if (own.len) {
        filter = str_format(arena, "(%.*s) AND %.*s", STR_ARG(own), STR_ARG(filter));
    }
    return str_format(arena, "%.*s ORDER BY updated ASC, key ASC", STR_ARG(filter));
}

static Stage stage_of(const Pull *pull) {
    if (pull->dialect < DATA_CENTER) return SERVER_INFO;
    if (pull->checks == CHECK_LOGIN && pull->has_token) return CHECK_LOGIN;
    bool can_check = is_cloud(pull) && without_order(pull->query).len;
    return pull->checks < SEARCH && can_check ? CHECK_QUERY : SEARCH;
}

static Json ask_page(const Pull *pull, Ask ask, size_t size) {
    static const char *const fields[] = {"*all", MAIN_FIELDS, "updated"};
    Arena *arena = pull->arena;
    Stage stage = stage_of(pull);
    if (stage == SERVER_INFO) return request(pull, STR("serverInfo"));
    if (stage == CHECK_LOGIN) return request(pull, STR("myself"));
    if (stage == CHECK_QUERY) {
        Json parse = request(pull, STR("jql/parse?validation=strict"));
        Json queries = json_list_of(arena, json_string(without_order(pull->query)));
        json_set(arena, &parse, "body", JSON_OBJECT_OF(arena, {"queries", queries}));
        return parse;
    }
    Str token = uri_encode(arena, pull->cursor.token);
    Str place = is_cloud(pull) ? STR("") : STR("&startAt=0");
    if (token.len) {
        place = str_format(arena, "&%s=%.*s", is_cloud(pull) ? "nextPageToken" : "startAt",
                           STR_ARG(token));
    }
    return request(pull, str_format(arena, "%s?jql=%.*s&fields=%s&expand=names&maxResults=%zu%.*s",
                                    is_cloud(pull) ? "search/jql" : "search",
                                    STR_ARG(uri_encode(arena, search_jql(pull))), fields[ask], size,
                                    STR_ARG(place)));
}

static Judgement take_server_info(Pull *pull, Json info) {
    Str type = json_text_at(info, "deploymentType");
    if (type.len == 0 && !json_get(info, "version").type)
        return (Judgement){REPLY_LASTING_FAULT, STR("This address does not answer as Jira does.")};
    pull->dialect = str_equal_blind(type, STR("Cloud")) ? CLOUD : DATA_CENTER;
    pull->checks = 0;
    bool is_gateway = str_contains(pull->address, STR("/ex/jira/"));
    pull->site = is_gateway ? json_text_at(info, "baseUrl") : STR("");
    return (Judgement){.kind = REPLY_ASK_AGAIN};
}

static Judgement refuse_login(Pull *pull, Str words) {
    // Data Center takes a personal token as a bearer's, and a password with the user's name.
    if (pull->has_email && (pull->dialect == UNKNOWN || pull->dialect == DATA_CENTER)) {
        pull->dialect++;
        return (Judgement){.kind = REPLY_ASK_AGAIN};
    }
    return (Judgement){
        REPLY_BAD_LOGIN,
        str_format(
            pull->arena,
            "Jira refused the login; its token may have expired. Cloud takes an email and an API "
            "token, and a scoped one only at https://api.atlassian.com/ex/jira/CLOUDID. Data "
            "Center takes a personal access token. %.*s",
            STR_ARG(words))};
}

static Judgement judge(Pull *pull, const TrackerReply *reply, Ask ask) {
    int status = reply->status;
    Stage stage = ask == ASK_COMMENTS ? SEARCH : stage_of(pull);
    Judgement judgement = tracker_judge_status(pull->arena, reply);
    bool is_answer = judgement.kind == REPLY_USABLE || judgement.kind == REPLY_LASTING_FAULT;
    // A scoped token may search, and yet lack the scope of a check.
    bool lacks_scope = stage < SEARCH && str_contains(judgement.message, STR("scope"));
    // Cloud takes any bearer's token for an app's, and refuses it with 403.
    if (str_contains(judgement.message, STR("Connect Session"))) return refuse_login(pull, STR(""));
    if ((status == 401 && !lacks_scope) || reply->login_failed ||
        (is_answer && pull->has_token && str_is(reply->user, "anonymous")))
        return refuse_login(pull, judgement.message);
    // A proxy's page confirms nothing.
    if (ask == ASK_COMMENTS && (status == 403 || status == 404)) {
        bool is_gone = status == 404 && json_get(reply->body, "errorMessages").type;
        return (Judgement){.kind = is_gone ? REPLY_GONE : REPLY_FORBIDDEN};
    }
    if (stage < SEARCH && is_answer) {
        Json error = json_at(json_get(json_at(json_get(reply->body, "queries"), 0), "errors"), 0);
        pull->checks = stage + 1;
        return (Judgement){error.type ? REPLY_LASTING_FAULT : REPLY_ASK_AGAIN, json_text(error)};
    }
    if (judgement.kind == REPLY_USABLE)
        return stage == SERVER_INFO ? take_server_info(pull, reply->body) : (Judgement){0};
    if (status != 404 && status != 410) return judgement;
    if (pull->dialect == CLOUD && pull->cursor.token.len == 0) {
        pull->dialect = CLOUD_3;
        return (Judgement){.kind = REPLY_ASK_AGAIN};
    }
    if (!judgement.message.len) judgement.message = STR("There is no Jira at this address.");
    return judgement;
}

static double offset_of(Str token) {
    double offset = 0;
    return number_parse(token, &offset) && offset > 0 && offset < UINT32_MAX ? offset : 0;
}

// The offset after a page of `count`, or empty at the end.
static Str next_offset(Arena *arena, Str token, size_t count, Json body) {
    double next = offset_of(token) + (double)count;
    return next < json_value_at(body, "total") ? str_format(arena, "%.0f", next) : STR("");
}

static bool read_page(const Pull *pull, Ask ask, Json body, TrackerPage *page) {
    Arena *arena = pull->arena;
    *page = (TrackerPage){.issues = json_get(body, "issues"), .names = json_get(body, "names")};
    size_t count = page->issues.members.len;
    for (size_t i = 0; i < count; i++) {
        Json *issue = &page->issues.members.items[i].value;
        // The converter makes a ticket's link from this.
        Json *self = tracker_slot(issue, "self");
        if (self && pull->site.len)
            self->text = str_format(arena, "%.*s/rest/", STR_ARG(pull->site));
        Json *fields = tracker_slot(issue, "fields");
        if (ask != ASK_LEAN || !fields || fields->type != JSON_OBJECT) continue;
        Json unread = JSON_OBJECT_OF(arena, {"total", json_count(arena, 1)},
                                     {"comments", json_of(JSON_ARRAY)});
        if (!json_get(*fields, "comment").type) json_set(arena, fields, "comment", unread);
    }
    if (is_cloud(pull)) {
        bool is_last = json_flag_at(body, "isLast");
        if (!is_last) page->next = json_text_at(body, "nextPageToken");
    } else {
        page->total = json_get(body, "total");
        // A ticket that only the index still holds is counted, and not sent.
        page->next = next_offset(arena, pull->cursor.token, MAX(count, 1), body);
        if (page->total.type != JSON_NUMBER) return false;
    }
    return page->issues.type == JSON_ARRAY;
}

static void identify(Json issue, Str *id, Str *updated) {
    *id = json_text_at(issue, "key");
    *updated = json_text(shape_at(issue, STR("fields/updated")));
}

// A search may give the last few comments, so they are all read from the first.
static Str first_comments(Json issue) {
    Json given = shape_at(issue, STR("fields/comment/comments"));
    double total = json_value(shape_at(issue, STR("fields/comment/total")));
    return given.type == JSON_ARRAY && total > (double)given.members.len ? STR("0") : STR("");
}

static Json ask_comments(const Pull *pull, Str id, Str token, size_t size) {
    Str key = uri_encode(pull->arena, id);
    return request(pull,
                   str_format(pull->arena,
                              "issue/%.*s/comment?startAt=%.0f&maxResults=%zu&orderBy=created",
                              STR_ARG(key), offset_of(token), size));
}

static bool add_comments(Arena *arena, Json *issue, Json body, Str *token) {
    Json *held = tracker_slot(issue, "fields/comment/comments");
    Json *total = tracker_slot(issue, "fields/comment/total");
    Json more = json_get(body, "comments");
    if (!held || !total || more.type != JSON_ARRAY || json_get(body, "total").type != JSON_NUMBER)
        return false;
    if (offset_of(*token) == 0) *held = json_of(JSON_ARRAY);
    *total = json_get(body, "total");
    bool goes_on = tracker_append(arena, held, more) < MOST_COMMENTS && more.members.len > 0;
    *token = goes_on ? next_offset(arena, *token, more.members.len, body) : STR("");
    return true;
}

const Tracker jira_tracker = {.name = "jira",
                              .page_size = 100,
                              .throttle_seconds = 1,
                              .ask_page = ask_page,
                              .judge = judge,
                              .read_page = read_page,
                              .identify = identify,
                              .first_comments = first_comments,
                              .ask_comments = ask_comments,
                              .add_comments = add_comments};
