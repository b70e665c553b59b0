//! `pack WASM DIR` writes `engine.js`, which calls the engine, and `engine.bin`, which is the engine compressed by lzip.

use std::io::Write;
use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Result, bail};
use lzma_rust2::{LzipOptions, LzipWriter};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, wasm, folder] = &env::args_os().map(PathBuf::from).collect::<Vec<_>>()[..] else {
        bail!("usage: pack WASM DIR");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("engine").no_modules(true)?;
    bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?;

    let mut packed = LzipWriter::new(Vec::new(), LzipOptions::with_preset(6));
    packed.write_all(&fs::read(folder.join("engine_bg.wasm"))?)?;
    Ok(fs::write(folder.join("engine.bin"), packed.finish()?)?)
}
