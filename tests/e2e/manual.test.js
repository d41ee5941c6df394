// The manual against the product.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { rpc } from "../../app/client/tool-call.js";
import { openKb } from "../support/local-kb.js";
import { ROOT } from "../support/paths.js";

const read = (page) => readFileSync(path.join(ROOT, page), "utf8");

test("the manual has every tool with its arguments, every field and every variable", async (t) => {
  const kb = await openKb();
  t.after(kb.close);
  const page = read("docs/tools.md");
  const rows = [...page.matchAll(/^\| `(\w+)` \| (?:none|read|write) \|([^|]*)\|/gm)];
  const { tools } = await rpc(kb.post, "tools/list");
  const written = ({ properties, required }) =>
    Object.keys(properties).map((name) =>
      required?.includes(name) ? `**\`${name}\`**` : `\`${name}\``,
    );
  assert.deepEqual(
    Object.fromEntries(rows.map(([, name, args]) => [name, args.trim()])),
    Object.fromEntries(
      tools.map(({ name, inputSchema }) => [name, written(inputSchema).join(", ")]),
    ),
  );
  const fields = Object.keys(
    tools.find(({ name }) => name === "store_analysis").inputSchema.properties.data.properties,
  );
  assert.deepEqual(
    fields.filter((field) => !page.includes(`\`${field}\``)),
    [],
  );
  const variables = kb.core.call("variables", {}).head.names;
  assert.ok(fields.includes("root_cause") && variables.includes("DEFAULT_TOP_K"));
  assert.deepEqual(
    variables.filter((name) => !read("docs/settings.md").includes(`\`${name}\``)),
    [],
  );
});

test("the reference of commands has what --help has", async () => {
  const help = async (...words) => {
    const command = [path.join(ROOT, "tools/cli/casebook.js"), ...words, "--help"];
    return (await promisify(execFile)(process.execPath, command)).stdout;
  };
  const names = [...(await help()).matchAll(/^ {2}([a-z]+) {2}/gm)].map(([, name]) => name);
  assert.ok(names.includes("search"));
  const offered = [];
  for (const name of names) {
    const text = await help(name);
    const usage = text.split("\n")[0].replace("Usage: casebook ", "").replace(" [OPTIONS]", "");
    offered.push([usage, text.match(/(?<=^ {2})--[\w-]+/gm) ?? []]);
  }
  const rows = read("docs/commands.md").matchAll(/^\| `([^`]+)` \|[^|]+\|([^|]*)\|$/gm);
  const written = [...rows].map(([, usage, options]) => [
    usage.replaceAll("\\|", "|"),
    options.match(/--[\w-]+/g) ?? [],
  ]);
  assert.deepEqual(written, offered);
});

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (page) =>
  [
    ...read(page)
      .replace(/^```[^]*?^```/gm, "")
      .matchAll(/^#+ (.+)/gm),
  ].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test("every link between pages leads to a file, and to its heading", () => {
  const pages = [
    "README.md",
    "CHANGELOG.md",
    ...readdirSync(path.join(ROOT, "docs"))
      .filter((name) => name.endsWith(".md"))
      .map((name) => `docs/${name}`),
  ];
  const linksOf = (page) => [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)];
  assert.ok(pages.flatMap(linksOf).some(([, file, anchor]) => file && anchor));
  const broken = pages.flatMap((page) =>
    linksOf(page)
      .filter(([, file, anchor]) => {
        const target = file ? path.join(path.dirname(page), file) : page;
        if (!existsSync(path.join(ROOT, target))) return true;
        return anchor && !anchorsOf(target).includes(anchor);
      })
      .map(([link]) => `${page}: ${link}`),
  );
  assert.deepEqual(broken, []);
});
