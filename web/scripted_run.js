// ballpit.run(), for other programs and the browser's console.

const mostFrames = 1e12; // as on the command line
const scriptedSource = "scene";
let lastRun = Promise.resolve();

/** Lets the page breathe. A timer would be slowed in a hidden tab. */
function nextTask() {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

function beginRun(scene, frames) {
  if (typeof scene !== "string") throw new TypeError("the scene must be a built-in name or a scene's text");
  if (!Number.isInteger(frames) || frames < 0 || frames > mostFrames) {
    throw new RangeError(`frames must be a whole number from 0 to ${mostFrames.toLocaleString("en")}`);
  }
  if (/^[^\n=[]{0,100}$/.test(scene)) {
    callProgram("check_builtin", scene);
    callProgram("begin_run", scene, frames);
    return;
  }
  const bytes = new TextEncoder().encode(scene);
  checkFileSize("the scene", bytes.length);
  programFiles().writeFile(scriptedSource, bytes);
  try {
    callProgram("begin_run", scriptedSource, frames);
  } finally {
    programFiles().unlink(scriptedSource);
  }
}

/** Gives the object that `run --json` prints. Calls take their turns. */
function runScene(scene, frames) {
  const result = lastRun.then(async () => {
    beginRun(scene, frames);
    for (;;) {
      const json = callProgram("continue_run");
      if (json !== "") return JSON.parse(json);
      await nextTask();
    }
  });
  lastRun = result.catch(() => {});
  return result;
}
