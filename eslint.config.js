import { readdirSync, readFileSync } from "node:fs";
import js from "@eslint/js";
import globals from "globals";

// The files of web/ are joined into one script, so each sees what the others declare.
const folder = new URL("web/", import.meta.url);
const scripts = readdirSync(folder).filter((name) => name.endsWith(".js"));
const declaredIn = (name) =>
  [...readFileSync(new URL(name, folder), "utf8").matchAll(/^(?:async )?(?:function|class|const|let) (\w+)/gm)]
    .map((match) => [match[1], "readonly"]);

export default [
  { ignores: ["build/", "build-*/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  ...scripts.map((name) => ({
    files: [`web/${name}`],
    languageOptions: {
      sourceType: "script",
      globals: {
        ...globals.browser,
        ...Object.fromEntries(scripts.filter((other) => other !== name).flatMap(declaredIn)),
        createBallpit: "readonly",
      },
    },
    rules: { "no-unused-vars": ["error", { vars: "local" }] },
  })),
  // These run in Node.js, and send functions to run in the page.
  {
    ignores: ["web/"],
    languageOptions: { globals: { ...globals.node, ...globals.browser, ballpit: "readonly" } },
  },
];
