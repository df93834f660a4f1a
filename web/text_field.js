// An unseen input element, which has the focus while a text box of the window is in use. Only such
// an element brings up an on-screen keyboard, composes accents, and reaches the clipboard everywhere.

const textField = document.createElement("input");
// Something for Backspace to remove, as an on-screen keyboard may tell of it in no other way.
const fieldPadding = " ".repeat(64);
let fieldText = fieldPadding;
let windowWantsText = false;

const isTyping = () => windowWantsText;

function resetTextField() {
  textField.value = fieldText = fieldPadding;
  textField.setSelectionRange(fieldText.length, fieldText.length);
}

/** SDL stops a press from moving the focus, so a page in a frame would never get it. */
function claimKeyboard() {
  (windowWantsText ? textField : (focusedControl ?? canvas)).focus({ preventScroll: true });
}

const windowHasKeyboard = () => document.hasFocus() && !document.querySelector("dialog[open]");

/** An on-screen keyboard shrinks what can be seen, and not the page. The window keeps above it. */
function coveredHeight() {
  if (!windowWantsText || !window.visualViewport) return 0;
  return Math.max(Math.round(innerHeight - visualViewport.height * visualViewport.scale), 0);
}

/** Called after each turn of the window. */
function followTyping(wanted) {
  if (wanted === windowWantsText) return;
  windowWantsText = wanted;
  textField.hidden = false;
  if (wanted) resetTextField();
  if (windowHasKeyboard()) claimKeyboard();
  textField.hidden = !wanted;
}

/** Call within a tap: a tablet shows its keyboard only then. */
function offerKeyboard() {
  if (!windowWantsText) return;
  textField.blur(); // the user may have put the keyboard away
  resetTextField();
  textField.focus();
}

/** A keyboard may rewrite what it has typed, so the window is sent the difference. */
function passOnTyping(event) {
  const [before, after] = [[...fieldText], [...textField.value]];
  let same = 0;
  while (same < before.length && before[same] === after[same]) ++same;
  for (let count = same; count < before.length; ++count) strikeKey("Backspace");
  for (const letter of after.slice(same)) dispatchEvent(new KeyboardEvent("keypress", { charCode: letter.codePointAt(0) }));
  fieldText = textField.value;
  if (!event.isComposing && fieldText.length < fieldPadding.length) resetTextField();
}

/** Safari copies only when something is selected. */
function allowClipboardEvent() {
  textField.select();
  setTimeout(resetTextField);
}

function copyFromWindow(event, code) {
  event.preventDefault();
  windowInput.setClipboard("");
  strikeWithControl(code);
  windowInput.settle();
  const text = windowInput.clipboard();
  if (text) event.clipboardData.setData("text/plain", text);
  resetTextField();
}

function followTextField() {
  const attributes = { autocapitalize: "off", autocomplete: "off", autocorrect: "off", spellcheck: "false",
    enterkeyhint: "done", tabindex: "-1", hidden: "", "aria-label": "The text box in use" };
  for (const [name, value] of Object.entries(attributes)) textField.setAttribute(name, value);
  // With smaller text, an iPhone would zoom in on it.
  textField.style.cssText = "position: fixed; left: 0; top: 0; width: 1em; font-size: 16px; opacity: 0; pointer-events: none";
  controlLayer.after(textField);
  window.visualViewport?.addEventListener("resize", () => windowInput.settle());

  textField.addEventListener("input", passOnTyping);
  textField.addEventListener("copy", (event) => copyFromWindow(event, "KeyC"));
  textField.addEventListener("cut", (event) => copyFromWindow(event, "KeyX"));
  textField.addEventListener("paste", (event) => {
    event.preventDefault();
    // It is passed on the program's stack, and no box holds more.
    windowInput.setClipboard(event.clipboardData.getData("text/plain").slice(0, 65536));
    strikeWithControl("KeyV");
    windowInput.settle();
    resetTextField();
  });
}
