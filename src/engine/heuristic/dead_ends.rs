//! Tests that show that no goal can be reached from a state.

use std::sync::Arc;

use crate::engine::analysis::deadlock::Deadlocks;
use crate::engine::analysis::pagoda::{Pagoda, Pagodas};
use crate::engine::facts::Facts;
use crate::engine::search::{Edge, Halt, Walk};
use crate::engine::successors::{Layout, Total, Wide, Words};
use crate::language::model::State;

#[derive(Clone)]
pub struct DeadEndTest<'a, W> {
    test: Arc<dyn Fn(&W) -> bool + Send + Sync + 'a>,
    /// If set, the test allows for no other goals, so it holds only in states that can reach no others.
    pub narrowed_goals: Option<&'a [State]>,
}

impl<'a, W: Words> DeadEndTest<'a, W> {
    /// A test that reads a state that is not packed.
    pub fn on_plain_states(layout: &'a Layout, is_dead: impl Fn(&State) -> bool + Send + Sync + 'a) -> Self {
        Self { test: Arc::new(move |state: &W| is_dead(&layout.unpack(state))), narrowed_goals: None }
    }

    #[inline]
    pub fn is_dead(&self, state: &W) -> bool {
        (self.test)(state)
    }
}

/// Drops states that weigh less than every goal. `None` if there are no such weights.
pub fn underweight<'a, W: Words>(facts: &Facts, pagodas: &'a Pagodas) -> Option<DeadEndTest<'a, W>> {
    let layout = &facts.layout;
    let pack = |pagoda: &Pagoda| {
        let has_weights = |var: usize| pagoda.weights.get(var).is_some_and(|weights| !weights.is_empty());
        let weight = |var: usize, value| pagoda.weights[var][layout.code(var, value) as usize];
        (Total::new(layout, has_weights, weight), pagoda.floor)
    };
    let functions: Vec<_> = pagodas.functions.iter().map(pack).collect();
    functions.first()?;
    Some(DeadEndTest {
        test: Arc::new(move |state: &W| functions.iter().any(|(total, floor)| total.of(state) < *floor)),
        narrowed_goals: pagodas.narrowed_goals.as_deref(),
    })
}

/// Drops deadlocked states. Looking for them is slow, so it is `None` unless they come early.
pub fn deadlocked<'a, W: Words>(facts: &'a Facts) -> Option<DeadEndTest<'a, W>> {
    const STATES_TRIED: usize = 64;
    let deadlocks = Deadlocks::new(&facts.relaxed.model);
    let successors = |state: &Wide, edges: &mut Vec<_>| {
        let listed =
            facts.generator().successors(state, |by, cost, state| edges.push(Edge { by, cost, state }));
        listed.map_err(|_| Halt::Yielded)
    };
    let mut walk = Walk::new([facts.start()], &successors, &facts.budget).ok()?;
    while walk.states.len() < STATES_TRIED && walk.step(&mut |_, _| {}).ok()? {}
    walk.states
        .iter()
        .take(STATES_TRIED)
        .find(|state| deadlocks.is_dead(&facts.layout.unpack(state).values))?;
    Some(DeadEndTest::on_plain_states(&facts.layout, move |state| deadlocks.is_dead(&state.values)))
}
