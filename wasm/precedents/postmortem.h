// precedents/postmortem.h: the prompt that turns an incident into a grounded postmortem.
#pragma once
#include "mcp/service.h"

extern const Prompt postmortem_prompt;
