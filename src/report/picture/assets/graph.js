// The graph as kg wrote it into the page (see data.rs), and indexes over it.

import { byId, indexed } from "./dom.js";

/**
 * @typedef {object} GraphNode
 * @property {number} id
 * @property {string} key
 * @property {string} kind
 * @property {"observed" | "declared" | "manifested" | "unavailable"} observation
 * @property {string} [path]
 * @property {string} [file]
 * @property {number} [line]
 * @property {string} [title]
 * @property {string[]} [aliases]
 * @property {number | null} card The card that draws or counts it.
 *
 * @typedef {object} Edge
 * @property {string} type
 * @property {string} source
 * @property {string} target
 * @property {string} [scope]
 * @property {string} file
 * @property {number} line
 * @property {string} [field]
 * @property {string} [surface]
 * @property {Record<string, string>} [kept]
 *
 * @typedef {object} Finding
 * @property {string} id
 * @property {string} code
 * @property {"defect" | "expected" | "parser"} band
 * @property {string} level
 * @property {string} message
 * @property {string} help
 * @property {string} file
 * @property {number} line
 * @property {{file: string, line: number, label: string}[]} related
 * @property {string} [allowed]
 * @property {number[]} nodes What it is about, the one to blame first.
 *
 * @typedef {object} Extractor
 * @property {string} source
 * @property {string} parser_status
 * @property {number} records_seen
 * @property {number} records_emitted
 * @property {number} records_unparsed
 *
 * @typedef {{source: string, flags: string}} Expression A regular expression over the UTF-8 bytes of a path.
 *
 * @typedef {{covers: Expression[], excepts: Expression[]}} Reach
 *
 * @typedef {object} Statement A route or a claim.
 * @property {string} note
 * @property {"route" | "claim"} side
 * @property {string} scope
 * @property {string} file
 * @property {number} line
 * @property {"agreed" | "route-only" | "claim-only" | "not-compared"} agreement
 * @property {string | null} qualifier
 * @property {boolean} excepted
 * @property {boolean} prose
 * @property {string | null} symbol
 * @property {Reach} reach
 * @property {Expression[]} certain What it covers on every reading.
 * @property {Expression[]} possible What it speaks of on any reading.
 *
 * @typedef {{folder: string | null, reaches: Reach[]}} Occasion The paths for which a file is loaded.
 *
 * @typedef {Occasion & {file: string, why: string, skipped: string | null, is_cut: boolean, tokens: number}} Entry
 *
 * @typedef {{name: string, title: string, entries: Entry[]}} Agent
 *
 * @typedef {object} PageData
 * @property {GraphNode[]} nodes
 * @property {Edge[]} edges
 * @property {Finding[]} findings
 * @property {Extractor[]} extractors
 * @property {{node: string, invoked: {detail: string}, reaches: {detail: string}}[]} guards
 * @property {Statement[]} statements
 * @property {{key: string, title: string, nodes: number[]}[]} cards
 * @property {string[] | null} files The tracked files, unless there are too many.
 * @property {(Occasion & {file: string, is_note: boolean})[]} loads
 * @property {Agent[]} agents Those in use.
 * @property {{width: number, width_with_guards: number, height: number}} size
 */

/** @type {PageData} */
export const data = JSON.parse(byId("data").textContent ?? "");

export const nodeByKey = new Map(data.nodes.map((node) => [node.key, node]));
export const nodesByPath = indexed(data.nodes, (node) => [node.path]);
export const edgesByNode = indexed(data.edges, (edge) => [edge.source, edge.target, edge.scope]);
export const statementsByNote = indexed(data.statements, (statement) => [statement.note]);
export const findingsByNode = indexed(data.findings, (finding) => finding.nodes.map((id) => data.nodes[id].key));

/** @param {string} path */
export function nodeAt(path) {
  return nodesByPath.get(path)?.[0];
}

/** @param {GraphNode} node */
export function nameOf(node) {
  const isNamed = node.file !== undefined || node.kind === "selector";
  return (isNamed && node.title) || node.path || node.key;
}

/**
 * The nodes whose key, path, title and aliases hold every word of `text`, as in `kg nodes`. Those called so come first.
 * @param {string} text
 */
export function searchNodes(text) {
  const words = text.toLowerCase().split(/\s+/);
  const found = data.nodes.filter((node) => {
    const names = [node.key, node.path, node.title, ...(node.aliases ?? [])].join("\n").toLowerCase();
    return words.every((word) => names.includes(word));
  });
  const rank = (/** @type {GraphNode} */ { key, title, card }) => {
    const isCalledSo = [key.slice(key.indexOf(":") + 1), title].some((name) => name?.toLowerCase() === words.join(" "));
    return (isCalledSo ? 0 : 2) + Number(card === null);
  };
  return found.sort((a, b) => rank(a) - rank(b));
}
