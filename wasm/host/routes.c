// host/routes.c: the table of routes: which path gets what.
#include <stdio.h>

#include "base/json_parse.h"
#include "base/mem.h"
#include "call/call.h"
#include "host/convert_route.h"
#include "host/operation.h"
#include "host/page.h"
#include "host/sign_in_http.h"
#include "kb/routes/routes.h"
#include "kb/routes/sources.h"
#include "kb/routes/transfer.h"
#include "mcp/message.h"
#include "mcp/run.h"
#include "mcp/tools.h"
#include "members/account.h"
#include "members/admin.h"
#include "precedents/undone.h"
#include "registry/refresh.h"

static HttpReply health(Operation *op, HttpRequest request) {
    (void)request;
    Arena *arena = op->arena;
    Json registry = refresh_health(arena, &op->app->registry, op_number(op, "now"));
    HttpReply reply =
        http_json(arena, 200,
                  JSON_OBJECT_OF(arena, {"status", json_word("ok")},
                                 {"version", json_word(CASEBOOK_VERSION)}, {"registry", registry}));
    json_set(arena, &reply.headers, "Cache-Control", json_word("no-store"));
    return reply;
}

static HttpReply not_found(Operation *op) { return http_error(op->arena, 404, STR("Not found")); }

static HttpReply page_file(Operation *op, HttpRequest request) {
    HttpReply reply = {0};
    return page_route(op->arena, request, &reply) ? reply : not_found(op);
}

// The web page for a browser, and a description for a program.
static HttpReply home(Operation *op, HttpRequest request) {
    HttpReply reply = {0};
    if (!page_route(op->arena, request, &reply)) reply = http_describe(op->arena, &op->app->server);
    json_set(op->arena, &reply.headers, "Vary", json_word("Accept"));
    return reply;
}

static HttpReply account(Operation *op, HttpRequest request) {
    (void)request;
    return (HttpReply){.status = 303,
                       .headers = JSON_OBJECT_OF(op->arena, {"Location", json_word("/#/account")})};
}

static Answer post_message(Operation *op, Request *request) {
    Transport transport = {op_flag(op, "http"), op_text(op, "version"), op_text(op, "mcpMethod"),
                           op_text(op, "mcpName"),
                           op_flag(op, "http") ? NULL : &op->app->cancellations};
    return message_answer(&op->app->server, request, &transport, op->input.body, op->input.extra);
}

static Answer post_to_kb(Operation *op, Request *request, KbRoute *route) {
    Arena *arena = op->arena;
    Arena scratch = {0};
    Call call;
    Status status = STATUS_NO_MEMORY;
    for (int tries = 0; status == STATUS_NO_MEMORY && (!tries || (tries == 1 && mem_recover()));
         tries++) {
        arena_free(&scratch);
        call = (Call){.arena = &scratch, .request = request};
        status = route(&op->app->kb, &call, op_text(op, "query"), op->input.body);
        if (scratch.failed) status = STATUS_NO_MEMORY;
    }
    arena_adopt(arena, &scratch);
    call.arena = arena;
    if (status == STATUS_NO_MEMORY) {
        return (Answer){.http_status = 500, .body = STR("{\"error\":\"" OUT_OF_MEMORY "\"}")};
    }
    if (status == STATUS_WAITING) return (Answer){0};
    if (status == STATUS_REFUSED) return op_answer_error(arena, 400, call.text);
    if (status != STATUS_OK) return op_answer_error(arena, 507, run_failure(&call, status));
    return (Answer){.http_status = 200, .body = call.text};
}

// A route answers at once from a request's head, or has a message to answer: the request's body.
typedef struct {
    const char *path; // One that ends in * stands for all that start so.
    HttpReply (*get)(Operation *op, HttpRequest request);
    Answer (*post)(Operation *op, Request *request);
    KbRoute *kb;              // In place of `post`: it is answered from the team's knowledge base.
    const AdminAction *admin; // In place of `post`: it is answered from the directory of members.
    SignInRoute sign_in;      // In place of those: the host answers it.
    const char *method;       // That brings the message, unless that is POST.
    const char *to;           // Whose database the host must bring, unless that is the team's.
    Rights rights;            // The least that may post.
    const char *content_type; // Of a POST's reply, unless that is JSON.
} Route;

