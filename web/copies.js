// Saving a scene. A page is never told whether a download has arrived, and a frame may forbid them
// in silence. So a copy stays in localStorage until the user deletes it.

const copyPrefix = "ballpit copy ";
const pageLoadedAt = Date.now();

/** Shows a scene's text, for where it cannot be downloaded. */
function offerText(name, text) {
  const dialog = showDialog("text-dialog");
  dialog.querySelector("h2").textContent = `If ${name} did not arrive, copy this text into a file of that name`;
  const field = dialog.querySelector("textarea");
  field.value = text;
  field.select();
}

function saveScene(name, bytes) {
  const text = new TextDecoder().decode(bytes);
  download(name, bytes);
  if (window !== top) offerText(name, text);
  try {
    // Two scenes that are saved under one name each keep their copy.
    store(`${copyPrefix}${pageLoadedAt} ${scenesOpened} ${name}`, JSON.stringify({ name, text, time: Date.now() }));
  } catch (error) {
    throw new Error(`${name} was sent to the browser's downloads. It still counts as unsaved, for no copy can be kept: ${error.message}`, { cause: error });
  }
  renewAddress({ file: { name: fileNameFor(name), bytes } });
}

function buttonFor(textContent, onclick) {
  return Object.assign(document.createElement("button"), { textContent, onclick });
}

function rowForCopy(key, { name, text, time }, dialog) {
  const row = document.createElement("li");
  row.appendChild(document.createElement("span")).textContent = `${name}, ${new Date(time).toLocaleString()}`;
  const actions = {
    Open: () => (dialog.close(), openContent(fileNameFor(name), text)),
    Text: () => offerText(name, text),
    Delete: () => {
      const kept = [...row.children];
      const undo = buttonFor("Undo", () => {
        store(key, JSON.stringify({ name, text, time }));
        row.replaceChildren(...kept);
      });
      store(key, null);
      row.replaceChildren(Object.assign(document.createElement("span"), { textContent: `${name} is deleted` }), undo);
    },
  };
  row.append(...Object.entries(actions).map(([label, action]) => buttonFor(label, action)));
  return row;
}

function showCopies() {
  const copies = Object.entries(allStored()).filter(([key]) => key.startsWith(copyPrefix))
    .map(([key, value]) => [key, JSON.parse(value)]).sort(([, a], [, b]) => b.time - a.time);
  const dialog = showDialog("copies-dialog");
  dialog.querySelector("ul").replaceChildren(...copies.map(([key, copy]) => rowForCopy(key, copy, dialog)));
}
