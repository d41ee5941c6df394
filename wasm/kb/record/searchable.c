#include "kb/record/searchable.h"

#include "base/utf8.h"
#include "kb/record/bots.h"
#include "kb/record/change_names.h"
#include "kb/record/change_texts.h"
#include "kb/record/chunks.h"
#include "kb/record/git_change.h"
#include "kb/record/identity.h"
#include "kb/record/paths.h"
#include "kb/record/reports.h"
#include "kb/record/reused_id.h"
#include "kb/record/source.h"
#include "search/text/condense.h"
#include "search/text/feedback_facets.h"
#include "search/text/frame_facets.h"
#include "search/text/line_facets.h"
#include "search/text/pasted.h"
#include "search/text/template.h"
#include "search/trace/plain.h"

// A pasted dump must not cost the index more than a hundred tickets do.
enum { FIELD_SEARCHED_BYTES = 200000, RECORD_SEARCHED_BYTES = 500000 };

typedef struct {
    Arena *arena;
    Document document;
    size_t budget;
} Writing;

static void add_text(Writing *writing, Field field, Str text, size_t *field_budget) {
    text = utf8_head(text, MIN(*field_budget, writing->budget));
    *field_budget -= text.len;
    writing->budget -= text.len;
    text = template_without_comments(writing->arena, without_colours(writing->arena, text));
    document_add_text(writing->arena, &writing->document, field, text);
}

// What bots write is the same on every ticket.
static Str human_text(Json comment) {
    return bots_wrote(comment) ? STR("") : record_comment_text(comment);
}

// A tracker's workaround, and its components beyond the first.
static void add_imported_fields(Writing *writing, const Record *record) {
    Json custom = record->values[FIELD_CUSTOM_FIELDS];
    size_t budget = FIELD_SEARCHED_BYTES;
    add_text(writing, INDEX_BODY, json_text_at(custom, "workaround"), &budget);
    Json components = json_get(custom, "components");
    for (size_t i = 0; components.type == JSON_ARRAY && i < components.members.len; i++) {
        Str name = json_text(json_at(components, i));
        if (str_equal_blind(name, record_text(record, FIELD_COMPONENT))) continue;
        facets_add(writing->arena, &writing->document.facets, FACET_COMPONENT, name);
        add_text(writing, INDEX_BODY, name, &budget);
    }
}

static void add_trace_source(Arena *arena, TraceSources *sources, Str text, size_t *budget) {
    text = utf8_head(text, *budget);
    *budget -= text.len;
    VEC_PUSH(arena, &sources->texts, text);
}

static TraceSources trace_sources_of(Arena *arena, const Record *record) {
    static const FieldId pasted[] = {FIELD_DESCRIPTION, FIELD_ERROR_MESSAGE, FIELD_SIGNATURE};
    TraceSources sources = {.title =
                                utf8_head(record_text(record, FIELD_SUMMARY), FIELD_SEARCHED_BYTES),
                            .type = record_text(record, FIELD_ERROR_TYPE),
                            .list = record_text(record, FIELD_SIGNATURE)};
    for (size_t i = 0; i < COUNT_OF(pasted); i++) {
        add_trace_source(arena, &sources, record_text(record, pasted[i]),
                         &(size_t){FIELD_SEARCHED_BYTES});
    }
    Json comments = record_comments(record);
    for (size_t i = 0, budget = FIELD_SEARCHED_BYTES; i < comments.members.len; i++)
        add_trace_source(arena, &sources, human_text(json_at(comments, i)), &budget);
    return sources;
}

// Keys follow the order of storing, which a restore or another import changes. This follows from
// the id alone, and rises with its final number, so that a project's earlier ticket comes first.
static uint32_t tiebreak_of(Arena *arena, Str id) {
    size_t stem = id.len;
    while (stem && ascii_is_digit(id.ptr[stem - 1])) stem--;
    uint64_t number = 0;
    for (size_t i = stem; i < id.len; i++) number = 10 * number + (uint64_t)(id.ptr[i] - '0');
    return (uint32_t)(identity_hash(arena, str_head(id, stem)) % INT32_MAX + number);
}

