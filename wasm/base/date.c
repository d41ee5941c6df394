#include "base/date.h"

#include <math.h>
#include <stdint.h>

#include "base/calendar_names.inc"
#include "base/fold.h"
#include "base/number.h"
#include "base/unicode.h"
#include "base/utf8.h"

enum { FIRST_YEAR = 1970, LONGEST_DIGITS = 9 };
#define DAY_SECONDS 86400.0
#define SHEET_DAY_OF_1970 25569.0
#define SHEET_DAY_OF_2100 73051.0
#define EARLIEST_EPOCH 1e8

typedef struct {
    int value;
    size_t digits;
} Part;

typedef struct {
    Str rest;
    Part parts[3]; // The numbers of the date, in the order written.
    size_t part_count;
    bool dotted;
    int named_month;
    bool has_time;
    enum { PERIOD_NONE, PERIOD_MORNING, PERIOD_AFTERNOON } period;
    int hour, minute;
    double second;
    int zone_minutes;
    bool has_offset, has_ambiguous_zone;
} Reading;

static char peek(const Reading *reading, size_t ahead) {
    return (char)(ahead < reading->rest.len ? reading->rest.ptr[ahead] : 0);
}

static bool accept(Reading *reading, char c) {
    bool found = peek(reading, 0) == c;
    reading->rest = str_skip(reading->rest, found);
    return found;
}

static Part take_number(Reading *reading) {
    Part part = {0};
    for (; ascii_is_digit(peek(reading, part.digits)); part.digits++) {
        if (part.digits >= LONGEST_DIGITS) continue;
        part.value = part.value * 10 + peek(reading, part.digits) - '0';
    }
    reading->rest = str_skip(reading->rest, part.digits);
    return part;
}

static bool take_time(Reading *reading, Part hour) {
    Part minute = take_number(reading);
    Part second = accept(reading, ':') ? take_number(reading) : (Part){0, 2};
    reading->second = second.value;
    if (ascii_is_digit(peek(reading, 1)) && (accept(reading, '.') || accept(reading, ','))) {
        Part fraction = take_number(reading);
        reading->second += fraction.value / pow(10, (double)MIN(fraction.digits, LONGEST_DIGITS));
    }
    bool first = !reading->has_time;
    reading->has_time = true;
    reading->hour = hour.value;
    reading->minute = minute.value;
    return first && minute.digits == 2 && second.digits == 2 && hour.value < 24 &&
           minute.value < 60 && second.value <= 60;
}

static bool take_offset(Reading *reading) {
    int sign = accept(reading, '-') ? -1 : accept(reading, '+');
    Part hours = take_number(reading);
    int minutes = accept(reading, ':') ? take_number(reading).value : 0;
    if (hours.digits > 2) {
        minutes = hours.value % 100;
        hours.value /= 100;
    }
    if (hours.value > 14 || minutes >= 60) return false;
    reading->has_offset = true;
    reading->zone_minutes = sign * (hours.value * 60 + minutes);
    return true;
}

static bool abbreviates(Str key, const char *names) {
    for (Str rest = str_from(names); rest.len && key.len >= 3;) {
        if (str_starts_with(list_next(&rest), key)) return true;
    }
    return false;
}

// From 1; 0 unless the key spells one month, or abbreviates only one.
static int month_named(Str key) {
    if (str_is(key, "mrz")) return 3; // Java's German, which CLDR lacks.
    int abbreviated = 0;
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(month_names); i++) {
        if (equals_any(key, month_names[i])) return (int)i + 1;
        if (!abbreviates(key, month_names[i])) continue;
        abbreviated = (int)i + 1;
        count++;
    }
    return count == 1 ? abbreviated : 0;
}

// The length of the word that `text` starts with, in any script.
static size_t word_length(Str text) {
    size_t len = 0;
    for (size_t at = 0; at < text.len; len = at) {
        CharClass class = unicode_class(utf8_next(text, &at));
        if (class == CHAR_OTHER || class == CHAR_DIGIT) break;
    }
    return len;
}

static bool take_period(Reading *reading, size_t len) {
    Str key = FOLD_KEY(str_head(reading->rest, len));
    bool afternoon = equals_any(key, afternoon_names) || str_is(key, "nachm");
    if (!afternoon && !equals_any(key, morning_names) && !str_is(key, "vorm")) return false;
    reading->period = afternoon ? PERIOD_AFTERNOON : PERIOD_MORNING;
    reading->rest = str_skip(reading->rest, len);
    return true;
}

// Through the second letter of such as "p. m."; else 0.
static size_t dotted_period_length(Str text) {
    if (!str_starts_with(str_skip(text, 1), STR("."))) return 0;
    size_t len = 2;
    while (len < text.len && !ascii_is_alnum(text.ptr[len])) len++;
    return word_length(str_skip(text, len)) == 1 ? len + 1 : 0;
}

