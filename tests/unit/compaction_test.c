// Which segments the merge planner chooses.
#include "kb/index/compaction.h"

#include "support/check.h"

enum { KB = 1024, MB = 1024 * 1024, ANY = COMPACTION_MAX_BYTES };

#define LIVE(size) {.bytes = (size), .count = 100}

int main(void) {
    struct {
        const char *name;
        StoredSegment segments[6];
        size_t max_bytes;
        const char *want; // The places, smallest segment first.
    } rows[] = {
        {"nothing to merge", {{0}}, ANY, ""},
        {"three equals wait for a fourth", {LIVE(KB), LIVE(KB), LIVE(KB)}, ANY, ""},
        {"four equals merge", {LIVE(KB), LIVE(KB), LIVE(KB), LIVE(KB)}, ANY, "0123"},
        {"a large one is left alone",
         {LIVE(MB), LIVE(4 * KB), LIVE(3 * KB), LIVE(3 * KB), LIVE(2 * KB)},
         ANY,
         "4231"},
        {"a segment is not rewritten for a few small ones",
         {LIVE(MB), LIVE(KB), LIVE(KB), LIVE(KB)},
         ANY,
         ""},
        {"a write does not wait for a large merge",
         {LIVE(MB), LIVE(MB), LIVE(MB), LIVE(MB)},
         COMPACTION_QUICK_BYTES,
         ""},
        {"two that fill the largest size merge", {LIVE(25 * MB), LIVE(20 * MB)}, ANY, "10"},
        {"but not on a day with few rows left",
         {LIVE(25 * MB), LIVE(20 * MB)},
         compaction_affordable_bytes(30000),
         ""},
        {"two that would pass it do not", {LIVE(33 * MB), LIVE(33 * MB)}, ANY, ""},
        {"nor do more documents than a segment holds",
         {{.bytes = 20 * MB, .count = 40000}, {.bytes = 20 * MB, .count = 40000}},
         ANY,
         ""},
        {"a mostly dead one is rewritten alone",
         {LIVE(KB), {.bytes = MB, .count = 100, .dead_count = 51}},
         ANY,
         "1"},
        {"a half dead one is not", {{.bytes = MB, .count = 100, .dead_count = 50}}, ANY, ""},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Manifest manifest = {.segments = {.items = rows[i].segments}};
        while (rows[i].segments[manifest.segments.len].count) manifest.segments.len++;
        MergePlan plan = compaction_plan(&manifest, rows[i].max_bytes);
        char places[COMPACTION_MAX_INPUTS];
        for (size_t j = 0; j < plan.count; j++) places[j] = (char)('0' + plan.places[j]);
        CHECK_STR(rows[i].name, ((Str){places, plan.count}), rows[i].want);
    }
    return check_report();
}
