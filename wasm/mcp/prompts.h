// mcp/prompts.h: the methods prompts/list and prompts/get.
#pragma once
#include "mcp/rpc.h"

void prompts_list(Rpc *rpc);
void prompts_get(Rpc *rpc);
