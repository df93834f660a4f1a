// The page on a phone, by touch.
import assert from "node:assert/strict";
import { pageTest } from "./driver.js";
import { Fingers } from "./fingers.js";
import { pageUrl } from "./programs.js";

const phone = (width, height) => ({ hasTouch: true, isMobile: true, viewport: { width, height } });

for (const [width, height] of [[390, 844], [844, 390]]) {
  pageTest(`a whole lesson by touch at ${width}x${height}`, async (driver) => {
    await driver.open(pageUrl, { paused: false });
    const fingers = await Fingers.on(driver);
    await driver.page.evaluate(() => (location.hash = "atwood"));
    const waiting = await driver.until(({ title }) => title.includes("Atwood"));
    assert(waiting.paused && waiting.frame === 0);

    const slider = driver.page.getByRole("slider").first();
    const [name, before] = await Promise.all(["aria-label", "aria-valuetext"].map((key) => slider.getAttribute(key)));
    const sheet = await driver.placeOf("sheet");
    await fingers.drag(sheet, { x: sheet.x, y: 5 });
    await fingers.drag(await driver.placeOf(name, 0.5), await driver.placeOf(name, 0.9));
    await driver.state();
    assert.notEqual(await slider.getAttribute("aria-valuetext"), before);

    await fingers.tap("Play");
    const end = await driver.until(({ paused, frame }) => paused && frame > 0);
    await fingers.tap("Plots");
    const { controls } = await driver.state();
    const plot = controls[Object.keys(controls).find((each) => each.startsWith("plot of"))];
    assert(plot.to.x - plot.from.x > 250);
    await driver.page.evaluate(() => {
      const time = document.querySelector("[aria-label=Time]");
      const first = time.ariaValueText;
      new MutationObserver(() => (window.hasRunAgain ||= time.ariaValueText !== first)).observe(time, { attributes: true });
    });
    await fingers.tap("Play again");
    await driver.page.waitForFunction(() => window.hasRunAgain);
    assert.equal((await driver.until(({ paused }) => paused)).hash, end.hash);
  }, phone(width, height));
}

pageTest("a ramp and a ball are built by touch on a small phone", async (driver) => {
  await driver.open();
  const fingers = await Fingers.on(driver);
  for (const control of ["More", "File", "menu New scene", "Segment"]) await fingers.tap(control);
  await fingers.drag(await driver.onScreen({ x: 200, y: 300 }), await driver.onScreen({ x: 800, y: 600 }));
  await fingers.tap("Ball");
  await fingers.tap(await driver.onScreen({ x: 300, y: 150 }));
  await fingers.tap("Play");
  await driver.until(({ balls, segments }) => segments.length === 1 && balls[0].x > 400);
}, phone(360, 640));

pageTest("an on-screen keyboard hides nothing that is being typed, and moves no wall", async (driver) => {
  await driver.open();
  const fingers = await Fingers.on(driver);
  const { settings } = await driver.state();
  await fingers.tap("gravity box");
  // Chromium has no such keyboard, so this does to the page what one would.
  await driver.page.evaluate(() => {
    Object.defineProperty(visualViewport, "height", { value: 440 });
    visualViewport.dispatchEvent(new Event("resize"));
  });
  const { controls } = await driver.state();
  assert(controls["gravity box"].to.y <= 440 && controls["gravity box"].from.y >= controls.sheet.from.y);
  await driver.page.keyboard.type("0.3");
  await driver.key("Enter");
  assert.deepEqual((await driver.state()).settings, { ...settings, gravity: 0.3 });
}, phone(390, 844));