#define ADMIN(action) .admin = &(action), .to = "members", .rights = RIGHTS_ADMIN
#define OWN(action) .admin = &(action), .to = "members", .rights = RIGHTS_READ
#define RESOURCE_METADATA "/.well-known/oauth-protected-resource/team/mcp"

// Those under /team/ take OAuth access tokens and a browser's session too.
static const Route routes[] = {
    {"/mcp", .post = post_message},
    {"/import", .kb = transfer_import, .rights = RIGHTS_WRITE},
    {"/export", .kb = transfer_export, .rights = RIGHTS_READ,
     .content_type = "application/x-ndjson"},
    {"/check", .kb = health_check, .rights = RIGHTS_READ},
    {"/repair", .kb = health_repair, .rights = RIGHTS_ADMIN},
    {"/sync", .kb = sources_post, .rights = RIGHTS_WRITE},
    {"/evaluate", .kb = evaluate_answer, .rights = RIGHTS_READ},
    {"/undone", .kb = undone_answer, .rights = RIGHTS_READ},
    {"/convert", .kb = convert_answer, .rights = RIGHTS_WRITE},
    {"/cursor", .kb = sources_post_cursor, .rights = RIGHTS_WRITE},
    {"/releases", .kb = releases_post, .rights = RIGHTS_WRITE},
    {"/team/mcp", .post = post_message, .rights = RIGHTS_READ},
    {"/team/me", .post = op_answer_caller, .method = "GET", .to = "none", .rights = RIGHTS_READ},
    {"/team/account", OWN(account_show), .method = "GET"},
    {"/team/account/revoke", OWN(account_revoke)},
    {"/team/account/link", OWN(account_link)},
    {"/team/members", ADMIN(admin_list), .method = "GET"},
    {"/team/members/add", ADMIN(admin_add)},
    {"/team/members/invite", ADMIN(admin_invite)},
    {"/team/members/set", ADMIN(admin_set)},
    {"/team/members/revoke", ADMIN(admin_revoke)},
    {"/redact", .kb = redact_post, .rights = RIGHTS_ADMIN},
    {"/team/members/restore", ADMIN(admin_restore)},
    {"/team/members/export", ADMIN(admin_export)},
    {"/team/members/import", ADMIN(admin_import)},
    {RESOURCE_METADATA, .sign_in = {.handler = "resource"}},
    {"/.well-known/oauth-authorization-server", .sign_in = {.handler = "protocol"}},
    {"/oauth/register", .sign_in = {.handler = "protocol"}},
    {"/oauth/token", .sign_in = {.handler = "protocol"}},
    {"/oauth/authorize", .sign_in = {"authorize", .methods = "GET, POST"}},
    {"/oauth/callback", .sign_in = {"callback", SIGN_IN_OIDC, "GET"}},
    {"/invite", .sign_in = {"invite", SIGN_IN_INVITE, "GET, HEAD, POST"}},
    {"/sign-in", .sign_in = {"signIn", .methods = "GET"}},
    {"/account", .get = account},
    {"/health", .get = health},
    {"/", .get = home},
    {"/web/*", .get = page_file},
};

// NULL for an unknown path.
static const Route *find_route(Str path) {
    for (const Route *route = routes; route < routes + COUNT_OF(routes); route++) {
        Str pattern = str_from(route->path);
        bool is_prefix = str_ends_with(pattern, STR("*"));
        if (is_prefix ? str_starts_with(path, str_head(pattern, pattern.len - 1))
                      : str_equal(path, pattern))
            return route;
    }
    return NULL;
}

static HttpReply answer_head(Operation *op, const Route *route, HttpPolicy policy,
                             HttpRequest request) {
    Arena *arena = op->arena;
    if (!http_host_allowed(policy, request)) {
        return http_error(arena, 403, STR("This Host is not allowed. Use localhost or 127.0.0.1."));
    }
    if (!route) return not_found(op);
    if (route->get) return route->get(op, request);
    if (route->sign_in.handler)
        return sign_in_http(arena, &op->app->settings.sign_in, &route->sign_in, request);
    HttpReply reply = http_endpoint(arena, policy, request, route->method ? route->method : "POST");
    if (route->to) json_set(arena, &reply.headers, "Cache-Control", json_word("no-store"));
    if (route->content_type && reply.status == 0) {
        json_set(arena, &reply.headers, "Content-Type", json_word(route->content_type));
    }
    return reply;
}

