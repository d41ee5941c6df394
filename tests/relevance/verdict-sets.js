// The questions that `probability` and `match` are fitted and measured on.
//
// A set's `shares` say how much each kind of query counts in the two fits: whether the first hit is
// the same failure, and whether the hits are nearby at all. Most questions have no precedent.
import { seeded } from "../support/random.js";
import { readSharedLines, sharedRegistry } from "../support/shared-data.js";
import { commitsSet } from "./commits-set.js";
import { openImportedKb } from "./evaluated-kb.js";
import { everydayFailures } from "./everyday-failures.js";
import { readLabels } from "./labelled.js";
import { registrySet } from "./registry-set.js";
import { isAnswerable } from "./report.js";
import { smallSet } from "./small-set.js";
import { ubuntuSet } from "./ticket-sets.js";
import { guiStream, hadoopStream, titaniumStream } from "./tracker-streams.js";

const HADOOP = "eval/hadoop.queries.jsonl";
const TITANIUM = "eval/titanium.queries.jsonl.gz";
const FIRST_SIZES = [1, 3, 8, 20];

const unanswerable = (kind, texts) => texts.map((query) => ({ kind, query, relevant: {} }));
const offTopic = (...names) => unanswerable("off-topic", names.flatMap(readLabels));
const EVERYDAY = "everyday-phrases.txt";
const OPERATIONS = "operations-problems.txt";
const DEVELOPER = "developer-phrases.txt";

/** Paragraphs of news, which are off the topic of any tracker here. */
const news = () =>
  unanswerable(
    "off-topic prose",
    sharedRegistry()
      .posts.slice(22)
      .map(({ outcome }) => outcome),
  );

/** These fit many failures, so none is known to be the same. */
const vague = () => unanswerable("vague", readLabels(DEVELOPER));

/** Whole tickets of another product. */
const foreign = (file, every) =>
  unanswerable(
    "foreign",
    readSharedLines(file).flatMap(({ query }, at) => (at % every === 0 ? [query] : [])),
  );

let failures;
async function logs() {
  const outputs = (await (failures ??= everydayFailures())).map((text) => text.replace(/.*\n/, ""));
  return unanswerable("log", outputs.filter(Boolean));
}

/** Each query that has a precedent, once with it and once without. */
const withAndWithout = (queries) =>
  queries.flatMap((query) => {
    if (!isAnswerable(query)) return [query];
    const exclude = Object.keys(query.relevant).join(",");
    return [
      { ...query, kind: "question" },
      { ...query, kind: "withheld", relevant: {}, exclude },
    ];
  });

/** Questions as a person on call types them. A label is the start of a postmortem's id. */
const postmortems = {
  name: "postmortems",
  files: ["imports/postmortems"],
  queries: () =>
    readLabels("postmortems.questions.jsonl").map(({ query, relevant }) => ({
      kind: relevant.length > 0 ? "question" : "no precedent",
      query,
      relevant: Object.fromEntries(relevant.map((id) => [id, 1])),
    })),
  async open(makeCore) {
    const kb = await openImportedKb("imports/postmortems", makeCore);
    async function ask(query, ranking) {
      const reply = await kb.ask(query, ranking);
      return { ...reply, ids: reply.ids.map((id) => id.match(/^(?:PM)?[\d-]*\d/)[0]) };
    }
    return { ask, stop: kb.stop };
  },
};

/** A team's first few records, for which the public cases stand in, asked in other words. */
const firstRecords = {
  name: "first records",
  files: registrySet.files,
  queries() {
    const { pick } = seeded(1);
    const records = sharedRegistry().posts.map(({ caseNumber, title, outcome }) => ({
      ticket_id: caseNumber,
      summary: title,
      description: outcome,
    }));
    const questions = registrySet.queries().filter(({ kind }) => /natural|paraphrase/.test(kind));
    const phrases = offTopic(EVERYDAY);
    return [...questions, ...readLabels("registry.short.jsonl")].flatMap((question, at, all) => {
      const best = Object.keys(question.relevant).find((id) => question.relevant[id] === 2);
      const stored = new Set(records.filter(({ ticket_id }) => ticket_id === best));
      while (stored.size < FIRST_SIZES[at % FIRST_SIZES.length]) stored.add(pick(records));
      const isNew = ({ relevant }) => [...stored].every(({ ticket_id }) => !relevant[ticket_id]);
      const base = [...stored];
      return [
        { ...question, kind: "question" },
        { ...pick(all.filter(isNew)), kind: "no precedent", relevant: {} },
        pick(phrases),
      ].map((query) => ({ ...query, stored: base }));
    });
  },
  open: smallSet.open,
};

