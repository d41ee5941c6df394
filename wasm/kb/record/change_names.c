#include "kb/record/change_names.h"

#include "base/unicode.h"
#include "kb/record/git_change.h"
#include "search/trace/slices.h"

enum { LEAST_DIGITS = 7, MOST_DIGITS = 64, MOST_COMMITS = 100 };

static Str hash_at(Str text) {
    Str hash = take_hex_digits(&text);
    bool ends = text.len == 0 || !is_name_char(text.ptr[0]);
    return ends && hash.len >= LEAST_DIGITS && hash.len <= MOST_DIGITS ? hash : STR("");
}

ChangeName change_name_read(Arena *arena, Str text) {
    text = unicode_lower(arena, str_trim(text));
    Str path =
        str_contains(text, STR("://")) ? after_text(after_text(text, STR("://")), STR("/")) : text;
    for (Str marks = STR("/-/merge_requests/|/merge_requests/|/pull/|/pulls/|/pull-requests/");
         marks.len;) {
        Str mark = list_next(&marks);
        Str rest = after_text(path, mark);
        Str number = take_digits(&rest);
        if (number.len)
            return (ChangeName){.repository = before_text(path, mark), .number = number};
    }
    Str number = after_last(text, "#!");
    if (path.len == text.len && number.len && number.len < text.len && str_is_digits(number))
        return (ChangeName){.repository = before_last(text, "#!"), .number = number};
    Str hash = path.len == text.len ? hash_at(after_last(text, "@")) : STR("");
    for (Str marks = STR("/commit/|/commits/|/+/|id=|h="); marks.len && hash.len == 0;)
        hash = hash_at(after_text(text, list_next(&marks)));
    return (ChangeName){.hash = hash};
}

Facet change_name_facet(Arena *arena, ChangeName name) {
    if (name.hash.len) return (Facet){FACET_CHANGE, str_head(name.hash, LEAST_DIGITS)};
    if (name.number.len)
        return (Facet){FACET_CHANGE, str_format(arena, "#%.*s", STR_ARG(name.number))};
    return facet_of_hash(arena, FACET_CHANGE, (uint32_t)hash_bytes(name.subject, 0));
}

// A squashed pull request has it at the end of its subject.
static Str number_of(const Record *change) {
    Str merged = json_text(record_change_part(change, "pull_request"));
    Str end = after_last(record_text(change, FIELD_SUMMARY), " ");
    if (merged.len || !take_text(&end, STR("(#"))) return merged;
    Str number = take_digits(&end);
    return str_is(end, ")") ? number : STR("");
}

// A repository without a remote is known by its folder's name alone.
static bool is_in(const Record *change, Str repository) {
    Str own = record_change_repository(change);
    return str_equal_blind(own,
                           str_contains(own, STR("/")) ? repository : after_last(repository, "/"));
}

bool change_has_name(const Record *change, ChangeName name) {
    if (!record_is_change(change) || change_name_is_empty(name)) return false;
    if (name.number.len)
        return str_equal(number_of(change), name.number) && is_in(change, name.repository);
    if (name.subject.len)
        return str_equal(record_text(change, FIELD_SUMMARY), name.subject) &&
               is_in(change, name.repository);
    return str_starts_with(record_text(change, FIELD_COMMIT_HASH), name.hash) ||
           change_place_of(change, name.hash) != SIZE_MAX;
}

size_t change_place_of(const Record *change, Str hash) {
    Json commits = record_change_part(change, "commits");
    for (size_t i = 0; hash.len && i < commits.members.len; i++) {
        if (str_starts_with(json_text(json_at(commits, i)), hash)) return i;
    }
    return SIZE_MAX;
}

Facet change_reverts_facet(Arena *arena, Str ticket_id) {
    return (Facet){FACET_CHANGE, str_format(arena, "-%.*s", STR_ARG(ticket_id))};
}

static void add_name(Arena *arena, ChangeName name, FacetList *facets) {
    if (!change_name_is_empty(name)) VEC_PUSH(arena, facets, change_name_facet(arena, name));
}

void change_add_facets(Arena *arena, const Record *record, FacetList *facets) {
    if (!record_is_change(record)) return;
    Str lead = record_text(record, FIELD_COMMIT_HASH);
    add_name(arena, (ChangeName){.hash = lead}, facets);
    add_name(arena, (ChangeName){.number = number_of(record)}, facets);
    add_name(arena, (ChangeName){.subject = record_text(record, FIELD_SUMMARY)}, facets);
    Json commits = record_change_part(record, "commits");
    for (size_t i = 0; i < MIN(commits.members.len, MOST_COMMITS); i++) {
        Str hash = json_text(json_at(commits, i));
        if (!str_equal(hash, lead)) add_name(arena, (ChangeName){.hash = hash}, facets);
    }
    Json undone = record_change_part(record, "reverts");
    for (size_t i = 0; i < MIN(undone.members.len, MOST_COMMITS); i++)
        VEC_PUSH(arena, facets,
                 change_reverts_facet(arena, json_text_at(json_at(undone, i), "id")));
}
