// A copy of this page with a scene in it.

// This file comes first in the page, so nothing has been changed yet.
const pristinePage = document.documentElement.cloneNode(true);

/** The text of the scene that this page was saved with, or null. */
function sceneOfPage() {
  return JSON.parse(document.getElementById("scene").textContent);
}

function savePage(name, sceneBytes) {
  checkFileSize("The scene", sceneBytes.length);
  const copy = pristinePage.cloneNode(true);
  // With no "<" left, nothing in the scene can end its element or start a comment.
  copy.querySelector("#scene").textContent = JSON.stringify(new TextDecoder().decode(sceneBytes)).replaceAll("<", "\\u003c");
  download(name, `<!doctype html>\n${copy.outerHTML}`);
}