// What the host must do for a request that `reply` does not settle.
static Json instructions(Operation *op, const Route *route, HttpRequest request, HttpReply reply) {
    Arena *arena = op->arena;
    if (route->sign_in.handler)
        return JSON_OBJECT_OF(arena, {"signIn", json_word(route->sign_in.handler)});
    bool of_team = str_starts_with(request.path, STR("/team/"));
    // Some clients look for the challenge with a GET.
    bool needs_caller =
        route->rights > RIGHTS_NONE && (reply.status == 0 || (of_team && reply.counted));
    Json more = JSON_OBJECT_OF(arena, {"to", json_word(route->to ? route->to : "team")},
                               {"needsCaller", json_bool(needs_caller)});
    if (of_team && op->app->settings.sign_in.mode && http_is_secure(request.self)) {
        json_set(arena, &more, "metadata",
                 json_string(str_format(arena, "%.*s" RESOURCE_METADATA, STR_ARG(request.self))));
    }
    return more;
}

Status op_route(Operation *op) {
    HttpPolicy policy = {op->app->settings.allowed_origins, op_flag(op, "loopbackOnly")};
    HttpRequest request = {op_text(op, "method"), op_text(op, "path"), op_text(op, "origin"),
                           op_text(op, "self"), op_text(op, "accept")};
    const Route *route = find_route(request.path);
    HttpReply reply = answer_head(op, route, policy, request);
    Json head = op_http_head(op, reply);
    if (route) json_extend(op->arena, &head, instructions(op, route, request, reply));
    return op_give(op, head);
}

// Standard input has no paths, and carries MCP alone.
static const Route *route_of_message(const Operation *op) {
    Str path = op_text(op, "path");
    return path.len ? find_route(path) : &routes[0];
}

Status op_repeatable(Operation *op) {
    const Route *route = route_of_message(op);
    bool repeatable =
        route && (route->admin ? !route->admin->writes : route->rights < RIGHTS_WRITE);
    if (repeatable && route->post == post_message) {
        Json message = {0};
        repeatable = json_parse(op->arena, op->input.body, &message, NULL) == STATUS_OK &&
                     tools_repeatable(&op->app->server, message);
    }
    return op_give(op, JSON_OBJECT_OF(op->arena, {"repeatable", json_bool(repeatable)}));
}

static Answer answer_body(Operation *op, Request *request) {
    Arena *arena = op->arena;
    const Route *route = route_of_message(op);
    if (!route || !(route->post || route->kb || route->admin))
        return op_answer_error(arena, 404, STR("Not found"));
    if (request->rights >= route->rights) {
        if (route->admin) return op_answer_admin(op, request, route->admin);
        return route->kb ? post_to_kb(op, request, route->kb) : route->post(op, request);
    }
    if (request->rights == RIGHTS_NONE)
        return (Answer){.http_status = 401, .body = http_no_token(arena, STR("")).body};
    return op_answer_error(arena, 403,
                           str_format(arena, "%s needs a token with %s rights.", route->path,
                                      rights_name(route->rights)));
}

Status op_answer(Operation *op) {
    static const char *const maintenance_names[] = {"", "later", "now"};
    Request request = op_request(op);
    Answer answer = answer_body(op, &request);
    op->output->body = answer.body;
    if (answer.http_status == 0)
        return op_give(op, JSON_OBJECT_OF(op->arena, {"needs", request.needs}));
    // Writes are committed by now, so reporting them must not be able to fail.
    static char head[100];
    (void)snprintf(head, sizeof head, "{\"status\":%d,\"version\":\"%s\",\"maintenance\":\"%s\"%s}",
                   answer.http_status, answer.agreed_version ? answer.agreed_version : "",
                   maintenance_names[request.progress.maintenance],
                   request.rights && usage_unsaved(&op->app->usage, request.tenant)
                       ? ",\"unsaved\":true"
                       : "");
    op->output->head = str_from(head);
    return STATUS_OK;
}
