// kb/store/release_rows.h: the table `releases`: each repository's tags, and the commits in them.
//
// It is derived from git, and an import of the repository makes it anew. A repository has one page
// named "", and one for each first two digits of a hash:
//
//   ""     A line about the state that was read. Then a line for each tag, after those of its
//          ancestors: its name, and the places, from 0, of the tags right before it.
//   "4f"   A line for each commit: 12 digits of its hash, and the first tags that contain it. Those
//          of each cherry-pick follow a "^". After a colon come the same of its revert, and so on.
//
// Spaces part the words of a line.
#pragma once
#include "kb/store/context.h"

enum { RELEASE_PAGE_DIGITS = 2, RELEASE_HASH_DIGITS = 12 };

// Empty if there is none.
Status release_rows_read(Transaction *txn, Arena *arena, Str repository, Str page, Str *text);
// Writes no row if the text is the same. An empty one removes the page.
Status release_rows_save(Transaction *txn, Str repository, Str page, Str text);
// What follows the hash in the line of the one commit whose hash starts so, in lower case.
// `*repository` is empty if there is none, or if several start so.
Status release_rows_find(Transaction *txn, Arena *arena, Str hash, Str *repository, Str *tags);
