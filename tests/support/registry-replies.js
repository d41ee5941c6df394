// What a healthy agentpostmortem.com answers on its three public routes.
const EXPORT_MAX_ROWS = 1000;
const SEARCH_MAX_POSTS = 20;

const COLUMNS = {
  case_number: (post) => post.caseNumber,
  title: (post) => post.title,
  agent: (post) => post.agentName,
  company: () => null,
  damage_level: (post) => post.damageLevel,
  estimated_cost_usd: (post) => post.estimatedCostUsd,
  vote_score: (post) => post.voteScore,
  tags: (post) => post.tags.join("|"),
  author: () => "anonymous",
  created_at: (post) => post.createdAt,
  outcome: (post) => post.outcome,
};

const byVotes = (posts) => posts.toSorted((a, b) => b.voteScore - a.voteScore);

function cell(value) {
  const text = String(value ?? "");
  return /[",\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function exportCsv(posts) {
  const rows = byVotes(posts)
    .slice(0, EXPORT_MAX_ROWS)
    .map((post) => Object.values(COLUMNS).map((read) => cell(read(post))));
  return [Object.keys(COLUMNS), ...rows].map((row) => row.join(",")).join("\n");
}

// The site passes `q` unescaped into a database filter: % and _ are wildcards, and a comma or
// parenthesis breaks the filter, which looks like no match.
function search(posts, q) {
  if (q.length < 2 || /[,()]/.test(q)) return [];
  const literal = q.replace(/[\\^$.*+?[\]{}|]/g, "\\$&");
  const pattern = new RegExp(literal.replaceAll("%", ".*").replaceAll("_", "."), "is");
  const fields = ["title", "outcome", "caseNumber", "agentName"];
  const found = posts.filter((post) => fields.some((field) => pattern.test(post[field])));
  return byVotes(found).slice(0, SEARCH_MAX_POSTS);
}

/** The content type and body for `route`, or undefined. `csv` replaces the export of `posts`. */
export function healthyReply({ posts, tags, csv }, route, q) {
  const json = (value) => ({ type: "application/json", body: JSON.stringify(value) });
  if (route === "export") return { type: "text/csv; charset=utf-8", body: csv ?? exportCsv(posts) };
  if (route === "search") return json({ posts: search(posts, q.trim()) });
  if (route === "tags") return json(tags);
  return undefined;
}
