// ingest/tracker/authors.h: what each tracker tells of an author. It reads only the tracker's own
// marks, never a text that the author wrote.
#pragma once
#include "ingest/ticket/ticket.h"
#include "kb/record/standing.h"

// `item` is an issue or a comment, as the tracker gives it.
Str author_name(Arena *arena, Json item);
bool author_is_bot(Arena *arena, Json item);
Standing author_standing(Arena *arena, Json item);

// Keeps the standing of the ticket's reporter, if it is known.
void author_put_reporter(Ticket *ticket, Standing standing);
