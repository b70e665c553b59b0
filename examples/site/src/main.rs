//! `bind-engine WASM DIR` writes the engine's WebAssembly into a folder, with the script that calls it.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, wasm, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        bail!("usage: bind-engine WASM DIR");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("engine").no_modules(true)?;
    bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)
}
