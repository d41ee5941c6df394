#include "ingest/markdown/markdown.h"

#include "base/hash.h"
#include "base/utf8.h"
#include "ingest/markdown/findings.h"
#include "ingest/markdown/mentioned_date.h"
#include "ingest/markdown/skipping.h"
#include "ingest/tracker/remote.h"
#include "kb/record/chunks.h"
#include "kb/record/value.h"
#include "search/trace/slices.h"

enum { ID_NAME_BYTES = 80 };

typedef struct {
    Arena *arena;
    Str path, folder, name; // The last two are single parts, and the name has no extension.
    Outline outline;
    DateOrder date_order;
    double date;
    bool has_date, met_ambiguous_date;
} Reading;

static void split_path(Reading *reading) {
    Str name = after_last(reading->path, "/");
    reading->name = str_contains(name, STR(".")) ? before_last(name, ".") : name;
    reading->folder = after_last(before_last(reading->path, "/"), "/");
}

// The file's name, or the folder's where the file has one such as README.
static Str own_name(const Reading *reading) {
    FoldedWords name = words_fold(reading->arena, reading->name);
    bool is_stock = words_equal(name, "readme|index|postmortem|post mortem|report|rca");
    return is_stock && reading->folder.len ? reading->folder : reading->name;
}

// Only the file's place goes into it, so that no edit changes it.
static Str id_of(const Reading *reading, Str repository) {
    Buf id = {.arena = reading->arena};
    Str name = utf8_head(own_name(reading), ID_NAME_BYTES);
    for (size_t i = 0; i < name.len; i++) {
        bool is_kept = ascii_is_alnum(name.ptr[i]) || (unsigned char)name.ptr[i] >= 0x80;
        if (is_kept || (id.len && id.ptr[id.len - 1] != '-'))
            buf_byte(&id, (char)(is_kept ? name.ptr[i] : '-'));
    }
    if (id.len && id.ptr[id.len - 1] == '-') id.len--;
    uint32_t hash = (uint32_t)hash_bytes(reading->path, hash_bytes(repository, 0));
    buf_join(&id, "-", str_format(reading->arena, "%08x", hash));
    return buf_str(&id);
}

static Str title_of(const Reading *reading) {
    Arena *arena = reading->arena;
    const Outline *outline = &reading->outline;
    Json named = outline_fact(arena, outline, "title|incident title|incident name");
    Str name = str_copy(arena, own_name(reading));
    for (size_t i = 0; i < name.len; i++) {
        bool in_date = i && i + 1 < name.len && ascii_is_digit(name.ptr[i - 1]) &&
                       ascii_is_digit(name.ptr[i + 1]);
        bool is_space = name.ptr[i] == '_' || (name.ptr[i] == '-' && !in_date);
        if (is_space && !str_contains(own_name(reading), STR(" "))) ((char *)name.ptr)[i] = ' ';
    }
    const Str titles[] = {json_text(named), outline->title, name};
    for (size_t i = 0; i < COUNT_OF(titles); i++) {
        if (!skipping_is_generic(arena, words_fold(arena, titles[i]))) return titles[i];
    }
    return outline->title.len ? outline->title : name;
}

static void look_for_date(Reading *reading, Str text) {
    if (reading->has_date) return;
    DateResult result = mentioned_date(text, reading->date_order, &reading->date);
    reading->has_date = result == DATE_READ;
    reading->met_ambiguous_date |= result == DATE_AMBIGUOUS;
}

static void look_at_fact(Reading *reading, const char *labels) {
    Str text = outline_fact(reading->arena, &reading->outline, labels).text;
    look_for_date(reading, text);
}

// A heading such as "Date" may stand above it.
static void look_under_heading(Reading *reading, const char *labels) {
    const OutlineLine *lines = reading->outline.lines.items;
    for (size_t i = 0; !reading->has_date && i + 1 < reading->outline.lines.len; i++) {
        if (lines[i].is_heading && words_equal(words_fold(reading->arena, lines[i].label), labels))
            look_for_date(reading, lines[i + 1].text);
    }
}

