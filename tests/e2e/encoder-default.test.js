// The encoder with the default model, against sentence-transformers.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { describe, test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { writeInput } from "../../shim/common/encoder/encoder.js";
import { findModel } from "../../app/model/index.js";
import { openEncoder } from "../../shim/node/open-encoder.js";
import {
  assertMatches,
  inspect,
  instantiate,
  REFERENCE,
  TEXTS,
} from "../fixtures/encoder/reference.js";
import { startEncoderWorker } from "../fixtures/encoder/worker.js";
import { runProgram } from "../support/program.js";

const model = await findModel({ env: { ...process.env, EMBED_BACKEND: "", EMBED_MODEL: "" } });
const skip = !model && "the default model is not here; `npm run build` fetches it";
const named = (name) => TEXTS.find((text) => text.name === name);

describe("the default model", { skip }, () => {
  test("gives the reference's token ids and vectors", async () => {
    assertMatches(await instantiate(model.path), REFERENCE.default, 0.995);
  });

  test("interleaved jobs keep their own vectors, and unreadable texts get none", async () => {
    const encoder = await openEncoder(model.path);
    const wasm = await instantiate(model.path);
    for (let first = 0; first < TEXTS.length; first += 3) {
      const group = TEXTS.slice(first, first + 3).map(async (text) => {
        const { name, bytes, maxTokens, isUnreadable } = text;
        const quantized = await encoder.encode(bytes, { maxTokens, pause: setImmediate });
        assert.equal(quantized.length, isUnreadable ? 0 : 384, name);
        if (isUnreadable) return;
        const alone = inspect(wasm, bytes, maxTokens).quantized;
        assert.deepEqual(new Int8Array(quantized.buffer), alone, name);
      });
      await Promise.all(group);
    }
  });

  test("fits an asset, and its memory stays bounded under abandoned jobs", async () => {
    assert.ok(statSync(model.path).size < 25 << 20);
    const wasm = await instantiate(model.path);
    const { bytes } = named("the model's longest text");
    const mebibytesAfter = (maxTokens) => {
      for (let i = 0; i < 60; i++) wasm.job_start(writeInput(wasm, bytes), maxTokens - (i % 7) * 5);
      return wasm.memory.buffer.byteLength / 2 ** 20;
    };
    assert.ok(mebibytesAfter(128) <= 26.5, `${mebibytesAfter(128)} MiB`);
    assert.ok(mebibytesAfter(256) <= 29, `${mebibytesAfter(256)} MiB`);
  });

  // V8 picks other instructions for the relaxed dot product, and has no fused multiply-add.
  test("an older processor gives the very same bytes", async () => {
    const { text } = named("a stack trace");
    const script = `
      import { openEncoder } from "${import.meta.resolve("../../shim/node/open-encoder.js")}";
      const encoder = await openEncoder(process.argv[1]);
      console.log(String(await encoder.encode(Buffer.from(process.argv[2]))));`;
    const older = ["--no-enable-avx-vnni", "--no-enable-avx2", "--no-enable-fma3"];
    const known = (await runProgram(process.execPath, ["--v8-options"])).stdout;
    const { stdout, stderr } = await runProgram(process.execPath, [
      ...older.filter((flag) => known.includes(flag.replace("no-", ""))),
      ...["--input-type=module", "--eval", script, model.path, text],
    ]);
    const here = await (await openEncoder(model.path)).encode(Buffer.from(text));
    assert.equal(here.length, 384);
    assert.equal(stdout.trim(), String(here), stderr);
  });

  test("workerd streams it from an asset, and gives Node's very bytes", async (t) => {
    const worker = await startEncoderWorker(model.path);
    t.after(worker.stop);
    const encoder = await openEncoder(model.path);
    const { bytes } = named("a stack trace");
    assert.deepEqual(await worker.encode(bytes, "pause"), {
      modelId: encoder.modelId,
      vector: await encoder.encode(bytes),
    });
  });
});
