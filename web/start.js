// Unpacks the program and starts it.
async function start() {
  const packed = Uint8Array.from(atob(document.getElementById("program").textContent), (letter) => letter.charCodeAt(0));
  const wasmBinary = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  const program = await createBallpit({ wasmBinary, canvas: document.getElementById("canvas") });
  const call = (name, types, values) => {
    const text = program.ccall(name, "string", types, values);
    if (text.startsWith("!")) throw new Error(text.slice(1));
    return text;
  };
  call("open_window", ["string"], ["classic"]);
  return call;
}

const started = start();
window.ballpit = {
  run: async (scene, frames) => JSON.parse((await started)("run_scene", ["string", "number"], [scene, frames])),
};
