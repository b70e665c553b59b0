//! Dead-end tests: each shows that no goal can be reached from a state.
//!
//! A test may miss a dead end, but never rejects a state that has a solution. So a search that drops such states is
//! still complete and still optimal.

use std::sync::Arc;

use crate::engine::analysis::deadlock::Deadlocks;
use crate::engine::analysis::pagoda::{Pagoda, Pagodas};
use crate::engine::facts::Facts;
use crate::engine::search::{Edge, Halt, Walk};
use crate::engine::successors::{Layout, PackedState, WeightedSum, WideState};
use crate::language::model::State;

#[derive(Clone)]
pub struct DeadEndTest<'a, W> {
    test: Arc<dyn Fn(&W) -> bool + Send + Sync + 'a>,
    /// If set, the test allows for no other goals, so it holds only in states that can reach no others.
    pub narrowed_goals: Option<&'a [State]>,
}

impl<'a, W: PackedState> DeadEndTest<'a, W> {
    /// A test that reads a state that is not packed.
    pub fn on_plain_states(layout: &'a Layout, is_dead: impl Fn(&State) -> bool + Send + Sync + 'a) -> Self {
        Self { test: Arc::new(move |state: &W| is_dead(&layout.unpack(state))), narrowed_goals: None }
    }

    #[inline]
    pub fn is_dead(&self, state: &W) -> bool {
        (self.test)(state)
    }
}

/// Rejects a state whose total under some pagoda function is below that of every goal. That is sound because no move
/// raises the total. Returns `None` if there are no pagoda functions.
pub fn by_pagodas<'a, W: PackedState>(facts: &Facts, pagodas: &'a Pagodas) -> Option<DeadEndTest<'a, W>> {
    let layout = facts.layout();
    let pack = |pagoda: &Pagoda| {
        let has_weights = |var: usize| pagoda.weights.get(var).is_some_and(|weights| !weights.is_empty());
        let weight = |var: usize, value| pagoda.weights[var][layout.code(var, value) as usize];
        (WeightedSum::new(layout, has_weights, weight), pagoda.floor)
    };
    let functions: Vec<_> = pagodas.functions.iter().map(pack).collect();
    if functions.is_empty() {
        return None;
    }
    Some(DeadEndTest {
        test: Arc::new(move |state: &W| functions.iter().any(|(total, floor)| total.of(state) < *floor)),
        narrowed_goals: pagodas.narrowed_goals.as_deref(),
    })
}

/// Rejects a state in which every goal needs a frozen variable to change. The test is slow, so this returns `None`
/// unless it rejects one of the first few states.
pub fn deadlocked<'a, W: PackedState>(facts: &'a Facts) -> Option<DeadEndTest<'a, W>> {
    const STATES_TRIED: usize = 64;
    let deadlocks = Deadlocks::new(&facts.relaxed().model);
    let successors = |state: &WideState, edges: &mut Vec<_>| {
        let listed =
            facts.generator().successors(state, |by, cost, state| edges.push(Edge { by, cost, state }));
        listed.map_err(|_| Halt::Yielded)
    };
    let mut walk = Walk::new([facts.start()], &successors, &facts.budget).ok()?;
    while walk.states.len() < STATES_TRIED && walk.step(&mut |_, _| {}).ok()? {}
    let is_dead = |state: WideState| deadlocks.is_dead(&facts.layout().unpack(&state).values);
    if !walk.states.iter().take(STATES_TRIED).any(is_dead) {
        return None;
    }
    Some(DeadEndTest::on_plain_states(facts.layout(), move |state| deadlocks.is_dead(&state.values)))
}
