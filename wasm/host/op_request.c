// host/op_request.c: taking in what a request needed, and a knowledge base's maintenance.

#include "base/json_parse.h"
#include "base/json_write.h"
#include "call/call.h"
#include "host/operation.h"
#include "kb/maintenance.h"
#include "kb/vectors/embedding_queue.h"
#include "mcp/run.h"

static RegistryAccess registry_access(const Operation *op) {
    Str name = op_text(op, "registry");
    if (str_is(name, "forward")) return REGISTRY_FORWARD;
    return str_is(name, "delegate") ? REGISTRY_DELEGATE : REGISTRY_DIRECT;
}

static Quota quota_of(const Operation *op) {
    Json quota = json_get(op->head, "quota");
    if (quota.type != JSON_OBJECT) return (Quota){.calls = SIZE_MAX};
    return (Quota){(size_t)json_value_at(quota, "calls"), (size_t)json_value_at(quota, "limit"),
                   (size_t)json_value_at(quota, "waitSeconds")};
}

Request op_request(const Operation *op) {
    Json caller = json_get(op->head, "caller");
    return (Request){.arena = op->arena,
                     .now_ms = op_number(op, "now"),
                     .rights = rights_parse(json_text_at(caller, "rights")),
                     .caller = json_text_at(caller, "name"),
                     .tenant = (uint32_t)op_number(op, "tenant"),
                     .model = &op->app->model,
                     .can_encode = op_flag(op, "canEncode"),
                     .registry_access = registry_access(op),
                     .has_write_budget = json_get(op->head, "rowsLeft").type == JSON_NUMBER,
                     .rows_left = (size_t)op_number(op, "rowsLeft"),
                     .paced = op_flag(op, "paced"),
                     .quota = quota_of(op),
                     .needs = json_of(JSON_ARRAY)};
}

Status op_deliver(Operation *op) {
    Delivery delivery = {.purpose = op_text(op, "for"),
                         .status = (int)op_number(op, "status"),
                         .timed_out = op_flag(op, "timedOut"),
                         .body = op->input.body,
                         .now_ms = op_number(op, "now")};
    bool used = registry_deliver(&op->app->registry, &delivery);
    return op_give(op, JSON_OBJECT_OF(op->arena, {"used", json_bool(used)}));
}

static Json error_of(const Call *call, Status status) {
    return status == STATUS_OK ? json_of(JSON_ABSENT) : json_string(run_failure(call, status));
}

typedef struct {
    Call *call;
    EmbeddedList vectors;
} ForRecords;

static Status store_vectors(void *context) {
    ForRecords *delivered = context;
    return embedding_queue_deliver(delivered->call->transaction, delivered->vectors);
}

Status op_vectors(Operation *op) {
    Request request = op_request(op);
    Call call = {.arena = op->arena, .request = &request};
    ForRecords delivered = {.call = &call};
    Status status = embedding_deliver(op->arena, &op->app->model, request.tenant, op->head,
                                      op->input.body, &delivered.vectors);
    if (status == STATUS_OK && delivered.vectors.len) {
        status = kb_transact(&op->app->kb, &call,
                             (Task){.writes = true, .run = store_vectors, .context = &delivered});
    }
    return op_give(op, JSON_OBJECT_OF(op->arena, {"error", error_of(&call, status)}));
}

Status op_maintain(Operation *op) {
    Arena *arena = op->arena;
    Request request = op_request(op);
    Call call = {.arena = arena, .request = &request};
    Maintenance maintenance = {.call = &call, .batch = (size_t)op_number(op, "batch")};
    Status status = maintenance_step(&op->app->kb, &maintenance);
    return op_give(op,
                   JSON_OBJECT_OF(arena, {"more", json_bool(maintenance.more)},
                                  {"scrub", json_bool(maintenance.scrub)},
                                  {"pending", json_count(arena, maintenance.pending)},
                                  {"needs", request.needs}, {"error", error_of(&call, status)}));
}

// A full disk is no reason to fail: the next search brings another try.
Status op_save_usage(Operation *op) {
    Request request = op_request(op);
    (void)maintenance_save_usage(&op->app->kb, &(Call){.arena = op->arena, .request = &request});
    return op_give(op, json_of(JSON_OBJECT));
}

static bool settle_text(Arena *arena, Str *text);

// Makes the key false in a route's reply, or in each tool's result of a JSON-RPC one.
// NOLINTNEXTLINE(misc-no-recursion): the parser bounds the depth, and each text is shorter.
static bool settle(Arena *arena, Json *reply) {
    bool changed = false;
    for (size_t i = 0; i < reply->members.len; i++) {
        JsonMember *member = &reply->members.items[i];
        if (str_is(member->key, PURGE_PENDING_KEY)) {
            member->value = json_bool(false);
            changed = true;
        } else if (str_is(member->key, "text")) {
            changed |= settle_text(arena, &member->value.text);
        } else if (reply->type == JSON_ARRAY || equals_any(member->key, "result|content")) {
            changed |= settle(arena, &member->value);
        }
    }
    return changed;
}

// NOLINTNEXTLINE(misc-no-recursion)
static bool settle_text(Arena *arena, Str *text) {
    Json reply = {0};
    if (json_parse(arena, *text, &reply, NULL) != STATUS_OK || !settle(arena, &reply)) return false;
    *text = json_to_text(arena, reply);
    return true;
}

// The body is a reply that is yet to be sent, and comes back as it should now read.
Status op_scrub(Operation *op) {
    Request request = op_request(op);
    Call call = {.arena = op->arena, .request = &request};
    double due = 0;
    Status status = maintenance_scrub(&op->app->kb, &call, op_number(op, "done"), &due);
    op->output->body = op->input.body;
    if (status == STATUS_OK && due == 0) settle_text(op->arena, &op->output->body);
    return op_give(op, JSON_OBJECT_OF(op->arena, {"due", json_number(op->arena, due)},
                                      {"error", error_of(&call, status)}));
}
