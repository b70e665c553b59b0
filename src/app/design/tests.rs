//! Each way of judging a level, held against brute force on the plain model.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use pathfinding::prelude::{Matrix, bfs, dijkstra, dijkstra_all, kuhn_munkres};

use super::oracle::Oracle;
use super::review::FatalMove;
use super::state_graph::StateGraph;
use super::uniqueness::find_alternative;
use super::{Verdict, review};
use crate::app::puzzle::Puzzle;
use crate::engine::analysis::soundness::graph::graphs;
use crate::engine::portfolio::tests::families::Dice;
use crate::engine::solver::Options;
use crate::language::compile::{Rulebook, Setup};
use crate::language::model::{Cost, Model, MoveId, State};

const MAX_STATES: usize = 400;

fn successors(model: &Model, state: &State) -> Vec<(State, Cost)> {
    model.successors(state).unwrap().into_iter().map(|(_, next, cost)| (next, cost)).collect()
}

fn distance(model: &Model, from: &State) -> Option<Cost> {
    dijkstra(from, |state| successors(model, state), |state| model.is_goal(state).unwrap())
        .map(|(_, cost)| cost)
}

fn from_start(model: &Model, to: &State) -> Cost {
    dijkstra(&model.start, |state| successors(model, state), |state| state == to).unwrap().1
}

fn reachable(model: &Model) -> Option<Vec<State>> {
    let next = |state: &State| successors(model, state).into_iter().map(|(next, _)| next);
    let states =
        pathfinding::prelude::bfs_reach(model.start.clone(), next).take(MAX_STATES + 1).collect_vec();
    (states.len() <= MAX_STATES).then_some(states)
}

/// For each move of a solution that costs something, the moves that count as that one: those that have the same result
/// there, and those that differ from it only in their conditions.
fn equivalents_of_paid_steps(model: &Model, moves: &[MoveId]) -> Vec<HashSet<MoveId>> {
    let effect = |id: MoveId| {
        let the_move = &model.moves[id];
        (&the_move.tests, &the_move.writes, &the_move.stages, &the_move.cost)
    };
    let mut state = model.start.clone();
    let mut steps = Vec::new();
    for &made in moves {
        let result = model.apply(&state, made).unwrap();
        let is_equivalent =
            |&id: &MoveId| effect(id) == effect(made) || model.apply(&state, id).unwrap() == result;
        let equivalents = (0..model.moves.len()).filter(is_equivalent).collect();
        let (next, cost) = result.unwrap();
        if cost > 0 {
            steps.push(equivalents);
        }
        state = next;
    }
    steps
}

/// Whether the steps of two solutions can be paired so that each pair has a move in common. The library's Hungarian
/// method finds the pairing with the most such pairs.
fn can_be_paired(one: &[HashSet<MoveId>], other: &[HashSet<MoveId>]) -> bool {
    if one.len() != other.len() || one.is_empty() {
        return one.len() == other.len();
    }
    let overlaps =
        Matrix::from_fn(one.len(), other.len(), |(i, j)| i64::from(!one[i].is_disjoint(&other[j])));
    let (pairs, _) = kuhn_munkres(&overlaps);
    pairs == one.len() as i64
}

/// The least cost, and whether the solution is unique. Where moves only fill cells in and have no costs, a filling that takes
/// more moves is a second solution too.
fn verdict(model: &Model, only_fills_cells: bool) -> Option<(Cost, bool)> {
    let (cost, is_unique) = cost_and_uniqueness(model)?;
    let is_longer_goal = |state: &State| model.is_goal(state).unwrap() && from_start(model, state) > cost;
    let has_longer = only_fills_cells
        && !model.has_costs()
        && reachable(model).is_some_and(|all| all.iter().any(is_longer_goal));
    Some((cost, is_unique && !has_longer))
}

