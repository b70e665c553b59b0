//! Making solvable boards, by running the moves backward from the goal.
//!
//! A random board is the end of a random walk backward from a goal state. The boards at each distance are the layers
//! of a breadth-first search backward from all the goal states, which is retrograde analysis. Moves with follow-ups
//! cannot be reversed, so there the states that the start reaches are listed instead.

use std::ops::RangeInclusive;

use foldhash::fast::FixedState;
use indexmap::IndexSet;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::oracle::{Decided, NoAnswer, Oracle, decided};
use super::printed::{Reading, cost_as_printed, keep_starts, reading};
use crate::app::puzzle::Puzzle;
use crate::engine::analysis::goal_states::{goal_states, goal_states_as};
use crate::engine::search::{Arena, Edge, Graph, Halt, Reversible, Space, Walk};
use crate::engine::solver::spaces::PackedSpace;
use crate::engine::solver::{EarlyExit, Options, Request};
use crate::engine::successors::{PackedState, WideState};
use crate::language::compile::Rulebook;
use crate::language::error::{Error, Problem};
use crate::language::model::{Cost, State};

/// A goal that allows more states than this mostly allows nonsense, such as pieces in bits. Random boards
/// then come from the goals that the start can reach.
const MAX_LISTED_GOALS: usize = 1000;

/// The most goal states, and the most work in listing them, when every board is wanted.
const MAX_GOALS: usize = 1 << 20;
const MAX_LISTING_WORK: usize = 1 << 25;

/// The most states that are visited to find the goals that the start can reach.
const MAX_SEARCHED: usize = 2_000_000;

/// After this many walks in a row have ended on known boards, few others are likely to exist.
const MAX_REPEATS: usize = 200;

/// The states at 0, 1, ... moves from the nearest goal, in a fixed order, as far as there are any.
pub struct Layers {
    pub boards: Vec<Vec<State>>,
    /// False if the goal states could not be listed or left backward, so that only those which the start reaches count.
    pub from_every_goal: bool,
    /// How many boards were left out because as starts they would change the rules and their distance.
    pub unconfirmed: usize,
}

/// The states that the start reaches, and the goals among them.
struct Reachable<W: PackedState> {
    states: Arena<W>,
    goals: Vec<W>,
}

/// `None` if the start reaches too many states to look through.
fn reachable<W: PackedState>(
    request: &Request,
    space: &PackedSpace<W>,
) -> Result<Option<Reachable<W>>, Halt> {
    let successors = |state: &W, edges: &mut _| space.successors(state, edges);
    let mut walk = Walk::new([space.start()], &successors, &request.facts.budget)?;
    while walk.step(&mut |_, _| {})? {
        if walk.states.len() > MAX_SEARCHED {
            return Ok(None);
        }
    }
    let goals = walk.states.iter().filter(|state| space.is_goal(state) == Ok(true)).collect();
    Ok(Some(Reachable { states: walk.states, goals }))
}

/// Up to `count` different solvable boards, the same for the same seed.
pub fn random_boards(
    puzzle: &Puzzle,
    count: usize,
    seed: u64,
    options: &Options,
) -> Result<Decided<Vec<State>>, Error> {
    puzzle.require_rule_file()?;
    let book = puzzle.book.clone();
    let oracle = Oracle::new(puzzle, options);
    let make = || {
        let mut candidates = oracle.with_facts(|request| walk_back::<WideState>(request, count, seed))?;
        keep_starts(&oracle, &mut candidates);
        let mut boards = Vec::new();
        for board in candidates {
            let is_solvable = match reading(&oracle, &book, &board) {
                Reading::SameRules => true,
                Reading::OtherRules(fresh) => match fresh.solution_within(Cost::MAX) {
                    Err(NoAnswer::Error(_)) => false,
                    solution => solution?.is_some_and(|moves| !moves.is_empty()),
                },
                Reading::Refused => false,
            };
            if is_solvable {
                boards.push(board);
            }
        }
        Ok(boards)
    };
    decided(oracle.within_time(make))
}

