// An unseen element over each thing that the canvas shows, for screen readers and for Tab. They
// come from ui/widgets/controls.hpp, and the window draws the focus.

const controlLayer = document.getElementById("controls");
const controlElements = new Map();
let focusedControl = null;
let controlsAreInPopup = false;

const spoken = ({ name, value }) => (value ? `${name}: ${value}` : name);

/** For each role: its tag, and what the element should hold. */
const elementRoles = {
  button: ["button", (it) => ({ text: spoken(it), "aria-pressed": it.isOn || null })],
  checkbox: ["button", (it) => ({ text: spoken(it), role: "checkbox", "aria-checked": it.isOn })],
  fold: ["button", (it) => ({ text: spoken(it), "aria-expanded": it.isOn })],
  slider: ["input", (it, steps) => ({ type: "range", max: steps, "aria-label": it.name, "aria-valuetext": it.value || null })],
  entry: ["input", (it) => ({ type: "text", inputmode: "none", "aria-label": it.name })],
  stage: ["div", (it) => ({ role: "application", tabindex: 0, "aria-label": spoken(it) })],
  heading: ["h2", (it) => ({ text: it.name })],
  text: ["p", (it) => ({ text: spoken(it) })],
  alert: ["p", (it) => ({ text: it.name, role: "alert" })],
  news: ["p", (it) => ({ text: it.name })],
  picture: ["div", (it) => ({ role: "img", "aria-label": it.name })],
};

function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null) element.removeAttribute(name);
    else if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, value);
  }
}

function updateElement(element, control, steps) {
  const { text = "", ...attributes } = elementRoles[control.role][1](control, steps);
  const { from, to } = control;
  setAttributes(element, {
    ...attributes,
    disabled: control.enabled ? null : "",
    "aria-description": control.help || null,
    style: `left: ${from.x}px; top: ${from.y}px; width: ${to.x - from.x}px; height: ${to.y - from.y}px`,
  });
  if (element.textContent !== text) element.textContent = text;
  if (element.tagName === "INPUT") element.value = control.role === "slider" ? control.step : control.value;
  element.control = control;
}

let spokenNews = [];
let newsTimer;
let pendingNews;

/** Once it has stood still for a moment, as a running figure would never be done. */
function speakNews(lines) {
  if (pendingNews === lines.join("\n")) return;
  pendingNews = lines.join("\n");
  clearTimeout(newsTimer);
  newsTimer = setTimeout(() => {
    document.getElementById("news").textContent = lines.filter((line) => line && !spokenNews.includes(line)).join(". ");
    spokenNews = lines;
  }, 400);
}

/** Called whenever any of it has changed. */
function showControls({ inPopup, focus, steps, controls }) {
  const hadKeyboard = windowHasKeyboard();
  let unnamed = 0;
  const wanted = new Map(controls.map((control) => [`${control.role} ${control.id || `#${++unnamed}`}`, control]));
  for (const [key, element] of controlElements) {
    if (wanted.has(key)) continue;
    element.remove();
    controlElements.delete(key);
  }
  const before = focusedControl;
  focusedControl = null;
  let next = controlLayer.firstElementChild;
  for (const [key, control] of wanted) {
    if (!controlElements.has(key)) controlElements.set(key, document.createElement(elementRoles[control.role][0]));
    const element = controlElements.get(key);
    updateElement(element, control, steps);
    if (element === next) next = next.nextElementSibling;
    else controlLayer.insertBefore(element, next);
    if (focus !== 0 && control.id === focus) focusedControl = element;
  }
  controlsAreInPopup = inPopup;
  if (!inPopup) speakNews(controls.filter(({ role }) => role === "news").map(({ name }) => name));
  const title = controls.find(({ role }) => role === "heading")?.name ?? "Menu";
  setAttributes(controlLayer, { role: inPopup ? "dialog" : null, "aria-modal": inPopup || null, "aria-label": inPopup ? title : null });
  if (focusedControl) textField.setAttribute("aria-label", spoken(focusedControl.control));
  if (hadKeyboard && (focusedControl !== before || document.activeElement === document.body)) claimKeyboard();
}

/** Keys go to the window, so these come from Tab or from a screen reader. */
function followControls(program) {
  const listen = (type, act) => controlLayer.addEventListener(type, ({ target }) => {
    if (!target.control?.id) return;
    act(target.control, target);
  });
  listen("focusin", ({ id }, element) => element !== focusedControl && program._work_control(id, false, 0));
  listen("click", ({ id, role }) => role !== "slider" && program._work_control(id, true, 0));
  listen("input", ({ id, role, step }, element) => role === "slider" && program._work_control(id, false, element.value - step));
}
