//! Why a line of a graph, or of its heuristic, could not be read.

use itertools::Itertools;

use super::errors::{ARROWS, GraphError, ROWS};
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::{Decimal, DecimalError};
use crate::language::syntax::keyword::is_keyword;
use crate::language::syntax::limits::code;
use crate::language::syntax::node::{Node, NodeKind};
use crate::language::syntax::spelling::{hash_comment, indented_keyword, typographic_quote};
use crate::language::syntax::tree::Name;

/// What arrows are drawn with, here and elsewhere.
const ARROW_SIGNS: &str = "-<>=~–—→←↔⇒⇔⟶⟷";

pub fn foreign_statement(keyword: &Name) -> Problem {
    GraphError::ForeignStatement { keyword: keyword.text }.at(keyword.span.clone())
}

pub fn in_arrow(line: &Name) -> Problem {
    if let Some(problem) = in_any_line(line) {
        return problem;
    }
    let links = code(line.text).filter(|&(at, _)| line.text[at..].starts_with("->")).collect_vec();
    let at = match links[..] {
        [] => return indented_statement(line).unwrap_or_else(|| without_link(line)),
        [(at, _)] => at,
        [_, (at, _), ..] => {
            return GraphError::SecondArrow.at(part(line, at..at + 2).span);
        }
    };
    let link = sign_around(line, at);
    if !["->", "<->"].contains(&link.text) {
        return false_link(&link);
    }
    let from = part(line, 0..link.span.start - line.span.start);
    let after = part(line, at + 2..line.text.len());
    if from.text.is_empty() || after.text.is_empty() {
        return GraphError::DanglingArrow.at(link.span);
    }
    in_name(&from).unwrap_or_else(|| in_node_and_number(&after, "a cost", ARROWS))
}

pub fn in_row(line: &Name) -> Problem {
    let problem = in_any_line(line).or_else(|| indented_statement(line));
    problem.unwrap_or_else(|| in_node_and_number(line, "an estimate", ROWS))
}

/// What follows `start` or `goal`.
pub fn in_lone_node(keyword: &Name, lines: &[&Name]) -> Problem {
    let word = keyword.text;
    let Some(line) = lines.last() else {
        return GraphError::MissingNode { keyword: word }.at(keyword.span.clone());
    };
    if let Some(problem) = in_any_line(line) {
        return problem;
    }
    if lines.len() > 1
        && let Some(problem) = indented_statement(line)
    {
        return problem;
    }
    GraphError::SeveralNodes { keyword: word }.at(lines[0].span.start..line.span.end)
}

/// Some bytes of a line, without the spaces at their ends.
fn part<'s>(line: &Name<'s>, bytes: std::ops::Range<usize>) -> Name<'s> {
    let text = line.text[bytes.clone()].trim_start();
    let start = line.span.start + bytes.end - text.len();
    Name { text: text.trim_end(), span: start..start + text.trim_end().len() }
}

fn in_any_line(line: &Name) -> Option<Problem> {
    let here = |at: usize| part(line, at..at + 1).span;
    let is_comment = |&(at, c): &(usize, char)| c == '#' && line.text[..at].trim_end().len() < at.max(1);
    if let Some((at, _)) = code(line.text).find(is_comment) {
        return Some(hash_comment(here(at)));
    }
    if let Some(at) = line.text.find('"') {
        return Some(GraphError::DoubleQuotedNode.at(here(at)));
    }
    if let Some(at) = line.text.rfind('\'').filter(|_| line.text.matches('\'').count() % 2 == 1) {
        return Some(GraphError::UnclosedQuote.at(here(at)));
    }
    typographic_quote(line.text, line.span.start)
}

fn indented_statement(line: &Name) -> Option<Problem> {
    let word = line.text.split_whitespace().next().filter(|word| is_keyword(word))?;
    Some(indented_keyword(word, part(line, 0..word.len()).span))
}

/// The run of arrow signs that holds this byte.
fn sign_around<'s>(line: &Name<'s>, at: usize) -> Name<'s> {
    let is_sign = |c: char| ARROW_SIGNS.contains(c);
    let start = line.text[..at].trim_end_matches(is_sign).len();
    part(line, start..line.text.len() - line.text[at..].trim_start_matches(is_sign).len())
}

fn without_link(line: &Name) -> Problem {
    match code(line.text).find(|(_, c)| ARROW_SIGNS.contains(*c)) {
        Some((at, _)) => false_link(&sign_around(line, at)),
        None => GraphError::MissingArrow.at(line.span.clone()),
    }
}

fn false_link(link: &Name) -> Problem {
    GraphError::FalseArrow { link: link.text }.at(link.span.clone())
}

/// What is wrong with a text that should be one node's name.
fn in_name(name: &Name) -> Option<Problem> {
    if Node::parse(NodeKind::lone_node, name.text, 0).is_ok() {
        return None;
    }
    Some(GraphError::NodeOfSeveralWords { name: name.text }.at(name.span.clone()))
}

/// `A 3`, as an arrow ends and as a heuristic's row is.
fn in_node_and_number(text: &Name, number: &str, usage: &str) -> Problem {
    let is_separator = |&(_, c): &(usize, char)| ":=,;()[]{}".contains(c);
    let last = code(text.text).filter(|(_, c)| c.is_whitespace()).last().map_or(0, |(at, _)| at);
    let name = part(text, 0..last);
    let value = part(text, last..text.text.len());
    let is_numeric = last > 0 && value.text.replace(',', "").replace('−', "-").parse::<f64>().is_ok();
    let is_malformed = Decimal::read(value.text) == Err(DecimalError::Malformed);
    if is_numeric && is_malformed && !value.text.ends_with(',') || value.text == "∞" {
        return GraphError::BadNumber { number, value: value.text }.at(value.span);
    }
    if let Some((at, sign)) = code(text.text).find(is_separator) {
        return GraphError::StraySign { sign, usage }.at(part(text, at..at + 1).span);
    }
    if let Some(name) = name.text.strip_suffix("cost").filter(|name| name.ends_with(char::is_whitespace)) {
        let word = part(text, name.len()..last);
        return GraphError::WordBeforeNumber { usage }.at(word.span);
    }
    let missing = || GraphError::MissingNumber { number, usage }.at(text.span.clone());
    in_name(if is_numeric { &name } else { text }).unwrap_or_else(missing)
}
