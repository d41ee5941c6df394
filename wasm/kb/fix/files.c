#include "kb/fix/files.h"

#include "base/buf.h"
#include "base/sort.h"
#include "base/strset.h"
#include "kb/record/paths.h"
#include "search/trace/slices.h"
#include "search/trace/trace.h"

enum { MOST_LOOKED_UP = 300, PATH_MAX_BYTES = 500 };

// What is installed there is no file of ours, unless the package is.
#define PACKAGE_FOLDERS "node_modules|site-packages|dist-packages|vendor|gems"

static Status try_facet(Arena *arena, const Corpus *corpus, Facet guess, Facet *facet) {
    size_t carriers = 0;
    if (facet->value.len == 0) TRY(corpus_count_carriers(arena, corpus, guess, &carriers));
    if (carriers) *facet = guess;
    return STATUS_OK;
}

Status files_find(Arena *arena, const Corpus *corpus, Str path, bool may_be_longer, Facet *facet) {
    *facet = (Facet){0};
    path = path_normal(arena, str_head(path, PATH_MAX_BYTES));
    bool is_package = false;
    for (Str rest = path; rest.len && facet->value.len == 0;) {
        TRY(try_facet(arena, corpus, (Facet){FACET_PATH, rest}, facet));
        // Many folders have a file of the same name.
        if (rest.len == path.len || is_package || str_contains(rest, STR("/")))
            TRY(try_facet(arena, corpus, (Facet){FACET_PATH_END, rest}, facet));
        if (!may_be_longer || is_package) break;
        is_package = equals_any(str_cut(&rest, '/'), PACKAGE_FOLDERS);
    }
    return STATUS_OK;
}

static Str take_word(Str *rest) {
    size_t len = 0;
    while (len < rest->len && !ascii_is_space(rest->ptr[len]) &&
           !ascii_is_one_of(rest->ptr[len], "\"'`()[]<>,;=?"))
        len++;
    Str word = str_head(*rest, len);
    *rest = str_skip(*rest, len + 1);
    return word;
}

// Without a line's number or a test's name. Empty unless it ends in an extension.
static Str path_in(Str word) {
    Str name = after_last(word, "/\\");
    Str file = before_first(name, ":");
    file.len -= str_ends_with(file, STR("."));
    Str extension = after_last(file, ".");
    bool is_file = extension.len && extension.len < file.len && ascii_is_letter(extension.ptr[0]);
    return is_file ? str_head(word, word.len - name.len + file.len) : STR("");
}

// The JVM prints a file's name after its class, whose package is the file's folder.
static Str in_package(Arena *arena, Str method, Str file) {
    Str package = before_last(before_last(after_last(method, "/"), "."), ".");
    if (!ends_with_any(file, ".java|.kt|.scala|.groovy") || str_contains(file, STR("/")))
        return file;
    Buf path = {.arena = arena};
    while (package.len) buf_join(&path, "/", str_cut(&package, '.'));
    buf_join(&path, "/", file);
    return buf_str(&path);
}

typedef struct {
    Facet facet;
    size_t depth;
} NamedFile;

static int innermost_first(const void *a, const void *b) {
    return ORDER(((const NamedFile *)a)->depth, ((const NamedFile *)b)->depth);
}

static size_t depth_in(Traces traces, Str path) {
    Str stem = before_first(after_last(path, "/"), ".");
    for (size_t i = 0, depth = 0; i < traces.len; i++) {
        for (size_t j = 0; j < traces.items[i].frames.len; j++, depth++) {
            const Frame *frame = traces.items[i].frames.items[j];
            if (str_equal(frame->owner, stem) ||
                str_equal(before_first(after_last(frame->path, "/\\"), "."), stem))
                return depth;
        }
    }
    return SIZE_MAX;
}

Status files_named(Arena *arena, const Corpus *corpus, Str text, FacetList *files) {
    Traces traces = {0};
    StrSet paths = {.arena = arena};
    StrSet known = {.arena = arena};
    VEC(NamedFile) named = {0};
    traces_find(arena, text, &traces);
    for (Str before = {0}; text.len && paths.keys.len < MOST_LOOKED_UP;) {
        Str word = take_word(&text);
        Str written = path_in(word);
        Str path = in_package(arena, before, written);
        before = word;
        if (path.len == 0 || !strset_add_new(&paths, path)) continue;
        Facet facet;
        TRY(files_find(arena, corpus, path, true, &facet));
        // Not every project lays its folders out as its packages.
        if (!facet.value.len && path.len > written.len &&
            !starts_with_any(path, "java/|javax/|jdk/|sun/|kotlin/|scala/"))
            TRY(files_find(arena, corpus, written, false, &facet));
        if (facet.value.len && strset_add_new(&known, facet.value))
            VEC_PUSH(arena, &named, (NamedFile){facet, depth_in(traces, facet.value)});
    }
    sort_items(arena, named.items, named.len, sizeof *named.items, innermost_first);
    for (size_t i = 0; i < named.len; i++) VEC_PUSH(arena, files, named.items[i].facet);
    return arena_status(arena);
}
