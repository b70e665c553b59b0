//! Grounds formulas: fills in the loop values, the direction and the place, and folds what becomes constant.

use super::fold::{self, NoState};
use crate::language::compile::errors::RuleError;
use crate::language::compile::faults::describe_fault;
use crate::language::compile::formula::{
    DescriptionTemplate, Fixed, Formula, Predicate, Selector, Sum, SymbolRef,
};
use crate::language::compile::quota::Quota;
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::{
    Board, Condition, Count, Description, Expr, Point, Symbols, Value, ValueSet, Var,
};
use crate::language::syntax::tree::Variable;
use indexmap::IndexSet;
use std::cell::RefCell;
use std::sync::Arc;

/// The symbols of each piece that a `slide` has taken from the start so far.
pub type SlidingPieces = RefCell<IndexSet<Vec<Value>>>;

/// Where a formula is being grounded.
#[derive(Clone)]
pub struct Site<'c> {
    pub(super) symbols: &'c Symbols,
    pub(super) board: &'c Board,
    /// Shared by every count of the whole board.
    pub(super) every_cell: &'c Arc<[Var]>,
    pub(super) start: &'c [Value],
    pub(super) sliding_pieces: &'c SlidingPieces,
    pub(super) quota: &'c Quota,
    /// A number or a symbol for each loop name.
    pub(super) loops: Vec<i64>,
    /// The cell that each `?` name remembers, unless it was repeated zero times.
    pub(super) slots: Vec<Option<Var>>,
    pub(super) here: Point,
    pub(super) step: Point,
    pub(super) matched: Vec<Var>,
    /// Whether this is a move, outside any sum. There, a count or a sum over the whole board is paid for
    /// once for all moves. Anywhere else it is paid for in full, which bounds the time to evaluate it.
    pub(super) shares: bool,
}

/// A symbol that is known now, or the cell that will hold it.
pub enum GroundSymbol {
    Symbol(Value),
    Cell(Var),
}

impl<'c> Site<'c> {
    pub fn new(
        symbols: &'c Symbols,
        board: &'c Board,
        every_cell: &'c Arc<[Var]>,
        start: &'c [Value],
        sliding_pieces: &'c SlidingPieces,
        quota: &'c Quota,
    ) -> Self {
        Self {
            symbols,
            board,
            every_cell,
            start,
            sliding_pieces,
            quota,
            loops: Vec::new(),
            slots: Vec::new(),
            here: (0, 0),
            step: (0, 0),
            matched: Vec::new(),
            shares: false,
        }
    }

    pub fn number(&mut self, fixed: &Fixed) -> Result<i64, Problem> {
        self.expr(&fixed.formula)?.evaluate_number(&NoState(self.symbols)).map_err(|fault| {
            describe_fault(self.symbols, &fault).at(fixed.span.clone(), "this cannot be worked out")
        })
    }

    pub(super) fn held(&self, held: &SymbolRef) -> Result<GroundSymbol, Problem> {
        match held {
            SymbolRef::Symbol(symbol) => Ok(GroundSymbol::Symbol(*symbol)),
            SymbolRef::Loop(position) => Ok(GroundSymbol::Symbol(self.loops[*position])),
            SymbolRef::Cell(slot, Variable { letter, span }) => self.slots[*slot]
                .map(GroundSymbol::Cell)
                .ok_or_else(|| RuleError::SometimesUnbound { letter: *letter }.at(span.clone())),
        }
    }

    /// The symbols that a selector lists, and the cells whose symbols it lists.
    fn members(&self, selector: &Selector) -> Result<(ValueSet, Vec<Var>), Problem> {
        let listed = selector.symbols.members().unwrap_or_default();
        self.quota.work(listed.len() + selector.named.len())?;
        let mut symbols = Vec::new();
        let mut cells = Vec::new();
        for named in &selector.named {
            match self.held(named)? {
                GroundSymbol::Symbol(symbol) => symbols.push(symbol),
                GroundSymbol::Cell(cell) => cells.push(cell),
            }
        }
        cells.sort_unstable();
        cells.dedup();
        if symbols.is_empty() {
            return Ok((selector.symbols.clone(), cells));
        }
        self.quota.make::<Value>(listed.len() + symbols.len())?;
        Ok((ValueSet::of(symbols.into_iter().chain(listed.iter().copied())), cells))
    }

    /// Whether the symbol in a cell is one that the selector takes.
    pub(super) fn selects(&self, selector: &Selector, cell: Var) -> Result<Condition, Problem> {
        let (symbols, like) = self.members(selector)?;
        if like.is_empty() && !symbols.is_empty() {
            return Ok(Condition::Holds(cell, if selector.negated { symbols.complement() } else { symbols }));
        }
        self.quota.make::<Condition>(like.len() + 1)?;
        let listed = (!symbols.is_empty()).then_some(Condition::Holds(cell, symbols));
        let same = like.into_iter().map(|other| {
            if other == cell { Condition::TRUE } else { Condition::Same(cell.min(other), cell.max(other)) }
        });
        let is_member = fold::any(listed.into_iter().chain(same).map(Ok::<_, Problem>))?;
        Ok(if selector.negated { fold::not(is_member) } else { is_member })
    }

