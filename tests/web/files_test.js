// Files, unsaved work and limits.
import assert from "node:assert/strict";
import { buildWall, downloadAs, dropFile, linkTo, sceneCalled, untilNotice, untilTitle } from "./documents.js";
import { Driver, pageTest } from "./driver.js";
import { native, pageUrl } from "./programs.js";

pageTest("files are picked, dropped and downloaded", async (driver) => {
  await driver.open();
  const chooser = driver.page.waitForEvent("filechooser");
  await driver.menu("Open");
  await (await chooser).setFiles({ name: "measures.csv", mimeType: "text/csv", buffer: Buffer.from("x,y,r\n50,60,5\n90,60,5\n") });
  await driver.until(({ ballCount }) => ballCount === 2);

  await driver.menu("Export PNG");
  const picture = await downloadAs(driver, "box");
  assert.equal(picture.name, "box.png");
  assert.equal(picture.bytes.toString("latin1", 1, 4), "PNG");

  await buildWall(driver);
  await dropFile(driver, "dropped.toml", sceneCalled("Dropped"));
  await driver.until(({ controls }) => "Save##unsaved" in controls);
  await driver.click("Save##unsaved");
  assert.match((await downloadAs(driver, "mine")).bytes.toString(), /\[\[segment\]\]/);
  await untilTitle(driver, "Dropped");

  await dropFile(driver, "wrong.toml", "[world]\ngravty = 1\n");
  assert.equal((await untilNotice(driver, /^wrong.toml:2: .*gravity/)).title, "Dropped");
  await driver.key("Control+q");
  await driver.click("File");
  assert.deepEqual(Object.keys((await driver.state()).controls).filter((name) => /^menu .*(Quit|\.toml)/.test(name)), []);
});

pageTest("a test saved in the browser passes the native check, with the same hash", async (driver) => {
  await driver.open(linkTo(`${sceneCalled("Test")}[[expect]]\nframe = 5\nmeasure = "balls"\nvalue = 1\nwithin = 0\n`));
  await buildWall(driver);
  await driver.key("Space");
  await driver.until(({ frame }) => frame > 60);
  await driver.key("Space");
  const { frame, hash } = await driver.until((state) => state.hash);
  await driver.menu("Save as test");
  const { path } = await downloadAs(driver, "test");
  await untilNotice(driver, /with 1 expectation/);
  native("check", path);
  assert.equal(JSON.parse(native("run", path, "--frames", `${frame}`, "--json")).hash, hash);
});

pageTest("work survives a reload straight after an edit, whatever the address", async (driver) => {
  await driver.open(`${pageUrl}#collision`);
  const { title, segments } = await driver.state();
  await driver.click("Segment");
  const { mouse } = driver.page;
  await mouse.move(500, 200);
  await mouse.down();
  await mouse.move(700, 200);
  await driver.state();
  await driver.page.evaluate(() => (window.requestAnimationFrame = () => 0)); // the edit gets no turn
  await mouse.up();
  for (let reloads = 0; reloads < 2; ++reloads) {
    await driver.page.reload();
    await driver.ready();
    const state = await driver.until(({ unsaved }) => unsaved);
    assert.deepEqual([state.title, state.segments.length], [title, segments.length + 1]);
  }
});

pageTest("tabs keep their own work, and a closed tab's is offered", async (first) => {
  await first.open(linkTo(sceneCalled("First")));
  await buildWall(first);
  await first.page.waitForFunction(() => localStorage.length === 1, null, { polling: 100 });
  const second = new Driver(await first.page.context().newPage());
  await second.open(linkTo(sceneCalled("Second")));
  assert(!(await second.shows("Recover")));
  await buildWall(second);
  await second.page.goto("about:blank");

  await first.page.reload();
  await first.ready();
  await untilTitle(first, "First");
  await second.open();
  await second.click("Recover");
  assert.equal((await untilTitle(second, "Second")).segments.length, 1);
  assert.equal(await second.page.evaluate(() => localStorage.length), 2);
});

pageTest("preferences are kept, and full storage is reported", async (driver) => {
  await driver.open();
  const before = await driver.placeOf("Help");
  await driver.page.evaluate(() => localStorage.setItem("ballpit preferences", "text_size 1.25\n"));
  await driver.open();
  assert((await driver.placeOf("Help")).x > before.x);

  await driver.page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`${size}`, "x".repeat(size));
      } catch {
        // The next piece is smaller.
      }
    }
  });
  await buildWall(driver);
  await untilNotice(driver, /do save it: the browser's storage is full/);
});

pageTest("too many balls and too large a file are refused", async (driver) => {
  const crowd = "[[fill]]\ncount = 200001\nr = 0.1\n";
  await driver.open(linkTo(crowd));
  assert.equal((await untilNotice(driver, /^link: too many balls: 200,001\. The limit in a browser is 200,000/)).ballCount, 50);
  await dropFile(driver, "huge.csv", 64 * 2 ** 20 + 1);
  await untilNotice(driver, /huge.csv is too large; the limit in a browser is 64 MiB/);
  await assert.rejects(driver.page.evaluate((text) => ballpit.run(text, 1), crowd), /limit in a browser is 200,000/);
});

pageTest("a run stops where its emitter passes the limit", async (driver) => {
  await driver.open();
  const scene = "[world]\nwidth = 9000\nheight = 9000\n[[fill]]\ncount = 199999\nr = 1\n[[emitter]]\nx = 9\ny = 9\nr = 1\nrate = 1\n";
  await assert.rejects(driver.page.evaluate((text) => ballpit.run(text, 9), scene), /too many balls: 200,001/);
  await dropFile(driver, "full.toml", scene);
  await driver.page.keyboard.press("Space");
  await driver.page.getByRole("status").getByText("too many balls: 200,001").waitFor({ state: "attached" });
});

pageTest("running out of memory gives a message, and the work is offered afterwards", async (driver) => {
  await driver.open();
  await buildWall(driver);
  await driver.page.evaluate(() => {
    WebAssembly.Memory.prototype.grow = () => {
      throw new RangeError("no more");
    };
  });
  const crowd = "[[fill]]\ncount = 200000\nr = 0.1\n";
  await assert.rejects(driver.page.evaluate((text) => ballpit.run(text, 1), crowd), /out of memory/);
  await dropFile(driver, "crowd.toml", crowd);
  await driver.until(({ controls }) => "Discard" in controls);
  const { x, y } = await driver.placeOf("Discard");
  await driver.page.mouse.click(x, y);
  await driver.page.getByRole("alert").getByText("out of memory").waitFor();
  await driver.page.reload();
  await driver.ready();
  await driver.click("Recover");
  await driver.until(({ segments }) => segments.length === 1);
});

pageTest("ballpit.run() gives what run --json prints, and leaves the window alone", async (driver) => {
  await driver.open();
  const { hash } = await driver.state();
  const run = (...values) => driver.page.evaluate((values) => ballpit.run(...values), values);
  const expected = { ...JSON.parse(native("run", "pendulum", "--frames", "50", "--json")), step_ms: 0 };
  for (const result of await Promise.all([run("pendulum", 50), run(native("scenes", "pendulum"), 50)])) {
    assert.deepEqual({ ...result, step_ms: 0 }, expected);
  }
  await assert.rejects(run("towres", 1), /there is no scene .*towers/);
  await assert.rejects(run("[world]\ngravty = 1", 1), /scene:2: /);
  await assert.rejects(run(7, 1), /name or a scene's text/);
  for (const frames of [-1, 1.5, "3", undefined]) await assert.rejects(run("classic", frames), /whole number/);
  assert.equal((await driver.state()).hash, hash);
});
