// Signing a browser in with an invite's link.
import { hashToken } from "../../shim/common/http/tokens.js";
import { browserHash, destination, formOf, startSession } from "./browser.js";
import { invitationPage, spentInvitePage } from "./pages.js";

/**
 * Opening the link changes nothing, since chat programs open it for a preview. Its button does.
 * @param {import("./server.js").Visit} visit
 */
export async function invite(visit) {
  const { request, url, members } = visit;
  const joins = request.method === "POST";
  const fields = joins ? await formOf(request) : url.searchParams;
  // It may be a whole link, as a chat program or a mail filter has wrapped it.
  const code = /cbm_[0-9a-f]{64}/.exec(fields.get("code") ?? "")?.[0] ?? "";
  const [sha256, browser] = await Promise.all([hashToken(code), browserHash(request)]);
  const current = members.signIn({ step: "browser", sha256: browser }).caller;
  if (!joins) {
    const { caller } = members.signIn({ step: "invitation", sha256 });
    return caller ? invitationPage(caller, code, current) : spentInvitePage(current);
  }
  const next = destination(fields.get("next"));
  const { response } = await startSession(visit, { step: "join", sha256 }, next);
  return response ?? spentInvitePage(current);
}
