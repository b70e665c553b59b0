// Fetches the engine and compiles it. examples/site/src/unpack.rs says why it is packed.

/** @typedef {{memory: WebAssembly.Memory, buffer: (length: number) => number, unpack: () => number}} Unpacker */

/**
 * Not by streaming, which needs the host to name the file's type.
 * @param {string} name
 */
const bytesOf = async (name) => (await fetch(new URL(name, import.meta.url))).arrayBuffer();

/** All that a worker needs, so that a page which has loaded needs no network. */
export async function loadEngine() {
  const [script, packed, { instance }] = await Promise.all([
    bytesOf("worker.js"),
    bytesOf("engine.bin"),
    bytesOf("unpack.wasm").then((bytes) => WebAssembly.instantiate(bytes)),
  ]);
  const { memory, buffer, unpack } = /** @type {Unpacker} */ (instance.exports);
  /** @param {number} length */
  const view = (length) => {
    // This may grow the memory, which replaces its buffer.
    const start = buffer(length);
    return new Uint8Array(memory.buffer, start, length);
  };
  view(packed.byteLength).set(new Uint8Array(packed));
  const module = await WebAssembly.compile(view(unpack()));
  return { module, script: URL.createObjectURL(new Blob([script], { type: "text/javascript" })) };
}
