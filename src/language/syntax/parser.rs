//! Runs the grammar on one piece of text, and explains why it fails if it does.

use super::node::{Kind, Node};
use super::{limits, mistakes};
use crate::language::error::Problem;

/// `offset` is the position of the text in its file.
pub fn parse_as(kind: Kind, text: &str, offset: usize) -> Result<Vec<Node<'_>>, Problem> {
    limits::check_statement(text, offset)?;
    Node::parse(kind, text, offset).map_err(|error| mistakes::explain(&error, kind, text, offset))
}
