// ESLint's rules for all the JavaScript and TypeScript in the repository. Run it from the top.
import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["build*/", "**/dist/"] },
  js.configs.recommended,
  ...typescript.configs.strict,
  {
    // Tests of the page hand functions to a browser, so one file may use both sets.
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: { eqeqeq: "error", "no-eval": "error", "no-var": "error", "prefer-const": "error" },
  },
];
