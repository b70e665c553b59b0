//! Single cells, sets and symbols, as pictures, patterns and expressions all have them.

use super::errors::SyntaxError;
use super::node::{Node, NodeKind};
use super::spelling::typographic_quote;
use super::tree::{Cell, Glyph, Member, Set, Symbol, Variable};
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::Span;

/// A cell that is one node of the grammar.
pub fn lone_cell<'s>(node: &Node<'s>) -> Result<Cell<'s>, Problem> {
    let glyph = match node.kind() {
        NodeKind::wildcard => Glyph::Any,
        NodeKind::gap => Glyph::Gap,
        NodeKind::edge => Glyph::Edge,
        NodeKind::variable => Glyph::Variable(variable(node)),
        NodeKind::set => Glyph::Set(set(node)?),
        _ => Glyph::Symbol(symbol(node)?),
    };
    Ok(Cell { glyph, repeat: None, span: node.span() })
}

pub fn set<'s>(node: &Node<'s>) -> Result<Set<'s>, Problem> {
    Ok(Set { negated: node.find(NodeKind::kw_not).is_some(), members: members(node)?, span: node.span() })
}

/// The symbols and `?` names among a node's children.
pub fn members<'s>(node: &Node<'s>) -> Result<Vec<Member<'s>>, Problem> {
    let member = |child: Node<'s>| match child.kind() {
        NodeKind::variable => Some(Ok(Member::Variable(variable(&child)))),
        NodeKind::word if child.text().contains("..") => Some(Err(range_of_symbols(&child))),
        NodeKind::word | NodeKind::quoted => Some(symbol(&child).map(Member::Symbol)),
        _ => None,
    };
    node.children().filter_map(member).collect()
}

fn range_of_symbols(member: &Node) -> Problem {
    SyntaxError::RangeInSet { member: member.text() }.at(member.span())
}

pub fn variable(node: &Node) -> Variable {
    Variable { letter: node.text().chars().nth(1).expect("the grammar requires a letter"), span: node.span() }
}

pub fn symbol<'s>(node: &Node<'s>) -> Result<Symbol<'s>, Problem> {
    match node.kind() {
        NodeKind::quoted => {
            Ok(Symbol { text: node.text().trim_matches('\''), quoted: true, span: node.span() })
        }
        _ => plain_symbol(node.text(), node.span()),
    }
}

pub fn plain_symbol(text: &str, span: Span) -> Result<Symbol<'_>, Problem> {
    check_underscores(text, &span)?;
    typographic_quote(text, span.start).map_or(Ok(Symbol { text, quoted: false, span }), Err)
}

pub fn check_underscores(text: &str, span: &Span) -> Result<(), Problem> {
    if text.len() < 2 || text.bytes().any(|byte| byte != b'_') {
        return Ok(());
    }
    Err(SyntaxError::SeveralUnderscores { count: text.len() }.at(span.clone()))
}
