// What governs a path. This follows src/query/governing.rs, and tests/clients compares the two.

import { data, statementsByNote } from "./graph.js";

/** @typedef {import("./graph.js").Statement} Statement */
/** @typedef {{note: string, statements: Statement[], oneSided: "route" | "claim" | undefined}} Governing */

/** Stands for a file that is yet to be made in a folder. */
const ANY_FILE = "\u0001";

/** @type {WeakMap<object, RegExp>} */
const compiled = new WeakMap();

/** A path's UTF-8 bytes, one to a character, which is what the expressions are written for. @param {string} path */
function asBytes(path) {
  return Array.from(new TextEncoder().encode(path), (byte) => String.fromCharCode(byte)).join("");
}

/** @param {import("./graph.js").Expression[]} expressions @param {string} file */
function matches(expressions, file) {
  return expressions.some((expression) => {
    if (!compiled.has(expression)) compiled.set(expression, new RegExp(expression.source, expression.flags));
    return compiled.get(expression)?.test(file);
  });
}

/** @param {import("./graph.js").Reach} reach @param {string} file */
function reaches({ covers, excepts }, file) {
  return matches(covers, file) && !matches(excepts, file);
}

/** @param {Statement[]} own All that is said of a note. @param {Statement[]} near @param {string[]} files */
function oneSided(own, near, files) {
  const compared = near.filter(({ agreement }) => agreement !== "not-compared");
  for (const file of files) {
    const stated = compared.find(({ certain, reach }) => matches(certain, file) && reaches(reach, file));
    if (!stated) continue;
    if (!own.some(({ side, possible }) => side !== stated.side && matches(possible, file))) return stated.side;
  }
  return undefined;
}

/** @param {string} text */
function normalised(text) {
  /** @type {string[]} */
  const parts = [];
  for (const part of text.split("/")) {
    if (part === "..") parts.pop();
    else if (part && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** @param {string} path @param {string} folder */
function isUnder(path, folder) {
  return folder === "" || path.startsWith(`${folder}/`);
}

/** @param {import("./graph.js").Occasion} occasion @param {string} file */
export function appliesTo({ folder, reaches: all }, file) {
  return folder === null ? all.some((reach) => reaches(reach, asBytes(file))) : isUnder(file, folder);
}

/** @param {string} typed A file, folder or symbol, from the repository's root. */
export function govern(typed) {
  const [text, tracked] = [typed.trim(), data.files ?? []];
  const path = normalised(text);
  const inside = tracked.filter((file) => isUnder(file, path));
  const isFile = tracked.includes(path);
  const isFolder = !isFile && (inside.length > 0 || path === "" || text.endsWith("/"));
  const symbol = text.replace(/^symbol:|(\(\))+$/g, "");
  const isSymbol = !isFile && !isFolder && data.statements.some((statement) => statement.symbol === symbol);
  const paths = isSymbol ? [] : isFolder ? [...inside, path ? `${path}/${ANY_FILE}` : ANY_FILE] : [path];
  const files = paths.map(asBytes);
  const named = files.length > 1 ? files.slice(0, -1) : files;

  /** @type {Map<string, Governing>} */
  const notes = new Map();
  for (const [note, own] of statementsByNote) {
    const statements = own.filter((each) =>
      isSymbol ? each.symbol === symbol : files.some((file) => reaches(each.reach, file)),
    );
    if (statements.length > 0) notes.set(note, { note, statements, oneSided: oneSided(own, statements, named) });
  }
  const own = paths.at(-1);
  const loads = own === undefined ? [] : data.loads.filter((load) => appliesTo(load, own));
  for (const { file } of loads.filter((load) => load.is_note && !notes.has(load.file))) {
    notes.set(file, { note: file, statements: [], oneSided: undefined });
  }
  const unscoped = (/** @type {Governing} */ note) => Number(note.statements.length === 0);
  return {
    path: isSymbol ? text : path,
    file: own,
    notes: [...notes.values()].sort((a, b) => unscoped(a) - unscoped(b) || (a.note < b.note ? -1 : 1)),
    loaded: [...new Set(loads.map(({ file }) => file))].filter((file) => !notes.has(file)),
    isKnown: isFile || isSymbol || inside.length > 0 || path === "",
    isPartial: isFolder && data.files === null,
  };
}
