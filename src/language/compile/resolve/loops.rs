//! What the loops of a rule or a total run through.

use itertools::Itertools;

use super::Scope;
use super::ranges::hull;
use crate::language::compile::errors::{NameError, RuleError};
use crate::language::compile::formula::Values;
use crate::language::compile::names::{Meaning, check_not_reserved, lacking, name_clash};

use crate::language::compile::vocabulary::{SymbolRole, spelled_number};
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::{Span, Term, Value};
use crate::language::syntax::tree;
use crate::language::syntax::tree::{Loop, LoopName, Name, Set, Variable};

impl<'t> Scope<'_, 't> {
    pub fn values(&mut self, each: &Loop) -> Result<Values, Problem> {
        match each {
            Loop::Range(name, first, last) => {
                if last.is_none() {
                    self.need_board(&first.span)
                        .map_err(|problem| problem.hint("give the range an end, as in `1..5`"))?;
                }
                let mut bound = |bound| self.fixed(bound, "a loop's bound");
                let (first, last) = (bound(first)?, last.as_ref().map(bound).transpose()?);
                let most = match &last {
                    Some(last) => self.interval(&last.formula).map(|(_, most)| most),
                    None => Some(self.start.len() as i64),
                };
                let bounds = self
                    .interval(&first.formula)
                    .zip(most)
                    .map(|((least, _), most)| (least, most.max(least)));
                self.add_number_loop(name, bounds)?;
                Ok(Values::Range(first, last))
            }
            Loop::List(variable, set) => {
                let (values, symbols) = self.symbols_in(set)?;
                self.add_symbol_loop(variable, symbols)?;
                Ok(values)
            }
            Loop::Rows(columns, name) => {
                let table = self.table(name, columns.len())?;
                // Looking a word up takes several steps' time.
                self.quota.work(40 * table.rows.len() * columns.len())?;
                let first = self.loops.len();
                for column in columns {
                    match column {
                        LoopName::Number(name) => self.add_number_loop(name, None)?,
                        LoopName::Symbol(variable) => self.add_symbol_loop(variable, Vec::new())?,
                    }
                }
                let row = |row: &Vec<_>| {
                    row.iter().zip(columns).map(|(word, name)| self.column(word, name)).collect()
                };
                let rows: Vec<Vec<_>> = table.rows.iter().map(row).try_collect()?;
                for (column, name) in self.loops[first..].iter_mut().enumerate() {
                    name.symbols = rows.iter().map(|row| row[column]).collect();
                    name.bounds = match columns[column] {
                        LoopName::Number(_) => hull(name.symbols.iter().copied().map(Term::Number)),
                        LoopName::Symbol(_) => {
                            hull(name.symbols.iter().map(|&symbol| self.vocabulary.symbols.term(symbol)))
                        }
                    };
                }
                Ok(Values::Rows(rows))
            }
        }
    }

    /// The loop, and all the symbols that it can run through. A set with `not` stands for the start's other symbols.
    fn symbols_in(&mut self, set: &Set) -> Result<(Values, Vec<Value>), Problem> {
        let (members, negated) = self.members(set, [SymbolRole::Listed, SymbolRole::Other])?;
        let mut listed = Vec::new();
        for member in &members {
            let symbols = member
                .possible_symbols()
                .ok_or_else(|| RuleError::VariableInLoopList.at(set.span.clone()))?;
            listed.extend(symbols);
        }
        if !negated {
            return Ok((Values::Symbols { members, among: None }, listed));
        }
        self.vocabulary.moves_unnamed_symbols = true;
        self.vocabulary.is_tailored = true;
        self.quota.work(self.start.len())?;
        let started = self
            .start
            .iter()
            .copied()
            .unique()
            .sorted_by_cached_key(|&symbol| self.vocabulary.symbols.rank(symbol));
        let started = started.collect_vec();
        Ok((Values::Symbols { members, among: Some(started.clone()) }, started))
    }

    fn table(&self, name: &Name, columns: usize) -> Result<&'t tree::Table<'t>, Problem> {
        let Name { text, span } = name;
        if let Some(Meaning::Lacking(noun, level)) = self.names.peek(text) {
            return Err(lacking(name, noun, level));
        }
        let Some(Meaning::Table(table, _)) = self.names.find(text) else {
            let tables = self.names.all().filter(|(_, meaning)| matches!(meaning, Meaning::Table(..)));
            return Err(NameError::UnknownTable { text, tables: tables.map(|(name, _)| name).collect() }
                .at(span.clone()));
        };
        if table.rows[0].len() != columns {
            return Err(NameError::LoopArity { text, columns, width: table.rows[0].len() }.at(span.clone()));
        }
        Ok(table)
    }

    fn column(&mut self, word: &tree::Symbol, column: &LoopName) -> Result<i64, Problem> {
        let LoopName::Number(name) = column else { return self.symbol(word, SymbolRole::Other) };
        spelled_number(word.text)
            .ok_or_else(|| NameError::ColumnNotNumeric { name: name.text }.at(word.span.clone()))
    }

    fn add_number_loop(&mut self, name: &Name, bounds: Option<(i64, i64)>) -> Result<(), Problem> {
        check_not_reserved(name, "loop")?;
        self.names.check_new(name, "loop")?;
        self.add_loop(name.text.to_owned(), Vec::new(), bounds, &name.span)
    }

    fn add_symbol_loop(&mut self, variable: &Variable, symbols: Vec<Value>) -> Result<(), Problem> {
        self.check_not_the_rules(variable)?;
        if self.cells.contains(&variable.letter) {
            return Err(name_clash(&format!("?{}", variable.letter), &variable.span, "loop", "cell"));
        }
        let bounds = hull(symbols.iter().map(|&symbol| self.vocabulary.symbols.term(symbol)));
        self.add_loop(format!("?{}", variable.letter), symbols, bounds, &variable.span)
    }

    fn add_loop(
        &mut self,
        text: String,
        symbols: Vec<Value>,
        bounds: Option<(i64, i64)>,
        span: &Span,
    ) -> Result<(), Problem> {
        if self.has_loop(&text) {
            return Err(name_clash(&text, span, "loop", "loop"));
        }
        self.loops.push(super::LoopName { text, symbols, bounds, is_used: false });
        Ok(())
    }
}
