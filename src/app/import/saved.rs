//! Reads what `verify` checks: saved results, lines of moves, and coursework solutions.
//!
//! The first character tells JSON and RON from plain text. Each result is reduced to a [`Claim`], which can be
//! checked without knowing its format.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::input_file::{self, RESULT};
use super::move_line;
use super::saved_fields::WellSpelled;
use super::saved_move::SavedMove;
use crate::app::record::data::{check_version, read_json, read_ron};
use crate::app::record::move_name::MoveName;
use crate::engine::proof::{Proof, Reason};
use crate::language::error::{Error, Problem, SourceText, printable};
use crate::language::model::Point;
use crate::language::model::{Decimal, Model};

pub enum Saved {
    One(Box<SavedResult>),
    List(Vec<SavedResult>),
    /// Anything else. Only a puzzle can tell whether it is moves.
    Text(Arc<SourceText>),
}

/// What a result says about its puzzle.
pub enum Claim {
    Solution(SavedSolution),
    Proof(Proof),
    /// There is no solution, for no stated reason.
    Denial,
}

/// Only the moves are needed. The rest is checked if it is there.
#[derive(Default)]
pub struct SavedSolution {
    pub moves: Vec<MoveName>,
    pub optimal: bool,
    pub lower_bound: Option<Decimal>,
    pub length: Option<u64>,
    pub cost: Option<Decimal>,
    pub path: Option<Vec<String>>,
    pub counters: Option<Vec<BTreeMap<String, i64>>>,
}

/// The fields of a result, or of its `best`.
#[derive(Clone, Deserialize)]
pub struct SavedResult {
    pub level: Option<usize>,
    #[serde(default)]
    outcome: String,
    moves: Option<Vec<SavedMove>>,
    #[serde(default)]
    optimal: bool,
    lower_bound: Option<Decimal>,
    length: Option<u64>,
    cost: Option<Decimal>,
    path: Option<Vec<String>>,
    counters: Option<Vec<BTreeMap<String, i64>>>,
    proof: Option<Reason>,
    #[serde(default)]
    clash: Vec<Point>,
    best: Option<Box<SavedResult>>,
}

/// Read first and alone, since the version decides what the rest means.
#[derive(Deserialize)]
#[serde(expecting = "a result, as `rulesolve solve` saves it")]
struct Heading {
    version: u64,
}

pub fn open(path: &Path) -> Result<Saved, Error> {
    let source = Arc::new(input_file::read(path, &RESULT)?);
    let check = |heading: Heading| check_version(&source, heading.version);
    Ok(match source.text.trim_start().chars().next() {
        Some('[') => {
            parse::<Vec<Heading>>(&source)?.into_iter().try_for_each(check)?;
            Saved::List(parse_results(&source)?)
        }
        Some('#') if !source.text.trim_start().starts_with("#!") => Saved::Text(source),
        // Turns may begin with a group in brackets, but only a record has fields.
        Some('(') if !source.text.contains(':') => Saved::Text(source),
        Some('{' | '(' | '/' | '#') => {
            check(parse(&source)?)?;
            Saved::One(parse_results(&source)?)
        }
        _ => Saved::Text(source),
    })
}

fn parse_results<T: DeserializeOwned>(source: &Arc<SourceText>) -> Result<T, Error> {
    let results = parse(source)?;
    parse::<WellSpelled>(source)?;
    Ok(results)
}

fn parse<T: DeserializeOwned>(source: &Arc<SourceText>) -> Result<T, Error> {
    let record = source.text.trim_start().trim_start_matches('[').trim_start();
    if record.starts_with(['(', '/', '#']) { read_ron(source) } else { read_json(source) }
}

impl SavedResult {
    /// Whether the search that it records was stopped with nothing to show, or never ran.
    pub fn is_empty(&self) -> bool {
        self.outcome == "error" || self.outcome == "stopped" && self.best.is_none()
    }

    pub fn claim(self) -> Result<Claim, Problem> {
        let lacks = |field| Problem::new(format!("the result lacks its `{field}`"));
        let bound_of_search = self.lower_bound;
        let solution = match self.outcome.as_str() {
            "solved" => self,
            "stopped" if let Some(best) = self.best => *best,
            "unsolvable" => {
                return Ok(Claim::Proof(match self.proof.ok_or_else(|| lacks("proof"))? {
                    Reason::Clauses { .. } => Proof::by_clauses(self.clash),
                    reason => Proof(reason),
                }));
            }
            "" => return Err(lacks("outcome")),
            other => {
                let message = format!("the result holds no solution or proof: its outcome is `{other:.40}`");
                return Err(Problem::new(printable(&message))
                    .hint("only a solution, a proof, or the `best` of a stopped search can be verified"));
            }
        };
        let Self { moves, optimal, lower_bound, length, cost, path, counters, .. } = solution;
        let lower_bound = lower_bound.max(bound_of_search);
        let moves = moves.ok_or_else(|| lacks("moves"))?.into_iter().map(MoveName::Saved).collect_vec();
        Ok(Claim::Solution(SavedSolution { moves, optimal, lower_bound, length, cost, path, counters }))
    }
}

/// Moves, perhaps below their number as in a coursework solution. `place` is what a message calls the text.
pub fn read_moves(model: &Model, text: &str, place: &str) -> Result<Claim, Problem> {
    if text.trim() == "-1" {
        return Ok(Claim::Denial);
    }
    let (first, rest) = text.trim_start().split_once(['\n', '\r']).unwrap_or((text, ""));
    let length = first.trim().parse().ok();
    let moves =
        move_line::read(model, if length.is_some() { rest } else { text }).filter(|_| !text.is_empty());
    let moves = moves.ok_or_else(|| {
        Problem::new(printable(&format!("{place} is neither a saved result nor moves of this puzzle")))
            .hint("save one with `rulesolve PUZZLE --format json`, `--format ron` or `--format moves`")
    })?;
    Ok(Claim::Solution(SavedSolution { moves, length, ..SavedSolution::default() }))
}
