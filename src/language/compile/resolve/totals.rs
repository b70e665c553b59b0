//! What goes over many cells or values: counts, totals, `every` and `some`, and the global conditions.

use std::cell::OnceCell;

use itertools::Itertools;

use super::Scope;
use crate::language::compile::errors::{LetType, NameError};
use crate::language::compile::formula::{Formula, Over, Predicate, Selection, Total};

use crate::language::error::{ErrorKind, Problem};
use crate::language::model::{Comparison, Operator, Span};
use crate::language::syntax::tree;
use crate::language::syntax::tree::{Expression, Form, Glyph, Name, Place, Symbol, Variable};

impl Scope<'_, '_> {
    /// The cells that `word` is about.
    pub fn selection(
        &mut self,
        word: &str,
        cell: &Glyph,
        places: &[Place],
        span: &Span,
    ) -> Result<Selection, Problem> {
        self.need_board(span)?;
        self.read_state(span, if word == "count" { "a count" } else { "this" })?;
        if let Glyph::Symbol(Symbol { text: text @ ("x" | "y"), quoted: false, span }) = cell {
            return Err(NameError::AmbiguousCount { word, text }.at(span.clone()));
        }
        Ok(Selection::new(self.selector(cell)?, self.places(places)?))
    }

    pub fn total(&mut self, total: &tree::Total, span: &Span) -> Result<Formula, Problem> {
        let operator = match total.word.text {
            "sum" => Operator::Add,
            "product" => Operator::Multiply,
            "min" => Operator::Min,
            _ => Operator::Max,
        };
        Ok(Formula::Total(operator, self.over(total, span, Self::formula)?))
    }

    /// `every` or `some`.
    pub fn quantifier(&mut self, total: &tree::Total, span: &Span) -> Result<Predicate, Problem> {
        let resolved = self.over(total, span, Self::predicate)?;
        Ok(if total.word.text == "every" { Predicate::Every(resolved) } else { Predicate::Some(resolved) })
    }

    fn over<Body, Ground>(
        &mut self,
        total: &tree::Total,
        span: &Span,
        read_body: fn(&mut Self, &Expression) -> Result<Body, Problem>,
    ) -> Result<Box<Total<Body, Ground>>, Problem> {
        self.check_not_hidden(&total.word)?;
        if matches!(total.over, tree::Over::Cells(..)) {
            self.need_board(span)?;
        }
        self.read_state(span, if total.word.text == "sum" { "a sum" } else { "a total" })?;
        let (outer_slots, outer_loops, uses_before) = (self.cells.len(), self.loops.len(), self.uses_of_move);
        let outer = (self.has_place, self.is_over_cells, self.move_loops);
        self.move_loops.get_or_insert(outer_loops);

        let over = match &total.over {
            tree::Over::Loops(loops) => {
                Over::Loops(loops.iter().map(|each| self.values(each)).try_collect()?)
            }
            tree::Over::Cells(cell, places) => {
                // The places are those of the spot outside, so they come before the cell has a name.
                let places = self.places(places)?;
                let mut binds = false;
                if let Glyph::Variable(variable) = cell {
                    self.check_not_the_rules(variable)?;
                    binds = self.bind(variable.letter).is_some();
                }
                let selector = self.selector(if binds { &Glyph::Any } else { cell })?;
                (self.has_place, self.is_over_cells) = (true, true);
                Over::Cells { selection: Selection::new(selector, places), binds }
            }
        };
        let guard = total.guard.as_ref().map(|guard| self.predicate(guard)).transpose()?;
        let body = read_body(self, &total.body)?;

        self.cells.truncate(outer_slots);
        self.loops.truncate(outer_loops);
        (self.has_place, self.is_over_cells, self.move_loops) = outer;
        let shared = (self.uses_of_move == uses_before).then(OnceCell::new);
        Ok(Box::new(Total { over, guard, body, shared }))
    }

    /// The expression as `distinct`, `connected` or a comparison of `runs`, if it is one of those.
    pub fn global_condition(&mut self, expression: &Expression) -> Result<Option<Predicate>, Problem> {
        let Form::Compare(comparison, sides) = &expression.form else {
            return Ok(match self.global(expression, &["distinct", "connected"])? {
                Some(("distinct", selection)) => Some(Predicate::Distinct(selection)),
                Some((_, selection)) => Some(Predicate::Connected(selection)),
                None => None,
            });
        };
        for (side, other) in [(&sides[0], &sides[1]), (&sides[1], &sides[0])] {
            let Some((_, selection)) = self.global(side, &["runs"])? else { continue };
            let misused = || NameError::RunsWithoutList.at(expression.span.clone());
            let runs = self.runs(selection, other)?.ok_or_else(misused)?;
            return match comparison {
                Comparison::Equal => Ok(Some(runs)),
                Comparison::NotEqual => Ok(Some(Predicate::Not(Box::new(runs)))),
                _ => Err(misused()),
            };
        }
        Ok(None)
    }

    /// `None` if `entry` is no entry of a list.
    fn runs(&mut self, selection: Selection, entry: &Expression) -> Result<Option<Predicate>, Problem> {
        Ok(match self.formula(entry)? {
            Formula::Lookup(list, index) if !list.entries().is_empty() => {
                Some(Predicate::Runs(selection, list, index))
            }
            _ => None,
        })
    }

    /// The word and the cells, if the expression is a use of one of these built-in words, directly or through a `let`.
    fn global(
        &mut self,
        expression: &Expression,
        words: &[&'static str],
    ) -> Result<Option<(&'static str, Selection)>, Problem> {
        let span = &expression.span;
        let is_meant = |word: &Name| words.iter().copied().find(|known| *known == word.text);
        match &expression.form {
            Form::Name(name)
                if let Some(naming) = self.find_let(name)
                    && let Some(text) = &naming.expression
                    && matches!(&text.form, Form::Global(word, ..) | Form::Call(word, _) if word.text == "runs") =>
            {
                self.within_let(naming, (LetType::Number, span), |scope| scope.global(text, words))
            }
            Form::Global(name, cell, places) if let Some(word) = is_meant(name) => {
                self.check_not_hidden(name)?;
                Ok(Some((word, self.selection(word, cell, places, span)?)))
            }
            // A lone symbol such as `o` or `1` was parsed as a name or a number.
            Form::Call(name, arguments)
                if let Some(word) = is_meant(name)
                    && self.names.peek(word).is_none() =>
            {
                let not_cells = || NameError::NotCells { word }.at(span.clone());
                let [Expression { form, span: at }] = &arguments[..] else { return Err(not_cells()) };
                let digits;
                let cell = match *form {
                    Form::Name(text) => Glyph::Symbol(Symbol { text, quoted: false, span: at.clone() }),
                    Form::Symbol(text) => Glyph::Symbol(Symbol { text, quoted: true, span: at.clone() }),
                    Form::Variable(letter) => Glyph::Variable(Variable { letter, span: at.clone() }),
                    Form::Number(number) => {
                        digits = number.to_string();
                        Glyph::Symbol(Symbol { text: &digits, quoted: false, span: at.clone() })
                    }
                    _ => return Err(not_cells()),
                };
                Ok(Some((word, self.selection(word, &cell, &[], span)?)))
            }
            _ => Ok(None),
        }
    }
}
