import { chain, headers, importForms, layout, orderedLayout, plain, scopes } from "../layout.js";
import { BLOCKS, EMPTY_VALUES, GLOBS, INLINES, NEGATIONS, OPENINGS, PUNCTUATION, headerForms } from "./shared.js";

const RULE = ".claude/rules/%.md";
const ENDINGS =
  `md MD markdown mdc mdx txt text rst adoc asciidoc org tex latex json jsonc json5 jsonl yaml yml toml xml
  csv tsv ini cfg conf config properties env lock log diff patch html htm css scss sass less svg js jsx mjs cjs ts tsx
  mts cts vue svelte astro py pyi pyw ipynb rb erb rake go mod rs java kt kts scala groovy gradle c h cc cpp cxx hpp hxx
  cs csproj fs swift m mm dart php lua r pl pm ex exs erl hrl clj cljs cljc edn hs lhs elm ml mli f f90 zig nix jl sol
  sh bash zsh fish ps1 bat cmd sql graphql gql proto prisma tf hcl cmake make makefile mk sbt ejs hbs pug jade j2
  example sample template local mmd puml feature dbml pdf png`.split(/\s+/);
/** @param {string[]} globs */
const excluding = (...globs) => ({ ".claude/settings.json": JSON.stringify({ claudeMdExcludes: globs }) });
/** @param {string[]} names */
const importing = (...names) => ({ "CLAUDE.md": names.map((name) => `@${name}`).join("\n\n"), ...plain(...names) });
/** @type {(glob: string, body: string) => string} */
const scoped = (glob, body) => `---\npaths: ["${glob}"]\n---\n${body}`;

