// Runs after `npm install`, so that `npx wrangler` has a Node it accepts.
import { recentNode } from "./node.js";
import { main } from "./programs.js";

await main(recentNode);
