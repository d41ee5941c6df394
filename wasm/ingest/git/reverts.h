// ingest/git/reverts.h: what a commit's message says that it undoes.
#pragma once
#include "ingest/git/message.h"

// Appends to the array `*names` each hash, and each pull request as owner/name#12.
void reverts_find(Arena *arena, Message message, Json *names);

// The subject that a revert's own quotes, or nothing.
Str reverts_subject(Str subject);
