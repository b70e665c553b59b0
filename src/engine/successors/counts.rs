//! Evaluating conditions and expressions on packed states.
//!
//! The costly part of a condition is usually `count(…)`. [`CompiledCounts`] replaces each count by a made-up
//! counter, numbered after the real variables. When the model's own evaluator reads that counter,
//! [`PackedReader`] counts the cells a word at a time, with a [`FieldComparison`] and a population count.

use std::convert::Infallible;
use std::sync::Arc;

use foldhash::HashMap;

use super::comparison::FieldComparison;
use super::memo::{Memo, MemoKey};
use super::{Layout, PackedState, accelerated};
use crate::language::checkpoint;
use crate::language::model::{Condition, Count, Expr, Reader, Symbols, Value, ValueSet, Var};

/// Counting by words takes a pass for each symbol that is counted, or else for each that is not. If both are
/// more than this many, the cells are counted one by one.
const MAX_SYMBOLS: usize = 4;

/// A count of so few comparisons is as quick to compute as to look up in a memo.
const FEW_COMPARISONS: usize = 2;

/// Counts that have been compiled. Each is read as a counter numbered after the real variables.
#[derive(Debug, Default)]
pub struct CompiledCounts {
    counts: Vec<CompiledCount>,
    /// The counter of each count that has been compiled. Many moves share one list of cells, so the key has
    /// the list's address. The `Arc` keeps that address from being reused.
    known: HashMap<CountKey, (Var, Arc<[Var]>)>,
}

type CountKey = (usize, ValueSet, Vec<Var>, bool);

#[derive(Debug)]
enum CompiledCount {
    /// The count is `base`, plus `sign` for each field that differs from its code.
    ByWords {
        base: i64,
        sign: i64,
        comparisons: Vec<FieldComparison>,
    },
    ByCells(Count),
}

impl CompiledCounts {
    pub fn condition(&mut self, layout: &Layout, condition: &Condition) -> Condition {
        condition.map_exprs(&mut |expr| self.expr(layout, expr))
    }

    pub fn expr(&mut self, layout: &Layout, expr: &Expr) -> Expr {
        let Expr::Count(count) = expr else { return expr.map_parts(&mut |part| self.expr(layout, part)) };
        let key = (count.cells.as_ptr().addr(), count.symbols.clone(), count.like.clone(), count.inverted);
        let (var, _) = self.known.entry(key).or_insert_with(|| {
            self.counts.push(
                CompiledCount::by_words(layout, count)
                    .unwrap_or_else(|| CompiledCount::ByCells(count.clone())),
            );
            (layout.fields.len() + self.counts.len() - 1, count.cells.clone())
        });
        Expr::Counter(*var)
    }
}

impl CompiledCount {
    fn by_words(layout: &Layout, count: &Count) -> Option<Self> {
        let others = count.symbols.complement();
        let listed = count.symbols.members().or(others.members())?;
        if listed.len() > MAX_SYMBOLS || !count.like.is_empty() || count.inverted {
            return None;
        }
        checkpoint::spend(count.cells.len());
        let mut comparisons = Vec::new();
        let mut compared = 0;
        for &symbol in listed {
            let with_code = |&cell: &Var| Some((layout.fields[cell], layout.domains[cell].code(symbol)?));
            let fields: Vec<_> = count.cells.iter().filter_map(with_code).collect();
            compared += fields.len() as i64;
            comparisons.extend(FieldComparison::of(fields));
        }
        Some(match count.symbols.members() {
            Some(_) => Self::ByWords { base: compared, sign: -1, comparisons },
            None => Self::ByWords { base: count.cells.len() as i64 - compared, sign: 1, comparisons },
        })
    }

    fn is_quick(&self) -> bool {
        matches!(self, Self::ByWords { comparisons, .. } if comparisons.len() <= FEW_COMPARISONS)
    }
}

/// Lets the model's evaluator read a packed state.
pub struct PackedReader<'a, W> {
    pub layout: &'a Layout,
    pub symbols: &'a Symbols,
    pub counts: &'a CompiledCounts,
    pub state: &'a W,
    /// Set if the same counts will be asked for many times in this state.
    pub memo: Option<&'a Memo>,
}

impl<W: PackedState> PackedReader<'_, W> {
    fn count_value(&self, index: usize) -> i64 {
        let compiled = &self.counts.counts[index];
        let compute = || match compiled {
            CompiledCount::ByWords { base, sign, comparisons } => {
                checkpoint::spend(comparisons.len());
                let differing = accelerated(
                    #[inline(always)]
                    || {
                        let mut differing = 0;
                        for comparison in comparisons {
                            differing += comparison.differing(self.state).count_ones();
                        }
                        differing
                    },
                );
                base + sign * i64::from(differing)
            }
            CompiledCount::ByCells(count) => self.count(count),
        };
        let Some(memo) = self.memo.filter(|_| !compiled.is_quick()) else { return compute() };
        let Ok(count) = memo.get_or_compute(MemoKey::Count(index), || Ok::<_, Infallible>(compute() as u32));
        count.into()
    }
}

impl<W: PackedState> Reader for PackedReader<'_, W> {
    #[inline]
    fn value(&self, var: Var) -> Value {
        match var.checked_sub(self.layout.fields.len()) {
            Some(index) => self.count_value(index),
            None => self.layout.value(self.state, var),
        }
    }

    fn symbols(&self) -> &Symbols {
        self.symbols
    }
}
