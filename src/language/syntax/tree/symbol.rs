//! Names and symbols, as they were written.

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