// In Chinese, Japanese and Korean a sign follows each number, and so tells which is the month.
static bool take_month_sign(Reading *reading) {
    if (reading->part_count == 0 || reading->named_month) return false;
    reading->named_month = reading->parts[--reading->part_count].value;
    return reading->named_month > 0;
}

static bool take_word(Reading *reading, size_t len) {
    static const struct {
        const char *names;
        int hours;
    } zones[] = {{"Z|UTC|GMT|UT", 0}, {"CET|MEZ", 1}, {"CEST|EET|MESZ", 2}, {"EEST", 3},
                 {"JST", 9},          {"EDT", -4},    {"EST|CDT", -5},      {"MDT", -6},
                 {"MST|PDT", -7},     {"PST", -8}};
    Str word = str_head(reading->rest, len);
    bool is_iso = equals_any(word, "T|Z"); // Nearly every date has them, so they take a short way.
    if (!is_iso && take_period(reading, MAX(len, dotted_period_length(reading->rest)))) return true;
    reading->rest = str_skip(reading->rest, len);
    if (str_is(word, "T")) return true;
    for (size_t i = 0; i < COUNT_OF(zones); i++) {
        if (!equals_any(word, zones[i].names)) continue;
        if (!reading->has_offset) reading->zone_minutes = zones[i].hours * 60;
        return true;
    }
    if (equals_any(word, "CST|IST|BST|AST")) return reading->has_ambiguous_zone = true;
    if (equals_any(word, "月|월")) return take_month_sign(reading);
    Str key = FOLD_KEY(word);
    if (equals_any(word, "at|st|nd|rd|th|de|um|Uhr|à|às|alle|г|年|日|년|일") ||
        abbreviates(key, "monday|tuesday|wednesday|thursday|friday|saturday|sunday")) {
        return true;
    }
    bool first = !reading->named_month;
    reading->named_month = month_named(key);
    return first && reading->named_month;
}

static bool take_piece(Reading *reading) {
    char c = peek(reading, 0);
    size_t word_len = word_length(reading->rest);
    if (word_len) return take_word(reading, word_len);
    if (ascii_is_digit(c)) {
        Part part = take_number(reading);
        if (accept(reading, ':')) return take_time(reading, part);
        if (reading->part_count == COUNT_OF(reading->parts)) return false;
        reading->parts[reading->part_count++] = part;
        reading->dotted |= reading->part_count == 1 && peek(reading, 0) == '.';
        return part.digits <= 4;
    }
    if (reading->has_time && (c == '+' || c == '-') && ascii_is_digit(peek(reading, 1))) {
        return take_offset(reading);
    }
    // JavaScript spells the zone out in brackets, after its offset.
    bool ends = c == '(' && reading->has_time;
    // Some clocks put a no-break space, narrow or not, before AM and PM.
    size_t skipped = str_starts_with(reading->rest, STR("\xE2\x80\xAF")) ? 3
                     : str_starts_with(reading->rest, STR("\xC2\xA0"))
                         ? 2
                         : ascii_is_one_of(c, " /-.,");
    reading->rest = str_skip(reading->rest, ends ? reading->rest.len : skipped);
    return ends || skipped;
}

typedef struct {
    int year, month, day;
} Day;

static int full_year(Part year) {
    if (year.digits != 2) return year.value;
    return year.value + (year.value < FIRST_YEAR % 100 ? 2000 : 1900);
}

static DateResult settle_day(const Reading *reading, DateOrder order, Day *day) {
    const Part *parts = reading->parts;
    if (reading->part_count != (reading->named_month ? 2U : 3U)) return DATE_UNREADABLE;
    bool year_first = parts[0].digits == 4;
    if (reading->named_month) {
        *day = (Day){full_year(parts[!year_first]), reading->named_month, parts[year_first].value};
        return DATE_READ;
    }
    if (year_first) {
        *day = (Day){parts[0].value, parts[1].value, parts[2].value};
        return DATE_READ;
    }
    int first = parts[0].value;
    int second = parts[1].value;
    if (order == DATE_ORDER_UNKNOWN) {
        if (!reading->dotted && first <= 12 && second <= 12 && first != second) {
            return DATE_AMBIGUOUS;
        }
        order = second > 12 ? DATE_MONTH_FIRST : DATE_DAY_FIRST;
    }
    *day = order == DATE_DAY_FIRST ? (Day){full_year(parts[2]), second, first}
                                   : (Day){full_year(parts[2]), first, second};
    return DATE_READ;
}

