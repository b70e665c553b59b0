//! Conditions on packed states, with cells counted a word at a time.

use std::sync::Arc;

use foldhash::HashMap;
use smallvec::SmallVec;

use super::{Layout, Words};
use crate::checkpoint;
use crate::model::{Condition, Count, Expr, Reader, Symbols, Test, Value, ValueSet, Var};

/// A count of more symbols than this, and of fewer than all but this many, is done cell by cell.
const MOST_PASSES: usize = 4;

/// Counts that have been compiled. Each is read as a counter numbered after the real variables.
#[derive(Debug, Default)]
pub struct Tallies {
    tallies: Vec<Tally>,
    /// By the address of the cells, which many moves share. The `Arc` keeps the address taken.
    known: HashMap<CountKey, (Var, Arc<[Var]>)>,
}

type CountKey = (usize, ValueSet);

/// `base`, plus `sign` for each field that differs from a pass's code.
#[derive(Debug)]
struct Tally {
    base: i64,
    sign: i64,
    passes: Vec<Pass>,
}

#[derive(Debug)]
struct Pass {
    word: usize,
    codes: u64,
    /// The top bit of each field, and its other bits.
    high: u64,
    low: u64,
}

impl Tallies {
    pub fn condition(&mut self, layout: &Layout, condition: &Condition) -> Condition {
        condition.map_exprs(&mut |expr| self.expr(layout, expr))
    }

    pub fn expr(&mut self, layout: &Layout, expr: &Expr) -> Expr {
        let Expr::Count(count) = expr else { return expr.map_parts(&mut |part| self.expr(layout, part)) };
        let others = count.symbols.complement();
        let (listed, listed_count) =
            count.symbols.members().map_or((others.members(), false), |listed| (Some(listed), true));
        let Some(listed) =
            listed.filter(|listed| listed.len() <= MOST_PASSES && count.like.is_empty() && !count.inverted)
        else {
            return expr.clone();
        };
        let (var, _) =
            self.known.entry((count.cells.as_ptr().addr(), count.symbols.clone())).or_insert_with(|| {
                self.tallies.push(Tally::new(layout, count, listed, listed_count));
                (layout.fields.len() + self.tallies.len() - 1, count.cells.clone())
            });
        Expr::Counter(*var)
    }
}

impl Tally {
    /// Counts the cells that hold a `listed` symbol, or with `listed_count` false, those that do not.
    fn new(layout: &Layout, count: &Count, listed: &[Value], listed_count: bool) -> Self {
        checkpoint::spend(count.cells.len());
        let (mut passes, mut compared) = (Vec::<Pass>::new(), 0);
        for &symbol in listed {
            let first = passes.len();
            for &cell in count.cells.iter() {
                let (field, Some(code)) = (layout.fields[cell], layout.domains[cell].code(symbol)) else {
                    continue;
                };
                compared += 1;
                if field.width == 0 {
                    continue;
                }
                if passes[first..].last().is_none_or(|pass| pass.word != field.word) {
                    passes.push(Pass { word: field.word, codes: 0, high: 0, low: 0 });
                }
                let (last, high) = (passes.len() - 1, 1 << (field.shift + field.width - 1));
                passes[last].codes |= code << field.shift;
                passes[last].high |= high;
                passes[last].low |= field.bits() ^ high;
            }
        }
        match listed_count {
            true => Self { base: compared, sign: -1, passes },
            false => Self { base: count.cells.len() as i64 - compared, sign: 1, passes },
        }
    }

    #[inline]
    fn of(&self, state: &impl Words) -> i64 {
        checkpoint::spend(self.passes.len());
        let differing = |pass: &Pass| {
            let difference = state.word(pass.word) ^ pass.codes;
            // Adding ones carries into a field's top bit just when one of its other bits is set.
            ((((difference & pass.low) + pass.low) | difference) & pass.high).count_ones()
        };
        self.base + self.sign * i64::from(self.passes.iter().map(differing).sum::<u32>())
    }
}

pub struct PackedReader<'a, W> {
    pub layout: &'a Layout,
    pub symbols: &'a Symbols,
    pub tallies: &'a Tallies,
    pub state: &'a W,
}

impl<W: Words> Reader for PackedReader<'_, W> {
    fn value(&self, var: Var) -> Value {
        match var.checked_sub(self.layout.fields.len()) {
            Some(tally) => self.tallies.tallies[tally].of(self.state),
            None => self.layout.value(self.state, var),
        }
    }

    fn symbols(&self) -> &Symbols {
        self.symbols
    }
}

/// A list of tests: those for one value as a mask and a compare for each word, and the rest one by one.
#[derive(Debug, Default)]
pub struct Pattern {
    /// `(word, mask, codes)`.
    pub exact: SmallVec<[(usize, u64, u64); 1]>,
    pub sets: Vec<Test>,
}

impl Pattern {
    pub fn new(layout: &Layout, tests: &[Test]) -> Self {
        checkpoint::spend(8 + tests.len());
        let mut pattern = Self::default();
        for test in tests {
            let field = layout.fields[test.var];
            let Some(code) = test.values.single().and_then(|value| layout.domains[test.var].code(value))
            else {
                pattern.sets.push(test.clone());
                continue;
            };
            match pattern.exact.last_mut() {
                Some((word, mask, codes)) if *word == field.word => {
                    *mask |= field.bits();
                    *codes |= code << field.shift;
                }
                _ => pattern.exact.push((field.word, field.bits(), code << field.shift)),
            }
        }
        pattern
    }

    #[inline(always)]
    pub fn matches(&self, layout: &Layout, state: &impl Words) -> bool {
        self.exact.iter().all(|&(word, mask, codes)| state.word(word) & mask == codes)
            && self.sets.iter().all(|test| test.values.contains(layout.value(state, test.var)))
    }
}
