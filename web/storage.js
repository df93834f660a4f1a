// Mirrors the program's state folder in localStorage.
//
// Each load of the page keeps its unsaved work under a key of its own, and holds a lock of that
// name. The key is also in history.state, where a reload finds it, and so is work that cannot be
// stored. Other work that is not locked was left by a closed tab, and the window offers it.

const stateFolder = "/state";

const preferencesPath = `${stateFolder}/preferences.txt`;
const foundWorkPath = `${stateFolder}/unsaved-0.toml`;
const preferencesKey = "ballpit preferences";
const workPrefix = "ballpit work ";
const ownWorkKey = `${workPrefix}${Date.now()} ${Math.random()}`;

let foundWorkKey;
let ownWork = null;
let ownWorkIsStored = true;

function store(key, text) {
  try {
    if (text === null) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
  } catch (error) {
    if (text === null) return;
    const isFull = error.name === "QuotaExceededError";
    throw new Error(isFull ? "the browser's storage is full (File > Kept copies can free some)" : "the browser lets this page store nothing", { cause: error });
  }
}

function allStored() {
  try {
    return { ...localStorage };
  } catch {
    return {}; // the user is told when there is something to keep
  }
}

const workForReload = () => ({ key: ownWorkKey, text: ownWorkIsStored ? null : ownWork });

function storeOwnWork(text) {
  const wasStored = ownWorkIsStored;
  ownWork = text;
  ownWorkIsStored = false;
  try {
    store(ownWorkKey, text);
    ownWorkIsStored = true;
  } finally {
    if (followsAddress && !(wasStored && ownWorkIsStored)) renewAddress();
  }
}

/** The program has written or removed this file. */
function persist(path) {
  const files = programFiles();
  const text = files.analyzePath(path).exists ? files.readFile(path, { encoding: "utf8" }) : null;
  if (path === preferencesPath) store(preferencesKey, text);
  else if (path !== foundWorkPath) storeOwnWork(text);
  else if (foundWorkKey) store(foundWorkKey, text);
}

async function keysInUse() {
  try {
    navigator.locks.request(ownWorkKey, () => new Promise(() => {})).catch(() => {});
    return (await navigator.locks.query()).held.map((lock) => lock.name);
  } catch {
    return []; // plain HTTP has no locks, so an open tab's work is offered too
  }
}

/** Fills the state folder. Returns whether the work in it is this tab's, from before a reload. */
async function restoreState() {
  const files = programFiles();
  files.mkdir(stateFolder);
  const inUse = await keysInUse();
  const stored = allStored();
  if (preferencesKey in stored) files.writeFile(preferencesPath, stored[preferencesKey]);
  const earlier = history.state?.work ?? workInFrameName();
  const earlierWork = earlier?.text ?? stored[earlier?.key];
  if (earlierWork) {
    files.writeFile(foundWorkPath, earlierWork);
    // There may be no room for two copies. If this tab is a duplicate, the other stores its own again.
    store(earlier.key, null);
    storeAgain(earlierWork);
    return true;
  }
  foundWorkKey = Object.keys(stored).filter((key) => key.startsWith(workPrefix) && !inUse.includes(key)).sort().at(-1);
  if (foundWorkKey) files.writeFile(foundWorkPath, stored[foundWorkKey]);
  return false;
}

function storeAgain(text) {
  try {
    storeOwnWork(text);
  } catch {
    // The program is told at its next attempt, and leaving the page asks first.
  }
}

/** `isRunning` tells whether the window can still be asked for its latest work. */
function guardWork(isRunning) {
  replaceAddress({ ...history.state, work: workForReload() }, location.hash.slice(1));
  addEventListener("storage", (event) => {
    if (event.key === ownWorkKey && event.newValue === null && ownWork !== null) storeAgain(ownWork);
  });

  const keepNow = () => {
    if (isRunning()) callProgram("keep_work");
  };
  addEventListener("beforeunload", (event) => {
    keepNow();
    if (!ownWorkIsStored) event.preventDefault();
  });
  // A tablet may end a hidden page with no further event.
  addEventListener("pagehide", keepNow);
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) keepNow();
  });
}
