#include "ingest/git/commit_kind.h"

#include "base/fold.h"
#include "base/folded_words.h"
#include "ingest/git/file_role.h"
#include "ingest/git/message.h"
#include "search/trace/slices.h"

// Only so much of a long body is weighed: the rest is mostly lists and logs.
enum { WEIGHED_BYTES = 2000 };
// A fix is mostly small.
enum { FEW_FILES = 8, MANY_FILES = 50 };

#define FIX_WORDS "fix|fixes|fixed|fixing|bugfix*|hotfix*"
#define FAILURE_WORDS                                                                              \
    "bug|bugs|buggy|crash*|leak|leaks|leaked|leaking|race|races|racy|deadlock*|livelock|hang|"     \
    "hangs|hung|hanging|freeze|freezes|froze|regression|regressed|broke|broken|segfault*|panic|"   \
    "panics|panicked|overflow*|underflow*|corrupt*|vulnerab*|cve|npe|oom|null pointer|"            \
    "null deref*|use after free|double free|off by one|infinite loop|endless loop|out of bounds|"  \
    "out of memory|data loss|flaky|wrong|wrongly|incorrect*|mistakenly|accidentally|spurious*|"    \
    "failed|failing|threw|timed out|stuck|outage|xss|injection"

static const char mending_verbs[] =
    "correct|corrects|corrected|repair*|mend*|resolve|resolves|resolved|solve*|prevent*|avoid*|"
    "stop|stops|stopped|guard*|protect*|work around|workaround|dont|do not|never|no longer|unbreak|"
    "patch|handle|handles|handled|tolerate|recover|survive|restore|ensure|make sure|mitigate|"
    "roll back|rollback|back out|backout|"
    "undo|reject|refuse|clamp|retry|preserve|escape|sanitize|sanitise|behebe*|behoben|"
    "corrig*|correg*|arregl*|soluciona*|resuelve|corret*|risol*|napraw*|popraw*|исправ*|почин*|"
    "*修复*|*修正*|*修復*|*解决*|*解決*|*不具合*|*버그*";
static const char adding_verbs[] = "add|adds|added|implement*|introduce*|create*|new|initial|"
                                   "support|write|test|tests|document|describe|refactor*|rename*|"
                                   "extract|split|prepare";

// Each row is one sign that a body tells of something that went wrong. Two make a fix.
static const char *const weak_signs[] = {
    "could|would|might|used to|previously|until now|before this",
    "did not|didnt|was not|wasnt|were not|werent|could not|couldnt|never|cannot|cant|does not|"
    "doesnt|not be|may not",
    "no longer|now|instead",
    "otherwise|by chance|silently|sometimes|occasionally|twice|forever|every time",
    "error|errors|exception*|fail|fails|failure*|timeout*|invalid|missing|missed|lost|stale|"
    "ignored|dropped|duplicate*|unexpected*|problem|issue|fault|refused|rejected",
    "caused|causes|causing|led to|leads to|resulted in|resulting in|found that|noticed|reported",
    "was|were|had|matched|returned|kept|left|got|took|gave|let",
};

static const char chores[] =
    "typo*|spelling|misspell*|grammar|wording|punctuation|whitespace|white space|indentation|"
    "lint|linter|linting|eslint|clippy|rubocop|flake8|pylint|checkstyle|prettier|gofmt|rustfmt|"
    "clang format|code style|coding style|merge conflict*|review comment*|review feedback|"
    "pr comment*|pr feedback|changelog|readme|docstring*|javadoc*|copyright|trailing space*";

// Words that say nothing of what was wrong.
static const char empty_words[] =
    "fix|fixes|fixed|fixing|bugfix|hotfix|bug|bugs|a|an|the|some|more|minor|small|quick|another|"
    "few|various|it|this|that|again|and|in|of|for|up|test|tests|build|ci|issue|issues|error|errors|"
    "stuff|things|thing|problem|code|style|format|formatting|comment|comments|doc|docs|"
    "documentation|warning|warnings|import|imports|nit|nits|merge|rebase|oops|last|previous|commit";

