// What is kept of a log of any length, to search for: its end, and what surrounds the first and the
// last alarms before that. The core decides what failed in it.

const BLOCK_BYTES = 4096;
const END_BYTES = 48 * 1024;
// Of the first, and of the last. With the end, that stays under the tools' limit on a query.
const ALARM_BLOCKS = 5;
const ALARM =
  /FAIL|ERROR|FATAL|Traceback|panic(ked|:)|\berror(\[|:| TS)|(Error|Exception):|not ok |✖|●/;

export class LogExcerpt {
  /** @type {Buffer} */
  #end = Buffer.alloc(0);
  /** @type {string[]} */
  #alarms = [];
  #followsAlarm = false;

  /** @param {Uint8Array} bytes */
  add(bytes) {
    let rest = Buffer.concat([this.#end, bytes]);
    while (rest.length > END_BYTES + BLOCK_BYTES) {
      const length = rest.lastIndexOf("\n", BLOCK_BYTES - 1) + 1 || BLOCK_BYTES;
      this.#sift(rest.toString("utf8", 0, length));
      rest = rest.subarray(length);
    }
    this.#end = rest;
  }

  /** @param {string} block */
  #sift(block) {
    const isAlarm = ALARM.test(block);
    if (isAlarm || this.#followsAlarm) this.#alarms.push(block);
    if (this.#alarms.length > 2 * ALARM_BLOCKS) this.#alarms.splice(ALARM_BLOCKS, 1);
    this.#followsAlarm = isAlarm;
  }

  /** Bytes that are no text are left out, since their marks would be three times as long. */
  get text() {
    return (this.#alarms.join("") + this.#end).replace(/[\0\uFFFD]/g, "").trim();
  }
}
