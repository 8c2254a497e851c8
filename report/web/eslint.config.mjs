import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    rules: {
      // The type checker knows the names of the browser, of Node.js and of the other files.
      "no-undef": "off",
      eqeqeq: "error",
      "prefer-const": "error",
      // The users' text must never be parsed as HTML.
      "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }))],
    },
  },
  {
    // A page on disk cannot import modules, so these are joined into one script and share their top-level names.
    files: ["src/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-unused-vars": ["error", { vars: "local" }] },
  },
];
