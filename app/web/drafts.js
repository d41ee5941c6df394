// What was typed into each form and not yet sent. It stays in this tab, until signing out.

/** @typedef {Record<string, string>} Draft by the names of the form's fields */

/** @param {string} form */
const keyOf = (form) => `casebook-draft ${form}`;

/** @type {(form: string) => Draft} */
export const draftOf = (form) => JSON.parse(sessionStorage.getItem(keyOf(form)) ?? "{}");

/** @param {string} form */
export const dropDraft = (form) => sessionStorage.removeItem(keyOf(form));

/**
 * @param {string} form
 * @param {Draft} fields
 */
export function addToDraft(form, fields) {
  try {
    sessionStorage.setItem(keyOf(form), JSON.stringify({ ...draftOf(form), ...fields }));
  } catch {
    // It is too long for the tab's storage, and an older text must not come back in its place.
    dropDraft(form);
  }
}
