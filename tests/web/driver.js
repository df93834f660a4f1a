// The page in Chromium, worked as a user would. Controls are found by their ui::landmark() names.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { launchChromium, pageUrl } from "./programs.js";

export class Driver {
  // `page` is Playwright's.
  constructor(page) {
    this.page = page;
  }

  // Waits for the window. A playing page takes a whole core, so it is paused unless asked.
  async open(url = pageUrl, { paused = true } = {}) {
    await this.page.goto(url);
    await this.ready({ paused });
  }
  async ready({ paused = true } = {}) {
    await this.page.waitForFunction(() => window.ballpit?.inspect);
    if (paused && !(await this.state()).paused) await this.key("Space");
  }

  // Once all input has been dealt with. app/platform/browser_inspect.cpp lists what is in it.
  state() {
    return this.page.evaluate(() => ballpit.inspect());
  }
  async until(isDone) {
    for (const deadline = Date.now() + 30_000; ; await sleep(20)) {
      const state = await this.state();
      if (isDone(state)) return state;
      assert(Date.now() < deadline, `never came true: ${isDone}; the notice is "${state.notice}"`);
    }
  }
  async shows(control) {
    return control in (await this.state()).controls;
  }

  // A point this share of the way along a control. A point is given back as it is.
  async placeOf(control, share = 0.5) {
    if (typeof control !== "string") return control;
    const { controls } = await this.state();
    assert(control in controls, `there is no "${control}" among ${Object.keys(controls).join(", ")}`);
    const { from, to } = controls[control];
    return { x: Math.round(from.x + share * (to.x - from.x)), y: Math.round((from.y + to.y) / 2) };
  }
  async onScreen({ x, y }) {
    const { origin, zoom } = await this.state();
    return { x: Math.round(origin.x + x * zoom), y: Math.round(origin.y + y * zoom) };
  }

  async key(keys) {
    await this.page.keyboard.press(keys);
    await this.state();
  }
  async click(control, options) {
    const { x, y } = await this.placeOf(control);
    await this.page.mouse.click(x, y, options);
    await this.state();
  }
  async drag(from, to) {
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.state();
    await this.page.mouse.move(to.x, to.y);
    await this.state();
    await this.page.mouse.up();
    await this.state();
  }
  // Chooses from File.
  async menu(item) {
    await this.click("File");
    await this.click(`menu ${item}`);
  }
  // And presses Enter.
  async typeInto(control, text) {
    await this.click(control);
    await this.key("Control+a");
    await this.page.keyboard.type(text);
    await this.key("Enter");
  }
}

let browser;
let closing;

const served = new Set();

// Gives this page a web address for some HTML, which Playwright answers with no network.
export async function serve(page, name, body) {
  const url = `https://ballpit.test/${name}`;
  served.add(url);
  await page.route(url, (route) => route.fulfill({ contentType: "text/html", body }));
  return url;
}

// A test with a fresh profile and a Driver, which has yet to open(). `options` are those of
// Playwright's newContext(). It fails if a script throws, or if anything is asked of the network.
export function pageTest(name, body, options = {}) {
  test(name, { timeout: 180_000 }, async () => {
    clearTimeout(closing);
    browser ??= await launchChromium();
    const context = await browser.newContext({ viewport: { width: 1100, height: 640 }, ...options });
    const faults = [];
    context.on("weberror", (fault) => faults.push(fault.error().stack));
    context.on("request", (request) => {
      if (request.isNavigationRequest() && served.has(request.url().split("#")[0])) return;
      if (!/^(file|data|blob):/.test(request.url())) faults.push(`asked for ${request.url()}`);
    });
    try {
      await body(new Driver(await context.newPage()));
    } finally {
      await context.close();
      // Older versions of Node.js run a file's last hook only once the browser has gone.
      closing = setTimeout(() => {
        browser.close();
        browser = undefined;
      }, 500);
      assert.deepEqual(faults, []);
    }
  });
}
