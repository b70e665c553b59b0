//! A level's review, as it is saved. A finding that a limit left open is null.

use serde::Serialize;

use super::data::VERSION;
use super::result::{gist, limit_name, path};
use crate::app::design::{Lost, Piece, Review, Route, Verdict};
use crate::app::import::saved_move::SavedMove;
use crate::engine::budget::Limit;
use crate::language::compile::Level;
use crate::language::error::Error;
use crate::language::model::{Decimal, Model, MoveId, Point};

#[derive(Default, Serialize)]
pub struct ReviewRecord {
    version: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    outcome: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<&'static str>,
    cost: Option<Decimal>,
    unique: Option<bool>,
    needless: Option<Vec<PieceRecord>>,
    needless_rules: Option<Vec<String>>,
    lost: Option<f64>,
    /// Those that `lost` is a share of, if they were counted.
    states: Option<usize>,
    /// Empty if no move is fatal.
    fatal: Option<Vec<SavedMove>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub same_as: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<RouteRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rival: Option<RouteRecord>,
}

#[derive(Serialize)]
struct PieceRecord {
    symbol: String,
    at: Point,
    /// The other cells of a piece of several.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    also_at: Vec<Point>,
}

/// With the fields of a result, so that `verify` reads it.
#[derive(Serialize)]
struct RouteRecord {
    version: u64,
    outcome: &'static str,
    optimal: bool,
    length: usize,
    cost: Decimal,
    moves: Vec<SavedMove>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Vec<String>>,
}

impl ReviewRecord {
    pub fn new(model: &Model, review: &Review, with_path: bool) -> Self {
        let findings = match &review.verdict {
            Verdict::Solvable(findings) => findings,
            Verdict::Unsolvable => return Self { lost: Some(1.0), ..Self::with_outcome("unsolvable") },
            Verdict::Open(limit) => return Self::stopped(*limit),
        };
        let route = |route: &Route| RouteRecord::new(model, route, with_path);
        let rival = findings.alternative.as_ref().ok();
        let fatal = findings.fatal.as_ref().ok();
        let rule_name = |&rule: &usize| model.rules[rule].name.clone();
        Self {
            limit: review
                .limit()
                .or(findings.lost.err())
                .or(findings.fatal.as_ref().err().copied())
                .map(limit_name),
            cost: Some(model.decimal(findings.solution.cost)),
            unique: rival.map(Option::is_none),
            needless: findings
                .pieces
                .all()
                .map(|pieces| pieces.iter().map(|piece| PieceRecord::new(model, piece)).collect()),
            needless_rules: findings.rules.all().map(|rules| rules.iter().map(rule_name).collect()),
            lost: findings.lost.ok().map(Lost::share),
            states: if let Ok(Lost::Counted { of, .. }) = findings.lost { Some(of) } else { None },
            fatal: fatal.map(|fatal| fatal.as_ref().map_or(Vec::new(), |fatal| saved(model, &fatal.moves))),
            solution: Some(route(&findings.solution)),
            rival: rival.and_then(Option::as_ref).map(route),
            ..Self::with_outcome("solved")
        }
    }

    pub fn stopped(limit: Limit) -> Self {
        Self { limit: Some(limit_name(limit)), ..Self::with_outcome("stopped") }
    }

    pub fn faulty(error: &Error) -> Self {
        Self { error: Some(gist(error).to_owned()), ..Self::with_outcome("error") }
    }

    pub fn of_level(self, level: Option<&Level>) -> Self {
        Self {
            level: level.map(Level::number),
            title: level.and_then(Level::title).map(str::to_owned),
            ..self
        }
    }

    fn with_outcome(outcome: &'static str) -> Self {
        Self { version: VERSION, outcome, ..Self::default() }
    }
}

impl PieceRecord {
    fn new(model: &Model, piece: &Piece) -> Self {
        Self {
            symbol: piece.name(model).to_owned(),
            at: model.board.point(piece.cells[0]),
            also_at: piece.cells[1..].iter().map(|&cell| model.board.point(cell)).collect(),
        }
    }
}

impl RouteRecord {
    fn new(model: &Model, Route { moves, cost, .. }: &Route, with_path: bool) -> Self {
        Self {
            version: VERSION,
            outcome: "solved",
            optimal: true,
            length: moves.len(),
            cost: model.decimal(*cost),
            moves: saved(model, moves),
            path: with_path.then(|| path(model, moves).map(|state| model.picture(&state)).collect()),
        }
    }
}

fn saved(model: &Model, moves: &[MoveId]) -> Vec<SavedMove> {
    SavedMove::along(model, moves).collect()
}
