// precedents/undone.h: which recorded fixes a change undoes.
#pragma once
#include "kb/routes/routes.h"

// It stores nothing. To a body with `files`, it gives those `files` that hold code. Otherwise it
// takes the change's `patch`, the hashes of its `own` commits, and `earlier` commits as
// ingest/git/message.h describes them, each with its `patch`. It gives `results`, each with
//   undoes      "fix"; "test", if only the fix's test goes; or "revert"
//   commit      the hash of what is undone
//   path, line  where, and perhaps the name of the `test`
//   hit         the record that tells of the failure, as a brief search shows it
KbRoute undone_answer;
