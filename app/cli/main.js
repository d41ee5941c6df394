// The `casebook` command: reads the command line, and hands over to one of commands/.
import { readFileSync } from "node:fs";
import * as util from "node:util";
import { log, setLogLevel } from "../../shim/common/log.js";
import { COMMANDS, helpOf, overview } from "./catalog.js";
import { handedToNewerNode, buildIfMissing } from "./runtime.js";
import { UsageError, tell } from "../terminal.js";

/** @param {string[]} words */
function chooseCommand(words) {
  const [first = "-", ...rest] = words;
  if (first === "help")
    return { name: rest[0] ?? "serve", words: ["--help"], named: rest.length > 0 };
  return first.startsWith("-")
    ? { name: "serve", words, named: false }
    : { name: first, words: rest, named: true };
}

/**
 * @param {import("./catalog.js").Command} command
 * @param {string[]} args
 */
function parse({ options }, args) {
  const specs = Object.entries(options).map(([name, { value, multiple = false }]) => [
    name,
    { type: value ? "string" : "boolean", multiple },
  ]);
  try {
    const help = { type: /** @type {const} */ ("boolean"), short: "h" };
    return util.parseArgs({
      args,
      options: { ...Object.fromEntries(specs), help },
      allowPositionals: true,
    });
  } catch (error) {
    throw new UsageError(Object(error).message);
  }
}

/**
 * Puts in the `--` before a command to run, whose options are not ours.
 * @param {string[]} words
 */
function fenced(words) {
  const at = words.findIndex((word, i) => !/^-./.test(word) && words[i - 1] !== "--url");
  return at < 0 || words.slice(0, at).includes("--") ? words : words.toSpliced(at, 0, "--");
}

/** @returns {Promise<number | void>} the exit status */
async function main() {
  const { name, words, named } = chooseCommand(process.argv.slice(2));
  if (words[0] === "--version" && !named) {
    const { version } = JSON.parse(
      readFileSync(new URL("../../package.json", import.meta.url), "utf8"),
    );
    return console.log(version);
  }
  if (!Object.hasOwn(COMMANDS, name)) throw new UsageError(`There is no command "${name}".`);
  const { values, positionals } = parse(COMMANDS[name], name === "run" ? fenced(words) : words);
  if (Reflect.get(values, "help")) return console.log(named ? helpOf(name) : overview());
  if (positionals.length > 0 && !COMMANDS[name].takes) {
    throw new UsageError(`${name} takes no argument, but got "${positionals[0]}".`);
  }
  if ("local" in values && "url" in values)
    throw new UsageError("Give --local or --url, but not both.");
  // Its command must start at once, and with the caller's own environment and umask.
  if (name === "run") return (await import("./commands/run.js")).run(values, positionals);
  if (await handedToNewerNode()) return process.exitCode ? Number(process.exitCode) : 0;
  await buildIfMissing();
  // Whatever a command writes may hold tickets: databases, their copies, exports and drafts.
  process.umask(0o077);
  const { loadDotEnv } = await import("./dot-env.js");
  const warnings = await loadDotEnv(process.env, Object(values));
  setLogLevel(process.env.LOG_LEVEL);
  for (const warning of warnings) log("warning", warning);
  const { run } = await import(`./commands/${name}.js`);
  return run(values, positionals);
}

// Node 22 would open each command's output by calling node:sqlite experimental.
const [printWarning] = process.listeners("warning");
process.removeAllListeners("warning").on("warning", (warning) => {
  if (!warning.message.startsWith("SQLite is an experimental")) printWarning?.(warning);
});

// A reader such as `head` may leave early, and so may an MCP client.
process.stdout.on("error", (/** @type {NodeJS.ErrnoException} */ error) => {
  if (error.code !== "EPIPE") tell(`casebook: the output cannot be written: ${error.message}`);
  process.exit(error.code === "EPIPE" ? 0 : 1);
});

try {
  process.exitCode = (await main()) ?? 0;
} catch (error) {
  const misused = error instanceof UsageError;
  tell(
    `casebook: ${Object(error).message}${misused ? "\nRun casebook --help for the usage." : ""}`,
  );
  process.exitCode = misused ? 2 : 1;
}
