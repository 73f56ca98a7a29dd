// Guessing the encoding of a file with chardetng. Its Python binding has no wheel for Pyodide.

/** Return a stand-in for `chardetng_py.detect`. @param {ArrayBuffer} code of npm's chardetng-wasm */
export async function encodingDetector(code) {
  const imports = { "./chardetng_wasm_bg.js": { __wbindgen_throw() {} } };
  const wasm = /** @type {any} */ ((await WebAssembly.instantiate(code, imports)).instance.exports);
  const answer = wasm.__wbindgen_malloc(8); // for the address and the length of the name
  return (/** @type {{toJs: () => Uint8Array}} */ data) => {
    const bytes = data.toJs();
    const input = wasm.__wbindgen_malloc(bytes.length);
    new Uint8Array(wasm.memory.buffer).set(bytes, input);
    wasm.detect(answer, input, bytes.length);
    const [start, length] = new Int32Array(wasm.memory.buffer.slice(answer, answer + 8));
    return new TextDecoder().decode(new Uint8Array(wasm.memory.buffer, start, length));
  };
}
