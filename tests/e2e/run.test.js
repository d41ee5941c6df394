// `casebook run`: the command behaves as it would alone, and a known failure gains its precedent.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { before, test } from "node:test";
import { LogExcerpt } from "../../app/client/log-excerpt.js";
import { CLI, startLocalHost, workspace } from "../support/cli.js";
import { NO_DEADLINE } from "../support/clocks.js";
import { listen } from "../support/loopback-server.js";
import { runProgram } from "../support/program.js";
import { POOL_TRACE, SHOP_HISTORY } from "../support/shop-history.js";

const cli = workspace({ vars: NO_DEADLINE });
const { cwd, env } = cli;
const FAIL = ["sh", "-c", "cat pool.log; exit 3"];
const start = (script) =>
  spawn(process.execPath, [CLI, "run", "--", "sh", "-c", script], { cwd, env });
const inShell = (script) =>
  runProgram("sh", ["-c", script], { cwd, env: { ...env, RUN: `${process.execPath} ${CLI} run` } });

before(async () => {
  cli.write("pool.log", POOL_TRACE);
  await cli.ok(
    "import",
    cli.write("shop.jsonl", SHOP_HISTORY.map((r) => JSON.stringify(r)).join("\n")),
  );
});

test("a known failure gains its precedent; success and a new failure gain nothing", async () => {
  const known = await cli.run(["run", "--", ...FAIL]);
  assert.deepEqual([known.status, known.stdout], [3, POOL_TRACE]);
  assert.match(known.stderr, /has a precedent.*SHOP-212.*maxLifetime/s);
  assert.deepEqual(await cli.run(["run", "cat", "pool.log"]), {
    status: 0,
    stdout: POOL_TRACE,
    stderr: "",
  });
  const unknown = await cli.run(["run", "sh", "-c", "echo no rule to make target >&2; exit 2"]);
  assert.deepEqual(unknown, { status: 2, stdout: "", stderr: "no rule to make target\n" });
  assert.equal((await cli.run(["run", "--", "no-such-program"])).status, 127);
  assert.equal((await cli.run(["run", "--", "pool.log/below"])).status, 126);
  assert.equal((await cli.run(["run"])).status, 2);
});

test("under a Node that lacks node:sqlite, a failure still gains its precedent", async () => {
  const args = ["--no-experimental-sqlite", CLI, "run", "--", ...FAIL];
  assert.match((await runProgram(process.execPath, args, { cwd, env })).stderr, /SHOP-212/);
});

test("without a knowledge base nothing is searched, which a LOG_LEVEL in .env reveals", async () => {
  const bare = workspace();
  const fail = ["run", "sh", "-c", "echo broken; exit 2"];
  assert.deepEqual(await bare.run(fail), { status: 2, stdout: "broken\n", stderr: "" });
  bare.write(".env", "LOG_LEVEL=debug\n");
  assert.equal((await bare.run(fail)).stderr, `casebook: ${bare.folder} has no knowledge base.\n`);
});

test("the command has its caller's input, environment, umask and order of output", async () => {
  cli.write(".env", "LOG_LEVEL=error\n");
  cli.write(
    "probe.sh",
    `od -c; env | grep -v '^_=' | sort; umask; printf '\\377\\0'
     for i in 1 2 3; do echo out $i; echo err $i > /dev/stderr; done`,
  );
  const [alone, wrapped] = await Promise.all(
    ["", "$RUN --"].map((run) => inShell(`printf 'a\\377' | ${run} sh probe.sh 2>&1 | od -c`)),
  );
  assert.deepEqual(wrapped, alone);
  assert.equal((await inShell("$RUN yes | head -1")).stdout, "y\n");
  assert.equal((await inShell("$RUN sh -c 'echo third >&3' 3>&1 | cat")).stdout, "third\n");
  if (existsSync("/dev/full"))
    assert.equal((await inShell("$RUN echo lost > /dev/full")).status, 1);
  assert.equal((await inShell("TMPDIR=/nowhere $RUN echo fine")).stdout, "fine\n");
});

test("signals reach the command, and its death by one is ours", async () => {
  for (const signal of ["SIGINT", "SIGTERM", "SIGUSR1"]) {
    const child = start(`trap 'exit 7' ${signal.slice(3)}; echo up; while :; do sleep 0.1; done`);
    await once(child.stdout, "data");
    child.kill(signal);
    assert.deepEqual(await once(child, "close"), [7, null]);
  }
  for (const signal of ["SIGTERM", "SIGKILL", "SIGPIPE", "SIGSEGV"]) {
    const child = start(`ulimit -c 0; cat pool.log; kill -${signal.slice(3)} $$`);
    const [said, ending] = await Promise.all([text(child.stderr), once(child, "exit")]);
    assert.deepEqual(ending, [null, signal]);
    assert.match(said, signal === "SIGSEGV" ? /^\ncasebook: this failure.*SHOP-212/s : /^$/);
  }
});

test("what the command leaves running neither holds it up nor loses its output", async () => {
  const child = start("(until [ -e go ]; do sleep 0.1; done; echo late) & echo early");
  const output = text(child.stdout);
  assert.deepEqual(await once(child, "exit"), [0, null]);
  writeFileSync(path.join(cwd, "go"), "");
  assert.equal(await output, "early\nlate\n");
});

test("a failure is found in the middle of a long log, of which little is kept", async () => {
  const noise = "yes '10:15:02 INFO compiling a module' | head -n 300000";
  const { stdout, stderr } = await inShell(
    `$RUN sh -c "${noise}; cat pool.log; ${noise}; exit 1" | wc -c`,
  );
  assert.equal(Number(stdout), 600_000 * 33 + Buffer.byteLength(POOL_TRACE));
  assert.match(stderr, /SHOP-212/);
  for (const piece of ["ERROR é\n", "FAIL", "\xff"]) {
    const log = new LogExcerpt();
    for (let i = 0; i < 100; i++) log.add(Buffer.alloc(65_536, piece, "latin1"));
    assert.ok(Buffer.byteLength(log.text) < 100_000);
  }
});

test("a server is searched; an outage is silent, and a wrong token is told", async (t) => {
  const host = await startLocalHost({ folder: cli.folder });
  const other = await listen(
    ({ url }, response) => url.startsWith("/hangs") || response.writeHead(401).end(),
  );
  t.after(host.stop);
  t.after(other.stop);
  const empty = workspace({ folder: path.join(cwd, "none") });
  empty.write("pool.log", POOL_TRACE);
  async function said(...flags) {
    empty.env.NODE_OPTIONS = flags[1]?.endsWith("/hangs") ? "" : NO_DEADLINE.NODE_OPTIONS;
    const { status, stderr } = await empty.run(["run", ...flags, ...FAIL]);
    assert.equal(status, 3);
    return stderr;
  }
  assert.match(await said("--url", host.origin), /SHOP-212/);
  assert.match(await said("--url", other.origin), /HTTP 401.*CASEBOOK_TOKEN/);
  assert.equal(await said("--url", `${other.origin}/hangs`), "");
  assert.equal(await said(), "");
  assert.ok(!existsSync(empty.folder));
});
