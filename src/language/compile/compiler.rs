//! The state of one compilation: the names, the symbols, the board and the problems so far.
//!
//! The other modules add methods to [`Compiler`] for their own statements.

use std::sync::Arc;

use super::ground::{Common, Site};
use super::names::Names;
use super::parsed_file::ParsedFile;
use super::quota::Quota;
use super::resolve::Scope;
use super::vocabulary::Vocabulary;
use crate::language::error::{MAX_PROBLEMS, Problem};
use crate::language::model::{Board, Condition, MissingCell, Shape, Span, Value};
use crate::language::syntax::tree::{Expression, File};

pub struct Compiler<'t> {
    pub book: &'t ParsedFile<'t>,
    pub file: &'t File<'t>,
    pub names: &'t Names<'t>,
    pub quota: &'t Quota,
    pub vocabulary: Vocabulary,
    /// `None` for a puzzle of counters alone.
    pub shape: Option<Shape>,
    /// It has no cells until the start is laid.
    pub board: Arc<Board>,
    /// Whether the start has had its turn, so that the size is known unless there is a `start_problem`.
    pub is_laid: bool,
    /// The symbol in each cell.
    pub start: Vec<Value>,
    /// Why there is no board, if there should be one. Rules are then checked, but not expanded.
    pub start_problem: Option<Problem>,
    pub problems: Vec<Problem>,
    pub missing_cells: Vec<MissingCell>,
    pub has_sorted_goal: bool,
    pub common: Common,
    pub notes: Vec<String>,
    /// Tests set it, so that small boards are lifted too.
    pub lifts_any_board: bool,
}

impl<'t> Compiler<'t> {
    pub fn new(
        book: &'t ParsedFile<'t>,
        names: &'t Names<'t>,
        quota: &'t Quota,
        shape: Option<Shape>,
    ) -> Self {
        Self {
            book,
            file: &book.file,
            names,
            quota,
            vocabulary: Vocabulary::default(),
            shape,
            board: Arc::new(Board::new(Shape::Line, 0, 0, |_| false)),
            is_laid: false,
            start: Vec::new(),
            start_problem: None,
            problems: Vec::new(),
            missing_cells: Vec::new(),
            has_sorted_goal: false,
            common: Common::default(),
            notes: Vec::new(),
            lifts_any_board: false,
        }
    }

    /// The text of the rule file at a span.
    pub fn text(&self, span: &Span) -> &'t str {
        &self.book.source.text[span.clone()]
    }

    pub fn scope(&mut self) -> Scope<'_, 't> {
        let board = self.is_laid.then(|| self.start_problem.as_ref().map_or(Ok(&self.board), Err));
        Scope::new(self.names, &mut self.vocabulary, self.shape, board, &self.start, self.quota)
    }

    pub fn site(&self) -> Site<'_> {
        Site::new(&self.vocabulary.symbols, &self.board, &self.start, &self.common, self.quota)
    }

    /// `what` names the number in an error.
    pub fn constant(&mut self, expression: &Expression, what: &'static str) -> Result<i64, Problem> {
        let fixed = self.scope().fixed(expression, what)?;
        self.site().number(&fixed)
    }

    pub fn condition(&mut self, expression: &Expression) -> Result<Condition, Problem> {
        let predicate = self.scope().predicate(expression)?;
        self.site().condition(&predicate)
    }

    /// Compiles each statement of a kind, leaving out those that fail.
    pub fn each<S, T>(
        &mut self,
        statements: &[S],
        span: impl Fn(&S) -> Span,
        step: impl Fn(&mut Self, &S) -> Result<T, Problem>,
    ) -> Vec<T> {
        statements
            .iter()
            .filter_map(|statement| self.attempt(&span(statement), |this| step(this, statement)))
            .collect()
    }

    /// Compiles the statement at `span`. If that fails, notes why, so that the others are still looked at.
    pub fn attempt<T>(
        &mut self,
        span: &Span,
        step: impl FnOnce(&mut Self) -> Result<T, Problem>,
    ) -> Option<T> {
        if self.quota.is_spent() || self.problems.len() >= MAX_PROBLEMS {
            return None;
        }
        let result = step(self);
        self.quota.keep();
        result.map_err(|problem| self.report(problem, span)).ok()
    }

    /// Notes a problem once. Those of the quota have no label, and get the statement at `span`.
    pub fn report(&mut self, mut problem: Problem, span: &Span) -> Problem {
        problem.label.get_or_insert_with(|| (span.clone(), "the limit is reached here".to_owned()));
        if !self.problems.contains(&problem) {
            self.problems.push(problem.clone());
        }
        problem
    }
}
