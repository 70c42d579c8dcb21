import { headers, layout, plain } from "../layout.js";

export default [
  layout("hubs and rules", plain("AGENTS.md", "shop/AGENTS.md", "CLAUDE.md", ".clinerules/a.md", ".cline/rules/b.md")),
  layout("headers", headers(".clinerules/%.md", ['paths: ["shop/**"]', 'paths: ["lib/**"]', "paths: **/*.go"])),
];
