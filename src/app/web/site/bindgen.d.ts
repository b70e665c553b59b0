/** What wasm-bindgen writes for src/app/api/worker.rs. */
declare const wasm_bindgen: {
  (engine: { module_or_path: WebAssembly.Module }): Promise<{ memory: WebAssembly.Memory }>;
  answer(route: string, question: string, seconds: number, bytes: number): void;
};
