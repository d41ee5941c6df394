// What a commit's record holds of the change itself.
import { Code } from "../text/stored.jsx";
import { countOf } from "../text/words.js";
import { listOf, textOf } from "./record-fields.js";

/** @param {{ record: import("../server.js").Item }} props */
export function ChangeMade({ record }) {
  const { changelog, tests, diff } = Object(record.custom_fields.git);
  const files = listOf(record.files_changed);
  const rows = [
    [countOf(files.length, "file"), files.join("\n")],
    ["Changelog", changelog],
    ["Tests that it adds", tests],
  ].filter(([, value]) => value?.length);
  if (rows.length === 0 && !diff) return null;
  return (
    <section>
      <h2>The change</h2>
      <dl>{rows.map(([label, value]) => [<dt>{label}</dt>, <dd>{textOf("", value)}</dd>])}</dl>
      {diff && (
        <>
          <p class="soft">The start of its diff:</p>
          <Code text={String(diff).trimEnd()} isDiff />
        </>
      )}
    </section>
  );
}
