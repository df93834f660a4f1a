// Feeds mutated links to web/link.js, with zlib's own one-shot unpacking as the reference.
// Usage: node fuzz_link.js SECONDS [SEED]. A link that fails is written to link-failure.txt.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { deflateSync, inflateSync } from "node:zlib";
import { LinkError, largestLinkedScene, longestLink, readLink, writeLink } from "../web/link_reader.js";

const seconds = Number(process.argv[2] ?? 600);
const seed = Number(process.argv[3] ?? Date.now() % 2 ** 31);
const slowestMs = 5000;

let state = seed || 1;
function below(count) {
  state ^= state << 13;
  state ^= state >>> 17;
  state ^= state << 5;
  return (state >>> 0) % count;
}
const oneOf = (things) => things[below(things.length)];

const folder = new URL("../../scenes/", import.meta.url);
const scenes = readdirSync(folder).map((name) => readFileSync(new URL(name, folder)));
const huge = [0, 1, 100 * 2 ** 20].map((extra) => deflateSync(Buffer.alloc(largestLinkedScene + extra, "#")));
const oddments = ["%", "%00", "=", "#", "+", "/", " ", "\n", "\0", "é", "\ud800", "scene=", "A".repeat(longestLink)];

function mutated(bytes) {
  for (let changes = below(4); changes > 0; --changes) {
    const at = below(oneOf([4, bytes.length + 1, bytes.length + 1]));
    const from = below(bytes.length + 1);
    const [inserted, removed] = oneOf([
      [[bytes[at] ^ (1 << below(8))], 1],
      [[below(256)], below(2)],
      [[], below(20)],
      [[], bytes.length],
      [bytes.subarray(from, from + below(200)), 0],
    ]);
    bytes = Buffer.concat([bytes.subarray(0, at), Buffer.from(inserted), bytes.subarray(at + removed)]);
  }
  return bytes;
}

async function nextLink() {
  const text = mutated(oneOf(scenes));
  const kind = below(200);
  if (kind < 10) return { link: await writeLink(text), text };
  if (kind < 20) return { link: mutated(Buffer.from("towers")).toString("latin1") };
  const packed = kind === 20 ? oneOf(huge) : deflateSync(text, { level: below(10), strategy: below(5) });
  const link = `scene=${mutated(packed).toString("base64url")}`;
  const at = below(link.length);
  return { link: kind < 160 ? link : link.slice(0, at) + oneOf(oddments) + link.slice(at + below(3)) };
}

// Gives the bytes, and whether anything trails them, which browsers refuse and Node.js may not.
function reference(link) {
  const letters = /^scene=([\w-]*)$/.exec(link)?.[1];
  if (!letters || letters.length % 4 === 1 || link.length > longestLink) return {};
  const packed = Buffer.from(letters, "base64url");
  try {
    const { buffer, engine } = inflateSync(packed, { maxOutputLength: largestLinkedScene, info: true });
    return { bytes: buffer, trails: engine.bytesWritten < packed.length };
  } catch {
    return {};
  }
}

async function outcomeOf({ link, text }) {
  let timer;
  const tooSlow = new Promise((resolve) => (timer = setTimeout(resolve, slowestMs, new Error("too slow"))));
  const result = await Promise.race([readLink(link).catch((error) => error), tooSlow]);
  clearTimeout(timer);
  const { bytes, trails } = reference(link);
  if (text) assert(text.equals(bytes), "a written link does not hold its scene");
  if (result instanceof LinkError) {
    assert(!bytes || trails, `a whole link was refused: ${result.message}`);
    return "refused";
  }
  if (result instanceof Error) throw result;
  if (result.name) assert.match(result.name, /^[\w-]{1,40}$/);
  else assert(bytes?.equals(result.bytes), "a link gave the wrong bytes");
  return "read";
}

const counts = { read: 0, refused: 0 };
for (const end = Date.now() + 1000 * seconds; Date.now() < end; ) {
  const input = await nextLink();
  try {
    ++counts[await outcomeOf(input)];
  } catch (error) {
    writeFileSync("link-failure.txt", input.link);
    console.error(error, `\nFailed with the seed ${seed}. The link is in link-failure.txt.`);
    process.exit(1);
  }
}
console.error(`Done with the seed ${seed}: ${counts.read} links read and ${counts.refused} refused.`);
