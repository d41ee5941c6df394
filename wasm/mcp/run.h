// mcp/run.h: runs a service's code for a request, within the service's transaction.
#pragma once
#include "mcp/rpc.h"

typedef struct Run {
    Rpc *rpc;
    const Service *service;
    bool writes;
    Status (*handler)(Call *call);
    void (*write_reply)(const struct Run *run); // Not called for a call that waits or fails.
    const void *subject;                        // For `write_reply`.
    Call call;
} Run;

Run run_start(Rpc *rpc, const Service *service);

// Ends with a reply, with an internal error that names the cause, or with the request waiting.
void run_finish(Run *run);
