// Each line is a date. One that is read must lie in range, and its day must read back.
#include "base/date.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    for (Str rest = fuzz_input(data, size); rest.len;) {
        Str line = str_cut(&rest, '\n');
        double seconds = 0;
        double day = 0;
        if (date_parse(line, (DateOrder)(line.len % 3), &seconds) != DATE_READ) continue;
        REQUIRE(seconds >= 0 && seconds <= DATE_LATEST);
        REQUIRE(date_parse(date_day(&arena, seconds), DATE_ORDER_UNKNOWN, &day) == DATE_READ);
        REQUIRE(day <= seconds && seconds < day + 86400);
    }
    arena_free(&arena);
    return 0;
}
