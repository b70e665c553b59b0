//! The result of `explore`, as it is saved: the states counted by depth, and any check of a heuristic.

use serde::Serialize;

use super::data::VERSION;
use super::result::limit_name;
use crate::app::import::saved_move::SavedMove;
use crate::engine::budget::{Limit, Stats};
use crate::engine::enumerate::{Audit, Census};
use crate::language::model::{Decimal, Model};

#[derive(Serialize)]
pub struct CensusRecord<'a> {
    version: u64,
    outcome: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<&'static str>,
    states: u64,
    layers: &'a [u64],
    depth: usize,
    goal_states: u64,
    dead_ends: u64,
    fewest_moves: Option<usize>,
    /// Absent if it was not asked for, and null if it is undefined.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "inner")]
    solutions: Option<Option<&'a str>>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "inner")]
    shortest_solutions: Option<Option<&'a str>>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "inner")]
    end_positions: Option<Option<u64>>,
    /// Also null if no symmetry was used.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "inner")]
    end_positions_up_to_symmetry: Option<Option<u64>>,
    farthest: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    heuristic: Option<AuditRecord<'a>>,
    stats: Stats,
}

#[derive(Serialize)]
pub struct GoalCountRecord {
    version: u64,
    outcome: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal_states: Option<u64>,
}

#[derive(Serialize)]
struct AuditRecord<'a> {
    name: &'a str,
    admissible: bool,
    consistent: bool,
    overestimate: Option<OverestimateRecord>,
    inconsistency: Option<InconsistencyRecord>,
}

#[derive(Serialize)]
struct OverestimateRecord {
    state: String,
    estimate: Decimal,
    true_cost: Decimal,
}

#[derive(Serialize)]
struct InconsistencyRecord {
    state: String,
    estimate: Decimal,
    by: SavedMove,
    cost: Decimal,
    next_estimate: Decimal,
}

impl<'a> CensusRecord<'a> {
    pub fn new(model: &Model, census: &'a Census, with_solutions: bool, audit: Option<&'a Audit>) -> Self {
        Self {
            farthest: census.farthest.iter().map(|state| model.describe_state(state)).collect(),
            heuristic: audit.map(|audit| AuditRecord::new(model, audit)),
            ..Self::of_counts(census, with_solutions)
        }
    }

    /// Without the states, which only a model can spell.
    pub fn of_counts(census: &'a Census, with_solutions: bool) -> Self {
        Self {
            version: VERSION,
            outcome: outcome_name(census.stopped),
            limit: census.stopped.map(limit_name),
            states: census.states(),
            layers: &census.layers,
            depth: census.depth(),
            goal_states: census.goal_states,
            dead_ends: census.dead_ends,
            fewest_moves: census.fewest_moves,
            solutions: with_solutions.then_some(census.solutions.as_deref()),
            shortest_solutions: with_solutions.then_some(census.shortest_solutions.as_deref()),
            end_positions: with_solutions.then_some(census.endings.map(|endings| endings.positions)),
            end_positions_up_to_symmetry: with_solutions.then_some(
                census.endings.filter(|endings| endings.symmetries > 1).map(|endings| endings.up_to_symmetry),
            ),
            farthest: Vec::new(),
            heuristic: None,
            stats: census.stats,
        }
    }
}

impl GoalCountRecord {
    pub fn new(count: Result<u64, Limit>) -> Self {
        let stopped = count.err();
        Self {
            version: VERSION,
            outcome: outcome_name(stopped),
            limit: stopped.map(limit_name),
            goal_states: count.ok(),
        }
    }
}

impl<'a> AuditRecord<'a> {
    fn new(model: &Model, audit: &'a Audit) -> Self {
        Self {
            name: &audit.heuristic,
            admissible: audit.overestimate.is_none(),
            consistent: audit.inconsistency.is_none(),
            overestimate: audit.overestimate.as_ref().map(|fault| OverestimateRecord {
                state: model.describe_state(&fault.state),
                estimate: model.decimal(fault.estimate),
                true_cost: model.decimal(fault.true_cost),
            }),
            inconsistency: audit.inconsistency.as_ref().map(|fault| InconsistencyRecord {
                state: model.describe_state(&fault.state),
                estimate: model.decimal(fault.estimate),
                by: SavedMove::told(model, fault.by, &fault.state),
                cost: model.decimal(fault.cost),
                next_estimate: model.decimal(fault.next_estimate),
            }),
        }
    }
}

fn outcome_name(stopped: Option<Limit>) -> &'static str {
    if stopped.is_some() { "stopped" } else { "explored" }
}

/// RON would write an undefined count as `Some(None)`.
fn inner<T: Copy + Serialize, S: serde::Serializer>(
    count: &Option<Option<T>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    count.flatten().serialize(serializer)
}
