// Tells a browser that cannot run the program so. It is a script of its own, in old JavaScript, as
// such a browser may not even parse the others.
/* eslint-disable no-var */
(function () {
  function compiles(body) {
    var header = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
    var oneFunction = [1, 4, 1, 0x60, 0, 0, 3, 2, 1, 0, 10, body.length + 4, 1, body.length + 2, 0];
    return WebAssembly.validate(new Uint8Array(header.concat(oneFunction, body, [0x0b])));
  }

  function lacking() {
    if (typeof WebAssembly !== "object") return "WebAssembly";
    if (!compiles([0x41, 0, 0xfd, 0x0f, 0x1a])) return "WebAssembly's SIMD"; // i8x16.splat(0)
    if (!compiles([0x06, 0x40, 0x19, 0x0b])) return "WebAssembly's exceptions"; // try, catch_all
    if (typeof DecompressionStream !== "function") return "DecompressionStream";
    return "";
  }

  var lacks = lacking();
  if (!lacks) return;
  var text = document.getElementById("cover-text");
  text.className = "unsupported";
  text.textContent = "This browser cannot run Ballpit, as it lacks " + lacks +
    " or has it turned off. Use a Chrome, Edge, Firefox or Safari from mid-2023 or later.";
})();
