// host/operation.h: one call of the core, as its handler sees it.
#pragma once
#include "base/json_write.h"
#include "host/app.h"
#include "mcp/message.h"
#include "members/admin.h"

// What crosses between the shim and the core, in either direction.
typedef struct {
    Str head;
    Str body;
    Str extra;
} HostFrame;

typedef struct {
    App *app;
    Arena *arena;
    Json head;
    HostFrame input;
    HostFrame *output;
} Operation;

static inline Str op_text(const Operation *op, const char *key) {
    return json_text_at(op->head, key);
}
static inline double op_number(const Operation *op, const char *key) {
    return json_value_at(op->head, key);
}
static inline bool op_flag(const Operation *op, const char *key) {
    return json_flag_at(op->head, key);
}

static inline Status op_give(Operation *op, Json head) {
    op->output->head = json_to_text(op->arena, head);
    return arena_status(op->arena);
}

// Gives the reply's body, and returns its head.
static inline Json op_http_head(Operation *op, HttpReply reply) {
    op->output->body = reply.body;
    return JSON_OBJECT_OF(op->arena, {"status", json_number(op->arena, reply.status)},
                          {"counted", json_bool(reply.counted)}, {"headers", reply.headers});
}

static inline Status op_give_http(Operation *op, HttpReply reply) {
    return op_give(op, op_http_head(op, reply));
}

static inline Answer op_answer_error(Arena *arena, int status, Str error) {
    return (Answer){.http_status = status, .body = http_error(arena, status, error).body};
}

// routes.c
Status op_answer(Operation *op);
Status op_route(Operation *op);
Status op_repeatable(Operation *op);

// op_members.c
Status op_identify(Operation *op);
Status op_sign_in(Operation *op);
// Tells the caller who they are.
Answer op_answer_caller(Operation *op, Request *request);
Answer op_answer_admin(Operation *op, Request *request, const AdminAction *action);

// op_refuse.c
Status op_refuse(Operation *op);

// op_request.c
// The request that the head tells of.
Request op_request(const Operation *op);
Status op_deliver(Operation *op);
Status op_vectors(Operation *op);
Status op_maintain(Operation *op);
Status op_save_usage(Operation *op);
Status op_scrub(Operation *op);

// op_embedding_cache.c
Status op_cache_take(Operation *op);
Status op_cache_next(Operation *op);
Status op_cache_store(Operation *op);

// op_sync.c
Status op_sync(Operation *op);

// op_registry.c
Status op_refresh(Operation *op);
Status op_copy_state(Operation *op);
Status op_write_snapshot(Operation *op);
Status op_read_snapshot(Operation *op);

// op_warm_up.c
Status op_warm_up(Operation *op);

// op_files.c
Status op_begin_file(Operation *op);
Status op_convert(Operation *op);
Status op_remote(Operation *op);
Status op_find_changes(Operation *op);
Status op_tabulate(Operation *op);
