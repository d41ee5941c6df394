// kb/routes/transfer.h: records in and out in bulk, as JSON Lines, with their ids and times.
//
// A line is a record. In a history it also has `_revision`, which holds `number`, `action`,
// `author` and `changed_at`; a deletion's line has only that and `ticket_id`. So has a purge's,
// whose `ticket_id` is "purged:" and a hash of the id. A plain export has a purge's line too, with
// `_origin.purged_at`. kb/merge/history.h tells how those lines are restored.
//
// A line for a ticket that is held is merged by part: a field, or a key of custom_fields, which is
// named as in "custom_fields.status". A part that the line leaves out stays. One that it sends
// empty (null, "", 0 or []) is cleared. What a tool wrote or cleared is never replaced, and a line
// that is older by `updated_at` than its source's last changes nothing. `_import` tells the source:
//
//   {"source": "tracker", "empty": [parts], "fewer_comments": true}
//       A ticket, as the converter gives it. `empty` lists more parts that are sent empty. With
//       `fewer_comments`, a longer list of comments stays. It replaces what a tracker or a commit
//       wrote. Of unknown origin it replaces only the report, and blanks nothing.
//       It may also have what kb/record/source.h reads, such as `site`, and:
//         restricted      true to keep it out and hide what is held; false if known to be open
//         marks_comments  its restricted comments have `"restricted": true`, and no others are
//         gone            the tracker has removed it, so it is deleted here
//         moved_from      the repository that it was transferred from
//         missing_files   which of the `files` of an `undecided` note no longer exist
//   {"source": "commit"}
//       The fix of a ticket, with the commit's time as `updated_at`. It creates no ticket, and is
//       skipped for an unknown one. It fills empty parts, and replaces all of an earlier commit's.
//   {"source": "tracker", "fixes": [ids], "parts": [ids], "only_names": true, "unread": true}
//       A change in git. It becomes the fix of each ticket of `fixes` that is held, as above, and
//       its own record is linked to the first. Without a verdict it leaves alone a ticket that has
//       a commit. The held records of `parts`, its commits, are linked to it. With `only_names` it
//       makes no record, and with `unread` it replaces none that was made from a diff.
//       `reverts` lists the hashes and pull requests that it undoes, and `reverts_subject` finds
//       that change where they do not.
//   None, and no `record_id`
//       Like a tracker's, but its analysis is of unknown origin: only such a line revises that.
//   None, with `record_id` or `_origin`
//       A copy, from an export. It is stored as it is, or merged as each part's owner would.
//
// `_origin` is stored with a record and exported with it, and no tool shows it. It lists the parts
// that are `written` by a tool, from a `commit`, or of `unknown` origin; all others are the
// tracker's. `tracker_at`, `commit_at`, `unknown_at` and `written_at` date each one's last version.
// `tracker_said` and `commit_said` keep the verdict, cause and fix that a writer's stand in place
// of, `resolved_later` says that the tracker's outcome is the newer, and `source` where the ticket
// comes from. Without `_origin`, the
// analysis is the writer's and the rest unknown, unless the revisions tell more (kb/ownership.h).
#pragma once
#include "kb/transaction.h"

enum { IMPORT_MAX_LINES = 2000 };

// Each takes a URL's query and a request's body, and sets the call's text to the reply's body.

// With `dry_run=1` it writes nothing. A history is restored whole, secrets too.
Status transfer_import(const Kb *kb, Call *call, Str query, Str body);
// One page, whose first line is {"next": `after` of the next page, or null}. There `damaged` lists
// the page's flaws, as kb/store/walk.h tells them. `history=1` needs write rights. For an admin it
// includes what trackers restrict, and with `sources=1` the last page has the saved sources and the
// weekly counts.
Status transfer_export(const Kb *kb, Call *call, Str query, Str body);
