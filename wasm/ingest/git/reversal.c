#include "ingest/git/reversal.h"

#include "search/trace/slices.h"

// A long line tells more than a short one, up to a point.
enum { MOST_WEIGHT = 40 };

static bool has(const StrSet *set, Str key) { return strset_find(set, key) != STRSET_ABSENT; }
static size_t line_weight(CodeLine line) { return MIN(line.key.len, MOST_WEIGHT); }
static bool is_most(size_t part, size_t whole) { return part && 3 * part >= 2 * whole; }

// Of the lines that are `among` those keys, or without it of all.
static size_t weight(CodeLines lines, const StrSet *among) {
    size_t sum = 0;
    for (size_t i = 0; i < lines.len; i++) {
        if (!among || has(among, lines.items[i].key)) sum += line_weight(lines.items[i]);
    }
    return sum;
}

static size_t edit_weight(const Edit *edit) {
    return weight(edit->removed, NULL) + weight(edit->added, NULL);
}

static bool has_word(CodeLines lines, Str word, const StrSet *restored) {
    for (size_t i = 0; i < lines.len; i++) {
        if (str_contains(lines.items[i].key, word) && !has(restored, lines.items[i].key))
            return true;
    }
    return false;
}

// Whether one edit adds most of the line's words, other than by restoring what the commit removed.
static bool is_rewritten(const Edits *change, const Edits *commit, CodeLine line) {
    for (size_t i = 0; i < change->all.len; i++) {
        CodeLines added = change->all.items[i].added;
        size_t all = 0;
        size_t found = 0;
        for (Str rest = line.text; added.len && rest.len;) {
            size_t len = 0;
            while (len < rest.len && is_name_char(rest.ptr[len])) len++;
            all += len > 0;
            found += len && has_word(added, str_head(rest, len), &commit->removed);
            rest = str_skip(rest, len + 1);
        }
        if (found && 2 * found >= all) return true;
    }
    return false;
}

// Of the lines that the commit added, and that are gone for good.
static size_t lost_weight(const Edits *change, const Edits *commit, CodeLines removed) {
    size_t sum = 0;
    for (size_t i = 0; i < removed.len; i++) {
        CodeLine line = removed.items[i];
        if (has(&commit->added, line.key) && !is_rewritten(change, commit, line))
            sum += line_weight(line);
    }
    return sum;
}

static bool is_same_place(const Edit *edit, const Edits *commit) {
    for (size_t i = 0; i < commit->all.len; i++) {
        const Edit *other = &commit->all.items[i];
        if ((edit->above.len && str_equal(edit->above, other->above)) ||
            (edit->below.len && str_equal(edit->below, other->below)))
            return true;
    }
    return false;
}

// How much of the commit one edit undoes. Lines that go or come among many others are part of some
// other work, unless the commit's new lines give way to its old ones.
static size_t undone_weight(const Edits *change, const Edits *commit, const Edit *edit) {
    size_t gone = weight(edit->removed, &commit->added);
    size_t back = weight(edit->added, &commit->removed);
    bool is_plain = is_most(gone + back, edit_weight(edit));
    if (gone && back) return is_plain || is_same_place(edit, commit) ? gone + back : 0;
    if (!is_plain) return 0;
    if (back) return is_same_place(edit, commit) ? back : 0;
    size_t lost = lost_weight(change, commit, edit->removed);
    return is_most(lost, gone) ? lost : 0;
}

// The edit that undoes the most, if all together undo half of the commit's source, or of its tests.
static const Edit *undoing_edit(const Edits *change, const Edits *commit, bool of_tests) {
    const Edit *best = NULL;
    size_t most = 0;
    size_t undone = 0;
    size_t whole = 0;
    size_t touched = 0; // A line that the change removes ten times undoes the commit's only once.
    for (size_t i = 0; i < commit->all.len; i++) {
        const Edit *edit = &commit->all.items[i];
        if (edit->is_test != of_tests) continue;
        whole += edit_weight(edit);
        touched += weight(edit->added, &change->removed) + weight(edit->removed, &change->added);
    }
    for (size_t i = 0; 2 * touched >= whole && i < change->all.len; i++) {
        const Edit *edit = &change->all.items[i];
        size_t own = edit->is_test == of_tests ? undone_weight(change, commit, edit) : 0;
        undone += own;
        if (own > most) best = edit;
        most = MAX(most, own);
    }
    // A line or two of a test's file are no test.
    return 2 * undone >= whole && (!of_tests || whole > 2 * (size_t)MOST_WEIGHT) ? best : NULL;
}

// A test that is renamed or rewritten leaves most of its lines.
static bool is_test_lost(const Edits *change, const Edits *commit, CodeLines from) {
    Str name = from.items[0].test;
    if (!has(&commit->added_tests, name) || has(&change->added_tests, name)) return false;
    CodeLines body = {.items = from.items + 1};
    while (body.len + 1 < from.len && body.items[body.len].test.len == 0) body.len++;
    size_t lost = lost_weight(change, commit, body);
    return is_most(lost, weight(body, &commit->added));
}

Reversal reversal_find(const Edits *change, const Edits *commit) {
    Reversal found = {.source = undoing_edit(change, commit, false)};
    for (size_t i = 0; i < change->all.len; i++) {
        CodeLines removed = change->all.items[i].removed;
        for (; removed.len; removed.items++, removed.len--) {
            if (is_test_lost(change, commit, removed))
                return (Reversal){found.source, &change->all.items[i], removed.items[0].test};
        }
    }
    found.tests = undoing_edit(change, commit, true);
    return found;
}
