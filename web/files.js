// The browser's own files: picked, dropped and downloaded.

/** Has the window open this content, once it has asked about unsaved work. */
function openContent(name, bytes, place = { file: { name, bytes } }) {
  offerScene(name, bytes, place);
  callProgram("open_scene", name);
}

/** A bare word might be taken for a built-in scene. */
const fileNameFor = (name) => (name.includes(".") ? name : `./${name}`);

async function openFile(file) {
  try {
    checkFileSize(file.name, file.size);
    const bytes = await file.arrayBuffer().catch(() => {
      throw new Error(`${file.name} cannot be read; is it a folder?`);
    });
    openContent(fileNameFor(file.name), new Uint8Array(bytes));
  } catch (error) {
    complain(error);
  }
}

function pickFile() {
  const picker = document.getElementById("picker");
  picker.value = ""; // or the same file could not be picked twice
  picker.onchange = () => {
    document.getElementById("open-dialog").close();
    if (picker.files.length > 0) openFile(picker.files[0]);
  };
  try {
    picker.showPicker();
  } catch {
    showDialog("open-dialog"); // the browser wants a click on the picker itself
  }
}

function acceptDrops() {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (hasFiles(event)) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    if (event.dataTransfer.files.length > 0) openFile(event.dataTransfer.files[0]);
  });
}

function download(name, content) {
  const anchor = document.createElement("a");
  // With a type that it knows, a browser may add an ending of its own to the name.
  anchor.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  anchor.download = name;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}
