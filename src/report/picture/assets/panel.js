// The views of the side panel. Each gives what to show, and what to light in the picture.

import { agentFor, agentList, loadersOf } from "./agent.js";
import { el, indexed, linkTo, longList } from "./dom.js";
import { govern } from "./govern.js";
import { data, edgesByNode, findingsByNode, nameOf, nodeAt, nodeByKey } from "./graph.js";
import { searchNodes, statementsByNote } from "./graph.js";
import { withNeighbours } from "./light.js";
import { caution, citation, findingItem, heading, nodeItem, relationTitle, section } from "./parts.js";
import { sideBySide, tag, worded } from "./parts.js";
import { meantPaths } from "./suggest.js";

/** @typedef {{content: import("./dom.js").Child[], light: import("./light.js").Light | null}} View */

const NONE_GOVERNS = "No map routes this path, and no note claims it.";
const NONE_FOUND = "No note was found, but the graph is broken: there may be one.";

/** @param {import("./graph.js").Extractor} extractor */
function extractorItem({ source, parser_status: status, records_seen, records_emitted, records_unparsed }) {
  const style = status === "ok" ? "agreed" : status === "degraded" ? "warning" : "error";
  const counts = `${records_seen} seen, ${records_emitted} emitted, ${records_unparsed} unparsed`;
  return el("li", el("div.row", el("code", source), tag(style, status)), el("div.muted", counts));
}

/** The findings in their three bands. @param {string | null} wanted The band to open. @returns {View} */
export function overview(wanted) {
  const bands = indexed(data.findings, (finding) => [finding.band]);
  const band = (/** @type {string} */ name, /** @type {string} */ title) => {
    const findings = bands.get(name) ?? [];
    const extractors = name === "parser" ? data.extractors : [];
    const details = el(
      `details.${name}`,
      heading(title, extractors.length || findings.length, "summary"),
      longList(findings, findingItem),
      longList(extractors, extractorItem),
      findings.length + extractors.length === 0 && el("p.muted", "None."),
    );
    const matters = name === "defect" || (name === "parser" ? findings.length > 0 : !bands.has("defect"));
    details.toggleAttribute("open", wanted ? name === wanted : matters);
    return details;
  };
  const tile = (/** @type {string} */ name, /** @type {string} */ title) => {
    const count = bands.get(name)?.length ?? 0;
    const label = count === 1 ? title.replace(/s$/, "") : title;
    return linkTo({ band: name }, el(count > 0 && name !== "expected" ? "b.alarm" : "b", `${count}`), label);
  };
  const tiles = el("nav", tile("defect", "defects"), tile("expected", "expected"), tile("parser", "parser faults"));
  const content = [band("defect", "Defects"), band("expected", "Expected"), band("parser", "Parser status")];
  return { content: [el("h2", "Findings"), tiles, ...content, agentList()], light: null };
}

/** @param {import("./graph.js").GraphNode} node @param {import("./graph.js").Edge} edge */
function edgeItem(node, edge) {
  const other = nodeByKey.get(edge.target === node.key ? edge.source : edge.target) ?? node;
  const facts = Object.entries({ for: edge.scope, field: edge.field, surface: edge.surface, ...edge.kept });
  const stated = facts.filter(([, value]) => value).map(([name, value]) => `${name}: ${value}`);
  return nodeItem(other, stated.length > 0 && el("div.muted", stated.join(" · ")), citation(edge));
}

/** @param {import("./graph.js").GraphNode} node @returns {View} */
export function nodeView(node) {
  const statements = statementsByNote.get(node.path ?? "") ?? [];
  const isStatement = (/** @type {import("./graph.js").Edge} */ edge) =>
    statements.length > 0 &&
    ((edge.type === "routes_to" && edge.target === node.key) ||
      (edge.type === "claims_scope_over" && edge.source === node.key));
  const edges = (edgesByNode.get(node.key) ?? []).filter((edge) => !isStatement(edge));
  const byType = indexed(edges, (edge) => [relationTitle(edge.type, edge.target === node.key)]);
  const { file, line } = node;
  const guard = data.guards.find((each) => each.node === node.key);
  const content = [
    el("h2", nameOf(node)),
    el("p", tag(node.observation), el("code.muted", node.key)),
    node.title !== nameOf(node) && node.title && el("p", node.title),
    node.aliases && el("p.muted", `Also called ${node.aliases.join(", ")}`),
    file && line ? citation({ file, line }) : null,
    caution(node.observation),
    guard && el("p", el("b", "Invoked: "), worded(guard.invoked.detail)),
    guard && el("p", el("b", "Reaches: "), worded(guard.reaches.detail)),
    node.path && el("p", linkTo({ path: node.path }, "What governs this path")),
    section("Findings", findingsByNode.get(node.key) ?? [], findingItem),
    statements.length > 0 && sideBySide(statements),
    node.path && loadersOf(node.path),
    ...[...byType]
      .sort(([, a], [, b]) => a.length - b.length)
      .map(([type, own]) => section(type, own, (edge) => edgeItem(node, edge))),
  ];
  return { content, light: withNeighbours([node]) };
}

/** @param {(typeof data.cards)[number]} card @returns {View} */
export function stackView(card) {
  const members = card.nodes.map((id) => data.nodes[id]);
  const { near, links } = withNeighbours(members);
  const content = [el("h2", card.title), section("Members", members, (node) => nodeItem(node))];
  return { content, light: { chosen: [], near: [...members, ...near], links } };
}

