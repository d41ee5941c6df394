// Carries a command's output to one of this process's own, and shows it to a reader on the way.
import { execFileSync, spawn } from "node:child_process";
import { closeSync, constants, mkdtempSync, openSync, readSync, rmSync } from "node:fs";
import { Socket } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";

// No pipe holds more, so whatever follows was written after the command ended.
const PIPE_BYTES = 1 << 20;

/**
 * What Node gives a child as a pipe is a socket, through which `> /dev/stderr` fails.
 * @returns {number[]} the ends for reading and for writing; none where there can be no such pipe
 */
function openPipe() {
  let folder = "";
  try {
    folder = mkdtempSync(path.join(tmpdir(), "casebook-"));
    const file = path.join(folder, "pipe");
    execFileSync("mkfifo", [file], { stdio: "ignore" });
    return [constants.O_RDONLY | constants.O_NONBLOCK, "w"].map((flags) => openSync(file, flags));
  } catch {
    return [];
  } finally {
    if (folder) rmSync(folder, { recursive: true });
  }
}

/**
 * @param {number} fd
 * @returns {{ bytes: Buffer, isOpen: boolean }} what a pipe holds, and whether it still has a writer
 */
function drain(fd) {
  const bytes = Buffer.allocUnsafe(PIPE_BYTES);
  let [length, count] = [0, 1];
  try {
    while (count > 0 && length < PIPE_BYTES)
      length += count = readSync(fd, bytes, length, PIPE_BYTES - length, null);
  } catch {
    // It is empty for the moment.
  }
  return { bytes: bytes.subarray(0, length), isOpen: count > 0 };
}

/**
 * @param {NodeJS.WriteStream & { fd: number }} output
 * @param {(bytes: Buffer) => void} onBytes
 * @returns {{ fd: number, close: () => Promise<Error | void> }} `fd` is for the command to write to;
 *   `close` gives what went wrong with the output, unless its reader just left
 */
export function openOutlet(output, onBytes) {
  const [readFd, fd] = openPipe();
  if (fd === undefined) return { fd: output.fd, close: async () => {} };
  const pipe = new Socket({ fd: readFd, writable: false });
  /** @type {Error | undefined} */
  let loss;
  // If the reader leaves, the command learns of it as it would have without us.
  output.removeAllListeners("error").on("error", (error) => {
    if (Object(error).code !== "EPIPE") loss = error;
    pipe.destroy();
  });
  pipe.on("data", onBytes).pipe(output, { end: false });

  async function close() {
    closeSync(fd);
    if (pipe.destroyed) return loss;
    pipe.unpipe(output).off("data", onBytes);
    const held = [];
    for (let bytes; (bytes = pipe.read());) held.push(bytes);
    const { bytes, isOpen } = drain(readFd);
    const rest = Buffer.concat([...held, bytes]);
    onBytes(rest);
    await new Promise((resolve) => output.write(rest, resolve));
    // What the command left running must neither hold us up nor lose its output.
    if (isOpen && !pipe.destroyed) {
      const relay = spawn("cat", { stdio: [readFd, output.fd, "ignore"] });
      relay.on("error", () => {}).unref();
    }
    pipe.destroy();
    return loss;
  }
  return { fd, close };
}
