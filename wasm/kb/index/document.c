#include "kb/index/document.h"

#include "kb/answer/answer.h"
#include "kb/record/reused_id.h"
#include "kb/record/searchable.h"

Document index_document(Arena *arena, const Record *record, uint32_t key) {
    Document document = record_document(arena, record, key);
    Identity *identity = &document.identity;
    QuotedAnswer answer;
    Record present = reused_id_present(arena, record);
    document.note = answer_prepare(arena, &present);
    QuoteOptions options = {.prepared = document.note};
    if (!identity->by_outsider || answer_quote_with(arena, &present, options, &answer) != STATUS_OK)
        return document;
    // The team's passages come first.
    bool answered =
        (answer.count && (!answer.passages[0].by_outsider || answer.passages[0].confirmed_by)) ||
        answer_fix_link(arena, &present, &answer).len;
    identity->unanswered = !answered;
    // A copy is often closed as completed, which is GitHub's default.
    if (!answered) identity->fix = FIX_UNKNOWN;
    return document;
}
