#include "ingest/ticket/outcome.h"

#include "base/fold.h"

// Labels are written as fold_key gives them: English, then German, Spanish, French,
// Portuguese, Italian and a few more.
static const struct {
    const char *verdict, *keys;
} verdict_labels[] = {
    {"code_fix",
     "fixed|done|implemented|completed|delivered|merged|complete|released|shipped|deployed|"
     "fixreleased|fixcommitted|fixapplied|fixedandverified|codefix|solvedpermanently|"
     "solvedremotelypermanently|solutionprovided|workfinished|behoben|fertig|erledigt|umgesetzt|"
     "abgeschlossen|listo|lista|hecho|hecha|finalizada|finalizado|terminado|terminada|corregido|"
     "corregida|arreglado|solucionado|solucionada|completado|completada|termine|terminee|fini|fait|"
     "corrige|corrigee|concluido|concluida|itensconcluidos|feito|pronto|corrigido|corrigida|fatto|"
     "completato|completata|corretto|corretta|gereed|gotowe|готово|исправлено|выполнено|完了|完成"},
    {"duplicate", "duplicate|duplicated|dupe|dup|duplikat|doppelt|duplicado|duplicada|duplicar|"
                  "doublon|duplique|dupliquer|duplicata|duplicato|duplicaat|дубликат|重複|重复"},
    {"wontfix",
     "wontfix|wontdo|declined|rejected|abandoned|later|remind|notplanned|canceled|cancelled|"
     "obsolete|inactive|expired|autoclosed|withdrawn|retracted|willnotfix|willnotdo|wontimplement|"
     "notfixed|notdoing|deferred|postponed|hold|outofscope|outofdate|outdated|stale|timedout|"
     "discarded|dropped|removed|skipped|riskaccepted|notsolvedtoocostly|unsupported|endoflife|eol|"
     "wirdnichtbehoben|wirdnichterledigt|wirdnichtgemacht|wirdnichtumgesetzt|nichtbehoben|"
     "abgelehnt|abgewiesen|abgebrochen|zuruckgezogen|verworfen|storniert|nosehara|nosecorregira|"
     "nosearreglara|nosesolucionara|nosevaahacer|rechazado|rechazada|cancelado|cancelada|"
     "descartado|descartada|retirado|retirada|neserapascorrige|neserapasfait|neserapastraite|"
     "nepasfaire|rejete|rejetee|refuse|refusee|annule|annulee|abandonne|abandonnee|"
     "naoseracorrigido|naoserafeito|naovaiserfeito|naoseraresolvido|rejeitado|rejeitada|recusado|"
     "nonverrarisolto|nonverracorretto|nonverrafatto|nonsarafatto|nondafare|rifiutato|rifiutata|"
     "annullato|annullata|отклонено"},
    {"needs_info",
     "cannotreproduce|cantreproduce|notreproducible|worksforme|incomplete|needsinfo|"
     "insufficientdata|needsmoreinfo|needmoreinfo|needinfo|needsmoreinformation|moreinfoneeded|"
     "infoneeded|insufficientinformation|notenoughinformation|unabletoreproduce|couldnotreproduce|"
     "unreproducible|norepro|cannotrepro|needsrepro|needsreproduction|noresponse|"
     "notsolvednotreproducible|nichtreproduzierbar|kannnichtreproduziertwerden|unvollstandig|"
     "nosepuedereproducir|noreproducible|incompleto|incompleta|impossibleareproduire|"
     "impossibledereproduire|nonreproductible|incomplet|naoepossivelreproduzir|naoreproduzivel|"
     "naopodeserreproduzido|impossibileriprodurre|impossibiledariprodurre|nonriproducibile"},
    {"not_a_bug",
     "notaproblem|notabug|invalid|worksasdesigned|worksasintended|bydesign|informationprovided|"
     "asdesigned|asintended|workingasdesigned|workingasintended|worksasexpected|workingasexpected|"
     "functionsasdesigned|expectedbehavior|expectedbehaviour|intendedbehavior|intendedbehaviour|"
     "notanissue|notadefect|notbug|nochangerequired|nofaultfound|falsepositive|falsealarm|answered|"
     "keinfehler|keinbug|keinproblem|ungultig|wievorgesehen|noesunerror|noesunproblema|novalido|"
     "novalida|invalido|invalida|pasunbug|pasunbogue|pasuneanomalie|invalide|nonvalide|"
     "naoeumbug|naoeumerro|naoeumproblema|noneunbug|noneunerrore|nonvalido"},
    {"dependency", "upstream|noteclipse|notourbug|thirdparty|thirdpartyissue|vendorissue"},
    {"user_error", "usererror"},
    {"config_change", "configurationchange|configchange"},
};

// As a resolution these tell of a fix. As a status they only say that the work has ended.
#define RESOLVED                                                                                   \
    "resolved|solved|gelost|resuelto|resuelta|resolu|resolue|resolvido|resolvida|risolto|risolta|" \
    "opgelost|решено"

