// The one Durable Object that holds every team's members, and the OAuth server's state.
import { DurableObject } from "cloudflare:workers";
import { Members } from "../../shim/common/core/members.js";
import { objectDatabase } from "../../shim/worker/database.js";
import { coreOf, freshCoreOf } from "../../shim/worker/isolate.js";
import { Repeats } from "./repeats.js";

/** @extends {DurableObject<import("../../shim/worker/isolate.js").Env>} */
export class MembersObject extends DurableObject {
  #members = new Members(freshCoreOf(this.env), objectDatabase(this.ctx));
  /** @type {import("./server.js").SignInServer | undefined} */
  #server;
  #repeats = new Repeats();

  // Its libraries are loaded on first use, so that they add nothing to the Worker's start-up.
  async #signInServer() {
    const { SignInServer } = await import("./server.js");
    return (this.#server ??= new SignInServer(this.#members, this.ctx.storage.sql));
  }

  /**
   * @param {string} origin
   * @param {string} token an OAuth access token, or a session's secret
   */
  async identifyClient(origin, token) {
    return (await this.#signInServer()).identify(origin, token);
  }

  /**
   * @param {string} handler
   * @param {{ url: string, method: string, headers: string[][], body: Uint8Array }} sent
   */
  async signIn(handler, { url, method, headers, body }) {
    const request = new Request(url, { method, headers, body: method === "POST" ? body : null });
    const settings = {
      ...coreOf(this.env).settings.signIn,
      clientSecret: this.env.CASEBOOK_OIDC_CLIENT_SECRET?.trim(),
    };
    const answer = async () => {
      const response = await (await this.#signInServer()).fetch(handler, request, settings);
      return {
        status: response.status,
        headers: [...response.headers],
        body: await response.arrayBuffer(),
      };
    };
    return handler === "protocol" ? answer() : this.#repeats.once(request, answer);
  }

  /** @param {string} sha256 */
  identify(sha256) {
    return this.#members.identify(sha256);
  }

  /** @param {Parameters<Members["answer"]>} request */
  answer(...request) {
    return this.#members.answer(...request);
  }
}
