//! An evolutionary search for harder layouts of a level's pieces, marks and inner walls.
//!
//! It keeps a small population of the hardest layouts so far, mutates them in batches, and restarts when they stop
//! improving. A batch depends only on the seed and on the batches before it, so the number of threads does not change
//! the result.

mod changes;
mod constraints;
mod evaluator;

use std::cmp::Reverse;
use std::sync::Arc;

use foldhash::HashSet;
use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::duplicates::Fingerprint;
use super::oracle::{Decided, NoAnswer, Oracle, decided};
use super::state_graph::StateGraph;
use super::uniqueness::find_alternative;
use crate::app::puzzle::Puzzle;
use crate::engine::budget::Limit;
use crate::engine::experts::sat::only_fills_cells;
use crate::engine::portfolio::SideBySide;
use crate::engine::solver::Options;
use crate::language::compile::Rulebook;
use crate::language::error::{Error, Problem};
use crate::language::model::{Cost, Marks, Model, MoveId};
use constraints::{Constraints, Layout};
use evaluator::{Candidate, Evaluator};

const BATCH_SIZE: usize = 32;
const POPULATION_SIZE: usize = 16;
/// After this many batches without a harder layout, the search restarts with a new population.
const MAX_STALE_BATCHES: usize = 40;
/// The most mutations that one try makes to find a layout that is new and is a legal start.
const MAX_MUTATIONS_PER_TRY: usize = 200;
/// The layouts that were tried are forgotten when they take this much memory.
const MAX_REMEMBERED_BYTES: usize = 64 << 20;
/// The least and the greatest limit on the states for one layout. Between them, the limit is a few times what the
/// hardest layout so far took.
const STATE_LIMITS_PER_TRY: [u64; 2] = [300_000, 10_000_000];

/// What is asked for.
pub struct DesignRequest {
    /// How many layouts to try. Without a number, the search runs until its time is up.
    pub tries: Option<usize>,
    pub seed: u64,
    /// Whether to keep only levels with one solution.
    pub unique: bool,
    /// The most levels to return.
    pub count: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub tries: usize,
    /// How many layouts a limit on states or memory left unsolved.
    pub too_hard: usize,
    /// The least cost of the given level.
    pub given: Option<Cost>,
    pub best: Option<Cost>,
}

pub struct Design {
    /// Its start and its marks are the design. Its moves and goals may be the given level's.
    pub model: Model,
    /// Its least cost.
    pub distance: Cost,
}

impl Design {
    pub fn is_start_of(&self, given: &Model) -> bool {
        self.model.start == given.start && self.model.marks.under == given.marks.under
    }
}

pub struct DesignResult {
    /// The best first.
    pub designs: Vec<Design>,
    pub progress: Progress,
    /// Whether the moves only fill blanks. Every layout then has the same distance, and they are ranked by the search
    /// that they take.
    pub only_fills_cells: bool,
    /// What ended the search before its tries were made.
    pub limit: Option<Limit>,
}

/// A callback that is told the progress after each batch, and can ask what stopping there would give.
pub type Report<'a> = dyn FnMut(Progress, &dyn Fn() -> DesignResult) + 'a;

