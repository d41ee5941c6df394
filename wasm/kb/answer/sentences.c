#include "kb/answer/sentences.h"

#include "base/utf8.h"

enum {
    SENTENCE_MAX_BYTES = 450,
    TAG_MAX_BYTES = 300,
    LINE_LOOK_BYTES = 300, // How much of a line decides what kind it is.
    WRAPPED_LINE_BYTES = 55,
    LEAST_COST_BYTES = 25, // What a tiny sentence, or a block of any length, counts as.
};

static const struct {
    const char *opener, *closer;
    bool is_code;
} blocks[] = {
    {"```", "```", true},
    {"~~~", "~~~", true},
    {"{code", "{code}", true},
    {"{noformat", "{noformat}", true},
    {"<pre", "</pre>", true},
    {"{quote}", "{quote}", false},
    {"<blockquote", "</blockquote>", false},
    {"<!--", "-->", false},
    {"~~", "~~", false},
};

typedef struct {
    Arena *arena;
    const char *start;
    Str rest;
    bool is_html;
    bool unclosed[COUNT_OF(blocks)]; // Saves looking again for a closer that is not there.
    Sentence next;                   // What is known of the coming sentence.
    Sentences found;
} Splitter;

static Str first_line(Str text) { return str_cut(&text, '\n'); }

static Str line_start(Str text) { return str_trim(first_line(utf8_head(text, LINE_LOOK_BYTES))); }

Str sentences_cut(Str text, size_t bytes) {
    if (text.len <= bytes) return text;
    for (size_t end = bytes; end > bytes / 2; end--) {
        if (text.ptr[end] == '\n') return str_trim(str_head(text, end));
    }
    for (size_t end = bytes; end > bytes / 4; end--) {
        if (ascii_is_space(text.ptr[end])) return str_trim(str_head(text, end));
    }
    return utf8_head(text, bytes);
}

size_t sentences_tag_length(Str text) {
    if (text.len < 3 || text.ptr[0] != '<') return 0;
    if (!ascii_is_lower(text.ptr[text.ptr[1] == '/' ? 2 : 1])) return 0;
    for (size_t i = 2; i < MIN(text.len, TAG_MAX_BYTES) && text.ptr[i] != '<'; i++) {
        if (text.ptr[i] == '>') return i + 1;
    }
    return 0;
}

static size_t image_length(Str text) {
    if (!str_starts_with(text, STR("!["))) return 0;
    Str line = first_line(str_head(text, TAG_MAX_BYTES));
    size_t address = str_find(line, STR("]("));
    size_t end = address + str_find(str_skip(line, address), STR(")"));
    return end < line.len ? end + 1 : 0;
}

// The length of an image or of the markup that lays out paragraphs, if `text` starts with some.
static size_t layout_length(Str text) {
    if (text.ptr[0] == '!') return image_length(text);
    if (text.ptr[0] == '{') {
        size_t len = str_find(str_head(text, TAG_MAX_BYTES), STR("}")) + 1;
        bool closed = len <= MIN(text.len, TAG_MAX_BYTES);
        return closed && starts_with_any(text, "{html}|{panel") ? len : 0;
    }
    size_t len = sentences_tag_length(text);
    if (len == 0) return 0;
    Str name = str_skip(text, text.ptr[1] == '/' ? 2 : 1);
    size_t letters = 0;
    while (letters < name.len && ascii_is_alnum(name.ptr[letters])) letters++;
    const char *names = "p|div|br|li|ul|ol|h1|h2|h3|h4|hr|details|summary|img";
    return equals_any(str_head(name, letters), names) ? len : 0;
}

// An index into `blocks`, or their count.
static size_t block_at(Str text) {
    size_t i = 0;
    while (i < COUNT_OF(blocks) && !(text.ptr[0] == blocks[i].opener[0] &&
                                     str_starts_with(text, str_from(blocks[i].opener))))
        i++;
    return i;
}

static void emit(Splitter *splitter, size_t len, bool is_code) {
    Sentence sentence = splitter->next;
    sentence.text = str_trim(str_head(splitter->rest, len));
    sentence.is_code = is_code;
    splitter->rest = str_skip(splitter->rest, len);
    if (sentence.text.len == 0) return;
    VEC_PUSH(splitter->arena, &splitter->found, sentence);
    splitter->next = (Sentence){0};
}