export default [
  layout("a full stop after each ending", {
    "CLAUDE.md": ["a.txt.", "b.json.", "c.yaml,", "d.md.", "e.py)", "f.", "g.MD.", "h.markdown."]
      .map((written) => `See @${written}`)
      .join("\n\n"),
    ...plain("a.txt", "b.json", "c.yaml", "d.md", "e.py", "f", "g.MD", "h.markdown"),
  }),
  orderedLayout(
    "every hub",
    plain("CLAUDE.local.md", ".claude/CLAUDE.md", "CLAUDE.md", ".claude/rules/a.md", "AGENTS.md"),
  ),
  orderedLayout("hubs down the path", plain("CLAUDE.md", "shop/CLAUDE.md", "shop/cart/CLAUDE.md", "lib/CLAUDE.md")),
  orderedLayout("a nested folder's order", {
    ...plain("shop/CLAUDE.local.md", "shop/.claude/CLAUDE.md", "shop/CLAUDE.md", "shop/.claude/rules/a.md"),
    ...plain("shop/cart/CLAUDE.md"),
    ".claude/rules/b.md": scoped("*.go", "Rule."),
    "shop/.claude/rules/c.md": scoped("*.go", "Rule."),
  }),
  orderedLayout(
    "AGENTS.md alone",
    plain("AGENTS.md", ".claude/AGENTS.md", "shop/AGENTS.md", "shop/cart/.claude/AGENTS.md"),
  ),
  layout("AGENTS.md beside rules", plain("AGENTS.md", ".claude/rules/a.md", "AGENTS.override.md", "AGENT.md")),
  layout("AGENTS.md under a local hub", plain("CLAUDE.local.md", "AGENTS.md", "shop/AGENTS.md")),
  layout("AGENTS.md under a hub in .claude", plain(".claude/CLAUDE.md", "AGENTS.md", "shop/AGENTS.md")),
  layout(
    "AGENTS.md beside a nested hub",
    plain("AGENTS.md", "shop/CLAUDE.md", "shop/AGENTS.md", "shop/cart/AGENTS.md"),
  ),
  layout("AGENTS.md beside a nested local hub", plain("AGENTS.md", "shop/CLAUDE.local.md", "shop/AGENTS.md")),
  layout("AGENTS.md under an empty hub", { "CLAUDE.md": "", ...plain("AGENTS.md", "shop/AGENTS.md") }),
  layout("AGENTS.md beside a blank nested hub", { "shop/CLAUDE.md": "\n", ...plain("AGENTS.md", "shop/AGENTS.md") }),
  layout("AGENTS.md under an excluded hub", { ...excluding("**/CLAUDE.md"), ...plain("CLAUDE.md", "AGENTS.md") }),
  layout("AGENTS.md under a dead link", { "CLAUDE.md": "-> gone.md", ...plain("AGENTS.md", "shop/AGENTS.md") }),
  layout("AGENTS.md under a link to it", { "CLAUDE.md": "-> AGENTS.md", ...plain("AGENTS.md", "shop/AGENTS.md") }),
  orderedLayout("AGENTS.md imports", {
    "AGENTS.md": "@a.md",
    "shop/AGENTS.md": "@b.md",
    ...plain("a.md", "shop/b.md"),
  }),
  layout("hubs in another case", plain("claude.md", "agents.md", "shop/Claude.md", ".claude/CLAUDE.local.md")),
  layout("hubs of a dot folder", plain(".ops/CLAUDE.md", ".ops/.claude/rules/a.md"), ".ops/run.go"),
  layout("exclusions", {
    ...excluding("**/shop/CLAUDE.md", "shop/cart/CLAUDE.md", "**/old/**", "**/{x,y}.md", "z.md", "*.md", "**/n.md"),
    ...plain("shop/CLAUDE.md", "shop/cart/CLAUDE.md", "n.md"),
    ...plain(...["old/a", "x", "z"].map((name) => `.claude/rules/${name}.md`)),
    "CLAUDE.md": "@n.md",
  }),
  layout("exclusions in local settings", {
    ".claude/settings.local.json": JSON.stringify({ claudeMdExcludes: ["**/shop/**"] }),
    ...plain("CLAUDE.md", "shop/CLAUDE.md"),
  }),
  layout("exclusion of a link's target", {
    ...excluding("**/real.md", "**/b.md"),
    ".claude/rules/a.md": "-> ../../real.md",
    ".claude/rules/b.md": "-> ../../other.md",
    ...plain("real.md", "other.md"),
  }),

  layout("imports before punctuation", importForms("CLAUDE.md", PUNCTUATION)),
  layout("imports after a mark", importForms("CLAUDE.md", OPENINGS)),
  layout("imports in inline markup", importForms("CLAUDE.md", INLINES)),
  layout("imports in blocks", importForms("CLAUDE.md", BLOCKS)),
  layout("imports by ending", importing(...ENDINGS.map((ending) => `e/a.${ending}`))),
  layout("imports by name", importing("Makefile", ".envrc", "_a.md", "-a.md", "9.md", "文/a.md", "a/文.md", "é.md")),
  layout("imports of odd names", importing("a/__init__.py", "a_b_c.md", "a/(x)/b.md", "a/[id].md", "+a.md", "a&b.md")),
  layout("imports with spaces", {
    "CLAUDE.md": "@a\\ b.md\n\n@c d.md\n\n- @e\\ f.md",
    ...plain("a b.md", "c d.md", "e f.md"),
  }),
  layout("imports of a folder or glob", { "CLAUDE.md": "@n\n\n@n/\n\n@n/*.md\n\n@n/a\n\n@N/a.md", ...plain("n/a.md") }),
  layout("imports in front matter", { "CLAUDE.md": "---\nsee: a @a.md\n---\n@b.md", ...plain("a.md", "b.md") }),
  layout("a chain of imports", chain("CLAUDE.md", 6)),
  layout("a chain of imports from a rule", { ...chain("h0.md", 5), ".claude/rules/a.md": "@../../h1.md" }),
  layout("a long way before a short one", { ...chain("CLAUDE.md", 5), "CLAUDE.md": "@h1.md @h4.md" }),
  orderedLayout("a cycle of imports", { "CLAUDE.md": "@a.md", "a.md": "@b.md @CLAUDE.md", "b.md": "@a.md" }),
  layout("imports through other endings", {
    "CLAUDE.md": "@a.txt @c.py",
    "a.txt": "@b.md",
    "c.py": "@d.md",
    ...plain("b.md", "d.md"),
  }),
  layout("imports start at their file", {
    ".claude/CLAUDE.md": "@a.md @../n/b.md",
    "n/b.md": "@c.md @n/d.md",
    ...plain("a.md", "n/c.md", "n/d.md"),
  }),
  orderedLayout("imports of a nested hub", {
    "shop/CLAUDE.md": "@a.md @../b.md",
    "lib/CLAUDE.md": "@../c.md",
    ...plain("shop/a.md", "b.md", "c.md"),
  }),
  layout("imports through links", {
    "CLAUDE.md": "@a.md @b.mdc @c.md",
    "a.md": "-> n/real.mdc",
    "b.mdc": "-> n/real.md",
    "c.md": "-> n/hub.md",
    "n/hub.md": "@d.md @e.md",
    ...plain("n/real.mdc", "n/real.md", "d.md", "n/e.md"),
  }),
  layout("imports of scoped documents", {
    "CLAUDE.md": "@a.md @.claude/rules/b.md",
    "a.md": scoped("lib/**", "Text."),
    ".claude/rules/b.md": scoped("lib/**", "Rule."),
  }),
  layout("imports of rules", {
    ".claude/rules/a.md": "@../../n/a.md @../../n/e.md @../../n/f.md",
    ".claude/rules/b.md": scoped("lib/**", "@../../n/b.md"),
    "shop/.claude/rules/c.md": scoped("lib/**", "@../../../n/c.md"),
    "lib/.claude/rules/d.md": "@../../../n/d.md",
    "n/e.md": scoped("lib/**", "Text."),
    "n/f.md": scoped("shop/**", "Text."),
    ...plain("n/a.md", "n/b.md", "n/c.md", "n/d.md"),
  }),

  layout(
    "rule names",
    plain(
      ...["a.md", "b.mdc", "c.txt", "d.MD", ".e.md", "x/y/f.md", "README.md", "AGENTS.md"].map(
        (name) => `.claude/rules/${name}`,
      ),
    ),
  ),
  layout("linked rules", {
    ".claude/rules/a.md": "-> ../../n/a.md",
    ".claude/rules/b.md": "-> ../../n/b.mdc",
    ".claude/rules/c.md": "-> ../../n/c.txt",
    ".claude/rules/d.mdc": "-> ../../n/d.md",
    ".claude/rules/more": "-> ../../m",
    ...plain("n/a.md", "n/b.mdc", "n/c.txt", "n/d.md", "m/e.md", "m/f.mdc"),
  }),
  layout("a linked folder of rules", {
    ".claude/rules": "-> ../n",
    "n/a.md": scoped("shop/**", "Rule."),
    "n/b.md": scoped("lib/**", "Rule."),
  }),
  layout("a linked .claude", { ".claude": "-> n", ...plain("n/CLAUDE.md", "n/rules/a.md") }),
  layout("a hub linked to another ending", {
    "CLAUDE.md": "-> a.mdc",
    "shop/CLAUDE.md": "-> ../.rules",
    ...plain("a.mdc", ".rules"),
  }),
  layout("globs", scopes(RULE, "paths", GLOBS)),
  layout("globs against a deeper file", scopes(RULE, "paths", GLOBS), "apps/shop/cart/total.go"),
  layout("globs against a root file", scopes(RULE, "paths", GLOBS), "total.go"),
  layout("globs against a dot folder", scopes(RULE, "paths", ["**/*.go", "*/*", ".ops/**", "ops/**"]), ".ops/run.go"),
  layout("globs of a nested rule", scopes(`shop/${RULE}`, "paths", GLOBS)),
  layout(
    "globs against brackets",
    scopes(RULE, "paths", ["a/[id]/**", "a/\\[id\\]/**", "a/*/(x)/**", "a/?id?/**", "a/[[]id]/**", "a/[id/**"]),
    "a/[id]/(x)/b.go",
  ),
  layout("negations", scopes(RULE, "paths", NEGATIONS)),
  layout("headers that match", headers(RULE, headerForms("paths", "shop", "go"))),
  layout("headers that do not match", headers(RULE, headerForms("paths", "lib", "py"))),
  layout(
    "empty scopes",
    headers(
      RULE,
      EMPTY_VALUES.map((value) => `paths: ${value}`),
    ),
  ),
  layout("misplaced headers", {
    ".claude/rules/a.md": `\n${scoped("lib/**", "Rule.")}`,
    ".claude/rules/b.md": `\ufeff${scoped("lib/**", "Rule.")}`,
    ".claude/rules/c.md": scoped("lib/**", "Rule.").replaceAll("\n", "\r\n"),
    ".claude/rules/d.md": "---\npaths: lib/**\nRule.",
    "CLAUDE.md": scoped("lib/**", "Text."),
    "shop/CLAUDE.md": scoped("lib/**", "Text."),
  }),
  layout(
    "imports in comments",
    importForms("CLAUDE.md", [
      "a <!-- x --> @%",
      "<!-- a\nb -->@%",
      "<!-- a --> `x @% y`",
      "## a `x @% y`",
      "> - a `x @% y`",
      "- a\n\n  b `x @% y`",
    ]),
  ),
  layout("imports of scoped documents by a nested hub", {
    "shop/CLAUDE.md": "@a.md",
    "shop/a.md": scoped("lib/**", "Text."),
    "lib/.claude/rules/b.md": "@../../../n/b.md",
    ".claude/rules/c.md": scoped("lib/**", "@../../n/c.md"),
    "n/b.md": scoped("**/*.go", "Text."),
    "n/c.md": scoped("**/*.go", "@d.md"),
    "n/d.md": "Text.",
  }),
  layout("AGENTS.md under a link to an empty file", { "CLAUDE.md": "-> n/a.md", "n/a.md": "", ...plain("AGENTS.md") }),
  layout(
    "AGENTS.md under a nested hub alone",
    plain("shop/CLAUDE.md", "shop/cart/AGENTS.md", "shop/.claude/AGENTS.md"),
  ),
  layout(
    "lists beside a line that is not YAML",
    headers(
      RULE,
      ["shop", "lib"].flatMap((folder) => [
        `description: a: b\npaths: ["${folder}/**"]`,
        `description: a: b\npaths: [${folder}/**, x/**]`,
        `description: a: b\npaths:\n  - "${folder}/**"`,
        `globs: **/*.x\npaths: ["${folder}/**", "x/**"]`,
      ]),
    ),
  ),
];
