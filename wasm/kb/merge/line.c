// kb/merge/line.c: one line of an import, from its text to its conclusion.
#include "base/json_parse.h"
#include "kb/merge/batch.h"
#include "kb/merge/commit_line.h"
#include "kb/merge/history.h"
#include "kb/merge/identify.h"
#include "kb/merge/rename.h"
#include "kb/merge/withdrawal.h"
#include "kb/record/salvage.h"

static Status import_record(Import *import, ImportLine *line) {
    Identified identified;
    TRY(identify_line(import, line, &identified));
    if (!identified.may_store) return STATUS_OK;
    if (identified.twin.key) TRY(rename_absorb(import, line, &identified.twin));
    if (identified.new_id.len) TRY(rename_ticket(import, line, identified.new_id));
    if (json_flag_at(line->note, "gone")) return withdrawal_delete(import, line);
    if (json_flag_at(line->note, "restricted")) return withdrawal_restrict(import, line);
    if (line->incoming.source == SOURCE_TRACKER) TRY(identify_links(import, line));
    Json marked = withdrawal_take_marked(import->txn->arena, line);
    if (!line->latest.key) {
        TRY(import_new(import, line));
        return withdrawal_hide_comments(import, line, marked);
    }
    TRY(withdrawal_hide_comments(import, line, marked));
    bool may_return = line->latest.json.len == 0 && line->incoming.source == SOURCE_TRACKER;
    return may_return ? withdrawal_undo(import, line) : import_over(import, line);
}

static RecordSource source_of(Arena *arena, const ImportLine *line) {
    if (line->incoming.source == SOURCE_FILE) return (RecordSource){0};
    RecordSource source = record_source(arena, line->record);
    if (line->incoming.source == SOURCE_COPY) return source;
    RecordSource told = source_read(line->note);
    source_update(&source, &told);
    source.former_ids = told.former_ids;
    return source;
}

Status import_line(Import *import, Str text) {
    Arena *arena = import->txn->arena;
    ImportLine line = {.record = arena_alloc(arena, 1, sizeof(Record))};
    Str problem = {0};
    StrList moved = {0};
    if (!line.record || json_parse(arena, text, &line.object, &problem) == STATUS_NO_MEMORY)
        return STATUS_NO_MEMORY;
    if (!json_get(line.object, "ticket_id").type) {
        if (json_get(line.object, SOURCE_KEY).type) return import_source(import, &line);
        if (json_get(line.object, USAGE_KEY).type) return import_usage(import, &line);
    }
    if (problem.len == 0) problem = salvage_record(arena, line.object, line.record, &moved);
    if (problem.len) return import_conclude(import, &line, FAILED, problem);
    line.ticket_id = record_text(line.record, FIELD_TICKET_ID);
    line.note = salvage_import_note(arena, line.object, line.record);
    problem = incoming_read(arena, line.record, line.note, &line.incoming);
    if (problem.len) return import_conclude(import, &line, FAILED, problem);
    line.source = source_of(arena, &line);
    for (size_t i = 0; i < moved.len; i++) {
        import_warn(import, &line,
                    str_format(arena, "%.*s could not be read, and is kept in custom_fields",
                               STR_ARG(moved.items[i])));
    }
    if (is_history_line(&line)) return import_history(import, &line);
    bool done = false;
    TRY(commit_line_apply(import, &line, &done));
    return done ? STATUS_OK : import_record(import, &line);
}