// Days from 1970 to the start of a month. Month 13 is the next January.
static int days_before(int year, int month) {
    static const int usual[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};
    enum { LEAP_DAYS_BEFORE_1970 = 477 };
    int past = month > 2 ? year : year - 1;
    int leap_days = past / 4 - past / 100 + past / 400 - LEAP_DAYS_BEFORE_1970;
    return (year - FIRST_YEAR) * 365 + leap_days + usual[month - 1];
}

static DateResult read_number(double number, double *seconds) {
    if (number > SHEET_DAY_OF_1970 && number < SHEET_DAY_OF_2100) {
        *seconds = rint((number - SHEET_DAY_OF_1970) * DAY_SECONDS);
        return DATE_READ;
    }
    *seconds = number > DATE_LATEST ? number / 1000 : number;
    bool plausible = number == 0 || (*seconds >= EARLIEST_EPOCH && *seconds <= DATE_LATEST);
    return plausible ? DATE_READ : DATE_UNREADABLE;
}

// Reads a start such as 20240305, 202403051030 or 20240305T103000. Other lengths are epochs.
static bool take_compact(Reading *reading) {
    Reading compact = *reading;
    char digits[sizeof "20240305103000123"];
    size_t len = 0;
    while (len < sizeof digits && ascii_is_digit(peek(&compact, 0))) {
        digits[len++] = peek(&compact, 0);
        compact.rest = str_skip(compact.rest, 1);
        if (len == 8 && ascii_is_one_of(peek(&compact, 0), "T_- ") && peek(&compact, 3) != ':')
            compact.rest = str_skip(compact.rest, 1);
    }
    if ((len != 8 && len != 12 && len != 14 && len != 17) || !equals_any((Str){digits, 2}, "19|20"))
        return false;
    int pairs[7] = {0};
    for (size_t i = 0; i < MIN(len, 14); i++) pairs[i / 2] = pairs[i / 2] * 10 + digits[i] - '0';
    if (accept(&compact, '.')) take_number(&compact);
    *reading = (Reading){.rest = compact.rest,
                         .parts = {{pairs[0] * 100 + pairs[1], 4}, {pairs[2], 2}, {pairs[3], 2}},
                         .part_count = pairs[4] < 24 && pairs[5] < 60 && pairs[6] <= 60 ? 3 : 0,
                         .has_time = len > 8,
                         .hour = pairs[4],
                         .minute = pairs[5],
                         .second = pairs[6]};
    return true;
}

DateResult date_parse(Str text, DateOrder order, double *seconds) {
    Reading reading = {.rest = str_trim(text)};
    double number = 0;
    if (!take_compact(&reading) && number_parse(reading.rest, &number))
        return read_number(number, seconds);
    while (reading.rest.len) {
        if (!take_piece(&reading)) return DATE_UNREADABLE;
    }
    if (reading.period) {
        if (!reading.has_time || reading.hour > 12) return DATE_UNREADABLE;
        reading.hour = reading.hour % 12 + (reading.period == PERIOD_AFTERNOON ? 12 : 0);
    }
    Day day = {0};
    DateResult result = settle_day(&reading, order, &day);
    if (result != DATE_READ) return result;
    if (day.year < FIRST_YEAR || day.month < 1 || day.month > 12 || day.day < 1) {
        return DATE_UNREADABLE;
    }
    int days = days_before(day.year, day.month) + day.day - 1;
    if (days >= days_before(day.year, day.month + 1)) return DATE_UNREADABLE;
    if (reading.has_ambiguous_zone && !reading.has_offset) return DATE_AMBIGUOUS_ZONE;
    int minutes = reading.hour * 60 + reading.minute - reading.zone_minutes;
    *seconds = number_round((double)days * DAY_SECONDS + minutes * 60 + reading.second, 6);
    return *seconds >= 0 && *seconds <= DATE_LATEST ? DATE_READ : DATE_UNREADABLE;
}

int date_month(double seconds) {
    int days = (int)(seconds / DAY_SECONDS);
    int year = FIRST_YEAR + days / 366;
    while (days_before(year + 1, 1) <= days) year++;
    int month = 1;
    while (month < 12 && days_before(year, month + 1) <= days) month++;
    return (year - FIRST_YEAR) * 12 + month - 1;
}

Str date_day(Arena *arena, double seconds) {
    int months = date_month(seconds);
    int year = FIRST_YEAR + months / 12;
    int month = months % 12 + 1;
    int day = (int)(seconds / DAY_SECONDS) - days_before(year, month) + 1;
    return str_format(arena, "%04d-%02d-%02d", year, month, day);
}

Str date_time(Arena *arena, double seconds) {
    unsigned of_day = (unsigned)((uint64_t)seconds % 86400);
    Str day = date_day(arena, seconds);
    return str_format(arena, "%.*sT%02u:%02u:%02uZ", STR_ARG(day), of_day / 3600, of_day / 60 % 60,
                      of_day % 60);
}
