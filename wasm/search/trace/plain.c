#include "search/trace/plain.h"

#include "base/utf8.h"
#include "search/trace/slices.h"

enum { LONGEST_MARKUP_BYTES = 200 };

// The length of the colour or cursor code at `text`, or 0. Pasting often loses its ESC.
static size_t colour_length(Str text) {
    Str rest = text;
    bool escaped = take_text(&rest, STR("\x1B")) || take_text(&rest, STR("^[")) ||
                   take_text(&rest, STR("\xE2\x90\x9B")) || take_text(&rest, STR("\\u001b")) ||
                   take_text(&rest, STR("\\u001B")) || take_text(&rest, STR("\\x1b")) ||
                   take_text(&rest, STR("\\033")) || take_text(&rest, STR("#033")) ||
                   take_text(&rest, STR("\xEF\xBF\xBD"));
    if (!take_text(&rest, STR("["))) return 0;
    size_t at = 0;
    while (at < rest.len && ascii_is_one_of(rest.ptr[at], "0123456789;?")) at++;
    if (at == rest.len || !ascii_is_letter(rest.ptr[at])) return 0;
    // Not [5ms] or [10m].
    bool plausible =
        at > 0 && rest.ptr[at] == 'm' && !starts_with_any(str_skip(rest, at + 1), "]|s]|in]|s |s,");
    return escaped || plausible ? text.len - rest.len + at + 1 : 0;
}

// Every code has a [ that follows the last byte of some form of ESC, or comes before a number.
static bool may_hold_colour(Str text) {
    for (size_t at = 0; (at += str_find_byte(str_skip(text, at), '[')) + 1 < text.len; at++) {
        if (at > 0 && ascii_is_one_of(text.ptr[at - 1], "\x1B[\x9B\xBD"
                                                        "bB3"))
            return true;
        if (ascii_is_one_of(text.ptr[at + 1], "0123456789;?") && colour_length(str_skip(text, at)))
            return true;
    }
    return false;
}

Str without_colours(Arena *arena, Str text) {
    if (!may_hold_colour(text)) return text;
    Buf plain = {.arena = arena};
    size_t copied = 0;
    for (size_t at = 0; at < text.len; at++) {
        char c = text.ptr[at];
        bool may_open = c == '[' || c == '\x1B' || c == '^' || c == '\\' || c == '#' ||
                        c == '\xE2' || c == '\xEF';
        size_t length = may_open ? colour_length(str_skip(text, at)) : 0;
        if (length == 0) continue;
        buf_bytes(&plain, text.ptr + copied, at - copied);
        copied = at + length;
        at = copied - 1;
    }
    if (copied == 0) return text;
    buf_put(&plain, str_skip(text, copied));
    return buf_str(&plain);
}

// Whether a line holds escaped lines, as opposed to a Windows path or a string in source code.
static bool has_escaped_lines(Str line) {
    // The first two are rsyslog's.
    if (contains_any(line, "#012#011|#012  |\\n\\t|\\n  ")) return true;
    bool breaks = false;
    for (size_t at = 0; at + 1 < line.len; at++) {
        if (line.ptr[at] != '\\') continue;
        char escaped = line.ptr[++at];
        if (!ascii_is_one_of(escaped, "ntru\"'/\\")) return false;
        breaks |= escaped == 'n';
    }
    return breaks && contains_any(line, "\"|'") &&
           !contains_any(line, "C:\\n|D:\\n|\\node_modules");
}

static bool put_code_point(Buf *out, Str digits, uint32_t base) {
    uint32_t code = 0;
    for (size_t i = 0; i < MIN(digits.len, 5); i++) {
        char c = ascii_lower(digits.ptr[i]);
        code = code * base + (uint32_t)(ascii_is_digit(c) ? c - '0' : c - 'a' + 10);
    }
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    if (digits.len) utf8_put(out, is_surrogate || code == 0xA0 ? ' ' : code);
    return digits.len > 0;
}

