//! Transitions: the moves and the follow-ups, split into cases in which every change to the board is known.
//!
//! `@[_ c] -> _@` is one move, but it is a step in one case and takes a coin in the other. After the split, the analyses
//! need not know of sets, copies or cycles. They see which atoms a transition consumes and which it produces.

use itertools::Itertools;
use smallvec::SmallVec;

use super::atoms::{Atom, Atoms};
use crate::engine::task::{Obstacle, Task};
use crate::language::checkpoint;
use crate::language::model::{
    Cost, Move, MoveId, Source, StageId, Test, Value, ValueSet, Var, Write, next_in_cycle,
};

const MAX_CASES_OF_A_MOVE: usize = 256;
const MAX_TRANSITIONS: usize = 100_000;

/// A dearer transition is taken to cost only this, so that no sum of distances overflows.
const MAX_COST: Cost = 1 << 20;

pub struct Transition<'a> {
    pub the_move: &'a Move,
    pub origin: Origin,
    /// The move's tests, with a single value for each variable that it writes or copies. Ascending by variable.
    pub tests: Vec<Test>,
    /// The old atom and the new one, for each variable that changes.
    pub changes: SmallVec<[(Atom, Atom); 3]>,
    pub counter_changes: Vec<CounterChange>,
    /// It never costs less.
    pub cost: Cost,
    /// Another transition of its `all` step makes one of the same changes. Together they can split a token, or merge two.
    pub overlaps: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Move(MoveId),
    FollowUp(StageId),
}

pub struct CounterChange {
    pub var: Var,
    /// The new value, if it is a constant.
    pub result: Option<Value>,
    /// The least and the most that is added.
    pub gain: (i64, i64),
}

impl Transition<'_> {
    pub fn is_move(&self) -> bool {
        matches!(self.origin, Origin::Move(_))
    }

    pub fn consumed(&self) -> impl Iterator<Item = Atom> + Clone + '_ {
        self.changes.iter().map(|change| change.0)
    }

    pub fn produced(&self) -> impl Iterator<Item = Atom> + Clone + '_ {
        self.changes.iter().map(|change| change.1)
    }

    /// The atoms that must hold, whether it changes them or not.
    pub fn needed<'a>(&'a self, atoms: &'a Atoms) -> impl Iterator<Item = Atom> + 'a {
        let on_the_board = self.tests.iter().filter(|test| !atoms.of_variable(test.var).is_empty());
        let tested = on_the_board.filter_map(|test| Some(atoms.of(test.var, test.values.single()?)));
        self.consumed().chain(tested.filter(|atom| !self.consumed().contains(atom)))
    }

    pub fn obstacle(&self, reason: &'static str) -> Obstacle {
        Obstacle::of_rule(self.the_move, reason)
    }
}

/// Those of the moves come first.
pub fn transitions<'a>(task: &'a Task, atoms: &Atoms) -> Result<Vec<Transition<'a>>, Obstacle> {
    let mut all = Vec::new();
    for (id, the_move) in task.model.moves.iter().enumerate() {
        add_cases(task, atoms, the_move, Origin::Move(id), &mut all)?;
    }
    for (id, stage) in task.model.follow_ups.stages.iter().enumerate() {
        for step in &stage.steps {
            let first = all.len();
            for rewrite in &step.rewrites {
                add_cases(task, atoms, rewrite, Origin::FollowUp(id), &mut all)?;
            }
            if step.is_all {
                note_overlaps(&mut all[first..]);
            }
        }
    }
    Ok(all)
}

fn add_cases<'a>(
    task: &Task,
    atoms: &Atoms,
    the_move: &'a Move,
    origin: Origin,
    all: &mut Vec<Transition<'a>>,
) -> Result<(), Obstacle> {
    let (of_counters, writes): (Vec<&Write>, Vec<&Write>) =
        the_move.writes.iter().partition(|write| task.model.counter(write.var).is_some());
    let copied =
        writes.iter().filter_map(|write| if let Source::Copy(var) = write.source { Some(var) } else { None });
    let variables =
        writes.iter().map(|write| write.var).chain(copied).sorted_unstable().dedup().collect_vec();
    let choices = variables.iter().map(|&var| task.allowed(the_move, var).collect_vec()).collect_vec();
    if choices.iter().map(Vec::len).fold(1, usize::saturating_mul) > MAX_CASES_OF_A_MOVE {
        return Err(Obstacle::of_rule(the_move, "changes too many cells whose symbols it does not name"));
    }
    for values in choices.into_iter().multi_cartesian_product() {
        checkpoint::spend(16 + the_move.tests.len());
        let old = |var: Var| values[variables.partition_point(|&other| other < var)];
        let change = |write: &&Write| {
            let new = match &write.source {
                Source::Constant(value) => *value,
                Source::Copy(cell) => old(*cell),
                Source::Cycle(cycle) => next_in_cycle(cycle, old(write.var)),
                Source::Compute(_) => unreachable!("only counters are computed"),
            };
            (new != old(write.var)).then(|| (atoms.of(write.var, old(write.var)), atoms.of(write.var, new)))
        };
        let changes: SmallVec<_> = writes.iter().filter_map(change).collect();
        if changes.is_empty() && of_counters.is_empty() && the_move.stages.is_empty() {
            continue;
        }
        let mut tests = the_move.tests.clone();
        for (&var, &value) in variables.iter().zip(&values).filter(|(var, _)| the_move.needs(**var).is_none())
        {
            tests.retain(|test| test.var != var);
            tests.push(Test { var, values: ValueSet::one(value) });
        }
        tests.sort_unstable_by_key(|test| test.var);
        let counter_changes = of_counters.iter().map(|write| counter_change(task, the_move, write)).collect();
        let cost = task.least_cost(the_move).min(MAX_COST);
        all.push(Transition { the_move, origin, tests, changes, counter_changes, cost, overlaps: false });
    }
    if all.len() > MAX_TRANSITIONS { Err("there are too many moves".into()) } else { Ok(()) }
}

fn counter_change(task: &Task, the_move: &Move, write: &Write) -> CounterChange {
    let (var, domain) = (write.var, &task.domains[write.var]);
    let (least, most) = the_move.needs(var).map_or((domain.value(0), domain.last()), |old| (old, old));
    let to_within = |low: Value, high: Value| (low.saturating_sub(most), high.saturating_sub(least));
    let (result, gain) = match &write.source {
        Source::Constant(value) => (Some(*value), to_within(*value, *value)),
        Source::Compute(expr) if let Some(gain) = expr.offset_from(var) => (None, (gain, gain)),
        _ => (None, to_within(domain.value(0), domain.last())),
    };
    CounterChange { var, result, gain }
}

/// Takes the transitions of one `all` step. Two cases of one rewrite cannot both match, so they do not overlap.
fn note_overlaps(step: &mut [Transition]) {
    let changes = step
        .iter()
        .flat_map(|each| each.changes.iter().map(|&change| (change, each.the_move as *const Move)));
    let makers = changes.unique().map(|(change, _)| change).counts();
    for transition in step {
        transition.overlaps = transition.changes.iter().any(|change| makers[change] > 1);
    }
}
