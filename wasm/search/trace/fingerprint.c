#include "search/trace/fingerprint.h"

#include "base/hash.h"
#include "search/trace/slices.h"

enum { LONGEST_CUE = 15, SHORTEST_HEX = 8, UUID_BYTES = 36, LONGEST_CODE = 10, IPV4_OCTETS = 4 };

// What follows one of these is a code or a version.
static const char code_cues[] =
    "error|err|errno|errorcode|code|status|statuscode|http|https|exit|exitcode|exited|signal|"
    "sqlstate|"
    "rc|reason|migration|changeset|cve|ora|pls|ts|cs|itms|sql|kb|rfc|"
    "version|ios|android|api|sdk|jdk|java|python|php|ruby|windows|macos|osx|xcode|ubuntu|debian|"
    "ie|iphone|ipad|tls|ssl|utf|sha";
// These still announce a code across a few words, as in "exit value was 8".
static const char firm_cues[] = "exit|code|errno|signal|status|version";
// What follows one of these is a code if it could be an HTTP status.
static const char status_cues[] =
    "returns|returned|returning|responds|responded|response|got|gets|gives|throws|with|a";
static const char connection_words[] =
    "connect|connecting|connection|dial|econnrefused|listen|bind";
static const char version_titles[] = "upgrade|upgraded|upgrading|downgrade|bump|update|updating|"
                                     "release|support|migrate|backport|deprecate";
static const char time_words[] = "jan|feb|mar|apr|may|jun|jul|aug|sep|sept|oct|nov|dec|january|"
                                 "february|march|april|june|july|august|"
                                 "september|october|november|december|mon|tue|wed|thu|fri|sat|sun|"
                                 "monday|tuesday|wednesday|thursday|"
                                 "friday|saturday|sunday|am|pm|utc|gmt|cet|cest|est|edt|pst|pdt";

typedef struct {
    Str text;
    char lower[LONGEST_CUE];    // Its leading letters, if they are few.
    size_t letters;             // How many lead.
    size_t digits, transitions; // In all of it; and the changes between letters and digits.
    bool is_hex, has_vowel;
} Word;

static Word read_word(Str text) {
    Word word = {.is_hex = true};
    size_t len = 0;
    for (; len < text.len && is_word_char(text.ptr[len]); len++) {
        char c = ascii_lower(text.ptr[len]);
        bool digit = ascii_is_digit(c);
        word.transitions += len > 0 && digit != ascii_is_digit(text.ptr[len - 1]);
        word.digits += digit;
        word.is_hex &= digit || (c >= 'a' && c <= 'f');
        word.has_vowel |=
            c == 'a' || c == 'e' || c == 'i' || c == 'o' || c == 'u' || c == 'y' || c & 0x80;
        if (word.digits) continue;
        if (len < LONGEST_CUE) word.lower[len] = c;
        word.letters++;
    }
    word.text = str_head(text, len);
    return word;
}

static bool starts_among(const Word *word, const char *cues) {
    return word->letters && word->letters <= LONGEST_CUE &&
           equals_any((Str){word->lower, word->letters}, cues);
}

static bool is_cue(const Word *word, const char *cues) {
    return !word->digits && starts_among(word, cues);
}

static bool starts_with_uuid(Str text) {
    if (text.len < UUID_BYTES || text.ptr[8] != '-') return false;
    return text.ptr[13] == '-' && text.ptr[18] == '-' && text.ptr[23] == '-' &&
           read_word(text).is_hex && read_word(str_skip(text, 24)).is_hex;
}

// A service listens on a low port. The system hands out the high ones anew for each connection.
static bool is_service_port(const Word *before, Str gap, const Word *word, Str rest,
                            bool in_address) {
    bool is_number = word->digits == word->text.len && word->digits >= 2 && word->digits <= 5;
    bool is_low = word->digits < 5 || str_compare(word->text, STR("32768")) < 0;
    bool goes_on = rest.len > 1 && rest.ptr[0] == ':' && ascii_is_digit(rest.ptr[1]);
    return is_number && is_low && !goes_on &&
           ((in_address && str_is(gap, ":")) || is_cue(before, "port"));
}

