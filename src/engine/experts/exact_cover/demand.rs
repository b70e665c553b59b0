//! Finds items that the goal implies, by the pigeonhole principle.
//!
//! Suppose that the goal needs some total, and that the options fall into groups of which only one member can be
//! chosen. If the best members of all groups only just reach the total, then each group must supply one, and so is an
//! item. That is how a sudoku's row, which needs nine different digits, is found to need every digit.
//!
//! The groups that are tried are rows, columns, blocks, the regions of a map or of the marks, symbols and rules.

use std::hash::Hash;

use foldhash::HashMap;
use itertools::Itertools;

use super::conflicts::Conflicts;
use super::options::{OptionId, Options};
use crate::language::checkpoint;
use crate::language::model::{Model, Term, Var};

/// The chosen options must give at least `total` between them.
pub struct Demand {
    pub gains: Vec<(OptionId, i64)>,
    pub total: i64,
}

/// A way to divide the board into regions, by which options may be grouped.
#[derive(Clone, Copy)]
enum Regions {
    Blocks {
        width: i64,
        height: i64,
    },
    Map(usize),
    Marks,
    /// No division of the board: options go by their rule.
    Rules,
}

impl Regions {
    fn all(model: &Model) -> impl Iterator<Item = Self> {
        let divisors = |length: usize| (1..=length as i64).filter(move |part| length as i64 % part == 0);
        let blocks = divisors(model.board.width).cartesian_product(divisors(model.board.height));
        let blocks = blocks.map(|(width, height)| Self::Blocks { width, height });
        let marks = (!model.marks.under.is_empty()).then_some(Self::Marks);
        blocks.chain((0..model.maps.len()).map(Self::Map)).chain(marks).chain([Self::Rules])
    }

    /// A key that is the same for the variables of one region.
    fn of(self, model: &Model, var: Var, rule: usize) -> (i64, i64) {
        let point = (model.is_cell(var)).then(|| model.board.point(var));
        match (self, point) {
            (Self::Rules, _) => (rule as i64, 0),
            (_, None) => (-1, var as i64),
            (Self::Blocks { width, height }, Some((x, y))) => (x / width, y / height),
            (Self::Marks, _) => (model.marks.at(var).first().map_or(-1, |&mark| mark as i64), 0),
            (Self::Map(map), Some(point)) => {
                let map = &model.maps[map];
                match map.board.cell_at(point).map(|cell| map.values[cell]) {
                    Some(Term::Number(number)) => (0, number),
                    Some(Term::Symbol(symbol)) => (1, symbol),
                    None => (2, 0),
                }
            }
        }
    }
}

impl Demand {
    /// The ways that were found to divide the options into groups, such that every solution has one option from each.
    /// An empty group shows that there is no solution. An option that gains less than the best of its group is
    /// banned.
    pub fn partitions(&self, options: &Options, conflicts: &mut Conflicts) -> Vec<Vec<Vec<OptionId>>> {
        let model = &options.exact.model;
        let mut partitions = Vec::new();
        for (regions, by_symbol) in Regions::all(model).cartesian_product([false, true]) {
            let key = |option: OptionId| {
                let (var, symbol) = options.all[option].writes[0];
                (
                    regions.of(model, var, model.moves[options.all[option].id].label.rule),
                    by_symbol.then_some(symbol),
                )
            };
            let Some(groups) = self.grouped(conflicts, key) else { continue };
            let best_gain =
                |group: &[(OptionId, i64)]| group.iter().map(|(_, gain)| *gain).max().unwrap_or(0);
            if groups.iter().map(|group| best_gain(group)).sum::<i64>() < self.total {
                return vec![vec![Vec::new()]];
            }
            let mut partition = Vec::new();
            for group in groups {
                let best = best_gain(&group);
                let mut kept = Vec::new();
                for (option, gain) in group {
                    if gain == best {
                        kept.push(option);
                    } else {
                        conflicts.banned.extend([option]);
                    }
                }
                partition.push(kept);
            }
            partitions.push(partition);
        }
        partitions
    }

    /// Groups the options by `key`. Returns `None` unless the members of each group all conflict, and the groups'
    /// best members gain no more than the total between them.
    fn grouped<Key: Hash + Eq>(
        &self,
        conflicts: &Conflicts,
        key: impl Fn(OptionId) -> Key,
    ) -> Option<Vec<Vec<(OptionId, i64)>>> {
        checkpoint::spend(self.gains.len());
        let mut positions = HashMap::default();
        let mut groups: Vec<(i64, Vec<(OptionId, i64)>)> = Vec::new();
        let mut supply = 0;
        for &(option, gain) in self.gains.iter().filter(|(option, _)| !conflicts.banned[*option]) {
            let position = *positions.entry(key(option)).or_insert(groups.len());
            groups.resize_with(groups.len().max(position + 1), Default::default);
            let (best_gain, members) = &mut groups[position];
            supply += (gain - *best_gain).max(0);
            *best_gain = gain.max(*best_gain);
            if supply > self.total
                || members.first().is_some_and(|&(first, _)| !conflicts.conflicting[option][first])
            {
                return None;
            }
            members.push((option, gain));
        }
        let groups = groups.into_iter().map(|(_, members)| members).collect_vec();
        let is_clique = |group: &Vec<(OptionId, i64)>| {
            conflicts.is_clique(&group.iter().map(|(option, _)| *option).collect_vec())
        };
        groups.iter().all(is_clique).then_some(groups)
    }
}
