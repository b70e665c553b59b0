//! Sorting the player's moves into plain steps, which a flood fill can make, and actions, which are tried one by one.
//!
//! A step carries the player over the ground and changes nothing else. It may still have conditions, a cost and follow-ups.
//! The plain steps are the largest set in which those are the same, and do not depend on where the player is. If there are
//! any conditions, one step is tried in each state, and its outcome holds for all.

use foldhash::HashMap;
use itertools::Itertools;
use smallvec::SmallVec;

use super::analysis::Analysis;
use super::atoms::Atom;
use super::positions::Positions;
use super::projection::Projection;
use super::remote::where_to_try;
use super::roles::stride;
use super::sensitivity::SensitiveCells;
use super::transitions::{Origin, Transition};
use crate::engine::successors::Pattern;
use crate::engine::task::Obstacle;
use crate::language::model::{Condition, Cost, Expr, MoveId, StageId, Test};

const MAX_ACTIONS: usize = 200_000;

/// At so few positions a move can be tried in every state at little cost.
const FEW_POSITIONS: usize = 12;

/// One case of a move.
pub struct Action {
    pub id: MoveId,
    /// The player's position.
    pub from: usize,
    pub pattern: Pattern,
    /// Set if it is allowed wherever its pattern matches, and always does the same.
    pub fixed: Option<FixedEffect>,
}

impl Action {
    fn new(analysis: &Analysis, transition: &Transition, id: MoveId, from: usize) -> Self {
        Self {
            id,
            from,
            pattern: Pattern::new(&analysis.atoms.layout, &transition.tests),
            fixed: FixedEffect::of(analysis, transition),
        }
    }
}

pub struct FixedEffect {
    pub changes: SmallVec<[(Atom, Atom); 3]>,
    /// The bits that it flips in a packed state, by word.
    pub flips: SmallVec<[(usize, u64); 3]>,
    pub cost: Cost,
}

impl FixedEffect {
    fn of(analysis: &Analysis, transition: &Transition) -> Option<Self> {
        let (the_move, layout) = (transition.the_move, &analysis.atoms.layout);
        let is_unconditional = the_move.guard == Condition::TRUE && analysis.task.model.nevers.is_empty();
        if !is_unconditional || !the_move.stages.is_empty() || !transition.counter_changes.is_empty() {
            return None;
        }
        let flip = |&(old, new): &(Atom, Atom)| {
            let var = analysis.atoms.variable(old);
            let [old, new] = [old, new].map(|atom| layout.code(var, analysis.atoms.value(atom)));
            (layout.fields[var].word, (old ^ new) << layout.fields[var].shift)
        };
        let cost = the_move.cost.as_number()?.try_into().ok()?;
        Some(Self {
            changes: transition.changes.clone(),
            flips: transition.changes.iter().map(flip).collect(),
            cost,
        })
    }
}

/// The moves of the player. Actions are listed by their numbers.
pub struct Moves {
    pub actions: Vec<Action>,
    /// By position: where each plain step leads, and its action.
    pub steps: Vec<Vec<(usize, usize)>>,
    /// What a plain step costs. `None` if one must be tried to learn that, and whether they can be made at all.
    pub step_cost: Option<Cost>,
    /// By atom: the actions that need that thing on the board, as a push needs its box.
    pub triggered: Vec<Vec<usize>>,
    /// By position: the other actions.
    pub untriggered: Vec<Vec<usize>>,
    /// The moves that do not need the player. Each has an action for every position: the first of those, and the
    /// positions at which a plain step calls for trying it.
    pub remote: Vec<(usize, Vec<usize>)>,
    /// Whether any move is a step, plain or not.
    pub has_steps: bool,
    /// The rules that move only the player and are not all plain steps, each with the reason.
    pub slow_steps: Vec<Obstacle>,
}

/// What a step has besides its two cells.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Conditions<'a> {
    tests: Vec<Test>,
    guard: &'a Condition,
    cost: &'a Expr,
    stages: &'a [StageId],
}

struct Step<'a> {
    to: usize,
    conditions: Conditions<'a>,
}

impl Moves {
    /// Unless it `folds` walks, no move counts as a plain step.
    pub fn new(
        analysis: &Analysis,
        positions: &Positions,
        projection: &Projection,
        folds: bool,
    ) -> Result<Self, Obstacle> {
        let (mut cases, mut remote) = (Vec::new(), Vec::new());
        for transition in &analysis.transitions {
            let Origin::Move(id) = transition.origin else { break };
            let from = analysis.player_in(transition).and_then(|atom| positions.of(atom));
            let Some(from) = from else {
                remote.push((transition, id));
                continue;
            };
            if !transition.the_move.stages.is_empty()
                || !transition.produced().any(|atom| projection.is_dead_square(atom))
            {
                cases.push((transition, id, from, as_step(analysis, positions, transition)));
            }
        }
        let usual =
            commonest(cases.iter().filter_map(|case| Some(&case.3.as_ref()?.as_ref().ok()?.conditions)))
                .filter(|_| folds);
        let sensitive = sensitive_cells(analysis, positions, usual.as_ref());
        let is_unconditional =
            |it: &Conditions| it.tests.is_empty() && *it.guard == Condition::TRUE && it.stages.is_empty();
        let mut moves = Self {
            actions: Vec::new(),
            steps: vec![Vec::new(); positions.list.len()],
            step_cost: usual
                .as_ref()
                .map_or(Some(1), |it| it.cost.as_number().filter(|_| is_unconditional(it))?.try_into().ok()),
            triggered: vec![Vec::new(); analysis.atoms.all().len()],
            untriggered: vec![Vec::new(); positions.list.len()],
            has_steps: usual.is_some(),
            remote: Vec::new(),
            slow_steps: Vec::new(),
        };
        for (transition, id, from, step) in cases {
            let action = moves.actions.len();
            moves.actions.push(Action::new(analysis, transition, id, from));
            let is_thing = |atom: &usize| {
                !analysis.is_player(*atom)
                    && analysis.ground_of(analysis.atoms.variable(*atom)) != Some(*atom)
            };
            let trigger = transition.needed(analysis.atoms).find(is_thing);
            let reason = match step {
                Some(Ok(step)) if Some(&step.conditions) != usual.as_ref() => {
                    "has steps with a condition or a cost of their own"
                }
                Some(Ok(step)) if sensitive.has(from) || sensitive.has(step.to) => {
                    "has steps that a `never`, a condition or a follow-up can tell from the others"
                }
                Some(Ok(step)) => {
                    moves.steps[from].push((step.to, action));
                    continue;
                }
                Some(Err(reason)) if trigger.is_none() => reason,
                _ => {
                    trigger
                        .map_or(&mut moves.untriggered[from], |atom| &mut moves.triggered[atom])
                        .push(action);
                    continue;
                }
            };
            moves.untriggered[from].push(action);
            if !moves.slow_steps.contains(&transition.obstacle(reason)) {
                moves.slow_steps.push(transition.obstacle(reason));
            }
        }
        for (transition, id) in remote {
            moves.add_remote(analysis, positions, transition, id)?;
        }
        Ok(moves)
    }

