// Prints the browser's table of docs/performance.md.
import { readFileSync, statSync } from "node:fs";
import { inProject, launchChromium, native, pagePath, pageUrl } from "../tests/web/programs.js";

const rounds = 7;
const frames = 600;
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
const viewport = { width: 1366, height: 768 };

// Runs in the page, before its own scripts.
function watchForFirstFrame() {
  window.firstFrame = new Promise((resolve) => {
    const draw = WebGLRenderingContext.prototype.drawArrays;
    WebGLRenderingContext.prototype.drawArrays = function (...words) {
      WebGLRenderingContext.prototype.drawArrays = draw;
      draw.apply(this, words);
      requestAnimationFrame(() => resolve(performance.now()));
    };
  });
}

async function withPage(action) {
  const browser = await launchChromium();
  try {
    return await action(await browser.newPage({ viewport }));
  } finally {
    await browser.close();
  }
}

async function firstFrameMs(page) {
  await page.addInitScript(watchForFirstFrame);
  await page.goto(pageUrl);
  return page.evaluate(() => window.firstFrame);
}

async function physicsRows(page) {
  await page.goto(pageUrl);
  await page.waitForFunction(() => window.ballpit?.inspect);
  await page.keyboard.press("Space"); // or the window would take its share of the time
  await page.waitForFunction(() => ballpit.inspect().paused);

  const path = inProject("bench/scenes/gas.toml");
  const pairs = [];
  for (let round = 0; round < rounds; ++round) {
    const there = await page.evaluate((words) => ballpit.run(...words), [readFileSync(path, "utf8"), frames]);
    const here = JSON.parse(native("run", path, "--frames", `${frames}`, "--threads", "1", "--json"));
    if (there.hash !== here.hash) throw new Error(`the page ends at ${there.hash}, and the native program at ${here.hash}`);
    pairs.push([here.step_ms, there.step_ms]);
  }
  const figure = (of) => median(pairs.map(of)).toPrecision(3);
  return [
    `| a frame of the gas of 10,000, native, one thread | ${figure(([here]) => here)} ms |`,
    `| the same in Chromium | ${figure(([, there]) => there)} ms |`,
    `| their ratio | ${figure(([here, there]) => there / here)} |`,
  ];
}

console.log("\n| task | measured |\n| --- | ---: |");
console.log((await withPage(physicsRows)).join("\n"));
const starts = [];
for (let round = 0; round < rounds; ++round) starts.push(await withPage(firstFrameMs));
console.log(`| from opening the page to its first frame | ${(median(starts) / 1000).toFixed(2)} s |`);
console.log(`| the page's size | ${(statSync(pagePath).size / 1e6).toFixed(1)} MB |`);
