#include "ingest/git/references.h"

#include "base/fold.h"
#include "ingest/tracker/forge_id.h"
#include "search/trace/slices.h"

enum { MOST_REFERENCES = 20, REFERENCE_BYTES = 160 };

// What the words before a reference say of it.
typedef enum { SENSE_NONE, SENSE_NAMES, SENSE_CLOSES, SENSE_FIXES, SENSE_REFERS } Sense;

typedef struct {
    Arena *arena;
    ReferenceRules rules;
    References found;
} Finding;

bool references_is_key(Str word) {
    Str number = word;
    Str project = str_cut(&number, '-');
    for (size_t i = 0; i < project.len; i++) {
        char c = project.ptr[i];
        if (!ascii_is_upper(c) && !(i && (ascii_is_digit(c) || c == '_'))) return false;
    }
    return project.len >= 2 && number.len && str_is_digits(number) &&
           !equals_any(project, "UTF|UCS|SHA|ISO|RFC|AES|RSA|CRC|TLS|HTTP|PEP|ES|CP|IEEE|ECMA|X86");
}

static Str without_marks(Str word) {
    while (word.len && !ascii_is_alnum(word.ptr[0]) && word.ptr[0] != '#') word = str_skip(word, 1);
    while (word.len && !ascii_is_alnum(word.ptr[word.len - 1])) word.len--;
    return word;
}

static void add(Finding *finding, Str id, Sense sense) {
    References *found = &finding->found;
    if (found->mentioned.keys.len >= MOST_REFERENCES) return;
    strset_add(&found->mentioned, id);
    if (sense == SENSE_NONE || sense == SENSE_REFERS) return;
    strset_add(&found->addressed, id);
    found->closes |= sense == SENSE_CLOSES;
    found->fixes |= sense == SENSE_FIXES;
}

// Returns whether the word is a reference. `counts` tells that a number alone is one.
static bool take_reference(Finding *finding, Str word, bool counts, Sense sense) {
    if (word.len > REFERENCE_BYTES) return false;
    if (str_equal_blind(str_head(word, 3), STR("gh-"))) {
        word = str_skip(word, 3);
        counts = true;
    }
    if (str_contains(word, STR("/browse/"))) word = after_text(word, STR("/browse/"));
    if (references_is_key(word)) {
        add(finding, word, sense);
        return true;
    }
    Str number = str_skip(word, str_starts_with(word, STR("#")));
    bool is_number = number.len && str_is_digits(number) && (counts || number.len < word.len);
    bool is_full = str_contains(word, STR("/")) && ascii_is_digit(word.ptr[word.len - 1]) &&
                   !str_contains(word, STR("merge_requests"));
    if (!is_number && !is_full) return false;
    Str id = forge_issue_id(finding->arena, finding->rules.repository, word);
    if (is_full && !str_contains(word, STR("#")) && !str_contains(word, STR("://"))) return false;
    if (id.len) add(finding, id, sense);
    if (is_number && (!id.len || finding->rules.bare_numbers)) add(finding, number, sense);
    return id.len || is_number;
}

static Sense sense_after(Str key, Sense before, bool starts_line) {
    if (equals_any(key, "see|refs|ref|references|related|relates|re|cf|after|since|from|introduced|"
                        "regression|caused|broken|followup|follow|part|partially|partial|towards|"
                        "not|doesnt|like|unlike|similar|reverts|revert|reopens|blocks|needs|"
                        "relatedbug|partialbug")) {
        return SENSE_REFERS;
    }
    bool is_link =
        equals_any(key, "and|or|to|of|in|by|up|for|the|also|issue|issues|bug|bugs|ticket");
    if (before == SENSE_REFERS && (is_link || equals_any(key, "fix|fixes|fixed|close|resolve")))
        return before;
    if (equals_any(key, "fix|fixes|fixed|fixing|closesbug|fixesbug|resolvesbug|fixesissue|bugfix"))
        return SENSE_FIXES;
    if (equals_any(key, "close|closes|closed|closing|resolve|resolves|resolved|resolving"))
        return SENSE_CLOSES;
    if (starts_line && equals_any(key, "jira|ticket|issue|bug|bugzilla|linear|jiraid|bugid"))
        return SENSE_NAMES;
    return is_link && !equals_any(key, "in|by|of") ? before : SENSE_NONE;
}

static Str take_word(Str *rest) {
    size_t len = 0;
    while (len < rest->len && !ascii_is_one_of(rest->ptr[len], " \t,;()[]")) {
        // As in "Fixes:#12", but not in an address.
        if (rest->ptr[len] == ':' && !str_starts_with(str_skip(*rest, len), STR("://"))) break;
        len++;
    }
    Str word = str_head(*rest, len);
    *rest = str_skip(*rest, len + 1);
    return word;
}

// A reference has the sense `usual` unless the words before it give another.
static void read_line(Finding *finding, Str line, Sense usual) {
    Sense sense = SENSE_NONE;
    bool counts = false;
    for (size_t place = 0; line.len;) {
        Str written = take_word(&line);
        Str word = without_marks(written);
        if (word.len == 0) continue;
        // A line of nothing but a reference is a trailer.
        bool stands_alone = place == 0 && without_marks(line).len == 0;
        Sense own = usual == SENSE_REFERS ? usual
                    : sense               ? sense
                    : stands_alone        ? SENSE_NAMES
                                          : usual;
        bool is_reference = take_reference(finding, word, counts, own);
        Str key = FOLD_KEY(word);
        counts = equals_any(key, "bug|issue|ticket|closesbug|fixesbug");
        if (!is_reference) sense = sense_after(key, sense, place == 0);
        if (str_ends_with(written, STR("."))) sense = SENSE_NONE;
        place++;
    }
}

References references_find(Arena *arena, Str subject, Str body, ReferenceRules rules) {
    Finding finding = {
        arena, rules, {.addressed = {.arena = arena}, .mentioned = {.arena = arena}}};
    read_line(&finding, subject, rules.subject_is_quoted ? SENSE_REFERS : SENSE_NAMES);
    while (body.len) read_line(&finding, str_cut(&body, '\n'), SENSE_NONE);
    return finding.found;
}
