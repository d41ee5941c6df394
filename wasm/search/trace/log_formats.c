#include "search/trace/log_formats.h"

#include <assert.h>
#include <limits.h>

#include "search/trace/log_pattern.h"
#include "search/trace/slices.h"

#define COMPARED "Expected*|Received*|- *|+ *"

// The first that matches a line counts.
static const LogFormat log_formats[] = {
    // What runners, Docker, Gradle, Maven, make and npm say when a program that they ran fails.
    {FAILURE_STATUS, .clues = "xit code|xit value|zero code",
     .opening =
         "*process \"{*}\" $did not complete successfully*|*The command '{*}' $returned a "
         "non-zero*|"
         "*executor failed running [{*}]: $exit code*|*$Process completed with exit code*|"
         "*Job failed: $*exit code*|*$script returned exit code*|*$Command failed with exit code*|"
         "*Process '{*}' $finished with non-zero exit value*"},
    {FAILURE_STATUS,
     .clues =
         "Compilation |failing tests|test failures|execution failed|Look above|build as failure",
     .opening = "> $Compilation failed*|> $Compilation error*|> $There were failing tests*|"
                "*on project ~ $Compilation failure*|*on project ~ $There are test failures*|"
                "*on project ~ $Command execution failed*|*on project ~ $*Look above*|"
                "$Build step * marked build as failure"},
    {FAILURE_STATUS, .clues = ": *** [|Lifecycle script|ELIFECYCLE",
     .opening = "make*: \\*\\*\\* [*] $Error #|$Lifecycle script * failed*|code $ELIFECYCLE"},

    // pytest
    {FAILURE_TEST, .clues = "___ |_ test", .opening = "_~ {*} _~", .needs = "E *", .error = "E $*",
     .is_first_error = true},
    {FAILURE_TEST, .clues = ".py::",
     .opening = "FAILED {~.py::*} - $*|ERROR {~.py::*} - $*|FAILED {~.py::~}", .is_summary = true},
    // Jest
    {FAILURE_TEST, .clues = "● ", .opening = "● {*}$", .needs = "at *:#:#*|expect(*|*Error: *",
     .detail = COMPARED},
    // Vitest
    {FAILURE_TEST, .clues = "FAIL ", .opening = "FAIL *.~ > {*}$|FAIL {~} [ ~ ]$",
     .detail = COMPARED},
    // go test, and testify
    {FAILURE_TEST, .clues = "--- FAIL", .opening = "--- FAIL: {~} (*)",
     .error = "~.go:#: $*|panic: $*|Error: $*", .detail = "expected*: *|actual*: *",
     .start = "=== ~ {~}"},
    // cargo test
    {FAILURE_TEST, .clues = " stdout --", .opening = "---- {*} stdout ----",
     .error = "thread * panicked at ~:$|thread * panicked at '$*|Error: $*",
     .detail = "left: *|right: *"},
    // JUnit under Maven
    {FAILURE_TEST, .clues = "<<< ",
     .opening = "[ERROR] {*} -- Time elapsed*<<< ~$|[ERROR] {*} Time elapsed*<<< ~$|"
                "{*} Time elapsed*<<< ~$",
     .error = "Caused by: $*"},
    {FAILURE_TEST, .clues = "[ERROR]   ",
     .opening = "[ERROR] {*Test*.~}:#->~ » $*|[ERROR] {*Test*.~}:#->~ $*|[ERROR] {*Test*.~}:# » $*|"
                "[ERROR] {*Test*.~}:# $*",
     .is_summary = true},
    // JUnit under Gradle
    {FAILURE_TEST, .clues = " FAILED", .opening = "{~ *> *} FAILED$", .error = "Caused by:$*"},

    // tsc
    {FAILURE_DIAGNOSTIC, .clues = "error TS",
     .opening = "{~}(#,#): error $TS*|{~}:#:# - error $TS*|error $TS#: *"},
    // gcc, clang, javac and the linker
    {FAILURE_DIAGNOSTIC, .clues = ": error: |: fatal error: |: undefined ref",
     .opening = "{~.~}:#: error: $*|{~.~}:#: fatal error: $*|*: $undefined reference to *",
     .detail = "symbol: $*"},
    // javac under Maven
    {FAILURE_DIAGNOSTIC, .clues = ".java:[",
     .opening = "[ERROR] {~.java}:[#,#] error: $*|[ERROR] {~.java}:[#,#] $*",
     .detail = "*symbol: $*"},
    // go build
    {FAILURE_DIAGNOSTIC, .clues = ".go:", .opening = "{~.go}:#:#: $*"},
    // cargo build
    {FAILURE_DIAGNOSTIC, .clues = ".rs:", .opening = "error$[E#]: *|error: $*",
     .needs = "--> {~.rs}:#:#", .detail = "*^ $*"},

    // Gradle
    {FAILURE_CAUSE, .clues = "What went wrong", .opening = "\\* What went wrong:$",
     .error = "> $*|Execution failed for task *.$", .detail = "*"},
    // Maven
    {FAILURE_CAUSE, .clues = "Failed to execute goal",
     .opening = "[ERROR] Failed to execute goal *on project ~ $*"},
    // npm
    {FAILURE_CAUSE, .clues = "npm error code|npm ERR! code", .opening = "code $E~", .detail = "*"},
    // Docker
    {FAILURE_CAUSE, .clues = "failed to solve|from daemon",
     .opening = "*failed to solve: $*|*Error response from daemon: $*"},
    // kubectl's events, a container's state, and the server's refusals
    {FAILURE_CAUSE, .clues = "Warning  |OOMKilled",
     .opening = "Warning ~ #~ (x*) ~ $*|Warning ~ #~ ~ $*|#~ Warning ~ ~/{~} $*|Reason: $OOMKilled",
     .named = "Name: {~}"},
    {FAILURE_STATUS, .clues = "Exit Code:", .opening = "$Exit Code: #", .named = "Name: {~}"},
    {FAILURE_CAUSE, .clues = "Error from server|\" is invalid",
     .opening = "Error from server$*: *|The ~ \"{~}\" is invalid: $*"},

    // node --test, Jest's list of tests, and TAP
    {FAILURE_TEST, .is_name_only = true, .clues = "✖ |✕ |not ok ",
     .opening = "✖ {*} (#*ms)|✕ {*} (#*ms)|not ok # - {*}"},
    // unittest and GoogleTest
    {FAILURE_TEST, .is_name_only = true, .clues = "FAIL: |ERROR: test|[  FAILED|[ FAILED",
     .opening = "FAIL: {~} (*|ERROR: {test~} (*|[ FAILED ] {~.~} (*|[ FAILED ] {~.~}"},
    // RSpec, dotnet test, PHPUnit and Unity
    {FAILURE_TEST, .is_name_only = true, .clues = "rspec |  Failed | ms]|Test::test|:FAIL",
     .opening = "rspec ~ \\# {*}|Failed {~} [#*]|#) {~Test::test*}|~:#:{~}:FAIL*"},
    // A small harness prints the place of a check that failed, and then its name. A single word
    // there, such as "warning", names none.
    {FAILURE_TEST, .is_name_only = true, .clues = "test.c|tests/|_test.",
     .opening = "~:#: ~: *|test~:#: {~ *}: *|~test~:#: {~ *}: *"},
};
static_assert(COUNT_OF(log_formats) <= sizeof(FormatSet) * CHAR_BIT, "each format has a bit");

