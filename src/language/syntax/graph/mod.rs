//! The statements of a file with `graph`. They are read line by line, so that a mistake is told in terms of its line.

mod diagnosis;
mod errors;
mod numbers;

use itertools::Itertools;

use super::limits::code;
use super::node::{Node, NodeKind};
use super::quotation::words;
use super::spelling::first_word;
use super::tree::{Amount, GoalLine, Graph, GraphLine, HeuristicRows, Name, Symbol};
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::Decimal;
use errors::GraphError;
use numbers::amount;
pub use numbers::check_expected;

/// Statements about cells, which a graph does not have.
const FOREIGN: [&str; 10] =
    ["look", "board", "counter", "rule", "then", "never", "map", "list", "alias", "level"];

/// Reads a statement, unless it is one that means the same in every file.
pub fn add<'s>(graph: &mut Graph<'s>, text: &'s str, offset: usize) -> Option<Result<(), Problem>> {
    let word = first_word(text);
    let keyword = Name { text: word, span: offset..offset + word.len() };
    let body = || lines(&text[word.len()..], keyword.span.end);
    Some(match word {
        "graph" => arrows(graph, &keyword, &body()),
        "start" if graph.start.is_some() => Err(second(&keyword, "remove one of them")),
        "start" => lone_node(&keyword, &body()).map(|node| graph.start = Some(node)),
        "goal" => goal(&keyword, body()).map(|goal| graph.goals.push(goal)),
        "heuristic" if !is_formula(&body()) => {
            rows(&keyword, &body()).map(|rows| graph.heuristics.push(rows))
        }
        "heuristic" => Err(numbers::decimal_in_formula(&body())?),
        _ if FOREIGN.contains(&word) => Err(diagnosis::foreign_statement(&keyword)),
        _ => return None,
    })
}

/// What each line says, without its comment or the spaces around it. The first is the rest of the keyword's line.
fn lines(text: &str, offset: usize) -> Vec<Name<'_>> {
    let mut lines = Vec::new();
    let mut start = offset;
    for whole in text.split(['\n', '\r']) {
        let ends = std::iter::once(0).chain(code(whole).map(|(at, c)| at + c.len_utf8()));
        let comment = ends.last().filter(|&end| whole[end..].starts_with("//"));
        let said = whole[..comment.unwrap_or(whole.len())].trim_end();
        let text = said.trim_start();
        if lines.is_empty() || !text.is_empty() {
            lines.push(Name { text, span: start + said.len() - text.len()..start + said.len() });
        }
        start += whole.len() + 1;
    }
    lines
}

fn parse<'s>(kind: NodeKind, line: &Name<'s>) -> Option<Node<'s>> {
    Node::parse(kind, line.text, line.span.start).ok()?.into_iter().next()
}

fn node<'s>(node: &Node<'s>) -> Symbol<'s> {
    let text = node.text().trim_matches('\'');
    Symbol { text, quoted: text != node.text(), span: node.span() }
}

fn second(keyword: &Name, hint: &str) -> Problem {
    GraphError::RepeatedStatement { keyword: keyword.text, hint }.at(keyword.span.clone())
}

fn arrows<'s>(graph: &mut Graph<'s>, keyword: &Name, lines: &[Name<'s>]) -> Result<(), Problem> {
    if !graph.span.is_empty() {
        return Err(second(keyword, "put all the arrows under the first"));
    }
    graph.span = keyword.span.clone();
    let beside = &lines[0];
    if !beside.text.is_empty() && !beside.text.contains("->") {
        return Err(GraphError::TextBesideKeyword.at(beside.span.clone()));
    }
    graph.lines = lines.iter().filter(|line| !line.text.is_empty()).map(arrow).try_collect()?;
    if graph.lines.is_empty() {
        return Err(GraphError::NoArrows.at(keyword.span.clone()));
    }
    Ok(())
}

fn arrow<'s>(line: &Name<'s>) -> Result<GraphLine<'s>, Problem> {
    let parsed = parse(NodeKind::graph_line, line).ok_or_else(|| diagnosis::in_arrow(line))?;
    let cost = match parsed.find(NodeKind::amount) {
        Some(cost) => amount(&cost, "a cost")?,
        None => Amount { value: Decimal::whole(1), span: line.span.clone() },
    };
    Ok(GraphLine {
        from: node(&parsed.get(NodeKind::node)),
        to: parsed.all(NodeKind::node).nth(1).map(|to| node(&to)),
        is_two_way: parsed.find(NodeKind::link).is_some_and(|link| link.text() == "<->"),
        cost,
        span: line.span.clone(),
    })
}

fn lone_node<'s>(keyword: &Name, lines: &[Name<'s>]) -> Result<Symbol<'s>, Problem> {
    let lines = lines.iter().filter(|line| !line.text.is_empty()).collect_vec();
    let parsed = lines.iter().exactly_one().ok().and_then(|line| parse(NodeKind::lone_node, line));
    parsed.map(|parsed| node(&parsed)).ok_or_else(|| diagnosis::in_lone_node(keyword, &lines))
}

fn goal<'s>(keyword: &Name, mut lines: Vec<Name<'s>>) -> Result<GoalLine<'s, Symbol<'s>>, Problem> {
    // Quotes with nothing after them are a node in the wrong kind of quotes.
    let quotation =
        parse(NodeKind::words, &lines[0]).filter(|it| it.text() != lines[0].text || lines.len() > 1);
    if let Some(quotation) = &quotation {
        let Name { text, span } = &mut lines[0];
        *text = text[quotation.text().len()..].trim_start();
        span.start = span.end - text.len();
    }
    Ok(GoalLine { words: quotation.as_ref().map(words).transpose()?, target: lone_node(keyword, &lines)? })
}

fn is_formula(lines: &[Name]) -> bool {
    lines[0].text.contains('=') || lines.get(1).is_some_and(|line| line.text.starts_with('='))
}

fn rows<'s>(keyword: &Name, lines: &[Name<'s>]) -> Result<HeuristicRows<'s>, Problem> {
    let name = parse(NodeKind::name, &lines[0]).map(|name| name.name());
    let Some(name) = name.filter(|name| name.text == lines[0].text && lines.len() > 1) else {
        return Err(
            GraphError::MalformedHeuristic.at(keyword.span.start..lines[0].span.end.max(keyword.span.end))
        );
    };
    let row = |line: &Name<'s>| {
        let parsed = parse(NodeKind::heuristic_row, line).ok_or_else(|| diagnosis::in_row(line))?;
        Ok::<_, Problem>((
            node(&parsed.get(NodeKind::node)),
            amount(&parsed.get(NodeKind::amount), "an estimate")?,
        ))
    };
    Ok(HeuristicRows { name, rows: lines[1..].iter().map(row).try_collect()? })
}
