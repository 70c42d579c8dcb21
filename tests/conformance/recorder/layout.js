// Short ways to write a case.

/** @typedef {Record<string, string>} Files Texts by path. One that starts with `-> ` is a symlink. */
/** @typedef {{ name: string, path: string, files: Files, ordered?: boolean }} Case */

/** The file that the agent reads, unless a case names another. */
export const PATH = "shop/cart/total.go";

/**
 * @param {string} name
 * @param {Files} files
 * @returns {Case}
 */
export function layout(name, files, path = PATH) {
  return { name, path, files };
}

/**
 * A case whose order counts too. That of the rules in one folder is the file system's, so most do not.
 * @param {string} name
 * @param {Files} files
 */
export function orderedLayout(name, files) {
  return { ...layout(name, files), ordered: true };
}

/**
 * Documents that say nothing in particular.
 * @param {string[]} names
 */
export function plain(...names) {
  return Object.fromEntries(names.map((name) => [name, "Text."]));
}

/**
 * A hub with one block for each form. In a form, `%` stands for a document of its own.
 * @param {string} hub
 * @param {string[]} forms
 */
export function importForms(hub, forms) {
  const target = (/** @type {number} */ index) => `n/${index}.md`;
  const blocks = forms.map((form, index) => `# Part\n\n${form.replaceAll("%", target(index))}`);
  return { [hub]: blocks.join("\n\n"), ...plain(...forms.map((_, index) => target(index))) };
}

/**
 * One rule for each front matter. In `name`, `%` stands for its number.
 * @param {string} name
 * @param {string[]} blocks
 */
export function headers(name, blocks) {
  return Object.fromEntries(blocks.map((block, index) => [name.replace("%", `${index}`), `---\n${block}\n---\nRule.`]));
}

/**
 * One rule for each glob or list of globs.
 * @param {string} name
 * @param {string} key
 * @param {(string | string[])[]} values
 */
export function scopes(name, key, values) {
  return headers(
    name,
    values.map((value) => `${key}: ${JSON.stringify(value)}`),
  );
}

/**
 * A hub that starts a chain of imports, each document bringing the next.
 * @param {string} hub
 * @param {number} length
 */
export function chain(hub, length) {
  const links = Array.from({ length }, (_, index) => [`h${index + 1}.md`, `@h${index + 2}.md`]);
  return { [hub]: "@h1.md", ...Object.fromEntries(links) };
}
