// The page's address: the scene that it names, and links to the present one.

// What messages call the scenes that come from these places.
const linkSource = "link";
const pageSource = "page";
let followsAddress = false;

const bareAddress = () => location.href.split("#")[0];

function openHomeScene() {
  if (sceneOfPage() === null) callProgram("open_scene", "classic");
  else openContent(pageSource, sceneOfPage());
}

/** Gives a function that opens what the address names, or throws what is wrong with it. */
async function readAddress() {
  if (location.hash === "") return openHomeScene;
  try {
    const { name, bytes } = await readLink(location.hash.slice(1));
    if (bytes) return () => openContent(linkSource, bytes);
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
    try {
      if (hash === location.hash) open();
    } catch (error) {
      complain(error);
    }
  });
}

/** Changes the address, or the state that goes with it, without following it. */
function replaceAddress({ state = history.state, fragment }) {
  try {
    history.replaceState(state, "", fragment === undefined ? undefined : bareAddress() + (fragment && `#${fragment}`));
  } catch {
    // Some frames have no address of their own.
  }
}

/** Keeps the address from naming a scene that is no longer open. */
function noteSource(source) {
  if (!followsAddress || source === linkSource) return;
  const isHome = source === "classic" && location.hash === "" && sceneOfPage() === null;
  const isBuiltIn = callProgram("builtin_names").split(" ").includes(source);
  replaceAddress({ fragment: isBuiltIn && !isHome ? source : "" });
}

async function offerLink(link) {
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    const field = showDialog("link-dialog").querySelector("textarea");
    field.value = link;
    field.select();
    return;
  }
  const isLocal = location.protocol === "file:";
  tell(`Copied the link.${isLocal ? " It leads to a file on this computer; for other people, use Save as page." : ""}`);
}

function copyLink(sceneBytes) {
  writeLink(sceneBytes).then((fragment) => offerLink(`${bareAddress()}#${fragment}`), complain);
}
