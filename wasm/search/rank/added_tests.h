// search/rank/added_tests.h: from the tests that fail in a query, to the changes that added them.
#pragma once
#include "search/rank/retrieval.h"

// Puts those changes first in the scored `*pool`, but after a first hit with an equal signature.
// Sets `features.added_test` where no other change added a test of that name.
Status added_tests_promote(Search *search, Candidates *pool);