enum { CLUE_BYTES = 4 };

// For each of a clue's first bytes and each value, the formats that have such a clue.
static FormatSet formats_by_byte[CLUE_BYTES][UCHAR_MAX + 1];

static void index_clues(void) {
    static bool is_indexed;
    for (size_t i = 0; !is_indexed && i < COUNT_OF(log_formats); i++) {
        for (Str clues = str_from(log_formats[i].clues); clues.len;) {
            Str clue = list_next(&clues);
            for (size_t at = 0; at < CLUE_BYTES; at++)
                formats_by_byte[at][(unsigned char)clue.ptr[at]] |= (FormatSet)1 << i;
        }
    }
    is_indexed = true;
}

// Every text that is indexed comes through here, so all clues are looked for in one pass.
FormatSet log_formats_in(Str text) {
    index_clues();
    FormatSet found = 0;
    for (size_t at = 0; at + CLUE_BYTES <= text.len; at++) {
        const unsigned char *c = (const unsigned char *)text.ptr + at;
        FormatSet likely = formats_by_byte[0][c[0]] & formats_by_byte[1][c[1]] &
                           formats_by_byte[2][c[2]] & formats_by_byte[3][c[3]] & ~found;
        for (; likely; likely &= likely - 1) {
            int i = __builtin_ctzll(likely);
            found |= (FormatSet)starts_with_any(str_skip(text, at), log_formats[i].clues) << i;
        }
    }
    return found;
}

