// Runs the kernels' unit test as wasm, where the SIMD kernels exist.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { build } from "../../tools/build/cmake.js";
import { buildFolder } from "../../tools/setup/paths.js";
import { ROOT } from "../support/paths.js";
import { runProgram } from "../support/program.js";

test("each SIMD kernel agrees with its plain twin", async () => {
  await build("worker", ["encoder_kernels_test"]);
  const { status, stdout, stderr } = await runProgram(process.execPath, [
    path.join(ROOT, "tests/support/wasi-runtime.js"),
    path.join(buildFolder("worker"), "encoder_kernels_test.wasm"),
  ]);
  assert.equal(status, 0, stdout + stderr);
  assert.match(stdout, /compared the SIMD kernels/);
});