pub fn design(
    puzzle: &Puzzle,
    book: &Rulebook,
    wanted: &DesignRequest,
    options: &Options,
    report: &mut Report,
) -> Result<Decided<DesignResult>, Error> {
    puzzle.require_rule_file()?;
    let oracle = Oracle::new(puzzle, options);
    let survey = |request: &crate::engine::solver::Request| {
        Ok((
            Constraints::new(&puzzle.model, &request.facts.relaxed().domains),
            only_fills_cells(&request.facts),
        ))
    };
    let (constraints, only_fills_cells) = match decided(oracle.with_facts(survey))? {
        Ok(surveyed) => surveyed,
        Err(limit) => return Ok(Err(limit)),
    };
    if !constraints.has_pieces_to_move() {
        let problem = Problem::new("this level has no pieces to move");
        return Err(problem
            .hint("a design rearranges pieces, marks and inner walls, so it needs a board whose cells are not all alike")
            .into());
    }
    let workers = SideBySide::new(BATCH_SIZE, options);
    let mut alone = workers.share(oracle.options.clone());
    alone.thread_share = Some(1);
    let lists_states = !only_fills_cells && matches!(StateGraph::if_small(&oracle), Ok(Some(_)));
    let evaluator = Evaluator {
        oracle: Oracle::new(puzzle, &alone),
        book,
        constraints: &constraints,
        lists_states,
        asks_uniqueness: wanted.unique,
    };
    let mut search = Search {
        evaluator,
        wanted,
        workers,
        population: Vec::new(),
        stale_batches: 0,
        tried: HashSet::default(),
        finalists: Vec::new(),
        progress: Progress::default(),
    };
    let limit = decided(search.run(only_fills_cells, report))?.err();
    Ok(Ok(search.result(only_fills_cells, limit)))
}

struct Search<'a> {
    evaluator: Evaluator<'a>,
    wanted: &'a DesignRequest,
    workers: SideBySide,
    /// The best first.
    population: Vec<Candidate>,
    stale_batches: usize,
    tried: HashSet<Layout>,
    /// The best that may be offered, the best first. No two end in the same way.
    finalists: Vec<Candidate>,
    progress: Progress,
}

/// A layout that was new, and what came of it.
type Attempt = (Layout, Result<Option<Candidate>, NoAnswer>);

