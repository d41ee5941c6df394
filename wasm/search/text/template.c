#include "search/text/template.h"

#include "base/buf.h"
#include "base/unicode.h"
#include "search/text/words.h"
#include "search/trace/log_formats.h"
#include "search/trace/slices.h"

enum {
    LONGEST_LABEL_BYTES = 120,
    LONGEST_SETTING_BYTES = 100,
    MOST_ENVIRONMENT_LINES = 30,
    LONGEST_GREETING_BYTES = 30,
    MOST_SIGNATURE_LINES = 6,
    FEWEST_VARIABLES = 3
};

static const char environment_words[] = "environment|env|version|versions|os|operating|system|"
                                        "platform|platforms|browser|browsers|device|"
                                        "devices|desktop|smartphone|hardware";

// With those, they make up the labels of most forms: "Steps to reproduce", "Expected result".
static const char form_words[] =
    "steps|step|reproduce|reproduction|reproducible|repro|replicate|expected|expect|actual|"
    "observed|"
    "current|behavior|behaviour|result|results|outcome|description|describe|summary|problem|issue|"
    "bug|what|happened|happens|happen|did|you|your|how|additional|context|info|information|details|"
    "other|relevant|log|logs|output|screenshots|screenshot|notes|note|test|case|code|sample|"
    "example|"
    "minimal|anything|else|please|complete|following|severity|priority|impact|frequency|instead";

static const char placeholders[] =
    "_No response_|A clear and concise description|If applicable, add screenshots|"
    "Add any other context|Go to '...'|Click on '...|Scroll down to '...|[e.g.|"
    // And what a browser or a mail server adds.
    "Agent: Mozilla/|intended solely for|intended only for the|not the intended recipient";

// Commands to GitLab or Prow, and a form's instructions.
static const char openings[] =
    "/label |/cc |/assign |/kind |/area |/sig |/priority |/milestone |"
    "(If you |(If possible|(Please |(Summarize |(How one |(What |(Paste ";

static const char sign_offs[] = "Regards|Kind regards|Kind Regards|Best regards|Best Regards|"
                                "Best wishes|Sincerely|Yours sincerely|Sent from my ";

Str template_without_comments(Arena *arena, Str text) {
    if (!str_contains(text, STR("<!--"))) return text;
    Buf kept = {.arena = arena};
    while (text.len) {
        Str before = before_text(text, STR("<!--"));
        Str comment = str_skip(text, before.len);
        if (!str_contains(comment, STR("-->"))) break;
        buf_put(&kept, before);
        text = after_text(comment, STR("-->"));
    }
    buf_put(&kept, text);
    return buf_str(&kept);
}

typedef enum { LABEL_UNKNOWN, LABEL_FORM, LABEL_ENVIRONMENT } Label;

static Label label_of(Arena *arena, Str text) {
    if (text.len > LONGEST_LABEL_BYTES) return LABEL_UNKNOWN;
    size_t form = 0;
    size_t environment = 0;
    size_t others = 0;
    for (Str rest = unicode_lower(arena, text); rest.len;) {
        Str word = before_first(rest, " \t*_:?()/,.#-");
        rest = str_skip(rest, word.len + 1);
        if (word.len == 0 || word_is_stop(word)) continue;
        if (equals_any(word, environment_words)) {
            environment++;
        } else if (equals_any(word, form_words)) {
            form++;
        } else {
            others++;
        }
    }
    // "Node version" and "Android device" are about the environment too.
    if (environment && others <= 1) return LABEL_ENVIRONMENT;
    return form && others == 0 ? LABEL_FORM : LABEL_UNKNOWN;
}

static Str without_bullet(Str line) {
    Str rest = line;
    bool marked = take_digits(&rest).len
                      ? take_text(&rest, STR("."))
                      : take_text(&rest, STR("-")) || take_text(&rest, STR("*")) ||
                            take_text(&rest, STR("+"));
    return marked && take_spaces(&rest) ? rest : line;
}

// The mark of a heading in Markdown or Jira, such as "###" or "h3.", or "*" for a bold line.
static Str heading_mark(Str line) {
    if (line.len > LONGEST_LABEL_BYTES) return STR("");
    size_t hashes = 0;
    while (hashes < line.len && line.ptr[hashes] == '#') hashes++;
    if (hashes && str_starts_with(str_skip(line, hashes), STR(" "))) return str_head(line, hashes);
    if (starts_with_any(line, "h1.|h2.|h3.|h4.|h5.|h6.")) return str_head(line, 2);
    bool bold =
        line.len > 2 && line.ptr[0] == '*' && line.ptr[1] != ' ' && ends_with_any(line, "*|*:");
    return bold ? STR("*") : STR("");
}

// A lone # is also an item of Jira's lists, and a comment in code. And a ticket's own title may be
// a heading, which then has a level of its own.
static bool is_heading(Arena *arena, LogLines lines, size_t index) {
    Str text = lines.items[index].text;
    Str mark = heading_mark(text);
    if (mark.len == 0 || log_is_error(text)) return false;
    if (label_of(arena, str_skip(text, mark.len)) != LABEL_UNKNOWN) return true;
    if (str_is(mark, "#") || has_digit(str_skip(text, mark.len))) return false;
    // A template has several.
    for (size_t i = 0; i < lines.len; i++) {
        Str other = i == index ? STR("") : heading_mark(lines.items[i].text);
        if (index ? other.len > 0 : str_equal(other, mark)) return true;
    }
    return false;
}

