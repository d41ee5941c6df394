// One request to a server, without a retry: for a probe, or a change that must not be made twice.
import { proxiedFetch } from "../../plugin/client/proxy.js";
import { reasonOf } from "./remote.js";

const TIMEOUT_MS = 30_000;

/**
 * A request without a body is a GET, unless `method` says otherwise.
 * @param {string} root
 * @param {Record<string, string>} [headers]
 * @param {string} [method]
 * @returns {import("../../shim/common/core/abi.js").Post}
 */
export const sendOnce = (root, headers, method) => async (path, query, body) => {
  const response = await proxiedFetch(root + path + query, {
    method,
    headers: { "Content-Type": "application/json", ...headers },
    ...(body.length > 0 && { method: "POST", body }),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch((cause) => {
    throw new Error(`${root} cannot be reached (${reasonOf(cause)}).`, { cause });
  });
  return { status: response.status, body: await response.bytes() };
};
