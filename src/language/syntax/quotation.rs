//! Words in double quotes, with expressions in braces.

use super::errors::SyntaxError;
use super::expression::expression;
use super::limits::{LimitError, MAX_WORDS_BYTES};
use super::node::{Node, NodeKind};
use super::parser::parse_as;
use super::tree::{Description, Name, Phrase};
use crate::language::error::{ErrorKind, Problem};

/// What stands between the quotes.
pub fn unquoted<'s>(node: &Node<'s>) -> Result<Name<'s>, Problem> {
    let (text, span) = (node.text().trim_matches('"'), node.span());
    if text.trim().is_empty() {
        return Err(SyntaxError::EmptyWords.at(span));
    } else if text.len() > MAX_WORDS_BYTES {
        return Err(LimitError::WordsLength.at(span));
    }
    Ok(Name { text, span: span.start + 1..span.end - 1 })
}

/// The words among a node's children, if it has any.
pub fn words_of<'s>(node: &Node<'s>) -> Result<Option<Description<'s>>, Problem> {
    node.find(NodeKind::words).map(|node| words(&node)).transpose()
}

pub fn words<'s>(node: &Node<'s>) -> Result<Description<'s>, Problem> {
    let Name { text, span } = unquoted(node)?;
    let phrase = |phrase: Node<'s>| {
        let (text, span) = (phrase.text(), phrase.span());
        match phrase.kind() {
            NodeKind::doubled_brace => Ok(Phrase::Text(&text[1..])),
            NodeKind::insertion if text[1..text.len() - 1].trim().is_empty() => {
                Err(SyntaxError::EmptyBraces.at(span))
            }
            NodeKind::insertion => {
                let nodes = parse_as(NodeKind::lone_expression, &text[1..text.len() - 1], span.start + 1)?;
                expression(&nodes[0]).map(Phrase::Value)
            }
            NodeKind::lone_brace => Err(SyntaxError::LoneBrace { text }.at(span)),
            _ => Ok(Phrase::Text(text)),
        }
    };
    let phrases = Node::parse(NodeKind::phrases, text, span.start).expect("any text is a list of phrases");
    phrases[0].children().map(phrase).collect()
}
