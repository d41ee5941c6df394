// kb/routes/routes.h: the routes that work on a whole knowledge base. transfer.h has two more.
#pragma once
#include "kb/transaction.h"

// Each takes a URL's query and a request's body, and sets the call's text to the reply's body.
typedef Status KbRoute(const Kb *kb, Call *call, Str query, Str body);

// The same arguments, as the context of a route's transaction.
typedef struct {
    const Kb *kb;
    Call *call;
    Str query, body;
} RouteRequest;

static inline Status route_transact(RouteRequest request, bool writes, Work *run) {
    return kb_transact(request.kb, request.call, (Task){writes, run, .context = &request});
}

// Reads one page of everything that is stored, and changes nothing. It gives
//   next     `after` of the next page, or null
//   flaws    as walk_add_flaw tells them; `problem` is unreadable, altered or vector
//   derived  what else is damaged: "index" or "vectors"; or "manifest", if the index is unknown,
//            which an upgrade makes it too
KbRoute health_check;

// Mends the tickets whose `row`s the body lists, one a line. With `rebuild=1` it first starts a
// rebuild of the index. It gives `mended`, a list of {ticket_id, row, result, revision}, with these
// results:
//   accepted     It is altered, and is kept as it reads.
//   pieced       Its readable fields are kept, and the others are taken from `revision`, if any.
//   hidden       Its last change is lost, and `revision` is the last that holds a record.
//   removed      Nothing is left of it.
//   history      Only an earlier revision was damaged.
//   unreachable  It lies behind a damaged page, and is left alone.
//   tidied       Nothing was lost.
KbRoute health_repair;

// Removes the stored secrets of one slice of the tickets, those after the query's `after`, with all
// their revisions. The call's text becomes {"next": the next `after` or null, "tickets":
// [{"ticket_id", "kinds"}]}. The last slice has the files scrubbed. With `dry_run=1` it writes
// nothing.
KbRoute redact_post;

// Replays a team's duplicate links against its own records, and may give STATUS_WAITING.
// Without `key`, it counts the duplicates, and lists the `keys` of the latest `limit` that can be
// asked. With `key`, it searches for that one among the records before it, and gives the `rank` of
// its original in the first ten hits, or 0.
KbRoute evaluate_answer;

// Stores the `pages` of a `repository`, by their names in kb/store/release_rows.h, and gives the
// `state` that was read of it.
KbRoute releases_post;