#define CLOSED                                                                                     \
    "closed|verified|archived|ignored|moved|migrated|pendingclosed|workaround|workaroundprovided|" \
    "solvedworkaround|solvedremotelyworkaround|knownerror|resolvedbycaller|geschlossen|cerrado|"   \
    "cerrada|ferme|fermee|clos|cloture|fechado|fechada|encerrado|chiuso|chiusa|gesloten|закрыт"

#define OPEN                                                                                       \
    "open|reopened|new|unconfirmed|confirmed|assigned|todo|backlog|triage|opened|unresolved|"      \
    "active|submitted|unstarted|started|offen|neu|erneutgeoffnet|wiedereroffnet|zuerledigen|"      \
    "abierta|abierto|reabierta|reabierto|nueva|nuevo|porhacer|tareasporhacer|ouvert|ouverte|"      \
    "rouvert|rouverte|nouveau|afaire|aberto|aberta|reaberto|reaberta|novo|afazer|"                 \
    "tarefaspendentes|itenspendentes|aperto|aperta|riaperto|riaperta|nuovo|dafare|dacompletare"

#define UNDERWAY                                                                                   \
    "inprogress|inreview|doing|triggered|acknowledged|inarbeit|inbearbeitung|encurso|enprogreso|"  \
    "encours|emandamento|emprogresso|incorso"

static Str verdict_of(Str key) {
    for (size_t i = 0; key.len && i < COUNT_OF(verdict_labels); i++) {
        if (equals_any(key, verdict_labels[i].keys)) return str_from(verdict_labels[i].verdict);
    }
    return STR("");
}

// What follows the first word of such as "Closed - Won't Fix".
static Str after_closed(Str key) {
    for (Str words = STR("closedas|closed|resolvedas|resolved"); words.len;) {
        Str word = list_next(&words);
        if (str_starts_with(key, word)) return str_skip(key, word.len);
    }
    return STR("");
}

Str outcome_verdict(Str label) {
    Str key = FOLD_KEY(label);
    Str verdict = verdict_of(key);
    return verdict.len ? verdict : verdict_of(after_closed(key));
}

// By the first words of such as "Won't Fix - too old" or "Duplicate (same report)".
static Str verdict_of_opening(Str resolution) {
    for (size_t len = MIN(resolution.len, FOLD_KEY_BYTES); len-- > 0;) {
        if (resolution.ptr[len] != ' ') continue;
        Str verdict = verdict_of(FOLD_KEY(str_head(resolution, len)));
        if (verdict.len) return verdict;
    }
    return STR("");
}

bool outcome_is_known(Str label) {
    return outcome_verdict(label).len || outcome_is_placeholder(label) ||
           equals_any(FOLD_KEY(label), RESOLVED "|" CLOSED "|" OPEN "|" UNDERWAY);
}

bool outcome_is_placeholder(Str text) {
    Str key = FOLD_KEY(text);
    return key.len == 0 ||
           equals_any(key, "unresolved|nopriority|nichterledigt|ungelost|sinresolver|noresuelto|"
                           "noresuelta|nonresolu|nonresolue|naoresolvido|naoresolvida|"
                           "nonrisolto|nonrisolta|irrisolto");
}

bool outcome_is_sentence(Str resolution) {
    enum { FEWEST_WORDS = 5 };
    size_t words = 0;
    while (resolution.len && words < FEWEST_WORDS) {
        Str word = str_cut(&resolution, ' ');
        words += FOLD_KEY(word).len > 0;
    }
    return words == FEWEST_WORDS;
}

static bool is_resolution(Str text) {
    return !outcome_is_placeholder(text) && !equals_any(FOLD_KEY(text), OPEN);
}

Outcome outcome_of(Str status, Str resolution, bool asks_resolution) {
    Str key = FOLD_KEY(status);
    if (equals_any(key, OPEN)) return (Outcome){.progress = PROGRESS_OPEN};
    Outcome outcome = {.progress = PROGRESS_CLOSED};
    if (is_resolution(resolution)) {
        outcome.verdict = equals_any(FOLD_KEY(resolution), RESOLVED) ? STR("code_fix")
                                                                     : outcome_verdict(resolution);
        outcome.unknown_resolution = outcome.verdict.len == 0 && !outcome_is_known(resolution);
        if (!outcome.unknown_resolution) return outcome;
        outcome.verdict =
            outcome_is_sentence(resolution) ? STR("") : verdict_of_opening(resolution);
        outcome.unknown_resolution = outcome.verdict.len == 0;
        if (outcome.unknown_resolution) outcome.verdict = outcome_verdict(status);
        return outcome;
    }
    // A ticket that is on hold has not been given up, as one resolved so has.
    outcome.verdict = str_is(key, "hold") ? STR("") : outcome_verdict(status);
    if (outcome.verdict.len || after_closed(key).len || equals_any(key, RESOLVED "|" CLOSED))
        return outcome;
    outcome.progress =
        asks_resolution || contains_any(key, UNDERWAY) ? PROGRESS_OPEN : PROGRESS_UNKNOWN;
    return outcome;
}