static void find_stated_date(Reading *reading) {
    static const char *const labels[] = {
        "incident date*|date of incident|date of the incident|outage date|event date|"
        "incident start*|start|start time*|start date|started|started at|began|occurred*|"
        "fecha del incidente|date de lincident|data do incidente|*発生日*|*发生时间*|*故障时间*",
        "date|dates|date time*|date and time*|date utc|"
        "datetime|when|datum|fecha|data|дата|日付|日時|日期|일시|날짜"};
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        look_at_fact(reading, labels[i]);
        look_under_heading(reading, labels[i]);
    }
    look_for_date(reading, outline_fact(reading->arena, &reading->outline, "title").text);
    look_for_date(reading, reading->outline.title);
    look_for_date(reading, reading->name);
    look_for_date(reading, reading->folder);
}

// A timeline may start with a change of long before, so this takes the day with the most events.
static void look_at_timeline(Reading *reading) {
    size_t most_events = 0;
    size_t events = 0;
    double day = -1;
    for (size_t i = 0; i < reading->outline.lines.len; i++) {
        const OutlineLine *line = &reading->outline.lines.items[i];
        if (!(line->topics & TOPIC_TIMELINE) || line->is_code) continue;
        double named = 0;
        DateResult result = mentioned_date(line->text, reading->date_order, &named);
        reading->met_ambiguous_date |= result == DATE_AMBIGUOUS;
        if (result == DATE_READ && named != day) {
            day = named;
            events = 0;
        }
        if (day < 0 || ++events <= most_events) continue;
        most_events = events;
        reading->date = day;
        reading->has_date = true;
    }
}

static void find_other_date(Reading *reading) {
    if (reading->has_date) return;
    look_at_timeline(reading);
    for (size_t i = 0; i < reading->outline.lines.len; i++) {
        const OutlineLine *line = &reading->outline.lines.items[i];
        if (!(line->topics & TOPIC_FOLLOW_UP) && !line->is_code) look_for_date(reading, line->text);
    }
    look_at_fact(reading, "created*|published*|pubdate|publishdate");
}

static bool is_postmortem(const Reading *reading) {
    static const char names[] = "postmortem*|post mortem*|incident*|outage*|rca|rcas|"
                                "root cause analysis|pir|pirs|coe";
    Arena *arena = reading->arena;
    Topics topics = outline_topics(&reading->outline);
    bool has_cause = topics & (TOPIC_CAUSE | TOPIC_FACTORS);
    bool is_named = words_contain(words_fold(arena, reading->path), names) ||
                    words_contain(words_fold(arena, reading->outline.title), names);
    if (is_named) return has_cause || reading->has_date || reading->met_ambiguous_date;
    return has_cause && reading->has_date && topics & (TOPIC_TIMELINE | TOPIC_REMEDY);
}

// A field that an edit has emptied is cleared.
static void set_text(Ticket *ticket, FieldId field, Str text) {
    ticket_put(ticket, record_fields[field].key, field, json_string(text));
}

// A fact that does not suit its field stays in the text, or in custom_fields.
static void set_facts(const Reading *reading, Ticket *ticket) {
    static const struct {
        FieldId field;
        const char *labels;
    } facts[] = {
        {FIELD_PRIORITY, "severity|sev|priority|severity level|incident severity"},
        {FIELD_COMPONENT, "component|service|system|affected service|category"},
        {FIELD_PRODUCT, "product"},
        {FIELD_ENVIRONMENT, "environment"},
        {FIELD_REPORTER, "author|authors"},
        {FIELD_TAGS, "tags|keywords|categories"},
        {FIELD_RELATED_TICKETS, "id|incident id|ticket|tickets|jira"},
    };
    enum { FACT_BYTES = 100 };
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        Json value = outline_fact(reading->arena, &reading->outline, facts[i].labels);
        ticket->has_column[facts[i].field] = true;
        if (!value.type || value.text.len > FACT_BYTES) continue;
        value_read(reading->arena, facts[i].field, value, &value);
        if (!json_is_nothing(value)) ticket->record.values[facts[i].field] = value;
    }
}

