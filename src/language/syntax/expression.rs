//! Expressions and conditions, with the places, sets and loops that they hold and that hold them.

use itertools::Itertools;

use super::cell;
use super::errors::SyntaxError;
use super::lexicon::named_places;
use super::limits::{LimitError, MAX_NESTING, MAX_TERMS};
use super::node::{Node, NodeKind};
use super::tree::{
    Area, Expression, Form, Glyph, Loop, LoopName, Member, NamedPlace, Over, Place, Set, Total,
};
use crate::language::error::{ErrorKind, Mend, Problem, choose};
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
        NodeKind::digits | NodeKind::integer => Form::Number(integer(&node)?),
        NodeKind::variable => Form::Variable(cell::variable(&node).letter),
        NodeKind::quoted => Form::Symbol(cell::symbol(&node)?.text),
        NodeKind::count => Form::Count(Box::new(glyph(&node.nth(2))?), places(node.children())?),
        NodeKind::global => {
            Form::Global(node.nth(0).name(), Box::new(glyph(&node.nth(2))?), places(node.children())?)
        }
        NodeKind::total => total(&node)?,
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

fn total<'s>(node: &Node<'s>) -> Result<Form<'s>, Problem> {
    let over = match node.find(NodeKind::kw_for) {
        Some(_) => Over::Loops(loops(node)?),
        None => Over::Cells(glyph(&node.nth(2))?, places(node.children())?),
    };
    if let Over::Loops(loops) = &over
        && loops.len() > MAX_NESTING
    {
        return Err(LimitError::RuleNesting { count: loops.len(), things: "loops" }.at(node.span()));
    }
    Ok(Form::Total(Box::new(Total {
        word: node.nth(0).name(),
        over,
        guard: node.find(NodeKind::guard).map(|guard| read(&guard.nth(1))).transpose()?,
        body: read(&node.get(NodeKind::expression))?,
    })))
}

pub fn integer(node: &Node) -> Result<i64, Problem> {
    node.text().parse().map_err(|_| SyntaxError::NumberTooLarge.at(node.span()))
}

/// The places among some nodes.
pub fn places<'s>(nodes: impl Iterator<Item = Node<'s>>) -> Result<Vec<Place<'s>>, Problem> {
    let mut places = Vec::new();
    for node in nodes {
        let place = match node.kind() {
            NodeKind::area => Place::Area(Box::new(area(&node)?)),
            NodeKind::named_place => place_by_name(&node)?,
            NodeKind::region => Place::Region(node.nth(2).name(), node.span()),
            NodeKind::component => Place::Group(Box::new(glyph(&node.nth(2))?), node.span()),
            NodeKind::until => {
                let rays: Place = places.pop().expect("the grammar requires a place before `until`");
                let span = rays.span().start..node.span().end;
                Place::Until(Box::new(rays), Box::new(glyph(&node.nth(1))?), span)
            }
            _ => continue,
        };
        places.push(place);
    }
    Ok(places)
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
        (NamedPlace::Neighbours, Some(_)) => Ok(Place::Named(NamedPlace::NeighbourRays, node.span())),
        (NamedPlace::Diagonals, Some(_)) => Ok(Place::Named(NamedPlace::DiagonalRays, node.span())),
        (_, Some(star)) => {
            Err(SyntaxError::RayWithoutDirection { name: name.text }.at(star.span()).mend(Mend::remove()))
        }
    }
}

fn area<'s>(node: &Node<'s>) -> Result<Area<'s>, Problem> {
    let extent = |extent: Node<'s>| {
        let last = extent.children().nth(2).map(|last| expression(&last)).transpose()?;
        Ok::<_, Problem>((expression(&extent.nth(0))?, last))
    };
    Ok(Area { extents: [extent(node.nth(1))?, extent(node.nth(3))?], span: node.span() })
}

/// What a cell that is one node of the grammar holds.
pub fn glyph<'s>(node: &Node<'s>) -> Result<Glyph<'s>, Problem> {
    Ok(match node.kind() {
        NodeKind::wildcard => Glyph::Any,
        NodeKind::gap => Glyph::Gap,
        NodeKind::edge => Glyph::Edge,
        NodeKind::variable => Glyph::Variable(cell::variable(node)),
        NodeKind::set => Glyph::Set(set(node)?),
        _ => Glyph::Symbol(cell::symbol(node)?),
    })
}

pub fn set<'s>(node: &Node<'s>) -> Result<Set<'s>, Problem> {
    Ok(Set { negated: node.find(NodeKind::kw_not).is_some(), members: members(node)?, span: node.span() })
}

/// The symbols, `?` names and ranges among a node's children.
pub fn members<'s>(node: &Node<'s>) -> Result<Vec<Member<'s>>, Problem> {
    let mut members = Vec::new();
    for child in node.children() {
        members.push(match child.kind() {
            NodeKind::variable => Member::Variable(cell::variable(&child)),
            NodeKind::word if child.text().contains("..") => {
                let is_in_set = node.kind() == NodeKind::set;
                return Err(SyntaxError::MalformedRange { member: child.text(), is_in_set }.at(child.span()));
            }
            NodeKind::word | NodeKind::quoted => Member::Symbol(cell::symbol(&child)?),
            NodeKind::numbers => {
                let bounds =
                    child.children().filter(|part| !matches!(part.kind(), NodeKind::dots | NodeKind::close));
                let [first, last] = bounds.collect_array().expect("the grammar requires two bounds");
                Member::Range(Box::new([expression(&first)?, expression(&last)?]))
            }
            _ => continue,
        });
    }
    Ok(members)
}

/// The loops among a node's children.
pub fn loops<'s>(node: &Node<'s>) -> Result<Vec<Loop<'s>>, Problem> {
    node.all(NodeKind::each).map(|each| read_loop(&each)).collect()
}

fn read_loop<'s>(node: &Node<'s>) -> Result<Loop<'s>, Problem> {
    let mut children = node.children();
    let name = |name: Node<'s>| match name.kind() {
        NodeKind::variable => LoopName::Symbol(cell::variable(&name)),
        _ => LoopName::Number(name.name()),
    };
    let names = children.by_ref().take_while(|child| child.kind() != NodeKind::kw_in).map(name).collect_vec();
    let source = children.next().expect("the grammar requires something to loop over");
    match (source.kind(), &names[..]) {
        (NodeKind::name, _) => Ok(Loop::Rows(names, source.name())),
        (NodeKind::range, [LoopName::Number(name)]) => {
            let last = source.all(NodeKind::expression).nth(1).map(|last| expression(&last)).transpose()?;
            Ok(Loop::Range(name.clone(), expression(&source.nth(0))?, last))
        }
        (NodeKind::range, _) => Err(SyntaxError::RangeLoopName.at(node.span())),
        (_, [LoopName::Symbol(variable)]) => {
            let set = set(&source)?;
            if let Some(Member::Variable(member)) =
                set.members.iter().find(|it| matches!(it, Member::Variable(_)))
            {
                return Err(SyntaxError::VariableInLoopList.at(member.span.clone()));
            }
            Ok(Loop::List(variable.clone(), set))
        }
        _ => Err(SyntaxError::ListLoopName.at(node.span())),
    }
}
