// Normalised discounted cumulative gain, with the grade as gain and a log2 discount.
export const DEPTH = 10;

const dcg = (grades) =>
  grades.slice(0, DEPTH).reduce((sum, grade, rank) => sum + grade / Math.log2(rank + 2), 0);

/** nDCG@10 of `ids`, best first, where `relevant` maps an id to its grade and is not empty. */
export function ndcg(ids, relevant) {
  const ideal = Object.values(relevant).sort((a, b) => b - a);
  return dcg(ids.map((id) => relevant[id] ?? 0)) / dcg(ideal);
}
