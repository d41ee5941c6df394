// A Markdown document's blocks give its title, date, cause and remedy, or a reason to skip it.
#include "ingest/markdown/mentioned_date.h"
#include "ingest/table/converter.h"
#include "support/check.h"
#include "support/conversion.h"

// clang-format off
#define FILE_WITH(path, more, blocks) "{`path`:`" path "`," more "`markdown_blocks`:[" blocks "{`text`:``}]}"
#define AT(path, blocks) FILE_WITH(path, "", blocks)
#define DOC(blocks) AT("2024-03-05.md", blocks)
#define H(level, text) "{`heading`:" #level ",`text`:`" text "`},"
#define P(text) "{`text`:`" text "`},"
#define ITEM(text) "{`text`:`" text "`,`marker`:`- `,`depth`:1},"
#define BOLD(label, text) "{`text`:`" label text "`,`bold`:`" label "`},"
#define HEAD(a, b) "{`cells`:[`" a "`,`" b "`],`header`:true},"
#define ROW(a, b) "{`cells`:[`" a "`,`" b "`]},"
#define LINK(text) "{`text`:`" text "`,`links_to_file`:true},"
#define TOLD(cause, fix) "[{`root_cause`:`" cause "`,`fix_description`:`" fix "`}]"
#define MARCH_5 "[{`created_at`:1709596800}]"
#define CHOOSY "`takes`:`postmortem`,"

static const Conversion documents[] = {
    {"sections", DOC(H(1, "Outage") H(2, "2. Root Cause Analysis") P("Disk") "{`code`:true,`text`:`df`}," H(2, "How did we fix it?") P("Purge") H(2, "Lessons") P("x")),
     TOLD("Disk\\n\\ndf", "Purge"), NULL},
    {"a plan keeps its heading", DOC(H(2, "Contributing factors") ITEM("a") ITEM("b") H(2, "Action items") H(3, "Mitigate") ITEM("c")),
     TOLD("- a\\n- b", "Action items, Mitigate:\\n- c"), NULL},
    {"bold labels", DOC(BOLD("Root cause", ": Disk") BOLD("Mood:", " grim") BOLD("Fix:", " Purge")), TOLD("Disk", "Purge"), NULL},
    {"bare headings", DOC(P("Root cause") P("Disk.") P("Resolution") P("Purge.")), TOLD("Disk.", "Purge."), NULL},
    {"a table of labels", DOC(HEAD("", "") ROW("Root cause", "Disk") ROW("Recovery", "14:20 UTC") ROW("Fix", "Purge") ROW("Severity", "P1")),
     "[{`root_cause`:`Disk`,`fix_description`:`Purge`,`priority`:`P1`}]", NULL},
    {"front matter", FILE_WITH("a.md", "`front_matter`:{`title`:`Redis`,`date`:`2024-04-01`,`incident_date`:`2024-03-05`,`root_cause`:`Wrong policy`,`tags`:[`db`]},", ),
     "[{`summary`:`Redis`,`created_at`:1709596800,`root_cause`:`Wrong policy`,`tags`:[`db`],`custom_fields`:{`front_matter`:{`date`:`2024-04-01`}}}]", NULL},
    {"other languages", DOC(H(2, "Ursache") P("Platte") H(2, "Solución aplicada") P("Borrar")), TOLD("Platte", "Borrar"), NULL},
    {"sentences", DOC(P("We thought it was caused by the DNS. The outage was caused by a disk. This was resolved by:") ITEM("Purge")),
     TOLD("The outage was caused by a disk.", "This was resolved by:\\n- Purge"), NULL},
    {"a revert that set it off is no remedy",
     DOC(P("A job unexpectedly reverted the change, causing an outage. This resulted in an hour of errors.") H(2, "Timeline") ITEM("At ten we rolled back the job")),
     TOLD("A job unexpectedly reverted the change, causing an outage.", "- At ten we rolled back the job"), NULL},
    {"the steps before the recovery ended it",
     DOC(H(2, "Timeline") ITEM("10:00 Release 7 deployed") ITEM("10:05 Pods restarted") ITEM("10:10 Still 503") ITEM("10:20 Target group reattached") ITEM("10:25 Traffic back to normal") ITEM("12:00 Dashboard added") H(2, "Action items") ITEM("Agree on releases")),
     "[{`fix_description`:`- 10:20 Target group reattached\\n\\nAction items:\\n- Agree on releases`}]", NULL},
    {"a step that did not help is no remedy",
     DOC(H(2, "Timeline") ITEM("21:20 Down") ITEM("21:30 The controller is restarted but the lock remains") ITEM("21:45 The lock is deleted") ITEM("21:50 It comes up")),
     "[{`fix_description`:`- 21:45 The lock is deleted`}]", NULL},
    {"a placeholder is no cause", DOC(H(2, "Summary") P("Down") H(2, "Root cause") P("TBD")), "[{`root_cause`:null}]", NULL},
    {"a section is no title", AT("db_down-2024-03-05.md", H(1, "Root cause") P("Disk") H(2, "Fix") P("Purge")),
     "[{`summary`:`db down 2024-03-05`,`root_cause`:`Disk`}]", NULL},
    {"a title is no section", DOC(H(1, "DNS resolution") P("Slow") H(1, "Cause") P("Disk")),
     "[{`summary`:`DNS resolution`,`fix_description`:null}]", NULL},
    {"a folder names its README", AT("2024-03-05-db/README.md", H(1, "Postmortem") H(2, "Cause") P("Disk")), "[{`summary`:`2024-03-05 db`}]", NULL},
    {"a date under a heading", AT("a.md", H(2, "Date") P("5 March 2024")), MARCH_5, NULL},
    {"a date in a column", AT("a.md", P("Since 2020-01-01") HEAD("Date", "Owner") ROW("5 March 2024", "x")), MARCH_5, NULL},
    {"the timeline's busiest day", AT("a.md", H(2, "Timeline") ITEM("2024-01-02 Change") ITEM("2024-03-05 Down") ITEM("10:00 Up")), MARCH_5, NULL},
    {"an unclear date is not guessed", AT("a.md", P("Date: 03/04/2024")), "[{`created_at`:null}]", "--date-order"},
    {"no date", AT("a.md", P("Down")), "[{`created_at`:null}]", "names no date"},
    {"its page", FILE_WITH("pm/2024-03-05 a.md", "`remote`:`git@github.com:a/b.git`,", P("Down")),
     "[{`custom_fields`:{`url`:`https://github.com/a/b/blob/HEAD/pm/2024-03-05%20a.md`}}]", NULL},
    {"a postmortem, by its folder", FILE_WITH("incidents/2024-03-05.md", CHOOSY, P("Down")), MARCH_5, NULL},
    {"a postmortem, by its sections", FILE_WITH("2024-03-05.md", CHOOSY, H(2, "Cause") P("Disk") H(2, "Fix") P("Purge")), MARCH_5, NULL},
    {"a guide is no postmortem", FILE_WITH("docs/faq.md", CHOOSY, H(2, "Cause") P("Disk") H(2, "Fix") P("Purge")), "[]", NULL},
    {"a template, when asked", FILE_WITH("template.md", "`takes`:`any`,", P("5 March 2024")), MARCH_5, NULL},
};