static void leave_out(Splitter *splitter, size_t len) {
    splitter->rest = str_skip(splitter->rest, len);
    splitter->next.follows_gap = true;
}

static void skip_layout(Splitter *splitter) {
    size_t line_ends = 0;
    while (splitter->rest.len) {
        char c = splitter->rest.ptr[0];
        size_t len = ascii_is_space(c) ? 1 : layout_length(splitter->rest);
        if (len == 0) break;
        if (len > 1) line_ends += 2;
        splitter->next.follows_gap |= c == '!' || str_starts_with(splitter->rest, STR("<img"));
        if (c == '\n' && !splitter->is_html) line_ends++;
        splitter->rest = str_skip(splitter->rest, len);
    }
    splitter->next.starts_line |= line_ends > 0;
    splitter->next.starts_paragraph |= line_ends > 1;
}

static bool take_block(Splitter *splitter) {
    size_t block = block_at(splitter->rest);
    if (block == COUNT_OF(blocks)) return false;
    size_t opener = strlen(blocks[block].opener);
    Str closer = str_from(blocks[block].closer);
    Str inside = str_skip(splitter->rest, opener);
    size_t len = splitter->unclosed[block] ? inside.len : str_find(inside, closer);
    if (len == inside.len) {
        splitter->unclosed[block] = true;
        leave_out(splitter, first_line(splitter->rest).len);
    } else if (blocks[block].is_code) {
        emit(splitter, opener + len + closer.len, true);
    } else {
        leave_out(splitter, opener + len + closer.len);
    }
    return true;
}

static bool is_program_line(Str line) {
    if (line.len == 0) return false;
    char last = line.ptr[line.len - 1];
    if (last == '{' || last == '\\' || starts_with_any(line, "}|$ |#include ")) return true;
    Str after_colon = str_skip(line, str_find_byte(line, ':'));
    if (after_colon.len && contains_any(after_colon, ": error: |: warning: |: note: ")) return true;
    if (last == ';' && (str_contains(line, STR(");")) || str_contains(line, STR("=")))) return true;
    bool is_cause = str_starts_with(line, STR("Caused by: "));
    Str rest = str_skip(line, is_cause ? strlen("Caused by: ") : 0);
    Str word = str_cut(&rest, ' ');
    if (is_cause && str_contains(word, STR("."))) return true;
    if (str_is(word, "at")) return last == ')' || ascii_is_digit(last);
    if (str_ends_with(word, STR("Exception:")) || str_ends_with(word, STR("Error:"))) return true;
    if (word.len == 0) return false;
    if (ascii_is_digit(word.ptr[0]) && rest.len > 5 && rest.ptr[2] == ':' && rest.ptr[5] == ':')
        return true; // A date and a time.
    return starts_with_any(str_skip(word, word.ptr[0] == '['), "ERROR|WARN|INFO|DEBUG|TRACE|FATAL");
}

static bool take_program_lines(Splitter *splitter) {
    Str rest = splitter->rest;
    // Markdown's other code block: lines that are indented, after an empty one.
    const char *start = rest.ptr;
    while (start > splitter->start && ascii_is_one_of(start[-1], " \t")) start--;
    Str indent = {start, (size_t)(rest.ptr - start)};
    bool is_indented = splitter->next.starts_paragraph && starts_with_any(indent, "    |\t") &&
                       !starts_with_any(rest, "- |* ");
    for (bool goes_on = false; !splitter->is_html && rest.len;) {
        Str line = line_start(rest);
        if (!is_indented && !goes_on && !is_program_line(line)) break;
        goes_on = str_ends_with(str_trim(str_cut(&rest, '\n')), STR("\\"));
        is_indented &= str_starts_with(rest, indent);
    }
    if (rest.len == splitter->rest.len) return false;
    emit(splitter, splitter->rest.len - rest.len, true);
    splitter->next.starts_line = true;
    return true;
}

