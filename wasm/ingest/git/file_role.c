#include "ingest/git/file_role.h"

#include "search/trace/slices.h"

static bool is_in_folder(Str path, const char *folders) {
    for (Str rest = before_last(path, "/"); rest.len;) {
        if (equals_any_blind(str_cut(&rest, '/'), folders)) return true;
    }
    return false;
}

static bool is_test(Str path, Str stem) {
    Str last = after_last(stem, "._-");
    return is_in_folder(path, "test|tests|testing|__tests__|spec|specs|e2e|testdata|unittests") ||
           starts_with_any(stem, "test_|test-|unittest_") ||
           equals_any(last, "test|tests|spec|unittest") || ends_with_any(stem, "Test|Tests|Spec");
}

FileRole file_role(Str path) {
    Str name = after_last(path, "/");
    bool has_extension = before_last(name, ".").len > 0;
    Str stem = has_extension ? before_last(name, ".") : name;
    Str extension = has_extension ? after_last(name, ".") : STR("");
    if (is_in_folder(path, "vendor|node_modules|third_party|dist|generated") ||
        equals_any_blind(extension, "lock|sum|map|po|pot|mo|svg|png|jpg|gif|ico|pdf|snap|ipynb|"
                                    "pem|key|crt|p8|p12|pfx|jks|asc|gpg|ppk") ||
        ends_with_any(stem, "-lock|.min|.pb|_pb2|.generated") ||
        equals_any(stem, "id_rsa|id_dsa|id_ecdsa|id_ed25519")) {
        return FILE_UNREAD;
    }
    bool is_text = equals_any_blind(extension, "md|mdx|rst|adoc|rdoc|markdown");
    bool is_plain = !has_extension || is_text || equals_any_blind(extension, "txt|xml");
    // Some teams keep a file for each release or for each change, with any extension.
    if ((is_plain &&
         equals_any_blind(before_first(stem, "._-"), "changelog|changes|history|news|"
                                                     "releasenotes|whatsnew|releases")) ||
        (is_plain && equals_any_blind(stem, "release-notes|release_notes")) ||
        is_in_folder(path, "changelog.d|.changeset|newsfragments|news.d|releasenotes|whatsnew") ||
        (is_plain &&
         is_in_folder(path, "changelog|changelogs|changes|news|releases|release-notes"))) {
        return FILE_CHANGELOG;
    }
    if (str_starts_with(name, STR(".")) && !equals_any(extension, "js|cjs|mjs|ts|py|sh"))
        return FILE_SETTINGS;
    if (is_test(path, stem)) return FILE_TEST;
    if (is_text || (is_plain && is_in_folder(path, "doc|docs")) ||
        (is_plain && equals_any_blind(stem, "readme|license|authors|contributors|notice|todo"))) {
        return FILE_PROSE;
    }
    bool is_settings = equals_any_blind(extension, "yml|yaml|json|toml|ini|cfg|conf|properties|"
                                                   "env|tfvars|tfstate|csv") ||
                       (is_plain && contains_any(stem, "secret|credential|passw|token"));
    return is_settings ? FILE_SETTINGS : FILE_SOURCE;
}

Str file_named_in(Str line) {
    if (!starts_with_any(line, "--- a/|+++ b/|--- \"a/|+++ \"b/")) return STR("");
    return before_first(after_text(line, STR("/")), "\t\"");
}

bool line_is_comment(Str line) {
    if (starts_with_any(line, "#if|#el|#define|#include|#[")) return false;
    return str_is(line, "*") || starts_with_any(line, "//|/*|* |*/|#|-- |<!--");
}
