//! The command line: one file for each command, and the flags that they share.
//!
//! `arguments` and `command` find the command, and its `run` returns an exit code or an error. A command loads its
//! puzzle through `puzzle_args`, works under the limits of `search_args`, and prints through `terminal`. Work on many
//! levels goes through `pack_run`, and files are written through `output_file`.

mod arguments;
mod check;
mod command;
mod compare;
mod coursework;
mod exit;
mod explain;
mod explore;
mod files;
mod generate;
mod interrupt;
pub mod keywords;
mod limited;
#[cfg(feature = "api")]
mod link;
mod list;
mod mark;
mod new;
mod output_kind;
mod pack_run;
#[cfg(feature = "play")]
mod play;
mod progress;
mod puzzle_args;
mod quiz;
mod review;
mod search_args;
#[cfg(feature = "serve")]
mod serve;

#[cfg(feature = "cli")]
pub mod output_file;
mod solve;
mod terminal;
mod test;
mod verify;
mod watching;
mod which_levels;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;

use crate::language::error::Error;
use command::CommandLine;
use exit::Exit;

/// Runs the `rulesolve` command with this process's arguments.
pub fn main() -> ExitCode {
    main_with(std::env::args_os().collect()).into()
}

/// Runs it with these arguments, of which the first is the program's name, and gives its exit code.
pub fn main_with(arguments: Vec<OsString>) -> u8 {
    let exit = run(arguments).unwrap_or_else(|error| {
        terminal::show_error(&error);
        Exit::BadInput
    });
    interrupt::end_if_signalled();
    exit as u8
}

fn run(arguments: Vec<OsString>) -> Result<Exit, Error> {
    let arguments = arguments::command_first(arguments)?;
    let line = CommandLine::try_parse_from(arguments).unwrap_or_else(|usage| usage.exit());
    if crate::engine::budget::is_under_ulimit() {
        crate::engine::successors::share_one_heap();
    }
    interrupt::install();
    line.command.run(line.format)
}
