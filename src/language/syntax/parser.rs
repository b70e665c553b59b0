//! Runs the grammar on one piece of text, and explains why it fails if it does.

use super::node::{Node, NodeKind};
use super::{diagnosis, limits};
use crate::language::error::Problem;

/// `offset` is the position of the text in its file.
pub fn parse_as(kind: NodeKind, text: &str, offset: usize) -> Result<Vec<Node<'_>>, Problem> {
    parse_in("", kind, text, offset)
}

/// The same for a text that may call the maps, lists and tables of `file`, whose names are then not taken for typos.
pub fn parse_in<'s>(
    file: &str,
    kind: NodeKind,
    text: &'s str,
    offset: usize,
) -> Result<Vec<Node<'s>>, Problem> {
    limits::check_statement(text, offset)?;
    Node::parse(kind, text, offset).map_err(|error| diagnosis::explain(&error, kind, text, offset, file))
}
