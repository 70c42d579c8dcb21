import { headers, layout, plain } from "../layout.js";

export default [
  layout("hubs and rules", plain("AGENTS.md", "shop/AGENTS.md", "CLAUDE.md", ".continue/rules/a.md")),
  layout("headers", headers(".continue/rules/%.md", ['globs: "shop/**"', 'globs: "lib/**"', "globs: **/*.py"])),
];
