// Turns fingers into what a mouse would do. A gesture is an object with `move` and `lift`, and
// gives way to another once it is clear what the fingers mean.

const fingerSlop = 8; // px that a resting finger may wander
const secondFingerMs = 90; // the box waits this long, in case a pinch is coming
const longPressMs = 500;
const [leftButton, middleButton, rightButton] = [0, 1, 2];
const zoomPerNotch = 1.2; // as in ui/stage/stage.cpp

let gesture = null;
let gestureTimer;

function become(next) {
  clearTimeout(gestureTimer);
  gesture = next;
}

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** Dear ImGui must have seen the pointer over a control before it takes a press there. */
function pressAt(point, button) {
  sendMouse("mouseenter", point);
  windowInput.flush();
  sendMouse("mousedown", point, button);
}

/** A last move that came in one turn with the release would be lost. */
function releaseAt(point, button) {
  windowInput.flush();
  sendMouse("mouseup", point, button);
}

/** Until every finger has gone. */
const spentGesture = { move() {}, lift() {} };

function dragGesture(start, onStage) {
  let last = start;
  let hasMoved = false;
  pressAt(start, leftButton);
  windowInput.flush();
  return {
    onStage,
    move([point]) {
      hasMoved ||= distance(point, start) > fingerSlop;
      if (hasMoved) sendMouse("mousemove", (last = point));
    },
    lift: () => releaseAt(last, leftButton),
  };
}

function scrollGesture(start) {
  let last = start;
  return {
    move([point]) {
      // In whole pixels, as the panel would drop the rest.
      windowInput.scroll(Math.round(last.y) - Math.round(point.y));
      last = point;
    },
    lift() {},
  };
}

function pinchGesture(fingers) {
  const middleOf = ([a, b]) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
  const spanOf = ([a, b]) => Math.max(distance(a, b), 1);
  let last = fingers;
  pressAt(middleOf(fingers), middleButton);
  windowInput.settle();
  return {
    move(now) {
      sendMouse("mousemove", middleOf(now));
      windowInput.turnWheel(Math.log(spanOf(now) / spanOf(last)) / Math.log(zoomPerNotch));
      last = now;
    },
    lift: () => releaseAt(middleOf(last), middleButton),
  };
}

/** A right click. The pointer stays, so a control with no menu shows its tip. */
function longPress(point) {
  pressAt(point, rightButton);
  releaseAt(point, rightButton);
  become(spentGesture);
}

/** One finger, which has yet to move or to lift. */
function beginGesture(start) {
  const onStage = Boolean(windowInput.isOnStage(start.x, start.y));
  become({
    onStage,
    move(fingers) {
      const [point] = fingers;
      if (distance(point, start) <= fingerSlop) return;
      const isUpright = Math.abs(point.y - start.y) > Math.abs(point.x - start.x);
      const scrolls = isUpright && windowInput.gripPanel(start.x, start.y);
      become(scrolls ? scrollGesture(start) : dragGesture(start, onStage));
      gesture.move(fingers);
    },
    tap: () => become(dragGesture(start, onStage)),
    lift() {},
  });
  gestureTimer = onStage ? setTimeout(gesture.tap, secondFingerMs) : setTimeout(longPress, longPressMs, start);
}

function endGesture(event) {
  if (event.type === "touchend") gesture.tap?.();
  gesture.lift();
  become(null);
  // Within the tap, as a keyboard or a file picker may open only then.
  windowInput.settle();
  const { clientX: x, clientY: y } = event.changedTouches[0];
  offerKeyboard();
  sendMouse("mouseleave", { x, y });
}

function onTouch(event) {
  if (event.target !== canvas) return;
  takeOver(event);
  const fingers = [...event.targetTouches].map((touch) => ({ x: touch.clientX, y: touch.clientY }));
  if (event.type === "touchmove") return gesture?.move(fingers);
  if (fingers.length === 0) return gesture && endGesture(event);
  if (!gesture) {
    windowInput.useFinger(true);
    if (!isTyping()) claimKeyboard();
    beginGesture(fingers[0]);
    if (fingers.length === 1) return;
  }
  gesture.lift();
  become(fingers.length === 2 && gesture.onStage ? pinchGesture(fingers) : spentGesture);
}

function followFingers() {
  for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"]) intercept(type, onTouch);
}
