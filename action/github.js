// GitHub's REST API, for the repository whose workflow is running.
import { proxiedFetch } from "../plugin/client/proxy.js";

const TIMEOUT_MS = 60_000;
const PAGE = 100;
const MOST_PAGES = 30;
// What is not there, was deleted or has moved to another repository, or is too large to show.
const ABSENT = [301, 404, 406, 410, 422];

export class GitHub {
  #api;
  #token;

  /** @param {NodeJS.ProcessEnv} env the runner's */
  constructor(env) {
    this.#api = env.GITHUB_API_URL;
    this.#token = env["INPUT_GITHUB-TOKEN"];
    this.repository = String(env.GITHUB_REPOSITORY);
    this.address = `${env.GITHUB_SERVER_URL}/${this.repository}`;
  }

  /**
   * @param {string} route within the repository, unless it starts with a slash
   * @param {{ method?: string, body?: object, accept?: string }} [options]
   */
  #send(route, { method, body, accept = "application/vnd.github+json" } = {}) {
    const path = route.startsWith("/") ? route : `/repos/${this.repository}/${route}`;
    return proxiedFetch(this.#api + path, {
      method,
      headers: {
        Accept: accept,
        Authorization: `Bearer ${this.#token}`,
        "Content-Type": "application/json",
        "X-GitHub-Api-Version": "2022-11-28",
      },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
  }

  /**
   * @param {string} route
   * @param {string} [accept] a type that is read as text
   * @returns {Promise<any>} nothing if it is absent
   */
  async get(route, accept) {
    const response = await this.#send(route, { accept });
    if (response.ok) return accept ? response.text() : response.json();
    if (!ABSENT.includes(response.status)) throw refusal(response);
  }

  /**
   * @param {string} route
   * @param {string} [key] of the list, where a page is an object
   * @returns {Promise<any[]>}
   */
  async list(route, key) {
    const all = [];
    for (let page = 1; page <= MOST_PAGES && all.length === (page - 1) * PAGE; page++) {
      const reply = await this.get(`${route}?per_page=${PAGE}&page=${page}`);
      all.push(...((key ? reply?.[key] : reply) ?? []));
    }
    return all;
  }

  /**
   * @param {"POST" | "PATCH"} method
   * @param {string} route
   * @param {object} body
   */
  async write(method, route, body) {
    const response = await this.#send(route, { method, body });
    if (!response.ok) throw refusal(response);
  }

  /** @returns {Promise<string | undefined>} nothing for a workflow's or an app's token */
  async login() {
    const response = await this.#send("/user");
    if (response.ok) return (await response.json()).login;
    if (response.status !== 403) throw refusal(response);
  }

  /**
   * The log lies at a signed address of another host, which must not see the token.
   * @param {number} job
   * @returns {Promise<any>} its bytes, as a stream
   */
  async log(job) {
    const address = (await this.#send(`actions/jobs/${job}/logs`)).headers.get("location");
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = address ? await proxiedFetch(address, { signal }) : undefined;
    if (!response?.ok) throw new Error("A job's log cannot be read. Is `actions: read` granted?");
    return response.body;
  }
}

/** @param {Response} response */
const refusal = ({ status }) =>
  new Error(`GitHub answered HTTP ${status}. Check the workflow's permissions.`);
