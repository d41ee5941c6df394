#include "kb/transaction.h"

#include "kb/index/index.h"
#include "kb/remedies.h"
#include "kb/store/schema.h"
#include "kb/vectors/clustering.h"
#include "kb/vectors/vectors.h"

typedef struct {
    const Kb *kb;
    Call *call;
    Task task;
    Transaction txn;
    size_t warning_count; // Of those that the call came with.
    MaintenanceDue due;
    bool unmigrated; // The database is outdated, and cannot be written.
    // The damage that the last try met, if it is known so closely.
    uint32_t unreadable_key;
    Str damaged_in;
} Attempt;

// Judged from the manifests that this transaction opened anyway, so it reads nothing.
static MaintenanceDue maintenance_due(const Transaction *txn, bool can_encode) {
    if (txn->purged) return MAINTENANCE_BEFORE_REPLY;
    if (txn->meta.scrub_due > 0 || txn->meta.converting) return MAINTENANCE_LATER;
    if (txn->vectors && clustering_is_due(txn)) return MAINTENANCE_LATER;
    if (!txn->index) return MAINTENANCE_NONE;
    // A write that did not open the vectors has added a record, which has none.
    bool pending =
        txn->vectors ? vectors_count_final(txn) < index_live_count(txn->index) : txn->last_key > 0;
    return index_needs_work(txn->index) || (pending && can_encode) ? MAINTENANCE_LATER
                                                                   : MAINTENANCE_NONE;
}

static Status save(Transaction *txn) {
    TRY(index_save(txn));
    TRY(vectors_save(txn));
    return arena_status(txn->arena);
}

static Status perform(void *context) {
    Attempt *attempt = context;
    Transaction *txn = &attempt->txn;
    Task task = attempt->task;
    TRY(attempt->unmigrated ? schema_view(txn) : schema_open(txn));
    TRY(task.run(task.context));
    TRY(save(txn));
    attempt->due = maintenance_due(txn, attempt->call->request->can_encode);
    return task.reply ? task.reply(task.context) : STATUS_OK;
}

static Status migrate(void *context) {
    Transaction *txn = &((Attempt *)context)->txn;
    TRY(schema_migrate(txn));
    return save(txn);
}

static Status repair(void *context) {
    Attempt *attempt = context;
    Transaction *txn = &attempt->txn;
    TRY(schema_open(txn));
    TRY(attempt->unreadable_key   ? remedy_unreadable_record(txn, attempt->unreadable_key)
        : attempt->damaged_in.len ? remedy_damaged_table(txn, attempt->damaged_in)
                                  : remedy_derived_data(txn));
    return save(txn);
}

// Nothing that an earlier try left in the transaction or in the call survives its rollback.
static Status transact(Attempt *attempt, bool writes, Work *work) {
    Call *call = attempt->call;
    const Request *request = call->request;
    call->text = STR("");
    call->is_error = false;
    call->warnings.len = attempt->warning_count;
    attempt->txn = (Transaction){.arena = call->arena,
                                 .sql = {.database = attempt->kb->database, .arena = call->arena},
                                 .cache = attempt->kb->cache,
                                 .tenant = request->tenant,
                                 .author = request->caller,
                                 .now = request->now_ms / 1000,
                                 .model_id = request->model->id,
                                 .model_dims = request->model->dims,
                                 .schema = attempt->kb->schema};
    CacheMark mark = cache_mark(attempt->kb->cache);
    Status status = sql_transact(&attempt->txn.sql, writes, work, attempt);
    cache_release(mark);
    return status;
}

static Status retry_after(Attempt *attempt, Work *remedy) {
    TRY(transact(attempt, true, remedy));
    return transact(attempt, attempt->task.writes, perform);
}

// A few unreadable records are left out one by one. More of them, or a damaged index, take a
// rebuild.
static Status retry_after_damage(Attempt *attempt, Status status) {
    enum { MOST_RECORDS = 16, MOST_TRIES = MOST_RECORDS + 4 };
    const Sql *sql = &attempt->txn.sql;
    bool rebuilt = false;
    for (size_t tries = 0; tries < MOST_TRIES; tries++) {
        bool of_table = sql_met_damage(sql, status) && remedy_suits_table(sql->damaged_in);
        if (!of_table && (status != STATUS_DAMAGED || rebuilt)) break;
        attempt->damaged_in = of_table ? sql->damaged_in : STR("");
        attempt->unreadable_key =
            !of_table && tries < MOST_RECORDS ? attempt->txn.unreadable_key : 0;
        rebuilt = !of_table && !attempt->unreadable_key;
        status = retry_after(attempt, repair);
    }
    return status;
}

// On a full disk or in a read-only folder, reads go on.
static Status retry_after_migration(Attempt *attempt) {
    Status status = transact(attempt, true, migrate);
    if (status == STATUS_OK) return transact(attempt, attempt->task.writes, perform);
    if (status != STATUS_STORAGE || attempt->task.writes) return status;
    Sql failure = attempt->txn.sql;
    attempt->unmigrated = true;
    status = transact(attempt, false, perform);
    // No remedy can be written either.
    if (status != STATUS_OUTDATED && status != STATUS_STORAGE && status != STATUS_DAMAGED)
        return status;
    attempt->txn.sql = failure;
    return STATUS_STORAGE;
}

Status kb_transact(const Kb *kb, Call *call, Task task) {
    Attempt attempt = {.kb = kb, .call = call, .task = task, .warning_count = call->warnings.len};
    call->transaction = &attempt.txn;
    Status status = transact(&attempt, task.writes, perform);
    if (status == STATUS_OUTDATED) status = retry_after_migration(&attempt);
    status = retry_after_damage(&attempt, status);
    call->transaction = NULL;
    Progress *progress = &call->request->progress;
    if (status == STATUS_OK) {
        progress->maintenance = MAX(progress->maintenance, attempt.due);
    } else if (status != STATUS_REFUSED || call->text.len == 0) {
        call->text = status == STATUS_STORAGE || status == STATUS_REFUSED ? attempt.txn.sql.problem
                                                                          : STR("");
    }
    return status;
}

// The records that were written stay parsed until then, which spares the index a second reading.
enum { MOST_HELD_BYTES = 6 * 1024 * 1024 };

static Status run_some(Transaction *txn, TransactionStep *step, void *context, bool *done) {
    TRY(schema_open(txn));
    for (bool fresh = true; fresh || (!*done && txn->arena->bytes < MOST_HELD_BYTES); fresh = false)
        TRY(step(context, fresh, done));
    return save(txn);
}

static void move_to(Transaction *txn, Arena *arena) {
    txn->arena = txn->sql.arena = arena;
    txn->sql.problem = str_copy(arena, txn->sql.problem);
    txn->index = NULL;
    txn->vectors = NULL;
}

Status transaction_stepwise(Transaction *txn, TransactionStep *step, void *context) {
    Arena *lasting = txn->arena;
    CacheMark mark = cache_mark(txn->cache);
    Status status = save(txn);
    bool had_vectors = txn->vectors;
    for (bool done = false; status == STATUS_OK && !done;) {
        Arena arena = arena_scratch(lasting);
        move_to(txn, &arena);
        status = run_some(txn, step, context, &done);
        had_vectors |= txn->vectors != NULL;
        move_to(txn, lasting);
        arena_free(&arena);
        cache_release(mark);
    }
    TRY(status);
    TRY(schema_open(txn));
    // What maintenance is due is judged from the manifests that are open.
    TRY(index_open(txn));
    return had_vectors ? vectors_open(txn) : STATUS_OK;
}
