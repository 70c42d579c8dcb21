// Forms that are put to several agents.

export const PUNCTUATION = [".", ",", ":", ";", ")", "!", "?", "]", "}", '"', "'", ").", "...", "'s", "*", ">", "/"]
  .concat(["。", "，", "）", "#top", "#top.", ":12", "-", "`", "\\"])
  .map((mark) => `See @%${mark} now`);

export const OPENINGS = ["(", '"', "[", ":", "x", "-", "/", "@", "\\", "\t", "见", "：", "\u3000", "\u00a0"].map(
  (mark) => `See${mark}@% now`,
);

export const INLINES = [
  "**@%**", "*@%*", "_@%_", "__@%__", "~~@%~~", "**see**@%", "@%**now**", "[@%](x)", "[see @% now](x)", "[x](@%)",
  "![@%](x)", "a <b>@%</b>", "@%<br>now", "`x`@%", "@%`x`", "`@%`", "`see @% now`", "``see @% now``",
  "a <!-- @% --> b", "a  \n@%", "@./%", "@n/../%", "@/%", "@ %", "a ` b @% c",
];

export const BLOCKS = [
  "## @%", "> @%", ">@%", "- @%", "1. @%", "- [ ] @%", "- a\n  - @%", "- run `cat @% now`", "- run `@%`",
  "- run `cat @%`", "- a\n\n- run `cat @% now`", "- a <!-- @% -->", "| a |\n|---|\n| @% |", "|a|\n|---|\n|@%|",
  "```\n@%\n```", "~~~\n@%\n~~~", "    @%", "- a\n  ```\n  @%\n  ```", "<!-- @% -->", "<!--\n@%\n-->",
  "<!-- a --> @%", "<!-- a -->\n@%", "<div>\n@%\n</div>", "<rules>\n@%\n</rules>", "<rules>\n\n@%\n\n</rules>",
  "a\n<rules>\n@%\n</rules>", "<rules>\na\n</rules>\n@%", "<my_rules>\n@%\n</my_rules>", "[x]: @%",
];

export const GLOBS = [
  "**", "*", "**/*", "*.go", "*.GO", "**/*.go", "/*.go", "shop", "shop/", "/shop", "shop/*", "shop/**", "shop/**/*",
  "shop/*.go", "shop/*/*.go", "shop/**.go", "./shop/**", "/shop/**", "cart", "cart/", "cart/*", "cart/**",
  "cart/**/*", "cart/**/*.go", "cart/total.go", "total.go", "total", "total.*", "**/cart", "**/cart/**", "*/cart/**",
  "shop/cart", "Shop/**", "sh?p/**", "[rs]hop/**", "[!s]hop/**", "{shop,lib}/**", "{lib,cart}/**", "{shop}/**",
  "**/*.{rs,{go,c}}", "**/*.{rs, go}", "shop//cart/**", "shop\\cart\\**", "../shop/**", "**.go", "shop/**/",
  "+(shop|lib)/**", " shop/** ", "lib/**,shop/**", "lib/** shop/**", "#shop", ".", "./", "/", "./**", "/**",
];

export const NEGATIONS = [
  ["!lib/**"], ["!shop/**"], ["**/*.go", "!total.go"], ["!total.go", "**/*.go"], ["shop/**", "!shop/cart/**"],
  ["shop/**", "!**/total.go"], ["shop/**/*", "!**/total.go"], ["**/*.go", "!shop/**"], ["**/*.go", "!shop/**/*"],
  ["shop/*", "!shop/cart"], ["**", "!**/*.go"], ["**/*", "!**/*.go"], ["*.go", "!total.*", "shop/**/t*.go"],
  ["lib/**", "!docs/**"], ["**", "lib/**"], ["shop/cart/*", "!*.go"],
];

/**
 * Front matter whose scope is `folder/**` or the files that end in `ending`, written in many ways.
 * @param {string} key
 * @param {string} folder
 * @param {string} ending
 */
export function headerForms(key, folder, ending) {
  const values = [
    `${folder}/**`, `**/*.${ending}`, `*.${ending}`, `{${folder},x}/**`, `x/**, ${folder}/**`,
    `"x/**", "${folder}/**"`, `"${folder}/**", "x/**"`, `[${folder}/**]`, `[**/*.${ending}]`,
    `["x/**, ${folder}/**"]`, `[x/**, "**/*.${ending}"]`,
    `\n  - ${folder}/**`, `\n- "${folder}/**"`, `\n  - **/*.${ending}`, `\n\t- "${folder}/**"`,
    `\n  - {${folder},x}/**`,
    `${folder}/** # why`, `**/*.${ending} # why`, `|\n  ${folder}/**`, `|\n  x/**\n  ${folder}/**`, `"${folder}/**`,
    `\n  - ${folder}/**\n  - *.x`, `[${folder}/**, *.x]`, `\n  a: ${folder}/**`,
  ];
  const own = `${key}: "${folder}/**"`;
  const others = [
    `description: a: b\n${own}`, `description: "a" b\n${own}`, `description: [a\n${own}`, `stray words\n${own}`,
    `${key}: x/**\n${own}`, `${own}\n${key}: x/**`, `${key}:${folder}/**`, `globs: **/*.x\n${own}`,
    `${key.toUpperCase()}: ${folder}/**`, `alwaysApply: true\n${own}`, `description: a\n  b: c\n${own}`,
  ];
  return [...values.map((value) => `${key}: ${value}`), ...others];
}

export const EMPTY_VALUES = ["", "[]", '""', '[""]', "null", "true", "7", "[7]"];
