// Runs every test in one process, so that they share a browser. A file can also be run alone.
import { readdirSync } from "node:fs";

for (const name of readdirSync(new URL(".", import.meta.url)).sort()) {
  if (name.endsWith("_test.js")) await import(`./${name}`);
}