// `gap` is what stands between the two words, and `rest` what follows the second.
static bool is_code(const Word *before, Str gap, const Word *word, Str rest) {
    // A time, or a quantity with its unit.
    bool is_time = rest.len > 1 &&
                   (rest.ptr[0] == ':' || rest.ptr[0] == '-' || rest.ptr[0] == '/') &&
                   ascii_is_digit(rest.ptr[1]);
    // V42__add_index, or one that is named by its time.
    if (is_cue(before, "migration|changeset") && str_is(gap, " ") &&
        (word->letters || word->digits > LONGEST_CODE)) {
        return true;
    }
    if (word->text.len > LONGEST_CODE || str_starts_with(rest, STR("%"))) return false;
    if (word->letters) {
        // E1101 and TS2345, but not the host e12.
        bool shouted = word->text.ptr[0] == 'E' && word->letters == 1 && word->digits >= 3;
        return word->transitions == 1 &&
               (shouted || starts_among(word, code_cues) || is_cue(before, "error|code"));
    }
    if (str_contains(gap, STR("\n")) || str_contains(gap, STR("]")) || str_contains(gap, STR("/")))
        return false;
    if (str_is(gap, ":") && is_cue(before, "java|ts|cs|php|sql")) return false; // A file's line.
    if (is_cue(before, "cve")) return true;
    if (is_time || (word->transitions && !str_starts_with(word->text, STR("0x")))) return false;
    bool is_status = word->digits == 3 && (word->text.ptr[0] == '4' || word->text.ptr[0] == '5') &&
                     word->text.ptr[1] <= '3';
    Word after = read_word(str_trim(rest));
    bool counts_things = after.text.len > 3 && str_ends_with(after.text, STR("s"));
    return is_cue(before, code_cues) ||
           (is_status && !counts_things &&
            (is_cue(before, status_cues) || is_cue(&after, "error|response|status")));
}

// What is left of a word without its number: the web of web01, and nothing of a generated name.
static Str fixed_part(const Word *word, Str gap) {
    if (word->digits) {
        bool generated = word->transitions > 1 ||
                         (word->is_hex && word->text.len >= SHORTEST_HEX - 2) ||
                         (!word->has_vowel && word->text.len >= 5 && str_is(gap, "-"));
        return str_head(word->text, generated ? 0 : word->letters);
    }
    bool generated =
        (word->is_hex && word->text.len >= SHORTEST_HEX) ||
        (!word->has_vowel && word->text.len == 5 && str_is(gap, "-") && !is_cue(word, "https"));
    return generated ? STR("") : word->text;
}

static void mix(Fingerprint *fingerprint, Str text) {
    uint64_t hash = fingerprint->hash + 1;
    for (size_t i = 0; i < text.len; i++)
        hash = hash * 257 + (unsigned char)ascii_lower(text.ptr[i]);
    fingerprint->hash = hash_mix(hash);
    fingerprint->words++;
}

static void add(Fingerprint *fingerprint, Str text, bool keep_numbers) {
    Word before = {0};
    bool in_code = false;
    bool after_value = false;
    size_t octets = 0;     // The numbers so far, with dots between them.
    bool connects = false; // The line has told of a connection.
    while (text.len) {
        Str gap = str_head(text, 0);
        while (gap.len < text.len && !is_word_char(text.ptr[gap.len])) gap.len++;
        text = str_skip(text, gap.len);
        bool is_uuid = starts_with_uuid(text);
        Word word = is_uuid ? (Word){0} : read_word(text);
        text = str_skip(text, is_uuid ? UUID_BYTES : word.text.len);
        // A code goes on through its joints, as in 3.2.1, CVE-2021-44228 and TLS_1_2.
        bool continues = in_code && word.digits && gap.len == 1 && str_contains(STR(".-_"), gap);
        connects &= !str_contains(gap, STR("\n"));
        bool in_address = octets == IPV4_OCTETS || str_is(before.text, "localhost") ||
                          (connects && before.letters);
        in_code = word.digits && (keep_numbers || continues || is_code(&before, gap, &word, text) ||
                                  is_service_port(&before, gap, &word, text, in_address));
        octets = word.letters ? 0 : str_is(gap, ".") ? octets + 1 : 1;
        connects |= is_cue(&word, connection_words);
        Str kept = in_code ? word.text : fixed_part(&word, gap);
        // Only beside a number, since "may" and "march" are words too.
        bool by_number =
            after_value ||
            (text.len > 2 && (ascii_is_digit(text.ptr[1]) || ascii_is_digit(text.ptr[2]) ||
                              ascii_is_upper(text.ptr[1]) || text.ptr[0] == ','));
        if (by_number && word.letters >= 2 && word.letters <= 9 && is_cue(&word, time_words))
            kept = STR("");
        if (kept.len) mix(fingerprint, kept);
        after_value = is_uuid || kept.len < word.text.len;
        fingerprint->values += after_value;
        bool fills = is_cue(&word, "value|was|is|of|number|no") && is_cue(&before, firm_cues);
        if (!fills) before = word;
    }
}

void fingerprint_add(Fingerprint *fingerprint, Str text) { add(fingerprint, text, false); }

void fingerprint_add_title(Fingerprint *fingerprint, Str title) {
    bool is_about_version = false;
    bool tells_of_failure = false;
    for (Str rest = title; rest.len; rest = str_skip(rest, 1)) {
        Word word = read_word(rest);
        is_about_version |= is_cue(&word, version_titles);
        tells_of_failure |= is_cue(&word, "failed|timeout|timed|alert|firing|exceeded");
        rest = str_skip(rest, word.text.len);
    }
    add(fingerprint, title, is_about_version && !tells_of_failure);
}

uint64_t fingerprint_finish(const Fingerprint *fingerprint) {
    bool tells = fingerprint->words >= 3 || (fingerprint->words == 2 && fingerprint->values > 0);
    return tells ? fingerprint->hash | 1 : 0;
}
