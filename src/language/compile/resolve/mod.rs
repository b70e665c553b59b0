//! Name resolution and type checking, from the syntax tree to formulas and templates.
//!
//! A [`Scope`] knows what is visible at one point of a statement. Nothing here depends on the place where a
//! rule applies.

mod description;
mod expression;
mod follow_ups;
mod functions;
mod lets;
mod loops;
mod pattern;
mod places;
mod ranges;
mod rule;
mod totals;

use std::sync::Arc;

use super::errors::{NameError, RuleError};
use super::formula::{Member, Selector, SymbolRef};
use super::names::Names;
use super::quota::Quota;
use super::vocabulary::{SymbolRole, Vocabulary};
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::{Board, Shape, Span, Value};
use crate::language::syntax::tree::{Glyph, Set, Symbol, Variable};

/// What names and symbols mean at one point of a statement.
pub struct Scope<'c, 't> {
    names: &'c Names<'t>,
    vocabulary: &'c mut Vocabulary,
    /// `None` for a puzzle of counters alone.
    shape: Option<Shape>,
    /// `None` until the start is laid, and the start's problem if that fails.
    board: Option<Result<&'c Arc<Board>, &'c Problem>>,
    quota: &'c Quota,
    /// The symbol in each cell. Empty until the start is laid.
    start: &'c [Value],
    loops: Vec<LoopName>,
    /// The letter of each slot that remembers a cell: first the pattern's, then those of enclosing totals.
    cells: Vec<char>,
    /// In a step, the letters that its rule's pattern binds.
    rules_cells: Vec<char>,
    /// With a pattern, and so with `matched`: how many of the slots are its own.
    pattern_slots: Option<usize>,
    /// Whether there is a `here`, and so `x` and `y`.
    has_place: bool,
    /// Whether there is a `dx` and a `dy`.
    has_direction: bool,
    is_step: bool,
    /// The `let`s whose text is being read, the innermost last, and how many terms they have come to.
    open_lets: Vec<Span>,
    let_terms: usize,
    /// What is being resolved, if it may not read the state.
    fixed: Option<&'static str>,
    /// How often a loop, the direction, the place or a matched cell of the move has been used.
    uses_of_move: usize,
    /// Inside a total: how many of the loops are the move's.
    move_loops: Option<usize>,
    /// Whether `here` is the cell of a total, and not the move's place.
    is_over_cells: bool,
}

struct LoopName {
    /// As written: `k` or `?p`.
    text: String,
    /// Those that it runs through, if it is a `?` name.
    symbols: Vec<Value>,
    /// The least and the greatest number that it can be, if that is known.
    bounds: Option<(i64, i64)>,
    is_used: bool,
}

impl<'c, 't> Scope<'c, 't> {
    pub fn new(
        names: &'c Names<'t>,
        vocabulary: &'c mut Vocabulary,
        shape: Option<Shape>,
        board: Option<Result<&'c Arc<Board>, &'c Problem>>,
        start: &'c [Value],
        quota: &'c Quota,
    ) -> Self {
        Self {
            names,
            vocabulary,
            shape,
            board,
            quota,
            start,
            loops: Vec::new(),
            cells: Vec::new(),
            rules_cells: Vec::new(),
            pattern_slots: None,
            has_place: false,
            has_direction: false,
            is_step: false,
            open_lets: Vec::new(),
            let_terms: 0,
            fixed: None,
            uses_of_move: 0,
            move_loops: None,
            is_over_cells: false,
        }
    }

    fn has_loop(&self, name: &str) -> bool {
        self.loops.iter().any(|known| known.text == name)
    }

    /// The position of a loop name, as written.
    fn find_loop(&mut self, name: &str) -> Option<usize> {
        let position = self.loops.iter().position(|known| known.text == name)?;
        self.loops[position].is_used = true;
        self.uses_of_move += usize::from(self.move_loops.is_none_or(|loops| position < loops));
        Some(position)
    }

    /// Gives a `?` name the next slot, unless it already has a meaning.
    fn bind(&mut self, letter: char) -> Option<usize> {
        let is_new = !self.cells.contains(&letter) && !self.has_loop(&format!("?{letter}"));
        if !is_new {
            return None;
        }
        self.cells.push(letter);
        Some(self.cells.len() - 1)
    }

    fn variable(&mut self, variable: &Variable) -> Result<SymbolRef, Problem> {
        let Variable { letter, span } = variable;
        self.check_not_the_rules(variable)?;
        if let Some(position) = self.find_loop(&format!("?{letter}")) {
            return Ok(SymbolRef::Loop(position));
        }
        let Some(slot) = self.cells.iter().position(|known| known == letter) else {
            return Err(NameError::UnboundVariable {
                letter: *letter,
                is_number_loop: self.has_loop(&letter.to_string()),
            }
            .at(span.clone()));
        };
        self.read_state(span, "the symbol in a cell")?;
        self.uses_of_move += usize::from(self.pattern_slots.is_some_and(|slots| slot < slots));
        Ok(SymbolRef::Cell(slot, variable.clone()))
    }

    /// Refuses a use of the state where the value must be known before the search.
    fn read_state(&self, span: &Span, what: &str) -> Result<(), Problem> {
        self.fixed.map_or(Ok(()), |fixed| Err(RuleError::ReadsState { fixed, what }.at(span.clone())))
    }

    /// Refuses a word that a reader would take for a number of that name.
    pub fn check_unquoted(&self, symbol: &Symbol) -> Result<(), Problem> {
        self.check_not_a_set(symbol)?;
        let declared = self.names.peek(symbol.text).filter(|meaning| meaning.is_value());
        match declared.map(|meaning| meaning.noun()).or_else(|| self.has_loop(symbol.text).then_some("loop"))
        {
            Some(noun) if !symbol.quoted => {
                Err(NameError::NameAsSymbol { text: symbol.text, noun }.at(symbol.span.clone()))
            }
            _ => Ok(()),
        }
    }

    fn symbol(&mut self, symbol: &Symbol, role: SymbolRole) -> Result<Value, Problem> {
        self.check_unquoted(symbol)?;
        self.vocabulary.note(symbol, role);
        self.vocabulary.value(symbol)
    }

    fn set(&mut self, set: &Set) -> Result<Selector, Problem> {
        let (members, negated) = self.members(set, [SymbolRole::Needed, SymbolRole::Listed])?;
        self.vocabulary.matches_unnamed |= negated;
        Ok(Selector::new(members, negated))
    }

    /// What one cell of a count, a total or a place takes.
    fn selector(&mut self, glyph: &Glyph) -> Result<Selector, Problem> {
        let member = match glyph {
            Glyph::Set(set) => return self.set(set),
            Glyph::Symbol(symbol) => {
                let symbol = self.symbol(symbol, SymbolRole::Needed)?;
                self.vocabulary.counts_blanks |= self.vocabulary.symbols.blank() == Some(symbol);
                SymbolRef::Symbol(symbol)
            }
            Glyph::Variable(variable) => self.variable(variable)?,
            _ => return Ok(Selector::new(Vec::new(), true)),
        };
        Ok(Selector::new(vec![Member::One(member)], false))
    }

    /// `name` is the word that needs it.
    fn laid_board(&self, name: &str, span: &Span) -> Result<&'c Arc<Board>, Problem> {
        let laid = self.board.ok_or_else(|| NameError::NoSize { name }.at(span.clone()))?;
        laid.map_err(Problem::clone)
    }

    pub fn need_board(&self, span: &Span) -> Result<Shape, Problem> {
        self.shape.ok_or_else(|| RuleError::NeedsBoard.at(span.clone()))
    }
}
