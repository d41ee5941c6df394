#include "ingest/markdown/outline.h"

#include "base/buf.h"
#include "search/trace/slices.h"

// A label ranks below every heading, and one in a list below one outside it.
enum { LABEL_LEVEL = 7, MOST_DEPTH = 20 };
enum { LABEL_BYTES = 80, PLAIN_LABEL_WORDS = 4, SECTION_TITLE_WORDS = 2 };

typedef struct {
    size_t level;
    Topics topics;
    bool has_content;
} Section;

typedef struct {
    Arena *arena;
    Outline outline;
    VEC(Section) open; // The innermost is last.
} Reading;

static Str text_of(Json block) { return json_text_at(block, "text"); }

static size_t heading_level(Json block) { return json_count_at(block, "heading", LABEL_LEVEL - 1); }

static Section innermost(const Reading *reading) {
    return reading->open.len ? reading->open.items[reading->open.len - 1] : (Section){0};
}

static void close_from(Reading *reading, size_t level) {
    while (reading->open.len && innermost(reading).level >= level) reading->open.len--;
}

static void open_section(Reading *reading, OutlineLine *line, size_t level, Topics own) {
    close_from(reading, level);
    Topics parent = innermost(reading).topics;
    Topics topics = topics_within(parent, own);
    line->opens = topics != parent;
    VEC_PUSH(reading->arena, &reading->open, (Section){.level = level, .topics = topics});
}

static void add_line(Reading *reading, OutlineLine line) {
    line.topics = innermost(reading).topics;
    if (reading->open.len && !line.is_heading)
        reading->open.items[reading->open.len - 1].has_content = true;
    if (line.label.len && line.value.len && !(line.topics & (TOPIC_TIMELINE | TOPIC_FOLLOW_UP)))
        json_add(reading->arena, &reading->outline.facts, line.label, json_string(line.value));
    VEC_PUSH(reading->arena, &reading->outline.lines, line);
}

// Sets the label and the value from "Label: value", or from the bold text that opens the line.
static void split_label(OutlineLine *line, Str text, Str bold) {
    line->value = text;
    size_t len = bold.len && str_starts_with(text, bold) ? bold.len : 0;
    size_t colon = MIN(str_find(text, STR(": ")), text.len - str_ends_with(text, STR(":")));
    colon = MIN(colon, str_find(text, STR("：")));
    if (colon < text.len && (len == 0 || colon < len)) len = colon;
    if (len == 0 || len > LABEL_BYTES) return;
    Str value = str_trim(str_skip(text, len));
    bool separated = value.len == 0 || ascii_is_one_of(text.ptr[len - 1], ".?");
    for (Str separators = STR(":|：|- |– |— "); separators.len;) {
        if (!take_text(&value, list_next(&separators))) continue;
        value = str_trim(value);
        separated = true;
    }
    if (!separated) return;
    line->label = str_trim(str_head(text, len));
    line->value = value;
}

static void add_heading(Reading *reading, Json block) {
    Str text = text_of(block);
    size_t level = heading_level(block);
    OutlineLine line = {
        .text = str_format(reading->arena, "%.*s %.*s", (int)level, "######", STR_ARG(text)),
        .links_to_file = json_flag_at(block, "links_to_file")};
    split_label(&line, text, STR(""));
    Topics own = topics_of(words_fold(reading->arena, line.label));
    if (!own) {
        own = topics_of(words_fold(reading->arena, text));
        line.label = text;
        line.value = STR("");
    }
    line.is_heading = line.value.len == 0;
    open_section(reading, &line, level, own);
    add_line(reading, line);
}

// "Recovery: 14:20 UTC" and "Mitigation: 25 minutes" tell when, and not how.
static bool tells_time(Arena *arena, Str value) {
    return value.len && ascii_is_digit(value.ptr[0]) &&
           words_without(arena, words_fold(arena, value), "").count <= 3;
}

static Topics label_topics(Arena *arena, const OutlineLine *line, bool is_bold) {
    FoldedWords label = words_fold(arena, line->label);
    if (!is_bold && label.count > PLAIN_LABEL_WORDS) return 0;
    // "This was resolved by:" is a sentence.
    if (!is_bold && words_contain(label, "is|was|were|by") &&
        !words_start_with(label, "what|how|why"))
        return 0;
    Topics own = topics_of(label);
    return own && tells_time(arena, line->value) ? TOPIC_OTHER : own;
}

