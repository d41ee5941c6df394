// ingest/tracker/forge.h: issues of GitHub and GitLab, whose numbers repeat across repositories.
#pragma once
#include "ingest/ticket/ticket.h"

// Both make the id owner/name#12, and likewise the ids of links.
void github_complete(Ticket *ticket, Json item);
void gitlab_complete(Ticket *ticket, Json item);
