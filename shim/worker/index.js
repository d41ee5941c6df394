// The Cloudflare Worker's entry.
import module from "../../dist/casebook.wasm";
import { Core } from "../common/core.js";
import { serveHttp } from "../common/http.js";
import { RateLimiter } from "../common/rate-limit.js";

/** @type {import("../common/http.js").Site | undefined} one an isolate */
let site;

/** @type {ExportedHandler<object>} */
export default {
  fetch(request, env, context) {
    site ??= { core: new Core(module, env), limiter: new RateLimiter() };
    const response = serveHttp(site, request, request.headers.get("cf-connecting-ip") ?? "");
    // Other requests may be waiting on this one's fetches, so they go on if its client leaves.
    context.waitUntil(response);
    return response;
  },
};
