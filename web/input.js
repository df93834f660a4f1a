// Joins the page's input to the window. SDL listens to the canvas for a mouse and to the page for
// keys, so fingers and on-screen keyboards reach it as the events that those would have sent.

function hasWebgl() {
  const context = document.createElement("canvas").getContext("webgl");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

// Called once the window is open.
function attachInput(program) {
  window.ballpit.inspect = () => JSON.parse(program.ccall("inspect_window", "string"));
}

function followTyping() {}
