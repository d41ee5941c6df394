// Filters over the team's records, with the values that the records really have.
import { usePage } from "../context.js";
import { call } from "../server.js";
import { titleOf } from "../text/words.js";
import { readWhole } from "../../client/whole-reply.js";
import { Select } from "./form.jsx";
import { useLoad } from "./load.jsx";

const FACETS = ["component", "product", "verdict"];

export const loadStatistics = () => readWhole((args) => call("get_kb_stats", args));

/** Nothing until they have loaded, or if they cannot: whatever uses them works without. */
export const useStatistics = () => useLoad(loadStatistics, "statistics", usePage().freshness).data;

/** @param {Record<string, string>} query an address's, or a form's values */
export const filtersOf = (query) =>
  Object.fromEntries(
    [...FACETS, "after", "before"].map((name) => [name, query[name] || undefined]),
  );

/** @param {{ dates?: boolean }} props */
export function Filters({ dates }) {
  const { address } = usePage();
  const statistics = useStatistics();
  /** @param {string} name */
  function facet(name) {
    /** @type {Record<string, number>} */
    const counts = statistics?.[`by_${name}`] ?? {};
    const values = Object.keys(counts).sort((a, b) => a.localeCompare(b));
    const asked = address.query[name] ?? "";
    const chosen = values.find((one) => one.toLowerCase() === asked.toLowerCase()) ?? asked;
    const choices = [
      ["", "Any"],
      ...values.map((one) => [one, `${name === "verdict" ? titleOf(one) : one} (${counts[one]})`]),
    ];
    if (chosen && !values.includes(chosen)) choices.push([chosen]);
    return <Select label={titleOf(name)} name={name} value={chosen} choices={choices} />;
  }
  /** @type {(name: string, label: string) => import("preact").VNode} */
  const date = (name, label) => (
    <label>
      {label}
      <input type="date" name={name} defaultValue={address.query[name]} />
    </label>
  );
  return (
    <>
      {FACETS.map(facet)}
      {dates && [date("after", "Created from"), date("before", "Created before")]}
    </>
  );
}
