//! Passing symbols: those that appear while a move's follow-ups run, and are gone when they end.
//!
//! A box that slides may be spelled `M` until it stops. If no `M` can be left over, then only the follow-ups of the move
//! that made one can carry it, and so it keeps that move's direction. The proof follows an upper bound on the number of
//! the symbol through each move's stages.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::atoms::{Atom, Atoms, Kind};
use super::transitions::{Origin, Transition};
use crate::engine::task::Task;
use crate::language::checkpoint;
use crate::language::model::{Condition, Stage};

const UNBOUNDED: u64 = u64::MAX;

/// What a stage does to the number of one symbol.
enum Effect {
    AddsAtMost(u64),
    RemovesUpTo(u64),
}

/// The atoms of the passing symbols. `held` has the atoms that can be reached.
pub fn passing_atoms(
    task: &Task,
    atoms: &Atoms,
    transitions: &[Transition],
    held: &FixedBitSet,
) -> FixedBitSet {
    let model = &task.model;
    let mut passing = FixedBitSet::with_capacity(atoms.all().len());
    let mut by_stage = vec![Vec::new(); model.follow_ups.stages.len()];
    for transition in transitions {
        if let Origin::FollowUp(stage) = transition.origin {
            by_stage[stage].push(transition);
        }
    }
    let consumed =
        by_stage.iter().flatten().flat_map(|it| it.consumed()).filter(|&atom| atoms.is_symbol(atom));
    let is_absent = |kind: &Kind| !model.start.values[model.cells()].contains(&(*kind as i64));
    for kind in consumed.map(|atom| atoms.kind(atom)).unique().filter(is_absent) {
        checkpoint::spend(transitions.len());
        let symbol =
            Symbol { atoms, kind, places: held.ones().filter(|&atom| atoms.kind(atom) == kind).collect() };
        let stages = model.follow_ups.stages.iter().zip(&by_stage);
        let effects = stages.map(|(stage, transitions)| symbol.effect(stage, transitions)).collect_vec();
        let leaves_none = |transition: &Transition| {
            let after = |count: u64, &stage: &usize| match effects[stage] {
                Effect::AddsAtMost(more) => count.saturating_add(more),
                Effect::RemovesUpTo(most) if count == UNBOUNDED && most != UNBOUNDED => UNBOUNDED,
                Effect::RemovesUpTo(most) => count.saturating_sub(most),
            };
            transition.the_move.stages.iter().fold(symbol.among(transition.produced()) as u64, after) == 0
        };
        if transitions.iter().filter(|transition| transition.is_move()).all(leaves_none) {
            passing.extend(symbol.places);
        }
    }
    passing
}

struct Symbol<'a> {
    atoms: &'a Atoms,
    kind: Kind,
    places: Vec<Atom>,
}

impl Symbol<'_> {
    fn among(&self, atoms: impl Iterator<Item = Atom>) -> i64 {
        atoms.filter(|&atom| self.atoms.kind(atom) == self.kind).count() as i64
    }

    /// The most that the transition adds to the number. It is negative if it surely takes some away.
    fn gain(&self, transition: &Transition) -> i64 {
        self.among(transition.produced())
            - if transition.overlaps { 0 } else { self.among(transition.consumed()) }
    }

    fn effect(&self, stage: &Stage, transitions: &[&Transition]) -> Effect {
        let rounds = stage.most_rounds.unwrap_or(UNBOUNDED);
        let most_gained = transitions.iter().map(|transition| self.gain(transition)).max().unwrap_or(0);
        let has_all_step = stage.steps.iter().any(|step| step.is_all);
        if self.always_matches(transitions) {
            // A stage that repeats ends only when nothing matches.
            let clears_at_once =
                stage.steps.len() == 1 && has_all_step && transitions.iter().all(|it| it.changes.len() == 1);
            if stage.most_rounds.is_none() || (most_gained < 0 && clears_at_once && rounds > 0) {
                return Effect::RemovesUpTo(UNBOUNDED);
            }
            if most_gained < 0 {
                return Effect::RemovesUpTo(rounds);
            }
        }
        let times = if has_all_step { UNBOUNDED } else { rounds };
        Effect::AddsAtMost((most_gained.max(0) as u64).saturating_mul(times))
    }

    /// Whether one of the transitions matches the symbol wherever it is, whatever else holds.
    fn always_matches(&self, transitions: &[&Transition]) -> bool {
        let asks_no_more = |it: &&&Transition| {
            let is_only_test = it.changes.len() == 1
                && it.tests.iter().all(|test| test.var == self.atoms.variable(it.changes[0].0));
            is_only_test && it.the_move.guard == Condition::TRUE && it.counter_changes.is_empty()
        };
        let matched: foldhash::HashSet<Atom> =
            transitions.iter().filter(asks_no_more).map(|it| it.changes[0].0).collect();
        self.places.iter().all(|atom| matched.contains(atom))
    }
}
