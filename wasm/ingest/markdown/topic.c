#include "ingest/markdown/topic.h"

#include "kb/record/finding_names.h"

enum { MOST_WORDS = 15 };

// The first row that fits decides. A heading that names a cause may also name a remedy.
static const struct {
    Topics topics;
    const char *phrases;
} headings[] = {
    {TOPIC_OTHER, "time to|time of|resolution time|recovery time|response time|date|mttr|category|"
                  "status|owner*|resolved at|resolved by|fixed at|response team|fix version*"},
    {TOPIC_TIMELINE, "timeline*|time line|chronolog*|sequence of events|event log|incident log|"
                     "zeitlicher ablauf|zeitleiste|cronolog*|linha do tempo|хронология|"
                     "*时间线*|*タイムライン*|*時系列*"},
    {TOPIC_OTHER, "went well|worked well|go well|go so well|got lucky|get lucky|went poorly|"
                  "ruled out|red herring*|not the cause|didnt work|did not work|failed attempt*"},
    {TOPIC_CAUSE, "root cause*|rootcause*|rca|cause|causes|caused it|caused this|caused the|whys|"
                  "why it|why this|why did|why that|underlying issue*|underlying problem*|"
                  "diagnosis|reason for|ursache*|grundursache|fehlerursache|causa|causas|"
                  "oorzaak|причин*|*原因*|*根因*|*원인*"},
    {TOPIC_FACTORS, "contributing|contributors to|causal factor*|factors|trigger|triggers|fault|"
                    "triggering event|ausloser|facteurs|factores|fatores"},
    {TOPIC_FOLLOW_UP, FOLLOW_UP_TITLES},
    {TOPIC_REMEDY,
     "resolution*|resolved|resolve|resolving|solution*|solved|fix|fixes|fixed|hotfix|remediat*|"
     "remedy|remedial|mitigat*|recovery|recover|recovered|restor*|workaround*|work around|"
     "action taken|actions taken|steps taken|immediate action*|what we did|what did we do|"
     "what we changed|changes made|containment|stabilization|stabilisation|losung|behebung|"
     "solucion|resolucion|solucao|resolucao|soluzione|correctif|oplossing|решение|устранение|"
     "*解决*|*修复*|*対応*|*対策*|*解決*|*해결*|*조치*"},
    {TOPIC_OTHER, "impact*|affected|detect*|lesson*|learn*|takeaway*|attendees|participants|"
                  "responders|author*|reference*|appendix|links|resources|glossary|stats|"
                  "statistics|metrics|severity|duration|communication*|messaging|supporting|"
                  "related|scorecard|recurrence|backlog|contents|metadata|could be improved|"
                  "could have|can be improved|verification|evidence|acknowledg*"},
    {TOPIC_ANALYSIS, "went wrong|what broke|what failed|analysis|findings|investigation|"
                     "conclusion*|technical details|deep dive|explanation|the problem|the bug|"
                     "leadup|lead up|why|reason"},
    {TOPIC_RESPONSE, "response|how we responded|how did we respond|actions"},
    {TOPIC_SUMMARY, "summary|overview|tl dr|tldr|abstract|what happened|description|synopsis|"
                    "background|context|introduction|symptom*|problem|issue|zusammenfassung|"
                    "resumen|resume|resumo|*概要*|*摘要*"},
};

Topics topics_of(FoldedWords heading) {
    if (heading.count > MOST_WORDS) return 0;
    Topics topics = 0;
    for (size_t i = 0; i < COUNT_OF(headings); i++) {
        bool may_join = topics == TOPIC_CAUSE && headings[i].topics == TOPIC_REMEDY &&
                        words_contain(heading, "cause|causes|rca") && heading.count <= 6;
        if ((!topics || may_join) && words_contain(heading, headings[i].phrases))
            topics |= headings[i].topics;
    }
    return topics;
}

Topics topics_within(Topics parent, Topics own) {
    // "Fix deployed" is one of a timeline's events, and "Mitigate" a kind of action item.
    if (!own || parent & TOPIC_TIMELINE || (parent & TOPIC_FOLLOW_UP && !(own & TOPIC_TIMELINE)))
        return parent;
    bool is_vague = own & (TOPIC_SUMMARY | TOPIC_ANALYSIS | TOPIC_RESPONSE);
    return is_vague && parent & (TOPIC_CAUSE | TOPIC_FACTORS | TOPIC_REMEDY) ? parent : own;
}
