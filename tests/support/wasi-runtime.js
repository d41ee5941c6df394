// A program that runs the WASI command named by its argument, with no files and no variables.
import { readFileSync } from "node:fs";
import { WASI } from "node:wasi";

// Touching process.stdin would make the pipe non-blocking, which the command reads as its end.
const file = process.argv[2];
const wasi = new WASI({ version: "preview1", args: [file] });
const { instance } = await WebAssembly.instantiate(readFileSync(file), wasi.getImportObject());
process.exitCode = wasi.start(instance);
