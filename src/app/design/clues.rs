//! For puzzles that only fill blanks: a start with one solution, from which no given can be taken.

use foldhash::HashSet;
use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::bench::{Bench, Decided, Route, Stop, decided};
use super::printed::read_back_start;
use super::rival::{among_covers, cover_of_distinct_options, option_cost, rival};
use crate::app::puzzle::Puzzle;
use crate::engine::solver::{EarlyExit, Options, Request};
use crate::language::compile::Rulebook;
use crate::language::error::{Error, Problem};
use crate::language::model::{Cost, Model, MoveId, Source, State};

/// Rules that take their symbols from the start may read a start differently, which then has to be made again.
const ATTEMPTS: usize = 20;

pub struct Starts {
    /// Each with its least cost.
    pub starts: Vec<(State, Cost)>,
    /// The limit that ended the list, if one did.
    pub ending: Decided<()>,
}

/// Up to `count` different ones.
pub fn with_fewest_clues(
    puzzle: &Puzzle,
    book: &Rulebook,
    count: usize,
    seed: u64,
    options: &Options,
) -> Result<Starts, Error> {
    let given = Bench::new(puzzle, options);
    let bench = given.starting_from(cleared(&puzzle.model));
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut starts = Vec::new();
    let mut make_all = || {
        if !bench.only_fills_blanks()? {
            let problem =
                Problem::new("`--unique` alone is for puzzles whose moves only fill blanks, such as sudoku");
            return Err(Stop::Error(problem.hint("for this one, try `--design --unique`").into()));
        }
        let mut made = HashSet::default();
        let mut failures = 0;
        while starts.len() < count && failures < ATTEMPTS {
            let start = thin_out(&bench, &given, book, &mut random)?;
            let cost = if made.insert(start.clone()) { only_cost(&given, book, &start)? } else { None };
            failures = if cost.is_some() { 0 } else { failures + 1 };
            starts.extend(cost.map(|cost| (start, cost)));
        }
        Ok(())
    };
    let ending = decided(make_all())?;
    Ok(Starts { starts, ending })
}

/// The start without whatever a move could have written.
fn cleared(model: &Model) -> State {
    let mut state = model.start.clone();
    let Some(blank) = model.symbols.blank() else { return state };
    let writes =
        model.moves.iter().flat_map(|each| &each.writes).filter(|write| write.var < model.cell_count());
    for write in writes.filter(|write| write.source == Source::Constant(model.start.values[write.var])) {
        state.values[write.var] = blank;
    }
    state
}

/// Fills the board at random, and then takes back each move that the others imply. `bench` has the cleared start.
fn thin_out(bench: &Bench, given: &Bench, book: &Rulebook, random: &mut ChaCha8Rng) -> Result<State, Stop> {
    let model = bench.model();
    let mut order = (0..model.moves.len()).collect_vec();
    order.shuffle(random);
    let Some(solution) = bench.with(bench.puzzle.keeping_moves(&order)).cheapest()? else {
        let problem = Problem::new("the empty board cannot be filled, so no start has a solution");
        return Err(Stop::Error(problem.into()));
    };
    let solution = solution.moves.iter().map(|&id| order[id]).collect_vec();
    let mut givens = solution.clone();
    givens.shuffle(random);
    // One exact cover serves all the trials only if every start has the same rules.
    let by_cover = match model.is_tailored || model.has_sorted_goal {
        true => None,
        false => bench.with_facts(|request| thin_out_cover(request, &solution, givens.clone()))?,
    };
    let is_enough =
        |givens: &[MoveId]| only_cost(given, book, &filled(model, givens)).map(|cost| cost.is_some());
    let givens = match by_cover {
        Some(givens) => givens,
        None => fewest(givens, is_enough)?,
    };
    Ok(filled(model, &givens))
}

/// One table of rivals serves every trial. `None` if the puzzle is no exact cover.
fn thin_out_cover(
    request: &Request,
    solution: &[MoveId],
    givens: Vec<MoveId>,
) -> Result<Option<Vec<MoveId>>, EarlyExit> {
    let facts = &request.facts;
    let Some(cover) = cover_of_distinct_options(facts)? else { return Ok(None) };
    let options: foldhash::HashMap<_, usize> =
        cover.all_moves().map(|id| facts.origin(id)).zip(0..).collect();
    let costs = cover.all_moves().map(|id| option_cost(facts, id)).collect_vec();
    let cost = |id: MoveId| costs[options[&id]];
    let is_enough = |givens: &[MoveId]| {
        let paid = solution
            .iter()
            .copied()
            .filter(|&id| !givens.contains(&id) && cost(id) > 0)
            .sorted()
            .collect_vec();
        let rest = Route { cost: paid.iter().map(|&id| cost(id)).sum(), moves: Vec::new(), paid };
        let given = givens.iter().map(|id| options[id]).collect_vec();
        Ok::<_, EarlyExit>(among_covers(request, cover, &given, &rest)?.is_none())
    };
    fewest(givens, is_enough).map(Some)
}

/// Where the order of moves matters, taking one given may free an earlier one. So it goes round until none can go.
fn fewest<E>(
    mut givens: Vec<MoveId>,
    is_enough: impl Fn(&[MoveId]) -> Result<bool, E>,
) -> Result<Vec<MoveId>, E> {
    let mut kept_in_a_row = 0;
    while kept_in_a_row < givens.len() {
        let given = givens.remove(0);
        if is_enough(&givens)? {
            kept_in_a_row = 0;
        } else {
            givens.push(given);
            kept_in_a_row += 1;
        }
    }
    Ok(givens)
}

fn filled(model: &Model, givens: &[MoveId]) -> State {
    let mut state = model.start.clone();
    for write in givens.iter().flat_map(|&id| &model.moves[id].writes) {
        if let Source::Constant(value) = write.source {
            state.values[write.var] = value;
        }
    }
    state
}

/// The least cost of the start as it is printed, if just one solution has it.
fn only_cost(given: &Bench, book: &Rulebook, start: &State) -> Result<Option<Cost>, Stop> {
    if !given.model().can_spell(start) {
        return Ok(None);
    }
    let Some(bench) = given.in_time(|| Ok(read_back_start(given, book, start)))? else { return Ok(None) };
    let Some(cheapest) = bench.cheapest()? else { return Ok(None) };
    Ok(rival(&bench, &cheapest, None)?.is_none().then_some(cheapest.cost))
}
