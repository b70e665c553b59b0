//! The names that a file declares: params, counters, maps, lists, tables, marks and `let`s.

use std::cell::{Cell, OnceCell};
use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;

use super::errors::{NameError, Warning};
use crate::language::error::{ErrorKind, Problem};
use crate::language::model;
use crate::language::model::Span;
use crate::language::syntax::tree::{Form, Name};
use crate::language::syntax::{FUNCTIONS, MAX_NESTING, meaning_of, tree};

/// Empty until its statement is compiled. If that fails, it holds the problem, so that every use of the name
/// fails with the same problem and it is reported only once.
type Pending<T> = OnceCell<Result<T, Problem>>;

pub enum Meaning<'t> {
    Param(Pending<i64>),
    /// Its position among the counters.
    Counter(usize),
    Map(Pending<Arc<model::Map>>),
    /// The rows, and the function that they make once it is called.
    Table(&'t tree::Table<'t>, Pending<Arc<model::Table>>),
    List(Arc<model::Table>),
    Mark(Pending<Mark>),
    Let(&'t tree::Let<'t>),
    /// A map, a list or a table that some of the file's levels have, but neither the file nor the level in use.
    /// The span is where that level is blamed, if there is one.
    Lacking(&'static str, Option<Span>),
}

/// A mark is 1 where it lies, and 0 elsewhere.
#[derive(Clone)]
pub enum Mark {
    Fixed(Arc<model::Map>),
    Changing(Arc<model::Layer>),
}

