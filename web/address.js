// The page's address: the scene that it names, and links to the present one.

// What messages call the scenes that come from these places.
const linkSource = "link";
const pageSource = "page";
let followsAddress = false;
let scenesOpened = 0;

// How to open the present scene again: by the address's `fragment`, or else from a `file` that goes
// with the address in the tab's history. A file with no bytes stands for a new scene.
let placeOfScene = { fragment: "" };
let offeredScene; // its source and place, while the window may still be asking about unsaved work

const isSandboxedFrame = window !== top && origin === "null";
const givenName = window.name.includes("\n") ? "" : window.name;

const bareAddress = () => location.href.split("#")[0];

function openHomeScene() {
  if (sceneOfPage() === null) callProgram("open_scene", "classic");
  else openContent(pageSource, sceneOfPage(), { fragment: "" });
}

/** Gives a function that opens what the address names, or throws what is wrong with it. */
async function readAddress() {
  const fragment = location.hash.slice(1);
  const file = history.state?.file;
  if (fragment === "" && file) return () => (file.bytes ? openContent(file.name, file.bytes) : callProgram("new_scene"));
  if (fragment === "") return openHomeScene;
  try {
    const { name, bytes } = await readLink(fragment);
    if (bytes) return () => openContent(linkSource, bytes, { fragment });
    callProgram("check_builtin", name);
    return () => callProgram("open_scene", name);
  } catch (error) {
    return () => {
      throw error;
    };
  }
}

function followAddress() {
  followsAddress = true;
  addEventListener("hashchange", async () => {
    const { hash } = location;
    const open = await readAddress();
    if (hash !== location.hash) return;
    renewAddress(); // the user may yet cancel
    try {
      open();
    } catch (error) {
      complain(error);
    }
  });
}

/** Changes the address, without following it. Some frames have none, and no history takes a huge file. */
function replaceAddress(state, fragment) {
  const attempts = [
    () => history.replaceState({ work: state.work }, ""),
    () => history.replaceState(state, ""),
    () => history.replaceState(history.state, "", bareAddress() + (fragment && `#${fragment}`)),
  ];
  for (const attempt of attempts) {
    try {
      attempt();
    } catch {
      // The others may still work.
    }
  }
  if (!isSandboxedFrame) return;
  if (state.work?.text) window.name = `${location.href}\n${state.work.text}`;
  else if (window.name.includes("\n")) window.name = givenName;
}

/** The unsaved work from before a reload, which empties a sandboxed frame's history but leaves its name. */
function workInFrameName() {
  const start = `${location.href}\n`;
  return isSandboxedFrame && window.name.startsWith(start) ? { text: window.name.slice(start.length) } : undefined;
}

/** Has a reload come back to what is open now. */
function renewAddress(place = placeOfScene) {
  placeOfScene = place;
  replaceAddress({ file: place.file, work: workForReload() }, place.fragment ?? "");
}

/** The program has opened this built-in name or file. */
function noteSource(source) {
  if (!followsAddress) return;
  ++scenesOpened;
  if (source === offeredScene?.source) return renewAddress(offeredScene.place);
  if (source === "") return renewAddress({ file: {} });
  const isHome = source === "classic" && location.hash === "" && sceneOfPage() === null;
  renewAddress({ fragment: isHome ? "" : source });
}

/** Puts its file in the place of the last one that was offered. */
function offerScene(source, bytes, place) {
  if (offeredScene) programFiles().unlink(offeredScene.source);
  offeredScene = undefined;
  programFiles().writeFile(source, bytes);
  offeredScene = { source, place };
}

async function offerLink(link, remark) {
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    const field = showDialog("link-dialog").querySelector("textarea");
    field.value = link;
    field.select();
    if (remark) tell(remark.trim());
    return;
  }
  const isLocal = location.protocol === "file:";
  tell(`Copied the link.${isLocal ? " It leads to a file on this computer; for other people, use Save as page." : ""}${remark}`);
}

function copyLink(remark, sceneBytes) {
  writeLink(sceneBytes).then((fragment) => offerLink(`${bareAddress()}#${fragment}`, remark), complain);
}
