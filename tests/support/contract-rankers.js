// The `weighted` and `overlap` rules restated plainly, as a second opinion on the core's.
const STOP_WORDS = new Set(
  `a an and are as at be been but by for from had has have her his in into is it its my no not of
   on or our so than that the their then this to was we were with`.split(/\s+/),
);

const words = (text) => text.toLowerCase().match(/[a-z0-9]+/g) ?? [];

function queryTokens(query) {
  const kept = words(query).filter((word) => !STOP_WORDS.has(word));
  const long = kept.filter((word) => word.length >= 3);
  return long.length > 0 ? long : kept;
}

const caseWords = ({ title, outcome, agentName, tags, lessons, verifiedFacts }) =>
  words([title, outcome, agentName, ...tags, ...lessons, ...verifiedFacts].join(" "));

/** The distinct tokens of `query` that `post` holds, in the query's order. */
export function sharedKeywords(post, query) {
  const held = caseWords(post);
  return [...new Set(queryTokens(query))].filter((token) => held.includes(token));
}

const SCORERS = {
  overlap: (post, query) => sharedKeywords(post, query).length,
  weighted(post, query) {
    const places = [words(post.title), words(post.tags.join(" ")), caseWords(post)];
    const weight = (token) => [3, 2, 1].find((_, place) => places[place].includes(token)) ?? 0;
    return queryTokens(query).reduce((sum, token) => sum + weight(token), 0);
  },
};

/** The case numbers that `ranking` must give, best first. */
export const rankByContract = (ranking, posts, query) =>
  posts
    .map((post) => ({ id: post.caseNumber, score: SCORERS[ranking](post, query) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score || a.id.localeCompare(b.id))
    .map(({ id }) => id);
