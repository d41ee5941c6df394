// host/convert_route.h: the command's reading of git, for a client that has no core, as the Action.
#pragma once
#include "kb/routes/routes.h"

// With `known=N` or `links=1` it does what ingest/git/changes.h describes. Otherwise it takes JSON
// Lines of the items of ingest/git/commit.h, and gives their lines for /import. It stores nothing.
KbRoute convert_answer;
