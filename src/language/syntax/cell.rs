//! Symbols and `?` names, as pictures, patterns and expressions all have them.

use super::errors::SyntaxError;
use super::node::{Node, NodeKind};
use super::spelling::typographic_quote;
use super::tree::{Symbol, Variable};
use crate::language::error::{ErrorKind, Mend, Problem};
use crate::language::model::Span;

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
    let problem = SyntaxError::SeveralUnderscores { count: text.len() }.at(span.clone());
    Err(problem.mend(Mend::replace("_")).mend(Mend::replace(format!("_{{{}}}", text.len()))))
}
