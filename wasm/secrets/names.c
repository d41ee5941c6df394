#include "secrets/names.h"

#include "base/bytes.h"
#include "base/fold.h"
#include "secrets/encoded.h"
#include "secrets/values.h"

enum { NAME_TAIL_BYTES = 40, SHORTEST_PASSWORD = 4, SHORTEST_SESSION = 16, SAS_BYTES = 43 };

#define TAIL_KEY(name) FOLD_KEY(str_skip((name), (name).len - MIN((name).len, NAME_TAIL_BYTES)))

// So that most words cost one comparison.
static bool may_mean(Str name) {
    if (name.len < 3) return false;
    static const char endings[][4] = {"ord", "swd", "pwd", "ass", "ase", "ret", "key",
                                      "ken", "sig", "ure", "uth", "nid", "sid", "ion"};
    const char *end = name.ptr + name.len;
    uint32_t tail = (uint32_t)(unsigned char)ascii_lower(end[-3]) |
                    (uint32_t)(unsigned char)ascii_lower(end[-2]) << 8 |
                    (uint32_t)(unsigned char)ascii_lower(end[-1]) << 16;
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(endings); i++) found |= load_u32(endings[i], 0) == tail;
    return found;
}

NameKind name_kind(Str name) {
    // Emphasis, or the number in password2.
    for (size_t i = 0; i < 2 && name.len; i++)
        name.len -= name.ptr[name.len - 1] == '_' || ascii_is_digit(name.ptr[name.len - 1]);
    if (!may_mean(name)) return NAMES_NOTHING;
    Str key = TAIL_KEY(name);
    // DB_PASS and storepass, but neither a bypass nor a test's PASS.
    bool ends_in_pass =
        name.len > 4 && !ascii_is_alnum(name.ptr[name.len - 5]) && ends_with_any(key, "pass");
    if (ends_in_pass ||
        ends_with_any(key, "password|passwd|pwd|passphrase|storepass|keypass|dbpass|"
                           "requirepass|sshpass|masterauth|rediscliauth"))
        return NAMES_PASSWORD;
    // These name a place in a list, a device, or an object of Kubernetes.
    if (ends_with_any(key, "pagetoken|nexttoken|continuationtoken|devicetoken|publickeytoken|"
                           "existingsecret|pullsecret"))
        return NAMES_NOTHING;
    if (ends_with_any(key,
                      "secret|secretkey|accesskey|apikey|accountkey|privatekey|masterkey|authkey|"
                      "signingkey|encryptionkey|subscriptionkey|accesstoken|authtoken|apitoken|"
                      "refreshtoken|sessiontoken|securitytoken|privatetoken|secretkeybase"))
        return NAMES_KEY;
    if (ends_with_any(key, "token")) return NAMES_TOKEN;
    if (str_is(name, "sig") || equals_any(key, "signature|xamzsignature|xgoogsignature"))
        return NAMES_SIGNATURE;
    if (equals_any(key, "jsessionid|phpsessid|aspnetsessionid|connectsid") ||
        str_is(name, "sessionid") || str_ends_with(name, STR("_session")))
        return NAMES_SESSION;
    return ends_with_any(key, "auth") ? NAMES_LOGIN : NAMES_NOTHING;
}

bool key_gives_name(Str word) { return ends_with_any(TAIL_KEY(word), "name|key|variable|label"); }

bool key_gives_value(Str word) { return ends_with_any(TAIL_KEY(word), "value"); }

static bool is_password(Value value) {
    Str text = value.text;
    if (text.len < SHORTEST_PASSWORD) return false;
    if (value.syntax == SYNTAX_NEARBY) return value_is_chosen(text);
    if (value.syntax != SYNTAX_QUOTED) {
        return value_is_mixed(text) ||
               (value.syntax == SYNTAX_SETTING &&
                !equals_any(FOLD_KEY(text), "invalid|incorrect|wrong|missing|expired|changed|"
                                            "unknown|provided|specified|failed|same|blank|"
                                            "rotated|reset|unchanged|correct|omitted"));
    }
    // A label or a message, or the code between two strings.
    bool speaks = str_contains(text, STR(" ")) && contains_any(FOLD_KEY(text), "pass|invalid|must");
    return !speaks && !ascii_is_one_of(text.ptr[0], " +,);");
}

static bool fits(Str name, NameKind named, Value value) {
    Str text = value.text;
    switch (named) {
    case NAMES_PASSWORD:
        return is_password(value);
    case NAMES_KEY:
        // People choose the secrets of their own services.
        return value_is_generated(text) || (value.syntax >= SYNTAX_SETTING && text.len >= 8 &&
                                            value_is_mixed(text) && !str_contains(text, STR(" ")));
    case NAMES_TOKEN:
        return value_is_generated(text) && !value_is_identifier(text);
    case NAMES_SIGNATURE:
        // Azure's shared access signature is a SHA-256, and a shorter `sig` is no secret.
        return value_is_generated(text) &&
               text.len >= (name.len < strlen("signature") ? SAS_BYTES : 20);
    case NAMES_SESSION:
        return value_is_generated(text) && text.len >= SHORTEST_SESSION &&
               !value_is_identifier(text);
    case NAMES_LOGIN:
        return encodes_login(text);
    default:
        return false;
    }
}

FoundSecret name_judge(Str name, NameKind named, Value value) {
    // A session's id may end a URL's path.
    if (named == NAMES_SESSION) value.text = secret_until(value.text, "?#");
    if (!value.syntax || value_is_placeholder(value.text)) return (FoundSecret){0};
    if (value.syntax != SYNTAX_QUOTED && value_is_code(value.text)) return (FoundSecret){0};
    if (value.syntax <= SYNTAX_LOOSE && value_is_ticket(value.text)) return (FoundSecret){0};
    if (!fits(name, named, value)) return (FoundSecret){0};
    if (named == NAMES_PASSWORD || named == NAMES_LOGIN)
        return (FoundSecret){SECRET_PASSWORD, value.text};
    if (named == NAMES_SESSION) return (FoundSecret){SECRET_COOKIE, value.text};
    return (FoundSecret){contains_any(FOLD_KEY(name), "aws") ? SECRET_AWS : SECRET_API_KEY,
                         value.text};
}
