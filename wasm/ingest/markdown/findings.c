#include "ingest/markdown/findings.h"

#include "base/buf.h"
#include "ingest/markdown/skipping.h"
#include "ingest/markdown/timeline.h"

enum { MOST_SENTENCES = 3, FEWEST_WORDS = 6 };

// What marks a sentence, unless it has a phrase of `vetoes` or starts with one of `bad_starts`.
typedef struct {
    const char *phrases, *vetoes, *bad_starts;
} Cues;

static const Cues cause_cues = {
    "root cause was|root cause is|root cause of|root cause for|cause was|cause is|caused by|"
    "was due to|were due to|triggered by|turned out that|turned out the|turned out to be the|"
    "reason was|happened because|occurred because|traced to|traced back to|identified as|"
    "we determined that|we found that|we found out that|we discovered that",
    "found later", ""};
static const Cues remedy_cues = {
    "resolved by|fixed by|solved by|mitigated by|restored by|remedied by|fixed it|resolved it|"
    "fix was to|fix was a |fix is to|solution was|workaround was|which fixed|which resolved|"
    "which restored|which solved|to fix this|to fix it|to resolve this|fixed the issue|"
    "to solve the issue|to solve the problem|to resolve the issue|quick fix|"
    "fixed the problem|resolved the issue|resolved the problem|solved the issue|solved the problem",
    "", ""};

// These two serve where nothing tells more plainly. "This led to ..." names only the effect, and a
// revert or a restart may be what set the incident off.
static const Cues weak_cause_cues = {
    "caused|causing|because|due to|led to|leading to|resulted in|resulting in|triggered a", "if",
    "this|these|that|which|but|it|because|potentially|the fix"};
static const Cues weak_remedy_cues = {
    "rolled back|roll back|rollback|rolling back|reverted|revert|downgraded|restarted|redeployed|"
    "renewed|rotated|failed over|scaled up|hotfix|workaround|fix applied|fix deployed|"
    "fix implemented|fix merged|applied a fix|deployed a fix|applied the fix|deployed the fix|"
    "to restore|to recover",
    "unexpected*|unintention*|accidental*|caus*|trigger*|due to|down|still|fail|fails|failing|"
    "unsuccessful*|without|no effect|not|didnt|cannot|remain*|persist*",
    ""};

static const char doubts[] =
    "not|didnt|wasnt|isnt|never|unknown|unclear|whether|if|trying|"
    "thought|suspect*|initially|might|could|should|would|attempt*|tried|no";

// With `titled`, each section keeps its heading, so that a plan is not read as what was done.
static void add_sections(Buf *out, const Outline *outline, Topics wanted, bool titled) {
    Str title = {0};
    bool is_first = true;
    for (size_t i = 0; i < outline->lines.len; i++) {
        const OutlineLine *line = &outline->lines.items[i];
        is_first |= line->opens || !(line->topics & wanted);
        if (!(line->topics & wanted)) continue;
        if (line->opens) title = titled ? line->label : STR("");
        if (line->is_heading && !line->opens)
            title = title.len
                        ? str_format(out->arena, "%.*s, %.*s", STR_ARG(title), STR_ARG(line->label))
                        : line->label;
        if (line->is_heading || line->is_table_header) continue;
        if (skipping_is_filler(out->arena, line)) continue;
        if (title.len) {
            buf_join(out, "\n\n", title);
            if (!ascii_is_one_of(title.ptr[title.len - 1], ".?:")) buf_byte(out, ':');
        }
        bool joins = title.len || (line->joins && !is_first);
        buf_join(out, joins ? "\n" : "\n\n", line->opens ? line->value : line->text);
        title = STR("");
        is_first = false;
    }
}

static Str take_sentence(Str *rest) {
    size_t len = 1;
    for (; len + 1 < rest->len; len++) {
        bool is_end = starts_with_any(str_skip(*rest, len - 1), ". |? |! ");
        if (is_end && !ascii_is_lower(rest->ptr[len + 1])) break;
    }
    Str sentence = str_head(*rest, len + 1);
    *rest = str_skip(*rest, len + 1);
    return str_trim(sentence);
}

// The paragraph that starts at `*at`, on one line. It moves to the paragraph's last line.
static Str take_paragraph(Arena *arena, const Outline *outline, size_t *at) {
    const OutlineLine *lines = outline->lines.items;
    Buf text = {.arena = arena};
    buf_put(&text, lines[*at].opens ? lines[*at].value : str_trim(lines[*at].text));
    while (*at + 1 < outline->lines.len && lines[*at + 1].is_wrapped)
        buf_join(&text, " ", str_trim(lines[++*at].text));
    return buf_str(&text);
}

