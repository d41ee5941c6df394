// What went wrong, in words for people. The server writes its own for agents.

export class Problem extends Error {
  /**
   * @param {string} message
   * @param {{ retry?: boolean, conflict?: boolean }} [kind]
   */
  constructor(message, { retry = false, conflict = false } = {}) {
    super(message);
    this.retry = retry;
    this.conflict = conflict;
  }
}

/** @type {[RegExp, string][]} */
const REWORDINGS = [
  [
    /^No analysis found for ticket (.*)/s,
    "There is no record $1. Check the id, or search for it under Records.",
  ],
  [
    /^No case found with id '(.*?)'.*/s,
    "There is no case $1. Check the number, or look under Public cases.",
  ],
  [
    /.*\b(?:description|query)\b.*?\b(\d+)000 bytes.*/s,
    "That text is too long. Paste up to $1 KB, around the first error.",
  ],
  [
    /.*revision (\d+) is not kept.*/s,
    "Revision $1 is not kept. Open the record to see those that are.",
  ],
  [/^(.* is in the team already, .*)/s, "$1 Choose another name, or use their card below."],
  [/.*\bafter\b.*\bbefore\b.*/s, "The first date must come before the second. Change one of them."],
  [
    /^This needs (you to sign in|a team token).*/s,
    "You are not signed in. Sign in, and try again.",
  ],
  [/^This token is not known here.*/s, "Your access has ended. Sign in again."],
  [
    /.*(may only read|needs a token with).*/s,
    "Your rights do not allow this. Ask an admin of your team.",
  ],
];

/** @param {string} text a tool's error */
export function toolProblem(text) {
  const changed = /if_revision is \d+, but the latest is \d+, (.*?)\. Nothing was changed/s.exec(
    text,
  );
  if (changed) {
    const message = `This record was ${changed[1]} in the meantime, so nothing was saved.`;
    return new Problem(`${message} Look at it as it is now, and then try again.`, {
      conflict: true,
    });
  }
  const [pattern, wording] = REWORDINGS.find(([one]) => one.test(text)) ?? [/^$/, ""];
  const message = text.replace(pattern, wording);
  return new Problem(message.charAt(0).toUpperCase() + message.slice(1), {
    retry: /try again/i.test(text),
  });
}

/**
 * @param {Response} response
 * @param {string} [said] the body's error
 */
export function httpProblem({ status, headers }, said) {
  if (status === 429) {
    const wait = headers.get("Retry-After") ?? "a few";
    return new Problem(`The server is busy. Try again in ${wait} seconds.`, { retry: true });
  }
  if (status >= 500 || !said) {
    const cause = said?.replace(/^The request failed, .*? applied\. (Error: )*/, "") ?? "";
    return new Problem(
      `The server failed (HTTP ${status}). ${cause} Try again, and if it goes on, tell whoever runs it.`,
      { retry: true },
    );
  }
  return toolProblem(said);
}

/** @param {string} notice a reply's, which may end in advice about tools */
export const forPeople = (notice) => notice.replace(/; (try )?(get|list|search)_\w+ [^.;]*/, "");
