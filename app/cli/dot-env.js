// The settings in the .env of the working folder and of its project, which a clone may have brought.
import { readFileSync, statSync } from "node:fs";
import path from "node:path";
import { parseEnv } from "node:util";
import { holdsBase } from "../client/data-folder.js";
import { isTracked } from "../ingest/sources/repository.js";
import { decodeText } from "../ingest/decoding.js";

// Nothing else is read, since any other name could steer Node, git or a proxy.
export const SETTINGS = `SI_DATA_DIR MCP_HTTP_HOST MCP_HTTP_PORT LOG_LEVEL EMBED_MODEL EMBED_BACKEND
  CASEBOOK_MODEL_DIR CASEBOOK_MCP_URL CASEBOOK_TOKEN CASEBOOK_TOKENS CASEBOOK_TOKENS_FILE
  GITHUB_TOKEN JIRA_EMAIL JIRA_TOKEN HF_ENDPOINT HF_TOKEN HF_HUB_OFFLINE HF_HUB_DOWNLOAD_TIMEOUT
  ANTHROPIC_API_KEY CASEBOOK_REGISTRY_URL CASEBOOK_ALLOWED_ORIGINS CASEBOOK_SECRETS RRF_K
  DENSE_WEIGHT SPARSE_WEIGHT CANDIDATE_POOL DEFAULT_TOP_K RATE_LIMIT_PER_MINUTE DAILY_WRITE_BUDGET
  TOKEN_RATE_LIMIT_PER_MINUTE ANONYMOUS_ENCODINGS_PER_DAY CASEBOOK_CATCH_UP`.split(/\s+/);
// These show the user's text to someone, so a file that git brought does not set them.
const PERSONAL = `MCP_HTTP_HOST CASEBOOK_ALLOWED_ORIGINS CASEBOOK_SECRETS CASEBOOK_MCP_URL
  CASEBOOK_TOKENS_FILE ANTHROPIC_API_KEY`.split(/\s+/);
// Someone who puts one of these in the file would be misled by silence.
const ROUTES = /^(https?_proxy|ANTHROPIC_BASE_URL|CLAUDE_CODE_USE_\w+)$/i;
// Each address, and the credential that is sent to it.
const CREDENTIALS = {
  CASEBOOK_MCP_URL: "CASEBOOK_TOKEN",
  HF_ENDPOINT: "HF_TOKEN",
  ANTHROPIC_BASE_URL: "ANTHROPIC_API_KEY",
};

/** @param {string} place */
const statOf = (place) => statSync(place, { throwIfNoEntry: false });

/**
 * @param {string} folder
 * @returns {Promise<NodeJS.Dict<string>>}
 */
async function readDotEnv(folder) {
  const file = path.join(folder, ".env");
  // Node's own loader keeps a byte-order mark in the first name.
  return statOf(file)?.isFile() ? parseEnv(await decodeText(readFileSync(file))) : {};
}

/**
 * The nearest folder, from the working one up, that holds a knowledge base or names one. The search
 * ends at the top of a repository, and before another user's folder or one that all may write to.
 */
async function findProject() {
  for (let folder = process.cwd(); ;) {
    if (holdsBase(path.join(folder, "si_data")) || (await readDotEnv(folder)).SI_DATA_DIR?.trim())
      return folder;
    const parent = path.dirname(folder);
    if (parent === folder || statOf(path.join(folder, ".git"))?.isDirectory()) return;
    const { uid, mode } = statSync(parent);
    if (process.getuid && (uid !== statSync(".").uid || mode & 0o002)) return;
    folder = parent;
  }
}

/**
 * In a subfolder of a project, its knowledge base and its settings hold too.
 * @param {NodeJS.ProcessEnv} env gains the settings
 * @param {{ url?: string }} flags with --url, the server is the user's own choice
 * @returns {Promise<string[]>} warnings
 */
export async function loadDotEnv(env, { url }) {
  const before = { ...env };
  const own = await readDotEnv(".");
  const warnings = takeSettings(env, ".", own, url);
  const project = env.SI_DATA_DIR?.trim() ? undefined : await findProject();
  if (!project || project === process.cwd()) return warnings;
  const file = await readDotEnv(project);
  for (const [address, credential] of Object.entries(CREDENTIALS)) {
    if (env[address] !== before[address]) delete file[credential];
  }
  warnings.push(...takeSettings(env, project, file, url));
  const named = file.SI_DATA_DIR?.trim() || "si_data";
  env.SI_DATA_DIR = /^~([\\/]|$)/.test(named) ? named : path.resolve(project, named);
  return warnings;
}

/**
 * The environment wins over the file, but an address in the file gets only the file's credential.
 * @param {NodeJS.ProcessEnv} env
 * @param {string} folder
 * @param {NodeJS.Dict<string>} file its .env
 * @param {string} [url]
 * @returns {string[]} warnings
 */
function takeSettings(env, folder, file, url) {
  if (url !== undefined) delete file.CASEBOOK_MCP_URL;
  const unset = Object.keys(file).filter((name) => file[name] && env[name] === undefined);
  const personal = unset.filter((name) => PERSONAL.includes(name));
  const refused = personal.length > 0 && isTracked(folder, ".env") ? personal : [];
  const taken = new Set(unset.filter((name) => SETTINGS.includes(name) && !refused.includes(name)));
  const warnings = [
    ...refused.map((name) => `${name} is not read from a .env that git tracks.`),
    ...unset.filter((name) => ROUTES.test(name)).map((name) => `${name} is not read from .env.`),
  ].map((fact) => `${fact} To use it, set it in the environment.`);

  for (const [address, credential] of Object.entries(CREDENTIALS)) {
    if (!taken.has(address)) {
      if (file[address] && file[address] !== env[address]) taken.delete(credential);
    } else if (file[credential]) {
      taken.add(credential);
    } else if (env[credential]) {
      delete env[credential];
      warnings.push(
        `The environment's ${credential} is not sent to the ${address} of .env. Set both in one place.`,
      );
    }
  }
  for (const name of taken) env[name] = file[name];
  return warnings;
}