    pub fn condition(&mut self, predicate: &Predicate) -> Result<Condition, Problem> {
        self.quota.make::<Condition>(1)?;
        match predicate {
            Predicate::Compare(comparison, sides) => {
                Ok(fold::compare(*comparison, self.expr(&sides[0])?, self.expr(&sides[1])?))
            }
            Predicate::Not(inner) => self.condition(inner).map(fold::not),
            Predicate::All(parts) => fold::all(parts.iter().map(|part| self.condition(part))),
            Predicate::Any(parts) => fold::any(parts.iter().map(|part| self.condition(part))),
        }
    }

    pub fn expr(&mut self, formula: &Formula) -> Result<Expr, Problem> {
        self.quota.work(1)?;
        let expr = match formula {
            Formula::Constant(term) => return Ok(Expr::Constant(*term)),
            Formula::LoopNumber(position) => return Ok(Expr::number(self.loops[*position])),
            Formula::Counter(position) => Expr::Counter(self.board.cell_count() + position),
            Formula::Coordinate(position) => {
                return Ok(Expr::number([self.here.0, self.here.1, self.step.0, self.step.1][*position]));
            }
            Formula::SymbolRef(held) => match self.held(held)? {
                GroundSymbol::Symbol(symbol) => Expr::Constant(self.symbols.term(symbol)),
                GroundSymbol::Cell(cell) => Expr::Cell(cell),
            },
            Formula::Chain(first, rest) => {
                return rest.iter().try_fold(self.expr(first)?, |left, (operator, right)| {
                    let right = self.expr(right)?;
                    self.account(fold::binary(*operator, left, right))
                });
            }
            Formula::Abs(inner) => Expr::Abs(Box::new(self.expr(inner)?)),
            Formula::Lookup(table, key) => Expr::Lookup(table.clone(), Box::new(self.expr(key)?)),
            Formula::Read(map, point) => {
                Expr::Read(map.clone(), Box::new([self.expr(&point[0])?, self.expr(&point[1])?]))
            }
            Formula::Count(selector, regions) => {
                if regions.is_empty() && !self.shares {
                    self.quota.work(self.every_cell.len() / 4)?;
                }
                let cells =
                    if regions.is_empty() { self.every_cell.clone() } else { self.cells(regions)?.into() };
                let (symbols, like) = self.members(selector)?;
                Expr::Count(Count { cells, symbols, like, inverted: selector.negated })
            }
            Formula::Sum(sum) => return self.shared_sum(sum),
        };
        self.account(NoState(self.symbols).fold(expr))
    }

    pub fn words(
        &mut self,
        DescriptionTemplate { phrases, values }: &DescriptionTemplate,
    ) -> Result<Description, Problem> {
        self.quota.make::<Description>(1)?;
        self.quota.make::<Expr>(values.len())?;
        let values = values.iter().map(|value| self.expr(value)).collect::<Result<_, _>>()?;
        Ok(Description { phrases: phrases.clone(), values })
    }

    /// An operation that was not folded keeps up to two operands on the heap.
    fn account(&self, expr: Expr) -> Result<Expr, Problem> {
        if !matches!(expr, Expr::Constant(_)) {
            self.quota.make::<Expr>(2)?;
        }
        Ok(expr)
    }

    fn shared_sum(&mut self, sum: &Sum) -> Result<Expr, Problem> {
        let Some(shared) = sum.shared.as_ref().filter(|_| self.shares) else { return self.sum(sum) };
        if let Some(expr) = shared.get() {
            return Ok(expr.clone());
        }
        let expr = self.sum(sum)?;
        self.quota.keep();
        Ok(shared.get_or_init(|| expr).clone())
    }

    fn sum(&mut self, sum: &Sum) -> Result<Expr, Problem> {
        let outer_here = self.here;
        let outer_slots = self.slots.len();
        let shared = std::mem::take(&mut self.shares);
        self.quota.make::<(Condition, Expr)>(self.board.cell_count())?;
        let mut terms = Vec::new();
        for cell in 0..self.board.cell_count() {
            self.here = self.board.point(cell);
            self.slots.extend(sum.slot.map(|_| Some(cell)));
            let is_selected = self.selects(&sum.selector, cell);
            let condition =
                fold::all([is_selected].into_iter().chain(sum.guard.iter().map(|it| self.condition(it))))?;
            if condition != Condition::FALSE {
                terms.push((condition, self.expr(&sum.term)?));
            }
            self.slots.truncate(outer_slots);
        }
        (self.here, self.shares) = (outer_here, shared);
        Ok(NoState(self.symbols).fold(Expr::Sum(terms.into())))
    }
}
