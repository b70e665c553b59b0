//! Ground moves: one rule, at one place, in one direction.

use std::sync::Arc;

use super::{Condition, Description, Direction, Expr, Point, Span, StageId, Term, Value, ValueSet, Var};
use crate::language::checkpoint;

/// A move's position in [`Model::moves`](super::Model::moves).
pub type MoveId = usize;

#[derive(Clone, Debug)]
pub struct Move {
    pub label: Arc<Label>,
    /// The pattern: at most one test for each variable, ascending by variable.
    pub tests: Vec<Test>,
    /// Repeated `?a` names first, then the author's `if`.
    pub guard: Condition,
    /// At most one write for each variable, ascending by variable.
    pub writes: Vec<Write>,
    pub cost: Expr,
    /// What runs after these writes, in order. Unless it is empty, they are not all that the move does.
    pub stages: Arc<[StageId]>,
}

/// How a person knows the move. No two moves of a compiled file share one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// Its position in [`Model::rules`](super::Model::rules).
    pub rule: usize,
    /// `None` for a rule with neither a pattern nor directions.
    pub direction: Option<Direction>,
    pub mirrored: bool,
    /// It slides a piece, which is all that it needs on the board but blanks.
    pub is_slide: bool,
    /// The first cell of each `&` part. The first of them is the move's place.
    pub places: Vec<Point>,
    /// The cells under the pattern, as written.
    pub matched: Vec<Var>,
    /// In an `all` step, the variables that it writes, even if with what they hold. Ascending.
    pub written: Vec<Var>,
    /// Each loop name as written (`k`, `?p`) with its value.
    pub loops: Arc<[(String, Term)]>,
    pub words: Option<Box<Description>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Test {
    pub var: Var,
    pub values: ValueSet,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Write {
    pub var: Var,
    pub source: Source,
}

/// Where a written value comes from. It is always read from the state before the move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    Constant(Value),
    /// The symbol in a cell.
    Copy(Var),
    /// The cell's own symbol steps to the next of this list, the last to the first. Others stay.
    Cycle(Arc<[Value]>),
    /// For counters only. A result outside the counter's range forbids the move.
    Compute(Expr),
}

/// The symbol that follows `symbol` in a cycle.
pub fn next_in_cycle(cycle: &[Value], symbol: Value) -> Value {
    checkpoint::spend(cycle.len());
    let position = cycle.iter().position(|&member| member == symbol);
    position.map_or(symbol, |position| cycle[(position + 1) % cycle.len()])
}

/// What a list of tests, ascending by variable, accepts in `var`.
pub fn test_on(tests: &[Test], var: Var) -> Option<&ValueSet> {
    checkpoint::spend(1);
    let position = tests.binary_search_by_key(&var, |test| test.var).ok()?;
    Some(&tests[position].values)
}

impl Move {
    /// The one value that the move needs in `var`, if it needs just one.
    pub fn needs(&self, var: Var) -> Option<Value> {
        test_on(&self.tests, var)?.single()
    }

    /// The cell and others that a repeated `?a` makes hold the same symbol, ascending.
    pub fn cells_like(&self, cell: Var) -> Vec<Var> {
        let parts = self.guard.conjuncts();
        checkpoint::spend(parts.len());
        let pairs = parts.iter().filter_map(|part| match **part {
            Condition::Same(first, second) => Some([first, second]),
            _ => None,
        });
        // Each repeat is compared with the name's first cell, so two rounds find them all.
        let mut cells = Vec::with_capacity(8);
        cells.push(cell);
        for _ in 0..2 {
            let known = cells.len();
            for pair in pairs.clone() {
                if pair.iter().any(|it| cells[..known].binary_search(it).is_ok()) {
                    cells.extend(pair);
                }
            }
            cells.sort_unstable();
            cells.dedup();
        }
        cells
    }

    /// The writes, but for those that only put back the symbol that the move needs.
    #[cfg(feature = "fronts")]
    pub fn changes(&self) -> impl Iterator<Item = &Write> {
        self.writes
            .iter()
            .filter(|write| self.needs(write.var).is_none_or(|held| write.source != Source::Constant(held)))
    }

    pub fn write_to(&self, var: Var) -> Option<&Source> {
        checkpoint::spend(1);
        let position = self.writes.binary_search_by_key(&var, |write| write.var).ok()?;
        Some(&self.writes[position].source)
    }
}

/// A rule or a step as its author wrote it.
#[derive(Clone, Debug)]
pub struct Rule {
    pub name: String,
    pub span: Span,
}
