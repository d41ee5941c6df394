#include "base/json_write.h"

#include "base/scan.h"


static void write_escape(Buf *out, unsigned char byte) {
    static const char letters[] = {['\b'] = 'b', ['\t'] = 't', ['\n'] = 'n', ['\f'] = 'f',
                                   ['\r'] = 'r', ['"'] = '"',  ['\\'] = '\\'};
    if (letters[byte]) {
        buf_bytes(out, (char[]){'\\', letters[byte]}, 2);
    } else {
        const char *hex = "0123456789abcdef";
        buf_bytes(out, (char[]){'\\', 'u', '0', '0', hex[byte >> 4], hex[byte & 15]}, 6);
    }
}

static void write_string(Buf *out, Str text) {
    buf_reserve(out, text.len + text.len / 4 + 2);
    buf_byte(out, '"');
    for (;;) {
        size_t plain = scan_plain_json(text);
        buf_bytes(out, text.ptr, plain);
        if (plain == text.len) break;
        write_escape(out, (unsigned char)text.ptr[plain]);
        text = str_skip(text, plain + 1);
    }
    buf_byte(out, '"');
}

static void break_line(Buf *out, JsonLayout layout, size_t depth) {
    if (layout == JSON_COMPACT) return;
    buf_byte(out, '\n');
    while (depth--) buf_put(out, STR("  "));
}

static void write_value(Buf *out, const Json *value, JsonLayout layout, size_t depth) {
    if (value->type == JSON_STRING) {
        write_string(out, value->text);
    } else if (value->type == JSON_NUMBER) {
        buf_put(out, value->text);
    } else if (value->type < JSON_NUMBER) {
        buf_put(out, str_from(json_is_nothing(*value) ? "null" : json_type_name(*value)));
    } else {
        bool object = value->type == JSON_OBJECT;
        buf_byte(out, object ? '{' : '[');
        for (size_t i = 0; i < value->members.len; i++) {
            if (i) buf_byte(out, ',');
            break_line(out, layout, depth + 1);
            if (object) {
                write_string(out, value->members.items[i].key);
                buf_put(out, layout == JSON_COMPACT ? STR(":") : STR(": "));
            }
            write_value(out, &value->members.items[i].value, layout, depth + 1);
        }
        if (value->members.len) break_line(out, layout, depth);
        buf_byte(out, object ? '}' : ']');
    }
}

void json_write(Buf *out, Json value, JsonLayout layout) { write_value(out, &value, layout, 0); }

Str json_to_text(Arena *arena, Json value, JsonLayout layout) {
    Buf out = {.arena = arena};
    json_write(&out, value, layout);
    return buf_str(&out);
}
