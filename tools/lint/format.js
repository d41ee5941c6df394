// `npm run format [-- FILE|FOLDER...]`
import { main } from "../setup/programs.js";
import { layout } from "./layout.js";
import { sources } from "./sources.js";

await main(() => layout(sources(process.argv.slice(2)), "write"));
