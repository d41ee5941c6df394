#include "host/operations.h"

#include <stdio.h>

#include "base/json_parse.h"
#include "base/json_write.h"
#include "mcp/message.h"

typedef struct {
    App *app;
    Arena *arena;
    Json head;
    Parcel input;
    Parcel *output;
} Operation;

static Str text_at(const Operation *op, const char *key) {
    return json_text(json_get(op->head, key));
}
static double number_at(const Operation *op, const char *key) {
    return json_value(json_get(op->head, key));
}
static bool flag_at(const Operation *op, const char *key) {
    return json_get(op->head, key).type == JSON_TRUE;
}

static Status give(Operation *op, Json head) {
    op->output->head = json_to_text(op->arena, head, JSON_COMPACT);
    return arena_status(op->arena);
}

static Status give_http(Operation *op, HttpReply reply) {
    op->output->body = reply.body;
    return give(op,
                JSON_OBJECT_OF(op->arena, {"status", json_number(op->arena, reply.status)},
                               {"counted", json_bool(reply.counted)}, {"headers", reply.headers}));
}

static Status variables(Operation *op) {
    return give(op, JSON_OBJECT_OF(op->arena, {"names", settings_variables(op->arena)}));
}

static Status configure(Operation *op) {
    TRY(app_configure(op->app, json_get(op->head, "variables")));
    Arena *arena = op->arena;
    const Settings *settings = &op->app->settings;
    return give(op, JSON_OBJECT_OF(arena, {"rateLimit", json_count(arena, settings->rate_limit)},
                                   {"maxMessageBytes", json_count(arena, MESSAGE_MAX_BYTES)},
                                   {"maxFetchBytes", json_count(arena, REGISTRY_MAX_REPLY_BYTES)},
                                   {"fetchTimeoutMs", json_count(arena, REGISTRY_TIMEOUT_MS)},
                                   {"warnings", settings->warnings}));
}

static Status route(Operation *op) {
    Service service = registry_service(&op->app->registry);
    HttpPolicy policy = {op->app->settings.allowed_origins, flag_at(op, "loopbackOnly")};
    HttpRequest request = {text_at(op, "method"), text_at(op, "path"), text_at(op, "origin"),
                           text_at(op, "self")};
    return give_http(op, http_route(op->arena, &(Server){&service, 1}, policy, request));
}

static Status refuse(Operation *op) {
    if (str_is(text_at(op, "reason"), "size")) return give_http(op, http_too_large(op->arena));
    return give_http(op, http_rate_limited(op->arena, (size_t)number_at(op, "limit"),
                                           (size_t)number_at(op, "waitSeconds")));
}

static Status answer(Operation *op) {
    Service service = registry_service(&op->app->registry);
    Exchange exchange = {.arena = op->arena, .now_ms = number_at(op, "now")};
    Transport transport = {flag_at(op, "http"), text_at(op, "version"), text_at(op, "mcpMethod"),
                           text_at(op, "mcpName")};
    Answer result = message_answer(&(Server){&service, 1}, &exchange, &transport, op->input.body,
                                   op->input.extra);
    op->output->body = result.body;
    if (result.http_status == 0)
        return give(op, JSON_OBJECT_OF(op->arena, {"needs", exchange.needs}));
    // Writes are committed by now, so reporting them must not be able to fail.
    static char head[64];
    (void)snprintf(head, sizeof head, "{\"status\":%d,\"version\":\"%s\"}", result.http_status,
                   result.agreed_version ? result.agreed_version : "");
    op->output->head = str_from(head);
    return STATUS_OK;
}

static Status deliver(Operation *op) {
    Delivery delivery = {.purpose = text_at(op, "for"),
                         .status = (int)number_at(op, "status"),
                         .timed_out = flag_at(op, "timedOut"),
                         .body = op->input.body,
                         .now_ms = number_at(op, "now")};
    bool used = registry_deliver(&op->app->registry, &delivery);
    return give(op, JSON_OBJECT_OF(op->arena, {"used", json_bool(used)}));
}

Status operations_run(App *app, Arena *arena, Parcel input, Parcel *output) {
    static const struct {
        const char *name;
        Status (*run)(Operation *op);
    } operations[] = {{"answer", answer}, {"route", route},         {"deliver", deliver},
                      {"refuse", refuse}, {"variables", variables}, {"configure", configure}};
    *output = (Parcel){0};
    Operation op = {.app = app, .arena = arena, .input = input, .output = output};
    TRY(json_parse(arena, input.head, &op.head, NULL));
    app_rest(app);
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        if (str_is(text_at(&op, "op"), operations[i].name)) return operations[i].run(&op);
    }
    return STATUS_INVALID;
}
