#include "rig.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/hash.h"
#include "base/json_parse.h"
#include "base/json_write.h"
#include "base/mem.h"
#include "call/embedding_input.h"
#include "search/text/tokenizer.h"

enum { TOY_DIMS = 128, MOST_ROUNDS = 1000 };

static HostFrame operate(Rig *rig, HostFrame input) {
    Arena arena = {0};
    HostFrame output = {0};
    mem_set_gate(rig->gate);
    mem_set_limit(rig->heap_bytes);
    Status status = operations_run(&rig->app, &arena, input, &output);
    mem_set_gate(NULL);
    mem_set_limit(0);
    if (status != STATUS_OK) output = (HostFrame){0};
    output =
        (HostFrame){str_copy(&rig->arena, output.head), str_copy(&rig->arena, output.body), {0}};
    arena_free(&arena);
    return output;
}

HostFrame rig_operate(Rig *rig, Str head, Str body) {
    return operate(rig, (HostFrame){head, body, STR("")});
}

Rig *rig_open(const char *variables) {
    Rig *rig = calloc(1, sizeof *rig);
    if (!rig) abort();
    sqlite_database_open(&rig->sqlite);
    rig->app.database = &rig->sqlite.database;
    rig->now_ms = 1.8e12;
    rig->rights = "admin";
    rig_operate(rig, str_format(&rig->arena, "{\"op\":\"configure\",\"variables\":%s}", variables),
                STR(""));
    return rig;
}

void rig_close(Rig *rig) {
    app_free(&rig->app);
    sqlite_database_close(&rig->sqlite);
    arena_free(&rig->arena);
    free(rig);
}

static Json parsed(Rig *rig, Str text) {
    Json value = {0};
    (void)json_parse(&rig->arena, text, &value, NULL);
    return value;
}

// Every operation gets all that any may read from its head.
static Str head_of(Rig *rig, const char *op, Json more) {
    Arena *arena = &rig->arena;
    Json caller =
        JSON_OBJECT_OF(arena, {"name", json_word("rig")}, {"rights", json_word(rig->rights)});
    Json head = JSON_OBJECT_OF(
        arena, {"op", json_word(op)}, {"now", json_number(arena, rig->now_ms)}, {"caller", caller},
        {"tenant", json_count(arena, 1)}, {"canEncode", json_bool(rig->can_encode)});
    json_extend(arena, &head, more);
    return json_to_text(arena, head);
}

// A text's vector is the sum of its terms' random ones. To this model s17x means what w17x does.
static void add_term(void *context, const Token *token) {
    signed char *vector = context;
    bool numbered = token->term.len > 1 && ascii_is_digit(token->term.ptr[1]);
    uint64_t hash = hash_bytes(str_skip(token->term, numbered), 0);
    for (size_t i = 0; i < TOY_DIMS; i++) {
        int sum = vector[i] + (hash_mix(hash + i) & 1 ? 1 : -1);
        vector[i] = (signed char)MAX(MIN(sum, INT8_MAX), -INT8_MAX);
    }
}

static void embed(Rig *rig, Json need) {
    Arena *arena = &rig->arena;
    Json texts = json_get(need, "embed");
    char *vectors = arena_zeroed(arena, texts.members.len, TOY_DIMS);
    if (!vectors) abort();
    rig->queries_encoded += str_is(json_text_at(json_get(need, "label"), "kind"), "query");
    for (size_t i = 0; i < texts.members.len; i++)
        tokenize(json_at(texts, i).text, add_term, vectors + i * TOY_DIMS);
    Json labels = json_list_of(arena, json_get(need, "label"));
    Json more = JSON_OBJECT_OF(arena, {"model", json_word("toy")}, {"labels", labels});
    rig_operate(rig, head_of(rig, "vectors", more), (Str){vectors, texts.members.len * TOY_DIMS});
}

static void fetch(Rig *rig, Json need) {
    Str url = json_get(need, "fetch").text;
    Str body = str_contains(url, STR("/export")) ? rig->registry.export
               : str_contains(url, STR("/tags")) ? rig->registry.tags
                                                 : rig->registry.search;
    Json more = JSON_OBJECT_OF(&rig->arena, {"for", json_get(need, "for")},
                               {"status", json_count(&rig->arena, body.len ? 200 : 500)});
    rig_operate(rig, head_of(rig, "deliver", more), body);
}

static void meet(Rig *rig, Json needs) {
    for (size_t i = 0; i < needs.members.len; i++) {
        Json need = json_at(needs, i);
        if (json_get(need, "embed").type) embed(rig, need);
        if (json_get(need, "fetch").type) fetch(rig, need);
        rig->now_ms += json_value_at(need, "wait");
    }
}

