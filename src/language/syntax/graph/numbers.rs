//! The numbers of a graph, which may have decimals: costs, estimates, and the cost in an `expect` line.

use super::errors::GraphError;
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::{Decimal, DecimalError, Fact};
use crate::language::syntax::errors::SyntaxError;
use crate::language::syntax::limits::code;
use crate::language::syntax::node::Node;
use crate::language::syntax::tree::{Amount, Name};

/// `number` is what a message calls it, such as "a cost".
pub fn amount(node: &Node, number: &str) -> Result<Amount, Problem> {
    let (value, span) = (node.text(), node.span());
    match Decimal::read(value) {
        Ok(value) if value <= Decimal::whole(i64::MAX) => Ok(Amount { value, span }),
        Ok(_) | Err(DecimalError::TooLarge) => Err(SyntaxError::NumberTooLarge.at(span)),
        Err(DecimalError::TooManyPlaces) => Err(GraphError::TooManyPlaces { number, value }.at(span)),
        Err(DecimalError::Malformed) => Err(GraphError::BadNumber { number, value }.at(span)),
    }
}

/// Checks the number of an `expect` line that is more than digits. `name` is the word for its fact.
pub fn check_expected(node: &Node, fact: Fact, name: &str, is_graph: bool) -> Result<(), Problem> {
    match fact {
        Fact::Cost if is_graph => amount(node, "a cost").map(drop),
        Fact::Cost => Err(GraphError::DecimalOnBoard.at(node.span())),
        _ => Err(GraphError::DecimalCount { fact: name }.at(node.span())),
    }
}

/// The problem with a heuristic's formula, if a decimal stands in it.
pub fn decimal_in_formula(lines: &[Name]) -> Option<Problem> {
    let is_digit = |c: char| c.is_ascii_digit();
    lines.iter().find_map(|Name { text, span }| {
        let is_point = |&(at, c): &(usize, char)| {
            c == '.' && text[..at].ends_with(is_digit) && text[at + 1..].starts_with(is_digit)
        };
        let (at, _) = code(text).find(is_point)?;
        let start = text[..at].trim_end_matches(is_digit).len();
        let end = text.len() - text[at + 1..].trim_start_matches(is_digit).len();
        Some(GraphError::DecimalInFormula.at(span.start + start..span.start + end))
    })
}
