//! Expressions and conditions: names are looked up, and types are checked.

use itertools::Itertools;

use super::Scope;
use crate::language::compile::errors::{LetType, NameError};
use crate::language::compile::formula::{Fixed, Formula, Predicate, SymbolRef};
use crate::language::compile::names::Meaning;
use crate::language::compile::vocabulary::SymbolRole;
use crate::language::error::{ErrorKind, Mend, Problem};
use crate::language::model::{Operator, Span, Term};
use crate::language::syntax::COORDINATES;
use crate::language::syntax::tree::{Expression, Form, Name, Symbol, Variable};

impl Scope<'_, '_> {
    pub fn predicate(&mut self, expression: &Expression) -> Result<Predicate, Problem> {
        self.count_term()?;
        if let Form::Name(name) = expression.form
            && let Some(naming) = self.find_let(name)
        {
            return self.named_expression(naming, (LetType::Condition, &expression.span), Self::predicate);
        }
        if let Some(global) = self.global_condition(expression)? {
            return Ok(global);
        }
        let mut all = |parts: &[Expression]| parts.iter().map(|part| self.predicate(part)).try_collect();
        Ok(match &expression.form {
            Form::And(parts) => Predicate::All(all(parts)?),
            Form::Or(parts) => Predicate::Any(all(parts)?),
            Form::Not(inner) => Predicate::Not(Box::new(self.predicate(inner)?)),
            Form::Total(total) if self.is_condition(&expression.form) => {
                self.quantifier(total, &expression.span)?
            }
            Form::Compare(comparison, sides) => {
                let sides = [self.compared(&sides[0], &sides[1])?, self.compared(&sides[1], &sides[0])?];
                Predicate::Compare(*comparison, Box::new(sides))
            }
            _ => {
                self.formula(expression)?;
                return Err(NameError::NumberForCondition.at(expression.span.clone()));
            }
        })
    }

    /// Whether an expression is true or false, as far as its outermost part shows.
    pub fn is_condition(&self, form: &Form) -> bool {
        match form {
            Form::Compare(..) | Form::Not(_) | Form::And(_) | Form::Or(_) => true,
            Form::Total(total) => ["every", "some"].contains(&total.word.text),
            Form::Global(word, ..) | Form::Call(word, _) => {
                ["distinct", "connected"].contains(&word.text) && self.names.peek(word.text).is_none()
            }
            _ => false,
        }
    }

    /// Aliases do not apply in a map, and so not to a symbol that is compared with a map's value.
    fn compared(&mut self, side: &Expression, other: &Expression) -> Result<Formula, Problem> {
        match (&side.form, &other.form) {
            (Form::Symbol(text), Form::Call(name, _))
                if matches!(self.names.peek(name.text), Some(Meaning::Map(_))) =>
            {
                self.vocabulary.literal(text, &side.span).map(Formula::Constant)
            }
            _ => self.formula(side),
        }
    }

    /// `what` names the number in an error, if it reads the state.
    pub fn fixed(&mut self, expression: &Expression, what: &'static str) -> Result<Fixed, Problem> {
        let outer = self.fixed.replace(what);
        let formula = self.formula(expression);
        self.fixed = outer;
        Ok(Fixed { formula: formula?, span: expression.span.clone() })
    }

