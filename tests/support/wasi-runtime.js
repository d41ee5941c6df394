// A program that runs the WASI command named by its argument, with no files and no variables.
import { readFileSync } from "node:fs";
import { WASI } from "node:wasi";

// Touching process.stdin would make the pipe non-blocking, which the command reads as its end.
const file = process.argv[2];
const wasi = new WASI({ version: "preview1", args: [file] });
// The kernels' test is built by Emscripten, which adds this import.
const imports = { ...wasi.getImportObject(), env: { emscripten_notify_memory_growth() {} } };
const { instance } = await WebAssembly.instantiate(readFileSync(file), imports);
process.exitCode = wasi.start(instance);
