//! Relaxed reachability: what could ever hold, if an atom that has held once went on holding.
//!
//! Guards are left out, so too much may be reached, but never too little. A counter is given a range of values. If it only
//! rises when something is used up, such as a coin, then the things that there are put a cap on that range.

use fixedbitset::FixedBitSet;
use foldhash::HashMap;

use super::atoms::{Atom, Atoms};
use super::transitions::{CounterChange, Transition};
use crate::engine::task::Task;
use crate::language::checkpoint;
use crate::language::model::{Value, ValueSet, Var};

type Interval = (Value, Value);

pub struct Reachability<'a> {
    task: &'a Task,
    atoms: &'a Atoms,
    pub held: FixedBitSet,
    pub fired: FixedBitSet,
    /// By variable. Only those of counters and constants are used.
    values: Vec<Interval>,
    caps: Vec<Interval>,
}

/// The atoms that no transition produces. Each can be consumed only once.
pub fn irreplaceable(atoms: &Atoms, transitions: &[Transition]) -> FixedBitSet {
    let mut set = FixedBitSet::with_capacity(atoms.all().len());
    set.extend(transitions.iter().flat_map(Transition::produced));
    set.toggle_range(..);
    set
}

impl<'a> Reachability<'a> {
    /// Explores from the start, with only the transitions that are allowed.
    pub fn new(
        task: &'a Task,
        atoms: &'a Atoms,
        transitions: &[Transition],
        is_allowed: &dyn Fn(&Transition) -> bool,
    ) -> Self {
        let start = &task.model.start.values;

        let mut reached = Self {
            task,
            atoms,
            held: FixedBitSet::with_capacity(atoms.all().len()),
            fired: FixedBitSet::with_capacity(transitions.len()),
            values: start.iter().map(|&value| (value, value)).collect(),
            caps: caps(
                task,
                &irreplaceable(atoms, transitions),
                transitions.iter().filter(|it| is_allowed(it)),
            ),
        };
        reached.held.extend(atoms.variables().map(|var| atoms.of(var, start[var])));
        // A transition that cannot fire yet waits for one variable to gain a value.
        let mut waiting = vec![Vec::new(); start.len()];
        let mut woken: Vec<usize> =
            (0..transitions.len()).filter(|&id| is_allowed(&transitions[id])).collect();
        while let Some(id) = woken.pop() {
            checkpoint::spend(4 + transitions[id].tests.len());
            match reached.blocker(&transitions[id]) {
                Some(var) => waiting[var].push(id),
                None => {
                    reached.fired.insert(id);
                    reached.fire(&transitions[id], &mut |var| woken.append(&mut waiting[var]));
                }
            }
        }
        reached
    }

    pub fn can_pass(&self, var: Var, test: &ValueSet) -> bool {
        let mut of_variable = self.atoms.of_variable(var);
        if !of_variable.is_empty() {
            return of_variable.any(|atom| self.held[atom] && test.contains(self.atoms.value(atom)));
        }
        let (low, high) = self.values[var];
        match test.members() {
            Some(members) => members.iter().any(|value| (low..=high).contains(value)),
            None => (low..=high).any(|value| test.contains(value)),
        }
    }

    /// A variable that keeps the transition from firing.
    fn blocker(&self, transition: &Transition) -> Option<Var> {
        let leaves_range = |&&CounterChange { var, result, gain }: &&CounterChange| {
            let (low, high) = self.values[var];
            let (low, high) =
                result.map_or((low.saturating_add(gain.0), high.saturating_add(gain.1)), |it| (it, it));
            high < self.caps[var].0 || low > self.caps[var].1
        };
        let failed = transition.tests.iter().find(|test| !self.can_pass(test.var, &test.values));
        failed.map(|test| test.var).or(transition
            .counter_changes
            .iter()
            .find(leaves_range)
            .map(|change| change.var))
    }

    fn fire(&mut self, transition: &Transition, gained: &mut dyn FnMut(Var)) {
        for atom in transition.produced() {
            if !self.held.put(atom) {
                gained(self.atoms.variable(atom));
            }
        }
        for &CounterChange { var, result, gain } in &transition.counter_changes {
            let ((low, high), caps) = (self.values[var], self.caps[var]);
            let widened = match result {
                Some(value) => (low.min(value), high.max(value)),
                None => (if gain.0 < 0 { caps.0 } else { low }, if gain.1 > 0 { caps.1 } else { high }),
            };
            if std::mem::replace(&mut self.values[var], widened) != widened {
                gained(var);
            }
        }
    }

    /// Whether a test on a cell or a mark can never fail.
    pub fn always_passes(&self, var: Var, test: &ValueSet) -> bool {
        self.task.model.counter(var).is_none() && !self.can_pass(var, &test.complement())
    }
}

/// For each counter, by its variable, values that these transitions cannot take it beyond.
fn caps<'t>(
    task: &Task,
    irreplaceable: &FixedBitSet,
    transitions: impl Iterator<Item = &'t Transition<'t>>,
) -> Vec<Interval> {
    // The most that a counter loses and gains when an atom is used up. `None` stands for the changes that can be repeated.
    let mut gains: HashMap<(Var, Option<Atom>), Interval> = HashMap::default();
    for transition in transitions {
        let used_up = transition.consumed().find(|&atom| irreplaceable[atom] && !transition.overlaps);
        for change in &transition.counter_changes {
            let known = gains.entry((change.var, used_up)).or_default();
            *known = (known.0.min(change.gain.0), known.1.max(change.gain.1));
        }
    }
    let mut caps: Vec<Interval> = task.model.start.values.iter().map(|&value| (value, value)).collect();
    for ((var, used_up), (loss, gain)) in gains {
        let (domain, (low, high)) = (&task.domains[var], caps[var]);
        let moved = |cap: Value, by: i64| match used_up {
            None if by < 0 => domain.value(0),
            None if by > 0 => domain.last(),
            _ => cap.saturating_add(by).clamp(domain.value(0), domain.last()),
        };
        caps[var] = (moved(low, loss), moved(high, gain));
    }
    caps
}
