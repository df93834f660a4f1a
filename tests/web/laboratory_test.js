// The same program as the native one.
import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { test } from "node:test";
import { pageTest } from "./driver.js";
import { inProject, native, pagePath, pageUrl } from "./programs.js";

test("the page is under 6 MB", () => assert(statSync(pagePath).size < 6e6));

pageTest("it opens playing fifty balls, from one file", async (driver) => {
  const asked = [];
  driver.page.on("request", (request) => asked.push(request.url()));
  await driver.open(pageUrl, { paused: false });
  const state = await driver.until(({ frame }) => frame > 5);
  assert.equal(state.ballCount, 50);
  assert.deepEqual(asked.filter((url) => !/^(data|blob):/.test(url)), [pageUrl]);
});

pageTest("a slider and its box set a value", async (driver) => {
  await driver.open();
  await driver.drag(await driver.placeOf("bounce"), await driver.placeOf("bounce", -0.05));
  assert.equal((await driver.state()).settings.bounce, 0);
  await driver.typeInto("gravity box", "0.25");
  assert.equal((await driver.state()).settings.gravity, 0.25);
});

pageTest("a wall is built where it is drawn, and undone", async (driver) => {
  await driver.open();
  await driver.click("Segment");
  await driver.drag(await driver.onScreen({ x: 100, y: 200 }), await driver.onScreen({ x: 400, y: 300 }));
  const [{ from, to }] = (await driver.state()).segments;
  assert(Math.hypot(from.x - 100, from.y - 200) < 3 && Math.hypot(to.x - 400, to.y - 300) < 3);
  await driver.key("Control+z");
  assert.deepEqual((await driver.state()).segments, []);
});

pageTest("every gallery scene has the native hash", async (driver) => {
  await driver.open();
  for (const file of readdirSync(inProject("scenes"))) {
    const scene = file.replace(".toml", "");
    const run = (frames) => JSON.parse(native("run", scene, "--frames", `${frames}`, "--json"));
    const frames = run(1).balls > 1000 ? 30 : 240;
    const result = await driver.page.evaluate((words) => ballpit.run(...words), [scene, frames]);
    assert.equal(result.hash, run(frames).hash, scene);
  }
});
