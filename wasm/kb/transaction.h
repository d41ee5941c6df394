// kb/transaction.h: running a call's work on a team's knowledge base, all or nothing.
#pragma once
#include "call/call.h"
#include "kb/screening.h"
#include "kb/store/context.h"
#include "kb/store/schema.h"
#include "search/query/request.h"

// What the host sets once. The database is that of the caller's team.
typedef struct {
    const Database *database;
    const Schema *schema;
    Cache *cache;
    struct Usage *usage;
    Fusion fusion;
    size_t default_top_k;
    SecretsSetting secrets;
} Kb;

// Runs the task in one transaction, which `call->transaction` points to meanwhile, and saves the
// manifests that it changed. A new or outdated database is migrated first. If the task meets
// damage, a remedy of kb/remedies.h is applied, and it runs again. On STATUS_STORAGE, and on a
// STATUS_REFUSED from storage, the call's text says why.
Status kb_transact(const Kb *kb, Call *call, Task task);

// Deals with one record or so, in `txn->arena`. `fresh` says that nothing which earlier steps put
// there is left, and that the index may have changed under any corpus that they opened.
typedef Status TransactionStep(void *context, bool fresh, bool *done);

// Runs steps until one is done. Meanwhile `txn->arena` is another one, which is emptied whenever it
// has grown to a few megabytes, once the index and the vectors are saved. What must last belongs in
// the arena that the transaction had before.
Status transaction_stepwise(Transaction *txn, TransactionStep *step, void *context);
