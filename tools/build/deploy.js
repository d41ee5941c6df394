// `npm run deploy`: deploys Casebook to Cloudflare. Arguments go to `wrangler deploy`.
import { main } from "../setup/programs.js";
import { wrangler } from "./wrangler.js";

await main(() => wrangler(["deploy", ...process.argv.slice(2)]));
