// secrets/scan.c: finding the credentials in a text, by every rule.
#include "secrets/encoded.h"
#include "secrets/rules.h"

enum { SHORTEST_ENCODED = 24 };

// A key may follow a name and its joint, as in token-ghp_... or credentials.AKIA...
static FoundSecret vendor_within(Str word, Str text) {
    for (size_t i = 0; i + VENDOR_SHORTEST_BYTES <= word.len; i++) {
        if (i > 0 && ascii_is_alnum(word.ptr[i - 1])) continue;
        FoundSecret found = vendor_secret(str_skip(text, i));
        if (found.text.len) return found;
    }
    return (FoundSecret){0};
}

// The letter of \n, and the digits of %3D, belong to no word.
static size_t escape_length(Str text) {
    if (text.ptr[0] != '%' && text.ptr[0] != '\\') return 1;
    if (text.len > 2 && text.ptr[0] == '%' && ascii_is_digit(text.ptr[1])) return 3;
    bool is_escape = text.len > 1 && text.ptr[0] == '\\' &&
                     (text.ptr[1] == 'n' || text.ptr[1] == 'r' || text.ptr[1] == 't');
    return 1U + is_escape;
}

// A value that has a vendor's form is of that vendor's kind.
static FoundSecret with_best_kind(FoundSecret secret) {
    FoundSecret known = vendor_secret(secret.text);
    if (known.text.len && secret.kind != SECRET_AUTHORIZATION) secret.kind = known.kind;
    return secret;
}

static bool is_cookie_header(Str name) {
    if (name.len < strlen("cookie") || ascii_lower(name.ptr[name.len - 2]) != 'i') return false;
    return equals_any_blind(name, "cookie|set-cookie") || equals_any(name, "--cookie|HTTP_COOKIE");
}

// "API key" is one name.
static Str whole_name(Str text, Str word) {
    if (word.len != strlen("key") || !str_equal_blind(word, STR("key"))) return word;
    Str before = secret_before(text, word);
    Str first = secret_take_last(&before, " ");
    return first.len ? (Str){first.ptr, (size_t)(word.ptr - first.ptr) + word.len} : word;
}

static void scan_words(Scan *scan, bool decodes);

// Base64 of a text that holds a credential, such as a kubeconfig's key or a whole Docker config.
// NOLINTNEXTLINE(misc-no-recursion): what was decoded is not decoded again.
static FoundSecret encoded_secret(Scan *scan, Str rest) {
    char decoded[ENCODED_READ_BYTES];
    Scan inner = {.arena = scan->arena, .text = encoded_text(rest, decoded)};
    if (inner.text.len * 4 < SHORTEST_ENCODED * 3UL) return (FoundSecret){0};
    scan_words(&inner, false);
    return inner.found.len ? (FoundSecret){inner.found.items[0].kind, secret_run(rest, "+/=")}
                           : (FoundSecret){0};
}

// Adds what lies further off, and returns the secret that the word is or introduces.
// NOLINTNEXTLINE(misc-no-recursion)
static FoundSecret read_word(Scan *scan, Str word, bool decodes) {
    Str text = scan->text;
    Str from = {word.ptr, text.len - (size_t)(word.ptr - text.ptr)};
    Str rest = str_skip(from, word.len);
    FoundSecret found = vendor_within(word, from);
    if (!found.text.len && decodes && word.len >= 8) found = encoded_secret(scan, from);
    if (found.text.len) return found;
    found = announced_secret(word, rest);
    if (!found.text.len && word.ptr[0] == '-' && word.len > 1) found = flag_secret(text, word);
    Str name = whole_name(text, word);
    NameKind named = found.text.len ? NAMES_NOTHING : name_kind(name);
    if (named) found = assigned_secret(text, name, named);
    if (named && !found.text.len) scan_add(scan, sibling_secret(text, name, named));
    char last = word.ptr[word.len - 1];
    if (last == 'a') manifest_scan(scan, word);
    if ((ascii_lower(last) == 'e' && is_cookie_header(word)) || (last == 'b' && str_is(word, "-b")))
        cookies_scan(scan, secret_skip(rest, "\\\"':=>[ "));
    return found.text.len ? with_best_kind(found) : found;
}

// NOLINTNEXTLINE(misc-no-recursion)
static void scan_words(Scan *scan, bool decodes) {
    Str text = scan->text;
    for (size_t at = 0; at < text.len;) {
        Str rest = {text.ptr + at, text.len - at};
        Str word = {rest.ptr, 0};
        while (word.len < rest.len && secret_in_word(rest.ptr[word.len])) word.len++;
        if (word.len) {
            FoundSecret found = read_word(scan, word, decodes);
            scan_add(scan, found);
            at += word.len;
            if (found.text.len) at = MAX(at, (size_t)(found.text.ptr - text.ptr) + found.text.len);
        } else if (rest.ptr[0] == '[' && str_starts_with(rest, STR(REDACTED_MARK))) {
            at +=
                strlen(REDACTED_MARK) + secret_run(str_skip(rest, strlen(REDACTED_MARK)), "_").len;
        } else {
            if (rest.ptr[0] == '@') scan_add(scan, dsn_secret(text, at));
            if (rest.ptr[0] == ':') scan_add(scan, pgpass_secret(text, at));
            at += escape_length(rest);
        }
    }
}

void scan_text(Scan *scan, Str name) {
    Str text = scan->text;
    NameKind named = name_kind(name);
    FoundSecret whole = {0};
    if (str_equal_blind(name, STR("authorization"))) whole = authorization_secret(text);
    if (named && named != NAMES_SIGNATURE && !str_contains(text, STR("\n")))
        whole = name_judge(name, named, (Value){SYNTAX_QUOTED, text});
    if (whole.text.len) scan_add(scan, with_best_kind(whole));
    if (is_cookie_header(name)) cookies_scan(scan, text);
    scan_words(scan, true);
    tables_scan(scan);
}
