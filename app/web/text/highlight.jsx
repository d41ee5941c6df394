// Marks the words that the server says a hit shares with the query.

const ENDINGS = "ations?|ions?|ing|ed|es|e|s";
const ENDING = new RegExp(`(?<=[a-z]{4})(${ENDINGS})$`);
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

/**
 * The server gives the query's spelling, and the hit may have another ending. Letters that go on
 * are no ending, as in SplashScreen.
 * @param {string} word
 */
function patternOf(word) {
  const stem = word.replace(ENDING, "").replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  if (UNSPACED.test(word)) return stem;
  return word.length < 4
    ? `(?<![\\p{L}\\d])${stem}s?(?![\\p{L}\\d])`
    : `${stem}(?:(?:${ENDINGS})(?![a-z])|${ENDING.exec(word)?.[0] ?? ""})?`;
}

/**
 * @param {string[]} words
 * @returns {(text: string) => import("preact").ComponentChildren}
 */
export function highlighter(words = []) {
  if (words.length === 0) return (text) => text;
  const longestFirst = words.toSorted((a, b) => b.length - a.length);
  const pattern = new RegExp(`(${longestFirst.map(patternOf).join("|")})`, "iu");
  return (text) =>
    text.split(pattern).map((part, index) => (index % 2 ? <mark>{part}</mark> : part));
}
