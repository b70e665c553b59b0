//! `pack WASM DIR` writes `engine.js`, which calls the engine, and `engine.bin`, which is the engine compressed by LZMA.

use std::io::Write;
use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Result, bail};
use lzma_rust2::{LzmaOptions, LzmaWriter};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, wasm, folder] = &env::args_os().map(PathBuf::from).collect::<Vec<_>>()[..] else {
        bail!("usage: pack WASM DIR");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("engine").no_modules(true)?;
    bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?;

    // Instructions are not aligned, and each byte says much about the next, so a literal's context is the whole byte before it.
    let options = LzmaOptions { lc: 8, pb: 0, nice_len: 273, ..LzmaOptions::with_preset(6) };
    let mut packed = LzmaWriter::new_use_header(Vec::new(), &options, None)?;
    packed.write_all(&fs::read(folder.join("engine_bg.wasm"))?)?;
    Ok(fs::write(folder.join("engine.bin"), packed.finish()?)?)
}
