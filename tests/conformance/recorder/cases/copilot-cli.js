import { chain, headers, importForms, layout, plain, scopes } from "../layout.js";
import { BLOCKS, EMPTY_VALUES, GLOBS, INLINES, NEGATIONS, OPENINGS, PUNCTUATION, headerForms } from "./shared.js";

const RULE = ".github/instructions/%.instructions.md";
const NAMES = [".github/copilot-instructions.md", "AGENTS.md", "CLAUDE.md", "GEMINI.md", ".claude/CLAUDE.md"];
const OTHER_NAMES = ["CLAUDE.local.md", "AGENTS.override.md", ".github/instructions/a.md", ".claude/rules/a.md"];

export default [
  layout(
    "hubs down the path",
    plain(...["", "shop/", "lib/"].flatMap((folder) => [...NAMES, ...OTHER_NAMES].map((name) => folder + name))),
  ),
  layout("globs", { ...scopes(RULE, "applyTo", GLOBS), ...scopes(".claude/rules/%.md", "paths", GLOBS) }),
  layout("globs of a nested rule", scopes(`shop/${RULE}`, "applyTo", GLOBS)),
  layout("negations and empty scopes", {
    ...scopes(RULE, "applyTo", NEGATIONS),
    ...headers(
      ".github/instructions/empty/%.instructions.md",
      EMPTY_VALUES.map((value) => `applyTo: ${value}`),
    ),
    ...headers(
      ".github/instructions/not/%.instructions.md",
      ["cloud-agent", "code-review", "coding-agent"].map((agent) => `excludeAgent: ${agent}`),
    ),
  }),
  layout("headers that match", headers(RULE, headerForms("applyTo", "shop", "go"))),
  layout("headers that do not match", headers(RULE, headerForms("applyTo", "lib", "py"))),
  layout("imports in every form", importForms("AGENTS.md", [...PUNCTUATION, ...OPENINGS, ...BLOCKS, ...INLINES])),
  layout("imports from each kind of file", {
    ...chain("CLAUDE.md", 12),
    "GEMINI.md": "@a.md",
    ".github/copilot-instructions.md": "@b.md @c.md",
    ".github/instructions/a.instructions.md": "@../../d.md",
    ".claude/rules/a.md": "@../../k.md",
    "shop/AGENTS.md": "@e.md",
    "AGENTS.md": "-> n/hub.md",
    "n/hub.md": "@f.md @g.md @i.mdc @../j.txt",
    ...plain(
      "a.md",
      "b.md",
      ".github/c.md",
      "d.md",
      "shop/e.md",
      "f.md",
      "n/g.md",
      "i.mdc",
      "n/i.mdc",
      "j.txt",
      "k.md",
    ),
  }),
  layout("imports that leave their folder", {
    "shop/AGENTS.md": "@../a.md @cart/b.md",
    ".github/copilot-instructions.md": "@../c.md",
    ".github/instructions/a.instructions.md": "@d.md",
    "CLAUDE.md": "@e.mdc @f.txt @n/g.md",
    "n/g.md": "@../h.md @i.md",
    ...plain("a.md", "shop/cart/b.md", "c.md", ".github/instructions/d.md", "e.mdc", "f.txt", "h.md", "n/i.md"),
  }),
  layout("headers of Claude Code's rules", {
    ...headers(".claude/rules/%.md", headerForms("paths", "lib", "py")),
    ...headers(".claude/rules/more/%.md", ['applyTo: "lib/**"', 'paths: ["shop/**"]', "description: a"]),
    ...headers(RULE, ['paths: "lib/**"']),
  }),
  layout(
    "lone negations",
    scopes(RULE, "applyTo", ["!**/*.go", "!*.go", "!total.go", "!**/cart/**", "!**", "!shop/**"]),
  ),
];