/** Each repository is asked its reports, and then what never happened there. */
const histories = (reports) =>
  [...Map.groupBy(reports, ({ repo }) => repo).values()].flatMap((own, at) => {
    const { repo, head } = own[0];
    const titles = own.map((report) => ({ ...report, query: report.query.split("\n")[0] }));
    const others = [...offTopic(EVERYDAY, OPERATIONS), ...vague()].filter(
      (_, n) => n % 2 === at % 2,
    );
    return [
      ...withAndWithout([...own, ...titles.filter((_, n) => n % 3 === 0)]),
      ...others.map((query) => ({ ...query, repo, head })),
    ];
  });

const extended = (set, queries, shares) => ({
  ...set,
  files: [...set.files, HADOOP, TITANIUM, "registry"],
  queries: async () => queries(set.queries()),
  shares,
});

export const verdictSets = [
  extended(
    titaniumStream,
    async (own) => [
      ...own,
      ...offTopic(EVERYDAY, OPERATIONS),
      ...vague(),
      ...news(),
      ...(await logs()),
    ],
    {
      ordinary: [0.94, 0.1],
      duplicate: [0.1, 0],
      withheld: [0.05, 0],
      "ordinary title": [0.25, 0.1],
      "duplicate title": [0.03, 0.1],
      keywords: [0, 0.1],
      vague: [0.05, 0],
      "off-topic prose": [0, 0.06],
      log: [0.1, 0],
      "off-topic": [0.02, 0.2],
    },
  ),
  extended(hadoopStream, (own) => [...own, ...offTopic(EVERYDAY), ...vague(), ...news()], {
    vague: [0.05, 0],
    "off-topic prose": [0, 0.06],
    ordinary: [0.35, 0.1],
    keywords: [0, 0.1],
    "off-topic": [0.02, 0.1],
  }),
  extended(
    guiStream,
    async (own) => [
      ...own,
      ...offTopic(EVERYDAY, OPERATIONS),
      ...foreign(HADOOP, 1),
      ...vague(),
      ...news(),
      ...(await logs()),
    ],
    {
      vague: [0.03, 0],
      "off-topic prose": [0, 0.06],
      ordinary: [0.3, 0.1],
      keywords: [0, 0.1],
      log: [0.03, 0],
      foreign: [0.02, 0.02],
      "off-topic": [0.02, 0.15],
    },
  ),
  extended(
    postmortems,
    async (own) => [...own, ...offTopic(EVERYDAY), ...foreign(TITANIUM, 15), ...(await logs())],
    {
      question: [0.06, 0.15],
      "no precedent": [0.09, 0],
      log: [0.03, 0],
      foreign: [0.03, 0.04],
      "off-topic": [0.02, 0.1],
    },
  ),
  extended(
    smallSet,
    (own) => own.map((query) => (isAnswerable(query) ? { ...query, kind: "duplicate" } : query)),
    { duplicate: [0.07, 0.18], "no precedent": [0.12, 0] },
  ),
  extended(firstRecords, (own) => own, {
    question: [0.05, 0.4],
    "no precedent": [0.08, 0],
    "off-topic": [0.02, 0.2],
  }),
  extended(ubuntuSet, withAndWithout, { question: [0.04, 0.05], withheld: [0.06, 0] }),
  extended(
    registrySet,
    async (own) => [
      ...withAndWithout([...own, ...readLabels("registry.short.jsonl")]).map((query) =>
        query.kind === "no precedent" ? { ...query, kind: "off-topic" } : query,
      ),
      ...offTopic(EVERYDAY, OPERATIONS, DEVELOPER),
      ...foreign(HADOOP, 1),
      ...foreign(TITANIUM, 15),
      ...unanswerable(
        "foreign",
        (await logs()).map(({ query }) => query),
      ),
    ],
    { question: [0.08, 0.5], withheld: [0.06, 0], foreign: [0.1, 0.12], "off-topic": [0.12, 0.5] },
  ),
  extended(commitsSet, (own) => histories(own.filter(({ kind }) => kind === "report")), {
    question: [0.12, 0.25],
    withheld: [0.2, 0],
    vague: [0.03, 0],
    "off-topic": [0.03, 0.3],
  }),
];

/** Whether the first hit can be judged: in a tracker's stream, it needs a label. */
export const isJudged = ({ labels, ids }) => !labels || ids.length === 0 || ids[0] in labels;
