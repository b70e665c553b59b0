//! The arguments of `rulesolve review`.

use std::path::PathBuf;

use crate::app::cli::files::Files;
use crate::app::cli::output_file;
use crate::app::cli::output_kind::OutputKind;
use crate::app::cli::puzzle_args::PuzzleArgs;
use crate::app::cli::search_args::LimitArgs;
use crate::app::view::report::charts::difficulty::{self, Entry};
use crate::language::error::Error;

#[derive(clap::Args)]
#[command(mut_arg("max_depth", |flag| flag.hide(true)))]
pub struct Args {
    #[command(flatten)]
    pub puzzle: PuzzleArgs,
    #[command(flatten)]
    pub limits: LimitArgs,
    /// Write a page with the difficulty curve
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub html: Option<PathBuf>,
    /// Leave the pictures out of JSON and RON
    #[arg(long, help_heading = "Output")]
    pub no_path: bool,
}

impl Args {
    pub fn files(&self) -> Files {
        Files::of_puzzle(&self.puzzle).replacing(OutputKind::Page, "--html", &self.html)
    }

    /// Writes the page of the difficulty curve, if `--html` asks for it.
    pub fn write_page(&self, title: &str, entries: &[Entry]) -> Result<(), Error> {
        let Some(path) = &self.html else { return Ok(()) };
        output_file::write(path, |out| difficulty::write_page(out, title, entries))
    }
}