/// The least cost, and whether every solution at that cost makes the same paid moves.
fn cost_and_uniqueness(model: &Model) -> Option<(Cost, bool)> {
    let least = distance(model, &model.start)?;
    let from_start = dijkstra_all(&model.start, |state| successors(model, state));
    let mut to_goal = HashMap::new();
    let mut seen = HashSet::new();
    let mut first = None;
    let mut waiting: Vec<(State, Vec<MoveId>, Vec<MoveId>, Cost)> =
        vec![(model.start.clone(), Vec::new(), Vec::new(), 0)];
    while let Some((state, moves, paid, cost)) = waiting.pop() {
        let is_cheapest_way = from_start.get(&state).map_or(0, |(_, least)| *least) == cost;
        let remaining = *to_goal.entry(state.clone()).or_insert_with(|| distance(model, &state));
        if !is_cheapest_way
            || remaining.map(|rest| cost + rest) != Some(least)
            || !seen.insert((state.clone(), paid.clone()))
        {
            continue;
        } else if model.is_goal(&state).unwrap() {
            let steps = equivalents_of_paid_steps(model, &moves);
            let first = first.get_or_insert_with(|| steps.clone());
            if !can_be_paired(&steps, first) {
                return Some((least, false));
            }
        }
        for (id, next, step) in model.successors(&state).unwrap() {
            let paid = paid.iter().copied().chain((step > 0).then_some(id)).sorted().collect();
            waiting.push((next, [&moves[..], &[id]].concat(), paid, cost + step));
        }
    }
    Some((least, true))
}

/// Every `step`th of the general random puzzles, and some of each family, with few states and a solution.
fn puzzles(step: usize) -> impl Iterator<Item = Puzzle> {
    let general = graphs().iter().step_by(step).map(|graph| graph.to_string());
    let families = [Dice::filling, Dice::warehouse, Dice::sliders, Dice::vanishing].into_iter();
    let families =
        families.cartesian_product(0..120 / step as u64).map(|(family, seed)| family(&mut Dice::new(seed)));
    let lights = (2..=3).cartesian_product(["000/000", "110/011", "100/001", "111/111", "011/110"]).map(
        |(colours, start)| {
            let cycle = (0..colours).join(" ");
            format!(
                "board torus\nstart {start}\ngoal all 1\nrule press: ? do cycle {cycle} at here right down"
            )
        },
    );
    let squares = ["1__/_3_/___", "1__/___/___", "12_/2__/___"].map(|start| {
        let rule = "rule put for ?d in [1 2 3]: _ -> ?d if count(?d at row column) == 0";
        format!("start {start}\ngoal when count(_) == 0\n{rule}")
    });
    let compiled = general
        .chain(families)
        .chain(lights)
        .chain(squares)
        .filter_map(|text| Puzzle::compile("random", &text, &Setup::default()).ok());
    compiled.filter(|puzzle| {
        reachable(&puzzle.model).is_some() && distance(&puzzle.model, &puzzle.model.start) > Some(0)
    })
}

/// With no room for a state graph, every question goes to the solver.
fn options(has_graph: bool) -> Options {
    let mut options = Options { threads: Some(1), ..Options::default() };
    if !has_graph {
        options.effort.small_graph_states = 0;
        options.effort.review_graph_states = 0;
        options.effort.small_puzzle_states = 0.0;
        options.effort.short_search = 4;
        options.effort.first_turn = 1000;
    }
    options
}

#[test]
fn uniqueness_is_the_same_by_graph_by_solver_and_by_brute_force() {
    // How often each verdict came, where no move is repeated, where one is, and where moves only fill blanks.
    let mut verdicts = HashMap::new();
    for puzzle in puzzles(3) {
        for has_graph in [true, false] {
            let oracle = Oracle::new(&puzzle, &options(has_graph));
            let (cost, is_unique) = verdict(&puzzle.model, oracle.only_fills_cells().unwrap()).unwrap();
            let cheapest = oracle.cheapest().unwrap().unwrap();
            let alternative = find_alternative(&oracle, &cheapest, None)
                .unwrap_or_else(|stop| panic!("{stop:?}{}", puzzle.source().text));
            assert_eq!(
                (cheapest.cost, alternative.is_none()),
                (cost, is_unique),
                "{has_graph}{}",
                puzzle.source().text
            );
            let kind = if oracle.only_fills_cells().unwrap() {
                2
            } else {
                usize::from(!cheapest.paid.iter().all_unique())
            };
            *verdicts.entry((kind, is_unique)).or_insert(0) += 1;
        }
    }
    assert!(verdicts.len() == 6 && verdicts.values().all(|&count| count >= 4), "{verdicts:?}");
}

