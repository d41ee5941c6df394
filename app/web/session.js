// Signing this browser in with a token, and out. Each holds in all its tabs at once.
import { Problem } from "./problems.js";
import { access, read, send } from "./server.js";
import { forgetToken, keepToken, pastedToken } from "./token.js";

const otherTabs = new BroadcastChannel("casebook");

/** @param {"joined" | "left"} change */
function apply(change) {
  if (change === "left") sessionStorage.clear();
  access.dispatchEvent(new Event(change));
}
otherTabs.addEventListener("message", ({ data }) => apply(data));

/** @param {Parameters<typeof apply>[0]} change */
function announce(change) {
  otherTabs.postMessage(change);
  apply(change);
}

/** @param {string} token is kept only if the server knows it */
export async function adoptToken(token) {
  const response = await send("/team/me", undefined, token);
  if (response.status === 401) {
    throw new Problem(
      "This server does not know that token. Paste it whole, or ask your team's admin for a new one.",
    );
  }
  await read(response);
  keepToken(token);
  announce("joined");
}

/** @returns {Promise<string | undefined>} the id of the session that the browser's cookie names */
async function currentSession() {
  const response = await send("/team/account", undefined, "");
  return response.status === 401 ? undefined : (await read(response)).current;
}

/** A session that began after a token was pasted takes its place. */
export async function preferSession() {
  if (pastedToken() && (await currentSession())) forgetToken();
}

async function endSession() {
  const credential = await currentSession();
  const ended = credential && (await send("/team/account/revoke", { credential }, ""));
  if (ended && ended.status !== 401) await read(ended);
}

/** @param {boolean | undefined} mayHaveSession even beside a token, since a consent can begin one */
export async function signOut(mayHaveSession) {
  if (mayHaveSession)
    await endSession().catch(({ message }) => {
      throw new Problem(`You are still signed in. ${message}`);
    });
  forgetToken();
  announce("left");
}