const LogFormat *log_format_of(Str line, FormatSet formats) {
    for (; formats; formats &= formats - 1) {
        const LogFormat *format = &log_formats[__builtin_ctzll(formats)];
        if (pattern_fits(format->opening, line)) return format;
    }
    return NULL;
}

static const char advice[] =
    "To see the full stack trace|Re-run Maven|For more information about|[Help 1] http|"
    "After correcting the problems|-rf :|BUILD FAILURE|BUILD FAILED|Build FAILED|FAILURE: Build|"
    "* Try:|Run with --|Get more help at|A complete log of this run|] Please refer to|"
    "This error originates from a subprocess|ninja: build stopped|could not compile `|"
    "aborting due to|actionable task";

static const char step_starts[] =
    "\\#\\#[group]*|\\#\\#[endgroup]|section_start:*|[Pipeline] *|\\$ *|Step #/# : *|"
    "[*#/#] RUN *|> [*#/#] *";

static const char *const routine[] = {
    // Runners
    "section_end:*|Post job cleanup.|Cleaning up *|Finished: FAILURE|Running with gitlab-runner*|"
    "Current runner version*|Started by *|... [# characters truncated] ...",
    // Docker
    "[+] Building*|=> *|------*|---> *|DONE ~|CACHED|Dockerfile:#|building with *",
    // npm
    "> ~@~ ~|code #|path ~|workspace ~|location ~|command failed|command sh *",
    // pytest and go test
    "===*|--- PASS*|--- SKIP*|FAIL|PASS|FAIL ~ #.#s|ok ~ #.#s|ok ~ (cached)|exit status #|"
    "goroutine # *",
    // Jest and Vitest
    "PASS ~*|FAIL ~|FAIL ~ (*)|✓ *|● Console|Test Suites: *|Tests: *|Time: *|Ran all test*|RUN v#*|"
    "⎯*|Test Files *|Duration *",
    // Cargo
    "Compiling *|running # test*|test ~ ... *|failures:|test result: *|warning: *|note: run with *|"
    "stack backtrace:|error: test failed*",
    // Maven and Gradle
    "[INFO]*|[ERROR]|[ERROR] -> [Help #]|*Tests run: #*|[ERROR] Failures:|[ERROR] Errors:|"
    "> Task *|* PASSED|# test* completed*",
    // Compilers
    "\\# ~/~|Found # error*|# error* generated.|# error|# errors|~: In function *|~: warning: *",
    // kubectl
    "Name: ~|Events:|Exit Code: 0|Normal ~ #*|#~ Normal *|*Back-off restarting*|*Back-off pulling*|"
    "*Error: ErrImagePull|*Error: ImagePullBackOff",
};

bool log_is_advice(Str line) { return contains_any(line, advice); }

bool log_starts_step(Str line) { return pattern_fits(step_starts, line); }

bool log_is_routine(Str line) {
    for (size_t i = 0; i < COUNT_OF(routine); i++) {
        if (pattern_fits(routine[i], line)) return true;
    }
    return log_starts_step(line) || log_is_advice(line);
}

bool log_is_error(Str line) {
    if (starts_with_any(line, "E: |e: ") ||
        contains_any(line,
                     "Could not |could not |Cannot |cannot |Unable to |undefined reference")) {
        return true;
    }
    while (line.len) {
        Str word = take_token(&line);
        if (!take_text(&word, STR("##["))) take_text(&word, STR("["));
        word = before_first(word, "[]:!,");
        if (equals_any(word,
                       "ERROR|Error|error|ERR|FATAL|fatal|FAIL|FAILED|Failed|failed|FAILURE") ||
            (ends_with_any(word, "Error|Exception") && is_name(word, "."))) {
            return true;
        }
    }
    return false;
}
