import { chain, headers, importForms, layout, plain, scopes } from "../layout.js";
import { BLOCKS, GLOBS, NEGATIONS, headerForms } from "./shared.js";

export default [
  layout("hubs and imports", {
    ...chain("QWEN.md", 7),
    ...plain("AGENTS.md", "GEMINI.md", "CLAUDE.md", ".qwen/QWEN.md", "shop/QWEN.md"),
  }),
  layout("rules", {
    ...plain(".qwen/rules/a.md", ".qwen/rules/x/b.md", ".qwen/rules/c.txt", "shop/.qwen/rules/d.md"),
    ...scopes(".qwen/rules/%.md", "paths", [["shop/**"], ["lib/**"], "**/*.go"]),
  }),
  layout("globs", scopes(".qwen/rules/%.md", "paths", GLOBS)),
  layout("lists of globs", scopes(".qwen/rules/%.md", "paths", [["**/*.go"], ["lib/**", "**/*.go"], ...NEGATIONS])),
  layout("headers that do not match", headers(".qwen/rules/%.md", headerForms("paths", "lib", "py"))),
  layout("imports in blocks", importForms("QWEN.md", BLOCKS)),
];
