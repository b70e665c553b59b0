//! The generated parser, and its results with spans that count from the start of the file.

use pest::Parser;
use pest::error::Error;
use pest::iterators::Pair;

use super::tree::Name;
use crate::language::checkpoint;
use crate::language::model::Span;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/pz.pest"]
struct Grammar;

/// A rule of the grammar. In the rest of the crate, a rule is what a puzzle's author writes.
pub type NodeKind = Rule;

#[derive(Clone)]
pub struct Node<'s> {
    pair: Pair<'s, NodeKind>,
    offset: usize,
}

impl<'s> Node<'s> {
    /// What `kind` matches in a text that lies `offset` bytes into its file.
    pub fn parse(kind: NodeKind, text: &'s str, offset: usize) -> Result<Vec<Self>, Box<Error<NodeKind>>> {
        Ok(Grammar::parse(kind, text)?.map(|pair| Self { pair, offset }).collect())
    }

    pub fn kind(&self) -> NodeKind {
        checkpoint::spend(1);
        self.pair.as_rule()
    }

    pub fn text(&self) -> &'s str {
        self.pair.as_str()
    }

    /// Without the spaces and comments that the parser skipped while looking for more.
    pub fn span(&self) -> Span {
        let mut last = self.pair.clone();
        while let Some(inner) = last.clone().into_inner().next_back() {
            last = inner;
        }
        self.offset + self.pair.as_span().start()..self.offset + last.as_span().end()
    }

    pub fn name(&self) -> Name<'s> {
        Name { text: self.text(), span: self.span() }
    }

    pub fn children(&self) -> impl Iterator<Item = Self> + use<'s> {
        let offset = self.offset;
        self.pair.clone().into_inner().map(move |pair| Self { pair, offset })
    }

    pub fn all(&self, kind: NodeKind) -> impl Iterator<Item = Self> + use<'s> {
        self.children().filter(move |child| child.kind() == kind)
    }

    pub fn find(&self, kind: NodeKind) -> Option<Self> {
        self.all(kind).next()
    }

    /// A child that the grammar requires.
    pub fn get(&self, kind: NodeKind) -> Self {
        self.find(kind).expect("the grammar requires this child")
    }

    /// A child that the grammar requires, by position.
    pub fn nth(&self, position: usize) -> Self {
        self.children().nth(position).expect("the grammar requires this child")
    }

    pub fn count_descendants(&self, kind: NodeKind) -> usize {
        self.pair.clone().into_inner().flatten().filter(|pair| pair.as_rule() == kind).count()
    }
}
