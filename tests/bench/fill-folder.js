// `node fill-folder.js CHECKOUT FOLDER`: gives a data folder's records stand-ins for their vectors.
import path from "node:path";
import { fillSomeVectors } from "./vectors.js";

const [checkout, place] = process.argv.slice(2);
const load = (file) => import(path.join(checkout, file));
const { findModel } = await load("app/model/index.js");
const { openFolder } = await load("shim/node/folder.js");
const { openCore } = await load("shim/node/open-core.js");

const options = { creates: false, background: false, provideModel: () => findModel() };
const folder = await openFolder(openCore(process.env), place, options);
while ((await fillSomeVectors(folder.team, folder.embedder)) > 0);
await folder.close();
