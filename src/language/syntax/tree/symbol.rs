//! Names, symbols and sets of symbols, as they were written.

use crate::language::model::Span;

#[derive(Clone)]
pub struct Name<'s> {
    pub text: &'s str,
    pub span: Span,
}

#[derive(Clone)]
pub struct Symbol<'s> {
    /// Without its quotes.
    pub text: &'s str,
    pub quoted: bool,
    pub span: Span,
}

/// `?a`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Variable {
    pub letter: char,
    pub span: Span,
}

/// Pictures hold only `Symbol`, `Any` and `Gap`.
pub enum Glyph<'s> {
    Symbol(Symbol<'s>),
    Any,
    Gap,
    Edge,
    Variable(Variable),
    Set(Set<'s>),
}

pub struct Set<'s> {
    pub negated: bool,
    pub members: Vec<Member<'s>>,
    pub span: Span,
}

pub enum Member<'s> {
    Symbol(Symbol<'s>),
    Variable(Variable),
}

impl<'s> Glyph<'s> {
    /// The symbols that it names, alone or in a set.
    pub fn symbols(&self) -> Vec<&Symbol<'s>> {
        match self {
            Self::Symbol(symbol) => vec![symbol],
            Self::Set(set) => set.symbols().collect(),
            _ => Vec::new(),
        }
    }
}

impl<'s> Set<'s> {
    pub fn symbols(&self) -> impl Iterator<Item = &Symbol<'s>> {
        self.members.iter().filter_map(|member| match member {
            Member::Symbol(symbol) => Some(symbol),
            Member::Variable(_) => None,
        })
    }
}
