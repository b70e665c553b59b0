//! The statements of a file, compiled in the order in which they depend on each other.

use std::sync::Arc;

use itertools::Itertools;

use super::Setup;
use super::budget::Budget;
use super::compiler::Compiler;
use super::expand::expand;
use super::mishap::describe_mishap;
use super::names::Names;
use super::outside::Outside;
use super::vocabulary::Role;
use super::warnings::warnings;
use crate::error::{Error, MAX_PROBLEMS, Problem};
use crate::model::{Goal, Model, Move, Never, Rule, Shape, State};
use crate::syntax;
use crate::syntax::tree::{self, File, Position};

/// Statements that no other depends on, so that the rest of a file means something without them.
const LEAVES: [&str; 7] = ["//", "puzzle", "goal", "rule", "never", "heuristic", "expect"];

const SAME_SHAPE: &str =
    "draw it in the start's shape; if any row has a space between cells, each word is one cell";

pub enum Failure {
    InFile(Vec<Problem>),
    InSetup(Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::InSetup(error)
    }
}

pub fn assemble(text: &str, setup: &Setup, budget: &Budget) -> Result<(Model, Vec<Problem>), Failure> {
    let file = syntax::parse(text).map_err(|problem| Failure::InFile(vec![problem]))?;
    let (names, clashes) = Names::declare_all(&file);
    let is_sound =
        clashes.is_empty() && file.unread.iter().all(|it| it.keyword.is_some_and(|it| LEAVES.contains(&it)));
    let problems = file.unread.iter().map(|unread| unread.problem.clone()).chain(clashes).collect();
    if !is_sound {
        return Err(Failure::InFile(problems));
    }
    let outside_start = setup.start.as_deref().map(|text| Outside::new("--start", text));
    let outside_start =
        outside_start.map(|outside| outside.position().map(|start| (outside, start))).transpose()?;
    let start = outside_start.as_ref().map(|(_, start)| start);

    let mut compiler = Compiler::new(&names, budget, shape(&file, start), problems);
    if let Some(problem) = setup.params.iter().find_map(|(name, _)| compiler.unknown_param(name)) {
        return Err(Failure::InSetup(problem.into()));
    }
    compiler.check_complete(&file, setup)?;
    let params = compiler.params(&file, &setup.params);
    compiler.aliases(&file);
    let counters =
        file.counters.iter().filter_map(|it| compiler.attempt(&it.name.span, |this| this.counter(it)));
    let (counters, firsts): (Vec<_>, Vec<_>) = counters.unzip();
    let start_problem = compiler.start(&file, outside_start.as_ref())?;
    let size_hint = if start.is_some() {
        "the map is part of the rules, so a start must have its size"
    } else {
        SAME_SHAPE
    };
    compiler.maps(&file, size_hint, start_problem.as_ref());

    let moves = compiler.moves(&file, start_problem.is_none());
    let never = |it: &tree::Expression| {
        compiler.attempt(&it.span, |this| Ok(Never { condition: this.condition(it)?, span: it.span.clone() }))
    };
    let nevers = file.nevers.iter().filter_map(never).collect();
    compiler.check_unique("heuristic", file.heuristics.iter().map(|heuristic| &heuristic.name));
    let heuristics = file
        .heuristics
        .iter()
        .filter_map(|it| compiler.attempt(&it.name.span, |this| this.heuristic(it)))
        .collect();
    let expectations = file
        .expectations
        .iter()
        .filter_map(|it| compiler.attempt(&it.span, |this| this.expectation(it)))
        .collect();
    compiler.note_goals(&file);
    if let Some((outside, start)) = outside_start.as_ref().filter(|_| compiler.problems.is_empty()) {
        compiler.check_outside_start(start).map_err(|problem| outside.blame(problem))?;
    }
    let goals = if start_problem.is_none() { compiler.goals(&file, setup)? } else { Vec::new() };
    compiler.check_vocabulary(&file, text);
    if !compiler.problems.is_empty() {
        return Err(Failure::InFile(compiler.problems));
    }

    let mut doubts = names.unused().chain(compiler.vocabulary.warnings()).take(MAX_PROBLEMS).collect_vec();
    let model = Model {
        title: file.title.map(str::to_owned),
        params,
        board: compiler.board,
        symbols: Arc::new(compiler.vocabulary.symbols),
        counters,
        rules: file
            .rules
            .iter()
            .map(|it| Rule { name: it.name.text.to_owned(), span: it.span.clone() })
            .collect(),
        moves: moves.into(),
        start: State { values: [compiler.start, firsts].concat() },
        goals,
        nevers,
        heuristics,
        expectations,
    };
    check_start(&model).map_err(|problem| Failure::InFile(vec![problem]))?;
    doubts.extend(warnings(&model).take(MAX_PROBLEMS));
    Ok((model, doubts))
}

fn shape(file: &File, outside_start: Option<&Position>) -> Option<Shape> {
    let is_tall = |start: &Position| matches!(start, Position::Drawn(picture) if picture.rows.len() > 1);
    let starts = || file.start.iter().chain(outside_start);
    let implied = if starts().any(is_tall) { Shape::Grid } else { Shape::Line };
    file.board.as_ref().map(|board| board.shape).or_else(|| starts().next().map(|_| implied))
}

fn check_start(model: &Model) -> Result<(), Problem> {
    let broken = model.broken_never(&model.start).map_err(|mishap| describe_mishap(model, &mishap))?;
    broken.map_or(Ok(()), |index| {
        Err(Problem::new(format!(
            "the start is a state that `never` forbids\nit is {}",
            model.describe_state(&model.start)
        ))
        .at(model.nevers[index].span.clone(), "this holds at the start")
        .hint("change the start or the condition"))
    })
}

