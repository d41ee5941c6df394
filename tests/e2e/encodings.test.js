// Files and piped text, as people's tools save them.
import assert from "node:assert/strict";
import { test } from "node:test";
import iconv from "iconv-lite";
import { decodeText } from "../../app/ingest/decoding.js";
import { workspace } from "../support/cli.js";

const utf16 = (text) => Buffer.from(text, "utf16le");
const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const UNFLAGGED = {
  "UTF-8": (text) => Buffer.from(text),
  "UTF-8 with a mark": (text) => Buffer.from(`\uFEFF${text}`),
  "UTF-16 LE": utf16,
  "UTF-16 LE with a mark": (text) => utf16(`\uFEFF${text}`),
  "UTF-16 BE": (text) => utf16(text).swap16(),
  "UTF-16 BE with a mark": (text) => utf16(`\uFEFF${text}`).swap16(),
  "Windows-1252": (text) => iconv.encode(text, "cp1252"),
};
const SUMMARY = "Café charges 5 € twice";
const FILLER = "The login page loops after a redirect. ".repeat(8000);
const OSHIBKA = [0xee, 0xf8, 0xe8, 0xe1, 0xea, 0xe0];

for (const [name, encode] of Object.entries(UNFLAGGED)) {
  test(`a text in ${name} needs no flag, be it short or long`, async () => {
    for (const text of ["BMW’s café is closed", SUMMARY, FILLER + SUMMARY])
      assert.equal(await decodeText(encode(text)), text);
  });
}

test("imported files need no flag, even if the only accent comes late", async () => {
  const cli = workspace();
  const files = Object.values(UNFLAGGED).map((encode, n) =>
    cli.write(`${n}.csv`, encode(`Key,Description,Summary\nA-${n},${FILLER},${SUMMARY}\n`)),
  );
  await cli.ok("import", ...files);
  assert.deepEqual(
    (await cli.records()).map(({ summary }) => summary),
    files.map(() => SUMMARY),
  );
});

test("UTF-8 is never taken for another encoding", async () => {
  for (const text of ["é", "MZ ü", "a +AGE- ~{b~} é", '<meta charset="koi8-r"> é', "\x1b[31mé\0"])
    assert.equal(await decodeText(Buffer.from(text)), text);
});

test("nor is it for a log in UTF-16 that was pasted into it", async () => {
  for (const end of ["", "\n"]) {
    const text = `${SUMMARY}. ${FILLER}${utf16("Error: the service could not start")}${end}`;
    assert.equal(await decodeText(Buffer.from(text)), text);
  }
});

test("UTF-16 is named as a guess, unless it has a mark", async () => {
  const warnings = [];
  for (const text of [SUMMARY, `\uFEFF${SUMMARY}`])
    await decodeText(utf16(text), { onGuess: (warning) => warnings.push(warning) });
  assert.deepEqual(warnings, [
    "it has no byte-order mark, and was read as utf-16-le; --encoding can correct that",
  ]);
});

for (const [encoding, text] of [
  ["windows-1251", "Очередь писем зависает ночью"],
  ["shift_jis", "データベースへの接続がタイムアウトしました"],
  ["gbk", "数据库连接池耗尽导致服务不可用"],
]) {
  test(`${encoding} is read, even late in a file, and named as a guess`, async () => {
    const cli = workspace();
    const csv = `Key,Description,Summary\nA-1,${FILLER},${text}\n`;
    const { status, stderr } = await cli.run([
      "import",
      cli.write("a.csv", iconv.encode(csv, encoding)),
    ]);
    assert.deepEqual([status, (await cli.records())[0].summary], [0, text]);
    assert.match(stderr, /warning: a\.csv: .*--encoding/);
  });
}

test("a file whose encoding changes late is stopped", async () => {
  const cli = workspace();
  const rows = `Key,Summary\nA-1,é${"\n".repeat(2e6)}A-2,`;
  const { status, stderr } = await cli.run(["import", cli.write("a.csv", bytes(rows, OSHIBKA))]);
  assert.equal(status, 1);
  assert.match(stderr, /not valid utf-8.*--encoding/);
});

test("UTF-8 with a stray byte is refused, and never read as a code page", async () => {
  const cli = workspace();
  for (const text of [SUMMARY, "Очередь писем зависает ночью"]) {
    const damaged = bytes(`Key,Summary\nA-1,${text}\nA-2,caf`, [0xe9], " bar\n");
    const { status, stderr } = await cli.run(["import", cli.write("a.csv", damaged)]);
    assert.deepEqual([status, await cli.records()], [1, []]);
    assert.match(stderr, /a\.csv: it is UTF-8 with stray bytes/);
    assert.ok((await decodeText(damaged)).includes(text));
  }
});

test("piped text is read as a file is, with or without --encoding", async () => {
  const cli = workspace();
  const file = cli.write("a.csv", bytes("Key,Summary\nA-1,", OSHIBKA, "\nA-2,other\n"));
  await cli.ok("import", "--encoding", "windows-1251", file);
  for (const [input, ...flags] of [
    [bytes(OSHIBKA), "--encoding", "windows-1251"],
    [utf16("\uFEFFошибка")],
    [bytes("ошибка ", [0xff]), "--encoding", "utf-8"],
  ]) {
    const { stdout } = await cli.run(["search", "-", ...flags], input);
    assert.match(stdout, /A-1 {2}ошибка/);
  }
});

test("a file that is not in the named encoding is refused, and so is an unknown name", async () => {
  const cli = workspace();
  const file = cli.write("a.csv", bytes("Key,Summary\nA-1,", OSHIBKA, "\n"));
  const wrong = await cli.run(["import", "--encoding", "utf-8", file]);
  assert.deepEqual([wrong.status, await cli.records()], [1, []]);
  assert.match(wrong.stderr, /a\.csv: .*not valid utf-8/);
  const unknown = await cli.run(["import", "--encoding", "klingon", file]);
  assert.equal(unknown.status, 2);
  assert.match(unknown.stderr, /--encoding "klingon" is unknown/);
});
