import js from "@eslint/js";
import globals from "globals";

const MARKUP = "Users' text must stay text; build elements with dom.js.";

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["tests/**", "*.config.js"], languageOptions: { globals: globals.node } },
  { files: ["page/js/backends/worker.js"], languageOptions: { globals: globals.worker } },
  { files: ["offline.js"], languageOptions: { globals: globals.serviceworker } },
  {
    files: ["page/**"],
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: MARKUP,
        })),
      ],
    },
  },
];
