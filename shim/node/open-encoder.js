// Loads the encoder from files.
import { readFile } from "node:fs/promises";
import { loadEncoder } from "../common/encoder/encoder.js";
import { piecesOf } from "./pieces.js";

/** @returns {Promise<WebAssembly.Module>} */
export async function compileEncoder() {
  return WebAssembly.compile(await readFile(new URL("../../dist/encoder.wasm", import.meta.url)));
}

/** @param {string} modelPath a converted model */
export const openEncoder = async (modelPath) =>
  loadEncoder(await compileEncoder(), piecesOf(modelPath));
