// Small random layouts, to find disagreements that nobody thought of writing a case for.

import { posix } from "node:path";
import { GLOBS } from "./cases/shared.js";
import { PATH } from "./layout.js";

const FOLDERS = ["", "", "shop/", "shop/cart/", "lib/"];
const NOTES = ["n/a.md", "n/b.txt", "shop/c.md", "d.mdc", "e.md"];
const PATHS = [PATH, PATH, "shop/main.go", "lib/cart/x.py", "total.go"];
const MENTIONS = ["@%", "@%", "See @%.", "- @% first", "**@%**", "`@%`", "(@%)", "> @./%"];

/** @typedef {{ stored: number, hubs: string[], rules?: [name: string, key: string] }} Parts */

/**
 * What each agent's layouts are made of, and how many are stored.
 * @type {Record<string, Parts>}
 */
const PARTS = {
  claude: {
    stored: 30,
    hubs: ["CLAUDE.md", "AGENTS.md", "AGENTS.md", ".claude/CLAUDE.md", "CLAUDE.local.md", ".claude/AGENTS.md"],
    rules: [".claude/rules/%.md", "paths"],
  },
  gemini: { stored: 10, hubs: ["GEMINI.md", "GEMINI.md", "AGENTS.md", ".gemini/GEMINI.md"] },
  codex: { stored: 4, hubs: ["AGENTS.md", "AGENTS.md", "AGENTS.override.md", "CLAUDE.md"] },
  opencode: { stored: 4, hubs: ["AGENTS.md", "CLAUDE.md", "CLAUDE.md", "CONTEXT.md"] },
  "copilot-cli": {
    stored: 6,
    hubs: ["AGENTS.md", "CLAUDE.md", "GEMINI.md", ".github/copilot-instructions.md"],
    rules: [".github/instructions/%.instructions.md", "applyTo"],
  },
};

/**
 * Picks from a list, by the Park-Miller generator.
 * @param {number} seed
 * @returns {<T>(list: T[]) => T}
 */
function picker(seed) {
  let state = seed * 7919 + 1;
  return (list) => {
    state = (state * 48271) % 2147483647;
    return list[state % list.length];
  };
}

/**
 * @param {Parts} parts
 * @param {number} seed
 */
function randomLayout({ hubs, rules }, seed) {
  const pick = picker(seed);
  /** @param {string} file */
  const toNote = (file) => posix.relative(posix.dirname(file), pick(NOTES));
  /** @param {string} file */
  const mention = (file) => pick(MENTIONS).replace("%", pick([toNote(file), toNote(file), pick(NOTES)]));
  /** @param {string} file */
  const body = (file) => pick(["Text.", mention(file), `${mention(file)}\n\n${mention(file)}`]);
  const files = Object.fromEntries(NOTES.map((note) => [note, body(note)]));
  for (let count = 0; count < 6; count++) {
    const hub = pick(FOLDERS) + pick(hubs);
    files[hub] = pick([body(hub), body(hub), body(hub), body(hub), "", `-> ${toNote(hub)}`]);
  }
  for (let count = 0; rules && count < 10; count++) {
    const rule = pick(FOLDERS) + rules[0].replace("%", `${count}`);
    const globs = [pick(GLOBS), ...pick([[], [pick(GLOBS)], [`!${pick(GLOBS)}`]])];
    files[rule] = `---\n${rules[1]}: ${JSON.stringify(globs)}\n---\n${pick(["Rule.", "Rule.", "Rule.", body(rule)])}`;
  }
  return { name: `random ${seed}`, path: pick(PATHS), files };
}

/**
 * @param {string} agent
 * @param {string} [count]
 * @param {string} [seed]
 */
export function randomCases(agent, count, seed = "1") {
  const parts = PARTS[agent];
  const length = parts ? Number(count ?? parts.stored) : 0;
  return Array.from({ length }, (_, index) => randomLayout(parts, Number(seed) + index));
}
