// Runs a command as if nothing stood between it and its caller, while reading its output.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, fstatSync } from "node:fs";
import { constants } from "node:os";
import { isatty } from "node:tty";
import { tell } from "../../terminal.js";
import { openOutlet } from "./outlet.js";

/** @typedef {{ status: number, signal?: NodeJS.Signals }} Ending */

/** @type {NodeJS.Signals[]} */
const SIGNALS = ["SIGINT", "SIGQUIT", "SIGTERM", "SIGHUP", "SIGUSR1", "SIGUSR2", "SIGALRM"];
// A terminal sends these to the command too, and to many a second one means "do not clean up".
const FROM_KEYBOARD = ["SIGINT", "SIGQUIT"];

const S_IFMT = 0o170000;

/** Then one pipe serves both, which keeps their order. */
function haveOneDestination() {
  const [output, errors] = [fstatSync(1), fstatSync(2)];
  return output.dev === errors.dev && output.ino === errors.ino;
}

/**
 * Those that a shell opens, as for `3> trace`. Node's own start with one that has no type, and none
 * of them is a file.
 */
function otherDescriptors() {
  let areNodes = false;
  return [3, 4, 5, 6, 7, 8, 9].map((fd) => {
    const stats = existsSync(`/dev/fd/${fd}`) ? fstatSync(fd) : undefined;
    areNodes ||= !stats || (stats.mode & S_IFMT) === 0;
    return !areNodes || stats?.isFile() ? fd : "ignore";
  });
}

/**
 * @param {string[]} command
 * @param {(bytes: Buffer) => void} onBytes
 * @param {() => void} onInterrupt is called when a signal asks for the end, even after the command's
 * @returns {Promise<Ending>}
 */
export async function runWatched([program, ...args], onBytes, onInterrupt) {
  const others = otherDescriptors();
  const streams = haveOneDestination() ? [process.stdout] : [process.stdout, process.stderr];
  const outlets = streams.map((stream) => openOutlet(stream, onBytes));
  const [output, errors = output] = outlets.map(({ fd }) => fd);
  const hasTerminal = [0, 1, 2].some(isatty);
  /** @type {import("node:child_process").ChildProcess | undefined} */
  let child;
  for (const signal of SIGNALS) {
    process.on(signal, () => {
      if (!hasTerminal || !FROM_KEYBOARD.includes(signal)) child?.kill(signal);
      if (!signal.startsWith("SIGUSR")) onInterrupt();
    });
  }
  let status, signal;
  try {
    child = spawn(program, args, { stdio: [0, output, errors, ...others] });
    [status, signal] = await once(child, "exit");
  } catch (error) {
    const { code } = Object(error);
    tell(
      `casebook: ${program}: ${code === "ENOENT" ? "command not found" : `cannot be run (${code})`}`,
    );
    status = code === "ENOENT" ? 127 : 126;
  }
  const [loss] = (await Promise.all(outlets.map(({ close }) => close()))).filter(Boolean);
  // The command could not notice that its output went nowhere.
  if (loss) tell(`casebook: the output cannot be written: ${loss.message}`);
  if (signal) return { status: 128 + Reflect.get(constants.signals, signal), signal };
  return { status: status || Number(Boolean(loss)) };
}

/**
 * Ends this process as the command ended, since a shell stops a loop only for a true signal.
 * @param {Ending} ending
 * @returns {never}
 */
export function endAs({ status, signal }) {
  if (signal) {
    // Node ignores SIGPIPE until a listener has come and gone.
    if (signal !== "SIGKILL") process.on(signal, () => {}).removeAllListeners(signal);
    // Node's own core dump would replace the command's.
    process.execve?.("/bin/sh", ["sh", "-c", `ulimit -c 0; kill -${status - 128} $$`]);
    process.kill(process.pid, signal);
  }
  process.exit(status);
}
