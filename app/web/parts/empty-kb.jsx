// What to do about a knowledge base that has no records.
import { Copyable } from "./copy.jsx";

const IMPORTS = [
  "sync github OWNER/NAME",
  'sync jira URL --jql "project = OPS"',
  "import --git .",
  "import tickets.csv postmortems/",
];

export const EmptyKb = () => (
  <section class="card">
    <h2>Your team has no records yet</h2>
    <p>
      Bring in its history with one of these commands. Set CASEBOOK_TOKEN first, if you use a token.
    </p>
    {IMPORTS.map((command) => (
      <Copyable text={`casebook ${command} --url ${location.origin}`} label="Copy the command" />
    ))}
    <p>
      An agent that is <a href="#/connect">connected</a> also records what it solves.
    </p>
  </section>
);
