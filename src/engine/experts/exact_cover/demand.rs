//! The pigeonhole principle: if options fall into groups that can each give only one, and the goal needs all
//! that the groups can give, then each group must give its most. So a sudoku's row needs every digit.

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

/// A way to divide the board.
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

    fn of(self, model: &Model, var: Var, rule: usize) -> (i64, i64) {
        let point = (model.is_cell(var)).then(|| model.board.point(var));
        match (self, point) {
            (Self::Rules, _) => (rule as i64, 0),
            (_, None) => (-1, var as i64),
            (Self::Blocks { width, height }, Some((x, y))) => (x / width, y / height),
            (Self::Marks, _) => (model.marks.at(var).map_or(-1, |mark| mark as i64), 0),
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
    /// Each way that was found to divide the options into groups, of which every solution has one from each.
    /// An empty group shows that there is no solution. Options that give less than their group's most are banned.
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
            let most = |group: &[(OptionId, i64)]| group.iter().map(|(_, gain)| *gain).max().unwrap_or(0);
            if groups.iter().map(|group| most(group)).sum::<i64>() < self.total {
                return vec![vec![Vec::new()]];
            }
            let keep_the_best = |group: Vec<(OptionId, i64)>| {
                let most = most(&group);
                conflicts
                    .banned
                    .extend(group.iter().filter(|(_, gain)| *gain < most).map(|(option, _)| *option));
                group.into_iter().filter(|(_, gain)| *gain == most).map(|(option, _)| option).collect()
            };
            partitions.push(groups.into_iter().map(keep_the_best).collect());
        }
        partitions
    }

    /// `None` unless each group can give only one option, and together they have nothing to spare.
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
            let (most, members) = &mut groups[position];
            supply += (gain - *most).max(0);
            *most = gain.max(*most);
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
