//! What may come next in a statement that is being typed.
//!
//! The parser is given the statement so far, and then a sign that no rule of the grammar takes. It fails at that sign,
//! and says what it would have taken there. So completion needs no second account of the grammar.

use pest::error::{ErrorVariant, InputLocation};

use super::expected::{Expected, describe};
use super::limits::check_statement;
use super::node::{Node, NodeKind};

/// `None` if the statement has a mistake before its end.
pub fn expected_after(beginning: &str) -> Option<Vec<Expected>> {
    // The grammar takes `then`, `else` and `for` as keywords only where a colon lies ahead.
    let probe = format!("{beginning}~:");
    check_statement(&probe, 0).ok()?;
    let error = Node::parse(NodeKind::statement, &probe, 0).err()?;
    match (error.location, error.variant) {
        (InputLocation::Pos(at), ErrorVariant::ParsingError { positives, .. }) if at == beginning.len() => {
            Some(positives.into_iter().filter_map(describe).collect())
        }
        _ => None,
    }
}
