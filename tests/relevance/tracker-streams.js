// The natural stream: a tracker's tickets in their true shares, each asked of those before it.
//
// Few ordinary tickets have a precedent, so those that look as if they might are sampled more
// densely. A query's `weight` is the share of its kind that it stands for.
import { readSharedLines } from "../support/shared-data.js";
import { openImportedKb } from "./evaluated-kb.js";
import { readLabels } from "./labelled.js";

const DUPLICATES = "eval/titanium.queries.jsonl.gz";
const VERDICTS = "eval/titanium.verdicts.jsonl";
const LONGEST_QUERY = 30_000;
const TITLE_EVERY = 3;
const LOOKUPS = 120;

const idsCalled = (wanted, labels) => Object.keys(labels).filter((id) => labels[id] === wanted);
const asQuery = (row) => ({
  kind: row.titleOnly ? "ordinary title" : "ordinary",
  ...row,
  relevant: Object.fromEntries(idsCalled("same", row.labels).map((id) => [id, 1])),
});

function titaniumQueries() {
  const linked = readSharedLines(DUPLICATES);
  const familyOf = Map.groupBy(linked, ({ relevant }) => Object.keys(relevant)[0]);
  const duplicates = linked.map(({ id, relevant }) => ({
    id,
    kind: "duplicate",
    relevant,
    earlier: Object.keys(relevant).flatMap((first) => familyOf.get(first)?.map(({ id }) => id)),
  }));
  function withhold(query) {
    if (query.kind !== "withheld") return query;
    const { relevant, earlier } = duplicates.find(({ id }) => id === query.id);
    return { ...query, withheld: [...Object.keys(relevant), ...earlier] };
  }
  return [
    ...readLabels("titanium.verdicts.jsonl").map(asQuery).map(withhold),
    ...sharedVerdicts(),
    ...duplicates,
    ...duplicates
      .filter((_, index) => index % TITLE_EVERY === 0)
      .map((query) => ({ ...query, kind: "duplicate title", titleOnly: true })),
  ];
}

/** Their labels come first, and ours cover the first hits that they lack. */
function sharedVerdicts() {
  const added = new Map(readLabels("titanium.added.jsonl").map(({ id, labels }) => [id, labels]));
  return readSharedLines(VERDICTS).map((row) =>
    asQuery({ ...row, shared: true, labels: { ...added.get(row.id), ...row.labels } }),
  );
}

/** The longest words of a title, as someone would look it up. */
const keywordsOf = (title) =>
  (title.match(/\p{L}+/gu) ?? [title])
    .sort((a, b) => b.length - a.length)
    .slice(0, 2 + (title.length % 2))
    .join(" ");

const opener = (file) => async (makeCore) => {
  const kb = await openImportedKb(file, makeCore);
  async function ask(query, ranking) {
    if (query.query) return kb.ask(query, ranking);
    const ticket = await kb.call("get_analysis", { ticket_id: query.id });
    if (query.kind === "keywords") return kb.ask({ query: keywordsOf(ticket.summary) }, ranking);
    const text = query.titleOnly ? ticket.summary : `${ticket.summary}\n${ticket.description}`;
    const asked = {
      query: text.slice(0, LONGEST_QUERY),
      exclude: [query.id, ...(query.withheld ?? [])].join(","),
      before: new Date(ticket.created_at * 1000).toISOString(),
    };
    return kb.ask(asked, ranking);
  }
  return { ask, stop: kb.stop };
};

function tracker(name, file, labelled, files = []) {
  function queries() {
    const all = labelled();
    const lookups = all.slice(0, LOOKUPS).map(({ id }) => ({ id, kind: "keywords", relevant: {} }));
    return [...all, ...lookups];
  }
  return { name, files: [file, ...files], queries, open: opener(file) };
}

const labelsOf = (name) => () => readLabels(`${name}.verdicts.jsonl`).map(asQuery);

export const titaniumStream = tracker(
  "titanium",
  "imports/titanium-jira.jsonl.gz",
  titaniumQueries,
  [DUPLICATES, VERDICTS],
);
export const hadoopStream = tracker("hadoop", "imports/hadoop-jira.csv", labelsOf("hadoop"));
export const guiStream = tracker("gui", "imports/gui-github.jsonl.gz", labelsOf("gui"));