typedef struct {
    Str type; // Of a conventional commit, in lower case; or empty.
    FoldedWords scope, words;
} Subject;

// The type that a leading gitmoji stands for, as a character or a short code. It is taken off.
static Str take_gitmoji(Str *text) {
    static const char *const types[][2] = {
        {"fix", "🐛|🚑|🩹|🔒|🥅|🐞|:bug:|:ambulance:|:adhesive_bandage:|:lock:|:goal_net:"},
        {"revert", "⏪|:rewind:"},
        {"feat", "✨|🎉|:sparkles:|:tada:"},
        {"test", "✅|🧪|🤡|📸|:white_check_mark:|:test_tube:|:clown_face:|:camera_flash:"},
        {"docs", "📝|💡|:memo:|:bulb:"},
        {"style", "🎨|🚨|✏|:art:|:rotating_light:|:pencil2:"},
        {"refactor", "♻|🚚|🔥|:recycle:|:truck:|:fire:"},
        {"release", "🔖|:bookmark:"},
        {"wip", "🚧|:construction:"},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        for (Str marks = str_from(types[i][1]); marks.len;) {
            if (!take_text(text, list_next(&marks))) continue;
            take_text(text, STR("\uFE0F"));
            return str_from(types[i][0]);
        }
    }
    return STR("");
}

// Takes off "fix(api)!: ", "[api] ", "net: " and "OPS-12 ".
static Subject read_subject(Arena *arena, Str text) {
    enum { PREFIX_BYTES = 40 };
    Subject subject = {.type = take_gitmoji(&text)};
    Str whole = text;
    for (bool more = true; more;) {
        Str rest = text = str_trim(text);
        Str first = str_cut(&rest, str_starts_with(text, STR("[")) ? ']' : ' ');
        size_t colon = str_find(text, STR(": "));
        if (str_contains(first, STR("(")) && colon < PREFIX_BYTES && colon < text.len) {
            first = str_head(text, colon + 1);
            rest = str_skip(text, colon + 1);
        }
        bool is_tag = str_starts_with(first, STR("[")) || str_starts_with(first, STR(":")) ||
                      str_ends_with(first, STR(":"));
        more = rest.len && first.len <= PREFIX_BYTES && (is_tag || references_is_key(first));
        if (!more) break;
        Str name = first;
        Str type = str_copy(arena, FOLD_KEY(str_cut(&name, '(')));
        if (equals_any(type, "fix|bug|bugfix|hotfix|security|revert|feat|feature|docs|doc|style|"
                             "chore|test|tests|ci|build|refactor|release|deps|wip")) {
            subject.type = type;
        }
        text = rest;
    }
    subject.scope = words_fold(arena, str_head(whole, (size_t)(text.ptr - whole.ptr)));
    subject.words = words_fold(arena, text);
    return subject;
}

static bool changes_only_prose(Json files) {
    for (size_t i = 0; i < files.members.len; i++) {
        FileRole role = file_role(json_text(json_at(files, i)));
        if (role != FILE_PROSE && role != FILE_CHANGELOG) return false;
    }
    return files.members.len > 0;
}

// As a fix with its regression test is.
static bool is_small_and_tested(Json files) {
    size_t tests = 0;
    for (size_t i = 0; i < files.members.len; i++)
        tests += file_role(json_text(json_at(files, i))) == FILE_TEST;
    return tests > 0 && tests < files.members.len && files.members.len <= FEW_FILES;
}

static bool is_bump(Subject subject) {
    return words_contain(subject.scope, "deps") || words_start_with(subject.words, "bump*|pin") ||
           (words_start_with(subject.words, "update*|upgrade*") &&
            words_contain(subject.words, "dependenc*|deps|lockfile|lock file|version|to v*|to 0|"
                                         "to 1*|to 2*|to 3*|to 4*|to 5*|to 6*|to 7*|to 8*|to 9*"));
}

static size_t weigh(FoldedWords body) {
    size_t weight = words_contain(body, FAILURE_WORDS "|" FIX_WORDS "|root cause") ? 2 : 0;
    for (size_t i = 0; i < COUNT_OF(weak_signs); i++) weight += words_contain(body, weak_signs[i]);
    return weight;
}

