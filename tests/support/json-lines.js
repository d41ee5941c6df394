// Reads JSON Lines strictly: no line, or a blank one among the others, is an error.
export const parseLines = (text) =>
  String(text)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
