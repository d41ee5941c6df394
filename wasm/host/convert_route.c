#include "host/convert_route.h"

#include "base/number.h"
#include "base/uri.h"
#include "ingest/git/changes.h"
#include "ingest/table/converter.h"

Status convert_answer(const Kb *kb, Call *call, Str query, Str body) {
    (void)kb;
    if (uri_flag(query, "links")) return changes_link(call->arena, body, &call->text);
    Str known = uri_parameter(query, "known");
    double count = 0;
    if (known.len &&
        (!str_is_digits(known) || !number_parse(known, &count) || count > (double)body.len))
        return call_refuse(call, STR("known must count some of the commits"));
    if (known.len) return changes_find(call->arena, body, (size_t)count, &call->text);
    Converter converter = {0};
    Batch batch = {0};
    converter_start(&converter, json_of(JSON_OBJECT));
    Status status = converter_feed(&converter, call->arena, body, true, &batch);
    Str flaw =
        batch.refusal.len ? batch.refusal : json_text_at(json_at(batch.problems, 0), "cause");
    call->text = str_copy(call->arena, flaw.len ? flaw : buf_str(&batch.lines));
    converter_free(&converter);
    return status == STATUS_OK && flaw.len ? call_refuse(call, call->text) : status;
}
