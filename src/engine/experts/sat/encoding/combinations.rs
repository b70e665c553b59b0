//! Encoding a sum of cells that all differ, such as a cage or a run of a kakuro.
//!
//! Few sets of digits have the right total: three different digits make 7 only as 1, 2 and 4. A variable for each such
//! set rules out far more than the sum and the differences do apart, and takes fewer clauses.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Encoder;
use super::numbers::Sum;
use crate::engine::experts::sat::formula::{Literal, Literals};

const MAX_DIGITS: usize = 16;
const MAX_COMBINATIONS: usize = 600;

impl Encoder<'_> {
    /// Requires that the sum is 0, if its terms are the numbers in cells that are known to differ. Otherwise it does
    /// nothing, and returns `false`.
    pub(super) fn require_combination(&mut self, sum: &Sum) -> bool {
        let Some((holders, total)) = [1, -1].into_iter().find_map(|sign| self.as_digits(sum, sign)) else {
            return false;
        };
        let differ = |literals: &Literals| {
            literals.iter().array_combinations().all(|[&a, &b]| self.are_exclusive(a, b))
        };
        if holders.len() > MAX_DIGITS || !holders.values().all(differ) {
            return false;
        }
        let digits = holders.keys().copied().collect_vec();
        let mut sets = Vec::new();
        add_sets(&digits, sum.terms.len(), total, 0, &mut sets);
        if sets.len() > MAX_COMBINATIONS {
            return false;
        }
        let chosen: Vec<(u32, Literal)> =
            sets.into_iter().map(|set| (set, self.formula.variable())).collect();
        self.clause(chosen.iter().map(|&(_, literal)| literal));
        for (position, literals) in holders.into_values().enumerate() {
            let is_used = self.formula.or(literals);
            let has_digit = |set: u32| set >> position & 1 == 1;
            for &(set, literal) in &chosen {
                self.formula.add([!literal, is_used.is(has_digit(set))]);
            }
            for truth in [true, false] {
                let agreeing = chosen.iter().filter(|&&(set, _)| has_digit(set) == truth);
                self.clause(agreeing.map(|&(_, literal)| literal).chain([is_used.is(!truth)]));
            }
        }
        true
    }

    /// If each term is the number in one cell, times the sign: the literals of each number, and the total that the
    /// numbers must have.
    fn as_digits(&self, sum: &Sum, sign: i64) -> Option<(BTreeMap<i64, Literals>, i64)> {
        let mut holders: BTreeMap<i64, Literals> = BTreeMap::new();
        let mut total = -sign * sum.constant;
        for term in &sum.terms {
            let mut offset = None;
            for &(value, literal) in term {
                let (_, symbol) = self.cell_fact(literal)?;
                let digit = self
                    .model
                    .symbols
                    .term(symbol)
                    .number()
                    .ok()
                    .filter(|digit| i32::try_from(*digit).is_ok())?;
                if *offset.get_or_insert(digit - sign * value) != digit - sign * value {
                    return None;
                }
                holders.entry(digit).or_default().push(literal);
            }
            total += offset?;
        }
        Some((holders, total))
    }
}

/// Adds each way to extend a set by `count` of the digits that have this total. A set has a bit for each digit.
fn add_sets(digits: &[i64], count: usize, total: i64, set: u32, sets: &mut Vec<u32>) {
    match digits {
        _ if count == 0 => sets.extend((total == 0).then_some(set)),
        [rest @ .., last] if count <= digits.len() => {
            let least: i64 = digits[..count].iter().sum();
            let most: i64 = digits[digits.len() - count..].iter().sum();
            let is_within_reach = (least..=most).contains(&total);
            if is_within_reach {
                add_sets(rest, count - 1, total - last, set | 1 << rest.len(), sets);
                add_sets(rest, count, total, set, sets);
            }
        }
        _ => {}
    }
}
