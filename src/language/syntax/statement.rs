//! Statements other than rules.

use itertools::Itertools;

use super::cell;
use super::drawing::{self, Origin};
use super::errors::SyntaxError;
use super::expression::{self, expression};
use super::look::look;
use super::node::{Kind, Node};
use super::quotation::words;
use super::rule::{rule, stages};
use super::tree::{
    Alias, Board, Counter, Definition, Expectation, File, Filling, Form, Goal, GoalLine, Let, Map, Never,
    Position, Table,
};
use super::words::FACTS;
use crate::language::error::{ErrorKind, Problem, choose};
use crate::language::model::{Fact, Shape};

pub fn add<'s>(file: &mut File<'s>, node: &Node<'s>) -> Result<(), Problem> {
    match node.kind() {
        Kind::puzzle => set_once(&mut file.title, node.get(Kind::title).text().trim_matches('"'), node)?,
        Kind::board => set_once(&mut file.board, board(node)?, node)?,
        Kind::start => set_once(&mut file.start, position(&node.nth(1), Origin::File)?, node)?,
        Kind::param => file.params.push(definition(node)?),
        Kind::heuristic => file.heuristics.push(definition(node)?),
        Kind::alias => file.aliases.push(alias(node)?),
        Kind::counter => file.counters.push(counter(node)?),
        Kind::goal => file.goals.push(goal(&node.children().skip(1).collect_vec(), Origin::File)?),
        Kind::rule => file.rules.push(rule(node)?),
        Kind::stages => file.stages.extend(stages(node)?),
        Kind::naming => file.lets.push(naming(node)?),
        Kind::never => file.nevers.push(match node.find(Kind::query) {
            Some(query) => Never::Pattern(Box::new(rule(&query)?)),
            None => Never::When(expression(&node.get(Kind::expression))?),
        }),
        Kind::look => file.looks.push(look(node)?),
        Kind::table => file.tables.push(table(node)?),
        Kind::expect => file.expectations.push(expectation(node)?),
        _ => {
            let picture = drawing::picture(&node.get(Kind::picture), Origin::File)?;
            file.maps.push(Map { name: node.get(Kind::name).name(), picture });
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
    Ok(Definition { name: node.get(Kind::name).name(), value: expression(&node.get(Kind::expression))? })
}

fn naming<'s>(node: &Node<'s>) -> Result<Let<'s>, Problem> {
    let body = node.nth(3);
    let mut naming = Let { name: node.get(Kind::name).name(), set: None, expression: None, places: None };
    match body.kind() {
        Kind::set => naming.set = Some(cell::set(&body)?),
        Kind::expression => {
            let value = expression(&body)?;
            let could_be_places = match &value.form {
                Form::Call(name, _) => {
                    body.text().strip_prefix(name.text).is_some_and(|rest| !rest.starts_with('('))
                }
                form => matches!(form, Form::Name(_)),
            };
            if could_be_places
                && let Ok(places) = Node::parse(Kind::place_list, body.text(), body.span().start)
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
    let name = node.get(Kind::name).name();
    let shape = choose("shape", name.text, name.span, Shape::ALL.map(|shape| (shape.name(), shape)))?;
    let size: Vec<_> = node.all(Kind::expression).map(|side| expression(&side)).try_collect()?;

    if !size.is_empty() && size.len() != shape.size_arity() {
        return Err(SyntaxError::SizeArity { shape, given: size.len() }.at(node.span()));
    }
    Ok(Board { shape, size, span: node.span() })
}

fn alias<'s>(node: &Node<'s>) -> Result<Alias<'s>, Problem> {
    let symbols = node.children().filter(|child| matches!(child.kind(), Kind::word | Kind::quoted));
    let mut spellings: Vec<_> = symbols.map(|symbol| cell::symbol(&symbol)).try_collect()?;
    let symbol = spellings.pop().expect("the grammar requires a symbol");
    Ok(Alias { spellings, symbol, mark: node.find(Kind::name).map(|name| name.name()) })
}

fn counter<'s>(node: &Node<'s>) -> Result<Counter<'s>, Problem> {
    let [low, high, first] = [3, 5, 7].map(|position| expression(&node.nth(position)));
    Ok(Counter { name: node.get(Kind::name).name(), low: low?, high: high?, first: first? })
}

/// What follows the keyword `goal`.
pub fn goal<'s>(nodes: &[Node<'s>], origin: Origin) -> Result<GoalLine<'s>, Problem> {
    let (words, nodes) = match nodes {
        [first, rest @ ..] if first.kind() == Kind::words => (Some(words(first)?), rest),
        _ => (None, nodes),
    };
    let target = match nodes[0].kind() {
        Kind::query => Goal::Pattern(Box::new(rule(&nodes[0])?)),
        Kind::kw_sorted => Goal::Sorted(nodes[0].span()),
        Kind::kw_when => Goal::When(expression(&nodes[1])?),
        _ => Goal::Position(position(&nodes[0], origin)?),
    };
    Ok(GoalLine { words, target })
}

pub fn position<'s>(node: &Node<'s>, origin: Origin) -> Result<Position<'s>, Problem> {
    if node.kind() == Kind::picture {
        return Ok(Position::Drawn(drawing::picture(node, origin)?));
    }
    let exception = |exception: Node<'s>| {
        Ok::<_, Problem>((cell::lone_cell(&exception.nth(1))?, expression::places(exception.children())?))
    };
    Ok(Position::Filled(Filling {
        everywhere: cell::lone_cell(&node.nth(1))?,
        exceptions: node.all(Kind::exception).map(exception).try_collect()?,
        span: node.span(),
    }))
}

fn table<'s>(node: &Node<'s>) -> Result<Table<'s>, Problem> {
    let name = node.get(Kind::name).name();
    let mut rows: Vec<Vec<_>> = Vec::new();
    for row in node.all(Kind::table_row) {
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

fn expectation<'s>(node: &Node<'s>) -> Result<Expectation<'s>, Problem> {
    let name = node.get(Kind::name).name();
    let fact = choose("fact", name.text, name.span.clone(), FACTS)?;
    let digits = node.find(Kind::digits);
    match (&digits, fact) {
        (Some(digits), Fact::Unsolvable) => {
            return Err(SyntaxError::UnsolvableWithNumber.at(digits.span()));
        }
        (None, _) if fact != Fact::Unsolvable => {
            return Err(SyntaxError::ExpectWithoutNumber { fact: name.text }.at(name.span));
        }
        _ => {}
    }
    let setting = |setting: Node<'s>| {
        expression::integer(&setting.get(Kind::integer)).map(|value| (setting.get(Kind::name).name(), value))
    };
    let settings = node.all(Kind::setting).map(setting).try_collect()?;
    let number = node.find(Kind::in_level).map(|level| level.get(Kind::digits));
    let level =
        number.map(|number| expression::integer(&number).map(|value| (value, number.span()))).transpose()?;
    Ok(Expectation { fact, level, digits: digits.map(|digits| digits.text()), settings, span: node.span() })
}
