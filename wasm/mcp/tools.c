#include "mcp/tools.h"

#include "mcp/arguments.h"
#include "mcp/reply.h"
#include "mcp/run.h"

// Schemas keep to what every client reads: one type a property, and no anyOf or $ref.
static Json param_schema(Arena *arena, const Param *param) {
    static const char *const types[] = {"string", "integer", "boolean", "object"};
    Json schema = JSON_OBJECT_OF(
        arena, {"type", json_word(types[param->type])},
        {"description", param->description ? json_word(param->description) : json_of(JSON_ABSENT)});
    if (param->type == PARAM_INTEGER) {
        // A bound that no caller meets would only cost a model tokens.
        if (param->min) json_set(arena, &schema, "minimum", json_count(arena, param->min));
        if (!(param->flags & PARAM_HELD) && param->max < REPLY_MAX_OFFSET) {
            json_set(arena, &schema, "maximum", json_count(arena, param->max));
        }
    }
    if (param->choices) {
        Json choices = json_of(JSON_ARRAY);
        for (size_t i = 0; param->choices[i]; i++)
            json_push(arena, &choices, json_word(param->choices[i]));
        json_set(arena, &schema, "enum", choices);
    }
    if (param->properties) json_set(arena, &schema, "properties", param->properties(arena));
    return schema;
}

static Json input_schema(Arena *arena, const Tool *tool) {
    Json properties = json_of(JSON_OBJECT);
    Json required = json_of(JSON_ARRAY);
    for (size_t i = 0; i < tool->param_count; i++) {
        const Param *param = &tool->params[i];
        json_set(arena, &properties, param->name, param_schema(arena, param));
        if (param->flags & PARAM_REQUIRED) json_push(arena, &required, json_word(param->name));
    }
    return JSON_OBJECT_OF(arena, {"type", json_word("object")}, {"properties", properties},
                          {"required", json_filled(required)});
}

// Every revision of MCP reads a title among the annotations, and idempotentHint only of a write.
static Json describe(Arena *arena, const Tool *tool) {
    bool read_only = tool->rights < RIGHTS_WRITE;
    Json annotations = JSON_OBJECT_OF(
        arena, {"title", json_word(tool->title)}, {"readOnlyHint", json_bool(read_only)},
        {"destructiveHint", json_bool(tool->flags & TOOL_DESTRUCTIVE)},
        {"idempotentHint", json_mark(tool->flags & TOOL_IDEMPOTENT)},
        {"openWorldHint", json_bool(tool->flags & TOOL_OPEN_WORLD)});
    Json entry = JSON_OBJECT_OF(
        arena, {"name", json_word(tool->name)}, {"description", json_word(tool->description)},
        {"inputSchema", input_schema(arena, tool)}, {"annotations", annotations});
    if (tool->flags & TOOL_ALWAYS_LOADED) {
        json_set(arena, &entry, "_meta",
                 JSON_OBJECT_OF(arena, {"anthropic/alwaysLoad", json_bool(true)}));
    }
    return entry;
}

static Json name_of(Arena *arena, const Tool *tool) {
    (void)arena;
    return json_word(tool->name);
}

static Json allowed(Arena *arena, const Server *server, Rights rights,
                    Json (*show)(Arena *, const Tool *)) {
    Json list = json_of(JSON_ARRAY);
    for (size_t i = 0; i < server->service_count; i++) {
        for (size_t j = 0; j < server->services[i].tool_count; j++) {
            const Tool *tool = &server->services[i].tools[j];
            if (tool->rights <= rights) json_push(arena, &list, show(arena, tool));
        }
    }
    return list;
}

Json tools_names(Arena *arena, const Server *server, Rights rights) {
    return allowed(arena, server, rights, name_of);
}

void tools_list(Rpc *rpc) {
    Json tools = allowed(rpc->arena, rpc->server, rpc->request->rights, describe);
    rpc_cacheable_result(rpc, JSON_OBJECT_OF(rpc->arena, {"tools", tools}));
}

static void write_result(Rpc *rpc, Str text, bool is_error) {
    Arena *arena = rpc->arena;
    Json content = json_list_of(
        arena, JSON_OBJECT_OF(arena, {"type", json_word("text")}, {"text", json_string(text)}));
    rpc_result(rpc, JSON_OBJECT_OF(arena, {"content", content}, {"isError", json_bool(is_error)}));
}

static void write_reply(const Run *run) {
    write_result(run->rpc, run->call.text, run->call.is_error);
}

// Told as the caller's protocol version and the tool's history demand.
static void write_refusal(Rpc *rpc, const Tool *tool, Str complaint) {
    if (!(tool->flags & TOOL_RPC_ERRORS)) {
        write_result(
            rpc,
            str_format(rpc->arena, "Error executing tool %s: %.*s", tool->name, STR_ARG(complaint)),
            true);
    } else if (rpc->version < PROTOCOL_2025_11_25) {
        rpc_error(rpc, RPC_INVALID_PARAMS, complaint);
    } else {
        write_result(rpc, complaint, true);
    }
}

// This is a result and not a 401, which would send the client into an OAuth flow.
static void refuse_rights(Rpc *rpc, const Tool *tool) {
    const char *reason =
        rpc->request->rights == RIGHTS_NONE
            ? "needs a team token. Set the header `Authorization: Bearer <token>` for this server "
              "in the MCP client; whoever runs it makes one with `casebook token add`."
            : "needs a token with write rights, and this one may only read.";
    write_result(rpc, str_format(rpc->arena, "%s %s", tool->name, reason), true);
}

static void call_tool(Rpc *rpc, const Service *service, const Tool *tool) {
    if (rpc->request->rights < tool->rights) {
        refuse_rights(rpc, tool);
        return;
    }
    Run run = run_start(rpc, service);
    run.writes = tool->rights >= RIGHTS_WRITE;
    run.handler = tool->run;
    run.write_reply = write_reply;
    run.call.is_repeat = json_flag_at(json_get(rpc->params, "_meta"), "casebook/repeat");
    Status status = arguments_read(&run.call, tool, json_get(rpc->params, "arguments"));
    if (status == STATUS_OK) status = run_finish(&run);
    if (status == STATUS_REFUSED) write_refusal(rpc, tool, run.call.text);
}

// NULL for an unknown name.
static const Tool *find_tool(const Server *server, Str name, const Service **owner) {
    for (size_t i = 0; i < server->service_count; i++) {
        *owner = &server->services[i];
        for (size_t j = 0; j < (*owner)->tool_count; j++) {
            if (str_is(name, (*owner)->tools[j].name)) return &(*owner)->tools[j];
        }
    }
    return NULL;
}

void tools_call(Rpc *rpc) {
    Str name = json_text_at(rpc->params, "name");
    const Service *service = NULL;
    const Tool *tool = find_tool(rpc->server, name, &service);
    if (tool) {
        call_tool(rpc, service, tool);
    } else {
        rpc_error_naming(rpc, RPC_INVALID_PARAMS, "Unknown tool: ", name);
    }
}

// Even an idempotent write is left out: its second reply would tell of nothing done.
bool tools_repeatable(const Server *server, Json message) {
    bool is_batch = message.type == JSON_ARRAY;
    for (size_t i = 0; i < (is_batch ? message.members.len : 1); i++) {
        Json params = json_get(is_batch ? json_at(message, i) : message, "params");
        const Service *service = NULL;
        const Tool *tool = find_tool(server, json_text_at(params, "name"), &service);
        if (tool && tool->rights >= RIGHTS_WRITE) return false;
    }
    return true;
}
