// The page, the native program and Chromium.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const pagePath = inProject("build-web/ballpit.html");
export const pageUrl = pathToFileURL(pagePath).href;

// Gives its standard output, and throws if it fails.
export function native(...words) {
  return execFileSync(process.env.BALLPIT_PROGRAM ?? inProject("build/ballpit"), words, { encoding: "utf8" });
}

export function launchChromium() {
  const executablePath = process.env.PATH.split(delimiter)
    .flatMap((folder) => [join(folder, "chromium"), join(folder, "chromium-browser")])
    .find(existsSync);
  if (!executablePath) throw new Error("There is no chromium on PATH.");
  return chromium.launch({
    executablePath,
    args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic",
      "--enable-unsafe-swiftshader"], // WebGL where there is no GPU
  });
}
