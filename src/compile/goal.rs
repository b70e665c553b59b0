//! Goals, from the file or from outside it.

use foldhash::HashMap;
use itertools::Itertools;

use super::compiler::Compiler;
use super::drawing::{SAME_SHAPE, no_cell_under};
use super::folding::folding_note;
use super::formula::Region;
use super::outside::Outside;
use super::vocabulary::Role;
use crate::error::{Error, Problem};
use crate::model::{Condition, Goal, MissingCell, Point, Span, Test, Value, ValueSet};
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
        let goals = self.each(&file.goals, tree::Goal::span, |this, goal| {
            this.check_not_mistyped(goal)?;
            this.goal(goal, hint, false)
        });
        for (index, goal) in file.goals.iter().enumerate() {
            self.note_missing_cells(index, goal);
        }
        goals
    }

    fn note_missing_cells(&mut self, index: usize, goal: &tree::Goal) {
        let tree::Goal::When(condition) = goal else { return };
        for area in condition.areas() {
            if let Some((point, is_whole_place)) = self.missing_corner(area) {
                let span = area.span.clone();
                self.missing_cells.push(MissingCell { goal: index, point, is_whole_place, span });
            }
        }
    }

    /// A corner of the area that is no cell, and whether none of it is.
    fn missing_corner(&mut self, area: &tree::Area) -> Option<(Point, bool)> {
        let area = self.scope().area(area).ok()?;
        let [across, down] = self.site().extents(&area).ok()?;
        if across.is_empty() || down.is_empty() {
            return None;
        }
        let mut corners =
            [*across.start(), *across.end()].into_iter().cartesian_product([*down.start(), *down.end()]);
        let corner = corners.find(|&corner| self.board.cell_at(corner).is_none())?;
        let cells = self.site().cells(&[Region::Area(Box::new(area))]).ok()?;
        Some((corner, cells.is_empty()))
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
        let goal = outside.goal()?;
        let blame = |problem| outside.blame(problem);
        if let tree::Goal::Position(position) = &goal {
            self.check_outside_goal(position).map_err(blame)?;
            self.notes.extend(outside.check_fields(position, &self.vocabulary.symbols, self.board.shape)?);
            position.symbols().for_each(|symbol| self.vocabulary.note(symbol, Role::Goal));
        }
        let compiled = self.goal(&goal, SAME_SHAPE, true).map_err(blame)?;
        self.note_missing_cells(0, &goal);
        self.missing_cells.iter_mut().for_each(|cell| cell.span = 0..0);
        let uncountable = self.vocabulary.never_present("").next();
        uncountable.map_or(Ok(Goal { span: 0..0, ..compiled }), |problem| Err(blame(problem)))
    }

    /// `hint` is for a picture of the wrong size.
    fn goal(&mut self, goal: &tree::Goal, hint: &str, may_fold: bool) -> Result<Goal, Problem> {
        let span = goal.span();
        let wanted = match goal {
            tree::Goal::When(condition) => {
                return Ok(Goal { tests: Vec::new(), condition: self.condition(condition)?, span });
            }
            tree::Goal::Sorted(_) => self.sorted(&span)?,
            tree::Goal::Position(position) => self.wanted(position, hint, may_fold)?,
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
        self.has_sorted_goal = true;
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
    fn wanted(
        &mut self,
        position: &Position,
        hint: &str,
        may_fold: bool,
    ) -> Result<Vec<Option<Value>>, Problem> {
        self.afford_picture(&position.span())?;
        let board = self.board.clone();
        let drawing = match position {
            Position::Drawn(picture) => {
                let drawing = self.draw(picture)?;
                let folded = drawing.folded_onto(&board).filter(|_| may_fold && !picture.is_closed);
                if folded.is_some() {
                    self.notes.push(folding_note("goal", &board));
                }
                folded.unwrap_or(drawing)
            }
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