/** @param {import("./graph.js").Finding} finding @returns {View} */
export function findingView(finding) {
  const nodes = finding.nodes.map((id) => data.nodes[id]);
  const drawn = nodes.filter((node) => node.card !== null);
  const statements = statementsByNote.get(drawn[0]?.path ?? "") ?? [];
  const content = [
    el("h2", finding.code),
    el("p", tag(finding.band === "expected" ? "expected" : finding.level)),
    el("p", worded(finding.message)),
    citation(finding),
    finding.help && el("p.caution", worded(finding.help)),
    finding.allowed && el("p.muted", `Allowed: ${finding.allowed}`),
    section("The other side", finding.related, (related) => el("li", worded(related.label), citation(related))),
    section("About", nodes, (node) => nodeItem(node)),
    statements.length > 0 && sideBySide(statements),
  ];
  const involved = new Set([...drawn, ...finding.related.flatMap((related) => nodeAt(related.file) ?? [])]);
  const { links } = withNeighbours(drawn.slice(0, 1));
  const between = links.filter(([from, to]) => involved.has(from) && involved.has(to));
  return { content, light: { chosen: drawn.slice(0, 1), near: [...involved], links: between } };
}

/** @param {import("./govern.js").Governing} governing */
function governingItem({ note, statements, oneSided }) {
  const node = nodeAt(note);
  const verdict = oneSided && tag(`${oneSided}-only`, oneSided === "route" ? "routed only" : "claimed only");
  const name = el("div.row", node ? linkTo({ node: node.key }, note) : note, verdict);
  // How a scope compares as a whole is not how it compares for this path.
  const forPath = statements.map((statement) => {
    /** @type {typeof statement.agreement} */
    const agreement = statement.side === oneSided ? `${oneSided}-only` : "agreed";
    return statement.agreement === "not-compared" ? statement : { ...statement, agreement };
  });
  const sides = statements.length > 0 ? sideBySide(forPath) : el("div.muted", "An agent loads it by itself.");
  const item = el("li.governing", name, node && caution(node.observation), sides);
  Object.assign(item.dataset, { note, disagreement: oneSided !== undefined });
  return item;
}

/** The view for an address that names what the page does not have. @param {string} what @returns {View} */
export function unknownView(what) {
  const message = el("p.caution", `This page has no ${what}. It may have gone since the link was made.`);
  return { content: [message, ...overview(null).content], light: null };
}

/** The nodes that `text` names, where it is a name and no path. @param {string} text */
export function namedNodes(text) {
  return text.includes("/") || govern(text).isKnown ? [] : searchNodes(text.trim());
}

/** @param {string} path */
function untracked(path) {
  const suggestions = section("Did you mean", meantPaths(path), (meant) => el("li", linkTo({ path: meant }, meant)));
  const warning = "This is not a tracked path. Paths start at the repository's root; the answer is for a new file.";
  return el("div.untracked", el("p.caution", warning), suggestions);
}

/** What governs a path, and the nodes that the same text names.
 * @param {string} text @param {import("./graph.js").Agent} [agent] @returns {View} */
export function pathView(text, agent) {
  const named = namedNodes(text);
  if (named.length > 0) {
    const content = [el("h2", text), section("Nodes that match", named, (node) => nodeItem(node))];
    return { content, light: { chosen: named.slice(0, 1), near: named, links: [] } };
  }
  const { path, file, notes, loaded, isKnown, isPartial } = govern(text);
  const byAgent = agent && file !== undefined ? agentFor(agent, file) : undefined;
  const [own, found] = [nodeAt(path), searchNodes(text.trim())];
  const prose = data.statements.filter((statement) => statement.prose);
  const hubs = byAgent ? [] : loaded.flatMap((hub) => nodeAt(hub) ?? []);
  const isDoubtful = !isKnown && !own && data.files !== null;
  const none = document.querySelector("#banner.broken") ? NONE_FOUND : NONE_GOVERNS;
  const content = [
    el("h2", path || "The whole repository"),
    own && caution(own.observation),
    isDoubtful && untracked(path),
    isPartial && el("p.caution", "This page holds no list of files; for a folder, ask ", el("code", "kg query"), "."),
    ...(byAgent?.content ?? []),
    notes.length === 0 && !isDoubtful && el("p.muted", none),
    section("Governed by", notes, governingItem),
    notes.length > 0 || found.length === 0 ? section("Loaded for it", hubs, (node) => nodeItem(node)) : null,
    section("Nodes that match", found, (node) => nodeItem(node)),
    prose.length > 0 &&
      el("details", heading("Prose scopes, not decided", prose.length, "summary"), longList(prose, proseItem)),
  ];
  if (byAgent) return { content, light: byAgent.light };
  const chosen = notes.flatMap(({ note }) => nodeAt(note) ?? []);
  if (chosen.length === 0 && found.length > 0) return { content, light: { chosen: [], near: found, links: [] } };
  const links = notes.flatMap(strandsTo);
  return { content, light: { chosen, near: [...hubs, ...links.map(([map]) => map)], links } };
}

/** The strands that lead to a note for the path. @param {import("./govern.js").Governing} governing */
function strandsTo({ note, statements, oneSided }) {
  const routes = (oneSided === "claim" ? (statementsByNote.get(note) ?? []) : statements).filter(isRoute);
  /** @type {import("./light.js").Light["links"]} */
  const links = [];
  for (const route of routes) {
    const [map, target] = [nodeAt(route.file), nodeAt(note)];
    if (map && target) links.push([map, target, oneSided ? `${oneSided}-only` : route.agreement]);
  }
  return links;
}

/** @param {import("./graph.js").Statement} statement */
function isRoute(statement) {
  return statement.side === "route";
}

/** @param {import("./graph.js").Statement} statement */
function proseItem(statement) {
  return el("li", el("i", statement.scope), el("div", statement.note), citation(statement));
}