// Writes what the escape after a backslash stands for.
static void take_escape(Str *rest, Buf *out) {
    char c = (char)(rest->len ? rest->ptr[0] : '\0');
    Str digits = str_head(str_skip(*rest, 1), 4);
    if (c == 'u' && digits.len == 4 && take_hex_digits(&(Str){digits.ptr, 4}).len == 4) {
        put_code_point(out, digits, 16);
        *rest = str_skip(*rest, 5);
    } else if (ascii_is_one_of(c, "ntr\"'/\\")) {
        if (c != 'r') buf_byte(out, (char)(c == 'n' ? '\n' : c == 't' ? '\t' : c));
        *rest = str_skip(*rest, 1);
    } else {
        buf_byte(out, '\\');
    }
}

// Takes text up to a quote that is not escaped, and that quote.
static Str take_unescaped(Arena *arena, Str *rest) {
    Buf out = {.arena = arena};
    while (rest->len && !take_text(rest, STR("\""))) {
        if (take_text(rest, STR("\\"))) {
            take_escape(rest, &out);
        } else if (take_text(rest, STR("#012"))) {
            buf_byte(&out, '\n');
        } else if (take_text(rest, STR("#011"))) {
            buf_byte(&out, '\t');
        } else {
            buf_byte(&out, rest->ptr[0]);
            *rest = str_skip(*rest, 1);
        }
    }
    return buf_str(&out);
}

static void put_line(Buf *out, Str line) {
    buf_put(out, line);
    if (!str_ends_with(line, STR("\n"))) buf_byte(out, '\n');
}

// A structured log's messages each become a line. Its keys, times and levels would come between
// the frames of a trace that is logged a line at a time.
static void put_json_strings(Buf *out, Str line) {
    size_t start = out->len;
    Str rest = line;
    for (bool inside = false; rest.len; inside = !inside) {
        Str piece = take_unescaped(out->arena, &rest);
        bool is_key = str_starts_with(str_trim(rest), STR(":"));
        bool is_time = piece.len > 4 && ascii_is_digit(piece.ptr[0]) && piece.ptr[4] == '-' &&
                       piece.len < sizeof "2000-01-01 00:00:00.000000 +0000";
        bool says_much =
            contains_any(piece, " |\n|\t|(") || ends_with_any(piece, "Error|Exception");
        if (inside && !is_key && !is_time && says_much) put_line(out, piece);
    }
    if (out->len == start) buf_byte(out, '\n');
}

static bool is_json_record(Str line) {
    Str object = after_text(line, STR("{\""));
    return str_ends_with(str_trim(object), STR("}")) && str_contains(object, STR("\":")) &&
           object.len * 2 > line.len;
}

static void put_escaped_lines(Buf *out, Str line) {
    bool in_quotes = !str_contains(line, STR("File \""));
    while (line.len) {
        buf_put(out, take_unescaped(out->arena, &line));
        buf_byte(out, in_quotes || line.len == 0 ? '\n' : '"');
    }
}

static Str unescape_once(Arena *arena, Str text) {
    if (!contains_any(text, "\\n|{\"|#012")) return text;
    Buf out = {.arena = arena};
    bool changed = false;
    for (Str rest = text; rest.len;) {
        Str line = str_cut(&rest, '\n');
        Str trimmed = str_trim(line);
        bool is_record =
            is_json_record(line) && (str_starts_with(trimmed, STR("{")) ||
                                     contains_any(line, "\"message\"|\"msg\"|\"log\""));
        if (is_record) {
            put_json_strings(&out, line);
        } else if (has_escaped_lines(line)) {
            put_escaped_lines(&out, line);
        } else {
            put_line(&out, line);
            continue;
        }
        changed = true;
    }
    return changed ? buf_str(&out) : text;
}

Str without_escapes(Arena *arena, Str text) {
    Str once = unescape_once(arena, text);
    // A log's line may itself have been logged as JSON.
    return once.ptr == text.ptr ? text : unescape_once(arena, once);
}

