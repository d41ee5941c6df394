// The include check refuses each way of pointing up or sideways, and nothing else.
import assert from "node:assert/strict";
import { test } from "node:test";
import { includeFaults } from "../../tools/lint/includes.js";

const rows = [
  ["base/str.c", '#include "base/str.h"'],
  ["base/json.c", '#include "cJSON.h"'],
  ["host/core.c", '#include "base/arena.h"'],
  ["host/encoder_exports.c", '#include "encoder/model.h"'],
  ["host/wasi_main.c", "#include <wasi/api.h>"],
  ["kb/store.c", '#include "search/index.h"'],
  ["search/fold.c", '#include "generated/unicode.inc"'],
  ["base/str.c", '#include "mcp/rpc.h"', /:2: .*mcp is not below base/],
  ["base/str.c", "  #  include <mcp/rpc.h>", /mcp is not below base/],
  ["registry/tools.c", '#include "kb/record.h"', /kb is not below registry/],
  ["kb/tools.h", '#include "registry/case.h"', /registry is not below kb/],
  ["mcp/rpc.c", '#include "search/index.h"', /search is not below mcp/],
  ["search/index.c", '#include "./mcp/rpc.h"', /mcp is not below search/],
  ["search/index.c", '#include "encoder/model.h"', /encoder is not below search/],
  ["kb/store.c", '#include "../registry/case.h"', /without \.\./],
  ["kb/store.c", "#include <emscripten.h>", /only host/],
  ["extras/thing.c", "", /not a layer/],
];

for (const [file, line, fault] of rows) {
  test(`${fault ? "refuses" : "allows"} ${file}: ${line}`, () => {
    const faults = includeFaults(`wasm/${file}`, `// A file.\n${line}\n`);
    assert.match(faults.join("\n"), fault ?? /^$/);
  });
}
