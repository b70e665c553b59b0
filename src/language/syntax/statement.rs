//! Statements other than rules.

use itertools::Itertools;

use super::cell;
use super::drawing::{self, Origin};
use super::errors::SyntaxError;
use super::expression::{self, expression};
use super::lexicon::{FACTS, named_places};
use super::look::look;
use super::node::{Node, NodeKind};
use super::quotation::words;
use super::rule::{rule, stages};
use super::spelling::first_word;
use super::tree::{
    Alias, Board, Counter, Definition, Expectation, File, Filling, Form, Goal, GoalLine, Let, List, Map,
    Never, Position, Table,
};
use crate::language::error::{ErrorKind, Mend, Problem, choose};
use crate::language::model::{Fact, Shape};

pub fn add<'s>(file: &mut File<'s>, node: &Node<'s>) -> Result<(), Problem> {
    match node.kind() {
        NodeKind::puzzle => {
            set_once(&mut file.title, node.get(NodeKind::title).text().trim_matches('"'), node)?
        }
        NodeKind::board => set_once(&mut file.board, board(node)?, node)?,
        NodeKind::start => set_once(&mut file.start, position(&node.nth(1), Origin::File)?, node)?,
        NodeKind::param => file.params.push(definition(node)?),
        NodeKind::heuristic => file.heuristics.push(definition(node)?),
        NodeKind::alias => file.aliases.push(alias(node)?),
        NodeKind::counter => file.counters.push(counter(node)?),
        NodeKind::goal => file.goals.push(goal(&node.children().skip(1).collect_vec(), Origin::File)?),
        NodeKind::rule => file.rules.push(rule(node)?),
        NodeKind::stages => file.stages.extend(stages(node)?),
        NodeKind::naming => file.lets.push(naming(node)?),
        NodeKind::never => file.nevers.push(match node.find(NodeKind::query) {
            Some(query) => Never::Pattern(Box::new(rule(&query)?)),
            None => Never::When(expression(&node.get(NodeKind::expression))?),
        }),
        NodeKind::look => file.looks.push(look(node)?),
        NodeKind::list => file.lists.push(list(node)?),
        NodeKind::table => file.tables.push(table(node)?),
        NodeKind::expect => file.expectations.push(expectation(node, file.graph.is_some())?),
        _ => {
            let picture = drawing::picture(&node.get(NodeKind::picture), Origin::File)?;
            file.maps.push(Map { name: node.get(NodeKind::name).name(), picture });
        }
    }
    Ok(())
}

fn set_once<T>(slot: &mut Option<T>, value: T, node: &Node) -> Result<(), Problem> {
    if slot.is_some() {
        let keyword = node.nth(0);
        return Err(SyntaxError::RepeatedStatement { keyword: keyword.text() }.at(keyword.span()));
    }
    *slot = Some(value);
    Ok(())
}

fn definition<'s>(node: &Node<'s>) -> Result<Definition<'s>, Problem> {
    Ok(Definition {
        name: node.get(NodeKind::name).name(),
        value: expression(&node.get(NodeKind::expression))?,
    })
}

fn naming<'s>(node: &Node<'s>) -> Result<Let<'s>, Problem> {
    let body = node.nth(3);
    let mut naming = Let { name: node.get(NodeKind::name).name(), set: None, expression: None, places: None };
    match body.kind() {
        NodeKind::set => naming.set = Some(expression::set(&body)?),
        NodeKind::expression => {
            let value = expression(&body)?;
            let could_be_places = match &value.form {
                Form::Name(_) => true,
                Form::Call(name, _) if ["region", "group"].contains(&name.text) => true,
                Form::Call(name, _) => {
                    body.text().strip_prefix(name.text).is_some_and(|rest| !rest.starts_with('('))
                }
                // The star of a ray also reads as a product, as in `left* right`.
                _ => named_places().any(|(name, _)| name == first_word(body.text())),
            };
            if could_be_places
                && let Ok(places) = Node::parse(NodeKind::place_list, body.text(), body.span().start)
            {
                naming.places = Some(expression::places(places.into_iter())?);
            }
            naming.expression = Some(value);
        }
        _ => naming.places = Some(expression::places(node.children())?),
    }
    Ok(naming)
}

fn board<'s>(node: &Node<'s>) -> Result<Board<'s>, Problem> {
    let name = node.get(NodeKind::name).name();
    let shape = choose("shape", name.text, name.span, Shape::ALL.map(|shape| (shape.name(), shape)))?;
    let size: Vec<_> = node.all(NodeKind::expression).map(|side| expression(&side)).try_collect()?;

    if !size.is_empty() && size.len() != shape.size_arity() {
        return Err(SyntaxError::SizeArity { shape, given: size.len() }.at(node.span()));
    }
    Ok(Board { shape, size, span: node.span() })
}

