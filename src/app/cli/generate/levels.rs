//! Levels: the hardest that a start reaches, designed ones, and those with the fewest clues.

use std::io::{IsTerminal, stderr};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::args::Args;
use super::batch::{Batch, GeneratedBoard};
use super::boards::{note_if_few, note_unconfirmed, numbered};
use crate::app::cli::exit::Exit;
use crate::app::cli::progress::{with_progress, with_status};
use crate::app::cli::{limited, terminal};
use crate::app::design;
use crate::app::design::{Decided, Design, DesignRequest, Progress, Starts};
use crate::app::puzzle::Puzzle;
use crate::app::view::report::review::sentences::{harvest_notes, measure, standing};
use crate::engine::budget::Limit;
use crate::engine::solver::Options;
use crate::language::compile::Rulebook;
use crate::language::error::{Error, Problem, grouped, plural};

const DESIGN_TIME: Duration = Duration::from_secs(10);
const DESIGNS: usize = 5;

pub fn hardest(
    puzzle: &Puzzle,
    book: &Rulebook,
    count: Option<usize>,
    options: &Options,
) -> Result<Decided<Batch>, Error> {
    let listing = || "listing the states that the start reaches".to_owned();
    let mut hardest = match with_status(&options.control, listing, || design::hardest(puzzle, book, options))?
    {
        Ok(Some(hardest)) => hardest,
        Ok(None) => {
            terminal::note(
                "The start reaches no goal, so no state has a distance. `rulesolve solve` says why.",
            );
            return Ok(Ok(Batch { boards: Vec::new(), exit: Exit::Refuted }));
        }
        Err(Limit::States) if options.limits.max_states.is_none() => {
            let problem =
                Problem::new("the start reaches too many states to list them all, as `--hardest` must");
            return Err(problem
                .hint("allow more with `--max-states`, or try `--design`, which lists none")
                .into());
        }
        Err(limit) => return Ok(Err(limit)),
    };
    let model = &puzzle.model;
    terminal::note(&format!(
        "The start reaches {}. The farthest from a goal: {} at {}.",
        plural(hardest.reachable, "state"),
        grouped(hardest.boards.len()),
        measure(model, hardest.distance)
    ));
    if let Some(farther) = hardest.unspelled {
        let farther = measure(model, farther);
        terminal::note(&format!(
            "There is one at {farther}, but no `alias` spells what stands on its marks."
        ));
    }
    note_unconfirmed(hardest.unconfirmed);
    hardest.boards.truncate(count.unwrap_or(usize::MAX));
    Ok(Ok(Batch { boards: numbered(Some(hardest.distance), hardest.boards).collect(), exit: Exit::Done }))
}

pub fn designed(
    puzzle: &Puzzle,
    book: &Rulebook,
    args: &Args,
    options: &Options,
) -> Result<Decided<Batch>, Error> {
    let wanted = DesignRequest {
        tries: args.tries,
        seed: args.seed,
        unique: args.unique,
        count: args.count.unwrap_or(DESIGNS),
    };
    let mut options = options.clone();
    if args.tries.is_none() {
        options.limits.time.get_or_insert(DESIGN_TIME);
    }
    let latest = Mutex::new(Progress::default());
    let latest = || latest.lock().unwrap_or_else(PoisonError::into_inner);
    let mut report = |progress: Progress, _: &dyn Fn() -> design::DesignResult| {
        let before = std::mem::replace(&mut *latest(), progress);
        // A terminal has a line that it keeps up to date.
        if progress.best > before.best && progress.tries > 0 && !stderr().is_terminal() {
            terminal::note(&standing(&puzzle.model, &progress));
        }
    };
    let status = || standing(&puzzle.model, &latest());
    let search = || design::design(puzzle, book, &wanted, &options, &mut report);
    Ok(with_status(&options.control, status, search)?.map(|result| {
        for note in harvest_notes(&puzzle.model, &result).iter() {
            terminal::note(note);
        }
        if let Some(position) = result.designs.iter().position(|design| design.is_start_of(&puzzle.model)) {
            terminal::note(&format!("No. {} is the given level, unchanged.", position + 1));
        }
        let exit = match result.limit.filter(|&limit| limit != Limit::Time || args.tries.is_some()) {
            Some(limit) => limited::cut_short("The search ended early", limit, &options),
            None if result.designs.is_empty() => Exit::Stopped,
            None => Exit::Done,
        };
        let made = |(number, Design { model, distance })| GeneratedBoard {
            number,
            distance: Some(distance),
            state: model.start.clone(),
            own_model: Some(Box::new(model)),
        };
        Batch { boards: (1..).zip(result.designs).map(made).collect(), exit }
    }))
}

pub fn with_fewest_clues(
    puzzle: &Puzzle,
    book: &Rulebook,
    args: &Args,
    options: &Options,
) -> Result<Decided<Batch>, Error> {
    let count = args.count.or(args.random).unwrap_or(1);
    let Starts { starts, ending } = with_progress(&options.control, || {
        design::with_fewest_clues(puzzle, book, count, args.seed, options)
    })?;
    let exit = match ending {
        Err(limit) if starts.is_empty() => return Ok(Err(limit)),
        Err(limit) => {
            limited::cut_short(&format!("Only {} of {count} were made", starts.len()), limit, options)
        }
        Ok(()) => {
            note_if_few(starts.len(), count);
            if starts.is_empty() { Exit::Stopped } else { Exit::Done }
        }
    };
    let made =
        |(number, (state, cost))| GeneratedBoard { number, distance: Some(cost), state, own_model: None };
    Ok(Ok(Batch { boards: (1..).zip(starts).map(made).collect(), exit }))
}
