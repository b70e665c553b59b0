//! Expressions, conditions and places.

use itertools::Itertools;

use super::cell;
use super::errors::SyntaxError;
use super::lexicon::named_places;
use super::limits::{LimitError, MAX_TERMS};
use super::node::{Node, NodeKind};
use super::tree::{Area, Expression, Form, NamedPlace, Place, Sum};
use crate::language::error::{ErrorKind, Problem, choose};
use crate::language::model::{Comparison, Operator};

pub fn expression<'s>(node: &Node<'s>) -> Result<Expression<'s>, Problem> {
    let terms = node.count_descendants(NodeKind::signed);
    if terms > MAX_TERMS {
        return Err(LimitError::Terms { terms }.at(node.span()));
    }
    read(node)
}

fn read<'s>(node: &Node<'s>) -> Result<Expression<'s>, Problem> {
    // A lone operand is wrapped once for each level of precedence.
    let mut node = node.clone();
    while let Ok(only) = node.children().exactly_one() {
        node = only;
    }
    let operands = |kind| node.all(kind).map(|operand| read(&operand)).try_collect();
    let form = match node.kind() {
        NodeKind::expression => Form::Or(operands(NodeKind::conjunction)?),
        NodeKind::conjunction => Form::And(operands(NodeKind::negation)?),
        NodeKind::negation => prefixed(&node, Form::Not)?,
        NodeKind::comparison => comparison(&node)?,
        NodeKind::addition | NodeKind::product => arithmetic(&node)?,
        NodeKind::signed => prefixed(&node, Form::Negative)?,
        NodeKind::group => read(&node.nth(1))?.form,
        NodeKind::digits => Form::Number(integer(&node)?),
        NodeKind::variable => Form::Variable(cell::variable(&node).letter),
        NodeKind::quoted => Form::Symbol(cell::symbol(&node)?.text),
        NodeKind::count => {
            Form::Count(Box::new(cell::lone_cell(&node.nth(2))?.glyph), places(node.children())?)
        }
        NodeKind::sum => sum(&node)?,
        NodeKind::call => Form::Call(node.nth(0).name(), operands(NodeKind::expression)?),
        _ => Form::Name(node.text()),
    };
    Ok(Expression { form, span: node.span() })
}

/// Any run of `not` or of `-` means the same as one or two, which keeps the tree shallow.
fn prefixed<'s>(node: &Node<'s>, wrap: fn(Box<Expression<'s>>) -> Form<'s>) -> Result<Form<'s>, Problem> {
    let prefixes = node.children().count() - 1;
    let once = wrap(Box::new(read(&node.nth(prefixes))?));
    Ok(if prefixes % 2 == 1 { once } else { wrap(Box::new(Expression { form: once, span: node.span() })) })
}

fn comparison<'s>(node: &Node<'s>) -> Result<Form<'s>, Problem> {
    if let Some(second) = node.all(NodeKind::comparator).nth(1) {
        return Err(SyntaxError::ChainedComparison.at(second.span()));
    }
    let comparison = match node.nth(1).text() {
        "==" => Comparison::Equal,
        "!=" => Comparison::NotEqual,
        "<" => Comparison::Less,
        "<=" => Comparison::LessOrEqual,
        ">" => Comparison::Greater,
        _ => Comparison::GreaterOrEqual,
    };
    Ok(Form::Compare(comparison, Box::new([read(&node.nth(0))?, read(&node.nth(2))?])))
}

fn arithmetic<'s>(node: &Node<'s>) -> Result<Form<'s>, Problem> {
    let step = |(sign, operand): (Node<'s>, Node<'s>)| {
        let operator = match sign.text() {
            "+" => Operator::Add,
            "-" => Operator::Subtract,
            "*" => Operator::Multiply,
            "/" => Operator::Divide,
            _ => Operator::Remainder,
        };
        read(&operand).map(|operand| (operator, operand))
    };
    Ok(Form::Arithmetic(
        Box::new(read(&node.nth(0))?),
        node.children().skip(1).tuples().map(step).try_collect()?,
    ))
}

fn sum<'s>(node: &Node<'s>) -> Result<Form<'s>, Problem> {
    Ok(Form::Sum(Box::new(Sum {
        cell: cell::lone_cell(&node.nth(2))?.glyph,
        guard: node.find(NodeKind::guard).map(|guard| read(&guard.nth(1))).transpose()?,
        term: read(&node.get(NodeKind::expression))?,
    })))
}

pub fn integer(node: &Node) -> Result<i64, Problem> {
    node.text().parse().map_err(|_| SyntaxError::NumberTooLarge.at(node.span()))
}

/// The places among some nodes.
pub fn places<'s>(nodes: impl Iterator<Item = Node<'s>>) -> Result<Vec<Place<'s>>, Problem> {
    let place = |child: Node<'s>| match child.kind() {
        NodeKind::area => Some(area(&child).map(|area| Place::Area(Box::new(area)))),
        NodeKind::named_place => Some(place_by_name(&child)),
        _ => None,
    };
    nodes.filter_map(place).collect()
}

fn place_by_name<'s>(node: &Node<'s>) -> Result<Place<'s>, Problem> {
    let name = node.nth(0).name();
    let ray = node.find(NodeKind::ray);
    if ray.is_none() && named_places().all(|(known, _)| known != name.text) {
        return Ok(Place::Declared(name));
    }
    match (choose("place", name.text, name.span, named_places())?, ray) {
        (named_place, None) => Ok(Place::Named(named_place, node.span())),
        (NamedPlace::Step(direction), Some(_)) => Ok(Place::Named(NamedPlace::Ray(direction), node.span())),
        (_, Some(star)) => Err(SyntaxError::RayWithoutDirection { name: name.text }.at(star.span())),
    }
}

fn area<'s>(node: &Node<'s>) -> Result<Area<'s>, Problem> {
    let extent = |extent: Node<'s>| {
        let last = extent.children().nth(2).map(|last| expression(&last)).transpose()?;
        Ok::<_, Problem>((expression(&extent.nth(0))?, last))
    };
    Ok(Area { extents: [extent(node.nth(1))?, extent(node.nth(3))?], span: node.span() })
}
