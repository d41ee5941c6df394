#include "ingest/markdown/timeline.h"

#include "ingest/markdown/skipping.h"

enum { MOST_STEPS = 3, REACH_EVENTS = 6 };

static const char steps[] =
    "restart*|reboot*|revert*|roll back|rolls back|rolled|rolling back|rollback|rollover|redeploy*|"
    "deploy|deploys|deployed|applied|applies|applying|delete*|deleting|remove*|removing|"
    "kill*|terminate*|drain*|cordon*|uncordon*|scale*|scaling|raised to|raises|increase*|"
    "increasing|bump*|lower*|reduce*|disable*|disabling|enable*|enabling|replace*|replacing|"
    "replacement|renew*|rotate*|generated|regenerate*|recreate*|created new|attach*|reattach*|"
    "added|adds|update|updated|updates|upgrade*|downgrade*|patch*|hotfix|fix|migrate*|moved|moves|"
    "switch*|failed over|failover|fails over|flush*|cleared|clears|purge*|set|sets|setting|reset*|"
    "marked|mark|rerun*|reran|re run|re ran|restore from|restored from|pinned|blocked|stopped the|"
    "turned off|turned on|resize*|changed|corrected|manually|by hand";
// A step that was only thought of, or that tells of no change to the system.
static const char no_steps[] =
    "discuss*|consider*|propos*|suggest*|plan|plans|planned|ask*|notif*|inform*|report*|notice*|"
    "discover*|found|investigat*|alert*|working on|work on|status page|statuspage|ticket|"
    "summary|postmortem|post mortem|accidental*|unintention*|unexpected*|caus*|will|should|could|"
    "whether|not|break*|broke|fully down|is down|goes down|went down";
static const char failures[] =
    "still|remain*|persist*|no effect|no change|no luck|no improvement|did not|didnt|does not|"
    "doesnt|not help*|nothing happen*|unsuccessful*|without success|cannot|unable|fails due|"
    "failed due|attempt fail*|but";
static const char recoveries[] =
    "resolved|restored|recover*|mitigated|fixed|to normal|"
    "operational|healthy|comes up|came up|comes back|came back|back up|back online|up and running|"
    "it works|working again|works again|working as|verified working|available again|are available|"
    "is available|become available|succeed*|outage closed|incident closed|all clear|stable";

typedef struct {
    Str text;
    bool is_step, is_failure, is_recovery;
} Event;

static Event read_event(Arena *arena, Str text) {
    SCRATCH(scratch, arena);
    FoldedWords words = words_fold(&scratch, text);
    // "... which it did not previously" tells of the time before the step.
    bool fails = words_contain(words, failures) && !words_contain(words, "previously");
    return (Event){.text = text,
                   .is_step =
                       !fails && words_contain(words, steps) && !words_contain(words, no_steps),
                   .is_failure = fails,
                   .is_recovery = !fails && words_contain(words, recoveries) &&
                                  !words_contain(words, "not|until|will")};
}

void timeline_add_remedy(Buf *out, const Outline *outline) {
    SCRATCH(scratch, out->arena);
    VEC(Event) events = {0};
    for (size_t i = 0; i < outline->lines.len; i++) {
        const OutlineLine *line = &outline->lines.items[i];
        if (!(line->topics & TOPIC_TIMELINE) || line->is_heading || line->is_table_header ||
            line->is_code || skipping_is_filler(&scratch, line))
            continue;
        Buf text = {.arena = &scratch};
        buf_put(&text, str_trim(line->text));
        while (i + 1 < outline->lines.len && outline->lines.items[i + 1].is_wrapped)
            buf_join(&text, " ", str_trim(outline->lines.items[++i].text));
        VEC_PUSH(&scratch, &events, read_event(&scratch, buf_str(&text)));
    }
    size_t end = events.len;
    while (end && !events.items[end - 1].is_recovery) end--;
    if (end == 0) end = events.len;
    // The first event is what set the incident off.
    size_t chosen[MOST_STEPS];
    size_t count = 0;
    for (size_t i = end; i-- > (events.len > 1) && count < MOST_STEPS;) {
        Event event = events.items[i];
        bool is_step = event.is_step && !(i + 1 < end && events.items[i + 1].is_failure);
        if (is_step) chosen[count++] = i;
        if (count ? !is_step && !event.is_recovery : end - i > REACH_EVENTS) break;
    }
    while (count) buf_join(out, "\n", events.items[chosen[--count]].text);
}