    fn add_remote(
        &mut self,
        analysis: &Analysis,
        positions: &Positions,
        transition: &Transition,
        id: MoveId,
    ) -> Result<(), Obstacle> {
        let (count, ends) =
            (positions.list.len(), where_to_try(analysis, positions, &self.steps, transition)?);
        // If it had to be tried after most steps, a search of single moves would be faster.
        let slow_positions = self.untriggered.iter().filter(|actions| !actions.is_empty()).count();
        if self.step_cost.is_none()
            || ends.len() + slow_positions > (count / 2).max(FEW_POSITIONS)
            || self.actions.len() > MAX_ACTIONS
        {
            return Err(
                transition.obstacle("does not need the player, and could matter after almost any step")
            );
        }
        self.remote.push((self.actions.len(), ends));
        self.actions.extend((0..count).map(|from| Action::new(analysis, transition, id, from)));
        Ok(())
    }

    pub fn step_count(&self) -> usize {
        self.steps.iter().map(Vec::len).sum()
    }

    /// Whether the player can always take a plain step back.
    pub fn are_steps_two_way(&self) -> bool {
        let leads_back = |from: usize, to: usize| self.steps[to].iter().any(|&(back, _)| back == from);
        self.step_cost.is_some()
            && self
                .steps
                .iter()
                .enumerate()
                .all(|(from, steps)| steps.iter().all(|&(to, _)| leads_back(from, to)))
    }
}

/// `None` unless the transition takes the player from one cell to another, and an error if it is more than a step.
fn as_step<'a>(
    analysis: &Analysis,
    positions: &Positions,
    transition: &Transition<'a>,
) -> Option<Result<Step<'a>, &'static str>> {
    let [left, entered] = stride(transition, analysis.atoms, |atom| analysis.is_player(atom))?;
    let (from, to) = (positions.of(left.0)?, positions.of(entered.1)?);
    if !transition.counter_changes.is_empty() {
        return Some(Err("changes a counter as the player walks"));
    }
    if transition.changes.len() > 2
        || positions.list[from].ground != left.1
        || positions.list[to].ground != entered.0
    {
        return Some(Err("changes the floor as the player walks"));
    }
    let own_cells = [left.0, entered.0].map(|atom| analysis.atoms.variable(atom));
    let tests = transition.tests.iter().filter(|test| !own_cells.contains(&test.var)).cloned().collect();
    let the_move = transition.the_move;
    Some(Ok(Step {
        to,
        conditions: Conditions {
            tests,
            guard: &the_move.guard,
            cost: &the_move.cost,
            stages: &the_move.stages,
        },
    }))
}

/// Of those that are equally common, the first.
fn commonest<'a, 'b: 'a>(all: impl Iterator<Item = &'a Conditions<'b>>) -> Option<Conditions<'b>> {
    let mut counts: HashMap<_, (usize, std::cmp::Reverse<usize>)> = HashMap::default();
    for (index, conditions) in all.enumerate() {
        counts.entry(conditions).or_insert((0, std::cmp::Reverse(index))).0 += 1;
    }
    counts.into_iter().max_by_key(|(_, count)| *count).map(|(conditions, _)| conditions.clone())
}

/// The cells in which the player makes a difference to these conditions, or to a `never`.
fn sensitive_cells<'a>(
    analysis: &'a Analysis,
    positions: &'a Positions,
    conditions: Option<&Conditions>,
) -> SensitiveCells<'a> {
    let mut sensitive = SensitiveCells::new(analysis, positions);
    let Some(conditions) = conditions else { return sensitive };
    sensitive.add_nevers();
    sensitive.add_tests(&conditions.tests);
    sensitive.add_condition(conditions.guard);
    sensitive.add_expr(conditions.cost);
    let follow_ups = analysis.follow_ups(conditions.stages).collect_vec();
    // A step makes no passing symbol, so those that need one matter only if another follow-up can make it.
    let can_begin = |it: &Transition| !it.needed(analysis.atoms).any(|atom| analysis.passing[atom]);
    let makes_passing =
        follow_ups.iter().any(|it| can_begin(it) && it.produced().any(|atom| analysis.passing[atom]));
    for transition in follow_ups.into_iter().filter(|it| makes_passing || can_begin(it)) {
        sensitive.add_transition(transition);
    }
    sensitive
}
