#include "ingest/table/format.h"

#include "base/fold.h"
#include "ingest/git/commit.h"
#include "ingest/markdown/markdown.h"
#include "ingest/table/backup.h"
#include "ingest/ticket/shapes.h"
#include "ingest/tracker/forge.h"
#include "ingest/tracker/github_timeline.h"
#include "ingest/tracker/trackers.h"

// A sheet's marks are written as fold_key gives them.
static const Format formats[] = {
    {.name = "Casebook records", .marks = "ticket_id summary|record_id|!title", .is_ours = true},
    {.name = "Casebook backup",
     .marks = "_backup|_source/tracker|_usage/week|_member/rights !_index",
     .convert = backup_convert},
    {.name = "Markdown", .marks = "markdown_blocks path", .convert = markdown_convert},
    {.name = "Git commits", .marks = "git_commit message", .convert = commit_convert},
    {.name = "Azure DevOps JSON",
     .marks = "fields/System.Title",
     .flatten = azure_flatten,
     .nested = "_links/html/href=url",
     .complete = azure_complete},
    {.name = "Jira JSON",
     .marks = "fields !subject",
     .flatten = jira_flatten,
     .complete = jira_complete},
    {.name = "GitLab issues",
     .marks = "iid title|web_url",
     .own_names = "iid=ticket_id notes=comment",
     .complete = gitlab_complete},
    {.name = "Sentry issues",
     .marks = "shortId title|firstSeen",
     .own_names = "shortId=ticket_id",
     .nested = "metadata/type=error_type metadata/value=error_message "
               "metadata/function=affected_method metadata/filename=affected_file"},
    {.name = "Linear JSON", .marks = "identifier title", .complete = linear_complete},
    {.name = "GitHub issues",
     .marks = "number title|stateReason|state_reason",
     .flatten = github_flatten,
     .complete = github_complete,
     .usual_limit = 30},
    {.name = "YouTrack JSON",
     .marks = "idReadable",
     .own_names = "idReadable=ticket_id links=link"},
    {.name = "Bugzilla JSON",
     .marks = "id summary creation_time|dupe_of|is_open",
     .own_names = "bug_file_loc=custom_fields",
     .flatten = bugzilla_flatten},
    {.name = "Redmine JSON", .marks = "subject tracker", .own_names = "category=component"},
    {.name = "ServiceNow JSON",
     .marks = "number short_description",
     .complete = servicenow_complete},
    {.name = "Zendesk JSON",
     .marks = "subject via|raw_subject|submitter_id",
     .own_names = "fields=ignore",
     .nested = "dates/solved_at=resolved_at metric_set/solved_at=resolved_at"},
    {.name = "PagerDuty JSON",
     .marks = "incident_number title",
     .own_names = "title=summary resolved_at=resolved_at last_status_change_at=resolved_at "
                  "description=custom_fields",
     .nested = "body/details=description description=description"},
    {.name = "Opsgenie JSON", .marks = "tinyId message"},
    {.name = "Bitbucket JSON", .marks = "title kind content", .nested = "links/html/href=url"},
    {.name = "Trello JSON",
     .marks = "idList name",
     .own_names = "actions=comment",
     .complete = trello_complete},
    {.name = "JSON", .marks = ""},

    {.name = "Casebook CSV",
     .is_sheet = true,
     .marks = "ticketid recordid",
     .escapes_text = true,
     .guards_formulas = true},
    {.name = "Casebook CSV", .is_sheet = true, .marks = "ticketid summary"},
    {.name = "GitLab CSV",
     .is_sheet = true,
     .marks = "issueid|iid url createdatutc|authorusername",
     .own_names = "iid=ticket_id",
     .complete = gitlab_complete,
     .guards_formulas = true},
    {.name = "YouTrack CSV",
     .is_sheet = true,
     .marks = "issueid summary state !issuekey",
     .own_names = "duplicates=duplicate_of"},
    {.name = "Jira CSV",
     .is_sheet = true,
     .marks = "issuekey|issueid|workitemkey|vorgangsschlussel|clavedeincidencia|cledeticket|"
              "chavedoitem|chavedaitem|chiaveticket",
     .usual_limit = 1000},
    // Its URL is that of the page on which the bug shows.
    {.name = "Bugzilla CSV", .is_sheet = true, .marks = "bugid", .own_names = "url=custom_fields"},
    {.name = "Azure DevOps CSV",
     .is_sheet = true,
     .marks = "workitemtype",
     .own_names = "ResolvedReason=resolution Reason=resolution"},
    {.name = "Redmine CSV",
     .is_sheet = true,
     .marks = "tracker subject",
     .own_names = "category=component",
     .usual_limit = 500},
    {.name = "ServiceNow CSV",
     .is_sheet = true,
     .marks = "number shortdescription",
     .complete = servicenow_complete},
    {.name = "Zendesk CSV", .is_sheet = true, .marks = "subject via|summationcolumn"},
    {.name = "PagerDuty CSV",
     .is_sheet = true,
     .marks = "escalationpolicyname !title",
     .own_names = "description=summary"},
    {.name = "Opsgenie CSV", .is_sheet = true, .marks = "tinyid"},
    {.name = "Trello CSV", .is_sheet = true, .marks = "cardid", .complete = trello_complete},
    {.name = "Linear CSV",
     .is_sheet = true,
     .marks = "team|cyclenumber",
     .guards_formulas = true,
     .more_guarded = "> < ＞ ＜ ≤ ≥ ± ÷ × ∑ √ ∏"},
    {.name = "CSV", .is_sheet = true, .marks = ""},
};

static bool has_mark(Json object, Str path) {
    if (str_starts_with(path, STR("!"))) return !has_mark(object, str_skip(path, 1));
    return shape_at(object, path).type != JSON_ABSENT;
}

static bool has_marks(Json object, Str marks) {
    bool found = true;
    while (found && marks.len) {
        found = false;
        for (Str choices = str_cut(&marks, ' '); choices.len && !found;)
            found = has_mark(object, str_cut(&choices, '|'));
    }
    return found;
}

static const Format *first_with_marks(Json object, bool is_sheet) {
    const Format *format = formats;
    while (format->is_sheet != is_sheet || !has_marks(object, str_from(format->marks))) format++;
    return format;
}

const Format *format_of_item(Json item) { return first_with_marks(item, false); }

const Format *format_of_header(Arena *arena, StrList names) {
    Json keys = json_of(JSON_OBJECT);
    for (size_t i = 0; i < names.len; i++)
        json_add(arena, &keys, str_copy(arena, FOLD_KEY(names.items[i])), json_bool(true));
    return first_with_marks(keys, true);
}
