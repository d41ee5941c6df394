// Telling of what a salvage could not save.

const BACKUP = "Import your last backup, which brings back what is lacking.";
const SOURCES = "Check casebook doctor's list of sources, and sync any that it lacks again.";

/** @type {Record<string, [string, string]>} */
const LOSSES = {
  records: ["Some tickets or purges may be lost, with their ids.", BACKUP],
  revisions: ["Some earlier revisions may be lost.", BACKUP],
  purges: [
    "The row of a purge is lost. Its id stays out, but its source and author are unknown.",
    "Check that no import brings that ticket back under another id.",
  ],
  aliases: [
    "Some former ids of deleted or purged tickets may be lost.",
    "Check that no import brings such a ticket back under one.",
  ],
  meta: ["Saved sources may be lost, if an earlier release saved them.", SOURCES],
  sources: ["Some saved sources may be lost.", SOURCES],
  releases: [
    "Some of what is known of tags may be lost.",
    "Run casebook import --git PATH --all for each repository.",
  ],
  members: [
    "Some members may be lost, with their tokens, and so may the record that one was revoked.",
    "Check casebook member list. Add those who are missing, and revoke again whom you had revoked.",
  ],
  credentials: ["Some members' tokens may be lost.", "Give those members new ones."],
};

/**
 * @param {string} name as `salvage` gives it
 * @returns {import("../commands/doctor.js").Finding}
 */
export function describeLoss(name) {
  const [found, mend] = LOSSES[name] ?? [`Some rows of the table ${name} may be lost.`, BACKUP];
  return { found, mend };
}
