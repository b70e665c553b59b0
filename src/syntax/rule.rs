//! The `rule` statement.

use itertools::Itertools;

use super::cell;
use super::drawing;
use super::expression::{self, expression};
use super::limits::MAX_NESTING;
use super::node::{Kind, Node};
use super::tree::{Action, Directions, Loop, LoopName, Member, Rule};
use super::words::headings;
use crate::error::{Problem, choose};
use crate::model::Span;

pub fn rule<'s>(node: &Node<'s>) -> Result<Rule<'s>, Problem> {
    let clause = |kind| node.find(kind).map(|clause| expression(&clause.get(Kind::expression))).transpose();
    let rule = Rule {
        name: node.get(Kind::rule_name).name(),
        directions: node.find(Kind::directions).map(|list| directions(&list)).transpose()?,
        loops: node.all(Kind::each).map(|each| read_loop(&each)).try_collect()?,
        rewrite: node.find(Kind::rewrite).map(|rewrite| drawing::rewrite(&rewrite)).transpose()?,
        guard: clause(Kind::guard)?,
        actions: node.children().filter_map(|child| action(&child).transpose()).try_collect()?,
        cost: clause(Kind::cost)?,
        span: node.span(),
    };
    let parts = rule.rewrite.as_ref().map_or(0, |rewrite| rewrite.left.parts.len());
    for (count, things) in [(rule.loops.len(), "loops"), (parts, "`&` parts")] {
        if count > MAX_NESTING {
            return Err(Problem::new(format!(
                "this rule passes the nesting limit of {MAX_NESTING} {things}"
            ))
            .at(rule.name.span, format!("it has {count}"))
            .hint("split it into several rules"));
        }
    }
    Ok(rule)
}

fn directions(node: &Node) -> Result<Directions, Problem> {
    let mut directions = Directions { headings: Vec::new(), mirrored: false, span: node.span() };
    let known = headings().map(|(name, heading)| (name, Some(heading))).chain([("mirrored", None)]);
    for word in node.all(Kind::direction) {
        match choose("direction", word.text(), word.span(), known.clone())? {
            Some(heading) => directions.headings.push((heading, word.span())),
            None => directions.mirrored = true,
        }
    }
    Ok(directions)
}

fn read_loop<'s>(node: &Node<'s>) -> Result<Loop<'s>, Problem> {
    let mut children = node.children();
    let name = |name: Node<'s>| match name.kind() {
        Kind::variable => LoopName::Symbol(cell::variable(&name)),
        _ => LoopName::Number(name.name()),
    };
    let names = children.by_ref().take_while(|child| child.kind() != Kind::kw_in).map(name).collect_vec();
    let source = children.next().expect("the grammar requires something to loop over");
    match (source.kind(), &names[..]) {
        (Kind::name, _) => Ok(Loop::Rows(names, source.name())),
        (Kind::range, [LoopName::Number(name)]) => {
            let last = source.all(Kind::expression).nth(1).map(|last| expression(&last)).transpose()?;
            Ok(Loop::Range(name.clone(), expression(&source.nth(0))?, last))
        }
        (Kind::range, _) => Err(Problem::new("a loop over a range takes one plain name")
            .at(node.span(), "a range gives numbers")
            .hint("write `for k in 1..3` for numbers, or `for ?d in [1 2 3]` for symbols")),
        (_, [LoopName::Symbol(variable)]) => {
            let set = cell::set(&source)?;
            let symbol = |member| match member {
                Member::Symbol(symbol) if !set.negated => Ok(symbol),
                _ => Err(Problem::new("a loop must list its symbols one by one")
                    .at(source.span(), "no `not` or `?` name can stand here")
                    .hint("list them all, and leave some out with `if`")),
            };
            Ok(Loop::List(variable.clone(), set.members.into_iter().map(symbol).try_collect()?))
        }
        _ => Err(Problem::new("a loop over a list takes one `?` name")
            .at(node.span(), "a list gives symbols")
            .hint("write `for ?p in [A B C]`; a symbol that spells a number also counts as that number")),
    }
}

fn action<'s>(node: &Node<'s>) -> Result<Option<(Action<'s>, Span)>, Problem> {
    let amount = || expression(&node.get(Kind::expression));
    let action = match node.kind() {
        Kind::assignment => Action::Assign(node.get(Kind::name).name(), amount()?),
        Kind::cycle => Action::Cycle(cell::members(node)?, expression::places(node)?),
        Kind::kw_reverse => Action::Reverse,
        Kind::rotate => Action::Rotate(amount()?),
        Kind::permute => {
            let orbit = |orbit: Node<'s>| {
                let cells = orbit.children().filter(|cell| matches!(cell.kind(), Kind::digits | Kind::name));
                cells.map(|cell| expression(&cell)).try_collect()
            };
            let times = node.find(Kind::expression).map(|times| expression(&times)).transpose()?;
            Action::Permute(node.all(Kind::orbit).map(orbit).try_collect()?, times)
        }
        _ => return Ok(None),
    };
    Ok(Some((action, node.span())))
}
