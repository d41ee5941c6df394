// An invite and a consent each work once, yet a double click sends their form twice, and the browser
// heeds only the second reply. So a form that is sent again gets the reply that it got before.

const KEPT_MS = 15_000;

/** @typedef {{ status: number, headers: string[][], body: ArrayBuffer }} Reply */

export class Repeats {
  /** @type {Map<string, { at: number, reply: Promise<Reply> }>} */
  #replies = new Map();

  /**
   * @param {Request} request
   * @param {() => Promise<Reply>} answer
   */
  async once(request, answer) {
    const form = await request.clone().text();
    // Each page has a nonce of its own, which only the browser that loaded it knows.
    if (!new URLSearchParams(form).get("nonce")) return answer();
    for (const [key, { at }] of this.#replies)
      if (Date.now() - at > KEPT_MS) this.#replies.delete(key);
    const key = `${request.url} ${form}`;
    const kept = this.#replies.get(key);
    if (kept) return kept.reply;
    const reply = answer();
    this.#replies.set(key, { at: Date.now(), reply });
    const forget = () => this.#replies.delete(key);
    reply.then(({ status }) => status >= 400 && forget(), forget);
    return reply;
  }
}
