// A pasted token, which all tabs share until the browser closes.
//
// Only a cookie ends with the browser, but every port of the host is sent it. Only localStorage is
// this origin's own, but it stays on the disk. So the cookie holds a one-time pad, and localStorage
// the token under that pad.

const NAME = `casebook-token-${location.port}`;
// It tells the right pad from one of another sign-in.
const PREFIX = "token ";

/** @type {(text: string, pad: ArrayLike<number>) => string} */
const xor = (text, pad) =>
  text.replace(/[^]/g, (character, at) => String.fromCharCode(character.charCodeAt(0) ^ pad[at]));

/** Empty if there is none. */
export function pastedToken() {
  const pad = new RegExp(`${NAME}=([\\d.]+)`).exec(document.cookie)?.[1].split(".").map(Number);
  const text = pad ? xor(localStorage.getItem(NAME) ?? "", pad) : "";
  return text.startsWith(PREFIX) ? text.slice(PREFIX.length) : "";
}

/** @param {string} token */
export function keepToken(token) {
  const pad = crypto.getRandomValues(new Uint8Array(PREFIX.length + token.length));
  document.cookie = `${NAME}=${pad.join(".")}; SameSite=Lax`;
  localStorage.setItem(NAME, xor(PREFIX + token, pad));
}

export function forgetToken() {
  document.cookie = `${NAME}=; Max-Age=0`;
  localStorage.removeItem(NAME);
}
