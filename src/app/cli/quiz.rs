//! `rulesolve quiz`: writes an exercise into a folder, as a rule file, a question sheet, a worked key and the
//! answers.

use std::fs;
use std::path::PathBuf;

use serde::Serialize;

use super::exit::Exit;
use super::output_file;
use super::terminal::Format;
use crate::app::course;
use crate::app::course::NODE_COUNTS;
use crate::app::view::report::quiz;
use crate::language::error::{Error, Problem, printable};

#[derive(clap::Args)]
pub struct Args {
    /// The same seed gives the same exercise
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: u64,
    /// How many nodes the graph has, from 5 to 26
    #[arg(long, value_name = "N", default_value_t = 8, allow_negative_numbers = true, value_parser = parse_nodes)]
    nodes: usize,
    /// The folder to write into [default: quiz-SEED]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

#[derive(Serialize)]
struct Record {
    puzzle: String,
    questions: String,
    key: String,
    answers: String,
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    let made = course::quiz(args.seed, args.nodes)?;
    let folder = args.out.clone().unwrap_or_else(|| format!("quiz-{}", args.seed).into());
    let files = [
        ("quiz.pz", made.puzzle.source().text.clone()),
        ("questions.html", quiz::question_sheet(&made)),
        ("key.html", quiz::worked_key(&made)),
        ("key.txt", quiz::answers(&made)),
    ];
    let files = files.map(|(name, text)| (folder.join(name), text));
    // A lecturer may have edited an earlier exercise.
    let may_replace = |path: &PathBuf, text: &str| {
        !path.exists() || fs::read(path).is_ok_and(|old| old.is_empty() || old == text.as_bytes())
    };
    if let Some((path, _)) = files.iter().find(|(path, text)| !may_replace(path, text)) {
        let problem =
            Problem::new(printable(&format!("{} exists, and is not this exercise", path.display())));
        return Err(problem.hint("give another folder with `--out`").into());
    }
    fs::create_dir_all(&folder).map_err(|fault| output_file::failure(&folder, &fault))?;
    files
        .iter()
        .try_for_each(|(path, text)| output_file::write(path, |out| out.write_all(text.as_bytes())))?;
    let [puzzle, questions, key, answers] = files.map(|(path, _)| path.display().to_string());
    let record = Record { puzzle, questions, key, answers };
    format.print(&record, |out| {
        let roles = [
            ("The graph", &record.puzzle),
            ("The questions", &record.questions),
            ("The worked key", &record.key),
            ("The answers", &record.answers),
        ];
        roles.iter().try_for_each(|(role, path)| writeln!(out, "{role:15} {}", printable(path)))
    })?;
    Ok(Exit::Done)
}

fn parse_nodes(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|count| NODE_COUNTS.contains(count)).ok_or("write a whole number from 5 to 26")
}
