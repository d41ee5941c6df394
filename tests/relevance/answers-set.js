// The set of labelled answers: each ticket is found by its id, and its hit must quote the answer.
import { openKb } from "../support/local-kb.js";
import {
  FILES,
  HELD_OUT,
  HELD_OUT_CLONE,
  heldOutTickets,
  importLabelled,
  measureAnswers,
  tunedOnTickets,
} from "./answer-labels.js";
import { reportTarget } from "./report.js";

const MEASURES = [
  ["quoted", "a ticket's answer is quoted", ">=", 0.85],
  ["first", "the first passage tells it", ">=", 0.82],
  ["right", "passages that are right", ">=", 0.7],
  ["silent", "empty when the ticket tells none", ">=", 0.5],
  ["brief", "characters in a brief reply", "<=", 2200],
];

/** The ticket's `answer`, and the length of the reply that an agent gets for its summary. */
async function ask(kb, label) {
  const { results } = await kb.call("search_similar", { query: label.id, collapse: false });
  const hit = results.find(({ ticket_id }) => ticket_id === label.id);
  if (!hit) throw new Error(`A search for ${label.id} did not find it.`);
  const reply = await kb.call("find_precedents", { description: hit.summary, detail: "brief" });
  return { ...label, answer: hit.answer, brief: JSON.stringify(reply).length };
}

function measure(tickets) {
  const brief = tickets.reduce((sum, ticket) => sum + ticket.brief, 0) / tickets.length;
  return { ...measureAnswers(tickets), brief };
}

const shown = (value) => value.toFixed(value > 1 ? 0 : 3);

async function evaluate() {
  const tickets = [];
  const sources = [...tunedOnTickets(), ...(HELD_OUT_CLONE ? [heldOutTickets()] : [])];
  for (const { cli, labels } of await importLabelled(sources)) {
    const kb = await openKb({ folder: cli.folder });
    for (const label of labels) tickets.push(await ask(kb, label));
  }
  const sets = Map.groupBy(tickets, ({ set }) => set);
  const figures = [...sets.values()].map(measure);
  const row = (title, cells) => title.padEnd(34) + cells.map((cell) => cell.padStart(18)).join("");
  console.log(row("answers", [...sets.keys()]));
  for (const [key, title] of MEASURES) {
    const cells = figures.map((figure) => shown(figure[key]));
    console.log(row(title, cells));
  }
  if (!HELD_OUT_CLONE) {
    console.log("NOT JUDGED answers: the targets need the held-out issues. See docs/answers.md.\n");
    return;
  }
  const judged = measure(sets.get(HELD_OUT));
  for (const [key, title, comparison, bound] of MEASURES)
    reportTarget(`answers, ${title}`, judged[key], comparison, bound);
  console.log();
}

// It compares no rankers, so it brings its own `evaluate`.
export const answersSet = { name: "answers", files: FILES, evaluate };
