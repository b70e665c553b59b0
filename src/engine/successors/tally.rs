//! Conditions on packed states, with cells counted a word at a time.

use std::convert::Infallible;
use std::sync::Arc;

use foldhash::HashMap;

use super::memo::{Memo, Question};
use super::probe::Probe;
use super::{Layout, Words, accelerated};
use crate::language::checkpoint;
use crate::language::model::{Condition, Count, Expr, Reader, Symbols, Value, ValueSet, Var};

/// A count of more symbols than this, and of fewer than all but this many, is done cell by cell.
const MOST_PASSES: usize = 4;

/// A count of so few words is done again as fast as it is recalled.
const FEW_PROBES: usize = 2;

/// Counts that have been compiled. Each is read as a counter numbered after the real variables.
#[derive(Debug, Default)]
pub struct Tallies {
    tallies: Vec<Tally>,
    /// By the address of the cells, which many moves share. The `Arc` keeps the address taken.
    known: HashMap<CountKey, (Var, Arc<[Var]>)>,
}

type CountKey = (usize, ValueSet, Vec<Var>, bool);

#[derive(Debug)]
enum Tally {
    /// `base`, plus `sign` for each field that differs from a probe's code.
    ByWords {
        base: i64,
        sign: i64,
        probes: Vec<Probe>,
    },
    ByCells(Count),
}

impl Tallies {
    pub fn condition(&mut self, layout: &Layout, condition: &Condition) -> Condition {
        condition.map_exprs(&mut |expr| self.expr(layout, expr))
    }

    pub fn expr(&mut self, layout: &Layout, expr: &Expr) -> Expr {
        let Expr::Count(count) = expr else { return expr.map_parts(&mut |part| self.expr(layout, part)) };
        let key = (count.cells.as_ptr().addr(), count.symbols.clone(), count.like.clone(), count.inverted);
        let (var, _) = self.known.entry(key).or_insert_with(|| {
            self.tallies
                .push(Tally::by_words(layout, count).unwrap_or_else(|| Tally::ByCells(count.clone())));
            (layout.fields.len() + self.tallies.len() - 1, count.cells.clone())
        });
        Expr::Counter(*var)
    }
}

impl Tally {
    fn by_words(layout: &Layout, count: &Count) -> Option<Self> {
        let others = count.symbols.complement();
        let listed = count.symbols.members().or(others.members())?;
        if listed.len() > MOST_PASSES || !count.like.is_empty() || count.inverted {
            return None;
        }
        checkpoint::spend(count.cells.len());
        let mut probes = Vec::new();
        let mut compared = 0;
        for &symbol in listed {
            let comparison = |&cell: &Var| Some((layout.fields[cell], layout.domains[cell].code(symbol)?));
            probes.extend(Probe::of(count.cells.iter().filter_map(comparison).inspect(|_| compared += 1)));
        }
        Some(match count.symbols.members() {
            Some(_) => Self::ByWords { base: compared, sign: -1, probes },
            None => Self::ByWords { base: count.cells.len() as i64 - compared, sign: 1, probes },
        })
    }

    fn is_quick(&self) -> bool {
        matches!(self, Self::ByWords { probes, .. } if probes.len() <= FEW_PROBES)
    }
}

pub struct PackedReader<'a, W> {
    pub layout: &'a Layout,
    pub symbols: &'a Symbols,
    pub tallies: &'a Tallies,
    pub state: &'a W,
    /// For a state that is asked the same things many times.
    pub memo: Option<&'a Memo>,
}

impl<W: Words> PackedReader<'_, W> {
    fn tally(&self, index: usize) -> i64 {
        let tally = &self.tallies.tallies[index];
        let work_out = || match tally {
            Tally::ByWords { base, sign, probes } => {
                checkpoint::spend(probes.len());
                let differing = accelerated(
                    #[inline(always)]
                    || {
                        let mut differing = 0;
                        for probe in probes {
                            differing += probe.differing(self.state).count_ones();
                        }
                        differing
                    },
                );
                base + sign * i64::from(differing)
            }
            Tally::ByCells(count) => self.count(count),
        };
        let Some(memo) = self.memo.filter(|_| !tally.is_quick()) else { return work_out() };
        let Ok(count) = memo.recall(Question::Count(index), || Ok::<_, Infallible>(work_out() as u32));
        count.into()
    }
}

impl<W: Words> Reader for PackedReader<'_, W> {
    #[inline]
    fn value(&self, var: Var) -> Value {
        match var.checked_sub(self.layout.fields.len()) {
            Some(index) => self.tally(index),
            None => self.layout.value(self.state, var),
        }
    }

    fn symbols(&self) -> &Symbols {
        self.symbols
    }
}
