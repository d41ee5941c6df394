// What the incident's own report tells: when things happened, whom they hit, what was changed and
// done, and what it leaves out.

const MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}";
const DAY = String.raw`\d{1,2}(?:st|nd|rd|th)?`;
const TIME = new RegExp(
  [
    // A clock, but not a line and column, or an address and port.
    String.raw`(?<![\w.:])(?:[01]?\d|2[0-3]):[0-5]\d(?!\d)`,
    String.raw`\b\d{1,2}(?:\.\d\d)? ?[ap]\.?m\b`,
    String.raw`\b\d{4}-\d\d-\d\d(?!\d)|\b\d{1,2}/\d{1,2}/\d{4}\b`,
    String.raw`\b(?:${MONTH} ${DAY}|${DAY} ${MONTH})\b`,
  ].join("|"),
);
const RELATIVE_TIME =
  /\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun|yester|to)day|overnight|tonight|midnight|noon|(?:this|last|next) (?:morning|afternoon|evening|night|week(?:end)?)|(?:second|minute|hour|day|week)s? (?:later|earlier|ago))\b/i;

const QUANTITY = String.raw`(?:(?<![\w.:,-]|(?:HTTP|status|error|code) )\d[\d,.]*k?|\b(?:dozens|hundreds|thousands|millions|all|every|most|half|some|several|many|two|three|four|five|ten))`;
const VICTIMS = String.raw`(?:customer|user|account|tenant|client|merchant|people|developer|engineer|employee|team|build|order|payment|charge|refund|invoice|transaction|request|job|message|email|record|row|file|host|node|device)s?\b`;
const IMPACT = new RegExp(
  [
    String.raw`${QUANTITY} (?:[a-z]+ ){0,3}${VICTIMS}`,
    String.raw`[$€£¥] ?\d|\d ?(?:[€£]|(?:USD|EUR|GBP|dollars|euros)\b)|\d ?% of\b`,
    String.raw`\b(?:impact(?:ed)?|affect(?:ed|s|ing)|outage|downtime|data loss|(?:down|offline|unavailable|degraded) for)\b`,
    String.raw`\b(?:customers|users|nobody|no one) (?:could|can|cannot|were|are|saw|got|lost)\b`,
  ].join("|"),
  "i",
);
const HEADING = /^#{1,6} .*/gm;
const LOG_LINE = /\b(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL)\b|^(?:at \S+\(|File ")/;

const NOTICED = /\b(?:notic|alert|alarm|page[dr]|report|detect|complain|spotted|monitor)/i;
const CHANGED = /\b(?:deploy|releas|upgrad|migrat|roll(?:ed)? ?out|chang|merg|enabl|switch)/i;
const ENDED =
  /\b(?:resolved|recover|restored|roll(?:ed)? ?back|revert|mitigat|stopped|pulled|disabled|ended|fixed|ongoing|still)/i;

const EXPLAINS = /\b(?:caus(?:e[ds]?|ing)|because|due to|turn(?:s|ed) out|culprit)\b/i;
const CHANGE_MADE =
  /\b(?:deploy(?:ed|ment)?|released?|upgraded?|migrat(?:ed|ion)|roll(?:ed)? ?out|changed|merged|enabled|switched)\b/i;
const UNDONE = /\b(?:roll(?:ed|ing)?(?: \w+){0,3}? ?back|revert|downgrad)/i;
const REMEDIED =
  /\b(?:(?:fixed|resolved|mitigated|restored) (?:it|by|after)|restarted|failed over)\b/i;
const IN_VAIN = /\b(?:not|didn't|still|no effect|without)\b/i;

// The segmenter reads on past a full stop when a figure and a small letter follow.
const BEFORE_FIGURE =
  /(?<=(?:\d|\p{L}{3})\.)(?<!\b(?:approx|est|min|max|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\.) +(?=\d)/u;
const sentences = new Intl.Segmenter("en", { granularity: "sentence" });

/**
 * Each sentence, list item or log line once. A line that is only wrapped joins the one before.
 * @param {string} text
 */
function statementsOf(text) {
  const lines = text
    .replace(HEADING, "")
    .replace(/(?<=[\p{L}\d,])\r?\n(?=\p{Ll})(?!at )/gu, " ")
    .split("\n");
  const parts = lines.flatMap((line) =>
    LOG_LINE.test(line)
      ? [line]
      : [...sentences.segment(line)].flatMap(({ segment }) => segment.split(BEFORE_FIGURE)),
  );
  return [...new Set(parts.map((part) => part.trim().replace(/^[-*•] +/, "")))].filter(Boolean);
}

/**
 * @param {string} markdown
 * @param {RegExp} title
 */
const underHeading = (markdown, title) =>
  markdown
    .split(/^(?=#{1,6} )/m)
    .filter((section) => title.test(section.match(HEADING)?.[0] ?? ""))
    .join("\n");

/**
 * The statements are the report's own, in its order: it may mix days and time zones.
 * @param {string} incident
 */
export function readReport(incident) {
  const statements = statementsOf(incident);
  const prose = statements.filter((statement) => !LOG_LINE.test(statement));
  const tells = (/** @type {RegExp} */ cue) => prose.some((statement) => cue.test(statement));
  const timeline = statements.filter((text) => TIME.test(text) || RELATIVE_TIME.test(text));
  const titled = new Set(statementsOf(underHeading(incident, /impact/i)));
  const impact = prose.filter((statement) => titled.has(statement) || IMPACT.test(statement));
  const questions = [
    !timeline.some((text) => TIME.test(text)) && "At what time did it start?",
    !tells(NOTICED) && "How was it noticed?",
    !tells(CHANGED) && "What changed just before?",
    impact.length === 0 && "Who and what was affected?",
    !tells(ENDED) && "Is it still going on?",
    "Which check should have stopped it, and why did it not?",
  ];
  const remedies = prose.filter(
    (text) => (UNDONE.test(text) || REMEDIED.test(text)) && !IN_VAIN.test(text),
  );
  const factors = statementsOf(underHeading(incident, /factor/i));
  const others = prose.filter((text) => !remedies.includes(text) && !factors.includes(text));
  // The first statement says what failed, whatever else it says.
  const told = new Set([...timeline, ...impact].filter((text) => !LOG_LINE.test(text)));
  const symptoms = statements.filter((text, place) => place === 0 || !told.has(text));
  return {
    timeline,
    impact,
    causes: others.filter((text) => EXPLAINS.test(text)),
    changes: others.filter(
      (text) => CHANGE_MADE.test(text) && !EXPLAINS.test(text) && !UNDONE.test(text),
    ),
    wasUndone: remedies.some((text) => UNDONE.test(text)),
    factors,
    remedies,
    symptoms: symptoms.length < statements.length ? symptoms.join("\n") : incident,
    questions: questions.filter((question) => question !== false),
  };
}
