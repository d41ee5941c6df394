// ingest/git/changes.h: which commits of a history make one change.
#pragma once
#include "base/json.h"

// Takes JSON Lines of commits as message.h describes them, parents before their children. The first
// `known` were read before, and only complete the others' changes.
//
// Gives a line for each change that has a new commit, with places among the commits:
//   tip      the commit, or the merge of a pull request or a topic branch
//   merged   that branch's commits, the oldest first
//   copies   their cherry-picks and other versions, and the merges of those
//   joins    true for any other merge. Its diff is that of other changes.
Status changes_find(Arena *arena, Str commits, size_t known, Str *lines);

// Takes any such commits, and gives a line for each:
//   id        what it shares with its cherry-picks, which have its author and time
//   copied    the hashes that its message names as its originals
//   reverted  those that it undoes. Either may be abbreviated.
Status changes_link(Arena *arena, Str commits, Str *lines);
