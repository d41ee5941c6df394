#include "ingest/git/reverts.h"

#include "ingest/git/commit_kind.h"
#include "kb/record/change_names.h"
#include "search/trace/slices.h"

enum { MOST_REVERTED = 20 };

static Str without_marks(Str word) {
    while (word.len && !ascii_is_alnum(word.ptr[0])) word = str_skip(word, 1);
    while (word.len && !ascii_is_alnum(word.ptr[word.len - 1])) word.len--;
    return word;
}

// Only a line that opens so tells a fact: "This partly reverts" and "Do not revert" do not.
static void read_line(Arena *arena, Str line, Json *names) {
    bool reverts = false;
    for (line = str_trim(line); line.len && names->members.len < MOST_REVERTED;) {
        Str written = take_token(&line);
        Str word = without_marks(written);
        if (str_starts_with(written, STR("\""))) return;
        if (equals_any_blind(word, "revert|reverts|reverted|reverting")) {
            reverts = true;
        } else if (reverts && has_digit(word) &&
                   !change_name_is_empty(change_name_read(arena, word))) {
            json_push(arena, names, json_string(word));
        } else if (!equals_any_blind(word, reverts ? "commit|commits|and" : "this") && word.len) {
            return;
        }
    }
}

void reverts_find(Arena *arena, Message message, Json *names) {
    read_line(arena, message.subject, names);
    while (message.body.len) read_line(arena, str_cut(&message.body, '\n'), names);
}

Str reverts_subject(Str subject) {
    if (!commit_is_revert(subject) ||
        !str_starts_with(str_trim(str_skip(subject, strlen("revert "))), STR("\"")))
        return STR("");
    return before_last(after_text(subject, STR("\"")), "\"");
}
