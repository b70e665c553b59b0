//! `rulesolve new`: writes a starter file, or a copy of a puzzle, and never replaces a file.

use std::path::PathBuf;

use super::exit::Exit;
use super::puzzle_args::read_rules;
use super::{output_file, terminal};
use crate::language::error::{Error, printable};

const STARTER: &str = include_str!("starter.pz");

#[derive(clap::Args)]
pub struct Args {
    /// The file to write; .pz is added if it is missing
    name: PathBuf,
    /// Copy this puzzle instead of the starter
    #[arg(long, value_name = "PUZZLE")]
    from: Option<String>,
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    let text = match &args.from {
        Some(puzzle) => read_rules(puzzle)?.text.clone(),
        None => STARTER.to_owned(),
    };
    let mut path = args.name.clone();
    if path.extension().is_none_or(|extension| extension != "pz") {
        path.as_mut_os_string().push(".pz");
    }
    output_file::create(&path, |out| out.write_all(text.as_bytes()))?;
    let name = printable(&path.to_string_lossy());
    terminal::print(|out| writeln!(out, "Wrote {name}. Solve it with `rulesolve {name}`."))?;
    Ok(Exit::Done)
}
