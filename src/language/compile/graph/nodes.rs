//! The nodes of a graph, and the names that must be among them.

use indexmap::IndexSet;

use crate::language::compile::compiler::Compiler;
use crate::language::compile::errors::BoardError;
use crate::language::compile::outside::ExternalText;
use crate::language::compile::vocabulary::SymbolRole;
use crate::language::error::{Error, ErrorKind, Input, Problem};
use crate::language::model::{NodeId, Test, ValueSet};
use crate::language::syntax::tree;
use crate::language::syntax::tree::Symbol;

pub struct Nodes<'s>(IndexSet<&'s str>);

impl<'s> Nodes<'s> {
    pub fn names(&self) -> impl ExactSizeIterator<Item = &'s str> + Clone {
        self.0.iter().copied()
    }

    pub fn find(&self, node: &Symbol) -> Result<NodeId, Problem> {
        let id = self.0.get_index_of(node.text).ok_or_else(|| unknown_node(node, self.names()))?;
        Ok(id as NodeId)
    }
}

impl Compiler<'_> {
    /// They are the first symbols, so that a node's number is its symbol's.
    pub(super) fn nodes<'s>(&mut self, graph: &tree::Graph<'s>) -> Result<Nodes<'s>, Problem> {
        let mut names = IndexSet::new();
        for node in graph.lines.iter().flat_map(|line| std::iter::once(&line.from).chain(&line.to)) {
            if names.insert(node.text) {
                self.vocabulary.intern(node.text, &node.span)?;
                self.vocabulary.note(node, SymbolRole::Start);
            }
        }
        Ok(Nodes(names))
    }
}

/// A node that is named from outside the file, where quotes are optional.
pub fn read_node<'n>(
    names: impl Iterator<Item = &'n str> + Clone,
    input: Input,
    text: &str,
) -> Result<NodeId, Error> {
    let typed = text.trim_start_matches('\u{feff}').trim();
    // As the picture of any one row, it may end with a `/`.
    let cell = typed.strip_suffix('/').unwrap_or(typed);
    let bare = cell.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')).unwrap_or(cell);
    let id = [typed, bare].into_iter().find_map(|wanted| names.clone().position(|name| name == wanted));
    let unknown = || unknown_node(&Symbol { text: bare, quoted: false, span: 0..text.len() }, names.clone());
    id.map(|id| id as NodeId).ok_or_else(|| ExternalText::new(input, text).blame(unknown()))
}

fn unknown_node<'n>(node: &Symbol, known: impl Iterator<Item = &'n str> + Clone) -> Problem {
    BoardError::UnknownNode { name: node.text, known: known.collect() }.at(node.span.clone())
}

/// The test that the one cell holds this node.
pub fn is_at(node: NodeId) -> Vec<Test> {
    vec![Test { var: 0, values: ValueSet::one(node) }]
}
