//! Which options cannot be chosen together, whether an `if`, a `never` or the goal says so.

use fixedbitset::FixedBitSet;

use super::options::{OptionId, Options, Witness};
use crate::engine::task::linear_constraint::{LinearConstraint, for_each_conjunct};
use crate::language::checkpoint;
use crate::language::model::Condition;

pub struct Conflicts {
    /// For each option, those that rule it out, itself among them.
    pub rivals: Vec<FixedBitSet>,
    /// Those that no solution has.
    pub banned: FixedBitSet,
}

impl Conflicts {
    /// `None` if a limit is not one on pairs of options.
    pub fn of(options: &Options) -> Option<Self> {
        let count = options.all.len();
        let none = FixedBitSet::with_capacity(count);
        let mut conflicts = Self { rivals: vec![none.clone(); count], banned: none.clone() };
        for writers in options.writers.iter().filter(|writers| !writers.is_empty()) {
            checkpoint::spend(writers.len() * count / 64);
            let mut overlapping = none.clone();
            overlapping.extend(writers.iter().map(|(option, _)| *option));
            writers.iter().for_each(|&(option, _)| conflicts.rivals[option].union_with(&overlapping));
        }
        let mut is_understood = true;
        for option in 0..count {
            conflicts.hold_to_guard(options, option)?;
        }
        for never in &options.exact.model.nevers {
            for_each_conjunct(&never.condition, false, &mut |part, truth| {
                is_understood = is_understood && conflicts.hold_all_to(options, part, truth).is_some();
            });
        }
        is_understood.then_some(conflicts)
    }

    fn hold_to_guard(&mut self, options: &Options, option: OptionId) -> Option<()> {
        let model = &options.exact.model;
        let the_move = &model.moves[options.all[option].id];
        for test in &the_move.tests {
            checkpoint::spend(options.writers[test.var].len());
            test.values.contains(model.start.values[test.var]).then_some(())?;
            let spoilers =
                options.writers[test.var].iter().filter(|(_, value)| !test.values.contains(*value));
            self.rivals[option].extend(spoilers.map(|(spoiler, _)| *spoiler));
        }
        match options.witness(&the_move.guard, false, &[])? {
            Witness::Always => self.banned.insert(option),
            Witness::OneOf(spoilers) => self.rivals[option].extend(spoilers),
        }
        Some(())
    }

    /// Rules out all that takes this truth from the condition. After `None`, only some of it is.
    pub fn hold_all_to(&mut self, options: &Options, condition: &Condition, truth: bool) -> Option<()> {
        (options.holds_at_first(condition)? == truth).then_some(())?;
        self.hold_each_to(options, triggers(options, condition, !truth), condition, truth)
    }

    /// The same, where it can lose that truth only if one of these is chosen.
    pub fn hold_each_to(
        &mut self,
        options: &Options,
        triggers: Vec<OptionId>,
        condition: &Condition,
        truth: bool,
    ) -> Option<()> {
        for option in triggers {
            if self.banned[option] {
                continue;
            }
            match options.witness(condition, !truth, &options.all[option].writes)? {
                Witness::Always => self.banned.insert(option),
                Witness::OneOf(partners) => {
                    for partner in partners {
                        self.rivals[option].insert(partner);
                        self.rivals[partner].insert(option);
                    }
                }
            }
        }
        Some(())
    }

    /// Whether the order in which options are chosen never matters.
    pub fn are_mutual(&self) -> bool {
        self.banned.zeroes().all(|option| {
            checkpoint::spend(self.rivals.len() / 16);
            self.rivals[option].difference(&self.banned).all(|rival| self.rivals[rival][option])
        })
    }

    /// Whether no two of these go together.
    pub fn is_clique(&self, members: &[OptionId]) -> bool {
        checkpoint::spend(members.len().saturating_mul(self.rivals.len()) / 64);
        let mut all = FixedBitSet::with_capacity(self.rivals.len());
        all.extend(members.iter().copied());
        members.iter().all(|&member| all.is_subset(&self.rivals[member]))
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
    let tally = LinearConstraint::of(condition, truth, &|var| options.known(var, &[]));
    if let Some((_, gains)) = tally.and_then(|tally| options.gains(&tally, &[])) {
        return gains.into_iter().map(|(option, _)| option).collect();
    }
    let writers = options.open_vars(condition, &[]).into_iter().flat_map(|var| &options.writers[var]);
    let mut writers: Vec<OptionId> = writers.map(|(option, _)| *option).collect();
    writers.sort_unstable();
    writers.dedup();
    writers
}
