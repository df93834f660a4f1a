// The compiled program. Its side of these calls is app/platform/browser_main.cpp.

const filesFolder = "/files";
let compiled;

/** `page` has the functions that the program calls. */
async function loadProgram(page) {
  const letters = atob(document.getElementById("program").textContent);
  const packed = new Uint8Array(letters.length);
  for (let i = 0; i < letters.length; ++i) packed[i] = letters.charCodeAt(i);
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const wasmBinary = await new Response(unpacked).arrayBuffer();
  compiled = await createBallpit({ wasmBinary, page, canvas: document.getElementById("canvas") });
  compiled.FS.mkdir(filesFolder);
  compiled.FS.chdir(filesFolder); // so that messages call a file by its bare name
}

/** Takes short strings and numbers, and returns text. Throws the program's errors. */
function callProgram(name, ...values) {
  const text = compiled.ccall(name, "string", values.map((value) => typeof value), values);
  if (text.startsWith("!")) throw new Error(text.slice(1));
  return text;
}

/** The program's own files, which are only in memory. */
function programFiles() {
  return compiled.FS;
}

function checkFileSize(name, size) {
  const most = Number(callProgram("largest_file_mib"));
  if (size > most * 2 ** 20) throw new Error(`${name} is too large; the limit in a browser is ${most} MiB`);
}

function tell(text) {
  callProgram("tell", text, 0);
}

function complain(error) {
  callProgram("tell", error.message, 1);
}
