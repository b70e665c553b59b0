//! Recognises a linear puzzle, however its rules were written.
//!
//! Every move must shift each variable that it writes by a fixed amount. The task may have split one such move into a
//! case for each old value, so moves with the same effect and cost are grouped, and each group must apply in every
//! state.

use std::sync::Arc;

use foldhash::HashMap;
use indexmap::IndexMap;
use itertools::Itertools;
use num_integer::Integer;

use super::puzzle::{LinearPuzzle, Press, PressMove, Shifts, TOPIC};
use crate::engine::analysis::Finding;
use crate::engine::analysis::sums::{RegionStates, StepLimit, Unfinished, goal_regions};
use crate::engine::task::views::Relaxed;
use crate::language::checkpoint;
use crate::language::model::{Condition, Cost, Model, Move, MoveId, Source, Value, Var, next_in_cycle};

/// The sum of two shifts must fit a byte.
const MAX_MODULUS: u64 = 128;

const MAX_GOALS: usize = 1024;

/// The most combinations of values that are tried to show that a press can always be made.
const MAX_CASES: u64 = 4096;

/// The shift of each variable that a move changes.
type Effect = Vec<(Var, u8)>;

/// Why a puzzle was not shown to be linear.
enum Obstacle {
    Never,
    Modulus,
    Costs,
    Goal,
    Conditional(MoveId),
    NotAShift(MoveId),
}

/// The puzzle as a linear one, or a finding that says why it is not known to be one.
pub fn detect(relaxed: &Relaxed) -> Result<LinearPuzzle, Finding> {
    let name = |id| &relaxed.model.rule_of(id).name;
    recognise(relaxed).map_err(|obstacle| {
        let text = match obstacle {
            Obstacle::Never => "With a `never`, the order of the moves may matter.".into(),
            Obstacle::Modulus => {
                format!("The cells do not all come full circle in 2 to {MAX_MODULUS} steps.")
            }
            Obstacle::Costs => "The costs were not reduced to small constants.".into(),
            Obstacle::Goal => "The goal was not reduced to a few pictures.".into(),
            Obstacle::Conditional(id) => {
                format!(
                    "The rule `{}` is not known to apply in every state, so the order of the moves may matter.",
                    name(id)
                )
            }
            Obstacle::NotAShift(id) => {
                format!(
                    "The rule `{}` is not known to step each cell round its symbols by a fixed amount.",
                    name(id)
                )
            }
        };
        Finding { topic: TOPIC, applies: false, text }
    })
}

fn recognise(relaxed: &Relaxed) -> Result<LinearPuzzle, Obstacle> {
    let model = &relaxed.model;
    for (id, the_move) in model.moves.iter().enumerate() {
        if the_move.writes.iter().any(|write| matches!(write.source, Source::Copy(_) | Source::Compute(_))) {
            return Err(Obstacle::NotAShift(id));
        }
        if the_move.guard != Condition::TRUE {
            return Err(Obstacle::Conditional(id));
        }
    }
    if !model.nevers.is_empty() {
        return Err(Obstacle::Never);
    }
    let modulus = common_modulus(relaxed).ok_or(Obstacle::Modulus)?;
    let mut linear = LinearPuzzle {
        modulus,
        value_orders: value_orders_of(relaxed),
        presses: Vec::new(),
        goals: Vec::new(),
    };

    // A solution's cost and length are later packed into one 64-bit weight, which must not overflow.
    let max_cost = (u64::MAX >> 1) / (model.moves.len() as u64 * u64::from(modulus) + 1).saturating_pow(2);
    let mut groups: IndexMap<(Effect, Cost), Vec<MoveId>, foldhash::fast::RandomState> = IndexMap::default();
    for (id, the_move) in model.moves.iter().enumerate() {
        let cost = the_move.cost.as_number().and_then(|cost| Cost::try_from(cost).ok());
        checkpoint::spend(8 + the_move.writes.len());
        let cost = cost.filter(|&cost| cost < max_cost).ok_or(Obstacle::Costs)?;
        let effect = linear.effect(relaxed, the_move).ok_or(Obstacle::NotAShift(id))?;
        groups.entry((effect, cost)).or_default().push(id);
    }
    groups.retain(|(effect, _), _| !effect.is_empty());
    if let Some(cases) = groups.values().find(|cases| !cover_every_state(relaxed, cases)) {
        return Err(Obstacle::Conditional(cases[0]));
    }
    linear.group_into_presses(model, groups.into_iter().collect());
    linear.goals = linear.goals(relaxed).ok().flatten().ok_or(Obstacle::Goal)?;
    Ok(linear)
}

/// The order of each variable's values: that of a `cycle` which goes through them all, or else that of its domain.
fn value_orders_of(relaxed: &Relaxed) -> Vec<Arc<[Value]>> {
    let mut cycles = vec![None; relaxed.domains.len()];
    for write in relaxed.model.moves.iter().flat_map(|the_move| &the_move.writes) {
        let domain = &relaxed.domains[write.var];
        if let (Source::Cycle(cycle), None) = (&write.source, &cycles[write.var])
            && cycle.len() as u64 == domain.size()
            && domain.values().all(|value| cycle.contains(&value))
        {
            cycles[write.var] = Some(cycle.clone());
        }
    }
    cycles
        .into_iter()
        .zip(&relaxed.domains)
        .map(|(cycle, domain)| cycle.unwrap_or_else(|| domain.values().collect()))
        .collect()
}

