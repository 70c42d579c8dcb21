// Run from the repository's root, so that the page's script is covered too.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-eval": "error", "max-len": ["error", 120] } },
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["packaging/**"], languageOptions: { globals: globals.node } },
  {
    files: ["src/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      // Repository text must stay text.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML", "write"].map((property) => ({ property })),
      ],
      // page.rs joins the modules by dropping the lines that start with `import`.
      "object-curly-newline": ["error", { ImportDeclaration: "never" }],
    },
  },
];
