// kb/maintenance.h: the work that no request waits for: migrations, rebuilds, merges, vectors.
#pragma once
#include "kb/transaction.h"

typedef struct {
    // Set by the host.
    Call *call;
    size_t batch; // How many vectors to ask for at most.
    // Set by maintenance_step.
    bool scrub; // The host must overwrite the files' deleted bytes; see maintenance_scrub.
    bool more;  // Another step should follow.
    size_t pending;
} Maintenance;

// Does one slice of what is most urgent. It may add to the request's needs.
Status maintenance_step(const Kb *kb, Maintenance *maintenance);

// Takes note that the host has scrubbed the files for the purge `done`, unless that is 0. `*due`
// names the purge that awaits a scrub, or is 0.
Status maintenance_scrub(const Kb *kb, Call *call, double done, double *due);

// A reply is written before its scrub, so it has this key as true. If the scrub then ends before
// the reply is sent, the host has the core make it false.
#define PURGE_PENDING_KEY "purge_pending"

// Saves the counts of the team's searches. They stay in memory if that fails, and while the day's
// write budget is spent.
Status maintenance_save_usage(const Kb *kb, Call *call);
