// `casebook embed`
import { ensureModel } from "../../../shim/node/model/index.js";
import { startEncoderPool } from "../../../shim/node/model/pool.js";
import { settle, withTarget } from "../target.js";
import { counted, progressBar, show } from "../terminal.js";

const TEXTS_A_THREAD = 32;

/** @type {import("../../../shim/common/abi.js").Text} */
const PROBE = { embed: "", label: { kind: "query", hash: "", key: 0 } };

export const run = () =>
  withTarget({}, async (_, folder) => {
    const model = await ensureModel();
    if (!model || !folder)
      throw new Error("There is no model to embed with. EMBED_BACKEND must not be hashing.");
    const pool = startEncoderPool(model.path);
    try {
      // The core learns from a delivery which model this is, and so which vectors are another's.
      folder.team.deliver(await pool.embed([PROBE]));
      const pending = await settle(folder);
      const bar = progressBar("Embedding", pending);
      for (let step; (step = await folder.team.step(pool.size * TEXTS_A_THREAD)).more;) {
        if (step.needs.length > 0) folder.team.deliver(await pool.embed(step.needs));
        bar.advance(step.needs.length);
      }
      bar.end();
      show([`Embedded ${counted(pending, "record")}. None is left.`]);
    } finally {
      await pool.close();
    }
  });
