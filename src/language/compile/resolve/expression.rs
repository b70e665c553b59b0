//! Expressions and conditions: names are looked up, and types are checked.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use super::Scope;
use crate::language::compile::errors::{LetType, NameError};
use crate::language::compile::formula::{Fixed, Formula, Predicate, Selector, Sum, SymbolRef};
use crate::language::compile::names::Meaning;
use crate::language::compile::vocabulary::{SymbolRole, spelled_number};
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::{Operator, Span, Table, Term};
use crate::language::syntax::tree::{Expression, Form, Glyph, Name, Place, Symbol, Variable};
use crate::language::syntax::{COORDINATES, FUNCTIONS, tree};

impl Scope<'_, '_> {
    pub fn predicate(&mut self, expression: &Expression) -> Result<Predicate, Problem> {
        self.count_term()?;
        if let Form::Name(name) = expression.form
            && let Some(naming) = self.find_let(name)
        {
            return self.named_expression(naming, (LetType::Condition, &expression.span), Self::predicate);
        }
        let mut all = |parts: &[Expression]| parts.iter().map(|part| self.predicate(part)).try_collect();
        Ok(match &expression.form {
            Form::And(parts) => Predicate::All(all(parts)?),
            Form::Or(parts) => Predicate::Any(all(parts)?),
            Form::Not(inner) => Predicate::Not(Box::new(self.predicate(inner)?)),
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
            Form::Count(counted, places) => self.count(counted, places, span)?,
            Form::Sum(sum) => self.sum(sum, span)?,
            Form::Compare(..) | Form::Not(_) | Form::And(_) | Form::Or(_) => {
                return Err(NameError::ConditionForNumber.at(span.clone()));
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
                let arguments = if matches!(callable, Meaning::Table(..)) { "?a" } else { "x, y" };
                Err(NameError::NotCalled { name, noun: callable.noun(), arguments }.at(span.clone()))
            }
            None => Err(self.unknown_name(name, span)),
        }
    }

    fn unknown_name(&self, name: &str, span: &Span) -> Problem {
        let is_variable =
            self.has_loop(&format!("?{name}")) || self.cells.iter().any(|letter| letter.to_string() == name);
        let error = if is_variable {
            NameError::VariableWithoutSign { name }
        } else if self.vocabulary.mentions(name) {
            NameError::UnquotedSymbol { name }
        } else {
            let numbers = self.names.all().filter(|(_, meaning)| meaning.is_value()).map(|(name, _)| name);
            let loops = self.loops.iter().map(|each| each.text.as_str());
            NameError::UnknownName { name, known: numbers.chain(loops).chain(COORDINATES).collect() }
        };
        error.at(span.clone())
    }

    fn call(&mut self, name: &Name, arguments: &[Expression], span: &Span) -> Result<Formula, Problem> {
        let (names, text) = (self.names, name.text);
        let mut arguments: Vec<_> = arguments.iter().map(|argument| self.formula(argument)).try_collect()?;
        let given = arguments.len();
        let miscounted =
            |wanted: &str, example: &str| NameError::Arity { text, wanted, given, example }.at(span.clone());
        let only = |arguments: Vec<Formula>, example| {
            arguments.into_iter().exactly_one().map(Box::new).map_err(|_| miscounted("one value", example))
        };
        match (text, names.find(text)) {
            ("abs", _) => Ok(Formula::Abs(only(arguments, "x - 2")?)),
            ("min" | "max", _) if given < 2 => Err(miscounted("two values or more", "x, 2")),
            ("min" | "max", _) => {
                let operator = if text == "min" { Operator::Min } else { Operator::Max };
                let first = Box::new(arguments.remove(0));
                Ok(Formula::Chain(first, arguments.into_iter().map(|next| (operator, next)).collect()))
            }
            (_, Some(meaning @ (Meaning::Map(map) | Meaning::Mark(map)))) => {
                let map = map.get().ok_or_else(|| not_laid_yet(name, meaning.noun()))?;
                let point = arguments.try_into().map_err(|_| miscounted("two coordinates", "x, y"))?;
                Ok(Formula::Read(map.clone()?, Box::new(point)))
            }
            (_, Some(Meaning::Table(table, function))) => {
                let function = function.get_or_init(|| self.function(table)).clone()?;
                Ok(Formula::Lookup(function, only(arguments, "?a")?))
            }
            _ => {
                let callable = names.all().filter(|(_, meaning)| !meaning.is_value()).map(|(name, _)| name);
                Err(NameError::UnknownFunction { text, known: callable.chain(FUNCTIONS).collect() }
                    .at(name.span.clone()))
            }
        }
    }

    fn function(&mut self, table: &tree::Table) -> Result<Arc<Table>, Problem> {
        let name = table.name.text;
        let mut rows = BTreeMap::new();
        for row in &table.rows {
            let [key, value] = &row[..] else {
                return Err(
                    NameError::TableNotAFunction { name, columns: row.len() }.at(table.name.span.clone())
                );
            };
            if rows.insert(self.entry(key)?, self.entry(value)?).is_some() {
                return Err(NameError::RepeatedKey { name, key: key.text }.at(key.span.clone()));
            }
        }
        Ok(Arc::new(Table { name: name.to_owned(), rows }))
    }

    fn entry(&mut self, word: &Symbol) -> Result<Term, Problem> {
        match spelled_number(word.text) {
            Some(number) => Ok(Term::Number(number)),
            None => self.symbol(word, SymbolRole::Other).map(|symbol| self.vocabulary.symbols.term(symbol)),
        }
    }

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
        Ok(Selector::new(vec![member], false))
    }

    fn count(&mut self, counted: &Glyph, places: &[Place], span: &Span) -> Result<Formula, Problem> {
        self.need_board(span)?;
        self.read_state(span, "a count")?;
        if let Glyph::Symbol(Symbol { text: text @ ("x" | "y"), quoted: false, span }) = counted {
            return Err(NameError::AmbiguousCount { text }.at(span.clone()));
        }
        Ok(Formula::Count(self.selector(counted)?, self.regions(places)?))
    }

    fn sum(&mut self, sum: &tree::Sum, span: &Span) -> Result<Formula, Problem> {
        self.need_board(span)?;
        self.read_state(span, "a sum")?;
        let outer_slots = self.cells.len();
        let had_place = std::mem::replace(&mut self.has_place, true);
        let uses_before = self.uses_of_move;
        let slot = match &sum.cell {
            Glyph::Variable(variable) => {
                self.check_not_the_rules(variable).map(|()| self.bind(variable.letter))?
            }
            _ => None,
        };
        let selector = self.selector(if slot.is_some() { &Glyph::Any } else { &sum.cell })?;
        let guard = sum.guard.as_ref().map(|guard| self.predicate(guard)).transpose()?;
        let term = self.formula(&sum.term)?;
        let shared = (self.uses_of_move == uses_before).then(OnceCell::new);
        self.cells.truncate(outer_slots);
        self.has_place = had_place;

        Ok(Formula::Sum(Box::new(Sum { selector, slot, guard, term, shared })))
    }
}

pub fn not_laid_yet(name: &Name, noun: &str) -> Problem {
    too_early(name.text, &name.span, &format!("a {noun} is laid out after the board"))
}

fn too_early(name: &str, span: &Span, hint: &str) -> Problem {
    NameError::UsedTooEarly { name, hint }.at(span.clone())
}