impl Meaning<'_> {
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Param(_) => "param",
            Self::Counter(_) => "counter",
            Self::Map(_) => "map",
            Self::Table(..) => "table",
            Self::List(_) => "list",
            Self::Lacking(noun, _) => noun,
            Self::Mark(_) => "mark",
            Self::Let(_) => "`let`",
        }
    }

    /// Whether its bare name is a value, and not something to call.
    pub fn is_value(&self) -> bool {
        matches!(self, Self::Param(_) | Self::Counter(_) | Self::Let(_))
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
        all.extend(data_of(file));
        all.extend(file.lets.iter().map(|naming| (&naming.name, Meaning::Let(naming))));
        let marks = file.declared_marks().unique_by(|mark| mark.text);
        all.extend(marks.map(|mark| (mark, Meaning::Mark(Pending::new()))));
        all.sort_by_cached_key(|(name, _)| name.span.start);
        let mut names = Self::default();
        let problems =
            all.into_iter().filter_map(|(name, meaning)| names.declare(name, meaning).err()).collect();
        for (noun, name) in &file.level_data {
            // If the name is taken, that is the level's fault, and shows when the level is compiled.
            drop(names.declare(name, Meaning::Lacking(noun, None)));
        }
        (names, problems)
    }

    /// Lets a level's maps, lists and tables take the place of the file's. What it lacks is blamed on `picture`.
    pub fn add_level(&mut self, statements: &'t tree::File<'t>, picture: &Span) -> Result<(), Problem> {
        for (name, meaning) in data_of(statements) {
            let known = self.declarations.get_mut(name.text);
            match known.filter(|it| {
                it.meaning.noun() == meaning.noun() || matches!(it.meaning, Meaning::Lacking(..))
            }) {
                Some(known) => {
                    *known = Declaration { meaning, span: name.span.clone(), is_used: Cell::new(false) }
                }
                None => self.declare(name, meaning)?,
            }
        }
        for declaration in self.declarations.values_mut() {
            if let Meaning::Lacking(_, blamed) = &mut declaration.meaning {
                *blamed = Some(picture.clone());
            }
        }
        Ok(())
    }

    fn declare(&mut self, name: &Name<'t>, meaning: Meaning<'t>) -> Result<(), Problem> {
        // A map or a table is only ever called or looped over, so few words can be confused with it.
        let is_place = matches!(meaning, Meaning::Mark(_));
        if meaning.is_value() || is_place || FUNCTIONS.contains(&name.text) || name.text == "not" {
            check_not_reserved(name, meaning.noun())?;
        }
        self.check_new(name, meaning.noun())?;
        let declaration = Declaration { meaning, span: name.span.clone(), is_used: Cell::new(false) };
        self.declarations.insert(name.text, declaration);
        Ok(())
    }

    pub fn check_new(&self, name: &Name, noun: &str) -> Result<(), Problem> {
        match self.peek(name.text) {
            Some(taken) => Err(name_clash(name.text, &name.span, noun, taken.noun())),
            None => Ok(()),
        }
    }

    /// Without counting as a use.
    pub fn peek(&self, name: &str) -> Option<&Meaning<'t>> {
        Some(&self.declarations.get(name)?.meaning)
    }

    pub fn is_used(&self, name: &str) -> bool {
        self.declarations.get(name).is_some_and(|declaration| declaration.is_used.get())
    }

    pub fn find(&self, name: &str) -> Option<&Meaning<'t>> {
        let declaration = self.declarations.get(name)?;
        declaration.is_used.set(true);
        Some(&declaration.meaning)
    }

    /// The set that a `let` names, directly or by way of other names.
    pub fn set(&self, name: &str) -> Option<&'t tree::Set<'t>> {
        let mut naming = self.naming(name)?;
        for _ in 0..MAX_NESTING {
            let Some(Form::Name(other)) = naming.expression.as_ref().map(|value| &value.form) else { break };
            naming = self.naming(other)?;
        }
        naming.set.as_ref()
    }

    fn naming(&self, name: &str) -> Option<&'t tree::Let<'t>> {
        if let Meaning::Let(naming) = self.peek(name)? { Some(naming) } else { None }
    }

    pub fn all(&self) -> impl Iterator<Item = (&'t str, &Meaning<'t>)> {
        self.declarations.iter().map(|(name, declaration)| (*name, &declaration.meaning))
    }

    pub fn unused(&self, is_used_elsewhere: impl Fn(&str) -> bool) -> impl Iterator<Item = Problem> {
        let unused = self
            .declarations
            .iter()
            .filter(|(_, it)| !it.is_used.get() && !matches!(it.meaning, Meaning::Lacking(..)));
        unused.filter(move |(name, _)| !is_used_elsewhere(name)).map(|(name, declaration)| {
            Warning::UnusedName { name, noun: declaration.meaning.noun() }.at(declaration.span.clone())
        })
    }
}

/// The maps, lists and tables among some statements.
fn data_of<'t>(file: &'t tree::File<'t>) -> impl Iterator<Item = (&'t Name<'t>, Meaning<'t>)> {
    let list = |list: &tree::List| {
        let contents = model::Contents::Entries(list.entries.clone());
        Meaning::List(Arc::new(model::Table { name: list.name.text.to_owned(), contents }))
    };
    (file.maps.iter().map(|map| (&map.name, Meaning::Map(Pending::new()))))
        .chain(file.lists.iter().map(move |it| (&it.name, list(it))))
        .chain(file.tables.iter().map(|table| (&table.name, Meaning::Table(table, Pending::new()))))
}

/// The problem with a use of a name that is [`Meaning::Lacking`].
pub fn lacking(name: &Name, noun: &str, level: &Option<Span>) -> Problem {
    let error = NameError::LackingData { name: name.text, noun, has_level: level.is_some() };
    error.at(level.clone().unwrap_or(name.span.clone()))
}

pub fn check_not_reserved(name: &Name, noun: &str) -> Result<(), Problem> {
    meaning_of(name.text).map_or(Ok(()), |meaning| {
        Err(NameError::Reserved { name: name.text, noun, meaning }.at(name.span.clone()))
    })
}

pub fn name_clash(name: &str, span: &Span, noun: &str, taken_by: &str) -> Problem {
    NameError::Clash { name, noun, taken_by }.at(span.clone())
}
