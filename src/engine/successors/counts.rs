//! Evaluating conditions and expressions on packed states.
//!
//! The costly part of a condition is usually `count(…)`. [`CompiledCounts`] replaces each count by a made-up
//! counter, numbered after the real variables. When the model's own evaluator reads that counter,
//! [`PackedReader`] counts the cells a word at a time, with a [`FieldComparison`] and a population count. Totals,
//! `every` and `some` are turned into such counts where they can be, and other sums into lookups in `term_tables`.

use std::convert::Infallible;
use std::sync::Arc;

use foldhash::HashMap;
use itertools::Itertools;

use super::comparison::FieldComparison;
use super::memo::{Memo, MemoKey};
use super::term_tables::{FieldTable, TermTables};
use super::{Layout, PackedState, accelerated};
use crate::language::checkpoint;
use crate::language::model::{
    Comparison, Condition, Count, Expr, Filter, Operator, Reader, Symbols, Term, Value, Var,
};

/// Counting by words takes a pass for each symbol that is counted, or else for each that is not. If both are
/// more than this many, the cells are counted one by one.
const MAX_SYMBOLS: usize = 4;

/// This many tests of one kind are quicker to count than to try one by one.
const MANY_TESTS: usize = 6;
/// A count of so few comparisons is as quick to compute as to look up in a memo.
const FEW_COMPARISONS: usize = 2;

/// Counts that have been compiled. Each is read as a counter numbered after the real variables.
#[derive(Debug)]
pub struct CompiledCounts {
    symbols: Arc<Symbols>,
    /// How many entries the tables of sums have so far.
    table_entries: usize,
    counts: Vec<CompiledCount>,
    /// The counter of each count that has been compiled. Many moves share one list of cells, so the key has
    /// the list's address. The `Arc` keeps that address from being reused.
    known: HashMap<CountKey, (Var, Arc<[Var]>)>,
}

type CountKey = (usize, Filter);

#[derive(Debug)]
enum CompiledCount {
    /// The count is `base`, plus `sign` for each field that differs from its code.
    Words {
        base: i64,
        sign: i64,
        comparisons: Vec<FieldComparison>,
    },
    Cells(Count),
    Tables(Vec<FieldTable>),
}

impl CompiledCounts {
    pub fn new(symbols: &Arc<Symbols>) -> Self {
        Self { symbols: symbols.clone(), table_entries: 0, counts: Vec::new(), known: HashMap::default() }
    }

    pub fn condition(&mut self, layout: &Layout, condition: &Condition) -> Condition {
        let mut each = |parts: &[Condition]| parts.iter().map(|part| self.condition(layout, part)).collect();
        let counted = match condition {
            Condition::All(parts) | Condition::Any(parts) => as_count(parts.iter()),
            _ => None,
        };
        match (condition, counted) {
            (Condition::All(parts), Some(count)) => Condition::compare(
                Comparison::Equal,
                self.count(layout, &count),
                Expr::number(parts.len() as i64),
            ),
            (_, Some(count)) => {
                Condition::compare(Comparison::Greater, self.count(layout, &count), Expr::number(0))
            }
            (Condition::All(parts), None) => Condition::All(each(parts)),
            (Condition::Any(parts), None) => Condition::Any(each(parts)),
            _ => condition.map_exprs(&mut |expr| self.expr(layout, expr)),
        }
    }

    pub fn expr(&mut self, layout: &Layout, expr: &Expr) -> Expr {
        match expr {
            Expr::Count(count) => self.count(layout, count),
            Expr::Total(Operator::Add, terms) if let Some(sum) = self.sum(layout, terms) => sum,
            _ => expr.map_parts(&mut |part| self.expr(layout, part)),
        }
    }

    fn count(&mut self, layout: &Layout, count: &Count) -> Expr {
        let key = (count.cells.as_ptr().addr(), count.filter.clone());
        if let Some((var, _)) = self.known.get(&key) {
            return Expr::Counter(*var);
        }
        let compiled =
            CompiledCount::by_words(layout, count).unwrap_or_else(|| CompiledCount::Cells(count.clone()));
        let var = self.add(layout, compiled);
        self.known.insert(key, (var, count.cells.clone()));
        Expr::Counter(var)
    }

    fn add(&mut self, layout: &Layout, count: CompiledCount) -> Var {
        self.counts.push(count);
        layout.fields.len() + self.counts.len() - 1
    }

    /// A sum whose terms each read one variable. If they are all alike it is a count, and otherwise each is looked up.
    fn sum(&mut self, layout: &Layout, terms: &Arc<[(Condition, Expr)]>) -> Option<Expr> {
        if let Ok(weight @ Expr::Constant(Term::Number(_))) =
            terms.iter().map(|(_, term)| term).all_equal_value()
            && let Some(count) = as_count(terms.iter().map(|(condition, _)| condition))
        {
            return Some(Expr::Binary(
                Operator::Multiply,
                Box::new([self.count(layout, &count), weight.clone()]),
            ));
        }
        let tables = TermTables::of(layout, &self.symbols, terms, &mut self.table_entries)?;
        let sum = Expr::Counter(self.add(layout, CompiledCount::Tables(tables.values)));
        if tables.faults.is_empty() {
            return Some(sum);
        }
        // Where a term faults, as for a blank that is taken as a number, the sum as written says how.
        let faults = Expr::Counter(self.add(layout, CompiledCount::Tables(tables.faults)));
        let has_faults = |comparison| Condition::compare(comparison, faults.clone(), Expr::number(0));
        let as_written = Expr::Total(Operator::Add, terms.clone());
        Some(Expr::Total(
            Operator::Add,
            Arc::new([(has_faults(Comparison::Equal), sum), (has_faults(Comparison::NotEqual), as_written)]),
        ))
    }
}

/// The count of the conditions that hold, if they are many, and all test ascending variables for the same values.
fn as_count<'a>(conditions: impl ExactSizeIterator<Item = &'a Condition>) -> Option<Count> {
    if conditions.len() < MANY_TESTS {
        return None;
    }
    let mut cells = Vec::new();
    let mut tested = None;
    for condition in conditions {
        let Condition::Holds(var, values) = condition else { return None };
        if *tested.get_or_insert(values) != values || cells.last().is_some_and(|last| last >= var) {
            return None;
        }
        cells.push(*var);
    }
    Some(Count { cells: cells.into(), filter: Filter::of(tested?.clone()) })
}

impl CompiledCount {
    fn by_words(layout: &Layout, count: &Count) -> Option<Self> {
        let symbols = count.filter.fixed_symbols()?;
        let others = symbols.complement();
        let listed = symbols.members().or(others.members())?;
        if listed.len() > MAX_SYMBOLS {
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
        Some(match symbols.members() {
            Some(_) => Self::Words { base: compared, sign: -1, comparisons },
            None => Self::Words { base: count.cells.len() as i64 - compared, sign: 1, comparisons },
        })
    }

    fn is_quick(&self) -> bool {
        match self {
            Self::Words { comparisons, .. } => comparisons.len() <= FEW_COMPARISONS,
            Self::Cells(_) => false,
            // A memo could not hold a negative sum.
            Self::Tables(_) => true,
        }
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
            CompiledCount::Words { base, sign, comparisons } => {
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
            CompiledCount::Cells(count) => self.count(count),
            CompiledCount::Tables(tables) => {
                checkpoint::spend(tables.len());
                tables.iter().map(|(field, table)| table[field.get(self.state) as usize]).sum()
            }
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
