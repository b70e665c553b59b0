//! Finds the command among the arguments, so that flags may come first and `solve` may be left out.

use std::ffi::OsString;
use std::path::Path;

use clap::{Command, CommandFactory};

use super::command::CommandLine;
use crate::language::error::{Error, Problem, nearest, printable};
use crate::language::gallery;

/// The same arguments, with a command's name straight after the program's.
pub fn command_first(mut arguments: Vec<OsString>) -> Result<Vec<OsString>, Error> {
    let program = CommandLine::command();
    let Some(position) = first_word(&program, &arguments) else {
        let asks_for_help =
            |argument: &OsString| matches!(argument.to_str(), Some("-h" | "--help" | "-V" | "--version"));
        if arguments.len() > 1 && !arguments.iter().any(asks_for_help) {
            arguments.insert(1, "solve".into());
        }
        return Ok(arguments);
    };
    let word = arguments[position].to_string_lossy().into_owned();
    if word == "help" || program.find_subcommand(&word).is_some() {
        arguments[1..=position].rotate_right(1);
    } else if let Some(command) = mistyped_command(&program, &word) {
        let problem = Problem::new(format!("`{}` is not a command or a puzzle", printable(&word)));
        return Err(problem.hint(format!("did you mean `rulesolve {command}`?")).into());
    } else {
        arguments.insert(1, "solve".into());
    }
    Ok(arguments)
}

/// The position of the first argument that is neither a flag nor a flag's value.
fn first_word(program: &Command, arguments: &[OsString]) -> Option<usize> {
    let takes_value = |name: &str| {
        let mut flags = program.get_subcommands().chain([program]).flat_map(Command::get_arguments);
        flags.any(|flag| flag.get_long() == Some(name) && flag.get_action().takes_values())
    };
    let mut position = 1;
    loop {
        match &*arguments.get(position)?.to_string_lossy() {
            "--" => return None,
            flag if flag.starts_with('-') && flag != "-" => {
                position += 1 + usize::from(flag.strip_prefix("--").is_some_and(takes_value));
            }
            _ => return Some(position),
        }
    }
}

/// The command that `word` resembles more than it does any puzzle.
fn mistyped_command<'a>(program: &'a Command, word: &str) -> Option<&'a str> {
    if word == "-" || word.contains(['.', '/']) || Path::new(word).is_file() {
        return None;
    }
    let puzzles = gallery::all().map(|(name, _)| name);
    let known = nearest(word, puzzles.chain(program.get_subcommands().map(Command::get_name)))?;
    program.find_subcommand(known).map(Command::get_name)
}
