// kb/routes/releases.c: POST /releases.
#include "base/json_parse.h"
#include "base/json_write.h"
#include "kb/routes/routes.h"
#include "kb/store/release_rows.h"

enum { NAME_MAX_BYTES = 400 };

typedef struct {
    Call *call;
    Str repository;
    Json pages;
} Posted;

static Status answer(void *context) {
    const Posted *posted = context;
    Transaction *txn = posted->call->transaction;
    for (size_t i = 0; i < posted->pages.members.len; i++) {
        JsonMember page = posted->pages.members.items[i];
        TRY(release_rows_save(txn, posted->repository, page.key, page.value.text));
    }
    Str tags = {0};
    TRY(release_rows_read(txn, txn->arena, posted->repository, STR(""), &tags));
    Json reply = JSON_OBJECT_OF(txn->arena, {"state", json_string(str_cut(&tags, '\n'))});
    posted->call->text = json_to_text(txn->arena, reply);
    return STATUS_OK;
}

Status releases_post(const Kb *kb, Call *call, Str query, Str body) {
    (void)query;
    Json asked = {0};
    if (json_parse(call->arena, body, &asked, NULL) == STATUS_NO_MEMORY) return STATUS_NO_MEMORY;
    Posted posted = {call, json_text_at(asked, "repository"), json_get(asked, "pages")};
    bool sound = posted.repository.len && posted.repository.len <= NAME_MAX_BYTES &&
                 (!posted.pages.type || posted.pages.type == JSON_OBJECT);
    for (size_t i = 0; i < posted.pages.members.len; i++) {
        JsonMember page = posted.pages.members.items[i];
        sound &= page.key.len <= RELEASE_PAGE_DIGITS && page.value.type == JSON_STRING &&
                 page.value.text.len <= RECORD_MAX_BYTES;
    }
    if (!sound) {
        return call_refuse(call, STR("the body must be {repository, pages}, and a page a text of "
                                     "at most 1,500,000 bytes"));
    }
    return kb_transact(
        kb, call,
        (Task){.writes = posted.pages.members.len > 0, .run = answer, .context = &posted});
}
