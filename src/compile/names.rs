//! The names that a file declares: params, counters, maps and tables.

use std::cell::{Cell, OnceCell};
use std::sync::Arc;

use indexmap::IndexMap;

use crate::error::Problem;
use crate::model::{self, Span};
use crate::syntax::tree::{self, Name};
use crate::syntax::{FUNCTIONS, meaning_of};

/// A value that is not known yet, or known, or lost to the problem that its statement has.
/// Every use of it then meets that same problem, which is reported once.
type Pending<T> = OnceCell<Result<T, Problem>>;

pub enum Meaning<'t> {
    Param(Pending<i64>),
    /// Its position among the counters.
    Counter(usize),
    Map(Pending<Arc<model::Map>>),
    /// The rows, and the function that they make once it is called.
    Table(&'t tree::Table<'t>, Pending<Arc<model::Table>>),
}

impl Meaning<'_> {
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Param(_) => "param",
            Self::Counter(_) => "counter",
            Self::Map(_) => "map",
            Self::Table(..) => "table",
        }
    }

    /// Whether its bare name is a number.
    pub fn is_number(&self) -> bool {
        matches!(self, Self::Param(_) | Self::Counter(_))
    }
}

struct Declaration<'t> {
    meaning: Meaning<'t>,
    span: Span,
    is_used: Cell<bool>,
}

#[derive(Default)]
pub struct Names<'t> {
    declarations: IndexMap<&'t str, Declaration<'t>>,
}

impl<'t> Names<'t> {
    pub fn declare_all(file: &'t tree::File<'t>) -> (Self, Vec<Problem>) {
        let mut all: Vec<(&Name, Meaning)> = Vec::new();
        all.extend(file.params.iter().map(|param| (&param.name, Meaning::Param(Pending::new()))));
        all.extend(file.counters.iter().enumerate().map(|(i, counter)| (&counter.name, Meaning::Counter(i))));
        all.extend(file.maps.iter().map(|map| (&map.name, Meaning::Map(Pending::new()))));
        all.extend(file.tables.iter().map(|table| (&table.name, Meaning::Table(table, Pending::new()))));
        all.sort_by_key(|(name, _)| name.span.start);
        let mut names = Self::default();
        let problems =
            all.into_iter().filter_map(|(name, meaning)| names.declare(name, meaning).err()).collect();
        (names, problems)
    }

    fn declare(&mut self, name: &Name<'t>, meaning: Meaning<'t>) -> Result<(), Problem> {
        // A map or a table is only ever called or looped over, so few words can be confused with it.
        if meaning.is_number() || FUNCTIONS.contains(&name.text) || name.text == "not" {
            check_not_reserved(name, meaning.noun())?;
        }
        self.check_new(name, meaning.noun())?;
        let declaration = Declaration { meaning, span: name.span.clone(), is_used: Cell::new(false) };
        self.declarations.insert(name.text, declaration);
        Ok(())
    }

    pub fn check_new(&self, name: &Name, noun: &str) -> Result<(), Problem> {
        self.peek(name.text)
            .map_or(Ok(()), |taken| Err(name_clash(name.text, &name.span, noun, taken.noun())))
    }

    /// Without counting as a use.
    pub fn peek(&self, name: &str) -> Option<&Meaning<'t>> {
        Some(&self.declarations.get(name)?.meaning)
    }

    pub fn find(&self, name: &str) -> Option<&Meaning<'t>> {
        let declaration = self.declarations.get(name)?;
        declaration.is_used.set(true);
        Some(&declaration.meaning)
    }

    pub fn all(&self) -> impl Iterator<Item = (&'t str, &Meaning<'t>)> {
        self.declarations.iter().map(|(name, declaration)| (*name, &declaration.meaning))
    }

    pub fn unused(&self) -> impl Iterator<Item = Problem> {
        self.declarations.iter().filter(|(_, declaration)| !declaration.is_used.get()).map(
            |(name, declaration)| {
                Problem::warning(format!("the {} `{name}` is never used", declaration.meaning.noun()))
                    .at(declaration.span.clone(), "declared here")
                    .hint("use it, or remove it")
            },
        )
    }
}

pub fn check_not_reserved(name: &Name, noun: &str) -> Result<(), Problem> {
    meaning_of(name.text).map_or(Ok(()), |meaning| {
        Err(Problem::new(format!("a {noun} cannot be called `{}`", name.text))
            .at(name.span.clone(), format!("this is {meaning}"))
            .hint(format!("choose another name, such as `my_{}`", name.text)))
    })
}

pub fn name_clash(name: &str, span: &Span, noun: &str, taken_by: &str) -> Problem {
    let message = if noun == taken_by {
        format!("two {noun}s are called `{name}`")
    } else {
        format!("`{name}` is the name of both a {taken_by} and a {noun}")
    };
    Problem::new(message).at(span.clone(), "this name is taken").hint("rename one of them")
}