static const struct {
    const char *name, *file, *reason;
} skips[] = {
    {"a template, by its name", AT("postmortem-template.md", H(1, "x") P("y")), "template"},
    {"a template, by its text", AT("a.md", H(2, "Summary") P("[What happened]") H(2, "Cause") P("Describe the cause.")), "template"},
    {"an incident with a template", AT("email-template.md", H(2, "Cause") P("A variable of the welcome mail was missing at each signup.")), ""},
    {"a licence, by its name", AT("LICENSE-MIT.md", P("x")), "licence"},
    {"a licence, by its text", AT("terms.md", P("Permission is hereby granted, free of charge")), "licence"},
    {"an index, by its links", AT("all.md", LINK("a") LINK("b") LINK("c")), "index"},
    {"an index, by its name", AT("README.md", P("Our postmortems")), "index"},
    {"a standard file", AT("SECURITY.md", P("Write to us")), "standard"},
    {"an incident with that name", AT("security.md", P("Date: 2024-03-05") H(2, "Cause") P("Leak")), ""},
    {"nothing", AT("a.md", ), "empty"},
};
// clang-format on

static void test_skips(Arena *arena) {
    for (size_t i = 0; i < COUNT_OF(skips); i++) {
        Buf file = {.arena = arena};
        for (const char *c = skips[i].file; *c; c++) buf_byte(&file, (char)(*c == '`' ? '"' : *c));
        Converter converter = {0};
        Batch batch;
        converter_start(&converter, json_of(JSON_OBJECT));
        converter_feed(&converter, arena, buf_str(&file), true, &batch);
        CHECK(skips[i].name, batch.rows.members.len == (*skips[i].reason ? 0 : 1));
        CHECK(skips[i].name,
              !*skips[i].reason || str_contains(batch.skipped, str_from(skips[i].reason)));
        converter_free(&converter);
    }
}

static void test_dates(void) {
    static const char *const spellings[] = {"on 2024-03-05T23:10:00Z",
                                            "INC-20240305",
                                            "Tuesday, March 5th, 2024",
                                            "Mar. 5 2024",
                                            "March 5-6, 2024",
                                            "the 5th of March 2024",
                                            "5. März 2024",
                                            "5 de marzo de 2024",
                                            "5 марта 2024 г.",
                                            "2024年3月5日",
                                            "2024년 3월 5일",
                                            "2024_03_05-db"};
    static const char *const others[] = {"https://a.example/2024/03/05/post", "v2024.3.5",
                                         "PM2024-003 - May outage", "2024 3 5", "March 2024"};
    double seconds = 0;
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        DateResult result = mentioned_date(str_from(spellings[i]), DATE_ORDER_UNKNOWN, &seconds);
        CHECK(spellings[i], result == DATE_READ && seconds == 1709596800);
    }
    for (size_t i = 0; i < COUNT_OF(others); i++)
        CHECK(others[i],
              mentioned_date(str_from(others[i]), DATE_ORDER_UNKNOWN, &seconds) == DATE_UNREADABLE);
}

int main(void) {
    Arena arena = {0};
    check_conversions(documents, COUNT_OF(documents));
    test_skips(&arena);
    test_dates();
    arena_free(&arena);
    return check_report();
}