#[test]
fn the_earliest_fatal_move_and_the_lost_states_are_those_of_brute_force() {
    let mut fatal_count = 0;
    for puzzle in puzzles(16) {
        let model = &puzzle.model;
        let lost: HashSet<_> =
            reachable(model).unwrap().into_iter().filter(|state| distance(model, state).is_none()).collect();
        let onward = |state: &State| {
            let moves = if model.is_goal(state).unwrap() { Vec::new() } else { successors(model, state) };
            moves.into_iter().map(|(next, _)| next)
        };
        let earliest = bfs(&model.start, onward, |state| lost.contains(state)).map(|path| path.len() - 1);
        let oracle = Oracle::new(&puzzle, &options(false));
        let graph = StateGraph::build(&oracle).unwrap();
        assert_eq!((0..graph.len()).filter(|&id| graph.distance(id).is_none()).count(), lost.len());
        for fatal in [Ok(FatalMove::in_graph(&graph)), FatalMove::by_search(&oracle)].into_iter().flatten() {
            assert_eq!(fatal.as_ref().map(|fatal| fatal.moves.len()), earliest, "{}", puzzle.source().text);
            let end =
                fatal.map(|fatal| crate::app::record::result::path(model, &fatal.moves).last().unwrap());
            fatal_count += usize::from(end.is_some());
            assert!(end.is_none_or(|end| lost.contains(&end)));
        }
    }
    assert!(fatal_count >= 20, "{fatal_count}");
}

#[test]
fn a_part_is_needless_just_if_brute_force_finds_the_same_without_it() {
    let mut needless_count = [0, 0];
    for (puzzle, has_graph) in puzzles(12).zip([true, false].into_iter().cycle()) {
        let model = &puzzle.model;
        let book = Rulebook::parse(puzzle.source()).unwrap();
        let Verdict::Solvable(findings) = review(&puzzle, &book, &options(has_graph)).unwrap().verdict else {
            panic!("{}", puzzle.source().text)
        };
        let judged = |model: &Model| {
            verdict(model, findings.only_fills_cells)
                .map(|(cost, is_unique)| ((!findings.only_fills_cells).then_some(cost), is_unique))
        };
        let baseline = judged(model);
        let rules = (0..model.rules.len()).filter(|&rule| {
            let kept = model.moves.iter().positions(|each| each.label.rule != rule).collect_vec();
            judged(&puzzle.keeping_moves(&kept).model) == baseline
        });
        assert_eq!(findings.rules.all(), Some(&rules.collect_vec()[..]), "{}", puzzle.source().text);
        needless_count[0] += findings.rules.proved.len();

        let Some(blank) = model.symbols.blank().filter(|_| !model.is_tailored && !model.has_sorted_goal)
        else {
            continue;
        };
        for piece in super::pieces::Outlines::of(model).pieces(model, &model.start) {
            let mut without = model.clone();
            for &cell in piece.cells.iter() {
                without.start.values[cell] = blank;
            }
            if reachable(&without).is_some() {
                let is_needless =
                    without.broken_never(&without.start) == Ok(None) && judged(&without) == baseline;
                assert_eq!(
                    findings.pieces.proved.contains(&piece),
                    is_needless,
                    "{piece:?}{}",
                    puzzle.source().text
                );
                needless_count[1] += usize::from(is_needless);
            }
        }
    }
    assert!(needless_count.iter().all(|&count| count >= 10), "{needless_count:?}");
}