static void add_questions(Arena *arena, const Record *record, Document *document) {
    Reports reports = {0};
    Record present = reused_id_present(arena, record);
    reports_read(arena, &present, &reports);
    for (size_t i = 0; i < reports.len; i++) {
        const Report *report = &reports.items[i];
        if (report_judges_question(report))
            VEC_PUSH(arena, &document->questions,
                     (JudgedQuestion){report->description, report->kind == REPORT_WORKED});
    }
}

Document record_text_document(Arena *arena, const Record *record, uint32_t key) {
    Writing writing = {.arena = arena, .document = {.key = key}, .budget = RECORD_SEARCHED_BYTES};
    Document *document = &writing.document;
    bool is_change = record_is_change(record);
    for (FieldId field = 0; field < FIELD_COUNT; field++) {
        const FieldSpec *spec = &record_fields[field];
        Json value = record->values[field];
        if (spec->facet) facets_add(arena, &document->facets, spec->facet, value.text);
        if (spec->field == UNSEARCHED || (is_change && change_texts_cover(record, field))) continue;
        size_t budget = FIELD_SEARCHED_BYTES;
        add_text(&writing, (Field)spec->field, value.text, &budget);
        for (size_t i = 0; i < value.members.len; i++) {
            add_text(&writing, (Field)spec->field, json_at(value, i).text, &budget);
        }
    }
    if (is_change) change_texts_add(arena, record, document);
    add_imported_fields(&writing, record);
    // The fix is often told only there.
    Json comments = record_comments(record);
    for (size_t i = comments.members.len, budget = FIELD_SEARCHED_BYTES; i-- > 0;) {
        add_text(&writing, INDEX_EXTRA, human_text(json_at(comments, i)), &budget);
    }
    add_questions(arena, record, document);
    document->title = utf8_head(record_text(record, FIELD_SUMMARY), FIELD_SEARCHED_BYTES);
    document->report = utf8_head(record_text(record, FIELD_DESCRIPTION), FIELD_SEARCHED_BYTES);
    document->values[VALUE_CREATED_AT] = record_number(record, FIELD_CREATED_AT);
    document->values[VALUE_RESOLUTION_HOURS] = record_resolution_hours(record);
    return *document;
}

Document record_document(Arena *arena, const Record *record, uint32_t key) {
    Document document = record_text_document(arena, record, key);
    line_facets_add(arena, record_text(record, FIELD_DESCRIPTION), &document.facets);
    // A team's routine sentences greet a ticket, or close it.
    enum { LAST_COMMENTS = 3 };
    Json comments = record_comments(record);
    for (size_t i = 0; i < comments.members.len; i++) {
        if (i == 0 || i + LAST_COMMENTS >= comments.members.len)
            sentence_facets_add(arena, human_text(json_at(comments, i)), &document.facets);
    }
    Traces traces = {0};
    TraceSources sources = trace_sources_of(arena, record);
    document.traces = profiles_and_traces(arena, &sources, &traces);
    frame_facets_add(arena, document.traces, &document.facets);
    // A filter finds the exception of a pasted trace, though the stored field stays as it was sent.
    if (traces.len && str_trim(record_text(record, FIELD_ERROR_TYPE)).len == 0) {
        facets_add(arena, &document.facets, FACET_ERROR, traces.items[0].type);
    }
    if (document.questions.len) VEC_PUSH(arena, &document.facets, ANY_FEEDBACK);
    for (size_t i = 0; i < document.questions.len; i++)
        feedback_facets_add(arena, word_set_of(arena, document.questions.items[i].text),
                            &document.facets);
    Json former_ids = source_read(json_get(record->origin, "source")).former_ids;
    for (size_t i = 0; i < former_ids.members.len; i++)
        facets_add(arena, &document.facets, FACET_ID, json_at(former_ids, i).text);
    document.tiebreak = tiebreak_of(arena, record_text(record, FIELD_TICKET_ID));
    Record present = reused_id_present(arena, record);
    change_add_facets(arena, record, &document.facets);
    paths_add_facets(arena, &present, &document.facets);
    document.identity = record_identity(arena, &present);
    return document;
}

