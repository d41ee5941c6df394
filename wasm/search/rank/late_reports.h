// search/rank/late_reports.h: an outsider's unanswered report of a failure that the team has
// answered before. Anyone can file one, in words nearer to a query than the original's.
#pragma once
#include "search/rank/retrieval.h"

// If only such reports stand before an answered record, and in their place it is a strong match, it
// goes first and they follow it. `ranking` is the one that scored the pool.
Status late_reports_demote(Search *search, Ranking ranking, Candidates *pool);
