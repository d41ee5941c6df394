// kb/tools/filters.c: the filters of the team's tools, by file and by the fields that have facets.
#include "kb/fix/files.h"
#include "kb/index/reader.h"
#include "kb/record/paths.h"
#include "kb/tools/tools.h"
#include "mcp/arguments.h"

// Its value is blank unless the call filters by this field.
static Facet filter_of(const Call *call, const FieldSpec *spec) {
    if (spec->facet < FACET_FREE) return (Facet){0};
    return (Facet){spec->facet, str_trim(json_text(json_find(call->arguments, spec->key)))};
}

static Status file_filter(Call *call, const Corpus *corpus, Facet *filter) {
    Str path = path_normal(call->arena, call_text(call, "file"));
    bool is_absolute = starts_with_any(path, "/|~|../") || str_contains(path, STR(":/"));
    TRY(files_find(call->arena, corpus, path, is_absolute, filter));
    if (filter->value.len == 0) *filter = (Facet){FACET_PATH, str_is(path, ".") ? STR("") : path};
    return STATUS_OK;
}

Status filters_read(Call *call, FacetList *filters) {
    *filters = (FacetList){0};
    for (FieldId field = 0; field < FIELD_COUNT; field++) {
        Facet filter = filter_of(call, &record_fields[field]);
        facets_add(call->arena, filters, filter.kind, filter.value);
    }
    if (call_text(call, "file").len == 0) return STATUS_OK;
    Corpus corpus;
    Facet file;
    TRY(reader_open(call->transaction, &corpus));
    TRY(file_filter(call, &corpus, &file));
    facets_add(call->arena, filters, file.kind, file.value);
    return STATUS_OK;
}

Status filters_apply(Call *call, SearchRequest *request) {
    // Whoever asks by verdict wants the records that have it, duplicates above all.
    if (call_text(call, "verdict").len) request->collapse = false;
    return filters_read(call, &request->filter.facets);
}

Status filters_explain(Call *call, const Corpus *corpus, SearchNote *note) {
    if (corpus->live_count == 0) {
        buf_join(&note->text, " ", STR(EMPTY_KB_ADVICE));
        return STATUS_OK;
    }
    for (FieldId field = 0; field < FIELD_COUNT; field++) {
        Facet filter = filter_of(call, &record_fields[field]);
        if (filter.value.len)
            TRY(outcome_check_filter(call, corpus, record_fields[field].key, filter, note));
    }
    Facet file;
    TRY(file_filter(call, corpus, &file));
    return file.value.len ? outcome_check_filter(call, corpus, STR("file"), file, note) : STATUS_OK;
}