// A cue counts unless the words before it, or just after it, leave it in doubt.
static bool states(FoldedWords words, const Cues *cues) {
    if (words_contain(words, cues->vetoes) || words_start_with(words, cues->bad_starts))
        return false;
    for (Str rest = str_from(cues->phrases); rest.len;) {
        Str cue = list_next(&rest);
        size_t at = str_find(words.text, cue);
        if (at == words.text.len || words.text.ptr[at - 1] != ' ') continue;
        enum { REACH_BYTES = 24 };
        size_t from = at - MIN(at, REACH_BYTES);
        FoldedWords near = {.text = str_head(str_skip(words.text, from), at - from + cue.len + 9)};
        if (!words_contain(near, doubts)) return true;
    }
    return false;
}

// The sentences with one of the `cues`, in sections that have none of the topics in `elsewhere`.
static StrList find_sentences(Arena *arena, const Outline *outline, const Cues *cues,
                              Topics elsewhere) {
    const OutlineLine *lines = outline->lines.items;
    elsewhere |= TOPIC_FACTORS | TOPIC_FOLLOW_UP | TOPIC_OTHER;
    StrList found = {0};
    SCRATCH(scratch, arena);
    for (size_t i = 0; i < outline->lines.len && !arena->failed; i++) {
        if (lines[i].is_heading || lines[i].is_code || lines[i].topics & elsewhere) continue;
        if (skipping_is_filler(&scratch, &lines[i])) continue;
        for (Str rest = take_paragraph(arena, outline, &i); rest.len;) {
            arena_reset(&scratch);
            Str text = take_sentence(&rest);
            FoldedWords words = words_fold(&scratch, text);
            bool leads_list = str_ends_with(text, STR(":"));
            if ((words.count < FEWEST_WORDS && !leads_list) || !states(words, cues)) continue;
            Buf sentence = {.arena = arena};
            buf_put(&sentence, text);
            for (bool first = true; leads_list && i + 1 < outline->lines.len; first = false) {
                if (lines[i + 1].is_heading || !(first || lines[i + 1].joins)) break;
                buf_join(&sentence, "\n", lines[++i].text);
            }
            VEC_PUSH(arena, &found, buf_str(&sentence));
        }
    }
    return found;
}

// Only if there is nothing yet. Of a timeline's attempts, the last are those that worked.
static void fall_back(Buf *out, const Outline *outline, const Cues *cues, Topics elsewhere) {
    if (out->len) return;
    StrList found = find_sentences(out->arena, outline, cues, elsewhere);
    size_t count = MIN(found.len, MOST_SENTENCES);
    size_t first = elsewhere & TOPIC_TIMELINE ? 0 : found.len - count;
    for (size_t i = 0; i < count; i++) buf_join(out, "\n", found.items[first + i]);
}

Str findings_cause(Arena *arena, const Outline *outline) {
    Buf cause = {.arena = arena};
    add_sections(&cause, outline, TOPIC_CAUSE, false);
    fall_back(&cause, outline, &cause_cues, TOPIC_TIMELINE);
    if (!(outline_topics(outline) & TOPIC_ANALYSIS))
        fall_back(&cause, outline, &weak_cause_cues, TOPIC_TIMELINE | TOPIC_REMEDY);
    add_sections(&cause, outline, TOPIC_FACTORS, cause.len > 0);
    if (cause.len == 0) add_sections(&cause, outline, TOPIC_ANALYSIS, false);
    fall_back(&cause, outline, &cause_cues, 0);
    return str_trim(buf_str(&cause));
}

Str findings_remedy(Arena *arena, const Outline *outline) {
    const Topics causes = TOPIC_CAUSE | TOPIC_ANALYSIS;
    Buf remedy = {.arena = arena};
    add_sections(&remedy, outline, TOPIC_REMEDY, false);
    fall_back(&remedy, outline, &remedy_cues, TOPIC_TIMELINE);
    if (remedy.len == 0) add_sections(&remedy, outline, TOPIC_RESPONSE, true);
    fall_back(&remedy, outline, &remedy_cues, 0);
    fall_back(&remedy, outline, &weak_remedy_cues, causes | TOPIC_TIMELINE);
    if (remedy.len == 0) timeline_add_remedy(&remedy, outline);
    add_sections(&remedy, outline, TOPIC_FOLLOW_UP, true);
    return str_trim(buf_str(&remedy));
}
