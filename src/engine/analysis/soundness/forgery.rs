//! The checker against proofs that were damaged, or made for another puzzle.

use std::sync::LazyLock;

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value as Json;

use super::budget;
use super::graph::{Graph, graphs};
use crate::engine::analysis::{invariants, pagoda};
use crate::engine::proof::{Proof, Reason, Verdict};
use crate::language::model::{Condition, Goal, Model, Test, ValueSet};

fn proofs() -> &'static [(&'static Graph, Reason)] {
    static PROOFS: LazyLock<Vec<(&Graph, Reason)>> = LazyLock::new(|| {
        let prove = |graph: &'static Graph| {
            let by_invariant = invariants::refute(&graph.model, &graph.relaxed, &budget()).unwrap();
            let by_pagoda = || pagoda::refute(&graph.relaxed, &budget()).unwrap();
            Some((graph, by_invariant.or_else(by_pagoda)?.0))
        };
        graphs().iter().filter(|graph| graph.goals.is_empty()).filter_map(prove).collect()
    });
    &PROOFS
}

/// The puzzle with a goal that can be reached.
fn made_solvable(graph: &Graph, random: &mut ChaCha8Rng) -> Model {
    let values = graph.states.choose(random).unwrap().values.iter().enumerate();
    let tests = values.map(|(var, &value)| Test { var, values: ValueSet::one(value) });
    let mut model = graph.model.clone();
    model.goals = model
        .goals
        .iter()
        .cloned()
        .chain([Goal { tests: tests.collect(), condition: Condition::TRUE, words: None, span: 0..0 }])
        .collect();
    model
}

/// Changes or removes one part of a saved proof.
fn damage(json: &mut Json, random: &mut ChaCha8Rng) {
    match json {
        Json::Object(fields) if !fields.is_empty() => {
            let chosen = random.random_range(..fields.len());
            damage(fields.values_mut().nth(chosen).unwrap(), random);
        }
        Json::Array(items) if !items.is_empty() => {
            let chosen = random.random_range(..items.len());
            match random.random_range(0..4) {
                0 => drop(items.remove(chosen)),
                1 => items.push(items[chosen].clone()),
                _ => damage(&mut items[chosen], random),
            }
        }
        Json::Number(_) => {
            *json = (*[-1, 0, 1, 2, 3, 1 << 32, i64::MAX, i64::MIN].choose(random).unwrap()).into()
        }
        _ => *json = (*["_", "o", "a", "1", "p", ""].choose(random).unwrap()).into(),
    }
}

#[test]
fn no_damaged_proof_passes_for_a_puzzle_that_can_be_solved() {
    let random = &mut ChaCha8Rng::seed_from_u64(0);
    for (graph, reason) in proofs() {
        let solvable = made_solvable(graph, random);
        for faults in [0, 1, 1, 1, 2, 2, 3, 5] {
            let mut json = serde_json::to_value(reason).unwrap();
            for _ in 0..faults {
                damage(&mut json, random);
            }
            let Ok(damaged) = serde_json::from_value(json).map(Proof) else { continue };
            assert!(matches!(damaged.check(&solvable), Verdict::Unsound(_)), "{graph}{damaged:?}");
            assert!(!damaged.describe(&solvable).is_empty());
        }
    }
}

#[test]
fn no_proof_passes_for_another_puzzle_that_can_be_solved() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    for graph in graphs().iter().filter(|graph| !graph.goals.is_empty()) {
        let fitting =
            proofs().iter().filter(|(other, _)| other.model.board == graph.model.board).collect_vec();
        for (_, reason) in fitting.sample(random, 8) {
            assert!(
                matches!(Proof(reason.clone()).check(&graph.model), Verdict::Unsound(_)),
                "{graph}{reason:?}"
            );
        }
    }
}

#[test]
fn every_kind_of_proof_is_read_back_as_it_was_saved() {
    let reasons = || proofs().iter().map(|(_, reason)| reason).chain([&Reason::Exhausted {}]);
    assert_eq!(reasons().map(|reason| Proof(reason.clone()).kind()).unique().count(), 5);
    for reason in reasons() {
        let json = serde_json::to_value(reason).unwrap();
        assert_eq!(json["kind"], Proof(reason.clone()).kind());
        assert_eq!(&serde_json::from_str::<Reason>(&json.to_string()).unwrap(), reason);
        #[cfg(feature = "fronts")]
        assert_eq!(&ron::from_str::<Reason>(&ron::to_string(reason).unwrap()).unwrap(), reason);
    }
}
