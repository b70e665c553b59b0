//! What a rule's loops run through.

use itertools::Itertools;

use super::Scope;
use crate::compile::names::{Meaning, check_not_reserved, name_clash};
use crate::compile::quota::Quota;
use crate::compile::template::Values;
use crate::compile::vocabulary::{Role, spelled_number};
use crate::error::{Problem, plural};
use crate::model::Span;
use crate::syntax::tree::{self, Loop, LoopName, Name, Variable};

impl<'t> Scope<'_, 't> {
    pub fn values(&mut self, each: &Loop, quota: &Quota) -> Result<Values, Problem> {
        match each {
            Loop::Range(name, first, last) => {
                if last.is_none() {
                    self.need_board(&first.span)
                        .map_err(|problem| problem.hint("give the range an end, as in `1..5`"))?;
                }
                let mut bound = |bound| self.fixed(bound, "a loop's bound");
                let values = Values::Range(bound(first)?, last.as_ref().map(bound).transpose()?);
                self.add_number_loop(name).map(|()| values)
            }
            Loop::List(variable, symbols) => {
                self.add_symbol_loop(variable)?;
                let row = |symbol| self.symbol(symbol, Role::Listed).map(|symbol| vec![symbol]);
                symbols.iter().map(row).try_collect().map(Values::Rows)
            }
            Loop::Rows(columns, name) => {
                let table = self.table(name, columns.len())?;
                for column in columns {
                    match column {
                        LoopName::Number(name) => self.add_number_loop(name)?,
                        LoopName::Symbol(variable) => self.add_symbol_loop(variable)?,
                    }
                }
                // Looking a word up takes several steps' time.
                quota.work(40 * table.rows.len() * columns.len())?;
                let row = |row: &Vec<_>| {
                    row.iter().zip(columns).map(|(word, name)| self.column(word, name)).collect()
                };
                table.rows.iter().map(row).try_collect().map(Values::Rows)
            }
        }
    }

    fn table(&self, name: &Name, columns: usize) -> Result<&'t tree::Table<'t>, Problem> {
        let Name { text, span } = name;
        let Some(Meaning::Table(table, _)) = self.names.find(text) else {
            let tables = self.names.all().filter(|(_, meaning)| matches!(meaning, Meaning::Table(..)));
            let problem =
                Problem::new(format!("there is no table called `{text}`")).at(span.clone(), "not a table");
            let otherwise =
                format!("a loop takes a table, a list such as `[A B]`, or a range such as `1..{text}`");
            return Err(problem.suggest(text, tables.map(|(name, _)| name), &otherwise));
        };
        if table.rows[0].len() != columns {
            return Err(Problem::new(format!(
                "this loop has {} for the rows of `{text}`",
                plural(columns, "name")
            ))
            .at(span.clone(), format!("it has {}", plural(table.rows[0].len(), "column")))
            .hint("give each column a name: `?a` for symbols, and a plain one for numbers"));
        }
        Ok(table)
    }

    fn column(&mut self, word: &tree::Symbol, column: &LoopName) -> Result<i64, Problem> {
        let LoopName::Number(name) = column else { return self.symbol(word, Role::Other) };
        spelled_number(word.text).ok_or_else(|| {
            Problem::new(format!("the loop takes this column as the number `{}`", name.text))
                .at(word.span.clone(), "not a whole number")
                .hint("a column of symbols needs a `?` name, as in `for ?f ?t km in roads`")
        })
    }

    fn add_number_loop(&mut self, name: &Name) -> Result<(), Problem> {
        check_not_reserved(name, "loop")?;
        self.names.check_new(name, "loop")?;
        self.add_loop(name.text.to_owned(), &name.span)
    }

    fn add_symbol_loop(&mut self, variable: &Variable) -> Result<(), Problem> {
        self.add_loop(format!("?{}", variable.letter), &variable.span)
    }

    fn add_loop(&mut self, name: String, span: &Span) -> Result<(), Problem> {
        if self.loops.contains(&name) {
            return Err(name_clash(&name, span, "loop", "loop"));
        }
        self.loops.push(name);
        Ok(())
    }
}
