//! Builds the model for one start.
//!
//! The statements are compiled in the order in which they depend on each other: params, aliases, the start, counters,
//! maps, rules and goals. A statement that fails is recorded and skipped, so that one run reports many problems. The
//! finished model then gets the checks of its start and its goals.

use std::sync::Arc;

use itertools::Itertools;

use super::compiler::Compiler;
use super::errors::BoardError;
use super::given::GivenStart;
use super::goal_checks::{check_goals, check_lists, check_outside_board};
use super::level_data::{LevelData, is_about_level};
use super::names::Names;
use super::nevers::{check_nevers, set_start_nevers_apart};
use super::outside::{ExternalText, without_brackets};
use super::parsed_file::{ParsedFile, words};
use super::pieces::{broken_piece, check_whole_pieces};
use super::quota::Quota;
use super::recovery::with_independent;
use super::rules::Grounded;
use super::setup::Rejection;
use super::start_checks::{check_can_move, flat_board_note, missing_tile_note};
use super::warnings::warnings;
use super::{Level, Setup};
use crate::language::error::{Error, ErrorKind, Input, MAX_PROBLEMS, Problem};
use crate::language::model::{Goal, Model, Rule, Shape, State};
use crate::language::syntax::tree::Unread;
use crate::language::syntax::{Notation, tree};

/// Statements that no other depends on, so that the rest of a file means something without them.
const INDEPENDENT_STATEMENTS: [&str; 9] =
    ["//", "puzzle", "look", "goal", "rule", "then", "never", "heuristic", "expect"];

pub fn assemble(book: &ParsedFile, setup: &Setup, quota: &Quota) -> Result<(Model, Vec<Problem>), Rejection> {
    if let Some(graph) = &book.file.graph {
        return super::graph::assemble(book, graph, setup, quota);
    }
    let level = setup.level.as_ref().or(book.default_level());
    let problems = check_outline(book, setup, level).map_err(|rejection| match rejection {
        Rejection::InFile(problems) => Rejection::InFile(with_independent(book, quota, problems)),
        in_setup => in_setup,
    })?;
    let typed = setup.start.as_deref().map(without_brackets);
    let read_start = || GivenStart::read(typed.as_deref(), level, book.source);
    let start = read_start()?;
    let shape = book.shape(start.as_ref().map(|start| &start.position));
    let data = LevelData::read(level)?;
    let mut setup = setup.clone();
    let could_set_size = !book.params_in_rules.is_empty() && book.file.board.is_some();
    if could_set_size && start.as_ref().is_some_and(|start| !start.is_own) {
        let settings = size_settings(book, &setup, &data, read_start()?, shape, quota);
        setup.params.extend(settings.unwrap_or_default());
    }
    let names = data.names(&book.file)?;
    let compiler = Compiler {
        problems,
        lifts_any_board: setup.lifts_any_board,
        ..Compiler::new(book, &names, quota, shape)
    };
    let result = compiler.finish(&setup, level, &data, start);
    if let Err(Rejection::InFile(problems)) = &result
        && let Some(problem) = problems.iter().find(|it| is_about_level(it))
    {
        return Err(data.blame(problem.clone()).into());
    }
    result
}

/// Lays a start from outside, only to learn its size. Whatever is wrong with it shows when it is laid again.
fn size_settings(
    book: &ParsedFile,
    setup: &Setup,
    data: &LevelData,
    mut start: Option<GivenStart>,
    shape: Option<Shape>,
    quota: &Quota,
) -> Option<Vec<(String, i64)>> {
    let (names, _) = Names::declare_all(&book.file);
    let mut compiler = Compiler::new(book, &names, quota, shape);
    compiler.params(&setup.params, data).ok()?;
    compiler.start(start.as_mut()).ok()?;
    compiler.start_problem.is_none().then(|| compiler.size_settings(&setup.params, data))
}