static bool take_foreign_lines(Splitter *splitter) {
    Str line = line_start(splitter->rest);
    Str after = splitter->rest;
    size_t len = str_cut(&after, '\n').len;
    after = line_start(str_trim(str_head(after, LINE_LOOK_BYTES)));
    bool cites = str_ends_with(line, STR("wrote:")) ||
                 (str_starts_with(line, STR("On ")) && str_ends_with(after, STR("wrote:")));
    bool marks_quotation = str_starts_with(after, STR(">")) || str_ends_with(after, STR("wrote:"));
    if (str_is(line, "--") || (cites && !marks_quotation && str_starts_with(line, STR("On "))) ||
        (str_starts_with(line, STR("From: ")) && starts_with_any(after, "Sent: |Date: |To: ")) ||
        starts_with_any(line, "-----Original|----- Original|Sent from my|Reply to this email|"
                              "You are receiving this")) {
        leave_out(splitter, splitter->rest.len);
    } else if (cites ||
               starts_with_any(line, ">|bq.|- [ ]|- [x]|- [X]|* [ ]|* [x]|_No response_")) {
        leave_out(splitter, len);
    } else {
        return false;
    }
    return true;
}

// Whether the full stop, question mark or exclamation mark at `at` ends a sentence.
static bool ends_sentence(Str text, size_t at) {
    if (at + 1 < text.len && !ascii_is_space(text.ptr[at + 1])) return false;
    size_t start = at;
    while (start > 0 && !ascii_is_space(text.ptr[start - 1]) && text.ptr[start - 1] != '(') start--;
    Str word = {text.ptr + start, at - start};
    bool numbers_item = start == 0 && word.len <= 2 && at > 0 && ascii_is_digit(text.ptr[at - 1]);
    return word.len && !numbers_item && !equals_any(word, "e.g|i.e|eg|ie|vs|cf|E.g");
}

// Whether the line break at `at` only wraps a long line.
static bool wraps(const Splitter *splitter, size_t at) {
    Str text = splitter->rest;
    if (splitter->is_html) return !str_ends_with(str_head(text, at), STR("</a>)"));
    Str after = str_skip(text, at + 1);
    return at >= WRAPPED_LINE_BYTES && after.len && ascii_is_lower(after.ptr[0]) &&
           !str_starts_with(after, STR("bq.")) &&
           !(after.len > 1 && after.ptr[0] == 'h' && ascii_is_digit(after.ptr[1]));
}

static size_t sentence_length(const Splitter *splitter) {
    Str text = splitter->rest;
    for (size_t at = 0; at < text.len; at++) {
        if (at > SENTENCE_MAX_BYTES) return MAX(sentences_cut(text, SENTENCE_MAX_BYTES).len, 1);
        char c = text.ptr[at];
        if (ascii_is_alnum(c) || c == ' ') continue;
        Str here = str_skip(text, at);
        if ((c == '.' || c == '?' || c == '!') && ends_sentence(text, at)) return at + 1;
        if (c == '\xE3' && str_starts_with(here, STR("。"))) return at + strlen("。");
        if (c == '\n' && !wraps(splitter, at)) return at;
        if (at > 0 && (block_at(here) < COUNT_OF(blocks) || layout_length(here))) return at;
        at += MAX(sentences_tag_length(here), 1) - 1;
    }
    return text.len;
}

Sentences sentences_split(Arena *arena, Str text, size_t prose_bytes) {
    Splitter splitter = {
        .arena = arena,
        .start = text.ptr,
        .rest = text,
        .is_html = starts_with_any(text, "{html}|<p>|<div"),
        .next = {.starts_line = true, .starts_paragraph = true, .follows_gap = true},
    };
    size_t ending_bytes = prose_bytes / 4;
    size_t spent = 0;
    for (skip_layout(&splitter); splitter.rest.len; skip_layout(&splitter)) {
        size_t before = splitter.rest.len;
        if (spent > prose_bytes && before > ending_bytes) {
            leave_out(&splitter, before - ending_bytes);
            leave_out(&splitter, first_line(splitter.rest).len);
            continue;
        }
        bool taken = take_block(&splitter) ||
                     (splitter.next.starts_line &&
                      (take_foreign_lines(&splitter) || take_program_lines(&splitter)));
        if (!taken) emit(&splitter, sentence_length(&splitter), false);
        spent += taken ? LEAST_COST_BYTES : MAX(before - splitter.rest.len, LEAST_COST_BYTES);
    }
    return splitter.found;
}
