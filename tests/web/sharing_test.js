// Links, saved pages, and what the page says of itself.
import assert from "node:assert/strict";
import { buildWall, downloadAs, linkTo, sceneCalled, untilNotice, untilTitle, writeTemporary } from "./documents.js";
import { Driver, pageTest } from "./driver.js";
import { native, pageUrl } from "./programs.js";

const goTo = (driver, url) => driver.page.evaluate((url) => void (location.href = url), url);

pageTest("a copied link opens the scene, and is shown if it cannot be copied", async (driver) => {
  await driver.open(linkTo(sceneCalled("Größe")));
  await buildWall(driver);
  const { segments } = await driver.state();
  await driver.menu("Copy link");
  await untilNotice(driver, /Copied the link/);
  const link = await driver.page.evaluate(() => navigator.clipboard.readText());

  await driver.page.evaluate(() => void (navigator.clipboard.writeText = () => Promise.reject(new Error("refused"))));
  await driver.menu("Copy link");
  await driver.page.waitForSelector("#link-dialog[open]");
  assert.equal(await driver.page.getByLabel("The link").inputValue(), link);

  const other = new Driver(await driver.page.context().newPage());
  await other.open(link);
  assert.deepEqual((await untilTitle(other, "Größe")).segments, segments);
}, { permissions: ["clipboard-read", "clipboard-write"] });

pageTest("the address is followed, and a bad one explained", async (driver) => {
  await driver.open(linkTo(sceneCalled("Cut")).slice(0, -5));
  assert.equal((await untilNotice(driver, /link is damaged/)).ballCount, 50);
  await goTo(driver, "#towers");
  await untilTitle(driver, /^title = "(.*)"/m.exec(native("scenes", "towers"))[1]);
  await goTo(driver, "#towres");
  await untilNotice(driver, /no scene .*towers/);
  await goTo(driver, linkTo(Buffer.alloc(50 * 2 ** 20)));
  await untilNotice(driver, /the limit is 8 MiB/);
  await driver.menu("New scene");
  assert.equal((await driver.state()).settings.spring, "solid");
  await driver.page.waitForURL(pageUrl);
});

pageTest("a saved page keeps text as text, saves pages itself, and works in a sandboxed frame", async (driver) => {
  const title = "</script><script>throw 1</script><!-- <script> $& @scene@ &amp; \\u003c";
  await driver.open(linkTo(sceneCalled(title)));
  let saved;
  for (const walls of [1, 2]) {
    await buildWall(driver, 200 * walls);
    await driver.menu("Save as page");
    saved = await downloadAs(driver, `page ${walls}`);
    await driver.open(saved.url);
    assert.equal((await untilTitle(driver, title)).segments.length, walls);
  }

  const frame = `<iframe sandbox="allow-scripts" src="${saved.url}" style="position: fixed; inset: 0; width: 100%; height: 100%; border: 0">`;
  await driver.page.goto(writeTemporary("class.html", frame));
  const inner = driver.page.mainFrame().childFrames()[0];
  await inner.waitForFunction(() => window.ballpit?.inspect);
  driver.state = () => inner.evaluate(() => ballpit.inspect());
  assert.equal((await untilTitle(driver, title)).segments.length, 2);
  await buildWall(driver, 300);
  await untilNotice(driver, /do save it: the browser lets this page store nothing/);
});

pageTest("Help leads to the notices, and the page may fetch nothing", async (driver) => {
  await driver.open();
  await driver.click("Help");
  await driver.click("Licences");
  const notices = await driver.page.locator("#notices:visible").innerText();
  for (const words of ["Sam Lantinga", "Omar Cornut", "Highway", "Victor Zverovich", "Mark Gillard", "Sean Barrett",
    "Open Font License", "Bitstream", "Emscripten authors", "Rich Felker", "LLVM Exceptions"]) {
    assert(notices.includes(words), words);
  }
  await assert.rejects(driver.page.evaluate(() => fetch("data:,anything")), /Failed to fetch/);
});

pageTest("a browser that lacks something is told what", async ({ page }) => {
  await page.addInitScript(() => {
    if (location.search === "?simd") WebAssembly.validate = (bytes) => !bytes.includes(0xfd);
    else if (location.search === "?exceptions") WebAssembly.validate = (bytes) => !bytes.includes(0x19);
    else delete window[location.search.slice(1)];
  });
  for (const lack of ["WebAssembly", "simd", "exceptions", "DecompressionStream"]) {
    await page.goto(`${pageUrl}?${lack}`);
    const words = new RegExp(`cannot run Ballpit, as it lacks .*${lack}`, "i");
    assert.match(await page.getByRole("alert").innerText(), words);
    await assert.rejects(page.evaluate(() => ballpit.run("classic", 1)), words);
  }
});

pageTest("a browser without JavaScript is told so", async ({ page }) => {
  await page.goto(pageUrl);
  assert.match(await page.locator("#cover").innerText(), /^Ballpit\s+Ballpit needs JavaScript/);
}, { javaScriptEnabled: false });
