#include "ingest/table/converter.h"

#include "ingest/table/backup.h"

enum { SNIFFED_BYTES = 4096 };

Str converter_start(Converter *converter, Json options) {
    arena_free(&converter->arena);
    items_free(&converter->items);
    *converter = (Converter){.seen = converter->seen};
    Arena *arena = &converter->arena;
    converter->pending.arena = converter->sheet.arena = converter->remarks.arena = arena;
    options = json_copy(arena, options);
    Json map = json_get(options, "map");
    Str order = json_text_at(options, "dateOrder");
    converter->options =
        (ImportOptions){.map = map,
                        .date_order = str_is(order, "dmy")   ? DATE_DAY_FIRST
                                      : str_is(order, "mdy") ? DATE_MONTH_FIRST
                                                             : DATE_ORDER_UNKNOWN,
                        .zone = json_text_at(options, "zone"),
                        .repository = json_text_at(options, "repository"),
                        .site = json_text_at(options, "site"),
                        .includes_restricted = json_flag_at(options, "includeRestricted")};
    if (order.len && !converter->options.date_order) return STR("--date-order must be dmy or mdy");
    Str zoned = str_format(arena, "2024-01-01 00:00 CST %.*s", STR_ARG(converter->options.zone));
    if (converter->options.zone.len &&
        date_parse(zoned, DATE_ORDER_UNKNOWN, &(double){0}) != DATE_READ)
        return STR("--zone must be an offset, such as UTC-6 or UTC+5:30");
    for (size_t i = 0; i < map.members.len; i++) {
        Str name = json_text(json_at(map, i));
        if (role_named(name) != ROLE_UNKNOWN) continue;
        return str_format(
            arena,
            "--map names the field \"%.*s\"; use a record's field, such as summary, or "
            "status, resolution, comment, workaround, url, duplicate_of, custom_fields or ignore",
            STR_ARG(name));
    }
    return STR("");
}

static Str refusal_of(Str text) {
    if (str_trim(text).len == 0) return STR("it is empty");
    if (str_starts_with(str_trim(text), STR("```")))
        return STR("it is inside a Markdown fence; remove its first and last lines");
    Str rest = str_trim(text);
    Str first_line = str_cut(&rest, '\n');
    if (starts_with_any(first_line, "//|#") && starts_with_any(str_trim(rest), "[|{"))
        return STR("it starts with a comment, which JSON does not allow; remove that line");
    if (str_starts_with(str_trim(text), STR("<")))
        return STR("it is HTML or XML; export tickets as CSV or JSON, and a document as Markdown");
    return STR("");
}

static void sniff(Converter *converter, Batch *batch) {
    Str text = buf_str(&converter->pending);
    batch->refusal = refusal_of(text);
    Str start = str_trim(text);
    bool listed = str_starts_with(start, STR("["));
    Str item = start;
    while (str_starts_with(item, STR("["))) item = str_trim(str_skip(item, 1));
    bool is_json =
        str_starts_with(item, STR("{")) || (listed && (item.len == 0 || item.ptr[0] == ']'));
    converter->syntax = is_json ? SYNTAX_ITEMS : SYNTAX_SHEET;
    size_t first_return = str_find(text, STR("\r"));
    converter->lone_returns =
        first_return + 1 < str_find(text, STR("\n")) && first_return < text.len;
}

static void tell_remarks(const Converter *converter, Batch *batch) {
    const Remarks *remarks = &converter->remarks;
    backup_finish(batch);
    StrList warnings = remarks_warnings(remarks, batch->arena);
    for (size_t i = 0; i < warnings.len; i++)
        batch_add_warning(batch, 0, (Flaw){.cause = warnings.items[i]});
    const Items *items = &converter->items;
    if (items->pages.page_count && !batch->refusal.len) {
        batch->paging =
            JSON_OBJECT_OF(batch->arena, {"count", json_count(batch->arena, items->row)},
                           {"total", json_count(batch->arena, items->pages.total)},
                           {"hasLast", json_bool(items->pages.has_last)});
        return;
    }
    const Format *format = converter->syntax == SYNTAX_SHEET
                               ? converter->sheet.layout.format
                               : converter->items.issues.layout.format;
    if (!format || !format->usual_limit || remarks->ticket_count != format->usual_limit) return;
    Str cause = str_format(batch->arena,
                           "it holds exactly %zu tickets, where this kind of export stops unless "
                           "told otherwise; the tracker may have more",
                           format->usual_limit);
    batch_add_warning(batch, 0, (Flaw){.cause = cause});
}

Status converter_feed(Converter *converter, Arena *arena, Str piece, bool last, Batch *batch) {
    *batch = (Batch){.arena = arena,
                     .options = &converter->options,
                     .seen = &converter->seen,
                     .remarks = &converter->remarks,
                     .lines = {.arena = arena},
                     .rows = json_of(JSON_ARRAY),
                     .members = json_of(JSON_ARRAY),
                     .problems = json_of(JSON_ARRAY),
                     .warnings = json_of(JSON_ARRAY)};
    Buf *pending = &converter->pending;
    if (!pending->arena) return STATUS_INVALID;
    buf_put(pending, piece);
    if (!converter->syntax && (last || pending->len >= SNIFFED_BYTES)) sniff(converter, batch);
    for (size_t i = 0; converter->lone_returns && i < pending->len; i++) {
        if (pending->ptr[i] == '\r') pending->ptr[i] = '\n';
    }
    Str text = buf_str(pending);
    if (converter->syntax == SYNTAX_ITEMS) items_read(&converter->items, batch, &text, last);
    if (converter->syntax == SYNTAX_SHEET && !batch->refusal.len)
        sheet_read(&converter->sheet, batch, &text, last);
    if (text.len) memmove(pending->ptr, text.ptr, text.len);
    pending->len = text.len;
    if (last || batch->refusal.len) tell_remarks(converter, batch);
    TRY(arena_status(&converter->arena));
    return arena_status(arena);
}

void converter_free(Converter *converter) {
    seen_tickets_free(&converter->seen);
    arena_free(&converter->arena);
    items_free(&converter->items);
    *converter = (Converter){0};
}