// "Root cause" is only a section's name, but "DNS resolution" may be a title.
static bool is_stock_name(Arena *arena, FoldedWords words) {
    static const char stock[] =
        "incident|executive|summary|overview|background|description|impact|root|cause|causes|"
        "analysis|trigger|contributing|factors|detection|resolution|solution|fix|mitigation|"
        "remediation|recovery|timeline|action|actions|items|corrective|lessons|learned|next|steps|"
        "what|happened|went|well|wrong|and|the|tl|dr|causa|raiz|racine";
    return topics_of(words) && words_without(arena, words, stock).count == 0;
}

// A document that was pasted from a word processor has headings with no marks at all.
static bool is_bare_heading(Arena *arena, Json block) {
    Str text = text_of(block);
    if (text.len == 0 || text.len > LABEL_BYTES || str_ends_with(text, STR(".")) ||
        json_flag_at(block, "continues") || json_get(block, "depth").type) {
        return false;
    }
    FoldedWords words = words_fold(arena, text);
    return words.count <= PLAIN_LABEL_WORDS && is_stock_name(arena, words);
}

static void add_paragraph_line(Reading *reading, Json block, bool follows_list) {
    Arena *arena = reading->arena;
    Str text = text_of(block);
    Str bold = json_text_at(block, "bold");
    Str marker = json_text_at(block, "marker");
    size_t depth = json_count_at(block, "depth", MOST_DEPTH);
    int indent = 2 * (int)(depth - (depth && marker.len));
    OutlineLine line = {
        .text = str_format(arena, "%*s%.*s%.*s", indent, "", STR_ARG(marker), STR_ARG(text)),
        .is_italic = json_flag_at(block, "italic"),
        .links_to_file = json_flag_at(block, "links_to_file"),
        .joins = json_flag_at(block, "continues") || (marker.len && follows_list)};
    split_label(&line, text, bold);
    if (!line.label.len && is_bare_heading(arena, block)) {
        line.label = text;
        line.value = STR("");
    }
    size_t level = LABEL_LEVEL + depth;
    close_from(reading, marker.len ? level : level + 1);
    Topics own = label_topics(arena, &line, bold.len > 0);
    line.is_heading = line.label.len && !line.value.len && (own || (bold.len && !depth));
    Section inner = innermost(reading);
    // An unknown bold label ends the text of a label, but may stand first under a bold heading.
    bool ends_label = bold.len && line.label.len && inner.level == level && inner.has_content;
    line.is_wrapped = json_flag_at(block, "continues") && !own && !bold.len;
    if (own || ends_label) open_section(reading, &line, level, own);
    add_line(reading, line);
}

static void add_row(Reading *reading, Json block, Json header, bool is_only_row) {
    Arena *arena = reading->arena;
    Json cells = json_get(block, "cells");
    Buf text = {.arena = arena};
    for (size_t i = 0; i < cells.members.len; i++)
        buf_join(&text, " | ", json_text(json_at(cells, i)));
    if (text.len == 0) return;
    OutlineLine line = {.text = buf_str(&text),
                        .value = buf_str(&text),
                        .is_table_header = json_flag_at(block, "header"),
                        .links_to_file = json_flag_at(block, "links_to_file"),
                        .joins = !json_flag_at(block, "header")};
    // Markdown gives every table a header, so the first of its labelled rows may stand there.
    FoldedWords last = words_fold(arena, json_text(json_at(cells, 1)));
    bool names_columns =
        line.is_table_header && last.count <= SECTION_TITLE_WORDS &&
        (topics_of(last) ||
         words_contain(last, "value|detail*|event|name|link|note*|role|type|time"));
    if (cells.members.len == 2 && !names_columns) {
        line.label = json_text(json_at(cells, 0));
        line.value = json_text(json_at(cells, 1));
    }
    for (size_t i = 0; is_only_row && i < cells.members.len; i++)
        json_add(arena, &reading->outline.facts, json_text(json_at(header, i)), json_at(cells, i));
    Topics own = line.is_table_header ? 0 : label_topics(arena, &line, false);
    size_t level = LABEL_LEVEL + MOST_DEPTH + 1;
    if (own) open_section(reading, &line, level, own);
    add_line(reading, line);
    close_from(reading, level);
}