/// The problems so far. They end the work if they would only lead to false ones in other statements.
fn check_outline(book: &ParsedFile, setup: &Setup, level: Option<&Level>) -> Result<Vec<Problem>, Rejection> {
    let file = &book.file;
    let (_, clashes) = Names::declare_all(file);
    let is_leaf =
        |unread: &Unread| unread.keyword.is_some_and(|keyword| INDEPENDENT_STATEMENTS.contains(&keyword));
    let is_sound = clashes.is_empty() && file.unread.len() < MAX_PROBLEMS && file.unread.iter().all(is_leaf);
    let mut problems = file.unread.iter().map(|unread| unread.problem.clone()).chain(clashes).collect_vec();
    if !is_sound {
        return Err(Rejection::InFile(problems));
    }
    let only_counters = !file.counters.is_empty()
        && file.start.is_none()
        && file.board.is_none()
        && file.maps.is_empty()
        && book.levels.is_empty();
    let is_given = setup.start.is_some() || level.is_some();
    if only_counters && is_given {
        return Err(Rejection::InSetup(BoardError::StartWithoutBoard.without_span().into()));
    }
    let has_start = only_counters || file.start.is_some() || is_given;
    let has_unread_goal = file.unread.iter().any(|unread| unread.keyword == Some("goal"));
    let has_goal = !file.goals.is_empty()
        || setup.goal.is_some()
        || has_unread_goal
        || level.is_some_and(|level| !level.text.goals.is_empty());
    let missing = match (has_start, has_goal) {
        (true, true) => return Ok(problems),
        (true, false) => BoardError::NoGoal,
        (false, true) => BoardError::NoStart,
        (false, false) => BoardError::NoStartOrGoal,
    };
    if let Some(level) = level
        && problems.is_empty()
    {
        let problem = match &level.text.fault {
            Some(fault) => fault.clone(),
            None => BoardError::LevelWithoutGoal.at(level.text.rows[0].clone()),
        };
        return Err(ExternalText::of_level(level).blame(problem).into());
    }
    problems.push(missing.without_span());
    if has_start { Ok(problems) } else { Err(Rejection::InFile(problems)) }
}

