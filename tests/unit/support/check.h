// The unit tests' checks: a failure prints the behaviour's name, and the test carries on.
#pragma once
#include <stdbool.h>

#include "base/str.h"

#define CHECK(name, condition) check_that((name), (condition), #condition, __FILE__, __LINE__)
#define CHECK_STR(name, got, want) check_str((name), (got), (want), __FILE__, __LINE__)

// Both return whether the check held.
bool check_that(const char *name, bool held, const char *condition, const char *file, int line);
bool check_str(const char *name, Str got, const char *want, const char *file, int line);

// The exit status for main: a failure when any check failed, or none ran.
int check_report(void);
