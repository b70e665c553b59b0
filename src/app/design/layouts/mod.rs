//! A local search for harder layouts of a level's pieces, marks and inner walls.
//!
//! It keeps a small population of the hardest so far, and tries changes to them in batches. A batch depends only on
//! the seed and on the batches before it, so the number of threads does not change the result.

mod changes;
mod site;
mod trial;

use std::cmp::Reverse;
use std::sync::Arc;

use foldhash::HashSet;
use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::bench::{Bench, Decided, Stop, decided};
use super::rival::rival;
use super::state_graph::StateGraph;
use super::twins::Fingerprint;
use crate::app::puzzle::Puzzle;
use crate::engine::budget::Limit;
use crate::engine::experts::exact_cover::only_fills_blanks;
use crate::engine::portfolio::SideBySide;
use crate::engine::solver::Options;
use crate::language::compile::Rulebook;
use crate::language::error::{Error, Problem};
use crate::language::model::{Cost, Marks, Model, MoveId};
use site::{Layout, Site};
use trial::{Candidate, Tester};

const BATCH: usize = 32;
const POPULATION: usize = 16;
/// After so many batches without a harder layout, the population is given up for a new one.
const PATIENCE: usize = 40;
/// So many changes are made in search of one that is new, and is a start.
const CHANGES_FOR_A_TRY: usize = 200;
/// The layouts that were tried are forgotten when they take this much memory.
const MOST_REMEMBERED_BYTES: usize = 64 << 20;
/// The states that the solver may visit for one layout: a few times what the hardest so far took, within these.
const STATES_FOR_A_TRY: [u64; 2] = [300_000, 10_000_000];

/// What is asked for.
pub struct Brief {
    /// Without it, the search runs until its time is up.
    pub tries: Option<usize>,
    pub seed: u64,
    /// Only levels with one solution.
    pub unique: bool,
    /// The most levels.
    pub count: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub tries: usize,
    /// Those that a limit on states or memory left unsolved.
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

pub struct Harvest {
    /// The best first.
    pub designs: Vec<Design>,
    pub progress: Progress,
    /// Then every layout has the same distance, and they are ranked by the search that they take.
    pub only_fills_blanks: bool,
    /// What ended the search before its tries were made.
    pub limit: Option<Limit>,
}

/// Is told the progress after each batch, and can ask what stopping there would give.
pub type Report<'a> = dyn FnMut(Progress, &dyn Fn() -> Harvest) + 'a;

pub fn design(
    puzzle: &Puzzle,
    book: &Rulebook,
    brief: &Brief,
    options: &Options,
    report: &mut Report,
) -> Result<Decided<Harvest>, Error> {
    let bench = Bench::new(puzzle, options);
    let survey = |request: &crate::engine::solver::Request| {
        Ok((Site::new(&puzzle.model, &request.facts.relaxed.domains), only_fills_blanks(&request.facts)))
    };
    let (site, only_fills_blanks) = match decided(bench.with_facts(survey))? {
        Ok(surveyed) => surveyed,
        Err(limit) => return Ok(Err(limit)),
    };
    if !site.has_pieces_to_move() {
        let problem = Problem::new("this level has no pieces to move");
        return Err(problem
            .hint("a design rearranges pieces, marks and inner walls, so it needs a board whose cells are not all alike")
            .into());
    }
    let workers = SideBySide::new(BATCH, options);
    let mut alone = workers.share(bench.options.clone());
    alone.thread_share = Some(1);
    let lists_states = !only_fills_blanks && matches!(StateGraph::if_small(&bench), Ok(Some(_)));
    let tester = Tester {
        bench: Bench::new(puzzle, &alone),
        book,
        site: &site,
        lists_states,
        asks_uniqueness: brief.unique,
    };
    let mut search = Search {
        tester,
        brief,
        workers,
        population: Vec::new(),
        stale_batches: 0,
        tried: HashSet::default(),
        finalists: Vec::new(),
        progress: Progress::default(),
    };
    let limit = decided(search.run(only_fills_blanks, report))?.err();
    Ok(Ok(search.harvest(only_fills_blanks, limit)))
}

struct Search<'a> {
    tester: Tester<'a>,
    brief: &'a Brief,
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
type Attempt = (Layout, Result<Option<Candidate>, Stop>);

impl Search<'_> {
    fn run(&mut self, only_fills_blanks: bool, report: &mut Report) -> Result<(), Stop> {
        self.begin(only_fills_blanks)?;
        let mut idle_batches = 0;
        let mut next = 0;
        // A small level has few layouts, and they may all have been tried.
        while idle_batches < PATIENCE {
            report(self.progress, &|| self.harvest(only_fills_blanks, Some(Limit::Interrupted)));
            let size = self.brief.tries.map_or(BATCH, |tries| BATCH.min(tries - self.progress.tries));
            if size == 0 {
                break;
            }
            self.tester.bench.budget().check()?;
            let numbers = (next..next + size as u64).collect_vec();
            next += size as u64;
            let attempts = self.workers.map(&numbers, |_, &number| self.attempt(number));
            idle_batches = if attempts.iter().all(Option::is_none) { idle_batches + 1 } else { 0 };
            self.stale_batches += 1;
            attempts.into_iter().flatten().for_each(|attempt| self.record(attempt));
            if self.stale_batches > PATIENCE {
                self.population.clear();
            }
        }
        self.tester.bench.budget().check().map_err(Stop::from)
    }

