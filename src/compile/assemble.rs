//! The statements of a file, compiled in the order in which they depend on each other.

use std::sync::Arc;

use itertools::Itertools;

use super::compiler::{Compiler, OneRow};
use super::ground::expand;
use super::misfit::{check_goals, missing_cell};
use super::names::Names;
use super::oddities::{check_can_move, flat_board, odd_tile};
use super::outside::{Outside, without_brackets};
use super::pieces::broken_piece;
use super::quota::Quota;
use super::restart::check_nevers;
use super::warnings::warnings;
use super::{Setup, start};
use crate::error::{Error, MAX_PROBLEMS, Problem};
use crate::model::{Model, Move, Rule, Shape, State};
use crate::syntax;
use crate::syntax::tree::{File, Position, Unread};

/// Statements that no other depends on, so that the rest of a file means something without them.
const LEAVES: [&str; 7] = ["//", "puzzle", "goal", "rule", "never", "heuristic", "expect"];

pub enum Rejection {
    InFile(Vec<Problem>),
    InSetup(Error),
}

impl From<Error> for Rejection {
    fn from(error: Error) -> Self {
        Self::InSetup(error)
    }
}

pub fn assemble(text: &str, setup: &Setup, quota: &Quota) -> Result<(Model, Vec<Problem>), Rejection> {
    let file = syntax::parse(text).map_err(|problem| Rejection::InFile(vec![problem]))?;
    let (names, clashes) = Names::declare_all(&file);
    let problems = check_outline(&file, setup, clashes)?;
    let start_text = setup.start.as_deref().map(without_brackets);
    let outside = start_text.as_deref().map(|text| Outside::new("--start", text));
    let read_start = || outside.map(|outside| outside.position().map(|start| (outside, start))).transpose();
    let start = read_start()?;
    let shape = start::shape(&file, start.as_ref().map(|(_, start)| start));
    let could_be_square = matches!(shape, Some(Shape::Grid | Shape::Torus))
        && matches!(&start, Some((_, Position::Drawn(picture))) if picture.rows.len() == 1 && !picture.is_closed);
    let finish = |start, one_row| {
        let compiler = Compiler::new(text, &names, quota, shape);
        Compiler { problems: problems.clone(), one_row, ..compiler }.finish(&file, setup, start)
    };

    let as_typed = finish(start, OneRow::Settled);
    let misfits = as_typed.as_ref().map_or(usize::MAX, |(model, _)| count_misfits(model));
    if !could_be_square || misfits == 0 || quota.is_spent() {
        return as_typed;
    }
    match finish(read_start()?, OneRow::WantsSquare) {
        Ok(square) if count_misfits(&square.0) < misfits => Ok(square),
        _ => as_typed,
    }
}

/// The signs that a board has the wrong shape: rules that have no move on it, and a goal that lies off it.
fn count_misfits(model: &Model) -> usize {
    let active_rules = model.moves.iter().map(|each| each.label.rule).dedup().count();
    model.rules.len() - active_rules + usize::from(missing_cell(model).is_some())
}

/// The problems so far. They end the work if they would only lead to false ones in other statements.
fn check_outline(file: &File, setup: &Setup, clashes: Vec<Problem>) -> Result<Vec<Problem>, Rejection> {
    let is_leaf = |unread: &Unread| unread.keyword.is_some_and(|keyword| LEAVES.contains(&keyword));
    let is_sound = clashes.is_empty() && file.unread.len() < MAX_PROBLEMS && file.unread.iter().all(is_leaf);
    let mut problems = file.unread.iter().map(|unread| unread.problem.clone()).chain(clashes).collect_vec();
    if !is_sound {
        return Err(Rejection::InFile(problems));
    }
    let only_counters =
        !file.counters.is_empty() && file.start.is_none() && file.board.is_none() && file.maps.is_empty();
    if only_counters && setup.start.is_some() {
        let problem = Problem::new("this puzzle has only counters, so it takes no start picture");
        return Err(Rejection::InSetup(problem.hint("its params may set their first values").into()));
    }
    let has_start = only_counters || file.start.is_some() || setup.start.is_some();
    let has_unread_goal = file.unread.iter().any(|unread| unread.keyword == Some("goal"));
    let (missing, hint) = match (has_start, !file.goals.is_empty() || setup.goal.is_some() || has_unread_goal)
    {
        (true, true) => return Ok(problems),
        (true, false) => {
            ("goal", "add a line such as `goal BB__RR`, `goal sorted` or `goal when count(o) == 1`")
        }
        (false, true) => ("start", "add a line such as `start RR__BB`"),
        (false, false) => (
            "start and no goal",
            "a whole puzzle can be three lines:\nstart R_\ngoal _R\nrule slide: R_ -> _R",
        ),
    };
    problems.push(Problem::new(format!("this file has no {missing}")).hint(hint));
    if has_start { Ok(problems) } else { Err(Rejection::InFile(problems)) }
}

