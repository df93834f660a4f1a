// The format of a link, with no browser.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import { largestLinkedScene, longestLink, readLink, writeLink } from "./link_reader.js";

const linkTo = (bytes) => `scene=${deflateSync(bytes).toString("base64url")}`;
const text = Buffer.from('title = "Größe"\n[[ball]]\nx = 100\ny = 100\n');

test("a link is zlib in base64url, or a name", async () => {
  assert(text.equals((await readLink(linkTo(text))).bytes));
  assert(text.equals(inflateSync(Buffer.from((await writeLink(text)).slice("scene=".length), "base64url"))));
  assert.deepEqual(await readLink("towers"), { name: "towers" });
});

test("a link that is cut short anywhere is called damaged", async () => {
  const link = linkTo(text);
  for (let length = "scene=".length; length < link.length; ++length) {
    await assert.rejects(readLink(link.slice(0, length)), /damaged/);
  }
  await assert.rejects(readLink("../towers"), /damaged/);
});

test("the limits of a link are exact, and no link is made past them", async () => {
  assert.equal((await readLink(linkTo(Buffer.alloc(largestLinkedScene)))).bytes.length, largestLinkedScene);
  await assert.rejects(readLink(linkTo(Buffer.alloc(largestLinkedScene + 1))), /the limit is 8 MiB/);
  await assert.rejects(readLink("scene=".padEnd(longestLink + 1, "A")), /the limit is 1,000,000 characters/);
  await assert.rejects(writeLink(Buffer.alloc(largestLinkedScene + 1)), /too large for a link/);
  await assert.rejects(writeLink(randomBytes(longestLink)), /too large for a link/);
});

test("unpacking stops at the limit, before it meets later damage", async () => {
  await assert.rejects(readLink(linkTo(Buffer.alloc(3 * largestLinkedScene)).slice(0, -8)), /too large/);
});
