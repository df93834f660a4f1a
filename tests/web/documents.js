// What the tests of files, storage and sharing have in common.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { pageUrl } from "./programs.js";

const folder = mkdtempSync(join(tmpdir(), "ballpit-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export const sceneCalled = (title) => `title = ${JSON.stringify(title)}\n[[ball]]\nx = 100\ny = 100\nr = 20\n`;
export const linkTo = (text) => `${pageUrl}#scene=${deflateSync(text).toString("base64url")}`;

// Gives its URL.
export function writeTemporary(name, text) {
  writeFileSync(join(folder, name), text);
  return pathToFileURL(join(folder, name)).href;
}

// Accepts the question about a name that is on show, and gives the download.
export async function downloadAs(driver, name) {
  const started = driver.page.waitForEvent("download");
  await driver.typeInto("file name", name);
  const download = await started;
  const path = join(folder, download.suggestedFilename());
  await download.saveAs(path);
  return { name: download.suggestedFilename(), path, url: pathToFileURL(path).href, bytes: readFileSync(path) };
}

export async function buildWall(driver, y = 200) {
  await driver.click("Segment");
  await driver.drag(await driver.onScreen({ x: 200, y }), await driver.onScreen({ x: 500, y }));
}

// The content is a text, or a number of zero bytes.
export async function dropFile(driver, name, content) {
  const dataTransfer = await driver.page.evaluateHandle(([name, content]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([typeof content === "number" ? new Uint8Array(content) : content], name));
    return transfer;
  }, [name, content]);
  await driver.page.dispatchEvent("canvas", "drop", { dataTransfer });
}

export const untilNotice = (driver, pattern) => driver.until(({ notice }) => pattern.test(notice));
export const untilTitle = (driver, wanted) => driver.until(({ title }) => title === wanted);
