//! Runs the follow-ups of a move on a plain state.
//!
//! Each stage runs in rounds. A round makes the first step that matches, and the stage ends when none does or when its
//! rounds are used up. A stage with no bound is watched for a cycle, which is an error.

use super::apply::{Changes, PlainReader};
use super::turn::Ending;
use super::{
    Cost, Culprit, CycleDetector, EvaluationError, Fault, FollowUps, Model, Move, MoveId, Moves, PlacedMove,
    Reader, Stage, State, Value, Var,
};
use crate::language::checkpoint;
use foldhash::HashMap;
use std::ops::ControlFlow;
use std::sync::Arc;

/// A fault shows no more of a loop than this many states.
const LOOP_STATES_SHOWN: usize = 6;

/// What one round of a stage does.
pub struct Round {
    pub changes: Changes,
    pub cost: Cost,
    /// The step, as its label numbers it.
    step: usize,
}

/// A state in which patterns can be matched.
pub trait Position: Reader {
    /// Calls `visit` for each of the moves whose tests pass, in order, until it breaks off.
    fn for_each_match<'m>(&self, moves: &'m Moves, visit: &mut dyn FnMut(PlacedMove<'m>) -> ControlFlow<()>);
}

impl Position for PlainReader<'_> {
    fn for_each_match<'m>(&self, moves: &'m Moves, visit: &mut dyn FnMut(PlacedMove<'m>) -> ControlFlow<()>) {
        let _ = moves.matching(self.state).try_for_each(visit);
    }
}

impl Model {
    pub fn has_follow_ups(&self) -> bool {
        !self.follow_ups.stages.is_empty()
    }

    /// Everything that changes a state: the moves' own changes, and then those of the follow-ups. A game's turn
    /// is not among them.
    pub fn rewrites(&self) -> impl Iterator<Item = &Move> + Clone {
        self.moves.iter().chain(self.follow_ups.stages.iter().flat_map(Stage::rewrites))
    }

    /// The model's moves, and then the rewrites of each step.
    pub fn move_lists(&self) -> impl Iterator<Item = &Moves> + Clone {
        let steps = self.follow_ups.stages.iter().flat_map(|stage| &stage.steps);
        [&self.moves].into_iter().chain(steps.map(|step| &step.rewrites))
    }

    /// As [`rewrites`](Self::rewrites), with just the [prototypes](Moves::prototypes) of those that are lifted.
    pub fn typical_rewrites(&self) -> impl Iterator<Item = &Move> + Clone {
        self.move_lists().flat_map(Moves::prototypes).map(|(prototype, _)| prototype)
    }

    pub fn rewrite_count(&self) -> usize {
        self.move_lists().map(Moves::len).sum()
    }

    /// Whether a solution's cost may differ from its length.
    pub fn has_costs(&self) -> bool {
        let mut of_steps = self.move_lists().skip(1).flat_map(Moves::prototypes);
        self.moves.prototypes().any(|(the_move, _)| the_move.cost.as_number() != Some(1))
            || of_steps.any(|(rewrite, _)| rewrite.cost.as_number() != Some(0))
    }

    /// The same board, start and goals, with other moves and nothing to follow them.
    pub fn with_moves(&self, moves: Vec<Move>) -> Self {
        Self { moves: moves.into(), follow_ups: Arc::default(), ..self.clone() }
    }

    /// The same game, in which a key whose `again` turns never end is no move. `None` if it is not a game.
    pub fn without_endless_keys(&self) -> Option<Self> {
        let mut level = self.game()?.clone();
        Arc::make_mut(&mut level.program).restarts_if_endless = true;
        let follow_ups = FollowUps { game: Some(Arc::new(level)), ..FollowUps::clone(&self.follow_ups) };
        Some(Self { follow_ups: Arc::new(follow_ups), ..self.clone() })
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
            if let Some((game, key)) = self.game().zip(stage.key) {
                if game.press(state, key, before_round.take()) == Ending::Endless {
                    let culprit = Culprit::Step { after: id, step: self.rules.len() };
                    return Err(state.blame(culprit)(Fault::EndlessAgain));
                }
                continue;
            }
            let mut watch = CycleDetector::new();
            for _ in 0..stage.most_rounds.unwrap_or(u64::MAX) {
                checkpoint::spend(state.values.len());
                let before = before_round.is_some().then(|| state.clone());
                let Some(Round { cost, step, .. }) = self.round(state, stage, id)? else { break };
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
        let round = self.next_round(&PlainReader { symbols: &self.symbols, state }, stage);
        let round = round.map_err(|(fault, step)| state.blame(Culprit::Step { after, step })(fault))?;
        for &(var, value) in round.iter().flat_map(|round| &round.changes) {
            state.values[var] = value;
        }
        Ok(round)
    }

    /// What the first step that matches would do. A fault comes with the number of its step.
    pub fn next_round(
        &self,
        position: &impl Position,
        stage: &Stage,
    ) -> Result<Option<Round>, (Fault, usize)> {
        for step in &stage.steps {
            let (mut round, mut fault) = (None, None);
            let mut written = HashMap::default();
            position.for_each_match(&step.rewrites, &mut |rewrite| {
                let added = self.add_to_round(position, rewrite, &mut written, &mut round);
                fault = added.err().map(|fault| (fault, rewrite.prototype.label.rule));
                if fault.is_some() || round.is_some() && !step.is_all {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
            if round.is_some() || fault.is_some() {
                return fault.map_or(Ok(round), Err);
            }
        }
        Ok(None)
    }

    /// Adds a rewrite, unless it changes nothing or disagrees with what the earlier ones have `written`.
    fn add_to_round(
        &self,
        position: &impl Position,
        PlacedMove { prototype, placement, .. }: PlacedMove,
        written: &mut HashMap<Var, Value>,
        round: &mut Option<Round>,
    ) -> Result<(), Fault> {
        let Some((changes, cost)) = self.changes_at(position, prototype, placement)? else { return Ok(()) };
        let new_value = |cell: Var| {
            let change = changes.binary_search_by_key(&cell, |(var, _)| *var);
            change.map_or(position.value(cell), |index| changes[index].1)
        };
        let cells = prototype.label.written.iter().map(|cell| cell + placement.offset);
        let clashes = |cell| written.get(&cell).is_some_and(|&earlier| earlier != new_value(cell));
        if changes.is_empty() || cells.clone().any(clashes) {
            return Ok(());
        }
        written.extend(cells.map(|cell| (cell, new_value(cell))));
        let round =
            round.get_or_insert(Round { changes: Changes::new(), cost: 0, step: prototype.label.rule });
        round.changes.extend(changes);
        round.cost = round.cost.checked_add(cost).ok_or(Fault::Overflow)?;
        Ok(())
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
