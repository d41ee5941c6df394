#include "search/trace/failures.h"

#include "base/strset.h"
#include "base/utf8.h"
#include "search/trace/languages.h"
#include "search/trace/log_pattern.h"
#include "search/trace/log_runner.h"
#include "search/trace/plain.h"
#include "search/trace/slices.h"

enum {
    LONGEST_LINE_BYTES = 2000,
    MOST_REPORTS = 64,
    MOST_FAILED_TESTS = 12,
    REPORT_LINES = 300, // A report may hold whole stack traces, or a test's source.
    DETAIL_LINES = 12,
    OUTPUT_LINES = 40, // How far above an exit status its error is looked for.
    CLOSING_LINES = 3, // What is taken there, if no line says that it is an error.
};

// A failure, and the lines that tell of it.
typedef struct {
    Failure failure;
    const LogFormat *format;
    OutputLine *opening, *naming, *error[FAILURE_LINES];
} Report;

typedef struct {
    Arena *arena;
    OutputLine *first, *end;
    VEC(Report) reports;
    bool ends_in_trace;
} Reading;

bool failures_may_be_in(Arena *arena, Str text) {
    return log_formats_in(without_colours(arena, text)) != 0;
}

static void add_error(Report *report, OutputLine *line, Str text) {
    Failure *failure = &report->failure;
    if (failure->error_count == FAILURE_LINES) return;
    report->error[failure->error_count] = line;
    failure->error[failure->error_count++] = text;
}

static OutputLine *report_end(const Reading *reading, OutputLine *line) {
    OutputLine *end = line + 1;
    while (end < reading->end && end - line < REPORT_LINES && end->role == OUTPUT_OTHER) end++;
    return end;
}

// Reads the lines below `from`. The error is the next line if `is_next`.
static void read_error(const Reading *reading, Report *report, OutputLine *from, bool is_next) {
    const LogFormat *format = report->format;
    Failure *failure = &report->failure;
    OutputLine *end = report_end(reading, from);
    for (OutputLine *line = from + 1; line < end; line++) {
        // Any line may be a cause's detail, so it must end where the paste may.
        bool is_break = line->text.len == 0 && !line->had_prefix;
        if (is_break && failure->kind == FAILURE_CAUSE && failure->error_count) break;
        if (line->text.len == 0) continue;
        Captures found = {.message = line->text};
        bool is_settled = format->is_first_error && failure->error_count;
        if ((!is_settled && pattern_match(format->error, line->text, &found)) || is_next) {
            failure->error_count = 0;
            is_next = found.message.len == 0;
            if (!is_next) add_error(report, line, found.message);
        } else if (failure->error_count && line - report->error[0] <= DETAIL_LINES &&
                   pattern_match(format->detail, line->text, &found)) {
            add_error(report, line, found.has_message ? found.message : line->text);
        }
    }
    // Where Gradle's innermost error is only a status, those around it tell nothing either.
    bool ends_in_status = end < reading->end && end->opens && end->opens->kind == FAILURE_STATUS;
    if (failure->kind == FAILURE_CAUSE && ends_in_status && str_starts_with(end->text, STR("> "))) {
        failure->error_count = 0;
        while (++from < end) from->role = OUTPUT_ROUTINE;
    }
}

// Tests that run side by side take turns, so the output of one may begin several times.
static void read_error_above(const Reading *reading, Report *report) {
    for (OutputLine *line = report->opening;
         line > reading->first && !report->failure.error_count;) {
        Captures found;
        if (pattern_match(report->format->start, (--line)->text, &found) &&
            str_equal(found.subject, report->failure.subject)) {
            read_error(reading, report, line, false);
        }
    }
}

// Whether one of the lines matches. The first may give the subject, if there is none.
static bool find_line(Report *report, const char *patterns, OutputLine *line, OutputLine *end) {
    for (Captures found; line < end; line++) {
        if (!pattern_match(patterns, line->text, &found)) continue;
        if (report->failure.subject.len || found.subject.len == 0) return true;
        report->failure.subject = found.subject;
        report->naming = line;
        return true;
    }
    return false;
}

static bool has_frame(Arena *arena, Str line) {
    return frame_find(arena, line, STR(""), &(Frame){0}, &(Str){0}) < line.len;
}

// What the command printed before its exit status, from the last line up.
static void read_output(Reading *reading, Report *report) {
    Report errors = {.failure.kind = FAILURE_OUTPUT};
    Report closing = errors;
    OutputLine *line = report->opening;
    for (size_t count = 0; line > reading->first && count < OUTPUT_LINES; count++) {
        if (log_starts_step((--line)->text)) break;
        // The paste may begin here, below a person's words.
        bool is_bare = !line->had_prefix && line->role == OUTPUT_OTHER;
        if (is_bare && errors.failure.error_count && (line[1].had_prefix || line->text.len == 0))
            break;
        if (line->role != OUTPUT_OTHER || line->text.len == 0) continue;
        reading->ends_in_trace |= has_frame(reading->arena, line->text);
        bool introduces = is_bare && str_ends_with(line->text, STR(":"));
        if (log_is_error(line->text) && !introduces) add_error(&errors, line, line->text);
        // Without a runner's prefix, the lines above may be a person's.
        if (line->had_prefix && closing.failure.error_count < CLOSING_LINES)
            add_error(&closing, line, line->text);
    }
    if (errors.failure.error_count == 0) errors = closing;
    if (errors.failure.error_count) *report = errors;
}

