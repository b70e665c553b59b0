//! Compiles goals, whether they come from the file, from a level or from the caller.
//!
//! A picture becomes a test for each cell, and `goal when` becomes a condition. A pattern becomes one goal for each
//! place where it fits.

use std::sync::Arc;

use foldhash::HashMap;
use itertools::Itertools;

use super::compiler::Compiler;
use super::drawing::{SAME_SHAPE, no_cell_under};
use super::errors::BoardError;
use super::folding::folding_note;
use super::formula::{self, Area};
use super::names::Mark;
use super::outside::ExternalText;
use super::rules::Match;
use super::vocabulary::SymbolRole;
use crate::language::error::{Error, ErrorKind, Problem};
use crate::language::model::{
    Condition, Description, Goal, Missing, MissingCell, Point, Span, Term, Test, Value, ValueSet,
};
use crate::language::syntax::tree::{Glyph, GoalLine, Place, Position};
use crate::language::syntax::{mistyped_goal, tree};

impl Compiler<'_> {
    /// The file's goals mention symbols and params even when others replace them.
    pub fn note_goals(&mut self) {
        self.each(&self.file.goals, GoalLine::span, |this, goal| {
            goal.words.iter().try_for_each(|words| this.scope().description(words).map(drop))?;
            match &goal.target {
                tree::Goal::Position(position) => {
                    position.cells().into_iter().try_for_each(|cell| this.scope().marks(cell).map(drop))?;
                    this.note_position(position, SymbolRole::Goal)
                }
                tree::Goal::When(condition) => this.scope().predicate(condition).map(drop),
                tree::Goal::Pattern(pattern) => this.query(pattern).map(drop),
                tree::Goal::Sorted(_) => Ok(()),
            }
        });
    }

    pub fn goal_words<T>(&mut self, goal: &GoalLine<T>) -> Result<Option<Arc<Description>>, Problem> {
        let Some(words) = &goal.words else { return Ok(None) };
        let description = self.scope().description(words)?;
        Ok(Some(Arc::new(self.site().words(&description)?)))
    }

    pub fn own_goals(&mut self, has_other_start: bool) -> Vec<Goal> {
        let mut goals = Vec::new();
        let other_start = "a start of another size needs a goal of its own: give one with `--goal`";
        let hint = if has_other_start { other_start } else { SAME_SHAPE };
        for goal in self.file.goals.iter().filter(|_| self.start_problem.is_none()).collect_vec() {
            self.attempt(&goal.span(), |this| {
                this.check_not_mistyped(&goal.target)?;
                this.add_goal(goal, hint, false, &mut goals)
            });
        }
        goals
    }

    /// The rest of the file must be free of problems. `is_typed` says that they are written as `--goal` is.
    pub fn outside_goals(
        &mut self,
        outside: ExternalText,
        written: &[GoalLine],
        is_typed: bool,
    ) -> Result<Vec<Goal>, Error> {
        let blame = |mut problem: Problem| {
            // It may lie in a `let` that a goal uses, and so in another text.
            let is_within = |label: &Span, goal: Span| goal.start <= label.start && label.end <= goal.end;
            problem.label.take_if(|(label, _)| !written.iter().any(|goal| is_within(label, goal.span())));
            outside.blame(problem)
        };
        let mut goals = Vec::new();
        for goal in written {
            if let tree::Goal::Position(position) = &goal.target {
                self.check_outside_goal(position).map_err(blame)?;
                if is_typed {
                    self.notes.extend(outside.check_fields(
                        position,
                        &self.vocabulary.symbols,
                        self.board.shape,
                    )?);
                }
                for symbol in position.symbols() {
                    self.vocabulary.note(symbol, SymbolRole::Goal);
                }
            }
            self.add_goal(goal, SAME_SHAPE, is_typed, &mut goals).map_err(blame)?;
        }
        // The model's spans point into the rule file, and these goals lie in another text.
        for cell in &mut self.missing_cells {
            cell.span = 0..0;
        }
        for goal in &mut goals {
            goal.span = 0..0;
        }
        match self.vocabulary.never_present("").next() {
            Some(problem) => Err(blame(problem)),
            None => Ok(goals),
        }
    }

    /// `hint` is for a picture of the wrong size. A pattern is one goal for each way in which it can lie.
    fn add_goal(
        &mut self,
        goal: &GoalLine,
        hint: &str,
        may_fold: bool,
        goals: &mut Vec<Goal>,
    ) -> Result<(), Problem> {
        let span = goal.span();

        let words = self.goal_words(goal)?;
        let mut matches = match &goal.target {
            tree::Goal::Sorted(_) => vec![(tests_of(self.sorted(&span)?), Condition::TRUE)],
            tree::Goal::Position(position) => vec![self.wanted(position, hint, may_fold)?],
            tree::Goal::Pattern(pattern) => self.matches(pattern)?,
            tree::Goal::When(condition) => {
                let compiled = self.condition(condition)?;
                for place in condition.places() {
                    self.note_missing_cell(goals.len(), place);
                }
                vec![(Vec::new(), compiled)]
            }
        };
        if matches.is_empty() {
            self.missing_cells.push(MissingCell {
                goal: goals.len(),
                lack: Missing::Room,
                is_whole_place: false,
                span: span.clone(),
            });
            matches.push((Vec::new(), Condition::FALSE));
        }
        goals.extend(matches.into_iter().map(|(tests, condition)| Goal {
            tests,
            condition,
            words: words.clone(),
            span: span.clone(),
        }));
        Ok(())
    }

    fn note_missing_cell(&mut self, goal: usize, place: &Place) {
        for resolved in self.scope().places(std::slice::from_ref(place)).unwrap_or_default() {
            let lack = match &resolved {
                formula::Place::Area(area) => self.missing_corner(area).map(Missing::Cell),
                formula::Place::Mark(mark) => Some(Missing::Mark(mark.name.clone())),
                _ => None,
            };
            let is_empty =
                lack.is_some() && self.site().cells(&[resolved]).is_ok_and(|cells| cells.is_empty());
            if let Some(lack) = lack.filter(|lack| is_empty || matches!(lack, Missing::Cell(_))) {
                // A level may well do without a mark, if the goal can still hold.
                let is_whole_place = is_empty && matches!(lack, Missing::Cell(_));
                self.missing_cells.push(MissingCell { goal, lack, is_whole_place, span: place.span() });
            }
        }
    }

    /// A corner of the area that is no cell.
    fn missing_corner(&mut self, area: &Area) -> Option<Point> {
        let [across, down] = self.site().extents(area).ok()?;
        if across.is_empty() || down.is_empty() {
            return None;
        }
        let mut corners =
            [*across.start(), *across.end()].into_iter().cartesian_product([*down.start(), *down.end()]);
        corners.find(|&corner| self.board.cell_at(corner).is_none())
    }

    /// `goal sortde` is a well-formed picture of six letters.
    fn check_not_mistyped(&self, goal: &tree::Goal) -> Result<(), Problem> {
        let tree::Goal::Position(position @ Position::Drawn(picture)) = goal else { return Ok(()) };
        let is_strange =
            position.symbols().next().is_some_and(|first| !self.vocabulary.can_appear(first.text));
        if is_strange && let Some(problem) = mistyped_goal(self.text(&picture.span), picture.span.start) {
            return Err(problem);
        }
        Ok(())
    }

    fn sorted(&mut self, span: &Span) -> Result<Vec<Option<Value>>, Problem> {
        self.charge_for_picture(span)?;
        self.has_sorted_goal = true;
        let symbols = &self.vocabulary.symbols;
        let counts = self
            .start
            .iter()
            .copied()
            .counts()
            .into_iter()
            .sorted_by_cached_key(|&(symbol, _)| symbols.rank(symbol));
        Ok(counts.flat_map(|(symbol, count)| std::iter::repeat_n(Some(symbol), count)).collect())
    }

    /// What a goal picture asks of the cells and their marks.
    fn wanted(&mut self, position: &Position, hint: &str, may_fold: bool) -> Result<Match, Problem> {
        self.charge_for_picture(&position.span())?;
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
        let mut mark_tests = Vec::new();
        let mut has_fixed_marks = true;
        for (under, cell) in drawing.over(&board, "goal", hint)? {
            for (var, (mark, is_on)) in under.into_iter().cartesian_product(self.scope().marks(cell)?) {
                match mark {
                    Mark::Fixed(map) => has_fixed_marks &= map.values[var] == Term::Number(is_on.into()),
                    Mark::Changing(layer) => {
                        mark_tests.push(Test { var: layer.first + var, values: ValueSet::one(is_on.into()) })
                    }
                }
            }
            match (under, &cell.glyph, position) {
                (Some(_), Glyph::Symbol(symbol), _) => wanted.push(Some(self.vocabulary.value(symbol)?)),
                (Some(_), ..) => wanted.push(None),
                (None, Glyph::Symbol(_), Position::Drawn(_)) => return Err(no_cell_under(cell)),
                (None, ..) => {}
            }
        }
        if let Position::Filled(filling) = position
            && wanted.iter().all(Option::is_none)
            && mark_tests.is_empty()
        {
            for place in filling.exceptions.iter().flat_map(|(_, places)| places) {
                self.check_marks_are_laid(place)?;
            }
        }
        mark_tests.sort_unstable_by_key(|test| test.var);
        Ok(([tests_of(wanted), mark_tests].concat(), Condition::Constant(has_fixed_marks)))
    }

    fn check_marks_are_laid(&mut self, place: &Place) -> Result<(), Problem> {
        for resolved in self.scope().places(std::slice::from_ref(place))? {
            if let formula::Place::Mark(mark) = &resolved
                && let name = mark.name.clone()
                && self.site().cells(&[resolved])?.is_empty()
            {
                return Err(BoardError::GoalOnAbsentMark { name }.at(place.span()));
            }
        }
        Ok(())
    }
}

/// From the symbol that is wanted in each cell, unless any will do.
fn tests_of(wanted: Vec<Option<Value>>) -> Vec<Test> {
    let mut sets = HashMap::default();
    let test = |(var, symbol): (usize, Option<Value>)| {
        Some(Test {
            var,
            values: sets.entry(symbol?).or_insert_with_key(|&symbol| ValueSet::one(symbol)).clone(),
        })
    };
    wanted.into_iter().enumerate().filter_map(test).collect()
}
