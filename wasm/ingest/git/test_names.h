// ingest/git/test_names.h: the tests that lines of source define.
#pragma once
#include "base/str.h"

typedef struct {
    bool in_test_file;
    bool is_marked; // An annotation such as @Test has come, and not yet its function.
} TestReading;

// The name of the test that the next line of a file defines, as its runner prints it; or nothing.
Str test_named_in(TestReading *reading, Str line);
