//! Grounds formulas: fills in the loop values, the direction and the place, and folds what becomes constant.

use std::cell::{Cell, OnceCell, RefCell};
use std::sync::Arc;

use foldhash::HashSet;
use indexmap::IndexSet;

use super::clues::ClueFinder;
use super::fold::{self, NoState};
use crate::language::compile::errors::RuleError;
use crate::language::compile::faults::describe_fault;
use crate::language::compile::formula::{
    DescriptionTemplate, Fixed, Formula, Member, Predicate, Selector, SymbolRef,
};
use crate::language::compile::quota::Quota;
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::{
    Adjacency, Board, COORDINATES, Comparison, Condition, Description, Expr, Filter, Map, Operator, Point,
    Quantity, RELATIVE, Symbols, Value, ValueSet, Var,
};
use crate::language::syntax::tree::Variable;

/// A shorter list of cells is not worth looking up.
const SHARED_LIST_LENGTH: usize = 9;

/// What all the sites of one board have in common.
#[derive(Default)]
pub struct Common {
    /// The symbols of each piece that a `slide` has taken from the start so far.
    pub sliding_pieces: RefCell<IndexSet<Vec<Value>>>,
    pub clues: RefCell<ClueFinder>,
    /// The symbols that lifted moves are ground with.
    pub(super) frozen_symbols: OnceCell<Arc<Symbols>>,
    /// How many moves the schemas so far stand for.
    pub(super) lifted_moves: Cell<usize>,
    every_cell: OnceCell<Arc<[Var]>>,
    adjacency: OnceCell<Adjacency>,
    lists: RefCell<HashSet<Arc<[Var]>>>,
}

impl Common {
    pub(super) fn every_cell(&self, board: &Board) -> Arc<[Var]> {
        self.every_cell.get_or_init(|| (0..board.cell_count()).collect()).clone()
    }

    pub(super) fn adjacency(&self, board: &Board) -> Adjacency {
        self.adjacency.get_or_init(|| Adjacency::of(board)).clone()
    }

    /// Equal lists share their memory, by which the engine also knows that two counts are the same.
    pub(super) fn shared_list(&self, cells: Vec<Var>) -> Arc<[Var]> {
        if cells.len() < SHARED_LIST_LENGTH {
            return cells.into();
        }
        let mut lists = self.lists.borrow_mut();
        if let Some(known) = lists.get(&cells[..]) {
            return known.clone();
        }
        let list: Arc<[Var]> = cells.into();
        lists.insert(list.clone());
        list
    }
}

/// Where a formula is being grounded.
#[derive(Clone)]
pub struct Site<'c> {
    pub(super) symbols: &'c Symbols,
    pub(super) board: &'c Arc<Board>,

    pub(super) start: &'c [Value],
    pub(super) common: &'c Common,
    pub(super) quota: &'c Quota,
    /// A number or a symbol for each loop name.
    pub(super) loops: Vec<i64>,
    /// The cell that each `?` name remembers, unless it was repeated zero times.
    pub(super) slots: Vec<Option<Var>>,
    pub(super) here: Point,
    pub(super) step: Point,
    pub(super) matched: Vec<Var>,
    /// Whether this is a move, outside any total. There, a count or a total over the whole board is paid for
    /// once for all moves. Anywhere else it is paid for in full, which bounds the time to evaluate it.
    pub(super) shares: bool,
    /// Whether the place is left open, so that the result holds for all places.
    pub is_lifting: bool,
    /// Whether what was lifted depends on `x` or `y`.
    pub(super) reads_place: bool,
}

/// A symbol that is known now, or the cell that will hold it.
pub enum GroundSymbol {
    Symbol(Value),
    Cell(Var),
}

impl<'c> Site<'c> {
    pub fn new(
        symbols: &'c Symbols,
        board: &'c Arc<Board>,
        start: &'c [Value],
        common: &'c Common,
        quota: &'c Quota,
    ) -> Self {
        Self {
            symbols,
            board,
            start,
            common,
            quota,
            loops: Vec::new(),
            slots: Vec::new(),
            here: (0, 0),
            step: (0, 0),
            matched: Vec::new(),
            shares: false,
            is_lifting: false,
            reads_place: false,
        }
    }

    pub fn number(&mut self, fixed: &Fixed) -> Result<i64, Problem> {
        let expr = self.expr(&fixed.formula)?;
        if !matches!(expr, Expr::Constant(_)) {
            self.require_place()?;
        }
        expr.evaluate_number(&NoState(self.symbols)).map_err(|fault| {
            describe_fault(self.symbols, &fault).at(fixed.span.clone(), "this cannot be worked out")
        })
    }

    pub fn lifted_moves(&self) -> usize {
        self.common.lifted_moves.get()
    }

    /// Fails if the place is left open.
    pub(super) fn require_place(&self) -> Result<(), Problem> {
        if self.is_lifting { Err(not_liftable()) } else { Ok(()) }
    }

