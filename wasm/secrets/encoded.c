#include "secrets/encoded.h"

static unsigned sextet_of(char c) {
    if (ascii_is_upper(c)) return (unsigned)(c - 'A');
    if (ascii_is_lower(c)) return (unsigned)(c - 'a') + 26;
    if (ascii_is_digit(c)) return (unsigned)(c - '0') + 52;
    return c == '+' ? 62 : 63;
}

// It takes a paste that was cut, and gives up within a few bytes on what is no text, as nearly
// every word is.
Str encoded_text(Str base64, char out[ENCODED_READ_BYTES]) {
    size_t len = 0;
    unsigned bits = 0, count = 0;
    for (size_t i = 0; i < base64.len && len < ENCODED_READ_BYTES; i++) {
        char c = base64.ptr[i];
        if (!ascii_is_alnum(c) && c != '+' && c != '/') break;
        bits = (bits << 6 | sextet_of(c)) & 0xFFFF;
        count += 6;
        if (count < 8) continue;
        count -= 8;
        unsigned byte = bits >> count & 0xFF;
        if (byte > '~' || (byte < ' ' && !ascii_is_space((char)byte))) return (Str){0};
        out[len++] = (char)byte;
    }
    return (Str){out, len};
}

bool encodes_login(Str base64) {
    Str login = encoded_text(base64, (char[ENCODED_READ_BYTES]){0});
    return login.len >= 6 && str_find_byte(login, ':') + 1 < login.len;
}
