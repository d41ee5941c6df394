#include "ingest/markdown/skipping.h"

#define GENERIC_WORDS                                                                              \
    "post|mortem|mortems|postmortem|postmortems|incident|incidents|report|reports|review|rca|pir|" \
    "root|cause|analysis|blameless|retrospective|retro|outage|title|name|here|of|the|a|for|and|"   \
    "summary|document|doc|untitled|new|draft|yyyy|mm|dd|yyyymmdd|xx|xxx|xxxx|nnn|nnnn"
#define TEMPLATE_WORDS "template|templates|tmpl|skeleton|blank|vorlage|plantilla|modele"

enum { FEWEST_LINKS = 3, SHORT_WORDS = 8 };

static bool is_bracketed(Str text) {
    static const char *const pairs[] = {"[]", "<>", "{}"};
    for (size_t i = 0; text.len > 2 && i < COUNT_OF(pairs); i++) {
        bool closes_once = str_find(text, (Str){pairs[i] + 1, 1}) + 2 >= text.len;
        if (text.ptr[0] == pairs[i][0] && text.ptr[text.len - 1] == pairs[i][1] && closes_once)
            return true;
    }
    return false;
}

static bool is_instruction(FoldedWords words, Str text) {
    return str_ends_with(text, STR("?")) ||
           words_start_with(words,
                            "describe|briefly|brief|explain|summarize|summarise|provide|"
                            "list|write a|include|insert|enter|outline|detail|discuss|"
                            "note the|note any|fill in|replace this|use this|copy this|"
                            "a short|a brief|short description|one paragraph|capture|e g|"
                            "for example|example|who|how|what|why|when did|link to|links to");
}

static Str without_checkbox(Str text) {
    return starts_with_any(text, "[x]|[X]|[ ]") ? str_trim(str_skip(text, 3)) : text;
}

bool skipping_is_filler(Arena *arena, const OutlineLine *line) {
    if (line->is_code) return false;
    Str text = without_checkbox(line->value);
    FoldedWords words = words_fold(arena, text);
    if (words.count == 0) return !line->label.len || line->opens || text.len;
    return is_bracketed(text) || (line->is_italic && is_instruction(words, text)) ||
           words_equal(words, "tbd|tbc|tba|todo|n a|na|none|to be determined|to be completed|xxx");
}

typedef struct {
    size_t headings, lines, unfilled, linking, finding_words;
} Census;

static Census take_census(Arena *arena, const Outline *outline) {
    Census census = {0};
    for (size_t i = 0; i < outline->lines.len; i++) {
        const OutlineLine *line = &outline->lines.items[i];
        census.headings += line->is_heading;
        census.linking += line->links_to_file;
        if (line->is_heading || line->is_table_header || line->is_wrapped) continue;
        FoldedWords words = words_fold(arena, line->value);
        bool unfilled = skipping_is_filler(arena, line) || words.count == 0 ||
                        (!line->is_code && is_instruction(words, line->value)) ||
                        words_contain(words_fold(arena, line->text), "yyyy|hh mm|xx xx");
        census.lines++;
        census.unfilled += unfilled;
        if (!unfilled && line->topics & (TOPIC_CAUSE | TOPIC_FACTORS | TOPIC_REMEDY))
            census.finding_words += words.count;
    }
    return census;
}

bool skipping_is_generic(Arena *arena, FoldedWords words) {
    return words_without(arena, words, GENERIC_WORDS "|" TEMPLATE_WORDS "|readme|index").count == 0;
}

static bool names_template(Arena *arena, FoldedWords words) {
    FoldedWords rest = words_without(arena, words, GENERIC_WORDS);
    return rest.count && words_without(arena, rest, TEMPLATE_WORDS).count == 0;
}

static bool is_template(Arena *arena, const Outline *outline, DocumentFile file, Census census) {
    if (census.headings >= 3 && census.unfilled == census.lines) return true;
    if (file.is_dated) return census.headings >= 3 && 5 * census.unfilled >= 4 * census.lines;
    FoldedWords title = words_fold(arena, outline->title);
    bool is_named = words_end_with(file.name, "template") || words_end_with(title, "template") ||
                    names_template(arena, title) || words_end_with(file.folder, "template*") ||
                    words_contain(file.name, "yyyy*");
    if (is_named && (census.unfilled || census.finding_words < SHORT_WORDS)) return true;
    return census.headings >= 2 && census.unfilled >= 2 && 2 * census.unfilled > census.lines;
}

static bool is_licence(Arena *arena, const Outline *outline, DocumentFile file) {
    FoldedWords name = words_without(arena, file.name, "mit|apache|bsd|gpl|third|party");
    if (words_equal(name, "license*|licence*|unlicense|copying|copyright|notice*")) return true;
    if (outline_topics(outline) & (TOPIC_CAUSE | TOPIC_FACTORS | TOPIC_TIMELINE)) return false;
    return words_contain(words_fold(arena, outline_text(arena, outline)),
                         "permission is hereby granted|redistribution and use in source|"
                         "terms and conditions for use reproduction|"
                         "everyone is permitted to copy and distribute");
}

static bool is_index(DocumentFile file, Census census) {
    bool is_list = census.linking >= FEWEST_LINKS && 2 * census.linking >= census.lines;
    if (is_list && census.finding_words < SHORT_WORDS) return true;
    // An incident with a folder of its own is often that folder's README.
    return words_equal(file.name, "readme|index|toc|contents|sidebar|navbar|summary|home") &&
           !file.is_dated && census.finding_words < 2 * (size_t)SHORT_WORDS;
}

Str skipping_reason(Arena *arena, const Outline *outline, DocumentFile file) {
    Census census = take_census(arena, outline);
    if (is_licence(arena, outline, file)) return STR("it is a licence");
    if (!(outline_topics(outline) & TOPIC_CAUSE && file.is_dated) &&
        words_equal(file.name, "changelog|changes|contributing|contributors|authors|security|"
                               "code of conduct|claude|agents")) {
        return STR("it is one of a project's standard files");
    }
    if (names_template(arena, file.name)) return STR("it is a template");
    if (is_index(file, census)) return STR("it is an index");
    if (is_template(arena, outline, file, census)) return STR("it is a template");
    return census.lines || outline->title.len ? STR("") : STR("it is empty");
}