fn alias<'s>(node: &Node<'s>) -> Result<Alias<'s>, Problem> {
    let symbols = node.children().filter(|child| matches!(child.kind(), NodeKind::word | NodeKind::quoted));
    let mut spellings: Vec<_> = symbols.map(|symbol| cell::symbol(&symbol)).try_collect()?;
    let symbol = spellings.pop().expect("the grammar requires a symbol");
    Ok(Alias { spellings, symbol, mark: node.find(NodeKind::name).map(|name| name.name()) })
}

fn counter<'s>(node: &Node<'s>) -> Result<Counter<'s>, Problem> {
    let [low, high, first] = [3, 5, 7].map(|position| expression(&node.nth(position)));
    Ok(Counter { name: node.get(NodeKind::name).name(), low: low?, high: high?, first: first? })
}

/// What follows the keyword `goal`.
pub fn goal<'s>(nodes: &[Node<'s>], origin: Origin) -> Result<GoalLine<'s>, Problem> {
    let (words, nodes) = match nodes {
        [first, rest @ ..] if first.kind() == NodeKind::words => (Some(words(first)?), rest),
        _ => (None, nodes),
    };
    let target = match nodes[0].kind() {
        NodeKind::query => Goal::Pattern(Box::new(rule(&nodes[0])?)),
        NodeKind::kw_sorted => Goal::Sorted(nodes[0].span()),
        NodeKind::kw_when => Goal::When(expression(&nodes[1])?),
        _ => Goal::Position(position(&nodes[0], origin)?),
    };
    Ok(GoalLine { words, target })
}

pub fn position<'s>(node: &Node<'s>, origin: Origin) -> Result<Position<'s>, Problem> {
    if node.kind() == NodeKind::picture {
        return Ok(Position::Drawn(drawing::picture(node, origin)?));
    }
    let exception = |exception: Node<'s>| {
        Ok::<_, Problem>((
            drawing::lone_cell(&exception.nth(1), false)?,
            expression::places(exception.children())?,
        ))
    };
    Ok(Position::Filled(Filling {
        everywhere: drawing::lone_cell(&node.nth(1), false)?,
        exceptions: node.all(NodeKind::exception).map(exception).try_collect()?,
        span: node.span(),
    }))
}

fn list<'s>(node: &Node<'s>) -> Result<List<'s>, Problem> {
    let entry = |entry: Node<'s>| entry.children().map(|number| expression::integer(&number)).collect();
    let entries = node.all(NodeKind::list_entry).map(entry).try_collect()?;
    Ok(List { name: node.get(NodeKind::name).name(), entries })
}

fn table<'s>(node: &Node<'s>) -> Result<Table<'s>, Problem> {
    let name = node.get(NodeKind::name).name();
    let mut rows: Vec<Vec<_>> = Vec::new();
    for row in node.all(NodeKind::table_row) {
        let words: Vec<_> = row.children().map(|word| cell::symbol(&word)).try_collect()?;
        if let Some(first) = rows.first().filter(|first| first.len() != words.len()) {
            return Err(SyntaxError::UnevenTable { length: words.len(), first: first.len() }.at(row.span()));
        }
        rows.push(words);
    }
    if rows.is_empty() {
        return Err(SyntaxError::EmptyTable { name: name.text }.at(name.span));
    }
    Ok(Table { name, rows })
}

fn expectation<'s>(node: &Node<'s>, is_graph: bool) -> Result<Expectation<'s>, Problem> {
    let name = node.get(NodeKind::name).name();
    let fact = choose("fact", name.text, name.span.clone(), FACTS)?;
    let digits = node.find(NodeKind::digits).or_else(|| node.find(NodeKind::decimal));
    match (&digits, fact) {
        (Some(digits), Fact::Unsolvable) => {
            return Err(SyntaxError::UnsolvableWithNumber.at(digits.span()).mend(Mend::remove()));
        }
        (Some(number), _) if number.kind() == NodeKind::decimal => {
            super::graph::check_expected(number, fact, name.text, is_graph)?;
        }
        (None, _) if fact != Fact::Unsolvable => {
            return Err(SyntaxError::ExpectWithoutNumber { fact: name.text }.at(name.span));
        }
        _ => {}
    }
    let setting = |setting: Node<'s>| {
        expression::integer(&setting.get(NodeKind::integer))
            .map(|value| (setting.get(NodeKind::name).name(), value))
    };
    let settings = node.all(NodeKind::setting).map(setting).try_collect()?;
    let number = node.find(NodeKind::in_level).map(|level| level.get(NodeKind::digits));
    let level =
        number.map(|number| expression::integer(&number).map(|value| (value, number.span()))).transpose()?;
    Ok(Expectation { fact, level, digits: digits.map(|digits| digits.text()), settings, span: node.span() })
}
