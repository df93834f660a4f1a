// web/link.js, which is a plain script, as a module for Node.js.
import { readFileSync } from "node:fs";
import { runInThisContext } from "node:vm";

const source = readFileSync(new URL("../../web/link.js", import.meta.url), "utf8");

export const { LinkError, largestLinkedScene, longestLink, readLink, writeLink } = runInThisContext(
  `(() => {${source}\nreturn { LinkError, largestLinkedScene, longestLink, readLink, writeLink };})()`,
  { filename: "web/link.js" },
);
