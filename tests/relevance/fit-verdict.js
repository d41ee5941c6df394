// Fits the verdict's two logistic regressions, each with the first hit's vector and without it.
import { fitChoices } from "./choice-model.js";
import { isHeldOut } from "./labelled.js";
import { probeSet } from "./probed-answers.js";
import { isRight } from "./report.js";
import { isJudged, verdictSets } from "./verdict-sets.js";

const RANKERS = ["semantic", "hybrid"];
// The shares of one fit add up to so many examples, against a prior of this deviation around 0.
const EXAMPLES = 4000;
const DEVIATION = 2.5;

const MODELS = [
  {
    inputs: "same",
    truth: (answer) => (isJudged(answer) ? isRight(answer, answer.ids[0]) : undefined),
  },
  {
    inputs: "nearby",
    truth: ({ kind, labels, ids }) =>
      labels?.[ids[0]] === "different" ? undefined : !/off-topic|foreign/.test(kind),
  },
];

const probeVerdicts = (set) =>
  probeSet(set, (query) =>
    isHeldOut(query) ? [] : RANKERS.map((ranker) => ({ ...query, ranker })),
  );

/** The choice is between the first hit and a row of zeros. */
function examplesOf(answers, model) {
  const { inputs, truth } = MODELS[model];
  const judged = answers.filter((answer) => truth(answer) !== undefined);
  const examples = [...Map.groupBy(judged, ({ set, kind }) => `${set} ${kind}`).values()].flatMap(
    (alike) => {
      const { shares } = verdictSets.find(({ name }) => name === alike[0].set);
      const total = alike.reduce((sum, { weight = 1 }) => sum + weight, 0);
      return alike.map(({ signs, weight = 1, ...answer }) => ({
        rows: [signs[inputs], signs[inputs].map(() => 0)],
        right: [truth(answer), !truth(answer)],
        importance: ((shares[answer.kind]?.[model] ?? 0) * weight) / total,
      }));
    },
  );
  const scale = EXAMPLES / examples.reduce((sum, { importance }) => sum + importance, 0);
  return examples.map((example) => ({ ...example, importance: scale * example.importance }));
}

/** Gives the rows of both tables. */
function verdictWeights(answers) {
  return MODELS.flatMap((_, model) => {
    const columns = RANKERS.map((wanted) => {
      const own = answers.filter(
        ({ ranker, signs }) => ranker === wanted && signs?.byMeaning === (wanted === "semantic"),
      );
      const examples = examplesOf(own, model);
      const zeros = examples[0].rows[1];
      return fitChoices(
        examples,
        zeros,
        zeros.map(() => DEVIATION),
      );
    });
    return columns[0].map((_, row) => columns.map((weights) => weights[row]));
  });
}

export async function fitVerdict() {
  const answers = [];
  for (const set of verdictSets) {
    if (set.skip) throw new Error(`The fit needs the set ${set.name}, but ${set.skip}.`);
    answers.push(...(await probeVerdicts(set)));
  }
  return verdictWeights(answers);
}