static Json custom_of(const Reading *reading, Json item) {
    Arena *arena = reading->arena;
    Str url =
        remote_file_url(arena, remote_read(arena, json_text_at(item, "remote")), reading->path);
    Json custom = JSON_OBJECT_OF(arena, {DOCUMENT_FILE_KEY, json_string(reading->path)},
                                 {"url", json_filled(json_string(url))});
    Json with_front_matter = json_copy(arena, custom);
    json_set(arena, &with_front_matter, "front_matter", json_get(item, "front_matter"));
    Json checked = {0};
    return value_read(arena, FIELD_CUSTOM_FIELDS, with_front_matter, &checked).len ? custom
                                                                                   : checked;
}

// A repository without a remote is known by its first commit.
static void note_repository(const Reading *reading, Ticket *ticket, Json item) {
    Arena *arena = reading->arena;
    Str first = json_text_at(item, "first_commit");
    ticket->options.site = STR("");
    if (first.len == 0) return;
    ticket->options.site = str_format(arena, "git-%.*s", STR_ARG(str_head(first, 12)));
    unsigned long long place = hash_bytes(reading->path, hash_bytes(first, 0));
    ticket_note(ticket, "stable_id", json_string(str_format(arena, "%016llx", place)));
}

void markdown_convert(Batch *batch, Arena *arena, size_t row, Json item) {
    Reading reading = {.arena = arena,
                       .path = json_text_at(item, "path"),
                       .outline = outline_read(arena, json_get(item, "front_matter"),
                                               json_get(item, "markdown_blocks")),
                       .date_order = batch->options->date_order};
    split_path(&reading);
    find_stated_date(&reading);
    DocumentFile file = {words_fold(arena, reading.name), words_fold(arena, reading.folder),
                         reading.has_date};
    Str reason = skipping_reason(arena, &reading.outline, file);
    find_other_date(&reading);
    Str takes = json_text_at(item, "takes");
    if (str_is(takes, "postmortem") && (reason.len || !is_postmortem(&reading))) return;
    if (reason.len && !str_is(takes, "any")) {
        batch->skipped = reason;
        return;
    }
    Ticket ticket;
    ticket_start(&ticket, arena, *batch->options, batch->remarks);
    Record *record = &ticket.record;
    set_text(&ticket, FIELD_TICKET_ID, id_of(&reading, json_text_at(item, "repository")));
    set_text(&ticket, FIELD_SUMMARY, title_of(&reading));
    set_text(&ticket, FIELD_DESCRIPTION, outline_text(arena, &reading.outline));
    set_text(&ticket, FIELD_ROOT_CAUSE, findings_cause(arena, &reading.outline));
    set_text(&ticket, FIELD_FIX_DESCRIPTION, findings_remedy(arena, &reading.outline));
    set_facts(&reading, &ticket);
    note_repository(&reading, &ticket, item);
    record->values[FIELD_CUSTOM_FIELDS] = custom_of(&reading, item);
    if (reading.has_date) {
        record->values[FIELD_CREATED_AT] = value_decimal(arena, reading.date);
    } else {
        Str cause = reading.met_ambiguous_date
                        ? STR("its date could be day first or month first, and is left out; say "
                              "which with --date-order dmy or mdy")
                        : STR("it names no date, so it is dated by its first import");
        batch_add_warning(batch, 0, (Flaw){.cause = cause});
    }
    if (json_flag_at(item, "is_cut"))
        batch_add_warning(batch, 0,
                          (Flaw){.cause = STR("it is over 1 MB, so its middle is left out")});
    VEC_PUSH(arena, &ticket.blank_columns, STR("front_matter"));
    batch_add_ticket(batch, row, &ticket);
}
