//! Follow-ups: what the world does after the player's choice. The choice and all that follows are one move.

use std::sync::Arc;

use foldhash::HashMap;

use super::apply::Changes;
use super::{Cost, Culprit, EvaluationError, Fault, Model, Move, MoveId, Rule, State};
use crate::language::checkpoint;

/// A fault shows no more of a loop than this many states.
const LOOP_STATES_SHOWN: usize = 6;

/// A stage's position in [`FollowUps::stages`].
pub type StageId = usize;

#[derive(Clone, Debug, Default)]
pub struct FollowUps {
    /// One for each value of the loops that a stage uses, and for each meaning of `ahead`.
    pub stages: Vec<Stage>,
    /// The steps as written. A rewrite's label counts them on from the model's rules.
    pub written: Vec<Rule>,
}

#[derive(Clone, Debug)]
pub struct Stage {
    /// `None` repeats it until no step matches.
    pub most_rounds: Option<u64>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub struct Step {
    /// It makes all its matches together, and not just the first.
    pub is_all: bool,
    /// The moves that it would have as a rule. They have no stages of their own.
    pub rewrites: Vec<Move>,
}

/// Notices that a sequence has come back to an earlier item, while remembering just one (Brent, 1980).
pub struct LoopWatch<T> {
    kept: Option<T>,
    seen: u64,
}

impl<T: Clone + PartialEq> LoopWatch<T> {
    /// Most stages end before this round, and are spared the watching.
    const FIRST_KEPT: u64 = 32;

    pub fn new() -> Self {
        Self { kept: None, seen: 0 }
    }

    #[inline]
    pub fn has_met(&mut self, item: &T) -> bool {
        if self.kept.as_ref() == Some(item) {
            return true;
        }
        self.seen += 1;
        if self.seen >= Self::FIRST_KEPT && self.seen.is_power_of_two() {
            self.kept = Some(item.clone());
        }
        false
    }
}

impl Stage {
    pub fn rewrites(&self) -> impl Iterator<Item = &Move> + Clone {
        self.steps.iter().flat_map(|step| &step.rewrites)
    }
}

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
            let mut watch = LoopWatch::new();
            for _ in 0..stage.most_rounds.unwrap_or(u64::MAX) {
                checkpoint::spend(state.values.len());
                let before = before_round.is_some().then(|| state.clone());
                let Some(Round { cost, step }) = self.round(state, stage, id)? else { break };
                if let Some((before_round, before)) = before_round.as_mut().zip(before) {
                    before_round(before);
                }
                let blame = state.blame(Culprit::Step { after: id, step });
                total = total.checked_add(cost).ok_or_else(|| blame(Fault::Overflow))?;
                if stage.most_rounds.is_none() && watch.has_met(state) {
                    return Err(blame(Fault::Endless(self.loop_from(state, stage, id)?)));
                }
            }
        }
        Ok(total)
    }

    /// Makes one round of a stage that follows this move. False if no step matches.
    #[cfg(feature = "fronts")]
    pub fn stir(&self, state: &mut State, stage: StageId, after: MoveId) -> Result<bool, EvaluationError> {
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
                made.into_iter().for_each(|(var, value)| state.values[var] = value);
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
