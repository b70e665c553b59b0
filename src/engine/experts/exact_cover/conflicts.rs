//! Which options cannot be chosen together, whether an `if`, a `never` or the goal says so.

use fixedbitset::FixedBitSet;

use super::options::{OptionId, Options, Witness};
use crate::engine::task::linear_constraint::LinearConstraint;
use crate::engine::task::normal_form::state_constraints;
use crate::language::checkpoint;
use crate::language::model::Condition;

pub struct Conflicts {
    /// For each option, those that rule it out, itself among them.
    pub conflicting: Vec<FixedBitSet>,
    /// Those that no solution has.
    pub banned: FixedBitSet,
}

impl Conflicts {
    /// `None` if a limit is not one on pairs of options.
    pub fn of(options: &Options) -> Option<Self> {
        let count = options.all.len();
        let none = FixedBitSet::with_capacity(count);
        let mut conflicts = Self { conflicting: vec![none.clone(); count], banned: none.clone() };
        for writers in options.writers.iter().filter(|writers| !writers.is_empty()) {
            checkpoint::spend(writers.len() * count / 64);
            let mut overlapping = none.clone();
            overlapping.extend(writers.iter().map(|(option, _)| *option));
            writers.iter().for_each(|&(option, _)| conflicts.conflicting[option].union_with(&overlapping));
        }
        for option in 0..count {
            conflicts.hold_to_guard(options, option)?;
        }
        for constraint in state_constraints(&options.exact.model) {
            conflicts.hold_all_to(options, &constraint)?;
        }
        Some(conflicts)
    }

    fn hold_to_guard(&mut self, options: &Options, option: OptionId) -> Option<()> {
        let model = &options.exact.model;
        let the_move = &model.moves[options.all[option].id];
        for test in &the_move.tests {
            checkpoint::spend(options.writers[test.var].len());
            if !test.values.contains(model.start.values[test.var]) {
                return None;
            }
            let clashing =
                options.writers[test.var].iter().filter(|(_, value)| !test.values.contains(*value));
            self.conflicting[option].extend(clashing.map(|(option, _)| *option));
        }
        match options.witness(&the_move.guard, false, &[])? {
            Witness::Always => self.banned.insert(option),
            Witness::OneOf(clashing) => self.conflicting[option].extend(clashing),
        }
        Some(())
    }

    /// Rules out every option, and every pair, that would make the condition false. After `None`, only some are ruled out.
    pub fn hold_all_to(&mut self, options: &Options, condition: &Condition) -> Option<()> {
        if !options.holds_at_first(condition)? {
            return None;
        }
        for option in triggers(options, condition, false) {
            if self.banned[option] {
                continue;
            }
            match options.witness(condition, false, &options.all[option].writes)? {
                Witness::Always => self.banned.insert(option),
                Witness::OneOf(partners) => {
                    for partner in partners {
                        self.conflicting[option].insert(partner);
                        self.conflicting[partner].insert(option);
                    }
                }
            }
        }
        Some(())
    }

    /// Whether the order in which options are chosen never matters.
    pub fn are_mutual(&self) -> bool {
        self.banned.zeroes().all(|option| {
            checkpoint::spend(self.conflicting.len() / 16);
            self.conflicting[option].difference(&self.banned).all(|rival| self.conflicting[rival][option])
        })
    }

    /// Whether no two of these go together.
    pub fn is_clique(&self, members: &[OptionId]) -> bool {
        checkpoint::spend(members.len().saturating_mul(self.conflicting.len()) / 64);
        let mut all = FixedBitSet::with_capacity(self.conflicting.len());
        all.extend(members.iter().copied());
        members.iter().all(|&member| all.is_subset(&self.conflicting[member]))
    }
}

/// Options without one of which the condition cannot come to have this truth.
fn triggers(options: &Options, condition: &Condition, truth: bool) -> Vec<OptionId> {
    if let (Condition::All(parts), true) | (Condition::Any(parts), false) = (condition, truth) {
        for part in parts {
            if options.holds_at_first(part) == Some(!truth) {
                return triggers(options, part, truth);
            }
        }
    }
    if let Some(Witness::OneOf(witnesses)) = options.witness(condition, truth, &[]) {
        return witnesses;
    }
    let constraint = LinearConstraint::of(condition, truth, &|var| options.known(var, &[]));
    if let Some((_, gains)) = constraint.and_then(|constraint| options.gains(&constraint, &[])) {
        return gains.into_iter().map(|(option, _)| option).collect();
    }
    let writers = options.open_vars(condition, &[]).into_iter().flat_map(|var| &options.writers[var]);
    let mut writers: Vec<OptionId> = writers.map(|(option, _)| *option).collect();
    writers.sort_unstable();
    writers.dedup();
    writers
}