static bool is_noise(Arena *arena, const Commit *commit, Subject subject, FoldedWords body) {
    FoldedWords words = subject.words;
    if (words_contain(words_fold(arena, commit->author), "dependabot|renovate|greenkeeper|snyk"))
        return true;
    if (words_start_with(words, "fixup|squash|amend|wip") || equals_any(subject.type, "wip|style"))
        return true;
    if (changes_only_prose(commit->files) && !words_contain(body, FAILURE_WORDS)) return true;
    // A typo or a bump counts if the message tells what it broke.
    bool tells_failure = words_contain(body, FAILURE_WORDS) ||
                         words_contain(words, "crash*|broke|breaks|breaking|caus*|leak*|prevent*|"
                                              "deadlock*|hang*|regression|to fix|fail*");
    bool is_lint = words_contain(words, "lint*|eslint|readme|changelog");
    if (words_contain(words, chores) || words_contain(subject.scope, "docs|doc|lint|readme|typo"))
        return !tells_failure || (is_lint && !body.count);
    if (is_bump(subject)) return !tells_failure && !message_is_revert(commit->subject);
    return words_contain(words, "format*|reformat*|style|comment*|doc|docs|documentation") &&
           words_without(arena, words, empty_words).count == 0;
}

// The commits that it merges are read themselves, so its title adds nothing.
static bool is_bare_merge(const Commit *commit, Subject subject) {
    bool is_stock = words_start_with(subject.words, "merge|merged");
    return (commit->is_merge ||
            words_start_with(subject.words, "merge branch|merge pull request")) &&
           is_stock && !str_contains(commit->body, STR("\n"));
}

static bool tells_fix(const Commit *commit, Subject subject, FoldedWords body) {
    const References *references = &commit->references;
    if (equals_any(subject.type, "fix|bug|bugfix|hotfix|security|revert")) return true;
    if (message_is_revert(commit->subject))
        return !words_start_with(subject.words, "revert revert");
    if (equals_any(subject.type, "feat|feature|docs|doc|test|tests|release")) return false;
    if (references->fixes || words_start_with(subject.words, FIX_WORDS)) return true;
    if (subject.type.len) return words_contain(subject.words, "fix|fixes") || weigh(body) >= 4;
    if (words_start_with(subject.words, adding_verbs) || commit->files.members.len > MANY_FILES) {
        return words_contain(subject.words, "add missing|added missing|to fix|to prevent|to avoid|"
                                            "and fix|null check|workaround") ||
               weigh(body) >= 4;
    }
    return references->closes || words_start_with(subject.words, mending_verbs) ||
           words_contain(
               subject.words,
               "fix|fixes|bugfix|hotfix|to prevent|to avoid|no longer|"
               "properly|correctly|on error|on failure|is missing|is empty|is null|is nil|"
               "edge case*|*exception|stale|twice|" FAILURE_WORDS) ||
           words_end_with(subject.words, "fixed") ||
           weigh(body) + is_small_and_tested(commit->files) >= 2;
}

CommitKind commit_kind(Arena *arena, const Commit *commit) {
    Subject subject = read_subject(arena, commit->subject);
    FoldedWords body = words_fold(arena, str_head(commit->body, WEIGHED_BYTES));
    bool closes = commit->references.fixes || commit->references.closes;
    if (is_bare_merge(commit, subject) || is_noise(arena, commit, subject, body))
        return closes ? COMMIT_CHANGE : COMMIT_NOISE;
    if (!tells_fix(commit, subject, body)) return COMMIT_CHANGE;
    // Nothing could find a commit that says only "fix bug".
    bool is_empty = !body.count && !words_without(arena, subject.words, empty_words).count;
    return is_empty ? COMMIT_CHANGE : COMMIT_FIX;
}

bool changelog_tells_fix(Arena *arena, Str entry) {
    FoldedWords words = read_subject(arena, entry).words;
    return !words_start_with(words, adding_verbs) &&
           words_contain(words_fold(arena, entry), FIX_WORDS "|no longer|" FAILURE_WORDS);
}