/// The least common multiple of the sizes of the domains, if it is from 2 to [`MAX_MODULUS`].
fn common_modulus(relaxed: &Relaxed) -> Option<u8> {
    let mut modulus = 1;
    for domain in &relaxed.domains {
        modulus = domain.size().min(MAX_MODULUS + 1).lcm(&modulus);
        if modulus > MAX_MODULUS {
            return None;
        }
    }
    (modulus > 1).then_some(modulus as u8)
}

/// Whether the tests of at least one of the moves pass in every state.
fn cover_every_state(relaxed: &Relaxed, cases: &[MoveId]) -> bool {
    let tests = || cases.iter().map(|&id| &relaxed.model.moves[id].tests);
    if tests().any(Vec::is_empty) {
        return true;
    }
    let vars = tests().flatten().map(|test| test.var).sorted_unstable().dedup().collect_vec();
    let combinations =
        vars.iter().fold(1, |product: u64, &var| product.saturating_mul(relaxed.domains[var].size()));
    combinations <= MAX_CASES
        && vars.iter().map(|&var| relaxed.domains[var].values()).multi_cartesian_product().all(|values| {
            let value = |var| values[vars.partition_point(|&other| other < var)];
            tests().any(|tests| tests.iter().all(|test| test.values.contains(value(test.var))))
        })
}

impl LinearPuzzle {
    /// The shift that takes a variable from one value to another.
    fn shift(&self, var: Var, from: Value, to: Value) -> Option<u8> {
        let values = &self.value_orders[var];
        let position = |value| values.iter().position(|&member| member == value);
        let steps = (position(to)? + values.len() - position(from)?) % values.len();
        Some((steps * usize::from(self.modulus) / values.len()) as u8)
    }

    /// Returns `None` unless each write makes the same shift, whatever the old value is.
    fn effect(&self, relaxed: &Relaxed, the_move: &Move) -> Option<Effect> {
        let mut effect = Vec::new();
        for write in &the_move.writes {
            let mut shifts = relaxed.allowed(the_move, write.var).map(|old| match &write.source {
                Source::Cycle(cycle) => self.shift(write.var, old, next_in_cycle(cycle, old)),
                Source::Constant(new) => self.shift(write.var, old, *new),
                Source::Copy(_) | Source::Compute(_) => None,
            });
            let Ok(Some(shift)) = shifts.all_equal_value() else { return None };
            if shift != 0 {
                effect.push((write.var, shift));
            }
        }
        Some(effect)
    }

    /// Makes one press of the moves that are multiples of each other, which keeps the null space small.
    fn group_into_presses(&mut self, model: &Model, mut moves: Vec<((Effect, Cost), Vec<MoveId>)>) {
        let modulus = self.modulus;
        // An effect of the longest period comes before its multiples.
        moves.sort_by_cached_key(|((effect, _), _)| {
            effect.iter().fold(modulus, |common, (_, shift)| common.gcd(shift))
        });
        let mut multiples: HashMap<Effect, (usize, u8)> = HashMap::default();
        for ((effect, cost), cases) in moves {
            let (press, times) = multiples.get(&effect).copied().unwrap_or((self.presses.len(), 1));
            if press == self.presses.len() {
                for times in 1..modulus {
                    let scale = |shift: u8| (u16::from(shift) * u16::from(times) % u16::from(modulus)) as u8;
                    let multiple = effect
                        .iter()
                        .map(|&(var, shift)| (var, scale(shift)))
                        .filter(|&(_, shift)| shift != 0);
                    multiples.entry(multiple.collect()).or_insert((press, times));
                }
                self.presses.push(Press { effect, moves: Vec::new() });
            }
            self.presses[press].moves.push(PressMove { times, cost, cases });
        }
        let place =
            |press: &Press| model.moves[press.moves[0].cases[0]].label.places.first().map(|&(x, y)| (y, x));
        self.presses.sort_by_cached_key(place);
    }

    /// The goals as shifts from the start. Returns `None` unless they can be listed exactly.
    fn goals(&self, relaxed: &Relaxed) -> Result<Option<Vec<Shifts>>, Unfinished> {
        let step_limit = &mut StepLimit::new(
            (1 << 21) + 2 * usize::from(self.modulus).max(8) * self.value_orders.len(),
            None,
        );
        let mut goals = Vec::new();
        for region in goal_regions(&relaxed.model, &relaxed.domains, step_limit)? {
            if !region.is_exact {
                return Ok(None);
            }
            let is_constrained =
                |var: Var| region.allowed[var].len() < self.value_orders[var].len() || region.is_counted(var);
            let is_one_assignment = region.count_ranges.is_empty()
                && (0..self.value_orders.len())
                    .all(|var| !is_constrained(var) || region.allowed[var].len() == 1);
            let start = &relaxed.model.start;
            let shifts = |wanted: &dyn Fn(Var) -> Value| {
                let shift = |(var, &from)| self.shift(var, from, wanted(var)).filter(|_| is_constrained(var));
                start.values.iter().enumerate().map(shift).collect_vec()
            };
            if is_one_assignment {
                goals.push(shifts(&|var| region.allowed[var][0]));
                continue;
            }
            RegionStates::new(&region, start, is_constrained)?.for_each(step_limit, |state| {
                if goals.len() >= MAX_GOALS {
                    return Err(Unfinished::TooLarge);
                }
                goals.push(shifts(&|var| state.values[var]));
                Ok(())
            })?;
        }
        goals.sort_by_cached_key(|goal| goal.iter().map(Option::is_some).collect_vec());
        Ok(if goals.is_empty() { None } else { Some(goals) })
    }
}
