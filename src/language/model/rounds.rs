//! Runs the follow-ups of a move on a plain state.
//!
//! Each stage runs in rounds. A round makes the first step that matches, and the stage ends when none does or when its
//! rounds are used up. A stage with no bound is watched for a cycle, which is an error.

use super::apply::Changes;
use super::{Cost, Culprit, CycleDetector, EvaluationError, Fault, Model, Move, MoveId, Stage, State};
use crate::language::checkpoint;
use foldhash::HashMap;
use std::sync::Arc;

/// A fault shows no more of a loop than this many states.
const LOOP_STATES_SHOWN: usize = 6;

/// What one round of a stage did.
struct Round {
    cost: Cost,
    /// The step, as its label numbers it.
    step: usize,
}

impl Model {
    pub fn has_follow_ups(&self) -> bool {
        !self.follow_ups.stages.is_empty()
    }

    /// Everything that changes a state: the moves' own changes, and then those of the follow-ups.
    pub fn rewrites(&self) -> impl Iterator<Item = &Move> + Clone {
        self.moves.iter().chain(self.follow_ups.stages.iter().flat_map(Stage::rewrites))
    }

    /// Whether a solution's cost may differ from its length.
    pub fn has_costs(&self) -> bool {
        let mut steps = self.follow_ups.stages.iter().flat_map(Stage::rewrites);
        self.moves.iter().any(|the_move| the_move.cost.as_number() != Some(1))
            || steps.any(|rewrite| rewrite.cost.as_number() != Some(0))
    }

    /// The same board, start and goals, with other moves and nothing to follow them.
    pub fn with_moves(&self, moves: Vec<Move>) -> Self {
        Self { moves: moves.into(), follow_ups: Arc::default(), ..self.clone() }
    }

    /// Runs the stages of a move whose own change has been made, and gives their cost.
    /// `before_round` sees each state that a round is about to change.
    pub(super) fn follow_up(
        &self,
        state: &mut State,
        id: MoveId,
        mut before_round: Option<&mut dyn FnMut(State)>,
    ) -> Result<Cost, EvaluationError> {
        let mut total: Cost = 0;
        for stage in self.moves[id].stages.iter().map(|&stage| &self.follow_ups.stages[stage]) {
            let mut watch = CycleDetector::new();
            for _ in 0..stage.most_rounds.unwrap_or(u64::MAX) {
                checkpoint::spend(state.values.len());
                let before = before_round.is_some().then(|| state.clone());
                let Some(Round { cost, step }) = self.round(state, stage, id)? else { break };
                if let Some((before_round, before)) = before_round.as_mut().zip(before) {
                    before_round(before);
                }
                let blame = state.blame(Culprit::Step { after: id, step });
                total = total.checked_add(cost).ok_or_else(|| blame(Fault::Overflow))?;
                if stage.most_rounds.is_none() && watch.has_seen(state) {
                    return Err(blame(Fault::Endless(self.loop_from(state, stage, id)?)));
                }
            }
        }
        Ok(total)
    }

    /// Makes one round of a stage that follows this move. False if no step matches.
    #[cfg(feature = "fronts")]
    pub fn run_round(
        &self,
        state: &mut State,
        stage: super::StageId,
        after: MoveId,
    ) -> Result<bool, EvaluationError> {
        Ok(self.round(state, &self.follow_ups.stages[stage], after)?.is_some())
    }

    /// Makes the first step that matches.
    fn round(
        &self,
        state: &mut State,
        stage: &Stage,
        after: MoveId,
    ) -> Result<Option<Round>, EvaluationError> {
        for step in &stage.steps {
            let mut round: Option<Round> = None;
            let mut written = HashMap::default();
            let mut made = Changes::new();
            for rewrite in &step.rewrites {
                let blame = state.blame(Culprit::Step { after, step: rewrite.label.rule });
                let Some((changes, cost)) = self.changes(state, rewrite).map_err(&blame)? else { continue };
                let new_value = |cell: &usize| {
                    let change = changes.binary_search_by_key(cell, |(var, _)| *var);
                    change.map_or(state.values[*cell], |position| changes[position].1)
                };
                let cells = rewrite.label.written.iter();
                let clashes = |cell| written.get(cell).is_some_and(|&earlier| earlier != new_value(cell));
                if changes.is_empty() || cells.clone().any(clashes) {
                    continue;
                }
                written.extend(cells.map(|cell| (*cell, new_value(cell))));
                made.extend(changes);
                let round = round.get_or_insert(Round { cost: 0, step: rewrite.label.rule });
                round.cost = round.cost.checked_add(cost).ok_or_else(|| blame(Fault::Overflow))?;
                if !step.is_all {
                    break;
                }
            }
            if round.is_some() {
                for (var, value) in made {
                    state.values[var] = value;
                }
                return Ok(round);
            }
        }
        Ok(None)
    }

    /// The states that follow one which is known to come round again, up to that one itself.
    fn loop_from(
        &self,
        first: &State,
        stage: &Stage,
        after: MoveId,
    ) -> Result<Box<[State]>, EvaluationError> {
        let mut state = first.clone();
        let mut states = Vec::new();
        while states.len() < LOOP_STATES_SHOWN && states.last() != Some(first) {
            self.round(&mut state, stage, after)?;
            states.push(state.clone());
        }
        Ok(states.into())
    }
}
