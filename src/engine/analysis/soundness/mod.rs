//! Tests of soundness: every analysis is checked against a plain search of all the states of small random puzzles.

mod forgery;
pub mod graph;
pub mod random_puzzle;

use std::collections::BTreeSet;
use std::sync::Arc;

use itertools::Itertools;

use super::goal_states::goal_states;
use super::{invariants, pagoda, potential, symmetry};
use crate::engine::budget::{Budget, Control, Limits};
use crate::engine::proof::Verdict;
use crate::engine::task::tokens::counts::fixed_counts;
use crate::engine::task::translate::translate;
use crate::engine::task::views::views;
use crate::language::model::{Move, State};
use graph::{Graph, graphs};

pub fn budget() -> Budget {
    Budget::new(&Limits::default(), &Control::default())
}

/// Runs a check on every random puzzle. It says whether it had anything to check, and must often have.
pub fn holds_on_at_least(puzzles: usize, check: impl Fn(&Graph) -> bool) {
    let checked = graphs().iter().filter(|graph| check(graph)).count();
    assert!(checked >= puzzles, "only {checked} puzzles put it to the test");
}

#[test]
fn the_random_puzzles_use_every_construct() {
    let constructs = [
        "board hex",
        "off m)",
        "distinct(",
        "connected(",
        "runs(",
        "group(",
        " until ",
        "region(",
        "product(",
        "min(",
        "max(for",
        "every(",
        "some(",
        "cell(",
        "[k..2]",
        "never for",
    ];
    for construct in constructs {
        holds_on_at_least(3, |graph| graph.to_string().contains(construct));
    }
}

#[test]
fn an_invariant_refutes_only_unsolvable_puzzles_and_passes_the_checker() {
    let mut kinds = Vec::new();
    for graph in graphs() {
        let Some(proof) = invariants::refute(&graph.model, &graph.relaxed, &budget()).unwrap() else {
            continue;
        };
        assert!(graph.goals.is_empty(), "{graph}{proof:?}");
        assert_eq!(proof.check(&graph.model), Verdict::Sound, "{graph}{proof:?}");
        kinds.push(proof.kind());
    }
    let kinds = kinds.into_iter().counts();
    assert!(["out_of_reach", "invariant", "parity"].iter().all(|kind| kinds[kind] >= 5), "{kinds:?}");
}

#[test]
fn puzzles_with_follow_ups_are_refuted_too_and_a_follow_up_can_break_the_proof() {
    let is_refuted =
        |graph: &Graph| invariants::refute(&graph.model, &graph.relaxed, &budget()).unwrap().is_some();
    holds_on_at_least(10, |graph| graph.exact.is_none() && is_refuted(graph));
    holds_on_at_least(5, |graph| {
        let unfollowed =
            graph.model.moves.iter().map(|each| Move { stages: Default::default(), ..each.clone() });
        let without = graph.model.with_moves(unfollowed.collect());
        let (relaxed, _) = views(&Arc::new(translate(&without)));
        let proof = invariants::refute(&without, &relaxed, &budget()).unwrap();
        let Some(proof) = proof.filter(|_| !graph.goals.is_empty()) else { return false };
        assert!(matches!(proof.check(&graph.model), Verdict::Unsound(_)), "{graph}{proof:?}");
        true
    });
}

#[test]
fn the_listed_goals_have_the_fixed_counts_and_include_all_that_are_reached() {
    holds_on_at_least(100, |graph| {
        let counts = fixed_counts(&graph.relaxed);
        let Some(listed) = goal_states(&graph.relaxed, &counts, 1024) else { return false };
        assert!(graph.goals.iter().all(|&goal| listed.contains(&graph.states[goal])), "{graph}");
        for state in listed.iter().chain(&graph.states) {
            let cells = &state.values[graph.model.cells()];
            for (symbol, count) in (0..).zip(&counts) {
                let found = cells.iter().filter(|&&held| held == symbol).count();
                assert!(count.is_none_or(|count| count == found), "{graph}");
            }
        }
        !graph.goals.is_empty()
    });
}

