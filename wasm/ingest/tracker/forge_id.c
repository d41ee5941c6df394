#include "ingest/tracker/forge_id.h"

#include "search/trace/slices.h"

static bool is_repository(Str path) {
    return str_contains(path, STR("/")) && !str_starts_with(path, STR("/")) &&
           !str_ends_with(path, STR("/")) && !str_contains(path, STR("//"));
}

// owner/name from https://HOST/owner/name/issues/12, or from its address in GitHub's API. GitLab
// has groups within groups, and ends the path with "/-/".
static Str repository_in(Str url, Str *number) {
    Str path = after_text(url, STR("://"));
    bool is_api = str_starts_with(str_cut(&path, '/'), STR("api."));
    if (is_api || str_starts_with(path, STR("api/v3/"))) path = after_text(path, STR("repos/"));
    size_t len = str_find(path, STR("/-/"));
    Str rest = str_skip(path, len + strlen("/-/"));
    if (len == path.len) {
        rest = path;
        len = str_cut(&rest, '/').len + 1;
        len += str_cut(&rest, '/').len;
    }
    bool is_issue = equals_any(str_cut(&rest, '/'), "issues|pull|work_items|merge_requests");
    if (str_starts_with(rest, STR("incident/"))) str_cut(&rest, '/');
    *number = take_digits(&rest);
    return is_issue && is_repository(str_head(path, len)) ? str_head(path, len) : STR("");
}

Str forge_repository(Str url) {
    Str number = {0};
    return repository_in(url, &number);
}

Str forge_issue_id(Arena *arena, Str repository, Str reference) {
    Str number = reference;
    if (str_contains(reference, STR("://"))) {
        repository = repository_in(reference, &number);
    } else if (str_contains(reference, STR("#"))) {
        Str named = str_cut(&number, '#');
        if (named.len) repository = is_repository(named) ? named : STR("");
    }
    Str digits = take_digits(&number);
    if (repository.len == 0 || digits.len == 0) return STR("");
    return str_format(arena, "%.*s#%.*s", STR_ARG(repository), STR_ARG(digits));
}