static void add_excerpt(Buf *text, const Record *record, FieldId field, size_t bytes) {
    Str whole = utf8_head(record_text(record, field), FIELD_SEARCHED_BYTES);
    buf_join(text, "\n", utf8_head(str_trim(log_excerpt_of(text->arena, whole).salient), bytes));
}

// As a query is read, so that the encoder spends none of its few tokens on markup or a template.
static void add_description(Buf *text, const Record *record) {
    Str whole = utf8_head(record_text(record, FIELD_DESCRIPTION), FIELD_SEARCHED_BYTES);
    Str salient = str_trim(pasted_read(text->arena, whole).excerpt.salient);
    buf_join(text, "\n", utf8_head(salient, EMBEDDING_PART_BYTES));
}

// A change has only one account of itself, and a history has many changes, so it is one part.
static EmbeddingInput change_embedding_input(Arena *arena, const Record *record) {
    Buf text = {.arena = arena};
    Str summary = record_text(record, FIELD_SUMMARY);
    if (!str_contains(record_text(record, FIELD_FIX_DESCRIPTION), summary))
        add_excerpt(&text, record, FIELD_SUMMARY, 400);
    add_excerpt(&text, record, FIELD_FIX_DESCRIPTION, 400);
    Str cause = record_text(record, FIELD_ROOT_CAUSE);
    if (!str_contains(buf_str(&text), cause)) add_excerpt(&text, record, FIELD_ROOT_CAUSE, 200);
    return embedding_input_of(buf_str(&text), STR(""), STR(""), STR(""));
}

// A query tells of symptoms, so those open the input, the short fields before the description.
EmbeddingInput record_embedding_input(Arena *arena, const Record *record) {
    if (record_is_change(record)) return change_embedding_input(arena, record);
    Buf opening = {.arena = arena};
    Buf title = {.arena = arena};
    Buf findings = {.arena = arena};
    add_excerpt(&title, record, FIELD_SUMMARY, 400);
    add_excerpt(&findings, record, FIELD_ROOT_CAUSE, 400);
    add_excerpt(&findings, record, FIELD_FIX_DESCRIPTION, 400);
    buf_put(&opening, buf_str(&title));
    add_excerpt(&opening, record, FIELD_ERROR_MESSAGE, 150);
    add_description(&opening, record);
    add_excerpt(&opening, record, FIELD_ROOT_CAUSE, 400);
    if (opening.len == 0) add_excerpt(&opening, record, FIELD_ERROR_TYPE, 150);
    if (opening.len == 0) opening = findings;
    Str condensed = condense_if_long(arena, buf_str(&title), buf_str(&opening));
    EmbeddingInput input =
        embedding_input_of(condensed, buf_str(&title), buf_str(&findings), STR(""));
    input.chunks = record_chunks(arena, record);
    return input;
}

size_t record_searchable_length(Arena *arena, const Record *record) {
    static const FieldId fields[] = {
        FIELD_ERROR_TYPE,     FIELD_ERROR_MESSAGE,   FIELD_ERROR_CODE,  FIELD_SIGNATURE,
        FIELD_ROOT_CAUSE,     FIELD_FIX_DESCRIPTION, FIELD_SUMMARY,     FIELD_DESCRIPTION,
        FIELD_AFFECTED_CLASS, FIELD_AFFECTED_METHOD, FIELD_DEFECT_TYPE, FIELD_VERDICT,
        FIELD_COMPONENT,      FIELD_PRODUCT,         FIELD_LABELS,      FIELD_TAGS};
    Buf text = {.arena = arena};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        Json value = record->values[fields[i]];
        Buf items = {.arena = arena};
        for (size_t j = 0; j < value.members.len; j++) {
            if (j) buf_byte(&items, ' ');
            buf_put(&items, json_at(value, j).text);
        }
        buf_join(&text, "\n", value.type == JSON_ARRAY ? buf_str(&items) : value.text);
    }
    return utf8_count(str_trim(buf_str(&text)));
}
