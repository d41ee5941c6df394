// What a command says of the records that it has left without a vector.
import { settle } from "../../client/target.js";
import { counted, tell } from "../../terminal.js";

/** @param {import("../../../shim/node/folder.js").Folder} folder */
export async function tellOfPending(folder) {
  const pending = await settle(folder);
  if (pending === 0 || folder.core.settings.embedBackend === "hashing") return;
  tell(
    `Search works now, by words for the ${counted(pending, "record")} without a vector. ` +
      "A running server adds the vectors; casebook embed does it at once.",
  );
}
