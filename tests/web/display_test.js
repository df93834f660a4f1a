// The canvas: its size and density, and when it is drawn.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { pageTest } from "./driver.js";
import { pageUrl } from "./programs.js";

const boxColor = [0x14, 0x19, 0x22];

// Of the page as it is shown, at a point in CSS pixels.
async function colorAt(driver, { x, y }) {
  const session = await driver.page.context().newCDPSession(driver.page);
  const { data } = await session.send("Page.captureScreenshot");
  return driver.page.evaluate(async ([data, x, y]) => {
    const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))]));
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    const scale = picture.width / innerWidth;
    context.drawImage(picture, -Math.round(x * scale), -Math.round(y * scale));
    return [...context.getImageData(0, 0, 1, 1).data.slice(0, 3)];
  }, [data, x, y]);
}

// The far corner of an empty box is drawn where the pointer would find it.
async function assertBoxIsInPlace(driver) {
  const { width, height } = (await driver.state()).settings;
  const corner = await driver.onScreen({ x: width, y: height });
  await driver.page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  assert.deepEqual(await colorAt(driver, { x: corner.x - 5, y: corner.y - 5 }), boxColor);
  assert.notDeepEqual(await colorAt(driver, { x: corner.x - 5, y: corner.y + 3 }), boxColor);
}

pageTest("it follows the page's size and density", async (driver) => {
  await driver.open();
  await driver.menu("New scene");
  await driver.ready();
  const session = await driver.page.context().newCDPSession(driver.page);
  for (const [width, height, density] of [[700, 500, 1], [700, 500, 2], [900, 700, 1.1], [1200, 800, 0.75]]) {
    await session.send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor: density, mobile: false });
    await driver.page.waitForFunction(([across, down]) => {
      const { width, height } = document.getElementById("canvas");
      return Math.abs(width - across) <= 1 && Math.abs(height - down) <= 1;
    }, [width * density, height * density]);
    assert.equal((await driver.state()).controls.stage.to.x, width);
    await assertBoxIsInPlace(driver);
  }
}, { viewport: null });

pageTest("it is drawn without WebGL", async (driver) => {
  await driver.page.addInitScript(() => {
    const getContext = HTMLCanvasElement.prototype.getContext;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
      return kind === "2d" ? getContext.call(this, kind, options) : null;
    };
  });
  await driver.open();
  await driver.menu("New scene");
  await driver.ready();
  await assertBoxIsInPlace(driver);
}, { viewport: { width: 700, height: 500 }, deviceScaleFactor: 2 });

// A tab under test is never hidden, so this does what a browser would: it holds back the frames.
function watchFrames() {
  const request = requestAnimationFrame;
  const held = [];
  window.framesAsked = 0;
  window.requestAnimationFrame = (callback) => {
    ++window.framesAsked;
    return request((time) => (document.hidden ? held.push(callback) : callback(time)));
  };
  window.setHidden = (hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    if (!hidden) held.splice(0).forEach((callback) => request(callback));
  };
}

pageTest("it rests while hidden or paused, and does not leap afterwards", async (driver) => {
  await driver.page.addInitScript(watchFrames);
  await driver.open(pageUrl, { paused: false });
  const before = await driver.page.evaluate(() => (window.setHidden(true), ballpit.inspect().frame));
  await sleep(1000);
  // A leap would come with the first frames that are drawn afterwards.
  const { after, due } = await driver.page.evaluate(async () => {
    const shown = performance.now();
    window.setHidden(false);
    for (let turn = 0; turn < 4; ++turn) await new Promise(requestAnimationFrame);
    return { after: ballpit.inspect().frame, due: (performance.now() - shown) * 0.06 };
  });
  assert(after - before < due + 30, `a second is 60 frames; it ran ${after - before} where ${due} were due`);
  await driver.until(({ frame }) => frame > after);

  await driver.key("Space");
  const restsForAWhile = () => new Promise((resolve) => {
    const asked = window.framesAsked;
    setTimeout(() => resolve(window.framesAsked === asked), 500);
  });
  for (let tries = 0; !(await driver.page.evaluate(restsForAWhile)); ++tries) assert(tries < 20, "it keeps drawing");
  const drawingsInTwoSeconds = () => new Promise((resolve) => {
    let drawings = 0;
    const clear = WebGLRenderingContext.prototype.clear;
    WebGLRenderingContext.prototype.clear = function (what) {
      ++drawings;
      clear.call(this, what);
    };
    setTimeout(() => resolve(drawings), 2200);
  });
  assert.equal(await driver.page.evaluate(drawingsInTwoSeconds), 0);
  const [drawings] = await Promise.all([driver.page.evaluate(drawingsInTwoSeconds), driver.key("Space")]);
  assert(drawings > 0);
}, { viewport: { width: 700, height: 500 } });