/// Every state whose number of moves from the nearest goal is in the range, in a fixed order. Nearer layers are empty.
pub fn boards_by_distance(
    puzzle: &Puzzle,
    book: &Rulebook,
    range: &RangeInclusive<usize>,
    options: &Options,
) -> Result<Decided<Layers>, Error> {
    let oracle = Oracle::new(puzzle, options);
    let mut counting_moves = oracle.clone();
    counting_moves.options.fewest_moves = true;
    let make = || {
        let mut found = oracle.with_facts(|request| layers::<WideState>(request, *range.end()))?;
        for (distance, layer) in found.boards.iter_mut().enumerate() {
            let mut candidates = std::mem::take(layer);
            if !range.contains(&distance) {
                continue;
            }
            keep_starts(&oracle, &mut candidates);
            let moves = distance as Cost;
            for board in candidates {
                if cost_as_printed(&counting_moves, book, &board, moves)? == Some(moves) {
                    layer.push(board);
                } else {
                    found.unconfirmed += 1;
                }
            }
        }
        Ok(found)
    };
    decided(oracle.within_time(make))
}

/// Each board is the end of a long random walk, and is no goal itself.
fn walk_back<W: PackedState>(request: &Request, count: usize, seed: u64) -> Result<Vec<State>, EarlyExit> {
    if request.facts.exact().is_err() {
        let mut boards = solvable_layers::<W>(request)?.into_iter().skip(1).flatten().collect::<Vec<_>>();
        boards.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        boards.truncate(count);
        return Ok(boards);
    }
    let model = request.facts.compiled;
    let space = PackedSpace::<W>::plain(&request.facts).reversible()?;
    let listed = || goal_states(request.facts.relaxed(), request.facts.counts(), MAX_LISTED_GOALS);
    let goals = match may_list_goals(request).then(listed).flatten() {
        Some(goals) => goals.iter().map(|goal| request.facts.layout().pack(goal)).collect(),
        None => reachable(request, &space)?.map(|reached| reached.goals).ok_or_else(|| {
            Problem::new("this goal allows too many states to work backward from")
                .hint("give one goal board with `--goal`")
        })?,
    };
    if goals.is_empty() {
        return Err(no_goal().into());
    }
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut boards = IndexSet::<W, FixedState>::default();
    let steps = walk_length(request, &space, &goals[0]);
    let mut edges = Vec::new();
    let mut repeats = 0;
    let mut memory = request.facts.budget.empty_lease();
    while boards.len() < count && repeats < MAX_REPEATS + 10 * boards.len() {
        let mut state = goals.choose(&mut random).expect("there is a goal").clone();
        let mut path_end = None;
        // An uneven length reaches boards of both parities. Long walks along one-way moves all end in
        // the same few places, so repeats call for shorter ones.
        let longest = if repeats < 8 { 2 * steps } else { ((2 * steps) >> (repeats % 16)).max(1) };
        for _ in 0..random.random_range(longest.div_ceil(2)..=longest) {
            space.predecessors(&state, &mut edges);
            let Some(edge) = edges.choose(&mut random) else { break };
            state = edge.state.clone();
            edges.clear();
            let can_spell =
                || model.marks.under.is_empty() || model.can_spell(&request.facts.layout().unpack(&state));
            if space.is_goal(&state) == Ok(false) && can_spell() {
                path_end = Some(state.clone());
            }
            request.facts.budget.check()?;
        }
        repeats += 1;
        if let Some(board) = path_end {
            let is_new = boards.insert(board);
            if is_new {
                repeats = 0;
            }
        }
        memory.cover(boards.len() * board_bytes(request, &space))?;
    }
    Ok(boards.iter().map(|board| request.facts.layout().unpack(board)).collect())
}

/// A hole that wanders needs far more than a step for each cell to shuffle a board.
/// Where many moves apply at once, a few steps for each cell are enough, and each costs more.
fn walk_length<W: PackedState>(request: &Request, space: &PackedSpace<W>, goal: &W) -> usize {
    const MAX_WORK: usize = 100_000_000;
    let mut edges = Vec::new();
    space.predecessors(goal, &mut edges);
    let cells = request.facts.layout().live_vars().count();
    let breadth = edges.len().div_ceil(4).max(1);
    let step_work = request.facts.move_count() + 4 * breadth * request.facts.layout().words;
    (8 * cells * cells / (breadth * breadth)).max(2 * cells).min(MAX_WORK / step_work).max(64)
}