    pub fn formula(&mut self, expression: &Expression) -> Result<Formula, Problem> {
        self.count_term()?;
        let span = &expression.span;
        Ok(match &expression.form {
            _ if self.is_condition(&expression.form) => {
                return Err(NameError::ConditionForNumber.at(span.clone()));
            }
            Form::Number(number) => Formula::Constant(Term::Number(*number)),
            Form::Name(name) => self.name(name, span)?,
            Form::Variable(letter) => {
                Formula::SymbolRef(self.variable(&Variable { letter: *letter, span: span.clone() })?)
            }
            Form::Symbol(text) => {
                let symbol = Symbol { text, quoted: true, span: span.clone() };
                Formula::SymbolRef(SymbolRef::Symbol(self.symbol(&symbol, SymbolRole::Other)?))
            }
            Form::Negative(inner) => {
                let zero = Box::new(Formula::Constant(Term::Number(0)));
                Formula::Chain(zero, vec![(Operator::Subtract, self.formula(inner)?)])
            }
            Form::Arithmetic(first, rest) => {
                let first = Box::new(self.formula(first)?);
                let rest =
                    rest.iter().map(|(operator, operand)| self.formula(operand).map(|it| (*operator, it)));
                Formula::Chain(first, rest.try_collect()?)
            }
            Form::Call(name, arguments) => self.call(name, arguments, span)?,
            Form::Count(counted, places) => Formula::Count(self.selection("count", counted, places, span)?),
            Form::Total(total) => self.total(total, span)?,
            Form::Global(word, ..) => {
                self.check_not_hidden(word)?;
                return Err(NameError::RunsWithoutList.at(span.clone()));
            }
            Form::Compare(..) | Form::Not(_) | Form::And(_) | Form::Or(_) => {
                unreachable!("conditions are refused above")
            }
        })
    }

    fn name(&mut self, name: &str, span: &Span) -> Result<Formula, Problem> {
        if let Some(position) = self.find_loop(name) {
            return Ok(Formula::LoopNumber(position));
        }
        if let Some(position) = COORDINATES.iter().position(|&coordinate| coordinate == name) {
            if position < 2 {
                self.need_place(name, span)?
            } else {
                self.need_direction(name, span)?
            }
            return Ok(Formula::Coordinate(position));
        }
        match self.names.find(name) {
            Some(Meaning::Param(value)) => {
                let value = value
                    .get()
                    .ok_or_else(|| too_early(name, span, "a param can use only the params above it"))?;
                Ok(Formula::Constant(Term::Number(value.clone()?)))
            }
            Some(Meaning::Counter(position)) => {
                self.read_state(span, "a counter").map(|()| Formula::Counter(*position))
            }
            Some(Meaning::Let(naming)) => {
                self.named_expression(naming, (LetType::Number, span), Self::formula)
            }
            Some(callable) => {
                let arguments = match callable.noun() {
                    "table" => "?a",
                    "list" => "0",
                    _ => "x, y",
                };
                Err(NameError::NotCalled { name, noun: callable.noun(), arguments }.at(span.clone()))
            }
            None if ["width", "height"].contains(&name) => {
                let board = self.laid_board(name, span)?;
                Ok(Formula::Constant(Term::Number(
                    if name == "width" { board.width } else { board.height } as i64
                )))
            }
            None => Err(self.unknown_name(name, span)),
        }
    }

    fn unknown_name(&self, name: &str, span: &Span) -> Problem {
        let is_variable =
            self.has_loop(&format!("?{name}")) || self.cells.iter().any(|letter| letter.to_string() == name);
        let span = span.clone();
        if is_variable {
            NameError::VariableWithoutSign { name }.at(span).mend(Mend::replace(format!("?{name}")))
        } else if self.vocabulary.mentions(name) {
            NameError::UnquotedSymbol { name }.at(span).mend(Mend::replace(format!("'{name}'")))
        } else {
            let numbers = self.names.all().filter(|(_, meaning)| meaning.is_value()).map(|(name, _)| name);
            let loops = self.loops.iter().map(|each| each.text.as_str());
            NameError::UnknownName {
                name,
                known: numbers.chain(loops).chain(COORDINATES).chain(["width", "height"]).collect(),
            }
            .at(span)
        }
    }
}

pub fn not_laid_yet(name: &Name, noun: &str) -> Problem {
    too_early(name.text, &name.span, &format!("a {noun} is laid out after the board"))
}

fn too_early(name: &str, span: &Span, hint: &str) -> Problem {
    NameError::UsedTooEarly { name, hint }.at(span.clone())
}
