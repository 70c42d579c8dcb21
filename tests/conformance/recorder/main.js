// Builds each case as a repository, asks the agent, and stores the files whose markers reached the model.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { networkInterfaces, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { AGENTS, versionOf } from "./agents.js";
import { randomCases } from "./random.js";

/** @import { Agent } from "./agents.js" */
/** @import { Case, Files } from "./layout.js" */

/** @param {string} text */
const isLink = (text) => text.startsWith("-> ");
/** @param {string} file */
const isSettings = (file) => /(settings|opencode)(\.local)?\.jsonc?$|config\.toml$/.test(file);

/**
 * Ends each document with a marker. Links, settings and blank files stay as they are.
 * @param {Files} files
 */
function marked(files) {
  const markers = new Map();
  const entries = Object.entries(files).map(([file, text], index) => {
    if (isLink(text) || isSettings(file) || text.trim() === "") return [file, text];
    markers.set(file, `KG${index}END`);
    return [file, `${text}\n\n${markers.get(file)}\n`];
  });
  return { files: Object.fromEntries(entries), markers };
}

/**
 * @param {string} repository
 * @param {Files} files
 */
function build(repository, files) {
  for (const [name, text] of Object.entries(files)) {
    const file = join(repository, name);
    mkdirSync(dirname(file), { recursive: true });
    if (isLink(text)) symlinkSync(text.slice(3), file);
    else writeFileSync(file, text);
  }
  execFileSync("git", ["init", "-q"], { cwd: repository });
}

/**
 * @param {Agent} agent
 * @param {string} home
 * @param {Case} asked
 */
async function record(agent, home, { name, path, ordered, files: unmarked }) {
  const { files, markers } = marked(unmarked);
  const repository = mkdtempSync(join(tmpdir(), "kg-case-"));
  try {
    build(repository, { ...files, [path]: "code\n" });
    const sent = await agent.ask({ repository, home, file: join(repository, path) });
    const position = (/** @type {string} */ file) => sent.indexOf(markers.get(file));
    const loaded = [...markers.keys()].filter((file) => position(file) >= 0);
    if (ordered) loaded.sort((a, b) => position(a) - position(b));
    return { name, version: versionOf(agent), path, ordered, loaded, files };
  } finally {
    rmSync(repository, { recursive: true });
  }
}

/**
 * One case to a line, so that a diff shows which answers changed. Those not asked again are kept.
 * @param {string} name
 * @param {Case[]} cases
 * @param {string} only A regular expression for the names of those to ask.
 */
async function recordAll(name, cases, only) {
  const store = new URL(`../recorded/${name}.jsonl`, import.meta.url);
  const lines = existsSync(store) ? readFileSync(store, "utf8").split("\n").filter(Boolean) : [];
  const answers = new Map(lines.map((line) => [JSON.parse(line).name, line]));
  const home = mkdtempSync(join(tmpdir(), "kg-home-"));
  try {
    for (const each of cases.filter((each) => new RegExp(only).test(each.name))) {
      const answer = await record(AGENTS[name], home, each);
      console.log(`${name}: ${each.name}: ${answer.loaded.join(" ")}`);
      answers.set(each.name, JSON.stringify(answer));
      const current = cases.map((known) => answers.get(known.name)).filter(Boolean);
      writeFileSync(store, current.join("\n") + "\n");
    }
  } finally {
    rmSync(home, { recursive: true });
  }
}

if (Object.keys(networkInterfaces()).some((name) => name !== "lo")) {
  throw new Error("the agents must have no network but loopback; run tests/conformance/record");
}
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string", default: "" }, random: { type: "string" }, seed: { type: "string" } },
});
for (const name of positionals.length > 0 ? positionals : Object.keys(AGENTS)) {
  if (!AGENTS[name]) throw new Error(`no agent is called ${name}; there are: ${Object.keys(AGENTS).join(", ")}`);
  const { default: written } = await import(`./cases/${name}.js`);
  await recordAll(name, [...written, ...randomCases(name, values.random, values.seed)], values.only);
}
