// Joins the program to the page, and starts it.

let windowIsRunning = false;

function stopWindow(why) {
  windowIsRunning = false;
  replaceAddress({}, ""); // or a reload would walk into the same trouble
  showCover(`Ballpit has stopped: ${why}. Reload the page to start again. Any unsaved work that could be kept will be offered.`);
}

/** What app/platform/browser.cpp calls, with a text and some bytes. */
const pageCalls = {
  announce,
  copyLink,
  download,
  noteSource,
  persist,
  pickFile,
  savePage,
  saveScene,
  showCopies,
  showLicences: () => showDialog("licences-dialog"),
  stop: stopWindow,
};

async function loadIfSupported() {
  const unsupported = document.querySelector("#cover-text.unsupported");
  if (unsupported) throw new Error(unsupported.textContent);
  await loadProgram(pageCalls);
}

async function openWindow() {
  const [isReload, openAddressed] = await Promise.all([restoreState(), readAddress()]);
  callProgram("open_window", stateFolder);
  windowIsRunning = true;
  try {
    if (isReload) callProgram("recover_work");
    else openAddressed();
  } catch (error) {
    openHomeScene();
    complain(error);
  }
  followAddress();
  guardWork(() => windowIsRunning);
  acceptDrops();
  addEventListener("error", (event) => {
    if (event.error instanceof WebAssembly.RuntimeError) stopWindow(event.error.message);
  });
  requestAnimationFrame(hideCover);
}

const programLoaded = loadIfSupported();
const windowOpened = programLoaded.then(openWindow).catch((error) => {
  if (!document.querySelector("#cover-text.unsupported")) showCover(`Ballpit cannot start in this browser: ${error.message}`);
});

window.ballpit = {
  async run(scene, frames) {
    await Promise.all([programLoaded, windowOpened]);
    return runScene(scene, frames);
  },
};