#[test]
fn every_goal_that_is_reached_is_among_the_possible_ones() {
    holds_on_at_least(100, |graph| {
        let Some(possible) = invariants::possible_goals(&graph.relaxed, &budget()) else { return false };
        assert!(graph.goals.iter().all(|&goal| possible.contains(&graph.states[goal])), "{graph}");
        assert!(possible.iter().all(|state| graph.model.is_goal(state).unwrap()), "{graph}");
        !graph.goals.is_empty()
    });
}

#[test]
fn a_pagoda_never_rises_and_no_goal_is_below_its_floor() {
    holds_on_at_least(50, |graph| {
        let found = pagoda::find(&graph.relaxed, &budget()).unwrap();
        if let Some(proof) = &found.proof {
            assert!(graph.goals.is_empty(), "{graph}{proof:?}");
            assert_eq!(proof.check(&graph.model), Verdict::Sound, "{graph}{proof:?}");
        }
        for function in &found.functions {
            let total = |state: &State| -> i64 {
                let codes = graph
                    .relaxed
                    .domains
                    .iter()
                    .zip(&state.values)
                    .map(|(domain, &value)| domain.code(value));
                codes
                    .zip(&function.weights)
                    .filter_map(|(code, weights)| weights.get(code.unwrap() as usize))
                    .sum()
            };
            let totals = graph.states.iter().map(total).collect_vec();
            assert!(graph.edges().all(|(from, to, _)| totals[to] <= totals[from]), "{graph}{function:?}");
            assert!(graph.goals.iter().all(|&goal| totals[goal] >= function.floor), "{graph}{function:?}");
        }
        !found.functions.is_empty()
    });
}

#[test]
fn a_symmetry_takes_moves_to_moves_and_goals_to_goals() {
    holds_on_at_least(50, |graph| {
        let Some(found) = graph.exact.as_ref().map(symmetry::find) else { return false };
        let model = &graph.model;
        for (first, second) in found.board.iter().cartesian_product(&found.board) {
            let product = first.cells.iter().map(|&cell| second.cells[cell]).collect_vec();
            assert!(
                product.is_sorted() || found.board.iter().any(|member| member.cells == product),
                "{graph}"
            );
        }
        for symmetry in found.board.iter().chain(&found.relabelled) {
            let image = |state: &State| symmetry.image(state);
            let successors = |state: &State, image: &dyn Fn(&State) -> State| -> BTreeSet<_> {
                model
                    .successors(state)
                    .unwrap()
                    .iter()
                    .map(|(_, next, cost)| (image(next).values, *cost))
                    .collect()
            };
            for state in graph.states.iter().step_by(graph.states.len().div_ceil(20)) {
                assert_eq!(
                    successors(state, &image),
                    successors(&image(state), &State::clone),
                    "{graph}{symmetry:?}"
                );
            }
            assert!(
                graph.goals.iter().all(|&goal| model.is_goal(&image(&graph.states[goal])).unwrap()),
                "{graph}"
            );
        }
        found.finding.applies
    });
}

#[test]
fn a_fixed_length_is_the_length_of_every_solution() {
    holds_on_at_least(30, |graph| {
        let Some(exact) = &graph.exact else { return false };
        let Ok(fixed) = potential::fixed_cost(exact, &budget()).unwrap() else { return false };
        assert!(graph.is_layered(), "{graph}");
        assert!(graph.goals.iter().all(|&goal| graph.depths[goal] as u64 == fixed.moves), "{graph}");
        assert_eq!(graph.least_cost(), graph.greatest_cost(), "{graph}");
        !graph.goals.is_empty()
    });
}

#[test]
fn no_state_of_a_graded_puzzle_lies_in_two_layers() {
    holds_on_at_least(100, |graph| {
        let is_graded = graph.exact.as_ref().is_some_and(potential::is_graded);
        assert!(!is_graded || graph.is_layered(), "{graph}");
        is_graded
    });
}
