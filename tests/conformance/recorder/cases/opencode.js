import { layout, plain } from "../layout.js";

const instructions = ["n/a.md", "rules/*.md", "gone.md", "./deep/**/*.mdc", "TEAM.md"];

export default [
  layout(
    "AGENTS.md first",
    plain("AGENTS.md", "CLAUDE.md", "shop/CLAUDE.md", "shop/cart/AGENTS.md", "shop/cart/CLAUDE.md"),
  ),
  layout("CLAUDE.md otherwise", {
    "CLAUDE.md": "@a.md",
    ...plain("a.md", "CONTEXT.md", ".claude/rules/a.md", "shop/CONTEXT.md", "shop/cart/AGENTS.md", "lib/AGENTS.md"),
  }),
  layout("instructions in the settings", {
    "opencode.json": JSON.stringify({ instructions }),
    "AGENTS.md": "",
    ...plain(
      "CLAUDE.md",
      "n/a.md",
      "rules/a.md",
      "rules/x/b.md",
      "deep/x/c.mdc",
      "shop/TEAM.md",
      ".opencode/AGENTS.md",
    ),
  }),
  layout("settings in .opencode", {
    ".opencode/opencode.jsonc": JSON.stringify({ instructions: ["a.md", "n/{b,c}.md"] }),
    ...plain("CONTEXT.md", "a.md", ".opencode/a.md", "n/b.md", "shop/AGENTS.md", "shop/CLAUDE.md"),
  }),
];