impl Compiler<'_> {
    fn finish(
        mut self,
        file: &File,
        setup: &Setup,
        mut outside_start: Option<(Outside, Position)>,
    ) -> Result<(Model, Vec<Problem>), Rejection> {
        if let Some(problem) = setup.params.iter().find_map(|(name, _)| self.unknown_param(name)) {
            return Err(Rejection::InSetup(problem.into()));
        }
        let params = self.params(file, &setup.params);
        self.each(&file.aliases, |alias| alias.symbol.span.clone(), Self::alias);
        let counters = self.each(&file.counters, |counter| counter.name.span.clone(), Self::counter);
        self.start(file, outside_start.as_mut())?;
        let maps = self.maps(file, outside_start.is_some());
        let (moves, failed_rules) = self.moves(file);
        let nevers = self.each(&file.nevers, |never| never.span.clone(), Self::never);
        self.check_unique("heuristic", file.heuristics.iter().map(|heuristic| &heuristic.name));
        let heuristics = self.each(&file.heuristics, |it| it.name.span.clone(), Self::heuristic);
        let expectations = self.each(&file.expectations, |it| it.span.clone(), Self::expectation);
        self.note_goals(file);
        if let Some((outside, start)) = outside_start.as_ref().filter(|_| self.problems.is_empty()) {
            self.check_outside_start(start).map_err(|problem| outside.blame(problem))?;
            self.notes.extend(outside.check_fields(start, &self.vocabulary.symbols, self.board.shape)?);
        }
        let mut goals =
            if setup.goal.is_none() { self.own_goals(file, outside_start.is_some()) } else { Vec::new() };
        if !self.quota.is_spent() && self.start_problem.is_none() {
            self.problems.extend(self.vocabulary.problems(&failed_rules));
        }
        if !self.problems.is_empty() {
            return Err(Rejection::InFile(self.problems));
        }
        let mut doubts =
            self.names.unused().chain(self.vocabulary.warnings()).take(MAX_PROBLEMS).collect_vec();
        self.vocabulary.note_started(&self.start);
        if let Some(text) = &setup.goal {
            goals.push(self.outside_goal(Outside::new("--goal", &without_brackets(text)))?);
        }
        doubts.extend(self.vocabulary.lone_symbols().take(MAX_PROBLEMS));

        let (counters, firsts): (Vec<_>, Vec<_>) = counters.into_iter().unzip();
        let carries_any = self.vocabulary.carries_any;
        let rules =
            file.rules.iter().map(|rule| Rule { name: rule.name.text.to_owned(), span: rule.span.clone() });
        let mut model = Model {
            title: file.title.map(str::to_owned),
            params,
            board: self.board,
            symbols: Arc::new(self.vocabulary.symbols),
            counters,
            maps,
            rules: rules.collect(),
            moves: moves.into(),
            start: State { values: [self.start, firsts].concat() },
            goals,
            has_sorted_goal: self.has_sorted_goal,
            nevers,
            heuristics,
            expectations,
            missing_cells: self.missing_cells,
            keeps_one_row: false,
            notes: self.notes.into_iter().unique().collect(),
        };
        model.keeps_one_row = self.one_row == OneRow::KeptFromOwnShape
            || self.one_row == OneRow::KeptFromSquare && count_misfits(&model) > 0;
        check_nevers(&model).map_err(|problem| Rejection::InFile(vec![problem]))?;
        if setup.start.is_some() || setup.goal.is_some() {
            check_goals(&model).map_err(|problem| Rejection::InFile(vec![problem]))?;
        }
        if let Some((outside, Position::Drawn(picture))) = &outside_start {
            if carries_any {
                check_can_move(&model, picture.is_closed).map_err(|problem| outside.blame(problem))?;
            }
            model.notes.extend(flat_board(&model).filter(|_| !picture.is_closed));
            model.notes.extend(odd_tile(&model));
        }
        model.notes.extend(broken_piece(&model));
        doubts.extend(warnings(&model).take(MAX_PROBLEMS));
        Ok((model, doubts))
    }

    /// With the text of the rules that have a problem.
    fn moves(&mut self, file: &File) -> (Vec<Move>, String) {
        self.check_unique("rule", file.rules.iter().map(|rule| &rule.name));
        let unread = file.unread.iter().filter(|unread| unread.keyword == Some("rule"));
        let mut failed: String = unread.map(|unread| symbol_bearing(unread.text)).collect();
        let mut moves = Vec::new();
        let quota = self.quota;
        for (index, rule) in file.rules.iter().enumerate() {
            let expanded = self.attempt(&rule.span, |this| {
                let template = this.scope().template(rule, quota)?;
                if this.start_problem.is_some() {
                    Ok(())
                } else {
                    expand(&template, index, this.site(), &mut moves)
                }
            });
            if expanded.is_none() {
                failed += symbol_bearing(&self.text[rule.span.clone()]);
            }
        }
        (moves, failed)
    }
}

/// The part of a rule's text in which it can name symbols.
fn symbol_bearing(rule: &str) -> &str {
    &rule[rule.find(['[', ':']).unwrap_or(0)..]
}
