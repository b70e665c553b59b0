//! What is known about a file so far, and the problems that have been found in it.

use std::sync::Arc;

use super::budget::Budget;
use super::ground::Site;
use super::names::Names;
use super::scope::Scope;
use super::vocabulary::Vocabulary;
use crate::error::{MAX_PROBLEMS, Problem};
use crate::model::{Board, Condition, Shape, Span, Value, Var};
use crate::syntax::tree::Expression;

pub struct Compiler<'t> {
    pub names: &'t Names<'t>,
    pub vocabulary: Vocabulary,
    /// `None` for a puzzle of counters alone.
    pub shape: Option<Shape>,
    /// It has no cells until the start is laid.
    pub board: Arc<Board>,
    pub every_cell: Arc<[Var]>,
    /// The symbol in each cell.
    pub start: Vec<Value>,
    pub budget: &'t Budget,
    pub problems: Vec<Problem>,
    /// Where the rules are that have a problem, and so may create symbols that nobody knows of.
    pub failed_rules: Vec<Span>,
}

impl<'t> Compiler<'t> {
    pub fn new(
        names: &'t Names<'t>,
        budget: &'t Budget,
        shape: Option<Shape>,
        problems: Vec<Problem>,
    ) -> Self {
        let board = Arc::new(Board::new(Shape::Line, 0, 0, |_| false));
        let (vocabulary, every_cell, start) = (Vocabulary::default(), Arc::default(), Vec::new());
        Self {
            names,
            vocabulary,
            shape,
            board,
            every_cell,
            start,
            budget,
            problems,
            failed_rules: Vec::new(),
        }
    }

    pub fn scope(&mut self) -> Scope<'_, 't> {
        Scope::new(self.names, &mut self.vocabulary, self.shape)
    }

    pub fn site(&self) -> Site<'_> {
        Site::new(&self.vocabulary.symbols, &self.board, &self.every_cell, self.budget)
    }

    /// `what` names the number in an error.
    pub fn constant(&mut self, expression: &Expression, what: &'static str) -> Result<i64, Problem> {
        let fixed = self.scope().fixed(expression, what)?;
        self.site().number(&fixed)
    }

    pub fn condition(&mut self, expression: &Expression) -> Result<Condition, Problem> {
        let question = self.scope().question(expression)?;
        self.site().condition(&question)
    }

    /// Compiles the statement at `span`. If that fails, notes why, so that the others are still looked at.
    pub fn attempt<T>(
        &mut self,
        span: &Span,
        step: impl FnOnce(&mut Self) -> Result<T, Problem>,
    ) -> Option<T> {
        if self.budget.is_spent() || self.problems.len() >= MAX_PROBLEMS {
            return None;
        }
        let result = step(self);
        self.budget.keep();
        result.map_err(|problem| self.report(problem, span)).ok()
    }

    fn report(&mut self, problem: Problem, span: &Span) {
        let problem = if problem.label.is_some() {
            problem
        } else {
            problem.at(span.clone(), "the limit is reached here")
        };
        if !self.problems.contains(&problem) {
            self.problems.push(problem);
        }
    }
}
