// What an agent loads, cuts and skips. For a path this follows src/loading/loads.rs; tests/clients compares the two.

import { el, linkTo } from "./dom.js";
import { appliesTo } from "./govern.js";
import { data, nodeAt } from "./graph.js";
import { section, worded } from "./parts.js";

/** @typedef {import("./graph.js").Agent} Agent */
/** @typedef {import("./graph.js").Entry} Entry */

const OUT_OF_SCOPE = "its scope does not match";

/** @param {Entry[]} entries */
function tokensOf(entries) {
  return `about ${entries.reduce((sum, { tokens }) => sum + tokens, 0).toLocaleString("en")} tokens`;
}

/** Each file once, as loaded if it is by any of its entries. @param {Entry[]} entries */
function onceEach(entries) {
  const taken = new Set(entries.filter(({ skipped }) => !skipped).map(({ file }) => file));
  const seen = new Set();
  return entries.filter(({ file, skipped }) => !(skipped && taken.has(file)) && !seen.has(file) && seen.add(file));
}

/** @param {Agent} agent */
function alwaysLoaded({ entries }) {
  return onceEach(entries.filter(({ folder, skipped }) => folder === "" && !skipped));
}

/** @param {Entry} entry */
function entryItem(entry) {
  const node = nodeAt(entry.file);
  const detail = entry.skipped ? worded(entry.skipped) : `${entry.why} · ${tokensOf([entry])}`;
  const item = el("li.entry", node ? linkTo({ node: node.key }, entry.file) : entry.file, el("div.muted", detail));
  Object.assign(item.dataset, { file: entry.file, fate: entry.skipped ? "skipped" : entry.is_cut ? "cut" : "loaded" });
  return item;
}

/** @param {Entry[]} entries @param {[string, Entry[]][]} loaded The sections for what is loaded whole. */
function fates(entries, loaded) {
  const taken = entries.filter(({ skipped }) => !skipped);
  const content = [
    ...loaded.map(([title, own]) => section(title, own.filter(({ is_cut }) => !is_cut), entryItem)),
    section("Cuts short", taken.filter(({ is_cut }) => is_cut), entryItem),
    section("Skips", entries.filter(({ skipped }) => skipped), entryItem),
  ];
  return { content, light: { chosen: [], near: taken.flatMap(({ file }) => nodeAt(file) ?? []), links: [] } };
}

/** @param {Agent} agent @returns {import("./panel.js").View} */
export function agentView(agent) {
  const always = alwaysLoaded(agent);
  const files = new Set(always.map(({ file }) => file));
  const others = onceEach(agent.entries.filter(({ file }) => !files.has(file)));
  const { content, light } = fates([...always, ...others], [
    ["Always loads", always],
    ["Loads for some paths", others.filter(({ skipped }) => !skipped)],
  ]);
  const total = el("p.total", `Every session starts with ${tokensOf(always)}. Type a path to see what it adds.`);
  return { content: [el("h2", agent.title), total, ...content], light };
}

/** @param {Agent} agent @param {string} file */
export function agentFor(agent, file) {
  const near = agent.entries.filter((entry) => entry.folder === null || appliesTo(entry, file));
  const scoped = (/** @type {Entry} */ entry) => (appliesTo(entry, file) ? null : OUT_OF_SCOPE);
  const entries = onceEach(near.map((entry) => ({ ...entry, skipped: entry.skipped ?? scoped(entry) })));
  const taken = entries.filter(({ skipped }) => !skipped);
  const { content, light } = fates(entries, [["Loads", taken]]);
  return { content: [el("p.total", `${agent.title} loads ${tokensOf(taken)} for it.`), ...content], light };
}

export function agentList() {
  const item = (/** @type {Agent} */ agent) =>
    el("li", linkTo({ agent: agent.name }, agent.title), el("div.muted", `always ${tokensOf(alwaysLoaded(agent))}`));
  return section("Agents", data.agents, item);
}

/** @param {string} file */
export function loadersOf(file) {
  const fate = (/** @type {Entry} */ { skipped, why }) => worded(skipped ? `skips it: ${skipped}` : `loads it: ${why}`);
  const item = (/** @type {[Agent, Entry]} */ [agent, entry]) =>
    el("li", linkTo({ agent: agent.name }, agent.title), el("div.muted", fate(entry)));
  /** @type {[Agent, Entry][]} */
  const pairs = [];
  for (const agent of data.agents) {
    for (const entry of onceEach(agent.entries.filter((each) => each.file === file))) pairs.push([agent, entry]);
  }
  return section("Agents", pairs, item);
}