static void add_front_matter(Reading *reading, Json front_matter) {
    Arena *arena = reading->arena;
    for (size_t i = 0; front_matter.type == JSON_OBJECT && i < front_matter.members.len; i++) {
        JsonMember member = front_matter.members.items[i];
        json_add(arena, &reading->outline.facts, member.key, member.value);
        Buf value = {.arena = arena};
        buf_put(&value, str_trim(json_text(member.value)));
        for (size_t j = 0; j < member.value.members.len; j++)
            buf_join(&value, "\n", json_text(json_at(member.value, j)));
        OutlineLine line = {.label = member.key, .value = buf_str(&value), .opens = true};
        line.topics = label_topics(arena, &line, false);
        // One word there is a category, or a tracker's id.
        if (!(line.topics & ~(Topics)TOPIC_OTHER) || !str_contains(line.value, STR(" "))) continue;
        line.text = str_format(arena, "%.*s: %.*s", STR_ARG(line.label), STR_ARG(line.value));
        VEC_PUSH(arena, &reading->outline.lines, line);
    }
}

// The place of the heading that is the title; else past the end.
static size_t find_title(Arena *arena, Json blocks) {
    size_t first = 0;
    while (first < blocks.members.len && !heading_level(json_at(blocks, first))) first++;
    size_t level = heading_level(json_at(blocks, first));
    bool is_sole = true;
    for (size_t i = first + 1; i < blocks.members.len; i++) {
        size_t other = heading_level(json_at(blocks, i));
        is_sole &= other == 0 || other > level;
    }
    FoldedWords words = words_fold(arena, text_of(json_at(blocks, first)));
    // As the only one of its level, "Root cause analysis" names the whole document.
    bool is_stock = is_stock_name(arena, words) && (!is_sole || words.count <= SECTION_TITLE_WORDS);
    bool names_section = is_stock || (!is_sole && words.count == 1 && topics_of(words));
    bool is_title = !names_section && (level == 1 || is_sole || (first == 0 && !topics_of(words)));
    return is_title ? first : blocks.members.len;
}

Outline outline_read(Arena *arena, Json front_matter, Json blocks) {
    Reading reading = {.arena = arena, .outline = {.facts = json_of(JSON_OBJECT)}};
    add_front_matter(&reading, front_matter);
    size_t title = find_title(arena, blocks);
    reading.outline.title = text_of(json_at(blocks, title));
    for (size_t i = 0; i < blocks.members.len && !arena->failed; i++) {
        Json block = json_at(blocks, i);
        Json before = json_at(blocks, i - 1);
        Json after = json_at(blocks, i + 1);
        if (i == title) continue;
        if (heading_level(block)) {
            add_heading(&reading, block);
        } else if (json_get(block, "cells").type) {
            bool is_last = !json_get(after, "cells").type || json_flag_at(after, "header");
            add_row(&reading, block, json_get(before, "cells"),
                    is_last && json_flag_at(before, "header"));
        } else if (json_flag_at(block, "code")) {
            add_line(
                &reading,
                (OutlineLine){.text = text_of(block), .value = text_of(block), .is_code = true});
        } else if (text_of(block).len) {
            add_paragraph_line(&reading, block, json_get(before, "depth").type != JSON_ABSENT);
        }
    }
    return reading.outline;
}

Json outline_fact(Arena *arena, const Outline *outline, const char *phrases) {
    SCRATCH(scratch, arena);
    for (size_t i = 0; i < outline->facts.members.len; i++) {
        arena_reset(&scratch);
        JsonMember fact = outline->facts.members.items[i];
        if (!json_is_blank(fact.value) && words_equal(words_fold(&scratch, fact.key), phrases))
            return fact.value;
    }
    return json_of(JSON_ABSENT);
}

Topics outline_topics(const Outline *outline) {
    Topics topics = 0;
    for (size_t i = 0; i < outline->lines.len; i++) {
        if (!outline->lines.items[i].is_heading) topics |= outline->lines.items[i].topics;
    }
    return topics;
}

Str outline_text(Arena *arena, const Outline *outline) {
    Buf text = {.arena = arena};
    for (size_t i = 0; i < outline->lines.len; i++) {
        const OutlineLine *line = &outline->lines.items[i];
        buf_join(&text, line->joins ? "\n" : "\n\n", line->text);
    }
    return buf_str(&text);
}
