// `npm start`: serves Casebook on this machine. Arguments go to `wrangler dev`.
import { main } from "../setup/programs.js";
import { wrangler } from "./wrangler.js";

await main(() => wrangler(["dev", ...process.argv.slice(2)]));
