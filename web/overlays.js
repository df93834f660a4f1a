// The little that is shown in HTML and not by the program.

/** Covers the page with a last message. */
function showCover(text) {
  document.getElementById("cover-text").textContent = text;
  document.getElementById("cover").hidden = false;
}

function hideCover() {
  document.getElementById("cover").hidden = true;
}

/** For screen readers, which cannot read the canvas. */
function announce(text) {
  document.getElementById("spoken").textContent = text;
}

function showDialog(id) {
  const dialog = document.getElementById(id);
  dialog.querySelector(":scope > button").onclick = () => dialog.close();
  // Or the program would take them for its shortcuts.
  dialog.onkeydown = dialog.onkeypress = dialog.oncopy = (event) => event.stopPropagation();
  if (!dialog.open) dialog.showModal();
  return dialog;
}
