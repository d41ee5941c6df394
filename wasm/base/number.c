#include "base/number.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>

// The C library converts through 128-bit floats, which wasm emulates slowly, so everyday numbers
// take exact short cuts: integers below 2^53 and small powers of ten are both exact doubles.
enum { LONGEST_NUMBER = 400, QUICK_DECIMALS = 7 };
static const double exact_limit = 9007199254740992.0;

static size_t skip_digits(Str text, size_t *at) {
    size_t start = *at;
    while (*at < text.len && ascii_is_digit(text.ptr[*at])) ++*at;
    return *at - start;
}

static bool skip_any(Str text, size_t *at, char one, char other) {
    bool found = *at < text.len && (text.ptr[*at] == one || text.ptr[*at] == other);
    *at += found;
    return found;
}

static double power_of_ten(size_t exponent) {
    double power = 1;
    while (exponent--) power *= 10;
    return power;
}

bool number_parse(Str text, double *value) {
    size_t at = 0;
    skip_any(text, &at, '-', '+');
    size_t digits = skip_digits(text, &at);
    size_t decimals = skip_any(text, &at, '.', '.') ? skip_digits(text, &at) : 0;
    bool has_exponent = skip_any(text, &at, 'e', 'E');
    if (has_exponent) skip_any(text, &at, '-', '+');
    if (digits + decimals == 0 || (has_exponent && skip_digits(text, &at) == 0)) return false;
    if (at != text.len || text.len > LONGEST_NUMBER) return false;
    double whole = 0;
    for (size_t i = 0; i < text.len; i++) {
        if (ascii_is_digit(text.ptr[i])) whole = whole * 10 + (text.ptr[i] - '0');
    }
    if (!has_exponent && whole < exact_limit && decimals <= 22) {
        *value = (text.ptr[0] == '-' ? -whole : whole) / power_of_ten(decimals);
        return true;
    }
    char terminated[LONGEST_NUMBER + 1] = {0};
    *value = strtod(memcpy(terminated, text.ptr, text.len), NULL);
    return isfinite(*value);
}

static Str format_scaled(Arena *arena, double scaled, size_t decimals) {
    char digits[32];
    size_t at = sizeof digits;
    uint64_t rest = (uint64_t)fabs(scaled);
    for (size_t place = 0; rest || place <= decimals; place++, rest /= 10) {
        if (place && place == decimals) digits[--at] = '.';
        digits[--at] = (char)('0' + rest % 10);
    }
    if (scaled < 0) digits[--at] = '-';
    return str_copy(arena, (Str){digits + at, sizeof digits - at});
}

Str number_format(Arena *arena, double value) {
    for (size_t decimals = 0; decimals <= QUICK_DECIMALS; decimals++) {
        double power = power_of_ten(decimals);
        double scaled = rint(value * power);
        if (fabs(scaled) < exact_limit && scaled / power == value) {
            return format_scaled(arena, scaled, decimals);
        }
    }
    for (int precision = 15;; precision++) {
        Str text = str_format(arena, "%.*g", precision, value);
        double back = 0;
        if (precision == 17 || (number_parse(text, &back) && back == value)) return text;
    }
}

double number_round(double value, int decimals) {
    double power = power_of_ten((size_t)decimals);
    return fabs(value) < exact_limit ? rint(value * power) / power : value;
}
