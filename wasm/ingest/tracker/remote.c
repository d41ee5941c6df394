#include "ingest/tracker/remote.h"

#include "base/buf.h"
#include "base/uri.h"
#include "search/trace/slices.h"

typedef struct {
    const char *host_part, *commit, *file;
} Forge;

// The last is GitHub's, whose addresses of commits most others also accept.
static const Forge forges[] = {
    {"gitlab", "/-/commit/", "/-/blob/HEAD/"}, {"bitbucket", "/commits/", "/src/HEAD/"},
    {"azure.com", "/commit/", "?path=/"},      {"visualstudio.com", "/commit/", "?path=/"},
    {"codeberg", "/commit/", "/src/"},         {"//", "/commit/", "/blob/HEAD/"},
};

static bool consists_of(Str text, const char *marks) {
    for (size_t i = 0; i < text.len; i++) {
        if (!ascii_is_alnum(text.ptr[i]) && !ascii_is_one_of(text.ptr[i], marks)) return false;
    }
    return text.len > 0;
}

static Str without_suffix(Str text, Str suffix) {
    return str_head(text, text.len - (str_ends_with(text, suffix) ? suffix.len : 0));
}

Remote remote_read(Arena *arena, Str address) {
    bool has_scheme = str_contains(address, STR("://"));
    Str scheme = has_scheme ? str_head(address, str_find(address, STR("://"))) : STR("ssh");
    Str path = str_skip(address, has_scheme ? scheme.len + 3 : 0);
    // A password may itself hold "@" or "/", so all up to the last "@" goes.
    path = after_last(path, "@");
    Str host = str_cut(&path, has_scheme ? '/' : ':');
    bool is_web = equals_any(scheme, "https|http");
    if (!is_web) host = before_first(host, ":");
    path = before_first(path, "?#");
    path = without_suffix(without_suffix(path, STR("/")), STR(".git"));
    path = str_skip(path, str_starts_with(path, STR("/")));
    // An alias in ssh's settings is often the host and a suffix, as github.com-work.
    if (!is_web && (str_starts_with(host, STR("github.com-")) || str_is(host, "ssh.github.com")))
        host = STR("github.com");
    bool is_known =
        is_web || (equals_any(scheme, "ssh|git|git+ssh") && str_contains(host, STR(".")));
    if (!is_known || !consists_of(host, ".-:") || !consists_of(path, "/._-~%+")) return (Remote){0};
    if (str_is(host, "ssh.dev.azure.com")) {
        str_cut(&path, '/');
        Str organisation = str_cut(&path, '/');
        Str project = str_cut(&path, '/');
        host = STR("dev.azure.com");
        path = str_format(arena, "%.*s/%.*s/_git/%.*s", STR_ARG(organisation), STR_ARG(project),
                          STR_ARG(path));
    }
    if (!is_web) scheme = STR("https");
    return (Remote){str_format(arena, "%.*s://%.*s", STR_ARG(scheme), STR_ARG(host)), path};
}

static const Forge *forge_of(Remote remote) {
    const Forge *forge = forges;
    while (remote.origin.len && !str_contains(remote.origin, str_from(forge->host_part))) forge++;
    return forge;
}

static Str url_of(Arena *arena, Remote remote, const char *kind, Str name) {
    if (remote.origin.len == 0) return STR("");
    return str_format(arena, "%.*s/%.*s%s%.*s", STR_ARG(remote.origin), STR_ARG(remote.repository),
                      kind, STR_ARG(name));
}

Str remote_commit_url(Arena *arena, Remote remote, Str hash) {
    return url_of(arena, remote, forge_of(remote)->commit, uri_encode(arena, hash));
}

Str remote_file_url(Arena *arena, Remote remote, Str path) {
    Buf encoded = {.arena = arena};
    while (path.len) buf_join(&encoded, "/", uri_encode(arena, str_cut(&path, '/')));
    return url_of(arena, remote, forge_of(remote)->file, buf_str(&encoded));
}
