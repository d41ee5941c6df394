// Adds or removes one member of a JSON text that may have comments, and leaves every other byte.
import { isMap, parseDocument } from "yaml";

const STRING_OR_FILLER = /("(?:[^"\\]|\\.)*")|\/\/.*|\/\*[^]*?\*\/|\s/g;
const STRING_OR_LAST_COMMA = /("(?:[^"\\]|\\.)*")|,(?= *[\]}])/g;

/**
 * @param {string} text
 * @param {RegExp} pattern whose matches become spaces, unless they are strings
 */
const blanked = (text, pattern) =>
  text.replace(pattern, (match, string) => string ?? " ".repeat(match.length));

/**
 * Throws if the text is not JSON.
 * @param {string} text
 */
export const parseJsonc = (text) =>
  JSON.parse(blanked(blanked(text, STRING_OR_FILLER), STRING_OR_LAST_COMMA));

/**
 * JSON is YAML too, and that parser tells where each value lies.
 * @param {string} text
 * @param {string[]} keys
 * @returns {{ plain: string, start: number, members: any[] }}
 */
function objectAt(text, keys) {
  const plain = blanked(text, STRING_OR_FILLER);
  const object = parseDocument(plain).getIn(keys, true);
  if (!isMap(object)) throw new Error(`${keys.join(".") || "it"} is not an object`);
  return { plain, start: Number(object.range?.[0]) + 1, members: object.items };
}

/**
 * @param {string} text
 * @param {string[]} keys of the object
 * @param {string} key
 * @param {unknown} value
 */
export function withMember(text, keys, key, value) {
  const { start, members } = objectAt(text, keys);
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const newLine = (text.includes("\r\n") ? "\r\n" : "\n") + indent.repeat(keys.length + 1);
  const member = `\n"${key}": ${JSON.stringify(value, null, indent)}${members.length ? "," : ""}`;
  return text.slice(0, start) + member.replaceAll("\n", newLine) + text.slice(start);
}

/**
 * @param {string} text
 * @param {string[]} keys of the object
 * @param {string} key
 */
export function withoutMember(text, keys, key) {
  const { plain, members } = objectAt(text, keys);
  const member = members.find((each) => each.key.value === key);
  const [from, to] = [member.key.range[0], member.value.range[1]];
  const next = to + plain.slice(to).search(/\S/);
  const previous = plain.slice(0, from).trimEnd().length - 1;
  const comma = [next, previous].find((at) => plain[at] === ",");
  // The line break after a comment must stay.
  const start = text.slice(previous + 1, from).trim() ? from : previous + 1;
  const kept = (/** @type {number} */ at) => at !== comma && (at < start || at >= to);
  return text.replace(/[^]/g, (character, at) => (kept(at) ? character : ""));
}
