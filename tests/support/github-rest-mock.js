// The part of GitHub's REST API that the Action uses, as its reference describes it, for acme/shop.
import { text } from "node:stream/consumers";
import { listen } from "./loopback-server.js";

const BOT = { login: "github-actions[bot]", type: "Bot" };

/** A test fills in `resources`, by route, and `logs`, by job. `comments` holds those of all issues. */
export async function startGithubRest(token) {
  const github = { resources: {}, logs: {}, comments: [], writes: [], signedHeaders: [] };
  async function answer(request) {
    const { pathname, searchParams } = new URL(request.url, server.origin);
    const [, signed] = /^\/signed\/(\d+)$/.exec(pathname) ?? [];
    if (signed) return (github.signedHeaders.push(request.headers), [200, github.logs[signed]]);
    if (request.headers.authorization !== `Bearer ${token}`)
      return [401, { message: "Bad credentials" }];
    if (pathname === "/user") return [403, { message: "Resource not accessible by integration" }];
    const route = pathname.replace("/repos/acme/shop/", "");
    const [, job] = /^actions\/jobs\/(\d+)\/logs$/.exec(route) ?? [];
    if (job) return [302, "", { Location: `${server.origin}/signed/${job}` }];
    const issue = Number(/^issues\/(\d+)\/comments$/.exec(route)?.[1]);
    if (request.method !== "GET") {
      github.writes.push(`${request.method} ${route}`);
      const { body } = JSON.parse(await text(request));
      if (issue) return [201, { id: github.comments.push({ issue, user: BOT, body }) }];
      return [200, Object.assign(github.comments[Number(route.split("/")[2]) - 1], { body })];
    }
    if (issue) {
      const size = Number(searchParams.get("per_page") ?? 30);
      const all = github.comments.map((comment, at) => ({ id: at + 1, ...comment }));
      return [
        200,
        all
          .filter((comment) => comment.issue === issue)
          .slice(size * (searchParams.get("page") - 1))
          .slice(0, size),
      ];
    }
    if (route === "pulls")
      return [200, github.resources[`pulls?head=${searchParams.get("head")}`] ?? []];
    const found =
      github.resources[request.headers.accept.endsWith(".diff") ? `${route}.diff` : route];
    return found === undefined ? [404, { message: "Not Found" }] : [200, found];
  }
  const server = await listen(async (request, response) => {
    const [status, body, headers] = await answer(request);
    response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
  });
  return Object.assign(github, server);
}