fn layers<W: PackedState>(request: &Request, distance: usize) -> Result<Layers, EarlyExit> {
    if request.facts.exact().is_err() {
        return Ok(Layers { boards: solvable_layers::<W>(request)?, from_every_goal: false, unconfirmed: 0 });
    }
    let space = PackedSpace::<W>::plain(&request.facts).reversible()?;
    let pack = |goal: &State| request.facts.layout().pack::<W>(goal);
    let list =
        || goal_states_as(pack, request.facts.relaxed(), request.facts.counts(), MAX_GOALS, MAX_LISTING_WORK);
    let listed = if may_list_goals(request) { list() } else { None };
    let from_every_goal = listed.is_some();
    let (goals, reached) = match listed {
        Some(goals) if goals.is_empty() => return Err(no_goal().into()),
        Some(goals) => (goals, None),
        None => match reachable(request, &space)? {
            Some(Reachable { states, goals }) => (goals, Some(states)),
            None => (Vec::new(), None),
        },
    };
    let predecessors = |state: &W, edges: &mut Vec<Edge<W>>| {
        space.predecessors(state, edges);
        // A state that the start does not reach may be nearer to a goal that the start does not reach either.
        if let Some(reached) = &reached {
            edges.retain(|edge| reached.find(&edge.state).is_some());
        }
        Ok(())
    };
    let mut walk = Walk::new(goals, &predecessors, &request.facts.budget)?;
    let mut layers = Vec::new();
    let mut memory = request.facts.budget.empty_lease();
    while !walk.frontier().is_empty() {
        memory.cover(walk.states.len() * board_bytes(request, &space))?;
        let boards = walk.frontier().map(|id| request.facts.layout().unpack(&walk.states.get(id)));
        layers.push(boards.filter(|board| request.facts.compiled.can_spell(board)).collect());
        if layers.len() > distance {
            break;
        }
        walk.step_layer()?;
    }
    Ok(Layers { boards: layers, from_every_goal, unconfirmed: 0 })
}

/// A listed goal may have pieces in bits, and rules that take their pieces from the start would change with it.
fn may_list_goals(request: &Request) -> bool {
    !request.facts.compiled.is_tailored
}

/// Moves with follow-ups cannot be run backward. So this is the states that the start reaches, by their
/// distance from a goal.
fn solvable_layers<W: PackedState>(request: &Request) -> Result<Vec<Vec<State>>, EarlyExit> {
    let facts = &request.facts;
    let space = PackedSpace::<W>::plain(facts);
    let successors = |state: &W, edges: &mut Vec<Edge<W>>| {
        space.successors(state, edges)?;
        for edge in edges.iter_mut() {
            edge.cost = 1;
        }
        Ok(())
    };
    let graph =
        Graph::new(Walk::new([space.start()], &successors, &facts.budget)?, usize::MAX, &facts.budget)?;
    let is_goal = |&id: &usize| space.is_goal(&graph.states.get(id)) == Ok(true);
    let goals: Vec<usize> = (0..graph.states.len()).filter(is_goal).collect();
    if goals.is_empty() {
        let problem = Problem::new(
            "with follow-ups, boards come from those that the start reaches, and it reaches no goal",
        );
        return Err(problem.hint("begin from a level that can be solved").into());
    }
    let _memory = facts.budget.lease(graph.states.len() * board_bytes(request, &space))?;
    let mut layers: Vec<Vec<State>> = Vec::new();
    for (state, way) in graph.states.iter().zip(graph.arrows.ways_to(&goals)) {
        let Some(distance) = way.map(|way| way.cost as usize) else { continue };
        layers.resize(layers.len().max(distance + 1), Vec::new());
        let board = facts.layout().unpack(&state);
        if facts.compiled.can_spell(&board) {
            layers[distance].push(board);
        }
    }
    Ok(layers)
}

/// A board is held both packed and plain.
fn board_bytes(request: &Request, space: &impl Space) -> usize {
    2 * space.state_bytes() + size_of_val(&request.facts.compiled.start.values[..]) + 96
}

fn no_goal() -> Problem {
    Problem::new("no goal can be made of the start's symbols, so no board is solvable")
        .hint("`rulesolve explain` says what the moves keep unchanged")
}
