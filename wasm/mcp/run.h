// mcp/run.h: runs a service's code for a request, within the service's transaction.
#pragma once
#include "mcp/rpc.h"

typedef struct Run {
    Rpc *rpc;
    const Service *service;
    bool writes;
    Status (*handler)(Call *call);
    void (*write_reply)(const struct Run *run); // Not called for a call that waits or fails.
    void *subject;                              // For `write_reply`.
    Call call;
} Run;

Run run_start(Rpc *rpc, const Service *service);

// Ends with `write_reply`, and returns true; or else with an internal error that names the cause,
// or with the request waiting.
bool run_finish(Run *run);

// The sentence that tells of a failed call.
Str run_failure(const Call *call, Status status);
