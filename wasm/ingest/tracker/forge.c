#include "ingest/tracker/forge.h"

#include "base/fold.h"
#include "ingest/ticket/shapes.h"
#include "ingest/tracker/close_reason.h"
#include "ingest/tracker/forge_id.h"
#include "ingest/tracker/github_authors.h"
#include "ingest/tracker/links.h"

static void qualify_links(Ticket *ticket, Str repository) {
    Json links = ticket->links;
    ticket->links = json_of(JSON_ARRAY);
    for (size_t i = 0; i < links.members.len; i++) {
        Str other = json_get(json_at(links, i), "ticket_id").text;
        Str id = forge_issue_id(ticket->arena, repository, other);
        links_add(ticket, json_get(json_at(links, i), "type").text, id.len ? id : other);
    }
}

// Returns the repository. `number` is absent in a sheet, where it can only be the id.
static Str qualify(Ticket *ticket, Json number, Str url, Str advice) {
    Arena *arena = ticket->arena;
    Str repository = forge_repository(url);
    if (repository.len == 0) repository = str_trim(ticket->options.repository);
    Str id = ticket_id(ticket);
    if (number.type == JSON_NUMBER && str_equal(id, number.text)) id = shape_id(arena, number);
    // Another column was mapped to the id, or it has none.
    if (id.len == 0 || (number.type && !str_equal(id, shape_id(arena, number)))) return repository;
    id = str_skip(id, str_starts_with(id, STR("#")));
    Flaw flaw = {0};
    if (repository.len == 0) flaw = (Flaw){STR("url"), advice};
    if (id.len == 0 || (number.type == JSON_NUMBER && !str_is_digits(id)))
        flaw = (Flaw){STR("number"), STR("it is not a whole number")};
    if (ticket->flaw.cause.len == 0) ticket->flaw = flaw;
    Json *values = ticket->record.values;
    values[FIELD_TICKET_ID] =
        json_string(str_format(arena, "%.*s#%.*s", STR_ARG(repository), STR_ARG(id)));
    if (!values[FIELD_PRODUCT].type) values[FIELD_PRODUCT] = json_string(repository);
    qualify_links(ticket, repository);
    return repository;
}

static void leave_out_pull_request(Ticket *ticket) {
    ticket->left_out = true;
    remarks_add(ticket->remarks, REMARK_PULL_REQUEST, ticket_id(ticket));
}

// A label such as "area/spam" or "spam filter" names a part of the product.
static void leave_out_spam(Ticket *ticket, Json item) {
    Json labels = ticket->record.values[FIELD_LABELS];
    bool is_spam = str_equal_blind(
        json_text(shape_first(item, "activeLockReason|active_lock_reason")), STR("spam"));
    for (size_t i = 0; i < labels.members.len; i++) {
        is_spam |= equals_any(FOLD_KEY(json_at(labels, i).text),
                              "spam|suspectedspam|statusspam|typespam|resolutionspam|closedspam");
    }
    if (!is_spam || ticket->left_out) return;
    ticket->is_spam = true;
    remarks_add(ticket->remarks, REMARK_SPAM, ticket_id(ticket));
}

// Under a repository's old name, GitHub answers with the issues of the new one.
static void note_former_places(Ticket *ticket, Json item, Str repository) {
    Arena *arena = ticket->arena;
    Str asked = ticket->options.repository;
    if (ticket->options.synced_by.len && !str_equal_blind(asked, repository)) {
        Str former = forge_issue_id(arena, asked, json_get(item, "number").text);
        ticket_note(ticket, "former_ids", json_list_of(arena, json_string(former)));
    }
    Json transfer = json_at(shape_nodes(arena, json_get(item, "transfers")), 0);
    ticket_note(ticket, "moved_from",
                json_get(json_get(transfer, "fromRepository"), "nameWithOwner"));
}

void github_complete(Ticket *ticket, Json item) {
    enum { GH_MOST_COMMENTS = 100 };
    Str url = json_text(shape_first(item, "html_url|url"));
    Str repository = qualify(ticket, json_get(item, "number"), url,
                             STR("it is missing, so the repository is unknown; add url to "
                                 "gh's --json list, or pass --repo OWNER/NAME"));
    note_former_places(ticket, item, repository);
    // The REST API lists pull requests among the issues, and marks them so.
    if (shape_first(item, "pull_request|isPullRequest").type >= JSON_TRUE)
        leave_out_pull_request(ticket);
    Json comments = json_get(item, "comments");
    if (comments.type == JSON_ARRAY && comments.members.len == GH_MOST_COMMENTS)
        remarks_add(ticket->remarks, REMARK_COMMENTS_AT_LIMIT, ticket_id(ticket));
    github_settle_standings(ticket, item);
    leave_out_spam(ticket, item);
    close_reason_judge(ticket, repository);
}

// It names the original by an address in the API, which has a project's number and not its path.
static void add_gitlab_original(Ticket *ticket, Json item, Str repository) {
    Str url = json_text_at(json_get(item, "_links"), "closed_as_duplicate_of");
    if (url.len == 0) return;
    ticket->record.values[FIELD_VERDICT] = json_word("duplicate");
    Str project = json_get(item, "project_id").text;
    Str path = str_format(ticket->arena, "/projects/%.*s/issues/", STR_ARG(project));
    Str number = str_skip(url, str_find(url, path) + path.len);
    links_add(ticket, STR(LINK_DUPLICATES), forge_issue_id(ticket->arena, repository, number));
}

void gitlab_complete(Ticket *ticket, Json item) {
    Str full_reference = json_text_at(json_get(item, "references"), "full");
    if (full_reference.len) ticket->options.repository = str_cut(&full_reference, '#');
    Str repository =
        qualify(ticket, json_get(item, "iid"), ticket->url,
                STR("it is missing, so the project is unknown; pass --repo GROUP/NAME"));
    add_gitlab_original(ticket, item, repository);
    leave_out_spam(ticket, item);
    close_reason_judge(ticket, repository);
}
