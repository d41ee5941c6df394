// Runs the kernels' unit tests as wasm, where the SIMD kernels exist.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { build } from "../../tools/build/cmake.js";
import { buildFolder } from "../../tools/setup/paths.js";
import { ROOT } from "../support/paths.js";
import { runProgram } from "../support/program.js";

for (const name of ["encoder_kernels_test", "search_kernels_test"]) {
  test(`${name}: each SIMD kernel agrees with its plain twin`, async () => {
    await build("worker", [name]);
    const { status, stdout, stderr } = await runProgram(process.execPath, [
      path.join(ROOT, "tests/support/wasi-runtime.js"),
      path.join(buildFolder("worker"), `${name}.wasm`),
    ]);
    assert.equal(status, 0, stdout + stderr);
    assert.match(stdout, /compared the SIMD kernels/);
  });
}
