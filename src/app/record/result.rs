//! The result of solving, as it is saved.
//!
//! A solution can have millions of moves, so these records borrow the answer and make each move and picture as it is
//! written. They write their own fields, so that other records can add fields before or after them.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::data::{Lazy, VERSION};
use crate::app::import::saved_move::SavedMove;
use crate::engine::budget::{Iteration, Limit, Stats};
use crate::engine::solver::{Answer, Outcome, Solution, Strategy};
use crate::language::compile::Level;
use crate::language::error::Error;
use crate::language::model::{Cost, Decimal, Model, MoveId, Playthrough, State};

/// Counters or params by name, in the order of the rule file.
pub type Numbers = serde_json::Map<String, serde_json::Value>;

/// An answer that can be written as JSON or RON. Its pictures are drawn as they are written.
pub struct ResultRecord<'a> {
    model: &'a Model,
    answer: &'a Answer,
    with_path: bool,
    level: Option<&'a Level>,
}

impl<'a> ResultRecord<'a> {
    pub fn new(model: &'a Model, answer: &'a Answer, with_path: bool) -> Self {
        Self { model, answer, with_path, level: None }
    }

    pub fn of_level(self, level: Option<&'a Level>) -> Self {
        Self { level, ..self }
    }

    /// Writes the fields into a record that may have others.
    pub fn write_fields<R: SerializeStruct>(&self, record: &mut R) -> Result<(), R::Error> {
        let Self { model, answer, .. } = *self;
        write_heading(record, self.level)?;
        record.serialize_field("outcome", outcome_name(&answer.outcome))?;
        match &answer.outcome {
            Outcome::Solved(solution) => self.of(solution).write_measures(record)?,
            Outcome::Unsolvable(proof) => {
                record.serialize_field("proof", &proof.0)?;
                if let Some(clash) = proof.clash() {
                    record.serialize_field("clash", clash)?;
                }
                let idle_rules = || answer.idle_rules.iter().map(|&rule| &model.rules[rule].name);
                record.serialize_field("idle_rules", &Lazy(idle_rules))?;
            }
            Outcome::Stopped(limit) => record.serialize_field("limit", limit_name(*limit))?,
        }
        if answer.is_open() {
            record.serialize_field("lower_bound", &model.decimal(answer.lower_bound))?;
        }
        record.serialize_field("strategy", answer.strategy.name())?;
        if let Some(heuristic) = &answer.heuristic {
            record.serialize_field("heuristic", heuristic)?;
        }
        if let Outcome::Solved(solution) = &answer.outcome {
            self.of(solution).write_moves(record)?;
        }
        if let Some(best) = &answer.best {
            record.serialize_field("best", &self.of(best))?;
        }
        if let Some(table) = &answer.chase {
            record.serialize_field("chase", table)?;
        }
        if !answer.iterations.is_empty() {
            let pass = |&Iteration { bound, generated, visited, expanded }| IterationRecord {
                bound: shown_bound(model, answer.strategy, bound),
                generated,
                visited,
                expanded,
            };
            record.serialize_field("iterations", &Lazy(|| answer.iterations.iter().map(pass)))?;
        }
        let notes = [&model.notes[..], &answer.notes].concat();
        if !notes.is_empty() {
            record.serialize_field("notes", &notes)?;
        }
        record.serialize_field("stats", &answer.stats)
    }

    fn of(&self, solution: &'a Solution) -> SolutionRecord<'a> {
        SolutionRecord { model: self.model, solution, with_path: self.with_path }
    }
}

#[derive(Serialize)]
struct IterationRecord {
    bound: Decimal,
    generated: u64,
    visited: u64,
    expanded: u64,
}

struct SolutionRecord<'a> {
    model: &'a Model,
    solution: &'a Solution,
    with_path: bool,
}

impl Serialize for SolutionRecord<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = open_record(serializer)?;
        self.write_measures(&mut record)?;
        self.write_moves(&mut record)?;
        record.end()
    }
}

