// Headless Chromium, from PATH.
import { chromium } from "playwright-core";
import { which } from "../../tools/setup/programs.js";
import { cleanEnvironment } from "./program.js";

const executablePath = ["chromium", "google-chrome", "chromium-browser"].map(which).find(Boolean);

export const needsBrowser = { skip: !executablePath && "there is no chromium on PATH" };

export const launchBrowser = () => chromium.launch({ executablePath, env: cleanEnvironment() });
