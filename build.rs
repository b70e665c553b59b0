//! Renders the playground's Help from the pages in `docs`.

use std::path::Path;
use std::{env, fs, io};

#[path = "src/app/web/help/mod.rs"]
mod help;

fn main() -> io::Result<()> {
    let mut markup = String::new();
    for (name, label) in help::PAGES {
        let path = format!("docs/{name}.md");
        println!("cargo::rerun-if-changed={path}");
        markup += &help::render(name, label, &fs::read_to_string(&path)?);
    }
    let folder = env::var_os("OUT_DIR").expect("Cargo sets it");
    fs::write(Path::new(&folder).join("help.html"), markup)
}
