#include "kb/find.h"

#include "call/needs.h"
#include "kb/index/reader.h"
#include "kb/usage.h"
#include "kb/vectors/embedding_queue.h"
#include "kb/vectors/vectors.h"
#include "search/query/boilerplate.h"

// A record is often searched for just after it was written, so a search brings the last few
// writes' vectors along with its own, once a request.
static Status ask_for_recent(Call *call) {
    Request *request = call->request;
    if (!request->can_encode || embedding_asked(call)->records) return STATUS_OK;
    EmbeddingJobs jobs = {0};
    TRY(embedding_queue_recent(call->transaction, &jobs));
    embedding_asked(call)->records = jobs.len > 0;
    embedding_ask_for_records(call, jobs);
    return STATUS_OK;
}

static Status open_corpus(Transaction *txn, const SearchRequest *request, Corpus *corpus) {
    TRY(reader_open(txn, corpus));
    return request->existing ? corpus_keep_only(txn->arena, corpus, request->existing) : STATUS_OK;
}

void find_count(const Kb *kb, const Call *call, const SearchRequest *request, Match match) {
    if (request->offset == 0 && !call->is_repeat)
        usage_count_search(kb->usage, call->request->tenant, match);
}

Status find_records(const Kb *kb, Call *call, SearchRequest request, FoundRecords *found,
                    Ranked *ranked) {
    Transaction *txn = call->transaction;
    Corpus corpus;
    TRY(embedding_queue_count(txn, &found->pending));
    // The lines that are dropped must not reach the encoder either, so the index is read first.
    bool reads_first = boilerplate_is_possible(request.analysis);
    if (reads_first) {
        TRY(open_corpus(txn, &request, &corpus));
        TRY(boilerplate_remove(call->arena, &corpus, &request.analysis));
    }
    found->analysis = request.analysis;
    if (request.ranking == RANKING_SEMANTIC) {
        if (!request.existing) TRY(ask_for_recent(call)); // A replay writes nothing.
        request.vector = embedding_of_query(call, request.analysis->embedding_input);
        TRY(needs_status(call));
    }
    if (!reads_first) TRY(open_corpus(txn, &request, &corpus));
    corpus.vectors = vectors_source(txn);
    found->total = corpus.live_count;
    request.fusion = kb->fusion;
    request.precedents_only = true;
    request.prefers_recent = true;
    request.heeds_feedback = !request.existing;
    return search_rank(call->arena, &corpus, &request, ranked);
}
