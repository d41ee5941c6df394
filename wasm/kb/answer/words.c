#include "kb/answer/words.h"

#include "kb/answer/sentences.h"
#include "search/trace/slices.h"

enum { HASH_MIN_DIGITS = 7, HASH_MAX_DIGITS = 40 };

static bool is_address(Str text) {
    return text.ptr[0] == 'h' && (starts_with_any(text, "https://|http://"));
}

static Word read_address(Str text) {
    size_t len = 0;
    while (len < text.len && (unsigned char)text.ptr[len] > ' ' &&
           (unsigned char)text.ptr[len] < 0x80 && !ascii_is_one_of(text.ptr[len], "\"'`<>()[]{}|"))
        len++;
    while (ascii_is_one_of(text.ptr[len - 1], ".,;:!?*")) len--;
    Str address = str_head(text, len);
    // A remark in a pull request is cited for what it says.
    Str fragment = str_skip(address, str_find_byte(address, '#'));
    if (starts_with_any(fragment, "#issuecomment|#discussion|#note_"))
        return (Word){WORD_LINK, address};
    const char *changes = "pull|pulls|commit|commits|merge_requests|pull-requests|pullrequest";
    for (Str rest = address; rest.len;) {
        bool names_change = equals_any(str_cut(&rest, '/'), changes);
        if (names_change && rest.len &&
            (ascii_is_digit(rest.ptr[0]) || rest.len >= HASH_MAX_DIGITS))
            return (Word){WORD_PULL, address};
    }
    return (Word){WORD_LINK, address};
}

static WordKind kind_of(Str text) {
    size_t digits = 0;
    size_t hex_letters = 0;
    size_t number_at = 0; // Where the closing run of digits starts.
    bool dotted = false;
    bool joined = false;
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        digits += ascii_is_digit(c);
        hex_letters += c >= 'a' && c <= 'f';
        if (!ascii_is_digit(c)) number_at = i + 1;
        dotted |= c == '.';
        joined |= c == '_' || (i > 1 && ascii_is_upper(c) && ascii_is_lower(text.ptr[i - 1]));
    }
    if (digits == text.len) return WORD_NUMBER;
    if (digits == 0) return dotted || joined ? WORD_CODE : WORD_PLAIN;
    if (digits + hex_letters == text.len && text.len >= HASH_MIN_DIGITS &&
        text.len <= HASH_MAX_DIGITS)
        return WORD_COMMIT;
    char mark = text.ptr[number_at - 1];
    bool keyed = mark == '-' && number_at > 2 && ascii_is_upper(text.ptr[number_at - 2]);
    if (number_at < text.len && (mark == '#' || mark == '!' || keyed)) return WORD_TICKET;
    bool numbered = ascii_is_digit(text.ptr[ascii_lower(text.ptr[0]) == 'v']);
    if (numbered || (dotted && str_contains(text, STR("@")))) return WORD_VERSION;
    return dotted || joined ? WORD_CODE : WORD_PLAIN;
}

static size_t word_length(Str text) {
    size_t len = 1;
    while (len < text.len &&
           (is_word_char(text.ptr[len]) || (len + 1 < text.len && is_word_char(text.ptr[len + 1]) &&
                                            ascii_is_one_of(text.ptr[len], "'.-_#/@"))))
        len++;
    return len;
}

// The length of what stands from the start of `text` to the end of `closer`, or 0.
static size_t enclosed_length(Str text, Str opener, Str closer) {
    if (!str_starts_with(text, opener)) return 0;
    Str inside = str_skip(text, opener.len);
    size_t len = str_find(inside, closer);
    return len < inside.len ? opener.len + len + closer.len : 0;
}

// The length of the tag, colour, mention, entity or heading mark with which `text` starts, or 1.
static size_t markup_length(Str text) {
    switch (text.ptr[0]) {
    case '<': {
        // A link's address is read, and its tag's name is not.
        Str tag = str_head(text, sentences_tag_length(text));
        return MAX(str_find(tag, STR("http")), 1);
    }
    case '{':
        return MAX(enclosed_length(text, STR("{color"), STR("}")), 1);
    case '[':
        return MAX(enclosed_length(text, STR("[~"), STR("]")), 1);
    case '&':
        return MAX(enclosed_length(str_head(text, sizeof "&quot"), STR("&"), STR(";")), 1);
    case '@':
        return word_length(text);
    default:
        return 1;
    }
}

static bool read_word(Str text, Word *word) {
    char c = text.ptr[0];
    if (is_address(text)) {
        *word = read_address(text);
    } else if (is_word_char(c) ||
               ((c == '#' || c == '!') && text.len > 1 && ascii_is_digit(text.ptr[1]))) {
        word->text = str_head(text, word_length(text));
        word->kind = kind_of(word->text);
    } else if (c == ':' || c == ',' || c == '?') {
        *word = (Word){WORD_MARK, str_head(text, 1)};
    } else {
        return false;
    }
    return true;
}

// Inline code is one word, which may be a version or a commit.
static size_t read_code(Str text, Word *word) {
    size_t marks = text.ptr[0] == '`' ? 1 : 2;
    size_t len = marks == 1 ? enclosed_length(text, STR("`"), STR("`"))
                            : enclosed_length(text, STR("{{"), STR("}}"));
    if (len <= 2 * marks) return 0;
    word->text = (Str){text.ptr + marks, len - 2 * marks};
    WordKind kind = kind_of(word->text);
    word->kind = kind == WORD_VERSION || kind == WORD_COMMIT ? kind : WORD_CODE;
    return len;
}

bool word_next(Str *rest, Word *word) {
    while (rest->len) {
        char c = rest->ptr[0];
        size_t len = c == '`' || c == '{' ? read_code(*rest, word) : 0;
        if (len == 0 && c != ' ' && read_word(*rest, word)) len = word->text.len;
        *rest = str_skip(*rest, len ? len : markup_length(*rest));
        if (len) return true;
    }
    return false;
}