impl Compiler<'_> {
    fn finish(
        mut self,
        setup: &Setup,
        level: Option<&Level>,
        data: &LevelData,
        mut given: Option<GivenStart>,
    ) -> Result<(Model, Vec<Problem>), Rejection> {
        let file = self.file;
        if let Some(problem) = setup.params.iter().find_map(|(name, _)| self.unknown_param(name)) {
            return Err(Rejection::InSetup(problem.about(Input::Param).into()));
        }
        let params = self.params(&setup.params, data)?;
        self.each(&file.aliases, |alias| alias.symbol.span.clone(), Self::alias);
        self.name_marks();
        self.notes.extend(level.iter().flat_map(|level| level.text.notes.clone()));
        self.start(given.as_mut())?;
        let counters = self.counters(data)?;
        let outside = given.as_ref().filter(|given| !given.is_own && self.start_problem.is_none());
        if let (Some(given), Some(shape)) = (outside, self.shape) {
            self.check_bounds(&given.position, shape).map_err(|problem| given.outside.blame(problem))?;
        }
        let changing_marks = self.take_changing_marks();
        let inherits_marks = setup.start.is_some() && !setup.start_has_all_marks;
        if let Some(shape) = self.shape.filter(|_| inherits_marks && self.start_problem.is_none()) {
            self.inherit_marks(level, shape);
        }
        let is_one_line = self.board.width.min(self.board.height) == 1 && self.board.cell_count() > 1;
        let is_flat = is_one_line && self.shape.is_some_and(|shape| self.has_several_rows(shape));
        self.declare_marks();
        let maps = self.maps(data, given.is_some());
        let Grounded { moves, follow_ups, failed } = self.rules();
        let nevers = self.each(&file.nevers, tree::Never::span, Self::never);
        self.check_unique("heuristic", file.heuristics.iter().map(|heuristic| &heuristic.name));
        let heuristics = self.each(&file.heuristics, |it| it.name.span.clone(), Self::heuristic);
        // They are about the whole file, and there may be one for each of thousands of levels.
        let expectations = if setup.level.is_none() { &file.expectations[..] } else { &[] };
        let expectations = self.each(expectations, |it| it.span.clone(), Self::expectation);
        self.note_goals();
        if let Some(given) = given.as_ref().filter(|_| self.problems.is_empty()) {
            self.check_given(given)?;
        }
        self.common.clues.borrow_mut().begin_goals();
        let (goals, mut found_warnings) = self.goals(setup, level, given.is_some(), &failed)?;
        found_warnings.retain(|warning| !is_about_level(warning));
        self.notes.extend(data.check_used(file, self.names)?);
        self.notes.extend(self.common.clues.borrow().notes(&self.board));

        found_warnings.extend(self.unknown_looks().take(MAX_PROBLEMS));
        let looks = self.looks().into();
        let (counters, firsts): (Vec<_>, Vec<_>) = counters.into_iter().unzip();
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
            moves,
            follow_ups: follow_ups.into(),
            marks: self.vocabulary.marks.into(),
            looks,
            start: State { values: [self.start, firsts, changing_marks].concat() },
            goals: goals.into(),
            has_sorted_goal: self.has_sorted_goal,
            sliding_pieces: self.common.sliding_pieces.into_inner().into_iter().collect(),
            is_tailored: self.vocabulary.is_tailored,
            nevers: Default::default(),
            start_nevers: Default::default(),
            heuristics,
            expectations,
            missing_cells: self.missing_cells,
            is_flat,
            notes: self.notes.into_iter().unique().collect(),
            graph: None,
        };
        let in_file = |problem| Rejection::InFile(vec![problem]);
        let text = &self.book.source.text;
        if let Some(given) = &given
            && let Some(picture) = given.typed_picture().filter(|_| self.vocabulary.moves_unnamed_symbols)
        {
            check_can_move(&model, picture.is_closed).map_err(|problem| given.outside.blame(problem))?;
        }
        set_start_nevers_apart(&mut model, nevers);
        check_nevers(&model, text).map_err(in_file)?;
        check_lists(&model).map_err(in_file)?;
        if given.is_some() || setup.goal.is_some() {
            check_goals(&model).map_err(in_file)?;
        }
        if let Some(given) = given.as_ref().filter(|given| !given.is_own) {
            let own_setup = Setup { params: setup.params.clone(), ..Setup::default() };
            let own_are_whole = || {
                assemble(self.book, &own_setup, self.quota).is_ok_and(|(own, _)| broken_piece(&own).is_none())
            };
            check_whole_pieces(&model, own_are_whole).map_err(|problem| given.outside.blame(problem))?;
            check_outside_board(&model, text).map_err(in_file)?;
        }
        if let Some(picture) = given.as_ref().and_then(GivenStart::typed_picture) {
            model.notes.extend(flat_board_note(&model).filter(|_| !picture.is_closed));
            model.notes.extend(missing_tile_note(&model));
        }
        model.notes.extend(broken_piece(&model));
        let is_switched_off = |rule: usize| {
            let is_zero = |word| model.params.iter().any(|(name, value)| name == word && *value == 0);
            words(&text[self.file.rules[rule].span.clone()]).any(is_zero)
        };
        found_warnings.extend(warnings(&model, is_switched_off).take(MAX_PROBLEMS));
        Ok((model, found_warnings))
    }

    fn check_given(
        &mut self,
        GivenStart { outside, position, notation, .. }: &GivenStart,
    ) -> Result<(), Error> {
        self.check_outside_start(position).map_err(|problem| outside.blame(problem))?;
        if *notation == Notation::Typed {
            self.notes.extend(outside.check_fields(position, &self.vocabulary.symbols, self.board.shape)?);
        }
        Ok(())
    }

    /// The goals in use, and the doubts about names and symbols. Those from elsewhere come last, since the file's
    /// own symbols are judged without them. `failed` is the text of the rules that have a problem.
    fn goals(
        &mut self,
        setup: &Setup,
        level: Option<&Level>,
        has_other_start: bool,
        failed: &str,
    ) -> Result<(Vec<Goal>, Vec<Problem>), Rejection> {
        let level = level.filter(|level| !level.text.goals.is_empty());
        let mut goals = if setup.goal.is_none() && level.is_none() {
            self.own_goals(has_other_start)
        } else {
            Vec::new()
        };
        if !self.quota.is_spent() && self.start_problem.is_none() {
            self.problems.extend(self.vocabulary.problems(failed));
        }
        if !self.problems.is_empty() {
            return Err(Rejection::InFile(std::mem::take(&mut self.problems)));
        }
        let unused = self.names.unused(|name| self.book.level_words.contains(name));
        let mut found_warnings = unused.chain(self.vocabulary.warnings()).take(MAX_PROBLEMS).collect_vec();
        self.vocabulary.note_started(&self.start);
        if let Some(text) = &setup.goal {
            let text = without_brackets(text);
            let outside = ExternalText::new(Input::Goal, &text);
            goals = self.outside_goals(outside, &[outside.goal()?], true)?;
        } else if let Some(level) = level {
            let outside = ExternalText::of_level(level);
            let written = level.text.goals(&level.source.text).map_err(|problem| outside.blame(problem))?;
            goals = self.outside_goals(outside, &written, level.text.notation == Notation::Typed)?;
        }
        found_warnings.extend(self.vocabulary.lone_symbols().take(MAX_PROBLEMS));
        Ok((goals, found_warnings))
    }
}
