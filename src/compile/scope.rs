//! What names and symbols mean at one point of a statement.

use itertools::Itertools;

use super::formula::{Held, Selector};
use super::names::{Names, check_not_reserved, name_clash};
use super::vocabulary::{Role, Vocabulary};
use crate::error::{Problem, alternatives};
use crate::model::{Direction, Shape, Span, Value, ValueSet};
use crate::syntax::tree::{Member, Name, Set, Symbol, Variable};

pub struct Scope<'c, 't> {
    pub names: &'c Names<'t>,
    pub vocabulary: &'c mut Vocabulary,
    /// `None` for a puzzle of counters alone.
    pub shape: Option<Shape>,
    /// As written: `k` or `?p`.
    pub loops: Vec<String>,
    /// The letter of each slot that remembers a cell.
    pub cells: Vec<char>,
    /// Whether there is a pattern, and so `matched`, `dx` and `dy`.
    pub has_pattern: bool,
    /// Whether there is a `here`, and so `x` and `y`.
    pub has_place: bool,
    /// What is being resolved, if it may not read the state.
    pub fixed: Option<&'static str>,
    /// The fewest enclosing cell slots that what has been resolved depends on, where 0 is the move itself.
    pub outermost_use: usize,
}

impl<'c, 't> Scope<'c, 't> {
    pub fn new(names: &'c Names<'t>, vocabulary: &'c mut Vocabulary, shape: Option<Shape>) -> Self {
        let (loops, cells) = (Vec::new(), Vec::new());
        let (has_pattern, has_place, fixed, outermost_use) = (false, false, None, usize::MAX);
        Self { names, vocabulary, shape, loops, cells, has_pattern, has_place, fixed, outermost_use }
    }

    pub fn add_number_loop(&mut self, name: &Name) -> Result<(), Problem> {
        check_not_reserved(name, "loop")?;
        self.names.check_new(name, "loop")?;
        self.add_loop(name.text.to_owned(), &name.span)
    }

    pub fn add_symbol_loop(&mut self, variable: &Variable) -> Result<(), Problem> {
        self.add_loop(format!("?{}", variable.letter), &variable.span)
    }

    fn add_loop(&mut self, name: String, span: &Span) -> Result<(), Problem> {
        if self.loops.contains(&name) {
            return Err(name_clash(&name, span, "loop", "loop"));
        }
        self.loops.push(name);
        Ok(())
    }

    /// The position of a loop name, as written.
    pub fn find_loop(&mut self, name: &str) -> Option<usize> {
        let position = self.loops.iter().position(|known| known == name)?;
        self.outermost_use = 0;
        Some(position)
    }

    /// Gives a `?` name the next slot, unless it already has a meaning.
    pub fn bind(&mut self, letter: char) -> Option<usize> {
        let is_new = !self.cells.contains(&letter) && !self.loops.contains(&format!("?{letter}"));
        is_new.then(|| {
            self.cells.push(letter);
            self.cells.len() - 1
        })
    }

    pub fn variable(&mut self, variable: &Variable) -> Result<Held, Problem> {
        let Variable { letter, span } = variable;
        if let Some(position) = self.find_loop(&format!("?{letter}")) {
            return Ok(Held::Loop(position));
        }
        let Some(slot) = self.cells.iter().position(|known| known == letter) else {
            let hint = if self.loops.contains(&letter.to_string()) {
                format!(
                    "the loop's `{letter}` is a number; to loop over symbols, write `for ?{letter} in [1 2 3]`"
                )
            } else {
                format!("put `?{letter}` on the left side of the pattern, or add `for ?{letter} in [A B C]`")
            };
            return Err(Problem::new(format!("`?{letter}` is never given a symbol"))
                .at(span.clone(), "nothing binds this name")
                .hint(hint));
        };
        self.read_state(span, "the symbol in a cell")?;
        self.outermost_use = self.outermost_use.min(slot + 1);
        Ok(Held::Cell(slot, variable.clone()))
    }

    /// Refuses a use of the state where the value must be known before the search.
    pub fn read_state(&self, span: &Span, what: &str) -> Result<(), Problem> {
        self.fixed.map_or(Ok(()), |fixed| {
            Err(Problem::new(format!("{fixed} must be known before the search"))
                .at(span.clone(), format!("{what} changes from state to state"))
                .hint("in a rule, loop over the possible values, and choose one with `if`: `for k in 1..5: ... if k == ...`"))
        })
    }

    /// Refuses a word that a reader would take for a number of that name.
    pub fn check_unquoted(&self, symbol: &Symbol) -> Result<(), Problem> {
        let declared = self.names.peek(symbol.text).filter(|meaning| meaning.is_number());
        let is_loop = || self.loops.iter().any(|name| name == symbol.text);
        match declared.map(|meaning| meaning.noun()).or_else(|| is_loop().then_some("loop")) {
            Some(noun) if !symbol.quoted => {
                Err(Problem::new(format!("`{}` is both a symbol and the name of a {noun}", symbol.text))
                    .at(symbol.span.clone(), format!("a symbol here, not the {noun}'s value"))
                    .hint(format!("rename the {noun}, or put the symbol in quotes: `'{}'`", symbol.text)))
            }
            _ => Ok(()),
        }
    }

    pub fn symbol(&mut self, symbol: &Symbol, role: Role) -> Result<Value, Problem> {
        self.check_unquoted(symbol)?;
        self.vocabulary.note(symbol, role);
        self.vocabulary.value(symbol)
    }

    pub fn member(&mut self, member: &Member, role: Role) -> Result<Held, Problem> {
        match member {
            Member::Symbol(symbol) => self.symbol(symbol, role).map(Held::Symbol),
            Member::Variable(variable) => self.variable(variable),
        }
    }

    pub fn set(&mut self, set: &Set) -> Result<Selector, Problem> {
        let role = if set.negated { Role::Listed } else { Role::Needed };
        self.vocabulary.matches_unnamed |= set.negated;
        let members: Vec<_> = set.members.iter().map(|member| self.member(member, role)).try_collect()?;
        Ok(Selector::new(members, set.negated))
    }

    pub fn need_board(&self, span: &Span) -> Result<Shape, Problem> {
        self.shape.ok_or_else(|| {
            Problem::new("this needs a board, but the puzzle has only counters")
                .at(span.clone(), "there are no cells")
                .hint("add a `start`, or use only counters here")
        })
    }

    pub fn check_direction(&self, direction: Direction, span: &Span) -> Result<(), Problem> {
        let shape = self.need_board(span)?;
        shape.step(direction).map(drop).ok_or_else(|| lacks(shape, "direction", direction.name(), span))
    }
}

pub fn lacks(shape: Shape, thing: &str, name: &str, span: &Span) -> Problem {
    let steps = Direction::ALL.into_iter().filter(|&way| shape.step(way).is_some());
    let steps = alternatives(steps.map(|way| format!("`{}`", way.name())));
    let taller = if shape == Shape::Line { "; for a grid, draw more rows or write `board grid`" } else { "" };
    Problem::new(format!("a {} has no {thing} `{name}`", shape.name()))
        .at(span.clone(), "not on this board")
        .hint(format!("a step on a {} goes {steps}{taller}", shape.name()))
}

impl Selector {
    pub fn new(members: Vec<Held>, negated: bool) -> Self {
        let (symbols, named): (Vec<_>, Vec<_>) = members.into_iter().partition_map(|member| match member {
            Held::Symbol(symbol) => itertools::Either::Left(symbol),
            named => itertools::Either::Right(named),
        });
        Self { symbols: ValueSet::of(symbols), named, negated }
    }
}
