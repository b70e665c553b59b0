//! Rules, and what is written like them: steps, and the patterns of goals and `never`s.

use itertools::Itertools;

use super::drawing;
use super::errors::SyntaxError;
use super::expression::{self, expression};
use super::lexicon::headings;
use super::limits::{LimitError, MAX_NESTING};
use super::node::{Node, NodeKind};
use super::quotation::words_of;
use super::spelling::first_word;
use super::tree::{Action, Directions, Heading, Name, Rounds, Rule, Stage, Step};
use crate::language::error::{ErrorKind, Problem, choose};
use crate::language::model::Span;

pub fn rule<'s>(node: &Node<'s>) -> Result<Rule<'s>, Problem> {
    let clause =
        |kind| node.find(kind).map(|clause| expression(&clause.get(NodeKind::expression))).transpose();
    let start = node.span().start;
    let nameless = || Name { text: "", span: start..start + first_word(node.text()).len() };
    let sides = node.find(NodeKind::rewrite).or_else(|| node.find(NodeKind::left_side));
    let rule = Rule {
        name: node.find(NodeKind::rule_name).map_or_else(nameless, |name| name.name()),
        words: words_of(node)?,
        directions: node
            .find(NodeKind::directions)
            .map(|list| directions(&list, node.kind() == NodeKind::step))
            .transpose()?,
        loops: expression::loops(node)?,
        rewrite: sides.map(|sides| drawing::rewrite(&sides)).transpose()?,
        guard: clause(NodeKind::guard)?,
        actions: node.children().filter_map(|child| action(&child).transpose()).try_collect()?,
        cost: clause(NodeKind::cost)?,
        stages: stages(node)?,
        span: node.span(),
    };
    if node.kind() == NodeKind::query && rule.rewrite.is_none() {
        check_query_without_pattern(&rule)?;
    }
    let parts = rule.rewrite.as_ref().map_or(0, |rewrite| rewrite.left.parts.len());
    for (count, things) in [(rule.loops.len(), "loops"), (parts, "`&` parts")] {
        if count > MAX_NESTING {
            return Err(LimitError::RuleNesting { count, things }.at(rule.name.span));
        }
    }
    Ok(rule)
}

/// A goal or a `never` needs no pattern if it has loops.
fn check_query_without_pattern(query: &Rule) -> Result<(), Problem> {
    if query.loops.is_empty() {
        return Err(SyntaxError::QueryWithoutPattern.at(query.span.clone()));
    }
    match &query.directions {
        Some(directions) => Err(SyntaxError::QueryDirections.at(directions.span.clone())),
        None => Ok(()),
    }
}

/// The stages among a node's children.
pub fn stages<'s>(node: &Node<'s>) -> Result<Vec<Stage<'s>>, Problem> {
    let stage = |stage: Node<'s>| {
        let rounds =
            match stage.find(NodeKind::repetition).map(|repetition| repetition.find(NodeKind::expression)) {
                None => Rounds::One,
                Some(None) => Rounds::UntilSettled,
                Some(Some(times)) => Rounds::AtMost(expression(&times)?),
            };
        let step = |step: Node<'s>| {
            rule(&step).map(|rule| Step { is_all: step.find(NodeKind::kw_all).is_some(), rule })
        };
        Ok(Stage { rounds, steps: stage.all(NodeKind::step).map(step).try_collect()?, span: stage.span() })
    };
    node.all(NodeKind::stage).map(stage).collect()
}

fn directions(node: &Node, is_of_step: bool) -> Result<Directions, Problem> {
    let mut directions = Directions { headings: Vec::new(), mirrored: false, span: node.span() };
    let relative = [("ahead", Heading::Ahead), ("back", Heading::Back)];
    let known = headings().chain(relative.into_iter().filter(move |_| is_of_step));
    let known = known.map(|(name, heading)| (name, Some(heading))).chain([("mirrored", None)]);
    for word in node.all(NodeKind::direction) {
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

fn action<'s>(node: &Node<'s>) -> Result<Option<(Action<'s>, Span)>, Problem> {
    let amount = || expression(&node.get(NodeKind::expression));
    let times = || node.find(NodeKind::expression).map(|times| expression(&times)).transpose();
    let action = match node.kind() {
        NodeKind::kw_nothing => Action::Nothing,
        NodeKind::slide => Action::Slide(expression::glyph(&node.nth(1))?, times()?),
        NodeKind::assignment => Action::Assign(node.get(NodeKind::name).name(), amount()?),
        NodeKind::cycle => Action::Cycle(expression::members(node)?, expression::places(node.children())?),
        NodeKind::kw_reverse => Action::Reverse,
        NodeKind::rotate => Action::Rotate(amount()?),
        NodeKind::permute => {
            let orbit = |orbit: Node<'s>| {
                let cells =
                    orbit.children().filter(|cell| matches!(cell.kind(), NodeKind::digits | NodeKind::name));
                cells.map(|cell| expression(&cell)).try_collect()
            };
            Action::Permute(node.all(NodeKind::orbit).map(orbit).try_collect()?, times()?)
        }
        _ => return Ok(None),
    };
    Ok(Some((action, node.span())))
}
