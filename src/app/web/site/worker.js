// Runs the engine for site/connection.js. The build puts wasm-bindgen's script before this one.

/* global wasm_bindgen */

/** @type {Promise<{memory: WebAssembly.Memory}>} */
let engine;

// The first message brings the engine, and each other a question. The engine posts its answer's lines itself.
onmessage = async ({ data: { module, route, question, seconds, bytes } }) => {
  if (module) return void (engine = wasm_bindgen({ module_or_path: module }));
  try {
    const { memory } = await engine;
    wasm_bindgen.answer(route, question, seconds, bytes);
    postMessage({ bytes: memory.buffer.byteLength });
  } catch (error) {
    postMessage({ crash: true, isOfStack: /stack|recursion/.test(`${error}`) });
  }
};
