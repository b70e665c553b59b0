//! For puzzles that only fill blanks: a start with one solution, from which no given can be taken.

use foldhash::HashSet;
use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::bench::{Bench, Decided, Route, Stop, decided};
use super::rival::{among_covers, rival};
use crate::compile::Rulebook;
use crate::error::{Error, Problem};
use crate::model::{Cost, Model, MoveId, Source, State};
use crate::puzzle::Puzzle;
use crate::solve::{Options, Setback, Task};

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
    let bench = Bench::new(puzzle, options).starting_from(cleared(&puzzle.model));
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
            let start = thin_out(&bench, &mut random)?;
            let cost = if made.insert(start.clone()) { confirm(&bench, book, &start)? } else { None };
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

/// Fills the board at random, and then takes back each move that the others imply.
fn thin_out(bench: &Bench, random: &mut ChaCha8Rng) -> Result<State, Stop> {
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
    let givens = match bench.with_facts(|task| thin_out_cover(task, &solution, givens.clone()))? {
        Some(givens) => givens,
        None => fewest(givens, |givens| {
            Ok::<_, Stop>(only_cost(&bench.starting_from(filled(model, givens)))?.is_some())
        })?,
    };
    Ok(filled(model, &givens))
}

/// One table of rivals serves every trial. `None` if the puzzle is no exact cover.
fn thin_out_cover(
    task: &Task,
    solution: &[MoveId],
    givens: Vec<MoveId>,
) -> Result<Option<Vec<MoveId>>, Setback> {
    let facts = &task.facts;
    let Ok(cover) = facts.cover()? else { return Ok(None) };
    let options: foldhash::HashMap<_, _> = cover.all_moves().map(|id| facts.origin(id)).zip(0..).collect();
    let cost = |id: MoveId| facts.compiled.moves[id].cost.as_number().unwrap_or(1) as Cost;
    let is_enough = |givens: &[MoveId]| {
        let paid = solution
            .iter()
            .copied()
            .filter(|&id| !givens.contains(&id) && cost(id) > 0)
            .sorted()
            .collect_vec();
        let rest = Route { cost: paid.iter().map(|&id| cost(id)).sum(), moves: Vec::new(), paid };
        let given = givens.iter().map(|id| options[id]).collect_vec();
        Ok::<_, Setback>(among_covers(task, cover, &given, &rest)?.is_none())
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

/// The least cost, if just one solution has it.
fn only_cost(bench: &Bench) -> Result<Option<Cost>, Stop> {
    let Some(cheapest) = bench.cheapest()? else { return Ok(None) };
    Ok(rival(bench, &cheapest, None)?.is_none().then_some(cheapest.cost))
}

/// Solves the start as a user's command would read it.
fn confirm(bench: &Bench, book: &Rulebook, start: &State) -> Result<Option<Cost>, Stop> {
    let restarted = bench.starting_from(start.clone());
    if !bench.model().can_spell(start) {
        Ok(None)
    } else if bench.model().is_tailored {
        bench
            .puzzle
            .redrawn(book, restarted.model())
            .map_or(Ok(None), |puzzle| only_cost(&bench.with(puzzle)))
    } else {
        only_cost(&restarted)
    }
}
