// A loopback relay in front of a server, which shows a test what a real client sent.
import { request as forward } from "node:http";
import { buffer } from "node:stream/consumers";
import { listen } from "./loopback-server.js";

/** `methods` grows by the JSON-RPC method of each message posted to `url`. */
export async function recordMethods(t, target) {
  const methods = [];
  const server = await listen(async (request, response) => {
    const body = await buffer(request);
    if (request.method === "POST") methods.push(JSON.parse(body).method);
    const { method, headers } = request;
    forward(new URL(request.url, target), { method, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    )
      .on("error", () => response.destroy())
      .end(body);
  });
  t.after(server.stop);
  return { url: `${server.origin}/mcp`, methods };
}
