// ingest/markdown/timeline.h: the steps of a postmortem's timeline that ended the outage.
#pragma once
#include "base/buf.h"
#include "ingest/markdown/outline.h"

// Adds the last steps before the last recovery, one a line, and none that did not help.
void timeline_add_remedy(Buf *out, const Outline *outline);
