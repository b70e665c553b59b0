//! Rules, and what is written like them: steps, and the patterns of goals and `never`s.

use itertools::Itertools;

use super::errors::SyntaxError;
use super::expression::{self, expression};
use super::limits::{LimitError, MAX_NESTING};
use super::node::{Kind, Node};
use super::quotation::words_of;
use super::spelling::first_word;
use super::tree::{Action, Directions, Heading, Loop, LoopName, Member, Name, Rounds, Rule, Stage, Step};
use super::words::headings;
use super::{cell, drawing};
use crate::language::error::{ErrorKind, Problem, choose};
use crate::language::model::Span;

pub fn rule<'s>(node: &Node<'s>) -> Result<Rule<'s>, Problem> {
    let clause = |kind| node.find(kind).map(|clause| expression(&clause.get(Kind::expression))).transpose();
    let start = node.span().start;
    let nameless = || Name { text: "", span: start..start + first_word(node.text()).len() };
    let sides = node.find(Kind::rewrite).or_else(|| node.find(Kind::left_side));
    let rule = Rule {
        name: node.find(Kind::rule_name).map_or_else(nameless, |name| name.name()),
        words: words_of(node)?,
        directions: node
            .find(Kind::directions)
            .map(|list| directions(&list, node.kind() == Kind::step))
            .transpose()?,
        loops: node.all(Kind::each).map(|each| read_loop(&each)).try_collect()?,
        rewrite: sides.map(|sides| drawing::rewrite(&sides)).transpose()?,
        guard: clause(Kind::guard)?,
        actions: node.children().filter_map(|child| action(&child).transpose()).try_collect()?,
        cost: clause(Kind::cost)?,
        stages: stages(node)?,
        span: node.span(),
    };
    let parts = rule.rewrite.as_ref().map_or(0, |rewrite| rewrite.left.parts.len());
    for (count, things) in [(rule.loops.len(), "loops"), (parts, "`&` parts")] {
        if count > MAX_NESTING {
            return Err(LimitError::RuleNesting { count, things }.at(rule.name.span));
        }
    }
    Ok(rule)
}

/// The stages among a node's children.
pub fn stages<'s>(node: &Node<'s>) -> Result<Vec<Stage<'s>>, Problem> {
    let stage = |stage: Node<'s>| {
        let rounds = match stage.find(Kind::repetition).map(|repetition| repetition.find(Kind::expression)) {
            None => Rounds::One,
            Some(None) => Rounds::UntilSettled,
            Some(Some(times)) => Rounds::AtMost(expression(&times)?),
        };
        let step =
            |step: Node<'s>| rule(&step).map(|rule| Step { is_all: step.find(Kind::kw_all).is_some(), rule });
        Ok(Stage { rounds, steps: stage.all(Kind::step).map(step).try_collect()?, span: stage.span() })
    };
    node.all(Kind::stage).map(stage).collect()
}

fn directions(node: &Node, is_of_step: bool) -> Result<Directions, Problem> {
    let mut directions = Directions { headings: Vec::new(), mirrored: false, span: node.span() };
    let relative = [("ahead", Heading::Ahead), ("back", Heading::Back)];
    let known = headings().chain(relative.into_iter().filter(move |_| is_of_step));
    let known = known.map(|(name, heading)| (name, Some(heading))).chain([("mirrored", None)]);
    for word in node.all(Kind::direction) {
        if !is_of_step && relative.iter().any(|(name, _)| *name == word.text()) {
            return Err(SyntaxError::RelativeDirectionInRule { word: word.text() }.at(word.span()));
        }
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
        (Kind::range, _) => Err(SyntaxError::RangeLoopName.at(node.span())),
        (_, [LoopName::Symbol(variable)]) => {
            let set = cell::set(&source)?;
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

fn action<'s>(node: &Node<'s>) -> Result<Option<(Action<'s>, Span)>, Problem> {
    let amount = || expression(&node.get(Kind::expression));
    let times = || node.find(Kind::expression).map(|times| expression(&times)).transpose();
    let action = match node.kind() {
        Kind::kw_nothing => Action::Nothing,
        Kind::slide => Action::Slide(cell::lone_cell(&node.nth(1))?.glyph, times()?),
        Kind::assignment => Action::Assign(node.get(Kind::name).name(), amount()?),
        Kind::cycle => Action::Cycle(cell::members(node)?, expression::places(node.children())?),
        Kind::kw_reverse => Action::Reverse,
        Kind::rotate => Action::Rotate(amount()?),
        Kind::permute => {
            let orbit = |orbit: Node<'s>| {
                let cells = orbit.children().filter(|cell| matches!(cell.kind(), Kind::digits | Kind::name));
                cells.map(|cell| expression(&cell)).try_collect()
            };
            Action::Permute(node.all(Kind::orbit).map(orbit).try_collect()?, times()?)
        }
        _ => return Ok(None),
    };
    Ok(Some((action, node.span())))
}
