//! `rulesolve bfs`, `dfs` and `astr`: the form in which sliding-tile coursework is often set.

use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;

use super::exit::Exit;
use super::files::Files;
use super::output_kind::OutputKind;
use super::progress::with_progress;
use super::search_args::LimitArgs;
use super::{limited, output_file, terminal};
use crate::app::import::board::BoardFile;
use crate::app::puzzle::Puzzle;
use crate::app::view::report::words::stopped_by;
use crate::engine::search::Ties;
use crate::engine::solver::{Answer, Options, Outcome, Prune, Strategy};
use crate::language::compile::{Rulebook, Setup};
use crate::language::error::{Error, Problem, SourceText};
use crate::language::gallery;

const DFS_DEPTH: usize = 20;
const ASTAR_ORDER: &str = "URDL";

#[derive(clap::Args)]
pub struct OrderedArgs {
    /// The order in which the blank's moves are tried: L, R, U and D, once each
    #[arg(value_parser = parse_order)]
    order: String,
    #[command(flatten)]
    pub common: CommonArgs,
}

#[derive(clap::Args)]
pub struct InformedArgs {
    /// Hamming or Manhattan distance
    #[arg(value_enum, ignore_case = true)]
    heuristic: Distance,
    #[command(flatten)]
    pub common: CommonArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Distance {
    Hamm,
    Manh,
}

#[derive(clap::Args)]
pub struct CommonArgs {
    /// The board: a line `rows cols`, then the rows, with 0 for the blank
    #[arg(value_name = "IN")]
    board: PathBuf,
    /// Gets the length and then the letters, or just -1
    #[arg(value_name = "SOL")]
    solution: PathBuf,
    /// Gets five lines: length or -1, visited, expanded, greatest depth, milliseconds
    stats: PathBuf,
    #[command(flatten)]
    limits: LimitArgs,
}

impl OrderedArgs {
    pub fn run(&self, strategy: Strategy) -> Result<Exit, Error> {
        let mut options = self.common.options(strategy, &self.order);
        if strategy == Strategy::Dfs {
            options.limits.max_depth.get_or_insert(DFS_DEPTH);
        }
        self.common.solve(&options)
    }
}

impl InformedArgs {
    pub fn run(&self) -> Result<Exit, Error> {
        let heuristic = match self.heuristic {
            Distance::Hamm => "hamming",
            Distance::Manh => "manhattan",
        };
        let options = self.common.options(Strategy::AStar, ASTAR_ORDER);
        self.common.solve(&Options { heuristic: Some(heuristic.to_owned()), ties: Ties::Fifo, ..options })
    }
}

impl CommonArgs {
    pub fn files(&self) -> Files {
        Files::default()
            .reading("the board file", [&self.board])
            .replacing(OutputKind::CourseworkSolution, "the solution file", [&self.solution])
            .replacing(OutputKind::CourseworkStats, "the stats file", [&self.stats])
            .sharing_stdout()
    }

    fn options(&self, strategy: Strategy, order: &str) -> Options {
        Options {
            strategy,
            order: order.chars().map(String::from).collect(),
            prune: Some(Prune { invariants: true, ..Prune::NONE }),
            ..self.limits.options()
        }
    }

    fn load(&self) -> Result<Puzzle, Error> {
        let text =
            gallery::find("sliding").ok_or_else(|| Problem::new("the sliding rules are not bundled"))?;
        let rules = Arc::new(SourceText::new("sliding.pz", text));
        let book = Rulebook::parse(&rules)?;
        let own = Puzzle::lay_out(&book, &Setup::default())?;
        let board = BoardFile::open_tiles(&self.board, &own.model)?;
        if board.has_goal() {
            let problem =
                Problem::new("this board file has a goal, but here the goal is always ascending order");
            return Err(problem.hint("for another goal, use `rulesolve sliding --board FILE`").into());
        }
        let puzzle = board.compile(&book, &Setup::default())?;
        terminal::show_notes(puzzle.notes());
        Ok(puzzle)
    }

    fn solve(&self, options: &Options) -> Result<Exit, Error> {
        let (answer, model) = match limited::compile(&options.limits, || self.load())? {
            Ok(puzzle) => (with_progress(&options.control, || puzzle.solve(options))?, Some(puzzle.model)),
            Err(stop) => (Answer::stopped(stop.limit, options.strategy, stop.stats), None),
        };
        let letters = match &answer.outcome {
            Outcome::Solved(solution) => {
                model.map(|model| solution.moves.iter().map(|&id| &model.rule_of(id).name).join(""))
            }
            Outcome::Unsolvable(_) => None,
            Outcome::Stopped(limit) => {
                terminal::note(&format!("No solution was found: {}.", stopped_by(*limit)));
                None
            }
        };
        let length = letters.as_ref().map_or("-1".to_owned(), |letters| letters.len().to_string());
        output_file::write(&self.solution, |out| {
            writeln!(out, "{length}")?;
            if let Some(letters) = &letters {
                writeln!(out, "{letters}")?;
            }
            Ok(())
        })?;
        let stats = answer.stats;
        output_file::write(&self.stats, |out| {
            let milliseconds = stats.seconds * 1000.0;
            writeln!(
                out,
                "{length}\n{}\n{}\n{}\n{milliseconds:.3}",
                stats.visited, stats.expanded, stats.max_depth
            )
        })?;
        Ok(Exit::from(&answer.outcome))
    }
}

fn parse_order(text: &str) -> Result<String, &'static str> {
    let order = text.replace(',', "").to_uppercase();
    if !order.chars().sorted_unstable().eq("DLRU".chars()) {
        return Err("write L, R, U and D once each, as in RDUL");
    }
    Ok(order)
}
