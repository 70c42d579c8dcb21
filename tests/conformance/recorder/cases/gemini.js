import { chain, importForms, layout, orderedLayout, plain } from "../layout.js";
import { BLOCKS, INLINES, OPENINGS, PUNCTUATION } from "./shared.js";

/** @param {string | string[]} fileName */
const named = (fileName) => ({ ".gemini/settings.json": JSON.stringify({ context: { fileName } }) });

export default [
  orderedLayout("hubs down the path", plain("GEMINI.md", "shop/GEMINI.md", "shop/cart/GEMINI.md", "lib/GEMINI.md")),
  layout("other names", plain(".gemini/GEMINI.md", "AGENTS.md", "CLAUDE.md", "gemini.md", "GEMINI.local.md")),
  layout("a hub in .gemini, for a file there", plain(".gemini/GEMINI.md"), ".gemini/run.go"),
  layout("one name in the settings", { ...named("AGENTS.md"), ...plain("AGENTS.md", "GEMINI.md", "shop/AGENTS.md") }),
  layout("several names in the settings", {
    ...named(["TEAM.md", "CLAUDE.md", "n/more.md"]),
    ...plain("shop/TEAM.md", "CLAUDE.md", "AGENTS.md", "a.md", "n/more.md"),
    "TEAM.md": "@a.md",
  }),
  layout(
    "imports before punctuation",
    importForms(
      "GEMINI.md",
      PUNCTUATION.filter((form) => !form.includes("`")),
    ),
  ),
  layout("imports after a mark", importForms("GEMINI.md", OPENINGS)),
  layout("imports in inline markup", importForms("GEMINI.md", INLINES)),
  layout("imports in blocks", importForms("GEMINI.md", BLOCKS)),
  layout("imports by name", {
    "GEMINI.md": "@a.mdc @Makefile @_b.md @9.md @文.md @n/文.md @.c.md @d\\ e.md @n",
    ...plain("a.mdc", "Makefile", "_b.md", "9.md", "文.md", "n/文.md", ".c.md", "d e.md"),
  }),
  layout("imports in front matter", { "GEMINI.md": "---\nsee: a @a.md\n---\nText.", ...plain("a.md") }),
  layout("a chain of imports", chain("GEMINI.md", 7)),
  layout("a long way before a short one", { ...chain("GEMINI.md", 6), "GEMINI.md": "@h1.md @h5.md" }),
  layout("a cycle of imports", { "GEMINI.md": "@a.md", "a.md": "@b.md @GEMINI.md", "b.md": "@a.md" }),
  layout("imports of a nested hub", {
    "shop/GEMINI.md": "@a.md @../b.md @c.md",
    ...plain("shop/a.md", "b.md", "c.md"),
  }),
  layout("imports through a link", {
    "GEMINI.md": "@a.md",
    "a.md": "-> n/real.md",
    "n/real.md": "@b.md @c.md",
    ...plain("b.md", "n/c.md"),
  }),
];