impl Search<'_> {
    fn run(&mut self, only_fills_cells: bool, report: &mut Report) -> Result<(), NoAnswer> {
        self.begin(only_fills_cells)?;
        let mut idle_batches = 0;
        let mut next = 0;
        // A small level has few layouts, and they may all have been tried.
        while idle_batches < MAX_STALE_BATCHES {
            report(self.progress, &|| self.result(only_fills_cells, Some(Limit::Interrupted)));
            let size =
                self.wanted.tries.map_or(BATCH_SIZE, |tries| BATCH_SIZE.min(tries - self.progress.tries));
            if size == 0 {
                break;
            }
            self.evaluator.oracle.budget().check()?;
            let numbers = (next..next + size as u64).collect_vec();
            next += size as u64;
            let attempts = self.workers.map(&numbers, |_, &number| self.attempt(number));
            idle_batches = if attempts.iter().all(Option::is_none) { idle_batches + 1 } else { 0 };
            self.stale_batches += 1;
            for attempt in attempts.into_iter().flatten() {
                self.record(attempt);
            }
            if self.stale_batches > MAX_STALE_BATCHES {
                self.population.clear();
            }
        }
        self.evaluator.oracle.budget().check().map_err(NoAnswer::from)
    }

    /// Tries the given level. A fault in it is the user's to mend, whereas one in another layout only rules that out.
    fn begin(&mut self, only_fills_cells: bool) -> Result<(), NoAnswer> {
        let oracle = self.evaluator.oracle.sharing_time(3).with_default_state_limit(STATE_LIMITS_PER_TRY[1]);
        if let Ok(Some(solution)) = decided(oracle.cheapest())? {
            self.progress.given = Some(solution.cost);
            // Givens that leave two solutions are no longer the same kind of puzzle.
            self.evaluator.asks_uniqueness |=
                only_fills_cells && matches!(find_alternative(&oracle, &solution, None), Ok(None));
        }
        let given = self.evaluator.constraints.given();
        if self.progress.given.is_some() && self.evaluator.lay_out(&given).is_some() {
            let outcome = self.evaluator.evaluate(&oracle, given.clone());
            self.record((given, outcome));
            self.progress.tries = 0;
        }
        Ok(())
    }

    fn attempt(&self, number: u64) -> Option<Attempt> {
        let Evaluator { constraints, oracle, lists_states, .. } = &self.evaluator;
        let mut random = ChaCha8Rng::seed_from_u64(self.wanted.seed);
        random.set_stream(number);
        let given = constraints.given();
        let mut change = || {
            // Squaring favours the best.
            let rank = (random.random::<f64>().powi(2) * self.population.len() as f64) as usize;
            let changed = match self.population.get(rank) {
                Some(parent) if !lists_states && random.random_ratio(1, 8) => {
                    changes::played_on(constraints, &parent.layout, &mut random)
                }
                Some(parent) => changes::changed(constraints, &parent.layout, false, &mut random),
                None => changes::changed(constraints, &given, true, &mut random),
            };
            let layout =
                changed.filter(|layout| !self.tried.contains(layout) && constraints.admits(layout))?;
            Some((self.evaluator.lay_out(&layout)?, layout))
        };
        let (laid_out, layout) =
            oracle.within_time(|| Ok((0..MAX_MUTATIONS_PER_TRY).find_map(|_| change()))).ok()??;
        let [least, most] = STATE_LIMITS_PER_TRY;
        let states = self.population.iter().map(|known| 4 * known.states).fold(least, u64::max).min(most);
        let outcome = laid_out.within_time(|| {
            self.evaluator.evaluate(&laid_out.with_default_state_limit(states), layout.clone())
        });
        Some((layout, outcome))
    }

    fn record(&mut self, (layout, outcome): Attempt) {
        if self.tried.len() * 2 * size_of_val(&layout.state.values[..]) > MAX_REMEMBERED_BYTES {
            self.tried.clear();
        }
        self.tried.insert(layout);
        self.progress.tries += 1;
        match outcome {
            Ok(Some(candidate)) => self.admit(candidate),
            Err(NoAnswer::Limit(Limit::Time | Limit::Interrupted)) => self.progress.tries -= 1,
            Err(NoAnswer::Limit(_)) => self.progress.too_hard += 1,
            Ok(None) | Err(NoAnswer::Error(_)) => {}
        }
    }

    fn admit(&mut self, candidate: Candidate) {
        if self.population.first().is_none_or(|best| fitness(&candidate) > fitness(best)) {
            self.stale_batches = 0;
        }
        if candidate.is_unique != Some(false) {
            self.finalists.push(candidate.clone());
            self.finalists.sort_by_cached_key(|finalist| Reverse((finalist.solution.cost, finalist.states)));
            let finalists = std::mem::take(&mut self.finalists).into_iter();
            self.finalists = finalists.unique_by(ending).take(2 * self.wanted.count + 8).collect();
            self.progress.best = Some(self.finalists[0].solution.cost);
        }
        if self.population.iter().all(|known| known.layout != candidate.layout) {
            // It goes before its equals, so that the search drifts along a plateau.
            let place = self.population.partition_point(|known| fitness(known) > fitness(&candidate));
            self.population.insert(place, candidate);
            self.population.truncate(POPULATION_SIZE);
        }
    }

    fn result(&self, only_fills_cells: bool, limit: Option<Limit>) -> DesignResult {
        DesignResult { designs: self.designs(), progress: self.progress, only_fills_cells, limit }
    }

    /// The finalists, without those that only mirror a better one.
    fn designs(&self) -> Vec<Design> {
        let given = self.evaluator.constraints.model;
        let design = |Candidate { layout, solution, .. }: &Candidate| {
            let marks = Arc::new(Marks { under: layout.marks.clone(), ..Marks::clone(&given.marks) });
            Design {
                model: Model { start: layout.state.clone(), marks, ..given.clone() },
                distance: solution.cost,
            }
        };
        let designs = self.finalists.iter().map(design);
        designs
            .unique_by(|design| Fingerprint::new(&design.model, Some((&[], design.distance))).hash)
            .take(self.wanted.count)
            .collect()
    }
}

/// Where uniqueness is wanted, a level without it is still a step on the way.
fn fitness(candidate: &Candidate) -> Cost {
    candidate.solution.cost.saturating_mul(if candidate.is_unique == Some(false) { 2 } else { 3 })
}

/// Levels whose solutions share their second halves feel like one level.
fn ending(candidate: &Candidate) -> Vec<MoveId> {
    let moves = &candidate.solution.moves;
    moves[moves.len() / 2..].to_vec()
}