Str rig_post(Rig *rig, Str target, Str body) {
    Str path = str_cut(&target, '?');
    Json more = JSON_OBJECT_OF(&rig->arena, {"http", json_bool(false)}, {"path", json_string(path)},
                               {"query", json_string(target)});
    HostFrame output = {0};
    for (size_t round = 0; round < MOST_ROUNDS; round++) {
        output = operate(rig, (HostFrame){head_of(rig, "answer", more), body, output.body});
        Json needs = json_get(parsed(rig, output.head), "needs");
        if (!needs.type) return output.body;
        meet(rig, needs);
    }
    abort();
}

Str rig_call(Rig *rig, const char *tool, const char *arguments) {
    Str message = str_format(&rig->arena,
                             "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/call\","
                             "\"params\":{\"name\":\"%s\",\"arguments\":%s}}",
                             tool, arguments);
    Str reply = rig_post(rig, STR("/mcp"), message);
    Json text =
        json_get(json_at(json_get(json_get(parsed(rig, reply), "result"), "content"), 0), "text");
    return text.type ? text.text : reply;
}

static const char *requoted(Rig *rig, const char *text) {
    char *copy = arena_alloc(&rig->arena, strlen(text) + 1, 1);
    if (!copy) abort();
    for (size_t i = 0; i == 0 || text[i - 1]; i++)
        copy[i] = (char)(text[i] == '\'' ? '"' : text[i]);
    return copy;
}

Json rig_ask(Rig *rig, const char *tool, const char *arguments, ...) {
    char text[8192];
    va_list values;
    va_start(values, arguments);
    int len = vsnprintf(text, sizeof text, arguments, values);
    va_end(values);
    if (len < 0 || len >= (int)sizeof text) abort();
    Str reply = rig_call(rig, tool, requoted(rig, text));
    Json value = parsed(rig, reply);
    return value.type ? value : json_string(reply);
}

Str rig_import(Rig *rig, const char *lines) {
    return rig_post(rig, STR("/import"), str_from(requoted(rig, lines)));
}

Str rig_ids(Rig *rig, Json list) {
    Buf ids = {.arena = &rig->arena};
    for (size_t i = 0; i < list.members.len; i++)
        buf_join(&ids, " ", json_get(json_at(list, i), "ticket_id").text);
    return buf_str(&ids);
}

void rig_settle(Rig *rig) {
    Json due = parsed(rig, rig_operate(rig, head_of(rig, "scrub", (Json){0}), STR("")).head);
    Json done = JSON_OBJECT_OF(&rig->arena, {"done", json_get(due, "due")});
    rig_operate(rig, head_of(rig, "scrub", done), STR(""));
    for (size_t round = 0; round < MOST_ROUNDS; round++) {
        Json more = JSON_OBJECT_OF(&rig->arena,
                                   {"batch", json_count(&rig->arena, rig->can_encode ? 50 : 0)});
        Json step = parsed(rig, rig_operate(rig, head_of(rig, "maintain", more), STR("")).head);
        if (json_get(step, "more").type != JSON_TRUE) return;
        meet(rig, json_get(step, "needs"));
    }
    abort();
}

Str rig_records(Rig *rig, size_t from, size_t count) {
    Buf lines = {.arena = &rig->arena};
    for (size_t n = from; n < from + count; n++) {
        buf_put(&lines,
                str_format(
                    &rig->arena,
                    "{\"ticket_id\":\"T-%zu\",\"summary\":\"pump w%zux stalled\","
                    "\"component\":\"c%zu\",\"resolution_time_hours\":2,\"error_code\":\"%zu\"}\n",
                    n, n, n % 3, n));
    }
    return buf_str(&lines);
}

Str rig_convert(Rig *rig, Str file, size_t piece_bytes) {
    Buf lines = {.arena = &rig->arena};
    converter_free(&rig->app.converter);
    rig_operate(rig, STR("{\"op\":\"beginFile\",\"repository\":\"a/b\"}"), STR(""));
    for (bool last = false; !last; file = str_skip(file, piece_bytes)) {
        last = file.len == 0;
        Json more = JSON_OBJECT_OF(&rig->arena, {"last", json_bool(last)});
        HostFrame output =
            rig_operate(rig, head_of(rig, "convert", more), str_head(file, piece_bytes));
        buf_put(&lines, output.body);
        last |= json_get(parsed(rig, output.head), "refusal").type != JSON_ABSENT;
    }
    return buf_str(&lines);
}
