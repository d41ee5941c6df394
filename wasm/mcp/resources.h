// mcp/resources.h: the methods that list and read resources.
#pragma once
#include "mcp/rpc.h"

void resources_list(Rpc *rpc);
void resources_list_templates(Rpc *rpc);
void resources_read(Rpc *rpc);