static bool says_nothing(Str item) {
    if (starts_with_any(item, "[ ]|[x]|[X]") || contains_any(item, placeholders)) return true;
    bool greets = starts_with_any(item, "Hello|Hi |Hi,|Dear ") && str_ends_with(item, STR(",")) &&
                  item.len <= LONGEST_GREETING_BYTES;
    if (greets || starts_with_any(item, openings)) return true;
    bool is_image = (starts_with_any(item, "![|<img ") && ends_with_any(item, ")|>")) ||
                    (item.len > 2 && item.ptr[0] == '!' && str_ends_with(item, STR("!")));
    return is_image || equals_any(item, "N/A|n/a|NA|None|none|TBD") || str_is(item, "See error");
}

// Splits "**Steps:** click it" into its label, and what follows. Without a label, that is all.
static Label split_label(Arena *arena, Str item, Str *value) {
    Str name = before_first(item, ":?");
    *value = str_skip(item, name.len + 1);
    while (str_starts_with(*value, STR("*"))) *value = str_skip(*value, 1);
    bool is_label = name.len < item.len && (value->len == 0 || ascii_is_space(value->ptr[0]));
    Label label = is_label ? label_of(arena, name) : LABEL_UNKNOWN;
    bool is_bold = is_label && str_starts_with(name, STR("**")) && name.len <= LONGEST_LABEL_BYTES;
    if (label == LABEL_UNKNOWN && is_bold && !log_is_error(name)) label = LABEL_FORM;
    *value = label == LABEL_UNKNOWN ? item : str_trim(*value);
    return label;
}

// "Linux", "4.2.0", "node: 22.1" or a table's row, as opposed to a sentence.
static bool is_setting(Str item) {
    enum { MOST_WORDS = 6 };
    if (str_starts_with(item, STR("|")) && !log_is_error(item)) return true;
    size_t words = count_tokens(item);
    return item.len <= LONGEST_SETTING_BYTES && !log_is_error(item) &&
           (words <= MOST_WORDS / 2 || (words <= (size_t)2 * MOST_WORDS && has_digit(item)) ||
            (words <= MOST_WORDS && str_contains(item, STR(":"))));
}

static bool is_variable(Str line) {
    take_text(&line, STR("set "));
    Str name = before_first(line, "=");
    for (size_t i = 0; i < name.len; i++) {
        if (ascii_is_lower(name.ptr[i])) return false;
    }
    return name.len < line.len && is_name(name, "") && !log_is_error(line);
}

// One variable may be the subject, but a run of them is the output of `env`.
static bool lists_variables(LogLines lines, size_t index) {
    size_t run = 0;
    size_t end = MIN(lines.len, index + FEWEST_VARIABLES);
    for (size_t i = index - MIN(index, FEWEST_VARIABLES - 1); i < end && run < FEWEST_VARIABLES;
         i++)
        run = is_variable(lines.items[i].text) ? run + 1 : 0;
    return run == FEWEST_VARIABLES;
}

// How many settings may follow a line such as "System Info", or a letter's "Regards".
static size_t settings_after(Arena *arena, Str item) {
    if (item.len > LONGEST_GREETING_BYTES) return 0;
    if (starts_with_any(item, sign_offs)) return MOST_SIGNATURE_LINES;
    bool is_title = ends_with_any(item, " Info| info| Information| information") &&
                    label_of(arena, item) == LABEL_ENVIRONMENT;
    return is_title ? MOST_ENVIRONMENT_LINES : 0;
}

// What the author wrote of one line. `*settings` counts down the lines of an environment's account.
static Str own_part(Arena *arena, LogLines lines, size_t index, size_t *settings) {
    Str text = lines.items[index].text;
    if (is_heading(arena, lines, index)) {
        bool opens = label_of(arena, str_skip(text, heading_mark(text).len)) == LABEL_ENVIRONMENT;
        *settings = opens ? MOST_ENVIRONMENT_LINES : 0;
        // Jira's headings may run on: "h3. Actual result: it hangs".
        Str value = after_text(text, STR(": "));
        return opens || str_ends_with(text, STR("*")) ? STR("") : value;
    }
    Str item = without_bullet(text);
    if (says_nothing(item) || lists_variables(lines, index)) return STR("");
    size_t following = index ? settings_after(arena, item) : 0;
    if (following) {
        *settings = following;
        return STR("");
    }
    Str value = item;
    Label label = index ? split_label(arena, item, &value) : LABEL_UNKNOWN;
    if (label == LABEL_ENVIRONMENT && value.len == 0) *settings = MOST_ENVIRONMENT_LINES;
    if (label == LABEL_FORM) *settings = 0;
    if ((label == LABEL_ENVIRONMENT || *settings) && is_setting(value)) {
        *settings -= *settings > 0;
        return STR("");
    }
    *settings = 0;
    return label == LABEL_UNKNOWN ? text : value;
}

void template_remove(Arena *arena, LogLines *lines, StrList *removed) {
    LogLines kept = {0};
    size_t settings = 0;
    for (size_t i = 0; i < lines->len; i++) {
        LogLine line = lines->items[i];
        Str own = line.form == FORM_UNKNOWN ? own_part(arena, *lines, i, &settings) : line.text;
        if (own.len < line.text.len) VEC_PUSH(arena, removed, line.text);
        if (own.len) VEC_PUSH(arena, &kept, (LogLine){own, line.form});
    }
    if (kept.len) *lines = kept;
}
