#include "kb/fix/version.h"

#include "base/sort.h"

enum { NAME_MAX_BYTES = 200, MOST_DIGITS = 18, FIRST_YEAR = 1990 };

static const char *const stages[] = {
    "dev|snapshot|nightly|canary|next", "alpha|a", "beta|b",
    "milestone|m|pre|preview|ea",       "rc|cr",   "final|ga|release"};
enum { STAGE_FINAL = COUNT_OF(stages) - 1 };

static Str take_while(Str *rest, bool (*holds)(char)) {
    size_t len = 0;
    while (len < rest->len && holds(rest->ptr[len])) len++;
    Str taken = str_head(*rest, len);
    *rest = str_skip(*rest, len);
    return taken;
}

static bool is_separator(char c) { return ascii_is_one_of(c, ".-_~/@ "); }

static uint64_t take_number(Str *rest) {
    Str digits = str_head(take_while(rest, ascii_is_digit), MOST_DIGITS);
    uint64_t number = 0;
    for (size_t i = 0; i < digits.len; i++) number = number * 10 + (uint64_t)(digits.ptr[i] - '0');
    return number;
}

static bool read_stage(Str rest, Version *version) {
    version->stage = STAGE_FINAL;
    if (rest.len == 0) return true;
    take_while(&rest, is_separator);
    Str word = take_while(&rest, ascii_is_letter);
    // OpenSSL's 1.1.1b follows 1.1.1.
    if (word.len == 0 || (word.len == 1 && rest.len == 0)) return false;
    for (version->stage = 0; !equals_any_blind(word, stages[version->stage]); version->stage++) {
        if (version->stage == STAGE_FINAL) return false;
    }
    take_while(&rest, is_separator);
    version->stage_number = (uint32_t)take_number(&rest);
    return rest.len == 0 || version->stage < STAGE_FINAL;
}

static Str without_closing_separators(Str text) {
    while (text.len && is_separator(text.ptr[text.len - 1])) text.len--;
    return text;
}

static Str product_in(Str text) {
    static const char fillers[] = "v|r|ver|version|rel|release|releases";
    text = without_closing_separators(text);
    size_t start = text.len;
    while (start && !is_separator(text.ptr[start - 1])) start--;
    if (equals_any_blind(str_skip(text, start), fillers)) text = str_head(text, start);
    Str rest = text;
    return without_closing_separators(equals_any_blind(str_cut(&rest, '/'), fillers) ? rest : text);
}

static bool read_from(Str name, size_t start, Version *version) {
    *version = (Version){.product = product_in(str_head(name, start))};
    Str rest = str_skip(name, start);
    version->numbers[version->count++] = take_number(&rest);
    const char *separators = version->numbers[0] >= FIRST_YEAR ? "._-" : "._";
    while (version->count < VERSION_NUMBERS && rest.len > 1 &&
           ascii_is_one_of(rest.ptr[0], separators) && ascii_is_digit(rest.ptr[1])) {
        rest = str_skip(rest, 1);
        version->numbers[version->count++] = take_number(&rest);
    }
    // Such as Sprint 12.
    bool only_counts = version->count == 1 && version->product.len;
    return !only_counts && read_stage(rest, version);
}

Version version_read(Str name) {
    name = str_head(name, MIN(str_find(name, STR("+")), str_find(name, STR(" ("))));
    name = str_trim(name);
    for (size_t i = 0; i < name.len && name.len <= NAME_MAX_BYTES; i++) {
        if (!ascii_is_digit(name.ptr[i]) || (i && ascii_is_digit(name.ptr[i - 1]))) continue;
        Version version;
        if (read_from(name, i, &version)) return version;
        // A product's name may hold a digit, as log4j does, but no other version.
        if (version.count > 1 || version.product.len == 0) break;
    }
    return (Version){0};
}

int version_compare(const Version *a, const Version *b) {
    for (size_t i = 0; i < VERSION_NUMBERS; i++) {
        if (a->numbers[i] != b->numbers[i]) return ORDER(a->numbers[i], b->numbers[i]);
    }
    return a->stage != b->stage ? ORDER(a->stage, b->stage)
                                : ORDER(a->stage_number, b->stage_number);
}

bool version_shares(const Version *a, const Version *b, size_t numbers) {
    return memcmp(a->numbers, b->numbers, numbers * sizeof *a->numbers) == 0;
}

bool version_is_comparable(const Version *a, const Version *b) {
    return a->count && b->count && str_equal_blind(a->product, b->product) &&
           (a->numbers[0] >= FIRST_YEAR) == (b->numbers[0] >= FIRST_YEAR);
}

bool version_leads_to(const Version *early, const Version *release) {
    return early->stage < STAGE_FINAL && release->stage == STAGE_FINAL &&
           version_shares(early, release, VERSION_NUMBERS);
}
