// The sets of duplicate bug reports: each query is a ticket, and must find the one it duplicates.
//
// Eclipse's pairs are from Sigma Jahan and Mohammad Masudur Rahman, "Towards Understanding the Impacts
// of Textual Dissimilarity on Duplicate Bug Report Detection". Hadoop's are from Avinash Patil,
// "GitBugs", arXiv:2504.09651. They are few, so there a difference under .03 is noise.
import { readSharedLines } from "../support/shared-data.js";
import { buryInLog, tracesOf } from "./buried-traces.js";
import { openEvaluatedKb } from "./evaluated-kb.js";
import { isOffTopic, registrySet } from "./registry-set.js";
import {
  among,
  firstRight,
  isAnswerable,
  isStrong,
  meanNdcg,
  originalWithin,
  share,
} from "./report.js";

const opener = (file) => async (makeCore) => {
  const kb = await openEvaluatedKb(makeCore);
  await kb.store(readSharedLines(file));
  return kb;
};

const ticketSet = (name, targets, ending = "jsonl") => ({
  name,
  files: [`eval/${name}.records.${ending}`],
  queries: () => [
    ...readSharedLines(`eval/${name}.queries.${ending}`),
    ...registrySet.queries().filter(isOffTopic),
  ],
  open: opener(`eval/${name}.records.${ending}`),
  targets: [
    ["semantic", "answerable: none", among(isAnswerable, share("none")), "<=", 0.02],
    ["semantic", "off-topic: none", among(isOffTopic, share("none")), ">=", 0.95],
    ...targets,
  ],
});

export const eclipseSet = ticketSet("eclipse", [
  ["semantic", "nDCG@10", meanNdcg, ">=", 0.74],
  ["semantic", "strong: first hit right", among(isStrong, firstRight), ">=", 0.77],
]);

export const hadoopSet = ticketSet("hadoop", [["semantic", "nDCG@10", meanNdcg, ">=", 0.685]]);

export const ubuntuSet = ticketSet(
  "ubuntu",
  [
    ["semantic", "first", originalWithin(1), ">=", 0.75],
    ["semantic", "in ten", originalWithin(10), ">=", 0.88],
  ],
  "jsonl.gz",
);

function buriedOverBare(answers) {
  const { bare, buried } = Object.groupBy(answers, ({ kind }) => kind);
  return firstRight(buried) / firstRight(bare);
}

export const tracesSet = {
  name: "traces",
  files: hadoopSet.files,
  queries: () =>
    tracesOf(readSharedLines(hadoopSet.files[0])).flatMap(({ id, trace }, seed) => [
      { kind: "bare", query: trace, relevant: { [id]: 1 } },
      { kind: "buried", query: buryInLog(trace, seed), relevant: { [id]: 1 } },
    ]),
  open: opener(hadoopSet.files[0]),
  targets: ["semantic", "hybrid"].map((ranker) => [
    ranker,
    "first when buried, over bare",
    buriedOverBare,
    ">=",
    0.9,
  ]),
};
