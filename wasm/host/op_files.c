// host/op_files.c: the command's conversions of files, which need no knowledge base.
#include "host/operation.h"
#include "ingest/git/changes.h"
#include "ingest/tracker/remote.h"
#include "kb/routes/tabulate.h"

static Json unless_empty(Str text) { return json_filled(json_string(text)); }

Status op_begin_file(Operation *op) {
    Str error = converter_start(&op->app->converter, op->head);
    return op_give(op, JSON_OBJECT_OF(op->arena, {"error", unless_empty(error)}));
}

Status op_convert(Operation *op) {
    Batch batch;
    TRY(converter_feed(&op->app->converter, op->arena, op->input.body, op_flag(op, "last"),
                       &batch));
    op->output->body = buf_str(&batch.lines);
    return op_give(op, JSON_OBJECT_OF(op->arena, {"format", unless_empty(batch.format)},
                                      {"mapping", batch.mapping}, {"paging", batch.paging},
                                      {"rows", batch.rows}, {"members", batch.members},
                                      {"problems", batch.problems}, {"warnings", batch.warnings},
                                      {"repeats", json_count(op->arena, batch.repeats)},
                                      {"skipped", unless_empty(batch.skipped)},
                                      {"refusal", unless_empty(batch.refusal)}));
}

Status op_remote(Operation *op) {
    Remote remote = remote_read(op->arena, op_text(op, "address"));
    return op_give(op, JSON_OBJECT_OF(op->arena, {"origin", json_string(remote.origin)},
                                      {"repository", json_string(remote.repository)}));
}

Status op_find_changes(Operation *op) {
    Str commits = op->input.body;
    Str *lines = &op->output->body;
    TRY(op_flag(op, "links")
            ? changes_link(op->arena, commits, lines)
            : changes_find(op->arena, commits, (size_t)op_number(op, "known"), lines));
    return op_give(op, json_of(JSON_OBJECT));
}

Status op_tabulate(Operation *op) {
    TRY(tabulate_lines(op->arena, op->input.body, op_flag(op, "header"), &op->output->body));
    return op_give(op, json_of(JSON_OBJECT));
}
