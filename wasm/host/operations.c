#include "host/operations.h"

#include "base/json_parse.h"
#include "kb/routes/transfer.h"
#include "mcp/message.h"
#include "secrets/redact.h"

// For a program that is about to write or send a text.
static Status op_redact(Operation *op) {
    op->output->body = redact_text(op->arena, op->input.body, &(SecretKinds){0});
    return op_give(op, json_of(JSON_OBJECT));
}

static Status variables(Operation *op) {
    return op_give(op, JSON_OBJECT_OF(op->arena, {"names", settings_variables(op->arena)}));
}

static Json sign_in_settings(Arena *arena, const SignInPolicy *policy) {
    return JSON_OBJECT_OF(
        arena, {"mode", json_word(policy_mode_name(policy))},
        {"issuer", json_string(policy->issuer)}, {"clientId", json_string(policy->client_id)},
        {"scopes", json_string(policy->scopes)},
        {"problem", json_string(policy_problem(arena, policy))},
        // Google knows no `login`, and few others know `select_account`.
        {"switchPrompt", json_word(policy->is_google ? "select_account" : "login")});
}

static Status configure(Operation *op) {
    TRY(app_configure(op->app, json_get(op->head, "variables")));
    Arena *arena = op->arena;
    const Settings *settings = &op->app->settings;
    return op_give(op,
                   JSON_OBJECT_OF(arena, {"rateLimit", json_count(arena, settings->rate_limit)},
                                  {"tokenRateLimit", json_count(arena, settings->token_rate_limit)},
                                  {"dailyEncodings", json_count(arena, settings->daily_encodings)},
                                  {"dailyRows", json_count(arena, settings->daily_rows)},
                                  {"embedBackend", json_string(settings->embed_backend)},
                                  {"maxMessageBytes", json_count(arena, MESSAGE_MAX_BYTES)},
                                  {"maxImportLines", json_count(arena, IMPORT_MAX_LINES)},
                                  {"maxFetchBytes", json_count(arena, REGISTRY_MAX_REPLY_BYTES)},
                                  {"fetchTimeoutMs", json_count(arena, REGISTRY_TIMEOUT_MS)},
                                  {"fetchesAtOnce", json_count(arena, REGISTRY_FETCHES_AT_ONCE)},
                                  {"signIn", sign_in_settings(arena, &settings->sign_in)},
                                  {"warnings", settings->warnings}));
}

Status operations_run(App *app, Arena *arena, HostFrame input, HostFrame *output) {
    static const struct {
        const char *name;
        Status (*run)(Operation *op);
    } operations[] = {{"answer", op_answer},
                      {"route", op_route},
                      {"deliver", op_deliver},
                      {"vectors", op_vectors},
                      {"maintain", op_maintain},
                      {"saveUsage", op_save_usage},
                      {"scrub", op_scrub},
                      {"redact", op_redact},
                      {"refuse", op_refuse},
                      {"beginFile", op_begin_file},
                      {"convert", op_convert},
                      {"tabulate", op_tabulate},
                      {"variables", variables},
                      {"configure", configure},
                      {"warmUp", op_warm_up},
                      {"refresh", op_refresh},
                      {"copyState", op_copy_state},
                      {"writeSnapshot", op_write_snapshot},
                      {"readSnapshot", op_read_snapshot},
                      {"remote", op_remote},
                      {"findChanges", op_find_changes},
                      {"cacheTake", op_cache_take},
                      {"cacheNext", op_cache_next},
                      {"cacheStore", op_cache_store},
                      {"signIn", op_sign_in},
                      {"identify", op_identify},
                      {"repeatable", op_repeatable},
                      {"sync", op_sync}};
    *output = (HostFrame){0};
    Operation op = {.app = app, .arena = arena, .input = input, .output = output};
    TRY(json_parse(arena, input.head, &op.head, NULL));
    app_rest(app);
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        if (str_is(op_text(&op, "op"), operations[i].name)) return operations[i].run(&op);
    }
    return STATUS_INVALID;
}
