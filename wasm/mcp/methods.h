// mcp/methods.h: the methods that the server answers.
#pragma once
#include "mcp/rpc.h"

// Answers a request whose revision is settled. `initialize` changes `rpc->revision` to the agreed
// one.
void methods_dispatch(Rpc *rpc);