static Str test_name(Str subject) { return after_last(before_first(subject, "[("), ":. "); }

// A summary adds nothing to a fuller report, but for the test's whole name.
static bool merge_into_earlier(Reading *reading, const Report *report) {
    for (size_t i = 0; i < reading->reports.len; i++) {
        Report *earlier = &reading->reports.items[i];
        // The wrappers around one command all have the same output above them.
        if (report->failure.kind == FAILURE_STATUS && earlier->failure.kind == FAILURE_OUTPUT)
            return true;
        if (report->format->is_summary && earlier->failure.kind == FAILURE_TEST &&
            !earlier->format->is_summary &&
            str_equal(test_name(earlier->failure.subject), test_name(report->failure.subject))) {
            earlier->failure.subject = report->failure.subject;
            earlier->format = report->format;
            return true;
        }
    }
    return false;
}

static void read_report(Reading *reading, OutputLine *line) {
    const LogFormat *format = line->opens;
    Captures found = {0};
    pattern_match(format->opening, line->text, &found);
    Report report = {{format->kind, .subject = found.subject}, format, .opening = line};
    if (format->needs && !find_line(&report, format->needs, line + 1, report_end(reading, line)))
        return;
    if (merge_into_earlier(reading, &report)) return;
    if (format->named) find_line(&report, format->named, reading->first, line);
    if (found.message.len) add_error(&report, line, found.message);
    read_error(reading, &report, line, found.has_message && found.message.len == 0);
    if (format->start) read_error_above(reading, &report);
    if (format->kind == FAILURE_STATUS && !format->named) read_output(reading, &report);
    if (report.failure.error_count || format->kind == FAILURE_TEST)
        VEC_PUSH(reading->arena, &reading->reports, report);
}

// Tests and diagnostics tell equally much. A test without an error is often only another's parent.
static int weight_of(const Failure *failure) {
    if (failure->error_count == 0) return 2 * FAILURE_CAUSE + 1;
    return 2 * (int)MIN(failure->kind, FAILURE_DIAGNOSTIC);
}

static bool is_repeat(Failures failures, const Failure *failure) {
    for (size_t i = 0; i < failures.len; i++) {
        if (str_equal(failures.items[i].subject, failure->subject) &&
            str_equal(failures.items[i].error[0], failure->error[0]) &&
            str_equal(failures.items[i].error[1], failure->error[1])) {
            return true;
        }
    }
    return false;
}

static Failures choose(const Reading *reading) {
    int most = 0;
    for (size_t i = 0; i < reading->reports.len; i++)
        most = MAX(most, weight_of(&reading->reports.items[i].failure));
    Failures failures = {0};
    for (size_t i = 0; i < reading->reports.len && failures.len < FAILURES_MAX; i++) {
        const Report *report = &reading->reports.items[i];
        if (weight_of(&report->failure) < most || is_repeat(failures, &report->failure)) continue;
        VEC_PUSH(reading->arena, &failures, report->failure);
        if (report->naming) report->naming->role = OUTPUT_FAILURE;
        if (report->failure.kind == FAILURE_TEST) report->opening->role = OUTPUT_FAILURE;
        for (size_t j = 0; j < report->failure.error_count; j++)
            report->error[j]->role = OUTPUT_FAILURE;
    }
    return reading->ends_in_trace && most < 2 * FAILURE_CAUSE ? (Failures){0} : failures;
}

static void add_failed_test(StrSet *tests, const LogFormat *format, Str line) {
    Captures found = {0};
    if (format && format->kind == FAILURE_TEST) pattern_match(format->opening, line, &found);
    if (found.subject.len && tests->keys.len < MOST_FAILED_TESTS) strset_add(tests, found.subject);
}

ToolOutput failures_read(Arena *arena, Str plain) {
    ToolOutput output = {0};
    FormatSet formats = log_formats_in(plain);
    StrSet tests = {.arena = arena};
    bool any_opens = false;
    while (formats && plain.len) {
        Str whole = str_cut(&plain, '\n');
        Str trimmed = str_trim(whole);
        Str head = str_trim(utf8_head(trimmed, LONGEST_LINE_BYTES));
        Str text = without_runner_prefix(head);
        const LogFormat *format = log_format_of(text, formats);
        add_failed_test(&tests, format, text);
        OutputLine line = {text, text.len < head.len, trimmed.ptr != whole.ptr,
                           .opens = format && !format->is_name_only ? format : NULL};
        any_opens |= line.opens != NULL;
        VEC_PUSH(arena, &output.lines, line);
    }
    if (!any_opens || arena->failed) return (ToolOutput){.failed_tests = tests.keys};
    Reading reading = {arena, output.lines.items, .end = output.lines.items + output.lines.len};
    for (OutputLine *line = reading.first; line < reading.end; line++) {
        if (log_is_routine(line->text)) {
            *line = (OutputLine){line->text, line->had_prefix, .role = OUTPUT_ROUTINE};
        }
        if (line->opens) line->role = OUTPUT_ROUTINE;
    }
    size_t count = 0;
    for (OutputLine *line = reading.first; line < reading.end && count < MOST_REPORTS; line++) {
        if (line->opens) read_report(&reading, line);
        count += line->opens != NULL;
    }
    output.failures = choose(&reading);
    output.failed_tests = tests.keys;
    if (reading.reports.len == 0) output.lines.len = 0;
    return output;
}
