//! Calls: the built-in functions, and maps, marks, lists and tables that are read like one.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use super::Scope;
use super::expression::not_laid_yet;
use crate::language::compile::errors::NameError;
use crate::language::compile::formula::Formula;
use crate::language::compile::names::{Mark, Meaning, lacking};
use crate::language::compile::vocabulary::{SymbolRole, spelled_number};
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::{Contents, Layer, Operator, Span, Table, Term};
use crate::language::syntax::tree::{Expression, Name, Symbol};
use crate::language::syntax::{FUNCTIONS, GLOBALS, TOTALS, tree};

impl Scope<'_, '_> {
    pub fn call(&mut self, name: &Name, arguments: &[Expression], span: &Span) -> Result<Formula, Problem> {
        let (names, text) = (self.names, name.text);
        if names.peek(text).is_none() {
            match text {
                "region" | "group" => return Err(NameError::PlaceAsNumber { name: text }.at(span.clone())),
                "runs" => return Err(NameError::RunsWithoutList.at(span.clone())),
                _ if TOTALS.contains(&text) => {
                    return Err(NameError::TotalWithoutBody { word: text }.at(span.clone()));
                }
                _ => {}
            }
        }
        let unknown = || {
            let callable = names.all().filter(|(_, meaning)| !meaning.is_value()).map(|(name, _)| name);
            let known = callable.chain(FUNCTIONS).chain(TOTALS).chain(GLOBALS).chain(["cell"]).collect();
            NameError::UnknownFunction { text, known }.at(name.span.clone())
        };
        // The function that was meant may take cells, which are no values. So its name is checked before they are.
        let is_callable = names.peek(text).map_or(text == "cell", |meaning| !meaning.is_value());
        if !is_callable && !["abs", "min", "max"].contains(&text) {
            return Err(unknown());
        }
        let mut arguments: Vec<_> = arguments.iter().map(|argument| self.formula(argument)).try_collect()?;
        let given = arguments.len();
        let miscounted =
            |wanted: &str, example: &str| NameError::Arity { text, wanted, given, example }.at(span.clone());
        let only = |arguments: Vec<Formula>, example| {
            arguments.into_iter().exactly_one().map(Box::new).map_err(|_| miscounted("one value", example))
        };
        let point = |arguments: Vec<Formula>| {
            arguments.try_into().map(Box::new).map_err(|_| miscounted("two coordinates", "x, y"))
        };
        match (text, names.find(text)) {
            ("abs", _) => Ok(Formula::Abs(only(arguments, "x - 2")?)),
            ("min" | "max", _) if given < 2 => Err(miscounted("two values or more", "x, 2")),
            ("min" | "max", _) => {
                let operator = if text == "min" { Operator::Min } else { Operator::Max };
                let first = Box::new(arguments.remove(0));
                Ok(Formula::Chain(first, arguments.into_iter().map(|next| (operator, next)).collect()))
            }
            ("cell", None) => {
                self.read_state(span, "the symbol in a cell")?;
                let board = self.laid_board(text, span)?.clone();
                Ok(Formula::Element(
                    Arc::new(Layer { name: text.to_owned(), board, first: 0 }),
                    point(arguments)?,
                ))
            }
            (_, Some(Meaning::Map(map))) => {
                let map = map.get().ok_or_else(|| not_laid_yet(name, "map"))?;
                let point = point(arguments)?;
                Ok(Formula::Read(map.clone()?, point))
            }
            (_, Some(Meaning::Mark(_))) => match self.mark(name)? {
                Mark::Fixed(map) => Ok(Formula::Read(map, point(arguments)?)),
                Mark::Changing(layer) => {
                    self.read_state(span, &format!("the mark `{text}`"))?;
                    Ok(Formula::Element(layer, point(arguments)?))
                }
            },
            (_, Some(Meaning::List(list))) => Ok(Formula::Lookup(list.clone(), only(arguments, "0")?)),
            (_, Some(Meaning::Lacking(noun, level))) => Err(lacking(name, noun, level)),
            (_, Some(Meaning::Table(table, function))) => {
                let function = function.get_or_init(|| self.function(table)).clone()?;
                Ok(Formula::Lookup(function, only(arguments, "?a")?))
            }
            _ => Err(unknown()),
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
        Ok(Arc::new(Table { name: name.to_owned(), contents: Contents::Rows(rows) }))
    }

    fn entry(&mut self, word: &Symbol) -> Result<Term, Problem> {
        match spelled_number(word.text) {
            Some(number) => Ok(Term::Number(number)),
            None => self.symbol(word, SymbolRole::Other).map(|symbol| self.vocabulary.symbols.term(symbol)),
        }
    }

    /// Refuses the use of a built-in word that one of the file's own names hides.
    pub fn check_not_hidden(&self, word: &Name) -> Result<(), Problem> {
        match self.names.peek(word.text) {
            Some(meaning) => {
                Err(NameError::Hidden { name: word.text, noun: meaning.noun() }.at(word.span.clone()))
            }
            None => Ok(()),
        }
    }

    /// The mark that a name stands for, once the start is laid.
    pub fn mark(&self, name: &Name) -> Result<Mark, Problem> {
        if let Some(Meaning::Mark(mark)) = self.names.find(name.text) {
            return mark.get().ok_or_else(|| not_laid_yet(name, "mark"))?.clone();
        }
        let known = self.vocabulary.marks.names.iter().map(String::as_str).collect();
        Err(NameError::UnknownMark { name: name.text, known }.at(name.span.clone()))
    }
}
