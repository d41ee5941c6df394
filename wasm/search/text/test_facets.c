#include "search/text/test_facets.h"

#include "base/fold.h"
#include "base/hash.h"
#include "search/trace/slices.h"

enum { MOST_NAMES = 12, FEWEST_WORDS = 3 };

Facet test_facet(Arena *arena, Str name) {
    return facet_of_hash(arena, FACET_TEST, (uint32_t)hash_bytes(FOLD_KEY(name), 0));
}

StrList test_source_names(Arena *arena, Str printed) {
    StrList names = {0};
    Str plain = str_trim(before_first(printed, "[("));
    // Some runners join a suite's name and a test's with only a space.
    for (Str rest = printed; rest.len && names.len < MOST_NAMES;) {
        Str before = str_head(printed, printed.len - rest.len);
        if (!before.len || ends_with_any(before, "> |› ") || count_tokens(rest) >= FEWEST_WORDS)
            VEC_PUSH(arena, &names, rest);
        take_token(&rest);
    }
    plain = str_trim(after_last(plain, ">"));
    if (str_contains(plain, STR(" "))) return names;
    VEC_PUSH(arena, &names, after_last(plain, ".:/"));
    // Go's subtests are often rows of a table in their parent.
    if (str_starts_with(plain, STR("Test"))) VEC_PUSH(arena, &names, before_first(plain, "/"));
    return names;
}