// Takes a tag or a macro whose name is among `names`, such as <pre class="x"> or {code:java}.
static bool take_tag(Str *rest, char closing, const char *names) {
    Str inside = str_head(str_skip(*rest, 1), LONGEST_MARKUP_BYTES);
    take_text(&inside, STR("/"));
    size_t end = 0;
    while (end < inside.len && ascii_is_alnum(inside.ptr[end])) end++;
    Str name = str_head(inside, end);
    if (end == 0 || end == inside.len || !equals_any(name, names)) return false;
    if (inside.ptr[end] != closing && !ascii_is_one_of(inside.ptr[end], " :/")) return false;
    while (end < inside.len && inside.ptr[end] != closing && inside.ptr[end] != '\n') end++;
    if (end == inside.len || inside.ptr[end] != closing) return false;
    *rest = str_skip(*rest, (size_t)(inside.ptr - rest->ptr) + end + 1);
    return true;
}

static bool take_entity(Str *rest, Buf *out) {
    static const char *const entities[][2] = {{"&lt;", "<"},    {"&gt;", ">"},   {"&amp;", "&"},
                                              {"&quot;", "\""}, {"&apos;", "'"}, {"&nbsp;", " "}};
    for (size_t i = 0; i < COUNT_OF(entities); i++) {
        if (!take_text(rest, str_from(entities[i][0]))) continue;
        buf_put(out, str_from(entities[i][1]));
        return true;
    }
    Str after = *rest;
    if (!take_text(&after, STR("&#"))) return false;
    bool is_hex = take_text(&after, STR("x"));
    Str digits = is_hex ? take_hex_digits(&after) : take_digits(&after);
    if (!take_text(&after, STR(";")) || !put_code_point(out, digits, is_hex ? 16 : 10))
        return false;
    *rest = after;
    return true;
}

// What follows the opening of a Markdown block.
static bool is_language(Str word) {
    return word.len <= sizeof "javascript" && is_name(word, "+#-");
}

// Takes the markup at `*rest`, if any, and writes what it stands for.
static bool take_markup(Str *rest, Buf *out) {
    bool breaks = false;
    switch (rest->ptr[0]) {
    case '{':
        if (take_text(rest, STR("{{"))) {
            if (starts_with_any(*rest, "closure}}|vtable")) buf_put(out, STR("{{")); // Rust's.
            return true;
        }
        if (take_tag(rest, '}', "color")) return true;
        breaks = take_tag(rest, '}', "code|noformat|quote|panel");
        break;
    case '<':
        if (take_tag(rest, '>', "a|b|i|u|em|strong|span|tt|font")) return true;
        breaks = take_tag(rest, '>', "br|p|pre|code|div|li|ul|ol|blockquote|details|summary|tr|td");
        break;
    case '`':
        breaks = take_text(rest, STR("```"));
        if (breaks && is_language(before_first(*rest, "\r\n"))) str_cut(rest, '\n');
        break;
    case '&':
        return take_entity(rest, out);
    case '\xC2':
        if (!take_text(rest, STR("\xC2\xA0"))) return false;
        buf_byte(out, ' ');
        return true;
    case '\r':
        breaks = take_text(rest, STR("\r\n")) || take_text(rest, STR("\r"));
        break;
    default:
        break;
    }
    if (breaks) buf_byte(out, '\n');
    return breaks;
}

Str without_markup(Arena *arena, Str text) {
    Buf out = {.arena = arena};
    size_t copied = 0;
    for (size_t at = 0; at < text.len; at++) {
        char c = text.ptr[at];
        if (c != '{' && c != '<' && c != '`' && c != '&' && c != '\xC2' && c != '\r') continue;
        buf_bytes(&out, text.ptr + copied, at - copied);
        Str rest = str_skip(text, at);
        bool taken = take_markup(&rest, &out);
        copied = text.len - rest.len;
        if (taken) at = copied - 1;
    }
    if (!out.ptr && copied == 0) return text;
    buf_put(&out, str_skip(text, copied));
    return buf_str(&out);
}

Str plain_text(Arena *arena, Str text) {
    return without_markup(arena, without_escapes(arena, without_colours(arena, text)));
}
