//! Beam search and depth-first search, for some solution soon.
//!
//! No one heuristic suits every puzzle, so beams under several of them take turns, and each beam is wider than the last.
//! Where every solution has the same length, as in peg solitaire, the first one found is also the cheapest.
//!
//! A beam drops deadlocked states only if some are met within the first few moves, since the test is slow.

use super::algorithm::Algorithm;
use super::textbook::{Pace, Textbook};
use crate::engine::analysis::potential::FixedLength;
use crate::engine::budget::Limit;
use crate::engine::heuristic::inadmissible::Moves;
use crate::engine::heuristic::{Heuristic, InadmissibleHeuristic, dead_ends, inadmissible};
use crate::engine::search::{Beam, Halt, Meter, Work};
use crate::engine::solver::guidance::Guidance;
use crate::engine::solver::label::Label;
use crate::engine::solver::method::{Decline, Method, Offer, Role, Solver, Turn, require};
use crate::engine::solver::{EarlyExit, Outcome, Request, Watcher};
use crate::engine::successors::{PackedState, with_words};
use crate::language::model::Cost;

/// Each beam is this many times as wide as the one before.
const WIDENING: usize = 4;

/// The first width and the last.
const FIXED_LENGTH_WIDTHS: [usize; 2] = [32, 131_072];
const ANY_LENGTH_WIDTHS: [usize; 2] = [64, 65_536];

/// Where the first solution is taken they start wider, since that also finds a shorter one.
const FIRST_WIDTH_FOR_ANY: usize = 1024;

/// Where lengths differ: the layers that a beam may go without getting nearer, and the states that the
/// first beam may generate for each that it keeps in a layer.
const PATIENCE: usize = 80;
const EFFORT_PER_WIDTH: u64 = 1000;

/// The searches for a fixed length are all charged this, so that they generate equally many states.
const FIXED_LENGTH_WORK: Work = 150;

/// What a beam ranks states by.
#[derive(Clone, Copy, PartialEq)]
pub enum By {
    Compactness,
    Mobility,
    Stragglers,
    Bound,
    Shortfall,
}

/// Beams for a solution that need not be the cheapest.
pub struct Beams(pub By);

/// Beams where every solution is the cheapest.
pub struct FixedLengthBeams(pub By);

/// Depth-first search where every solution is the cheapest. Unlike a beam, it misses none.
pub enum FixedLengthDfs {
    /// For a short while, taking the most cramped successor first. That deals with awkward corners while they
    /// can still be reached.
    CrampedFirst,
    InOrder,
}

pub fn guidance<'a, W: PackedState>(request: &'a Request<'a>, by: By) -> Result<Guidance<'a, W>, Decline> {
    let facts = &request.facts;
    let bound = || {
        let guidance = if request.fixed_length()?.is_some() {
            Guidance::as_asked(request)
        } else {
            Guidance::strongest(request)
        };
        guidance.map(|guidance| Some(guidance).filter(|guidance| !guidance.heuristic().is_zero()))
    };
    let heuristic: InadmissibleHeuristic<W> = match by {
        By::Bound => return Ok(bound()?.ok_or("no bound says anything about the start")?),
        By::Compactness => {
            inadmissible::compactness(facts).ok_or("the goal has no tokens to gather round")?
        }
        By::Stragglers => inadmissible::stragglers(facts).ok_or("no symbol is ever far from home")?,
        By::Shortfall => {
            bound()?.map_or(Ok(inadmissible::shortfall(facts)), |_| Err("a bound ranks states better"))?
        }
        By::Mobility => match (inadmissible::mobility(facts, Moves::Most), dead_ends::deadlocked(facts)) {
            (mobility, Some(deadlocked)) => mobility.avoiding(deadlocked),
            (mobility, None) => mobility,
        },
    };
    Ok(Guidance::fixed(Heuristic::Inadmissible(heuristic)))
}

impl By {
    fn name(self) -> &'static str {
        match self {
            Self::Compactness => "Beams by compactness",
            Self::Mobility => "Beams by mobility",
            Self::Stragglers => "Beams by the farthest symbols",
            Self::Bound => "Beams by a bound",
            Self::Shortfall => "Beams by what the goal lacks",
        }
    }
}

impl Method for Beams {
    fn name(&self) -> &'static str {
        self.0.name()
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        require(request.fixed_length()?.is_none(), "any solution that is found is the shortest anyway")?;
        let reason = if request.options.any {
            "any solution will do, and wider beams find shorter ones"
        } else {
            "it finds a solution to give if the search for the cheapest is stopped"
        };
        let [width, last_width] = ANY_LENGTH_WIDTHS;
        let width = if request.options.any { FIRST_WIDTH_FOR_ANY } else { width };
        let beam = Algorithm::Beam(Beam { width, patience: PATIENCE });
        with_words!(request.facts.layout().words, W => {
            let textbook = Textbook::<W>::new(request, beam, guidance(request, self.0)?, Pace::Once(width as u64 * EFFORT_PER_WIDTH))?;
            Ok(Offer::new(Role::Satisficing, reason, BeamSolver { textbook, last_width, fixed: None }))
        })
    }
}

