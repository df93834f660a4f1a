// Joins the page's input to the window. SDL listens to the canvas for a mouse and to the page for
// keys, so fingers and on-screen keyboards reach it as the events that those would have sent.

const canvas = document.getElementById("canvas");

/** The calls of app/platform/browser_window.cpp. */
const windowInput = {};

function hasWebgl() {
  const context = document.createElement("canvas").getContext("webgl");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

/** Runs before SDL's own listener, which `keepFromSdl` then silences. */
function intercept(type, listener) {
  const filter = (event) => event.isTrusted && listener(event);
  addEventListener(type, filter, { capture: true, passive: false });
}

function keepFromSdl(event) {
  event.stopImmediatePropagation();
}

function takeOver(event) {
  keepFromSdl(event);
  if (event.cancelable) event.preventDefault();
}

function sendMouse(type, { x, y }, button = 0) {
  canvas.dispatchEvent(new MouseEvent(type, { clientX: x, clientY: y, button, bubbles: true }));
}

function followWheel() {
  intercept("wheel", (event) => {
    if (event.target !== canvas) return;
    // Ctrl and the wheel zoom the page, but over the box they are a touchpad's pinch.
    if (event.ctrlKey && !windowInput.isOnStage(event.clientX, event.clientY)) return keepFromSdl(event);
    takeOver(event);
    const notches = -event.deltaY / [100, 3, 1][event.deltaMode]; // from pixels, lines or pages
    windowInput.turnWheel(event.ctrlKey ? Math.max(-1, Math.min(5 * notches, 1)) : notches);
  });
}

let lastDensity = devicePixelRatio;

/** Called in each turn. SDL looks only on a resize, which a move to another screen does not bring. */
function followDensity() {
  if (lastDensity !== devicePixelRatio) dispatchEvent(new Event("resize"));
  lastDensity = devicePixelRatio;
  return lastDensity;
}

let isTouched = false;
const pageIsTouched = () => isTouched;

/** A browser lets sound start only within such an event. */
function followFirstTouch(program) {
  for (const type of ["mousedown", "keydown", "touchend"]) {
    intercept(type, () => {
      isTouched = true;
      program.SDL2?.audioContext?.resume();
    });
  }
}

/** Called as the window opens. */
function attachInput(program) {
  Object.assign(windowInput, {
    flush: program._input_flush,
    settle: program._input_settle,
    isOnStage: program._input_is_on_stage,
    gripPanel: program._input_grip_panel,
    scroll: program._input_scroll,
    turnWheel: program._input_turn_wheel,
    useFinger: program._input_use_finger,
    clipboard: () => program.ccall("input_clipboard", "string"),
    setClipboard: (text) => program.ccall("input_set_clipboard", null, ["string"], [text]),
  });
  program.createContext = () => canvas.getContext("2d"); // SDL asks for it when there is no WebGL
  window.ballpit.inspect = () => JSON.parse(program.ccall("inspect_window", "string"));

  // A browser takes the graphics from a tab that it has put aside, and gives them back only if asked.
  canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextrestored", () => program._display_renew());
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  followFirstTouch(program);
  intercept("mousedown", (event) => {
    if (event.target !== canvas) return;
    windowInput.useFinger(false);
    claimKeyboard();
  });
  // A drag goes on outside the page, or the frame that holds it.
  canvas.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse") canvas.setPointerCapture(event.pointerId);
  });
  followWheel();
  followControls(program);
  followKeys();
  followTextField();
  followFingers();
}