    /// The condition, at an open place, that a map has this number under one of the matched cells.
    pub(super) fn map_holds(&mut self, map: &Arc<Map>, cell: Var, number: i64) -> Condition {
        self.reads_place = true;
        let (x, y) = self.board.point(cell - RELATIVE);
        let steps = [x - self.here.0, y - self.here.1];
        let point = [0, 1].map(|axis| {
            fold::binary(Operator::Add, Expr::Counter(COORDINATES[axis]), Expr::number(steps[axis]))
        });
        Condition::compare(Comparison::Equal, Expr::Read(map.clone(), Box::new(point)), Expr::number(number))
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

    /// What the members of a set stand for here.
    pub(super) fn members(&mut self, members: &[Member]) -> Result<Vec<GroundSymbol>, Problem> {
        let mut symbols = Vec::new();
        for member in members {
            match member {
                Member::One(held) => symbols.push(self.held(held)?),
                Member::Range(range) => {
                    let numbers = self.number(&range.bounds[0])?..=self.number(&range.bounds[1])?;
                    symbols.extend(
                        numbers.map(|number| {
                            GroundSymbol::Symbol(range.symbols[(number - range.least) as usize])
                        }),
                    );
                }
            }
        }
        self.quota.work(symbols.len())?;
        Ok(symbols)
    }

    pub(super) fn filter(&mut self, selector: &Selector) -> Result<Filter, Problem> {
        let mut added = Vec::new();
        let mut like = Vec::new();
        for member in self.members(&selector.varying)? {
            match member {
                GroundSymbol::Symbol(symbol) => added.push(symbol),
                GroundSymbol::Cell(cell) => like.push(cell),
            }
        }
        like.sort_unstable();
        like.dedup();
        let mut symbols = selector.symbols.clone();
        if !added.is_empty() {
            added.extend(symbols.members().unwrap_or_default());
            self.quota.make::<Value>(added.len())?;
            symbols = ValueSet::of(added);
        }
        Ok(Filter { symbols, like, inverted: selector.negated })
    }

    /// Whether the symbol in a cell is one that the filter takes.
    pub(super) fn takes(
        &self,
        Filter { symbols, like, inverted }: &Filter,
        cell: Var,
    ) -> Result<Condition, Problem> {
        if like.is_empty() && !symbols.is_empty() {
            return Ok(Condition::Holds(
                cell,
                if *inverted { symbols.complement() } else { symbols.clone() },
            ));
        }
        self.quota.make::<Condition>(like.len() + 1)?;
        let listed = (!symbols.is_empty()).then(|| Condition::Holds(cell, symbols.clone()));
        let same = like.iter().map(|&other| {
            if other == cell { Condition::TRUE } else { Condition::Same(cell.min(other), cell.max(other)) }
        });
        let is_member = fold::any(listed.into_iter().chain(same).map(Ok::<_, Problem>))?;
        Ok(if *inverted { fold::not(is_member) } else { is_member })
    }

    pub fn condition(&mut self, predicate: &Predicate) -> Result<Condition, Problem> {
        self.quota.make::<Condition>(1)?;
        let reads_before = self.common.clues.borrow().open_reads();
        let comparison = match predicate {
            Predicate::Compare(comparison, sides) => {
                fold::compare(*comparison, self.expr(&sides[0])?, self.expr(&sides[1])?)
            }
            Predicate::Runs(selection, list, index) => self.runs(selection, list, index)?,
            Predicate::Not(inner) => return self.condition(inner).map(fold::not),
            Predicate::All(parts) => return fold::all(parts.iter().map(|part| self.condition(part))),
            Predicate::Any(parts) => return fold::any(parts.iter().map(|part| self.condition(part))),
            Predicate::Every(total) => return self.quantifier(total, true),
            Predicate::Some(total) => return self.quantifier(total, false),
            Predicate::Distinct(selection) => return self.global(Quantity::Distinct, selection),
            Predicate::Connected(selection) => {
                return self.global(Quantity::Connected(self.common.adjacency(self.board)), selection);
            }
        };
        self.common.clues.borrow_mut().close_reads(reads_before, &comparison, self.board);
        Ok(comparison)
    }

    pub fn expr(&mut self, formula: &Formula) -> Result<Expr, Problem> {
        self.quota.work(1)?;
        let expr = match formula {
            Formula::Constant(term) => return Ok(Expr::Constant(*term)),
            Formula::LoopNumber(position) => return Ok(Expr::number(self.loops[*position])),
            Formula::Counter(position) => Expr::Counter(self.board.cell_count() + position),
            Formula::Coordinate(axis @ (0 | 1)) if self.is_lifting => {
                self.reads_place = true;
                Expr::Counter(COORDINATES[*axis])
            }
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
            Formula::Lookup(table, key) => {
                let key = self.expr(key)?;
                self.common.clues.borrow_mut().note_entry(table, &key);
                Expr::Lookup(table.clone(), Box::new(key))
            }
            Formula::Read(map, point) => {
                let point = [self.expr(&point[0])?, self.expr(&point[1])?];
                self.common.clues.borrow_mut().note_map(map, &point);
                Expr::Read(map.clone(), Box::new(point))
            }
            Formula::Element(layer, point) => {
                Expr::element(layer, [self.expr(&point[0])?, self.expr(&point[1])?])
            }
            Formula::Count(selection) => self.count(selection)?,
            Formula::Total(operator, total) => return self.total(*operator, total),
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
}

/// Ends the lifting of a pattern that is not the same at every place.
pub fn not_liftable() -> Problem {
    Problem::new("this depends on its place")
}
