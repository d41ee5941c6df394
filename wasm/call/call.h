// call/call.h: what a tool sees of a request.
#pragma once
#include "base/cache.h"
#include "base/json.h"

typedef enum { RIGHTS_NONE, RIGHTS_READ, RIGHTS_WRITE, RIGHTS_ADMIN } Rights;

// Whether the host should give the team's knowledge base time for its maintenance.
typedef enum { MAINTENANCE_NONE, MAINTENANCE_LATER, MAINTENANCE_BEFORE_REPLY } MaintenanceDue;

// How a request gets what its copy of the registry lacks: by fetching it, by having the primary
// answer the whole message, or by having the primary refresh the copy. See registry/primary.h.
typedef enum { REGISTRY_DIRECT, REGISTRY_FORWARD, REGISTRY_DELEGATE } RegistryAccess;

// How many calls of a batch the caller's rate limit allows, and what to tell of the others.
typedef struct {
    size_t calls, limit, wait_seconds;
} Quota;

// Bytes that start as zeros, and whose meaning only their owner knows.
typedef struct {
    _Alignas(8) unsigned char bytes[32];
} RoundState;

// Defines `getter`, which gives the member `slot` of a call's Progress as a `Type`.
// NOLINTBEGIN(bugprone-macro-parentheses): a type takes none.
#define ROUND_STATE(Type, getter, slot)                                                            \
    _Static_assert(sizeof(Type) <= sizeof(RoundState), #Type " must fit its slot");                \
    static inline Type *getter(const Call *call) { return (void *)&call->request->progress.slot; }
// NOLINTEND(bugprone-macro-parentheses)

// What lasts from one round of a request to the next. The host carries it, unread.
typedef struct {
    size_t rounds;  // How often the request has waited for a need.
    size_t fetches; // How many URLs it has asked for.
    MaintenanceDue maintenance;
    RoundState embedding, registry;
} Progress;

// The sentence model, as far as the host's deliveries have shown it.
typedef struct {
    Cache *cache;
    uint64_t id; // 0 before the first delivery.
    size_t dims;
} SentenceModel;

// One request, as tools see it.
typedef struct {
    Arena *arena; // Lasts for this round.
    double now_ms;
    Rights rights;
    Str caller;      // The name of the token.
    uint32_t tenant; // The caller's part of the cache.
    const SentenceModel *model;
    bool can_encode; // The host has an encoder that this caller may use.
    RegistryAccess registry_access;
    bool has_write_budget;
    size_t rows_left; // Of that, today. Only bulk work heeds it.
    bool paced;
    Quota quota; // Only with `paced`.
    Progress progress;
    Json needs; // For the host; shim/common/core/abi.js gives their forms.
} Request;

typedef struct {
    Arena *arena; // Lasts for this call.
    Request *request;
    void *state;       // The service's.
    void *transaction; // The service's too, while its `transact` runs.
    Json arguments;    // Checked against the tool's params. A blank optional one is absent.
    bool is_repeat;    // The caller has asked this before, and only wants a fresh reply.
    Str text;      // The reply; or with STATUS_REFUSED the complaint, or with a failure its cause.
    bool is_error; // The reply tells of a failure.
    StrList warnings;       // Short sentences, which the reply carries.
    bool registry_optional; // It has enough to say without it, and so hardly waits for it.
    Json listed;            // From a Resources' `list`.
    bool more;              // Another page follows it.
} Call;

// Ends the call with a complaint about its arguments.
static inline Status call_refuse(Call *call, Str complaint) {
    call->text = complaint;
    return STATUS_REFUSED;
}

#define CALL_REFUSE(call, ...) call_refuse((call), str_format((call)->arena, __VA_ARGS__))

// What is to be done within one transaction.
typedef struct {
    bool writes;
    Work *run;   // It may run again, after a migration or a repair.
    Work *reply; // Optional. It runs once, after all else that can fail but the commit.
    void *context;
} Task;

// Without a transaction.
static inline Status task_perform(Task task) {
    TRY(task.run(task.context));
    return task.reply ? task.reply(task.context) : STATUS_OK;
}

static inline void call_warn(Call *call, Str warning) {
    VEC_PUSH(call->arena, &call->warnings, warning);
}

// RIGHTS_NONE for any other word than read, write and admin.
Rights rights_parse(Str word);
// Empty for RIGHTS_NONE.
const char *rights_name(Rights rights);
