// A tablet, held upright.
import assert from "node:assert/strict";
import { pageTest } from "./driver.js";
import { Fingers, tablet } from "./fingers.js";

const shifted = ({ x, y }, dx, dy) => ({ x: x + dx, y: y + dy });
const assertNear = (a, b, within) => assert(Math.hypot(a.x - b.x, a.y - b.y) <= within, JSON.stringify([a, b]));

function touchTest(name, body) {
  pageTest(name, async (driver) => {
    await driver.open();
    await body(driver, await Fingers.on(driver));
  }, tablet);
}

touchTest("a finger builds, drags and throws", async (driver, fingers) => {
  await fingers.tap("File");
  await fingers.tap("menu New scene");
  await driver.ready();
  await fingers.tap("Segment");
  const [from, to] = [{ x: 400, y: 560 }, { x: 700, y: 620 }];
  await fingers.drag(from, to);
  const [wall] = (await driver.state()).segments;
  assertNear(await driver.onScreen(wall.from), from, 2);
  assertNear(await driver.onScreen(wall.to), to, 2);

  await fingers.tap("Ball");
  const spot = { x: 450, y: 470 };
  await fingers.tap(spot);
  await fingers.tap("Grab");
  await fingers.drag(spot, shifted(spot, 60, 20));
  const { balls } = await driver.state();
  assert.equal(balls.length, 1);
  const moved = await driver.onScreen(balls[0]);
  assertNear(moved, shifted(spot, 60, 20), 2);

  // While the scene plays the ball is pulled along by the hand, and so gains speed.
  await fingers.press(moved);
  await driver.key("Space");
  await fingers.move(shifted(moved, 100, 0));
  await driver.until(({ balls: [ball] }) => ball.x > balls[0].x && ball.vx !== 0);
  await fingers.lift();
});

touchTest("two fingers pinch and pan, and build nothing", async (driver, fingers) => {
  await fingers.tap("Ball");
  const before = await driver.state();
  const middle = { x: 520, y: 500 };
  const held = { x: (middle.x - before.origin.x) / before.zoom, y: (middle.y - before.origin.y) / before.zoom };
  await fingers.sweep([shifted(middle, -50, 0), shifted(middle, 50, 0)], [shifted(middle, -70, 40), shifted(middle, 130, 40)]);
  const after = await driver.state();
  assert(Math.abs(after.zoom / before.zoom - 2) < 0.01, `${after.zoom / before.zoom}`);
  assertNear(await driver.onScreen(held), shifted(middle, 30, 40), 2);
  assert.equal(after.ballCount, before.ballCount);
});

touchTest("a finger moves a slider sideways, scrolls a panel upright, and holds for a menu", async (driver, fingers) => {
  await fingers.drag(await driver.placeOf("bounce"), await driver.placeOf("bounce", -0.05));
  assert.equal((await driver.state()).settings.bounce, 0);

  for (const section of ["View", "World", "Run"]) await fingers.tap(section);
  const before = await driver.state();
  const slider = await driver.placeOf("friction");
  await fingers.drag(slider, shifted(slider, 0, -40));
  const after = await driver.state();
  assert.equal(after.controls.friction.from.y, before.controls.friction.from.y - 40);
  assert.deepEqual(after.settings, before.settings);

  await fingers.press(await driver.placeOf("friction"));
  await driver.until(({ controls }) => Object.keys(controls).some((name) => name.startsWith("menu ")));
  await fingers.lift();
  assert.deepEqual((await driver.state()).settings, before.settings);
});

touchTest("a tap on a box brings the keyboard, which types a value", async (driver, fingers) => {
  // A tablet shows its keyboard only if the focus moves while the tap is being handled.
  await driver.page.evaluate(() => {
    const focus = HTMLInputElement.prototype.focus;
    HTMLInputElement.prototype.focus = function (...options) {
      window.focusedDuring = window.event?.type;
      focus.apply(this, options);
    };
  });
  await fingers.tap("gravity box");
  await driver.state();
  assert.deepEqual(await driver.page.evaluate(() => [document.activeElement.tagName, window.focusedDuring]), ["INPUT", "touchend"]);

  // As an Android keyboard does it: with no keys, and with second thoughts.
  for (const text of ["0", "0.7", "0.35"])
    await fingers.session.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
  await fingers.session.send("Input.insertText", { text: "0.355" });
  await driver.page.evaluate(() => document.execCommand("delete"));
  await fingers.session.send("Input.dispatchKeyEvent", { type: "keyDown", key: "Enter", windowsVirtualKeyCode: 13 });
  assert.equal((await driver.state()).settings.gravity, 0.35);
  assert.equal(await driver.page.evaluate(() => document.activeElement.tagName), "CANVAS");
});
