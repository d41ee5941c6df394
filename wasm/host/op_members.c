// host/op_members.c: the calls that reach the directory of members.
#include "host/operation.h"
#include "mcp/run.h"
#include "members/access.h"
#include "members/sign_in.h"

static Directory directory_of(const Operation *op) {
    return (Directory){.sql = {.database = op->app->database, .arena = op->arena},
                       .policy = &op->app->settings.sign_in,
                       .now = op_number(op, "now") / 1000};
}

static Str failure_of(const Directory *directory, Status status) {
    Call call = {.arena = directory->sql.arena};
    if (status == STATUS_STORAGE) call.text = directory->sql.problem;
    return run_failure(&call, status);
}

static Str caller_team(const Operation *op) {
    return json_text_at(json_get(op->head, "caller"), "team");
}

Status op_identify(Operation *op) {
    Arena *arena = op->arena;
    Directory directory = directory_of(op);
    Access access = {0};
    Status status = access_check(&directory, CREDENTIAL_TOKEN, op_text(op, "sha256"), &access);
    Json head = json_of(JSON_OBJECT);
    if (status != STATUS_OK) {
        json_set(arena, &head, "error", json_string(failure_of(&directory, status)));
    } else if (access.rights) {
        json_set(arena, &head, "caller", access_caller(arena, &access));
    }
    return op_give(op, head);
}

Status op_sign_in(Operation *op) {
    Directory directory = directory_of(op);
    Json reply = {0};
    // Refusing would revoke every grant that was refreshed while a setting was mistyped.
    Str error = policy_problem(op->arena, directory.policy);
    Status status = error.len ? STATUS_OK : sign_in_step(&directory, op->head, &reply);
    if (status != STATUS_OK) error = failure_of(&directory, status);
    return op_give(op,
                   error.len ? JSON_OBJECT_OF(op->arena, {"error", json_string(error)}) : reply);
}

Answer op_answer_caller(Operation *op, Request *request) {
    Json caller = access_describe(op->arena, caller_team(op), request->caller, request->rights);
    json_set(op->arena, &caller, "sign_in",
             json_word(policy_mode_name(&op->app->settings.sign_in)));
    return (Answer){.http_status = 200, .body = json_to_text(op->arena, caller)};
}

Answer op_answer_admin(Operation *op, Request *request, const AdminAction *action) {
    Arena *arena = op->arena;
    Json secret = json_get(op->head, "secret");
    AdminCall call = {.directory = directory_of(op),
                      .team = caller_team(op),
                      .admin = request->caller,
                      .credential = json_text_at(json_get(op->head, "caller"), "credential"),
                      .self = op_text(op, "self"),
                      .query = op_text(op, "query"),
                      .listed = json_get(op->head, "listed"),
                      .secret = {json_text_at(secret, "text"), json_text_at(secret, "sha256")}};
    Status status = admin_perform(&call, action, op->input.body);
    Answer answer = {.http_status = 200};
    if (status == STATUS_OK) {
        answer.body = json_to_text(arena, call.reply);
    } else if (status == STATUS_REFUSED) {
        answer = op_answer_error(arena, call.http_status, call.directory.sql.problem);
    } else {
        answer = op_answer_error(arena, 507, failure_of(&call.directory, status));
    }
    if (!arena->failed) return answer;
    return (Answer){.http_status = 500, .body = STR("{\"error\":\"" OUT_OF_MEMORY "\"}")};
}
