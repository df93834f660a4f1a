// What a reload comes back to, and what outlasts a download that never arrives.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { buildWall, downloadAs, dropFile, linkTo, sceneCalled, untilNotice, untilTitle } from "./documents.js";
import { Driver, pageTest, serve } from "./driver.js";
import { native, pageUrl } from "./programs.js";

async function reload(driver) {
  await driver.page.reload();
  await driver.ready();
}

// Has the driver work the page inside a frame, and gives the frame.
async function openInFrame(driver, sandbox) {
  const style = "position: fixed; inset: 0; width: 100%; height: 100%; border: 0";
  // Chromium does not let a sandboxed frame reload a local file.
  const url = await serve(driver.page, "ballpit.html", readFileSync(new URL(pageUrl)));
  await driver.page.goto(await serve(driver.page, "frame.html", `<iframe sandbox="${sandbox}" src="${url}#drop" style="${style}">`));
  const frame = driver.page.mainFrame().childFrames()[0];
  await frame.waitForFunction(() => window.ballpit?.inspect);
  driver.state = () => frame.evaluate(() => ballpit.inspect());
  return frame;
}

pageTest("a reload comes back to the file that was opened or saved, or to a new scene", async (driver) => {
  await driver.open(`${pageUrl}#collision`);
  await dropFile(driver, "opened.toml", sceneCalled("Opened"));
  await untilTitle(driver, "Opened");
  await reload(driver);
  await untilTitle(driver, "Opened");

  await buildWall(driver);
  await driver.menu("Save as");
  await downloadAs(driver, "saved");
  await driver.until(({ unsaved }) => !unsaved);
  await reload(driver);
  assert.equal((await untilTitle(driver, "Opened")).segments.length, 1);

  await driver.menu("New scene");
  await reload(driver);
  await untilTitle(driver, "New scene");
});

pageTest("a reload keeps a slider, and words that are still being typed", async (driver) => {
  await driver.open();
  await driver.typeInto("gravity box", "0.25");
  await driver.click("title");
  await driver.key("Control+a");
  await driver.page.keyboard.type("Half a tit");
  await reload(driver);
  assert.equal((await untilTitle(driver, "Half a tit")).settings.gravity, 0.25);
});

pageTest("after Cancel the address names the scene that is open", async (driver) => {
  const link = linkTo(sceneCalled("Mine"));
  await driver.open(link);
  await buildWall(driver);
  await driver.page.evaluate(() => void (location.hash = "towers"));
  await driver.until(({ controls }) => "Cancel" in controls);
  await driver.click("Cancel");
  assert.equal(driver.page.url(), link);
  await reload(driver);
  assert.equal((await untilTitle(driver, "Mine")).segments.length, 1);
});

pageTest("a link holds a pin with the run that it was made on", async (driver) => {
  await driver.open(linkTo(sceneCalled("Pinned")));
  await driver.typeInto("gravity box", "0.25");
  for (let i = 0; i < 3; ++i) await driver.key(".");
  await driver.click("Test");
  await driver.click("Pin measure");
  await driver.click("pin kinetic");
  await driver.menu("Copy link");
  await untilNotice(driver, /Copied the link/);
  const other = new Driver(await driver.page.context().newPage());
  await other.open(await driver.page.evaluate(() => navigator.clipboard.readText()));
  await untilTitle(other, "Pinned");
  await other.menu("Save as");
  assert.match(native("check", (await downloadAs(other, "pinned")).path), /1 passed, 0 failed/);
}, { permissions: ["clipboard-read", "clipboard-write"], viewport: { width: 1100, height: 900 } });

pageTest("a saved scene has a copy in the browser until that is deleted", async (driver) => {
  await driver.open(linkTo(sceneCalled("Kept")));
  await buildWall(driver);
  await driver.menu("Save as");
  await downloadAs(driver, "<b>kept");
  await driver.menu("New scene");

  const other = new Driver(await driver.page.context().newPage());
  await other.open();
  await other.menu("Kept copies");
  const row = other.page.getByRole("listitem").filter({ hasText: "<b>kept.toml" });
  await row.getByRole("button", { name: "Open" }).click();
  assert.equal((await untilTitle(other, "Kept")).segments.length, 1);
  await other.menu("Kept copies");
  await row.getByRole("button", { name: "Delete" }).click();
  assert.equal(await other.page.evaluate(() => localStorage.length), 0);
  await row.getByRole("button", { name: "Undo" }).click();
  assert.match(await other.page.evaluate(() => Object.values(localStorage).join()), /\[\[segment\]\]/);
  await row.getByRole("button", { name: "Delete" }).click();
  assert.equal(await other.page.evaluate(() => localStorage.length), 0);
});

pageTest("a frame that may neither download nor store shows the text, and reloads with its work", async (driver) => {
  const frame = await openInFrame(driver, "allow-scripts");
  await buildWall(driver);
  await driver.menu("Save as");
  await driver.typeInto("file name", "mine");
  assert.match(await frame.getByLabel("The scene's text").inputValue(), /\[\[segment\]\]/);
  assert((await untilNotice(driver, /still counts as unsaved/)).unsaved);
  await Promise.all([frame.waitForNavigation(), frame.evaluate(() => location.reload())]);
  await frame.waitForFunction(() => window.ballpit?.inspect);
  await driver.until(({ segments, unsaved }) => segments.length === 1 && unsaved);
});

pageTest("the picture and the mouse come back after the graphics have been lost", async (driver) => {
  await driver.open(`${pageUrl}#cradle`);
  const picture = async () => (await driver.page.waitForTimeout(1200), driver.page.screenshot());
  const before = await picture();
  await driver.page.evaluate(async () => {
    const canvas = document.getElementById("canvas");
    const graphics = canvas.getContext("webgl").getExtension("WEBGL_lose_context");
    const event = (name) => new Promise((resolve) => canvas.addEventListener(name, () => setTimeout(resolve, 100)));
    await Promise.all([event("webglcontextlost"), graphics.loseContext()]);
    await Promise.all([event("webglcontextrestored"), graphics.restoreContext()]);
  });
  assert(before.equals(await picture()));
  await buildWall(driver);
  await driver.until(({ segments, unsaved }) => segments.length > 0 && unsaved);
});
