// The keyboard, as the window and the browser share it.
import assert from "node:assert/strict";
import { pageTest } from "./driver.js";

const withClipboard = { permissions: ["clipboard-read", "clipboard-write"] };
const gravityOf = async (driver) => (await driver.state()).settings.gravity;

// Whether the page stopped the browser from acting on the last key of each chord.
async function takenKeys(driver, chords) {
  const taken = [];
  for (const chord of chords) {
    await driver.page.keyboard.press(chord);
    if (await driver.page.evaluate(() => window.lastPress.defaultPrevented)) taken.push(chord);
  }
  return taken;
}

pageTest("the browser keeps its own shortcuts", async (driver) => {
  await driver.page.addInitScript(() => addEventListener("keydown", (event) => {
    if (event.isTrusted) window.lastPress = event;
  }, true));
  await driver.open();
  const withControl = ["r", "l", "t", "w", "n", "q", "Equal", "Minus", "Digit0", "Shift+I", "Shift+C"];
  const browsers = ["F5", "F11", "F12", "Alt+ArrowLeft", ...withControl.map((key) => `Control+${key}`)];
  const windows = ["Control+z", "Control+Shift+Z", "Control+d", "Control+p", "F1"];
  const { frame } = await driver.state();
  assert.deepEqual(await takenKeys(driver, [...browsers, ...windows]), windows);
  const { controls, ...state } = await driver.state();
  assert.deepEqual([state.frame, state.ballCount], [frame, 50]);
  assert("help Ctrl+S" in controls && !("help Ctrl+N" in controls) && !("help Ctrl+Q" in controls));
});

pageTest("a text box copies, cuts and pastes", async (driver) => {
  const clipboard = () => driver.page.evaluate(() => navigator.clipboard.readText());
  await driver.open();
  await driver.click("bounce box");
  await driver.key("Control+c");
  assert.equal(await clipboard(), "0.5");

  await driver.click("gravity box");
  await driver.key("Control+x");
  assert.equal(await clipboard(), "0.1");
  await driver.page.evaluate(() => navigator.clipboard.writeText("0.37"));
  await driver.key("Control+v");
  await driver.page.keyboard.type("5");
  await driver.key("Enter");
  assert.equal(await gravityOf(driver), 0.375);

  await driver.click("title");
  await driver.key("Control+a");
  await driver.page.keyboard.type("Größe µ");
  await driver.key("Enter");
  assert.equal((await driver.state()).title, "Größe µ");
}, withClipboard);

pageTest("on a Mac, Cmd does what Ctrl does", async (driver) => {
  await driver.page.addInitScript(() => Object.defineProperty(navigator, "platform", { value: "MacIntel" }));
  await driver.open();
  await driver.typeInto("gravity box", "0.25");
  await driver.key("Meta+z");
  assert.equal(await gravityOf(driver), 0.1);
  await driver.key("Meta+Shift+Z");
  assert.equal(await gravityOf(driver), 0.25);

  // The browser here is no Mac's, so it is told which command the keys stand for.
  const session = await driver.page.context().newCDPSession(driver.page);
  await driver.page.evaluate(() => navigator.clipboard.writeText("0.75"));
  await driver.click("gravity box");
  await session.send("Input.dispatchKeyEvent",
    { type: "keyDown", modifiers: 4, key: "v", code: "KeyV", windowsVirtualKeyCode: 86, commands: ["paste"] });
  await driver.key("Enter");
  assert.equal(await gravityOf(driver), 0.75);
}, withClipboard);
