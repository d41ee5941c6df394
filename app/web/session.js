// Signing this browser in with a token, and out. Each holds in all its tabs at once.
import { Problem } from "./problems.js";
import { access, read, send } from "./server.js";
import { forgetToken, keepToken, pastedToken } from "./token.js";

const otherTabs = new BroadcastChannel("casebook");

/** @param {string} token */
function join(token) {
  keepToken(token);
  access.dispatchEvent(new Event("joined"));
}

function leave() {
  sessionStorage.clear();
  access.dispatchEvent(new Event("left"));
}

otherTabs.addEventListener("message", ({ data: { left, wantsToken, token } }) => {
  const own = pastedToken();
  if (left) leave();
  if (wantsToken && own) otherTabs.postMessage({ token: own });
  if (token && !own) {
    join(token);
    preferSession();
  }
});

/** @param {string} token is kept only if the server knows it */
export async function adoptToken(token) {
  const response = await send("/team/me", undefined, token);
  if (response.status === 401) {
    throw new Problem(
      "This server does not know that token. Paste it whole, or ask your team's admin for a new one.",
    );
  }
  await read(response);
  otherTabs.postMessage({ token });
  join(token);
}

/** @returns {Promise<string | undefined>} the id of the session that the browser's cookie names */
async function currentSession() {
  const response = await send("/team/account", undefined, "");
  return response.status === 401 ? undefined : (await read(response)).current;
}

/** A session that began after a token was pasted takes its place. */
async function preferSession() {
  // A failure shows in the page's own requests.
  if (!(await currentSession().catch(() => {}))) return;
  forgetToken();
  access.dispatchEvent(new Event("joined"));
}

/** Call it as the page opens. A new tab gets the token from the open ones. */
export async function resume() {
  if (pastedToken()) await preferSession();
  else otherTabs.postMessage({ wantsToken: true });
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
  otherTabs.postMessage({ left: true });
  leave();
}
