// Shares the keyboard between the window and the browser. Left alone, SDL would take every key.

const isApple = /^(Mac|iP)/.test(navigator.platform);
const keyCodes = { Backspace: 8, Enter: 13, ControlLeft: 17, KeyC: 67, KeyV: 86, KeyX: 88 };

function sendKey(type, code, keyCode = keyCodes[code]) {
  dispatchEvent(new KeyboardEvent(type, { code, keyCode }));
}

function strikeKey(code, keyCode) {
  sendKey("keydown", code, keyCode);
  sendKey("keyup", code, keyCode);
}

let controlIsHeld = false;

function holdControl(held) {
  controlIsHeld = held;
  sendKey(held ? "keydown" : "keyup", "ControlLeft");
}

/** Whole, as a Mac never reports the release of a key that was pressed with Cmd. */
function strikeWithControl(code, keyCode) {
  const wasHeld = controlIsHeld;
  if (!wasHeld) holdControl(true);
  strikeKey(code, keyCode);
  if (!wasHeld) holdControl(false);
}

/** The Latin letter of a key, on any layout. */
const letterOf = (event) => (event.keyCode >= 65 && event.keyCode <= 90 ? String.fromCharCode(event.keyCode) : null);
const isControlKey = (event) => event.key === "Control" || (isApple && event.key === "Meta");
const hasControl = (event) => event.ctrlKey || (isApple && event.metaKey);
const isForWindow = (event) => [canvas, textField, document.body].includes(event.target) || controlLayer.contains(event.target);

/** With Ctrl. Those of ui/tools/shortcuts.cpp that a browser can give up, and those of a text box. */
function isWindowShortcut(event) {
  if (isTyping() && /^(Arrow|Home|End|Backspace|Delete|Enter)/.test(event.key)) return true;
  return (event.shiftKey ? "SZ" : "ACDGOPSVXYZ").includes(letterOf(event));
}

function isBrowserKey(event) {
  if (event.altKey || event.metaKey || event.isComposing || event.key === "Meta") return true;
  // From one control to the next the browser moves the focus, so that there is a way out of the
  // page. A dialog has none.
  if (event.key === "Tab") return !isTyping() && !controlsAreInPopup && event.target !== canvas;
  return event.key !== "F1" && /^F\d+$/.test(event.key);
}

function onKeyDown(event) {
  if (!isForWindow(event)) return keepFromSdl(event);
  if (event.key === "Shift") return;
  if (isControlKey(event) || event.key === "AltGraph") {
    keepFromSdl(event);
    // Windows begins AltGr with a press of Ctrl.
    if (!event.repeat) holdControl(isControlKey(event));
  } else if (hasControl(event) && !event.altKey) {
    keepFromSdl(event);
    if (isTyping() && !event.shiftKey && "CVX".includes(letterOf(event))) return allowClipboardEvent();
    if (!isWindowShortcut(event)) return;
    event.preventDefault();
    if (!event.repeat || isTyping() || letterOf(event) === "Z") strikeWithControl(event.code, event.keyCode);
  } else if (isBrowserKey(event)) {
    keepFromSdl(event);
  } else if (event.key === "Enter" && event.target === textField) {
    takeOver(event); // an on-screen key may have no place, without which SDL ignores it
    strikeKey("Enter");
  } else if (event.target.control && /^(Enter| |Arrow.*|Home|End|Page.*|ContextMenu)$/.test(event.key)) {
    event.preventDefault(); // the window acts on it, so the element must not
  }
}

function followKeys() {
  intercept("keydown", onKeyDown);
  intercept("keyup", (event) => {
    if (isControlKey(event)) holdControl(false);
    // Space presses a dialog's button on its release, which SDL would prevent.
    if (isControlKey(event) || event.key === "Alt" || (event.key === " " && !isForWindow(event))) keepFromSdl(event);
  });
  intercept("keypress", (event) => {
    if (!isForWindow(event) || event.metaKey || (event.ctrlKey && !event.altKey)) keepFromSdl(event);
  });
  addEventListener("blur", () => (controlIsHeld = false)); // as SDL lets go of every key
}
