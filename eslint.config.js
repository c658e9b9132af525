import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target/", ".venv/"] },
  js.configs.recommended,
  {
    // Wall screens run old browsers.
    files: ["crates/web/assets/*.js"],
    languageOptions: { ecmaVersion: 2015, sourceType: "script", globals: globals.browser },
    rules: { "no-unused-vars": ["error", { caughtErrorsIgnorePattern: "^_$" }] },
  },
  {
    files: ["tests/browser/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