impl SolutionRecord<'_> {
    fn write_measures<R: SerializeStruct>(&self, record: &mut R) -> Result<(), R::Error> {
        record.serialize_field("optimal", &self.solution.optimal)?;
        record.serialize_field("length", &self.solution.moves.len())?;
        record.serialize_field("cost", &self.model.decimal(self.solution.cost))
    }

    fn write_moves<R: SerializeStruct>(&self, record: &mut R) -> Result<(), R::Error> {
        let model = self.model;
        let moves = &self.solution.moves;
        if self.with_path && model.has_follow_ups() {
            let made = || {
                moves.iter().zip(path(model, moves)).map(|(&id, state)| SavedMove::made_in(model, id, &state))
            };
            record.serialize_field("moves", &Lazy(made))?;
        } else {
            record.serialize_field("moves", &Lazy(|| SavedMove::along(model, moves)))?;
        }
        if self.with_path {
            record
                .serialize_field("path", &Lazy(|| path(model, moves).map(|state| model.picture(&state))))?;
        }
        if self.with_path && !model.counters.is_empty() {
            let counters = || path(model, moves).map(|state| numbers(model.counter_values(&state)));
            record.serialize_field("counters", &Lazy(counters))?;
        }
        Ok(())
    }
}

impl Serialize for ResultRecord<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = open_record(serializer)?;
        self.write_fields(&mut record)?;
        record.end()
    }
}

/// The result when there is no answer to give.
pub struct UnansweredRecord<'a> {
    pub level: Option<&'a Level>,
    pub cause: Cause<'a>,
}

#[derive(Clone, Copy)]
pub enum Cause<'a> {
    /// A limit was met before there was a model.
    Stopped(Limit, Strategy, Stats),
    Faulty(&'a Error),
}

impl UnansweredRecord<'_> {
    pub fn write_fields<R: SerializeStruct>(&self, record: &mut R) -> Result<(), R::Error> {
        write_heading(record, self.level)?;
        match self.cause {
            Cause::Stopped(limit, strategy, stats) => {
                record.serialize_field("outcome", outcome_name(&Outcome::Stopped(limit)))?;
                record.serialize_field("limit", limit_name(limit))?;
                record.serialize_field("lower_bound", &0)?;
                record.serialize_field("strategy", strategy.name())?;
                record.serialize_field("stats", &stats)
            }
            Cause::Faulty(error) => {
                record.serialize_field("outcome", "error")?;
                record.serialize_field("error", gist(error))
            }
        }
    }
}

impl Serialize for UnansweredRecord<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = open_record(serializer)?;
        self.write_fields(&mut record)?;
        record.end()
    }
}

fn write_heading<R: SerializeStruct>(record: &mut R, level: Option<&Level>) -> Result<(), R::Error> {
    record.serialize_field("version", &VERSION)?;
    let Some(level) = level else { return Ok(()) };
    record.serialize_field("level", &level.number())?;
    if let Some(title) = level.title() {
        record.serialize_field("title", title)?;
    }
    Ok(())
}

/// An error's first message, to fit in a cell.
pub fn gist(error: &Error) -> &str {
    error.problems.first().map_or("", |problem| &problem.message)
}

/// Begins a record whose fields vary. The JSON and RON writers only need to know that it has at least one.
pub fn open_record<S: Serializer>(serializer: S) -> Result<S::SerializeStruct, S::Error> {
    serializer.serialize_struct("Result", 1)
}

/// The start and the state after each move of a solution, one at a time.
pub fn path<'a>(model: &'a Model, moves: &'a [MoveId]) -> impl Iterator<Item = State> + 'a {
    let mut play = Playthrough::new(model, model.start.clone());
    let later =
        moves.iter().map_while(move |&id| play.advance(id).ok().flatten().map(|_| play.state().clone()));
    std::iter::once(model.start.clone()).chain(later)
}

pub fn numbers(named: impl IntoIterator<Item = (impl Into<String>, i64)>) -> Numbers {
    named.into_iter().map(|(name, value)| (name.into(), value.into())).collect()
}

/// An iteration's bound as it is shown. That of `iddfs` is a depth, and any other is a cost.
pub fn shown_bound(model: &Model, strategy: Strategy, bound: Cost) -> Decimal {
    if strategy == Strategy::Iddfs { Decimal::whole(bound) } else { model.decimal(bound) }
}

/// The value of a result's `outcome`.
pub fn outcome_name(outcome: &Outcome) -> &'static str {
    match outcome {
        Outcome::Solved(_) => "solved",
        Outcome::Unsolvable(_) => "unsolvable",
        Outcome::Stopped(_) => "stopped",
    }
}

/// The value of a result's `limit`.
pub fn limit_name(limit: Limit) -> &'static str {
    match limit {
        Limit::Depth => "depth",
        Limit::States => "states",
        Limit::Time => "time",
        Limit::Memory => "memory",
        Limit::Incomplete => "incomplete",
        Limit::Interrupted => "interrupted",
    }
}
