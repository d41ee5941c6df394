#include "check.h"

#include <stdio.h>

static int checks, failures;

bool check_that(const char *name, bool held, const char *condition, const char *file, int line) {
    checks++;
    failures += !held;
    if (!held) printf("%s:%d: %s: %s\n", file, line, name, condition);
    return held;
}

bool check_str(const char *name, Str got, const char *want, const char *file, int line) {
    if (check_that(name, str_is(got, want), "the text differs", file, line)) return true;
    printf("   got: %.*s\n  want: %s\n", STR_ARG(got), want);
    return false;
}

int check_report(void) {
    printf("%d checks, %d failed\n", checks, failures);
    return failures > 0 || checks == 0;
}
