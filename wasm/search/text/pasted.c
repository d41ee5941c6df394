#include "search/text/pasted.h"

#include "base/buf.h"
#include "search/text/build_log.h"
#include "search/text/template.h"
#include "search/text/tool_output.h"
#include "search/trace/plain.h"

static LogLines log_lines_of(Arena *arena, const TraceLines *lines) {
    static const LineForm forms[] = {
        [ROLE_NONE] = FORM_UNKNOWN, [ROLE_TRACE] = FORM_FAILURE, [ROLE_DETAIL] = FORM_NOISE};
    LogLines log = {0};
    for (size_t i = 0; i < lines->all.len; i++) {
        TraceLine line = lines->all.items[i];
        VEC_PUSH(arena, &log, (LogLine){line.text, forms[line.role]});
    }
    return log;
}

static float trace_share(LogLines lines) {
    size_t count = 0;
    for (size_t i = 0; i < lines.len; i++) count += lines.items[i].form != FORM_UNKNOWN;
    return (float)count / (float)MAX(lines.len, 1);
}

static LogExcerpt excerpt_of(Arena *arena, LogLines lines, StrList removed) {
    LogExcerpt excerpt = {0};
    Buf salient = {.arena = arena};
    Buf rest = {.arena = arena};
    if (!log_excerpt_of_lines(arena, lines, &excerpt)) {
        for (size_t i = 0; i < lines.len; i++) buf_join(&salient, "\n", lines.items[i].text);
        excerpt.salient = buf_str(&salient);
    }
    for (size_t i = 0; i < removed.len; i++) buf_join(&rest, "\n", removed.items[i]);
    buf_join(&rest, "\n", excerpt.rest);
    return (LogExcerpt){excerpt.salient, buf_str(&rest)};
}

Pasted pasted_read(Arena *arena, Str text) {
    Pasted pasted = {.excerpt = {without_colours(arena, text), STR("")}};
    // In a single line, markup may well be the subject.
    bool is_one_line = !str_contains(str_trim(text), STR("\n"));
    text = template_without_comments(arena, pasted.excerpt.salient);
    Str unescaped = without_escapes(arena, text);
    Str plain = without_markup(arena, unescaped);
    TraceLines lines = trace_lines(arena, plain);
    traces_of_lines(arena, &lines, &pasted.traces);
    ToolOutput output = failures_read(arena, plain);
    pasted.failures = output.failures;
    pasted.failed_tests = output.failed_tests;
    bool tells_failure = pasted.traces.len || output.lines.len;
    if (is_one_line && !tells_failure) return pasted;

    // Reading JSON for its traces drops its codes and its keys. So a text that tells of no failure
    // is read again with its escapes, and with no line marked as near a stray frame.
    StrList removed = {0};
    if (tells_failure && str_contains(text, STR("{\""))) VEC_PUSH(arena, &removed, text);
    if (!tells_failure && (unescaped.ptr != text.ptr || lines.frame_count))
        lines = trace_lines(arena, without_markup(arena, text));
    LogLines log =
        output.lines.len ? tool_output_lines(arena, &output, &lines) : log_lines_of(arena, &lines);
    if (log.len == 0) return pasted;
    if (tells_failure) pasted.trace_share = trace_share(log);
    build_log_mark(arena, log);
    template_remove(arena, &log, &removed);
    pasted.excerpt = excerpt_of(arena, log, removed);
    return pasted;
}
