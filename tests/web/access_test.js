// The page by keyboard, for a screen reader, and for those who want it quiet and still.
import assert from "node:assert/strict";
import axe from "axe-core";
import { pageTest } from "./driver.js";
import { pageUrl } from "./programs.js";

const focusedName = (driver) => driver.page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);

async function tabTo(driver, name) {
  for (let presses = 0; (await focusedName(driver)) !== name; ++presses) {
    assert(presses < 80, `Tab never comes to ${name}`);
    await driver.key("Tab");
  }
}

// As Chromium gives it to a screen reader.
async function accessibilityTree(driver) {
  await driver.state();
  const session = await driver.page.context().newCDPSession(driver.page);
  const { nodes } = await session.send("Accessibility.getFullAXTree");
  return nodes.filter(({ ignored }) => !ignored).map(({ role, name }) => `${role.value}: ${name?.value}`);
}

async function assertAxeFindsNothing(driver) {
  await driver.state();
  await driver.page.evaluate(axe.source);
  const { violations } = await driver.page.evaluate(() => window.axe.run());
  assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
}

pageTest("a whole lesson by keyboard alone", async (driver) => {
  await driver.open(pageUrl, { paused: false });
  await tabTo(driver, "Gallery");
  await driver.key("Enter");
  await tabTo(driver, "Does a wide swing take longer?");
  await driver.key("Enter");
  assert((await driver.until(({ title }) => title.includes("swing"))).paused);
  await driver.page.locator("#news", { hasText: "Does a wide swing take longer? is paused" }).waitFor({ state: "attached" });

  await tabTo(driver, "push");
  await driver.key("Home");
  assert.equal(await driver.page.getByRole("slider", { name: "push", exact: true }).getAttribute("aria-valuetext"), "0.5 m/s");
  await driver.key("Tab");
  await driver.page.keyboard.type("2");
  await driver.key("Tab");
  assert.equal(await focusedName(driver), "pushed mass");
  assert.equal((await driver.state()).balls[3].vx, 2 / 0.005 / 60);

  await tabTo(driver, "Play");
  await driver.key("Space");
  await driver.until(({ frame, paused }) => paused && frame === 720);
  await driver.state();
  assert.equal(await focusedName(driver), "Play again");
  assert((await accessibilityTree(driver)).some((node) => /^checkbox: period, 10°: 2\.01/.test(node)));

  await driver.key("Control+g");
  await tabTo(driver, "Pool");
  await driver.key("Enter");
  await tabTo(driver, "Discard");
  await driver.key("Enter");
  await driver.until(({ title }) => title === "Pool");
  await tabTo(driver, "The box");
  for (const key of ["Enter", "ArrowLeft", "ArrowLeft", "ArrowLeft", "Enter"]) await driver.key(key);
  await driver.until(({ balls: [white] }) => white.x > 300 && white.y === 280);
}, { viewport: { width: 1000, height: 600 } });

pageTest("a screen reader finds each thing by its role, and can work it", async (driver) => {
  await driver.open(`${pageUrl}#collision`);
  const { title, about } = await driver.state();
  const tree = await accessibilityTree(driver);
  for (const node of [`heading: ${title}`, "button: Play", "button: Restart", "slider: Time", "application: The box"])
    assert(tree.includes(node), node);
  assert(tree.some((node) => node.includes(about.split("\n")[0])));

  await driver.page.getByRole("button", { name: "Step" }).dispatchEvent("click");
  assert.equal((await driver.state()).frame, 1);
  const time = driver.page.getByRole("slider", { name: "Time" });
  await time.fill("0");
  assert.equal((await driver.state()).frame, 0);
  assert.equal(await time.getAttribute("aria-valuetext"), "0.00 s");
  await driver.page.getByRole("textbox").first().focus();
  await driver.state();
  await driver.page.keyboard.type("3");
  await driver.page.getByRole("button", { name: "Gallery" }).focus();
  await driver.state();
  assert.equal(await driver.page.getByRole("textbox").first().inputValue(), "3 kg");
  await driver.page.evaluate(() => (location.hash = "nonesuch"));
  const { notice } = await driver.until(({ notice }) => notice !== "");
  assert.equal(await driver.page.getByRole("status").textContent(), notice);
});

pageTest("one press opens a scene that is far down the gallery", async (driver) => {
  await driver.open();
  await driver.click("Gallery");
  await driver.page.getByRole("button", { name: "Kepler" }).dispatchEvent("click");
  await driver.until(({ title }) => title.includes("Kepler"));
  await driver.click("Gallery");
  assert.deepEqual(await driver.page.getByRole("heading", { level: 2 }).allTextContents(), ["Gallery", "Play", "Games", "Lessons", "Grain"]);
}, { viewport: { width: 700, height: 500 } });

// The elements are unseen, so contrast is left to tests/ui/look_test.cpp.
for (const viewport of [{ width: 1100, height: 640 }, { width: 390, height: 844 }]) {
  pageTest(`axe finds nothing at a width of ${viewport.width}`, async (driver) => {
    await driver.open(`${pageUrl}#pendulum`);
    await assertAxeFindsNothing(driver);
    for (const control of viewport.width < 640 ? ["Plots", "Build", "More", "View", "Help"] : ["World", "Ball", "Help"]) {
      await driver.click(control);
      await assertAxeFindsNothing(driver);
    }
  }, { viewport });
}

pageTest("the page is silent until it is touched", async (driver) => {
  await driver.page.addInitScript(() => {
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (to) {
      window.loudest = 0;
      this.addEventListener("audioprocess", ({ outputBuffer }) => {
        window.loudest = Math.max(window.loudest, ...outputBuffer.getChannelData(0));
      });
      return connect.call(this, to);
    };
  });
  await driver.open(pageUrl, { paused: false });
  await driver.until(({ frame }) => frame > 90);
  assert.equal(await driver.page.evaluate(() => window.loudest), undefined);
  await driver.click("Restart");
  await driver.page.waitForFunction(() => window.loudest > 0.01);
}, { viewport: { width: 700, height: 500 } });

pageTest("with a wish for reduced motion, nothing moves until Play", async (driver) => {
  await driver.open(pageUrl, { paused: false });
  const { paused, frame } = await driver.state();
  assert(paused && frame === 0);
}, { reducedMotion: "reduce" });
