//! Words in double quotes, with expressions in braces.

use super::expression::expression;
use super::limits::MAX_WORDS_BYTES;
use super::node::{Kind, Node};
use super::parser::parse_as;
use super::tree::{Name, Phrase, Words};
use crate::language::error::{Problem, grouped};

/// What stands between the quotes.
pub fn unquoted<'s>(node: &Node<'s>) -> Result<Name<'s>, Problem> {
    let (text, span) = (node.text().trim_matches('"'), node.span());
    if text.trim().is_empty() {
        let problem = Problem::new("there is nothing between these quotes").at(span, "no words");
        return Err(problem.hint("write some, or remove the quotes"));
    } else if text.len() > MAX_WORDS_BYTES {
        let message = format!("these words pass the length limit of {} bytes", grouped(MAX_WORDS_BYTES));
        return Err(Problem::new(message).at(span, "too long").hint("say the rest in a comment"));
    }
    Ok(Name { text, span: span.start + 1..span.end - 1 })
}

/// The words among a node's children, if it has any.
pub fn words_of<'s>(node: &Node<'s>) -> Result<Option<Words<'s>>, Problem> {
    node.find(Kind::words).map(|node| words(&node)).transpose()
}

pub fn words<'s>(node: &Node<'s>) -> Result<Words<'s>, Problem> {
    let Name { text, span } = unquoted(node)?;
    let phrase = |phrase: Node<'s>| {
        let (text, span) = (phrase.text(), phrase.span());
        match phrase.kind() {
            Kind::doubled_brace => Ok(Phrase::Text(&text[1..])),
            Kind::insertion if text[1..text.len() - 1].trim().is_empty() => {
                Err(Problem::new("there is nothing between these braces")
                    .at(span, "what should be said here?")
                    .hint("put an expression there, as in `{x + 1}`, or `{direction}`"))
            }
            Kind::insertion => {
                let nodes = parse_as(Kind::lone_expression, &text[1..text.len() - 1], span.start + 1)?;
                expression(&nodes[0]).map(Phrase::Value)
            }
            Kind::lone_brace => {
                Err(Problem::new(format!("this `{text}` has no partner")).at(span, "a lone brace").hint(
                    "an expression stands in a pair, as in `{x + 1}`; for the brace itself, write it twice",
                ))
            }
            _ => Ok(Phrase::Text(text)),
        }
    };
    let phrases = Node::parse(Kind::phrases, text, span.start).expect("any text is a list of phrases");
    phrases[0].children().map(phrase).collect()
}
