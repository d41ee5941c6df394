// ingest/sync/tracker.h: what a sync must know of each kind of tracker. None of it does any I/O.
#pragma once
#include "ingest/sync/cursor.h"

// One source, and how far its sync has come.
typedef struct {
    Arena *arena;
    Str address;               // Without a closing slash.
    Str query;                 // JQL, or owner/name.
    bool has_token, has_email; // With both, Basic authentication is possible.
    Cursor cursor;
    size_t page_size;
    size_t dialect; // Which form of its API the server has turned out to speak; 0 at first.
    size_t checks;  // How many of the requests that come before a search have passed.
    Str site;       // Where the tickets' pages are, if `address` is a gateway.
} Pull;

// What a request is for. A ticket that the tracker cannot send whole is asked for with less.
typedef enum {
    ASK_WHOLE,
    ASK_LEAN, // The main fields. Comments follow in small pages.
    ASK_BARE, // Only the id and the time of the last change.
    ASK_COMMENTS,
} Ask;

typedef struct {
    int status; // 0 if no reply came.
    Json body;  // Absent if it is not JSON.
    bool login_failed;
    Str user;       // Whom the tracker took the caller for, if it says.
    bool exhausted; // No request is left before the rate limit's reset.
} TrackerReply;

typedef struct {
    enum {
        REPLY_USABLE,
        REPLY_ASK_AGAIN, // At once, as the pull now stands.
        REPLY_GONE,      // The tracker has no such issue as the one whose comments were asked for,
        REPLY_FORBIDDEN, // or refuses them.
        REPLY_THROTTLED,
        REPLY_PASSING_FAULT,
        REPLY_LASTING_FAULT,
        REPLY_BAD_LOGIN,
    } kind;
    Str message; // The tracker's own words, or advice. For a usable reply, a warning.
} Judgement;

typedef struct {
    Json issues; // As the converter takes them.
    Json names;  // Of Jira's custom fields.
    Str next;
    Json total;     // How many the search finds, if the tracker says.
    Str repository; // As it is called now, if the page shows that.
} TrackerPage;

// A request is {url, login, and for a POST its body}; `login` is basic or bearer.
typedef struct {
    const char *name;
    size_t page_size;
    bool is_forge;           // The query is a repository, and an id is a number within it.
    double throttle_seconds; // The least wait after a refusal that names none.
    Json (*ask_page)(const Pull *pull, Ask ask, size_t size);
    Judgement (*judge)(Pull *pull, const TrackerReply *reply, Ask ask);
    // False if the body is not a page.
    bool (*read_page)(const Pull *pull, Ask ask, Json body, TrackerPage *page);
    // The id, and the text of the time of its last change.
    void (*identify)(Json issue, Str *id, Str *updated);
    // The token of the first page of comments that the issue lacks; empty if it has them all.
    Str (*first_comments)(Json issue);
    // An empty token is the first.
    Json (*ask_comments)(const Pull *pull, Str id, Str token, size_t size);
    // Adds the page for `*token` to the issue, and moves the token on, to empty after the last.
    // False if the body is no such page.
    bool (*add_comments)(Arena *arena, Json *issue, Json body, Str *token);
} Tracker;

extern const Tracker jira_tracker, github_tracker;

// The value under a path such as "fields/comment", to change in place; NULL if there is none.
Json *tracker_slot(Json *object, const char *path);

// By the status alone, with the words of the body's `errorMessages`, `errors` or `message`.
Judgement tracker_judge_status(Arena *arena, const TrackerReply *reply);

// A record could not hold many more.
enum { MOST_COMMENTS = 3000 };
// Returns how many `*list` holds then.
size_t tracker_append(Arena *arena, Json *list, Json more);
