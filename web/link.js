// What follows the "#" of a link: a built-in scene's name, or "scene=" and a scene's text, packed
// with zlib and written in base64url. This file needs no page, so that Node can test and fuzz it.

const longestLink = 1_000_000; // Firefox takes no address much longer
const largestLinkedScene = 8 * 2 ** 20;

const scenePrefix = "scene=";
// A stream unpacks all of a piece at once, and a byte can become 1,032.
const bytesAtOnce = 1024;

class LinkError extends Error {}

const damagedLink = () => new LinkError("This link is damaged. It may have been cut short when it was copied.");

function toBase64Url(bytes) {
  let letters = "";
  for (const byte of bytes) letters += String.fromCharCode(byte);
  return btoa(letters).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromBase64Url(text) {
  if (!/^[\w-]+$/.test(text) || text.length % 4 === 1) throw damagedLink();
  return Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
}

async function unpackLink(packed) {
  const { readable, writable } = new DecompressionStream("deflate");
  const reader = readable.getReader();
  const feed = async () => {
    const writer = writable.getWriter();
    for (let at = 0; at < packed.length; at += bytesAtOnce) await writer.write(packed.subarray(at, at + bytesAtOnce));
    await writer.close();
  };
  feed().catch(() => {}); // the reader gets the same error
  const pieces = [];
  for (let size = 0; size <= largestLinkedScene; size += pieces.at(-1).length) {
    const { done, value } = await reader.read().catch(() => {
      throw damagedLink();
    });
    if (done) return new Uint8Array(await new Blob(pieces).arrayBuffer());
    pieces.push(value);
  }
  reader.cancel().catch(() => {});
  throw new LinkError(`This link's scene is too large; the limit is ${largestLinkedScene / 2 ** 20} MiB unpacked.`);
}

/** Gives `{name}` or `{bytes}`, or rejects with a LinkError. */
async function readLink(fragment) {
  if (fragment.length > longestLink) {
    throw new LinkError(`This link is too long; the limit is ${longestLink.toLocaleString("en")} characters.`);
  }
  if (fragment.startsWith(scenePrefix)) return { bytes: await unpackLink(fromBase64Url(fragment.slice(scenePrefix.length))) };
  if (/^[\w-]{1,40}$/.test(fragment)) return { name: fragment };
  throw damagedLink();
}

/** Rejects with a LinkError if readLink() would refuse the result. */
async function writeLink(bytes) {
  if (bytes.length <= largestLinkedScene) {
    const packed = new Blob([bytes]).stream().pipeThrough(new CompressionStream("deflate"));
    const fragment = scenePrefix + toBase64Url(new Uint8Array(await new Response(packed).arrayBuffer()));
    if (fragment.length <= longestLink) return fragment;
  }
  throw new LinkError("This scene is too large for a link. Use Save as page.");
}