/// The length of every solution, and a cost that none is below.
fn fixed_length<'a>(request: &'a Request<'a>) -> Result<(&'a FixedLength, Cost), Decline> {
    let fixed = request.fixed_length()?.ok_or("solutions are not known to be equally long")?;
    if request.options.limits.max_depth.is_some_and(|depth| (depth as u64) < fixed.moves) {
        return Err(Limit::Depth.into());
    }
    Ok((fixed, fixed.moves.saturating_mul(request.facts.least_step())))
}

impl Method for FixedLengthBeams {
    fn name(&self) -> &'static str {
        self.0.name()
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        let fixed = Some(fixed_length(request)?);
        let reason =
            "every solution is equally long, so the first that a widening beam finds is the shortest";
        let [width, last_width] = FIXED_LENGTH_WIDTHS;
        let beam = Algorithm::Beam(Beam { width, patience: usize::MAX });
        with_words!(request.facts.layout().words, W => {
            let textbook = Textbook::<W>::new(request, beam, guidance(request, self.0)?, Pace::ToTheEnd)?;
            Ok(Offer::new(Role::Preferred, reason, BeamSolver { textbook, last_width, fixed }))
        })
    }
}

impl Method for FixedLengthDfs {
    fn name(&self) -> &'static str {
        "Depth-first search"
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        let fixed = Some(fixed_length(request)?);
        let effort = request.short_search();
        with_words!(request.facts.layout().words, W => {
            let mut textbook = Textbook::<W>::new(request, Algorithm::Dfs, Guidance::none(), Pace::Restarts(effort / 8 + 1))?;
            let (role, reason) = match self {
                Self::InOrder => (Role::Preferred, "every solution is equally long, and unlike a beam it misses none"),
                Self::CrampedFirst => {
                    textbook.pace = Pace::Once(effort);
                    textbook.space.heuristic = Heuristic::Inadmissible(inadmissible::mobility(&request.facts, Moves::Fewest));
                    textbook.space.best_first = true;
                    textbook.space.reduction.forget_images();
                    (Role::Probe, "every solution is equally long, and taking the most cramped state first often finds one")
                }
            };
            Ok(Offer::new(role, reason, BeamSolver { textbook, last_width: 0, fixed }))
        })
    }
}

struct BeamSolver<'a, W> {
    textbook: Textbook<'a, W>,
    last_width: usize,
    fixed: Option<(&'a FixedLength, Cost)>,
}

impl<W: PackedState> BeamSolver<'_, W> {
    fn widen(&mut self) {
        if let Algorithm::Beam(beam) = &mut self.textbook.algorithm {
            beam.width *= WIDENING;
            if let Pace::Once(effort) = &mut self.textbook.pace {
                *effort *= 2 * WIDENING as u64;
            }
        }
    }
}

impl<W: PackedState> Solver for BeamSolver<'_, W> {
    fn label(&self) -> Label {
        self.textbook.label()
    }

    fn turn(&mut self, meter: &mut Meter, _: &mut Option<Watcher>) -> Result<Turn, EarlyExit> {
        let width = if let Algorithm::Beam(beam) = self.textbook.algorithm { Some(beam.width) } else { None };
        if width.is_some_and(|width| width > self.last_width) {
            return Err(Limit::Incomplete.into());
        }
        self.textbook.renew_tables()?;
        let searched = self.textbook.search(meter);
        self.widen();
        let mut answer = match searched {
            Err(Halt::Limit(Limit::Incomplete | Limit::Depth)) if width.is_some() => {
                return Err(Halt::Yielded.into());
            }
            searched => searched?,
        };
        let Some((fixed, _)) = self.fixed else { return Ok(Turn::Provisional(answer)) };
        if let Outcome::Solved(solution) = &mut answer.outcome {
            solution.optimal = true;
            answer.notes.push(fixed.finding.text.clone());
        }
        Ok(Turn::Final(answer))
    }

    fn work_per_state(&self) -> Work {
        if self.fixed.is_some() { FIXED_LENGTH_WORK } else { 2 * self.textbook.work_per_state() }
    }

    fn proves(&self, _: Cost) -> Cost {
        self.fixed.map_or(self.textbook.proves(0), |(_, least)| least)
    }
}
