//! The command's flags as keyword arguments, for a program that embeds the solver.
//!
//! `time_limit=5` is `--time-limit 5`. The command's own parser reads it, so every flag has the same values, checks and
//! defaults in both places.

use std::error::Error as _;

use clap::error::ContextKind;
use clap::{Arg, Command};
use itertools::Itertools;

use super::puzzle_args::{SetupArgs, read_rules};
use super::search_args::SearchArgs;
use crate::app::puzzle::Puzzle;
use crate::engine::solver::Options;
use crate::language::error::{Error, Problem, SourceText, nearest, printable};

/// A flag's name, with underscores for its hyphens, and its value as text. A switch is `true` or `false`.
pub type Keyword = (String, String);

/// Compiles a file or a bundled puzzle, with the flags that choose its params, start, goal or level.
pub fn load(name: &str, keywords: &[Keyword]) -> Result<Puzzle, Error> {
    parse::<SetupArgs>(keywords)?.read(&read_rules(name)?)?.with_params(&[])
}

/// The same for the text of a rule file. `name` is what error messages call it.
pub fn compile(name: &str, text: &str, keywords: &[Keyword]) -> Result<Puzzle, Error> {
    let rules = SourceText::new(name, text);
    parse::<SetupArgs>(keywords)?.read(&rules.into())?.with_params(&[])
}

/// The options that the flags of `solve` give.
pub fn search_options(puzzle: &Puzzle, keywords: &[Keyword]) -> Result<Options, Error> {
    let mut options = parse::<SearchArgs>(keywords)?.options(&puzzle.model)?;
    // The rest of the process belongs to the host, so a limit on memory covers only the search.
    options.limits.process_memory = None;
    Ok(options)
}

fn parse<T: clap::Args>(keywords: &[Keyword]) -> Result<T, Problem> {
    let command = T::augment_args(Command::new("rulesolve").no_binary_name(true));
    let mut flags = Vec::new();
    for (name, value) in keywords {
        let flag = find_flag(&command, name)?;
        let spelled = format!("--{}", name.replace('_', "-"));
        if flag.get_action().takes_values() {
            flags.push(format!("{spelled}={value}"));
        } else if value.eq_ignore_ascii_case("true") {
            flags.push(spelled);
        } else if !value.eq_ignore_ascii_case("false") {
            return Err(Problem::new(format!("`{name}` must be True or False")));
        }
    }
    let matches = command.try_get_matches_from(flags);
    matches.and_then(|matches| T::from_arg_matches(&matches)).map_err(|refusal| explain(&refusal))
}

fn find_flag<'a>(command: &'a Command, name: &str) -> Result<&'a Arg, Problem> {
    let names =
        command.get_arguments().map(|flag| keyword(flag.get_long().unwrap_or_default())).collect_vec();
    if let Some((flag, _)) = command.get_arguments().zip(&names).find(|(_, known)| *known == name) {
        return Ok(flag);
    }
    let hint = match nearest(name, names.iter().map(String::as_str)) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("the options are {}", names.join(", ")),
    };
    Err(Problem::new(format!("there is no option called `{}`", printable(name))).hint(hint))
}

/// `time_limit` for `--time-limit <SECONDS>`.
fn keyword(flag: &str) -> String {
    flag.trim_start_matches('-').split(' ').next().unwrap_or_default().replace('-', "_")
}

/// The parser's reason, in terms of keywords and without its advice on usage.
fn explain(refusal: &clap::Error) -> Problem {
    let context = |kind| refusal.get(kind).map(ToString::to_string);
    let name = keyword(&context(ContextKind::InvalidArg).unwrap_or_default());
    if let Some(other) = context(ContextKind::PriorArg) {
        return Problem::new(format!("`{name}` and `{}` cannot be given together", keyword(&other)));
    }
    let Some(value) = context(ContextKind::InvalidValue) else {
        return Problem::new(format!("`{name}`: {}", refusal.kind()));
    };
    let problem = Problem::new(printable(&format!("`{name}` cannot be `{value:.200}`")));
    let choices = context(ContextKind::ValidValue).map(|choices| format!("write one of {choices}"));
    match refusal.source().map(ToString::to_string).or(choices) {
        Some(hint) => problem.hint(hint),
        None => problem,
    }
}