impl Compiler<'_> {
    fn check_complete(&mut self, file: &File, setup: &Setup) -> Result<(), Failure> {
        let only_counters = !file.counters.is_empty() && file.board.is_none() && file.maps.is_empty();
        let has_start = file.start.is_some() || setup.start.is_some();
        let has_goal = !file.goals.is_empty()
            || setup.goal.is_some()
            || file.unread.iter().any(|it| it.keyword == Some("goal"));
        let problem = match (has_start || only_counters, has_goal) {
            (true, true) if file.start.is_none() && only_counters && has_start => {
                let problem = Problem::new("this puzzle has only counters, so it takes no start picture");
                return Err(Failure::InSetup(problem.hint("its params may set their first values").into()));
            }
            (true, true) => return Ok(()),
            (true, false) => Problem::new("this file has no goal")
                .hint("add a line such as `goal BB__RR`, `goal sorted` or `goal when count(o) == 1`"),
            (false, true) => Problem::new("this file has no start").hint("add a line such as `start RR__BB`"),
            (false, false) => Problem::new("this file has no start and no goal")
                .hint("a whole puzzle can be three lines:\nstart R_\ngoal _R\nrule slide: R_ -> _R"),
        };
        self.problems.push(problem);
        if has_start || only_counters {
            Ok(())
        } else {
            Err(Failure::InFile(std::mem::take(&mut self.problems)))
        }
    }

    /// Lays the board, or returns the problem, already noted, that kept it from being laid.
    fn start(
        &mut self,
        file: &File,
        outside: Option<&(Outside, Position)>,
    ) -> Result<Option<Problem>, Error> {
        let Some(shape) = self.shape else { return Ok(None) };
        let span = file.start.as_ref().map_or(0..0, Position::span);
        let noted = file.start.as_ref().map_or(Ok(()), |start| self.note_position(start, Role::Start));
        let stated = noted.and_then(|()| match (&file.board, outside) {
            (None, _) => Ok(None),
            (Some(board), Some((_, Position::Drawn(_)))) => board
                .size
                .iter()
                .try_for_each(|side| self.scope().fixed(side, "the board's size").map(drop))
                .map(|()| None),
            (Some(board), _) => self.stated_size(board),
        });
        let laid = match (stated, outside, &file.start) {
            (Ok(stated), Some((outside, start)), _) => {
                self.lay_start(start, shape, stated).map_err(|problem| outside.blame(problem))?;
                start
                    .symbols()
                    .filter(|_| file.start.is_none())
                    .for_each(|it| self.vocabulary.note(it, Role::Start));
                Ok(())
            }
            (Ok(stated), None, Some(start)) => self.lay_start(start, shape, stated),
            (stated, ..) => stated.map(drop),
        };
        self.attempt(&span, |_| laid.clone());
        Ok(laid.err())
    }

    /// Without a board, the rules are only checked.
    fn moves(&mut self, file: &File, has_board: bool) -> Vec<Move> {
        self.check_unique("rule", file.rules.iter().map(|rule| &rule.name));
        let (mut moves, budget) = (Vec::new(), self.budget);
        for (index, rule) in file.rules.iter().enumerate() {
            let template = self.attempt(&rule.span, |this| this.scope().template(rule, budget));
            let expanded = template.and_then(|template| {
                self.attempt(&rule.span, |this| {
                    if has_board { expand(&template, index, this.site(), &mut moves) } else { Ok(()) }
                })
            });
            if expanded.is_none() {
                self.failed_rules.push(rule.span.clone());
            }
        }
        moves
    }

    /// The file's goals mention symbols and params even when one from outside replaces them.
    fn note_goals(&mut self, file: &File) {
        for goal in &file.goals {
            self.attempt(&goal.span(), |this| match goal {
                tree::Goal::Position(position) => this.note_position(position, Role::Goal),
                tree::Goal::When(condition) => this.scope().question(condition).map(drop),
                tree::Goal::Sorted(_) => Ok(()),
            });
        }
    }

    fn goals(&mut self, file: &File, setup: &Setup) -> Result<Vec<Goal>, Error> {
        let Some(text) = &setup.goal else {
            let hint = if setup.start.is_some() {
                "a start of another size needs a goal of its own: give one with `--goal`"
            } else {
                SAME_SHAPE
            };
            return Ok(file
                .goals
                .iter()
                .filter_map(|goal| self.attempt(&goal.span(), |this| this.goal(goal, hint)))
                .collect());
        };
        let outside = Outside::new("--goal", text);
        let (goal, known) = (outside.goal()?, self.vocabulary.problems(""));
        if !self.problems.is_empty() || !known.is_empty() {
            return Ok(Vec::new());
        }
        if let tree::Goal::Position(position) = &goal {
            self.check_outside_goal(position).map_err(|problem| outside.blame(problem))?;
        }
        let compiled = self.goal(&goal, SAME_SHAPE).map_err(|problem| outside.blame(problem))?;
        match self.vocabulary.problems("").into_iter().next() {
            Some(problem) => Err(outside.blame(problem)),
            None => Ok(vec![Goal { span: 0..0, ..compiled }]),
        }
    }

    fn check_vocabulary(&mut self, file: &File, text: &str) {
        let unread =
            file.unread.iter().filter(|unread| unread.keyword == Some("rule")).map(|unread| unread.text);
        let doubtful: String =
            unread.chain(self.failed_rules.iter().map(|span| &text[span.clone()])).collect();
        if !self.budget.is_spent() && (self.shape.is_none() || !self.start.is_empty()) {
            self.problems.extend(self.vocabulary.problems(&doubtful));
        }
    }
}
