import { layout, orderedLayout, plain } from "../layout.js";

/** @param {string} text */
const configured = (text) => ({ ".codex/config.toml": `${text}\n` });
const THREE_HUBS = plain("AGENTS.md", "shop/AGENTS.md", "shop/cart/AGENTS.md");

export default [
  orderedLayout("hubs down the path", { ...THREE_HUBS, ...plain("lib/AGENTS.md", ".codex/AGENTS.md", "CLAUDE.md") }),
  layout("an override", { ...THREE_HUBS, ...plain("shop/AGENTS.override.md") }),
  layout("a blank override", { ...THREE_HUBS, "shop/AGENTS.override.md": "\n" }),
  layout("links", {
    "AGENTS.md": "-> n/a.mdc",
    "shop/AGENTS.override.md": "-> gone.md",
    ...plain("n/a.mdc", "shop/AGENTS.md"),
  }),
  orderedLayout("fallback names", {
    ...configured('project_doc_fallback_filenames = ["TEAM.md", "README.md"]'),
    ...plain("AGENTS.md", "TEAM.md", "shop/README.md", "shop/TEAM.md", "shop/cart/README.md"),
  }),
  layout("a budget that cuts the second hub", { ...THREE_HUBS, ...configured("project_doc_max_bytes = 20") }),
  layout("a budget that two hubs fill", { ...THREE_HUBS, ...configured("project_doc_max_bytes = 28") }),
  layout("a budget of nothing", { ...THREE_HUBS, ...configured("project_doc_max_bytes = 0") }),
];
