//! `rulesolve quiz`: sets an exercise, or one for each student, and writes it into a folder.

pub mod folder;

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use itertools::Itertools;
use serde::Serialize;

use super::exit::Exit;
use super::puzzle_args::{SetupArgs, read_rules};
use super::search_args::{ConventionArgs, find_strategy};
use super::terminal::{self, Format};
use crate::app::course::{self, Assignment, NODE_COUNTS, Quiz, Student, TRACEABLE, USUAL_QUESTIONS, Verdict};
use crate::app::import::answer_sheet::Reader;
use crate::app::import::class_list;
use crate::app::import::input_file::{self, ROSTER};
use crate::app::puzzle::Puzzle;
use crate::app::view::report::quiz;
use crate::engine::portfolio::SideBySide;
use crate::engine::solver::{Options, Strategy};
use crate::language::error::{Error, Problem, plural, printable};

#[derive(clap::Args)]
#[command(mut_arg("ties", |arg| arg.help("How the sheet says to break ties [default: alphabetical, or fifo for cs188]")))]
pub struct Args {
    /// The same seed gives the same exercise
    #[arg(long, value_name = "N", allow_negative_numbers = true, required_unless_present = "graph")]
    seed: Option<u64>,
    /// How many nodes the graph has, from 5 to 26
    #[arg(long, value_name = "N", default_value_t = 8, allow_negative_numbers = true, value_parser = parse_nodes)]
    nodes: usize,
    /// Ask about this graph, in place of a made one
    #[arg(long, value_name = "PUZZLE", conflicts_with = "nodes", value_hint = clap::ValueHint::FilePath)]
    graph: Option<String>,
    /// The strategies to ask for, such as bfs,ucs [default: bfs,dfs,ucs,greedy,astar]
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true, value_parser = question_parser())]
    ask: Vec<Strategy>,
    /// Write an exercise for each name in this file, which has one on each line or is a learning platform's export
    #[arg(long, value_name = "FILE")]
    students: Option<PathBuf>,
    /// The folder to write into [default: quiz-SEED, or quiz-PUZZLE]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    conventions: ConventionArgs,
}

#[derive(Serialize)]
struct Record {
    puzzle: String,
    questions: String,
    key: String,
    answers: String,
}

#[derive(Serialize)]
struct ClassRecord {
    students: usize,
    handouts: String,
    keys: String,
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    let graph = args.graph.as_deref().map(load_graph).transpose()?;
    let assignment = Assignment::new(args.questions(graph.as_ref())?, args.conventions.given());
    let on_graph = graph.map(|graph| assignment.on_graph(graph)).transpose()?;
    if on_graph.as_ref().is_some_and(|made| !can_be_marked(made)) {
        terminal::note(
            "`mark` cannot read this quiz's own key, since a node's name looks like a label, a strategy or a number. Rename such nodes.",
        );
    }
    let exercise = |student: Option<&Student>| match &on_graph {
        Some(made) => Ok(folder::exercise(made, &assignment, student)),
        None => assignment
            .on_random_map(args.seed.unwrap_or_default(), args.nodes, student)
            .map(|made| folder::exercise(&made, &assignment, student)),
    };
    let out = args.out.clone().unwrap_or_else(|| args.default_folder());
    let shown = |name: &str| out.join(name).display().to_string();
    let Some(list) = &args.students else {
        folder::write(&out, &exercise(None)?)?;
        let [puzzle, questions, key, answers] =
            [folder::RULE_FILE, folder::SHEET, folder::WORKED_KEY, folder::ANSWERS].map(shown);
        let record = Record { puzzle, questions, key, answers };
        let roles = [
            ("The graph", &record.puzzle),
            ("The questions", &record.questions),
            ("The worked key", &record.key),
            ("The answers", &record.answers),
        ];
        format.print(&record, |out| {
            roles.iter().try_for_each(|(role, path)| writeln!(out, "{role:15} {}", printable(path)))
        })?;
        return Ok(Exit::Done);
    };
    let source = input_file::read(list, &ROSTER)?;
    let list = class_list::read(&source)?;
    list.remarks.iter().for_each(|remark| terminal::note(&printable(remark)));
    let students = course::enrol(&source.name, &list.rows, &folder::students_in(&out)?)?;
    let workers = SideBySide::new(students.len(), &Options::default());
    let mut entries = vec![folder::settings(&assignment, None)];
    for own in workers.map(&students, |_, student| exercise(Some(student))) {
        entries.extend(own?);
    }
    folder::write(&out, &entries)?;
    let record = ClassRecord {
        students: students.len(),
        handouts: shown(folder::HANDOUTS),
        keys: shown(folder::KEYS),
    };
    format.print(&record, |out| {
        let graphs = if on_graph.is_some() { ", all on one graph" } else { "" };
        writeln!(out, "Wrote {}{graphs}.", plural(record.students, "exercise"))?;
        writeln!(
            out,
            "To hand out  {}\nTo keep      {}",
            printable(&record.handouts),
            printable(&record.keys)
        )
    })?;
    Ok(Exit::Done)
}

impl Args {
    /// On a graph that has no heuristic, the usual questions are only those that need none.
    fn questions(&self, graph: Option<&Puzzle>) -> Result<Vec<Strategy>, Problem> {
        let lacks_heuristic = graph.is_some_and(|graph| graph.model.heuristics.is_empty());
        let is_possible = |strategy: &Strategy| !(lacks_heuristic && strategy.uses_heuristic());
        if let Some(strategy) = self.ask.iter().find(|strategy| !is_possible(strategy)) {
            let problem =
                Problem::new(format!("`{}` needs a heuristic, and this graph has none", strategy.name()));
            return Err(problem
                .hint("add `heuristic guess` to the file, and under it a row such as `S 7` for each node"));
        }
        let asked = if self.ask.is_empty() { &USUAL_QUESTIONS[..] } else { &self.ask };
        Ok(asked.iter().copied().filter(is_possible).unique().collect())
    }

    fn default_folder(&self) -> PathBuf {
        let of_graph =
            || Path::new(self.graph.as_deref().unwrap_or_default()).file_stem().unwrap_or_default();
        format!(
            "quiz-{}",
            self.seed.map_or_else(|| of_graph().display().to_string(), |seed| seed.to_string())
        )
        .into()
    }
}

fn load_graph(name: &str) -> Result<Puzzle, Error> {
    let puzzle = SetupArgs::default().load(&read_rules(name)?)?;
    if puzzle.model.graph.is_none() {
        let problem = Problem::new(printable(&format!("{} is not a graph", puzzle.source().name)));
        return Err(problem
            .hint("`--graph` takes a rule file that has a `graph`, such as `romania_graph`")
            .into());
    }
    Ok(puzzle)
}

/// Whether the key is read as it was written, and marked right.
fn can_be_marked(made: &Quiz) -> bool {
    let sections = Reader::new(&made.puzzle.model).sections(&quiz::answers(made));
    sections.len() == made.questions.len()
        && made.questions.iter().zip(&sections).all(|(question, section)| {
            let scheme = made.conventions.scheme(question.options.strategy);
            matches!(course::mark(&made.puzzle, &question.options, scheme, section), Ok(Verdict::Right))
        })
}

fn question_parser() -> impl TypedValueParser<Value = Strategy> {
    PossibleValuesParser::new(TRACEABLE.map(Strategy::name))
        .try_map(|name| find_strategy(&name).ok_or("there is no such strategy"))
}

fn parse_nodes(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|count| NODE_COUNTS.contains(count)).ok_or("write a whole number from 5 to 26")
}
