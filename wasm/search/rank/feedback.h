// search/rank/feedback.h: relevance feedback: what callers said of a document, for questions like
// this one.
//
// Their questions are no part of the document's text. So they change no other search, and a replay,
// which goes without feedback, can use them as labels.
#pragma once
#include "search/rank/retrieval.h"

// Sets `features.feedback`. A document that was the same failure for such a question joins the
// scored `*pool`, and rises. One that was not goes last, with its group.
Status feedback_apply(Search *search, Candidates *named, Candidates *pool);

// The part of a query that is kept as a question, and compared with those.
Str feedback_question(Arena *arena, Str query);
