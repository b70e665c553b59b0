//! `rulesolve explore`: counts the reachable states or only the goal states, and checks a heuristic against the true
//! costs.

use super::exit::Exit;
use super::progress::with_progress;
use super::puzzle_args::PuzzleArgs;
use super::search_args::GuidanceArgs;
use super::terminal::{self, Format};
use super::watching::GraphArgs;
use crate::app::record::census::{CensusRecord, GoalCountRecord};
use crate::app::view::report::board::Artist;
use crate::app::view::report::census;
use crate::engine::enumerate::Census;
use crate::engine::solver::Options;
use crate::language::error::Error;

#[derive(clap::Args)]
#[command(mut_arg("heuristic", |flag| flag.help("Check that this heuristic is admissible and consistent")))]
pub struct Args {
    #[command(flatten)]
    pub puzzle: PuzzleArgs,
    #[command(flatten)]
    guidance: GuidanceArgs,
    /// Count all the solutions, and the shortest ones
    #[arg(long, help_heading = "Output")]
    count_solutions: bool,
    /// Count only the goal states, by the fastest method
    #[arg(long, help_heading = "Output", conflicts_with_all = ["count_solutions", "heuristic", "dot"])]
    goals_only: bool,
    #[command(flatten)]
    pub graph: GraphArgs,
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    if args.goals_only { count_goals(args, format) } else { take_census(args, format) }
}

fn count_goals(args: &Args, format: Format) -> Result<Exit, Error> {
    let puzzle = match args.puzzle.load_within(&args.guidance.limits())? {
        Ok(puzzle) => puzzle,
        Err(stop) => return stop.report(format, &GoalCountRecord::new(Err(stop.limit))),
    };
    let options = args.guidance.options(&puzzle.model)?;
    let count = with_progress(&options.control, || puzzle.count_goal_states(&options))?;
    if count == Ok(0) {
        terminal::warn(&puzzle);
    }
    format.print(&GoalCountRecord::new(count), |out| {
        census::write_goal_count(out, &puzzle, &Artist::new(&puzzle.model, terminal::colour()), count)
    })?;
    Ok(count.map_or_else(Exit::from, |_| Exit::Done))
}

fn take_census(args: &Args, format: Format) -> Result<Exit, Error> {
    let puzzle = match args.puzzle.load_within(&args.guidance.limits())? {
        Ok(puzzle) => puzzle,
        Err(stop) => {
            let census = Census::stopped(stop.limit, stop.stats);
            return stop.report(format, &CensusRecord::of_counts(&census, args.count_solutions));
        }
    };
    if args.graph.is_wanted() {
        puzzle.model.require_ground_moves()?;
    }
    let options = Options { count_solutions: args.count_solutions, ..args.guidance.options(&puzzle.model)? };
    let (census, audit) = with_progress(&options.control, || {
        // The audit goes first, so that a mistyped heuristic is refused at once.
        let audit = options.heuristic.as_ref().map(|_| puzzle.audit(&options)).transpose()?;
        Ok::<_, Error>((puzzle.explore(&options)?, audit))
    })?;
    if census.goal_states == 0 {
        terminal::warn(&puzzle);
    }
    let finished_audit = audit.as_ref().and_then(|audit| audit.as_ref().ok());
    let stopped = census.stopped.or(audit.as_ref().and_then(|audit| audit.as_ref().err().copied()));
    let with_audit = Census { stopped, ..census.clone() };
    let record = CensusRecord::new(&puzzle.model, &with_audit, args.count_solutions, finished_audit);
    format.print(&record, |out| {
        let artist = Artist::new(&puzzle.model, terminal::colour());
        census::write(out, &puzzle, &artist, &census, args.count_solutions)?;
        if let Some(audit) = &audit {
            census::write_audit(out, &artist, audit)?;
        }
        Ok(())
    })?;
    let cut = args.graph.write_reachable(&puzzle, &options, census.goal_states > 0)?;
    Ok(cut.or(stopped.map(Exit::from)).unwrap_or(Exit::Done))
}
