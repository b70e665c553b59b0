//! For puzzles that fill cells in: a start with one solution, from which no given can be taken.
//!
//! The empty board is filled at random. The givens are then removed in a random order, and each is put back if the
//! solution stops being unique without it. So are the numbers that are clues on the board. The result is minimal,
//! though another set of givens may be smaller.

use foldhash::HashSet;
use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::oracle::{Decided, NoAnswer, Oracle, Route, decided};
use super::printed::read_back_start;
use super::uniqueness::find_alternative;
use crate::app::puzzle::Puzzle;
use crate::engine::experts::sat::OtherFillings;
use crate::engine::solver::{EarlyExit, Options, Request};
use crate::language::compile::Rulebook;
use crate::language::error::{Error, Problem};
use crate::language::model::{Cost, Model, Move, MoveId, Source, State, Var, test_on};

/// Rules that take their symbols from the start may read a start differently, which then has to be made again.
const MAX_ATTEMPTS: usize = 20;

pub struct Starts {
    /// The starts, each with its least cost.
    pub starts: Vec<(State, Cost)>,
    /// The limit that ended the list, if one did.
    pub ending: Decided<()>,
}

/// Makes up to `count` different starts.
pub fn with_fewest_clues(
    puzzle: &Puzzle,
    book: &Rulebook,
    count: usize,
    seed: u64,
    options: &Options,
) -> Result<Starts, Error> {
    let given = Oracle::new(puzzle, options);
    let oracle = given.starting_from(puzzle.model.start_without_givens());
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut starts = Vec::new();
    let mut make_all = || {
        if !oracle.only_fills_cells()? {
            let problem = Problem::new(
                "`--unique` alone is for puzzles whose moves only fill cells in, such as sudoku",
            );
            return Err(NoAnswer::Error(problem.hint("for this one, try `--design --unique`").into()));
        }
        let mut made = HashSet::default();
        let mut failures = 0;
        while starts.len() < count && failures < MAX_ATTEMPTS {
            let start = minimal_start(&oracle, &given, book, &mut random)?;
            let is_new = made.insert(start.clone());
            if is_new && let Some(cost) = only_cost(&given, book, &start)? {
                starts.push((start, cost));
                failures = 0;
            } else {
                failures += 1;
            }
        }
        Ok(())
    };
    let ending = decided(make_all())?;
    Ok(Starts { starts, ending })
}

/// Fills the board at random, and then takes back each move that the others imply. `oracle` has the cleared start.
fn minimal_start(
    oracle: &Oracle,
    given: &Oracle,
    book: &Rulebook,
    random: &mut ChaCha8Rng,
) -> Result<State, NoAnswer> {
    let model = oracle.model();
    let mut order = (0..model.moves.len()).collect_vec();
    order.shuffle(random);
    let Some(solution) = oracle.with(oracle.puzzle.keeping_moves(&order)).cheapest()? else {
        let problem = Problem::new("the empty board cannot be filled, so no start has a solution");
        return Err(NoAnswer::Error(problem.into()));
    };
    let solution = maximal_filling(oracle, solution.moves.iter().map(|&id| order[id]).collect())?;
    let mut givens = solution.clone();
    givens.shuffle(random);
    // One formula serves all the trials only if every start has the same rules.
    let by_sat = if model.is_tailored || model.has_sorted_goal {
        None
    } else {
        oracle.with_facts(|request| minimal_givens_by_sat(request, &solution, givens.clone()))?
    };
    let is_enough =
        |givens: &[MoveId]| only_cost(given, book, &filled(model, givens)).map(|cost| cost.is_some());
    let givens = match by_sat {
        Some(givens) => givens,
        None => minimal_subset(givens, is_enough)?,
    };
    let start = filled(model, &givens);
    let Some(blank) = model.symbols.blank() else { return Ok(start) };
    let mut clues = fixed_numbers(model);
    clues.shuffle(random);
    let with_only = |start: &State, all: &[Var], kept: &[Var]| {
        let mut thinned = start.clone();
        for cell in all.iter().filter(|cell| !kept.contains(cell)) {
            thinned.values[*cell] = blank;
        }
        thinned
    };
    let are_enough = |kept: &[Var]| match only_cost(given, book, &with_only(&start, &clues, kept)) {
        // Rules that compute with a number, as with a toll, cannot do without it.
        Err(NoAnswer::Error(_)) => Ok(false),
        cost => cost.map(|cost| cost.is_some()),
    };
    let kept = minimal_subset(clues.clone(), are_enough)?;
    Ok(with_only(&start, &clues, &kept))
}

/// Adds to a solution for as long as a longer one contains it. A given cannot keep a cell blank, so no givens could tell it
/// from that longer one.
fn maximal_filling(oracle: &Oracle, mut solution: Vec<MoveId>) -> Result<Vec<MoveId>, NoAnswer> {
    loop {
        let solved = oracle.starting_from(filled(oracle.model(), &solution));
        let Some(no_moves) = Route::replay(solved.model(), Vec::new()) else { return Ok(solution) };
        let Some(more) = find_alternative(&solved, &no_moves, None)? else { return Ok(solution) };
        let Some(longer) = Route::replay(oracle.model(), [&solution[..], &more.moves].concat()) else {
            return Ok(solution);
        };
        solution = longer.moves;
    }
}

/// The cells with a number that no move changes, such as the clues of Minesweeper.
fn fixed_numbers(model: &Model) -> Vec<Var> {
    let applies = |the_move: &&Move| {
        model.cell_writes(the_move).all(|write| {
            test_on(&the_move.tests, write.var)
                .is_none_or(|test| test.contains(model.start.values[write.var]))
        })
    };
    let writes = model.moves.iter().filter(applies).flat_map(|the_move| model.cell_writes(the_move));
    let written: HashSet<Var> = writes.map(|write| write.var).collect();
    let is_number = |cell: &Var| model.symbols.term(model.start.values[*cell]).number().is_ok();
    model.cells().filter(|cell| is_number(cell) && !written.contains(cell)).collect()
}

/// Removes givens with one formula for all the trials. `None` if that cannot tell a given from a move.
fn minimal_givens_by_sat(
    request: &Request,
    solution: &[MoveId],
    givens: Vec<MoveId>,
) -> Result<Option<Vec<MoveId>>, EarlyExit> {
    let others = OtherFillings::new(&request.facts, solution)?;
    let Some(mut others) = others.filter(OtherFillings::can_assume_givens) else { return Ok(None) };
    minimal_subset(givens, |givens| others.exists_with(givens).map(|exists| !exists)).map(Some)
}

/// Where the order of moves matters, taking one given may free an earlier one. So it goes round until none can go.
fn minimal_subset<T, E>(
    mut givens: Vec<T>,
    mut is_enough: impl FnMut(&[T]) -> Result<bool, E>,
) -> Result<Vec<T>, E> {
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
    for write in givens.iter().flat_map(|&id| model.cell_writes(&model.moves[id])) {
        if let Source::Constant(value) = write.source {
            state.values[write.var] = value;
        }
    }
    state
}

/// The least cost of the start as it is printed, if just one solution has it.
fn only_cost(given: &Oracle, book: &Rulebook, start: &State) -> Result<Option<Cost>, NoAnswer> {
    if !given.model().can_spell(start) {
        return Ok(None);
    }
    let Some(oracle) = given.within_time(|| Ok(read_back_start(given, book, start)))? else {
        return Ok(None);
    };
    let Some(cheapest) = oracle.cheapest()? else { return Ok(None) };
    if find_alternative(&oracle, &cheapest, None)?.is_some() {
        return Ok(None);
    }
    Ok(Some(cheapest.cost))
}
