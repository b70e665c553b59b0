//! Goals, from the file or from outside it.

use foldhash::HashMap;
use itertools::Itertools;

use super::compiler::Compiler;
use super::drawing::{SAME_SHAPE, no_cell_under};
use super::outside::Outside;
use super::vocabulary::Role;
use crate::error::{Error, Problem};
use crate::model::{Condition, Goal, Span, Test, Value, ValueSet};
use crate::syntax::mistyped_goal;
use crate::syntax::tree::{self, File, Mark, Position};

impl Compiler<'_> {
    /// The file's goals mention symbols and params even when one from outside replaces them.
    pub fn note_goals(&mut self, file: &File) {
        self.each(&file.goals, tree::Goal::span, |this, goal| match goal {
            tree::Goal::Position(position) => this.note_position(position, Role::Goal),
            tree::Goal::When(condition) => this.scope().question(condition).map(drop),
            tree::Goal::Sorted(_) => Ok(()),
        });
    }

    pub fn own_goals(&mut self, file: &File, has_outside_start: bool) -> Vec<Goal> {
        if self.start_problem.is_some() {
            return Vec::new();
        }
        let other_start = "a start of another size needs a goal of its own: give one with `--goal`";
        let hint = if has_outside_start { other_start } else { SAME_SHAPE };
        self.each(&file.goals, tree::Goal::span, |this, goal| {
            this.check_not_mistyped(goal)?;
            this.goal(goal, hint)
        })
    }

    /// `goal sortde` is a well-formed picture of six letters.
    fn check_not_mistyped(&self, goal: &tree::Goal) -> Result<(), Problem> {
        let tree::Goal::Position(position @ Position::Drawn(picture)) = goal else { return Ok(()) };
        let is_strange =
            position.symbols().next().is_some_and(|first| !self.vocabulary.can_appear(first.text));
        let mistake = is_strange.then(|| mistyped_goal(&self.text[picture.span.clone()], picture.span.start));
        mistake.flatten().map_or(Ok(()), Err)
    }

    /// The rest of the file must be free of problems.
    pub fn outside_goal(&mut self, outside: Outside) -> Result<Goal, Error> {
        let (goal, blame) = (outside.goal()?, |problem| outside.blame(problem));
        if let tree::Goal::Position(position) = &goal {
            self.check_outside_goal(position).map_err(blame)?;
        }
        let goal = self.goal(&goal, SAME_SHAPE).map_err(blame)?;
        let uncountable = self.vocabulary.problems("").into_iter().next();
        uncountable.map_or(Ok(Goal { span: 0..0, ..goal }), |problem| Err(blame(problem)))
    }

    /// `hint` is for a picture of the wrong size.
    fn goal(&mut self, goal: &tree::Goal, hint: &str) -> Result<Goal, Problem> {
        let span = goal.span();
        let wanted = match goal {
            tree::Goal::When(condition) => {
                return Ok(Goal { tests: Vec::new(), condition: self.condition(condition)?, span });
            }
            tree::Goal::Sorted(_) => self.sorted(&span)?,
            tree::Goal::Position(position) => self.wanted(position, hint)?,
        };
        let mut sets = HashMap::default();
        let tests = wanted.into_iter().enumerate().filter_map(|(var, symbol)| {
            Some(Test {
                var,
                values: sets.entry(symbol?).or_insert_with_key(|&symbol| ValueSet::one(symbol)).clone(),
            })
        });
        Ok(Goal { tests: tests.collect(), condition: Condition::TRUE, span })
    }

    fn sorted(&mut self, span: &Span) -> Result<Vec<Option<Value>>, Problem> {
        self.afford_picture(span)?;
        let symbols = &self.vocabulary.symbols;
        let rank = |&symbol: &Value| {
            let number = symbols.term(symbol).number().ok();
            (symbols.name(symbol) == "_", number.is_none(), number, symbols.name(symbol))
        };
        let counts =
            self.start.iter().copied().counts().into_iter().sorted_by_key(|(symbol, _)| rank(symbol));
        Ok(counts.flat_map(|(symbol, count)| std::iter::repeat_n(Some(symbol), count)).collect())
    }

    /// The symbol that a goal wants in each cell, unless any will do.
    fn wanted(&mut self, position: &Position, hint: &str) -> Result<Vec<Option<Value>>, Problem> {
        self.afford_picture(&position.span())?;
        let board = self.board.clone();
        let drawing = match position {
            Position::Drawn(picture) => self.draw(picture)?,
            Position::Filled(filling) => self.fill(filling, &board)?,
        };
        let mut wanted = Vec::new();
        for (under, cell) in drawing.over(&board, "goal", hint)? {
            match (under, &cell.mark, position) {
                (Some(_), Mark::Symbol(symbol), _) => wanted.push(Some(self.vocabulary.value(symbol)?)),
                (Some(_), ..) => wanted.push(None),
                (None, Mark::Symbol(_), Position::Drawn(_)) => return Err(no_cell_under(cell)),
                (None, ..) => {}
            }
        }
        Ok(wanted)
    }
}
