// Filters over the team's records, with the values that the records really have.
import { usePage } from "../context.js";
import { titleOf } from "../text/words.js";
import { Select } from "./form.jsx";
import { useStatistics } from "./load.jsx";

const FACETS = ["component", "product", "verdict"];
const DATES = ["after", "before"];

/** @param {Record<string, string>} query an address's */
export const filtersOf = (query) =>
  Object.fromEntries(
    [...FACETS, ...DATES, "file", "version"].flatMap((name) =>
      query[name] ? [[name, query[name]]] : [],
    ),
  );

/** @param {Record<string, string>} query */
export const isFiltered = (query) => Object.keys(filtersOf(query)).length > 0;

export function Facets() {
  const { address } = usePage();
  const statistics = useStatistics();
  return FACETS.map((name) => {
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
  });
}

/** @param {{ name: string, label: string }} props */
export const Filter = ({ name, label }) => (
  <label>
    {label}
    <input
      {...(DATES.includes(name) ? { type: "date" } : { type: "text" })}
      name={name}
      defaultValue={usePage().address.query[name] ?? ""}
    />
  </label>
);

/** @param {{ title?: string, children: import("preact").ComponentChildren }} props */
export const Filters = ({ title = "Filters", children }) => (
  <details open={isFiltered(usePage().address.query)}>
    <summary>{title}</summary>
    <div class="fields">{children}</div>
  </details>
);
