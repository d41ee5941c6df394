#include "ingest/git/message.h"

#include "base/fold.h"
#include "base/hash.h"
#include "base/utf8.h"
#include "search/trace/log_pattern.h"
#include "search/trace/slices.h"

enum { MESSAGE_BYTES = 50000 };

// Such a line tells of people and tools, and not of the change.
static bool is_trailer(Str line) {
    if (starts_with_any(line, "(cherry picked from|See merge request ")) return true;
    if (str_starts_with(line, STR("# Conflicts:")) || str_starts_with(line, STR("#\t")))
        return true;
    if (str_contains(line, STR("Generated with [")) || str_is(line, "---------")) return true;
    Str name = str_head(line, str_find(line, STR(": ")));
    if (name.len == line.len || str_contains(name, STR(" "))) return false;
    Str key = FOLD_KEY(name);
    return (str_ends_with(key, STR("by")) && str_contains(name, STR("-"))) ||
           equals_any(key, "changeid|cc|gitsvnid|reviewedon|piperoriginrevid|fbshipitsourceid");
}

static Str without_trailers(Arena *arena, Str body) {
    Buf kept = {.arena = arena};
    while (body.len) {
        Str line = str_cut(&body, '\n');
        line.len -= str_ends_with(line, STR("\r"));
        if (is_trailer(line)) continue;
        buf_put(&kept, line);
        buf_byte(&kept, '\n');
    }
    return str_trim(buf_str(&kept));
}

static Str text_of(Json commit) {
    return str_trim(utf8_head(json_text_at(commit, "message"), MESSAGE_BYTES));
}

Message message_read(Arena *arena, Json commit) {
    Str text = text_of(commit);
    Str subject = str_trim(str_cut(&text, '\n'));
    return (Message){subject, without_trailers(arena, text)};
}

Str message_commit_id(Arena *arena, Json commit) {
    Str subject = str_trim(before_first(text_of(commit), "\n"));
    uint64_t hash = hash_bytes(json_get(commit, "email").text, 0);
    hash = hash_bytes(subject, hash_bytes(json_get(commit, "authored_at").text, hash));
    return str_format(arena, "git-%06x%06x", (unsigned)(hash >> 40), (unsigned)(hash & 0xFFFFFF));
}

Str message_picked_from(Json commit) {
    Str rest = after_text(text_of(commit), STR("\n(cherry picked from commit "));
    return take_hex_digits(&rest);
}

MergeMessage message_read_merge(Arena *arena, Json commit) {
    Message message = message_read(arena, commit);
    Str subject = message.subject;
    MergeMessage merge = {.own = message};
    Captures found = {0};
    if (pattern_match("Merge pull request \\#{#} from ~/$~|Merge pull request \\#{#} *from $~*|"
                      "Merged in $~ (pull request \\#{#})*|"
                      "Merge pull request '*' (\\#{#}) from $*|Merged PR {#}: *",
                      subject, &found)) {
        merge.number = found.subject;
    } else if (pattern_match("Merge branch '$*", subject, &found)) {
        Str request = before_first(after_text(text_of(commit), STR("\nSee merge request ")), "\n");
        merge.number = str_trim(after_last(request, "!"));
    }
    merge.is_pull_request = merge.number.len > 0;
    merge.branch = before_first(found.message, "' ");
    if (pattern_match("Merge pull request '{*}' (\\#*|Merged PR #: {*}$", subject, &found)) {
        merge.own.subject = found.subject;
    } else if (merge.is_pull_request || merge.branch.len) {
        merge.own.subject = str_trim(str_cut(&message.body, '\n'));
        merge.own.body = str_trim(message.body);
        if (str_is(merge.own.subject, "Conflicts:")) merge.own = (Message){0};
    }
    return merge;
}
