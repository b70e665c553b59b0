//! `rulesolve explain`: analyses the rules, and reports what was found and which methods `auto` would try.

use serde::Serialize;

use super::exit::Exit;
use super::progress::with_progress;
use super::puzzle_args::PuzzleArgs;
use super::search_args::SearchArgs;
use super::terminal::{self, Format};
use crate::app::record::data::VERSION;
use crate::app::record::result::limit_name;
use crate::app::view::report::board::Artist;
use crate::app::view::report::explanation;
use crate::engine::analysis::Finding;
use crate::engine::portfolio::{Explanation, PlanStep};
use crate::engine::proof::Reason;
use crate::language::error::Error;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Serialize)]
struct Record<'a> {
    version: u64,
    findings: &'a [Finding],
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<&'a Reason>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<&'static str>,
    method: &'a str,
    reason: &'a str,
    plan: &'a [PlanStep],
}

impl<'a> Record<'a> {
    fn new(found: &'a Explanation) -> Self {
        Self {
            version: VERSION,
            findings: &found.findings,
            proof: found.proof.as_ref().map(|proof| &proof.0),
            limit: found.stopped.map(limit_name),
            method: &found.method,
            reason: &found.reason,
            plan: &found.plan,
        }
    }
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    let puzzle = match args.puzzle.load_within(&args.search.limits())? {
        Ok(puzzle) => puzzle,
        Err(stop) => return stop.report(format, &Record::new(&Explanation::stopped(stop.limit))),
    };
    let options = args.search.options(&puzzle.model)?;
    terminal::warn(&puzzle);
    let found = with_progress(&options.control, || puzzle.explain(&options))?;
    format.print(&Record::new(&found), |out| {
        explanation::write(out, &puzzle, &Artist::new(&puzzle.model, terminal::colour()), &found)
    })?;
    Ok(found.stopped.map_or(Exit::Done, Exit::from))
}