    /// Tries the given level. A fault in it is the user's to mend, whereas one in another layout only rules that out.
    fn begin(&mut self, only_fills_blanks: bool) -> Result<(), Stop> {
        let bench = self.tester.bench.sharing_time(3).with_default_states(STATES_FOR_A_TRY[1]);
        if let Ok(Some(solution)) = decided(bench.cheapest())? {
            self.progress.given = Some(solution.cost);
            // Givens that leave two solutions are no longer the same kind of puzzle.
            self.tester.asks_uniqueness |=
                only_fills_blanks && matches!(rival(&bench, &solution, None), Ok(None));
        }
        let given = self.tester.site.given();
        if self.progress.given.is_some() && self.tester.lay_out(&given).is_some() {
            let outcome = self.tester.try_out(&bench, given.clone());
            self.record((given, outcome));
            self.progress.tries = 0;
        }
        Ok(())
    }

    fn attempt(&self, number: u64) -> Option<Attempt> {
        let Tester { site, bench, lists_states, .. } = &self.tester;
        let mut random = ChaCha8Rng::seed_from_u64(self.brief.seed);
        random.set_stream(number);
        let given = site.given();
        let mut change = || {
            // Squaring favours the best.
            let rank = (random.random::<f64>().powi(2) * self.population.len() as f64) as usize;
            let changed = match self.population.get(rank) {
                Some(parent) if !lists_states && random.random_ratio(1, 8) => {
                    changes::played_on(site, &parent.layout, &mut random)
                }
                Some(parent) => changes::changed(site, &parent.layout, false, &mut random),
                None => changes::changed(site, &given, true, &mut random),
            };
            let layout = changed.filter(|layout| !self.tried.contains(layout) && site.admits(layout))?;
            Some((self.tester.lay_out(&layout)?, layout))
        };
        let (laid_out, layout) =
            bench.in_time(|| Ok((0..CHANGES_FOR_A_TRY).find_map(|_| change()))).ok()??;
        let [least, most] = STATES_FOR_A_TRY;
        let states = self.population.iter().map(|known| 4 * known.states).fold(least, u64::max).min(most);
        let outcome =
            laid_out.in_time(|| self.tester.try_out(&laid_out.with_default_states(states), layout.clone()));
        Some((layout, outcome))
    }

    fn record(&mut self, (layout, outcome): Attempt) {
        if self.tried.len() * 2 * size_of_val(&layout.state.values[..]) > MOST_REMEMBERED_BYTES {
            self.tried.clear();
        }
        self.tried.insert(layout);
        self.progress.tries += 1;
        match outcome {
            Ok(Some(candidate)) => self.admit(candidate),
            Err(Stop::Limit(Limit::Time | Limit::Interrupted)) => self.progress.tries -= 1,
            Err(Stop::Limit(_)) => self.progress.too_hard += 1,
            Ok(None) | Err(Stop::Error(_)) => {}
        }
    }

    fn admit(&mut self, candidate: Candidate) {
        if self.population.first().is_none_or(|best| fitness(&candidate) > fitness(best)) {
            self.stale_batches = 0;
        }
        if candidate.is_unique != Some(false) {
            self.finalists.push(candidate.clone());
            self.finalists.sort_by_key(|finalist| Reverse((finalist.solution.cost, finalist.states)));
            let finalists = std::mem::take(&mut self.finalists).into_iter();
            self.finalists = finalists.unique_by(ending).take(2 * self.brief.count + 8).collect();
            self.progress.best = Some(self.finalists[0].solution.cost);
        }
        if self.population.iter().all(|known| known.layout != candidate.layout) {
            // It goes before its equals, so that the search drifts along a plateau.
            let place = self.population.partition_point(|known| fitness(known) > fitness(&candidate));
            self.population.insert(place, candidate);
            self.population.truncate(POPULATION);
        }
    }

    fn harvest(&self, only_fills_blanks: bool, limit: Option<Limit>) -> Harvest {
        Harvest { designs: self.designs(), progress: self.progress, only_fills_blanks, limit }
    }

    /// The finalists, without those that only mirror a better one.
    fn designs(&self) -> Vec<Design> {
        let given = self.tester.site.model;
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
            .take(self.brief.count)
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
