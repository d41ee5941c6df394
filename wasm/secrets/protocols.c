// secrets/protocols.c: credentials in the places that HTTP, URLs, SQL and PEM give them.
#include "secrets/rules.h"
#include "secrets/values.h"

#define TOKEN_SIGNS "-._~+/=:|%"

static FoundSecret unless_placeholder(SecretKind kind, Str text) {
    return value_is_placeholder(text) ? (FoundSecret){0} : (FoundSecret){kind, text};
}

static Str read_token(Str text) {
    Str token = secret_run(text, TOKEN_SIGNS);
    if (str_ends_with(token, STR(".")) && !str_ends_with(token, STR("..."))) token.len--;
    return token;
}

FoundSecret authorization_secret(Str value) {
    enum { SHORTEST_BYTES = 8 };
    Str scheme = secret_run(value, "-");
    Str rest = str_skip(value, scheme.len);
    Str token =
        read_token(str_starts_with(rest, STR("%20")) ? str_skip(rest, 3) : secret_skip(rest, " "));
    bool has_scheme = equals_any_blind(
        scheme, "bearer|basic|token|negotiate|ntlm|apikey|api-key|aws|bot|key|ssws");
    if (!has_scheme) token = read_token(value);
    bool is_encoded = equals_any_blind(scheme, "basic") && token.len % 4 == 0 && token.len &&
                      !ascii_is_lower(token.ptr[token.len / 2]);
    bool plausible =
        value_is_generated(token) || (has_scheme && token.len >= SHORTEST_BYTES &&
                                      (value_is_mixed(token) || is_encoded || token.len >= 20));
    // Amazon's scheme looks generated itself. The key's id that follows it is known by its form.
    if (!plausible || str_starts_with(token, STR("AWS4-"))) return (FoundSecret){0};
    return unless_placeholder(SECRET_AUTHORIZATION, token);
}

// scheme://user:password@host. People leave an @ in a password unescaped, so the last one counts.
static FoundSecret url_password(Str rest) {
    Str authority = secret_until(secret_window(rest, SECRET_JUDGED_BYTES * 2UL), "/\"'<>\\");
    size_t colon = str_find(authority, STR(":"));
    size_t at = authority.len;
    while (at > colon && authority.ptr[at - 1] != '@') at--;
    if (at <= colon || at == authority.len) return (FoundSecret){0};
    Str password = {authority.ptr + colon + 1, at - colon - 2};
    // A port, and then a query or a list that holds an address.
    size_t digits = password.len - secret_skip(password, "0123456789").len;
    if (digits && digits < password.len && ascii_is_one_of(password.ptr[digits], "?,;|"))
        return (FoundSecret){0};
    if (digits && str_contains(password, STR(":"))) return (FoundSecret){0};
    return unless_placeholder(SECRET_URL_PASSWORD, password);
}

// The lines of base64 after "-----BEGIN ... PRIVATE KEY-----". A paste may lack its last line.
static FoundSecret private_key(Str rest) {
    enum { LONGEST_LABEL = 40, LONGEST_KEY = 16384, SHORTEST_BODY = 20 };
    Str label = str_head(rest, LONGEST_LABEL);
    label = str_head(label, str_find(label, STR("-----")));
    size_t name_at = str_find(label, STR("PRIVATE KEY"));
    if (name_at == label.len) return (FoundSecret){0};
    // It may also have lost the label's closing dashes.
    if (label.len == LONGEST_LABEL) label.len = name_at + strlen("PRIVATE KEY");
    Str body = secret_skip(str_skip(rest, label.len), "-");
    body = str_head(body, LONGEST_KEY);
    size_t end = str_find(body, STR("-----"));
    if (!str_starts_with(str_skip(body, end), STR("-----END"))) {
        for (end = 0;;) {
            Str line = secret_run(secret_skip(str_skip(body, end), " \t\r\n\\>"), "+/=");
            if (line.len < SHORTEST_BODY) break;
            end = (size_t)(line.ptr + line.len - body.ptr);
        }
    }
    body = str_trim(str_head(body, end));
    bool holds_key = false;
    for (Str left = body; left.len && !holds_key;) {
        size_t run = secret_run(left, "+/").len;
        holds_key = run >= SHORTEST_BODY;
        left = str_skip(left, run + 1);
    }
    return holds_key ? (FoundSecret){SECRET_PRIVATE_KEY, body} : (FoundSecret){0};
}

static FoundSecret sql_password(Str rest) {
    if (!secret_starts(rest, " by '")) return (FoundSecret){0};
    rest = secret_window(str_skip(rest, strlen(" by '")), SECRET_JUDGED_BYTES);
    return unless_placeholder(SECRET_PASSWORD, secret_until(rest, "'"));
}

FoundSecret announced_secret(Str word, Str rest) {
    if (str_starts_with(rest, STR("://"))) return url_password(str_skip(rest, strlen("://")));
    switch (word.len ? ascii_lower(word.ptr[word.len - 1]) : 0) {
    case 'n':
        if (str_ends_with(word, STR("-----BEGIN"))) return private_key(rest);
        if (!str_equal_blind(str_skip(word, word.len - MIN(word.len, strlen("authorization"))),
                             STR("authorization")))
            break;
        Str value = secret_skip(rest, "\\\"']:=>, \t[");
        bool is_header = value.len && secret_skip(rest, " ").ptr != value.ptr;
        return is_header ? authorization_secret(value) : (FoundSecret){0};
    case 'r':
        if (!str_equal_blind(word, STR("bearer")) || !str_starts_with(rest, STR(" "))) break;
        Str token = read_token(str_skip(rest, 1));
        return value_is_generated(token) ? unless_placeholder(SECRET_AUTHORIZATION, token)
                                         : (FoundSecret){0};
    case 'd':
        return str_equal_blind(word, STR("identified")) ? sql_password(rest) : (FoundSecret){0};
    default:
        break;
    }
    return (FoundSecret){0};
}

void cookies_scan(Scan *scan, Str cookies) {
    enum { SHORTEST_BYTES = 16, HEADER_BYTES = 8192 };
    if (cookies.len == 0 || secret_before(scan->text, cookies).len < scan->cookies_end) return;
    cookies = secret_window(cookies, HEADER_BYTES);
    for (bool more = true; more;) {
        Str name = secret_run(secret_skip(cookies, "; "), "_-.");
        if (name.len == 0) return;
        cookies = secret_after(cookies, name);
        if (str_starts_with(cookies, STR("="))) {
            Str rest = secret_skip(str_skip(cookies, 1), "\"");
            Str value = secret_until(rest, ";,\"'`\\<]");
            if (value.len) scan->cookies_end = secret_before(scan->text, value).len + value.len;
            // Analytics set these, and they open nothing.
            bool is_tracker = starts_with_any(name, "_g|__utm");
            if (value.len >= SHORTEST_BYTES && !is_tracker &&
                !equals_any_blind(name, "domain|path|expires") &&
                value_is_generated(secret_run(value, TOKEN_SIGNS)))
                scan_add(scan, unless_placeholder(SECRET_COOKIE, value));
            cookies = secret_skip(str_skip(rest, value.len), "\"");
        }
        more = str_starts_with(cookies, STR(";"));
    }
}
