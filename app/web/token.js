// A pasted token, which lasts only as long as the tabs that hold it.

const FORGOTTEN_AT = "casebook-token-forgotten";

// Its name changes when any tab forgets it, so a tab that was asleep or closed then has none either.
const key = () => `casebook-token ${localStorage.getItem(FORGOTTEN_AT)}`;

/** Empty if there is none. */
export const pastedToken = () => sessionStorage.getItem(key()) ?? "";

/** @param {string} token */
export const keepToken = (token) => sessionStorage.setItem(key(), token);

export function forgetToken() {
  sessionStorage.removeItem(key());
  localStorage.setItem(FORGOTTEN_AT, String(Date.now()));
}
