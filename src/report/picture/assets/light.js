// Lighting part of the picture and dimming the rest.

import { byId } from "./dom.js";
import { data, edgesByNode, nodeByKey, statementsByNote } from "./graph.js";
import { reveal } from "./viewport.js";

/** @typedef {import("./graph.js").GraphNode} GraphNode */

/**
 * @typedef {object} Light
 * @property {GraphNode[]} chosen
 * @property {GraphNode[]} near
 * @property {[GraphNode, GraphNode, string?][]} links Their ends and, to light only one strand of a route, its kind.
 */

const picture = byId("canvas");

/** @param {string} selector @param {(element: Element) => string | null} keyOf */
function elementsBy(selector, keyOf) {
  return new Map([...picture.querySelectorAll(selector)].map((element) => [keyOf(element), element]));
}

const nodeElements = elementsBy(".node", (node) => node.getAttribute("data-node"));
const cardElements = elementsBy(".card", (card) => card.getAttribute("data-card"));
const linkElements = elementsBy(".link", (link) => `${link.getAttribute("data-from")} ${link.getAttribute("data-to")}`);

/** What stands for a node: itself, or the count of the rest in its stack. @param {GraphNode} node */
function standIn(node) {
  return nodeElements.get(`${node.id}`) ?? cardElements.get(`${node.card}`)?.querySelector(".rest");
}

/** @param {GraphNode} node */
export function isInGuardLayer(node) {
  return Boolean(standIn(node)?.closest(".guard"));
}

/** Nodes, with all that one edge joins to them. @param {GraphNode[]} chosen @returns {Light} */
export function withNeighbours(chosen) {
  /** @type {Light["links"]} */
  const links = [];
  for (const edge of chosen.flatMap((node) => edgesByNode.get(node.key) ?? [])) {
    const [source, target] = [nodeByKey.get(edge.source), nodeByKey.get(edge.target)];
    if (!source || !target) continue;
    // A stack's notes share one link, and each lights only its own strands of it.
    const statements = edge.type === "routes_to" ? (statementsByNote.get(target.path ?? "") ?? []) : [];
    const strands = new Set(statements.map(({ agreement }) => agreement));
    for (const strand of strands.size > 0 ? strands : [undefined]) links.push([source, target, strand]);
  }
  return { chosen, near: links.flatMap(([from, to]) => [from, to]), links };
}

/** @param {Light | null} light */
export function shine(light) {
  for (const element of picture.querySelectorAll(".lit, .chosen")) element.classList.remove("lit", "chosen");
  picture.classList.toggle("focused", light !== null);
  if (!light) return;
  for (const node of new Set([...light.chosen, ...light.near])) {
    const card = cardElements.get(`${node.card}`);
    for (const element of [standIn(node), card, card?.querySelector(".head")]) element?.classList.add("lit");
  }
  for (const [from, to, strand] of light.links) {
    const link = linkElements.get(`${from.card} ${to.card}`);
    const paths = [...(link?.querySelectorAll(strand ? `.${strand}` : "path:not(.route-only, .claim-only)") ?? [])];
    for (const element of [link, ...paths]) element?.classList.add("lit");
  }
  const marked = light.chosen.flatMap((node) => standIn(node) ?? []);
  for (const element of marked) element.classList.add("chosen");
  if (marked.length > 0) reveal(marked[0]);
}

/** Makes every node and stack a button. */
export function enableKeyboard() {
  for (const element of picture.querySelectorAll(".node, .opener")) {
    element.setAttribute("tabindex", "0");
    element.setAttribute("role", "button");
  }
}

/** The page's state for a click on `target`. @param {Element} target @returns {Record<string, string>} */
export function stateFor(target) {
  const node = target.closest(".node")?.getAttribute("data-node");
  const card = target.closest(".card")?.getAttribute("data-card");
  if (node) return { node: data.nodes[Number(node)].key };
  return card ? { stack: data.cards[Number(card)].key } : {};
}
