// The one comment of an issue or a pull request. Each kind of event has a section of it.

/** @import { GitHub } from "./github.js" */

const MARK = "<!-- casebook -->";
const SECTION = /^<!-- casebook (\S+) -->$/m;
const SETTLED = "What Casebook found here no longer applies.";
// GitHub refuses a comment of over 65,536 characters.
const SECTION_CHARACTERS = 12_000;

/**
 * Anyone can write the mark, so the author counts too.
 * @param {GitHub} github
 * @param {number} number
 */
async function ownComment(github, number) {
  const comments = await github.list(`issues/${number}/comments`);
  const marked = comments.filter(({ body }) => body?.startsWith(MARK));
  const login = marked.length > 0 && (await github.login());
  return marked.find(({ user }) => (login ? user?.login === login : user?.type === "Bot"));
}

/**
 * With nothing to say, it starts no comment.
 * @param {GitHub} github
 * @param {number} number
 * @param {string} name of the section
 * @param {string[]} blocks of Markdown
 */
export async function putSection(github, number, name, blocks) {
  const old = await ownComment(github, number);
  const [, ...parts] = (old?.body ?? "").replaceAll("\r", "").split(SECTION);
  const sections = new Map();
  while (parts.length > 0) sections.set(parts.shift(), parts.shift().trim());
  let room = SECTION_CHARACTERS;
  sections.set(name, blocks.filter((block) => (room -= block.length) > 0).join("\n\n"));
  const texts = [...sections].flatMap(([key, text]) =>
    text ? `<!-- casebook ${key} -->\n\n${text}` : [],
  );
  const body = `${MARK}\n\n${texts.join("\n\n") || SETTLED}`;
  if (!old && texts.length > 0) await github.write("POST", `issues/${number}/comments`, { body });
  if (old && old.body !== body) await github.write("PATCH", `issues/comments/${old.id}`, { body });
}
