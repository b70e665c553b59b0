//! Recognising a linear puzzle, however its rules were written.

use std::sync::Arc;

use foldhash::HashMap;
use indexmap::IndexMap;
use itertools::Itertools;
use num_integer::Integer;

use super::{Linear, Press, TOPIC, Turns, Way};
use crate::engine::analysis::Finding;
use crate::engine::analysis::sums::{Filling, StepLimit, Unfinished, targets};
use crate::engine::task::views::Relaxed;
use crate::language::checkpoint;
use crate::language::model::{Condition, Cost, Model, Move, MoveId, Source, Value, Var, next_in_cycle};

/// So that two turns add up within a byte.
const MAX_MODULUS: u64 = 128;

const MAX_GOALS: usize = 1024;

/// The most combinations of values that are tried to show that a press can always be made.
const MAX_CASES: u64 = 4096;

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

pub fn detect(relaxed: &Relaxed) -> Result<Linear, Finding> {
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

fn recognise(relaxed: &Relaxed) -> Result<Linear, Obstacle> {
    let model = &relaxed.model;
    for (id, the_move) in model.moves.iter().enumerate() {
        if the_move.writes.iter().any(|write| matches!(write.source, Source::Copy(_) | Source::Compute(_))) {
            return Err(Obstacle::NotAShift(id));
        } else if the_move.guard != Condition::TRUE {
            return Err(Obstacle::Conditional(id));
        }
    }
    if !model.nevers.is_empty() {
        return Err(Obstacle::Never);
    }
    let modulus = relaxed.domains.iter().try_fold(1, |modulus: u64, domain| {
        Some(domain.size().min(MAX_MODULUS + 1).lcm(&modulus)).filter(|&modulus| modulus <= MAX_MODULUS)
    });
    let modulus = modulus.filter(|&modulus| modulus > 1).ok_or(Obstacle::Modulus)? as u8;
    let mut linear = Linear { modulus, wheels: wheels(relaxed), presses: Vec::new(), goals: Vec::new() };

    // Prices are compared as cost, then length, in one 64-bit number.
    let largest_cost =
        (u64::MAX >> 1) / (model.moves.len() as u64 * u64::from(modulus) + 1).saturating_pow(2);
    let mut alike: IndexMap<(Effect, Cost), Vec<MoveId>, foldhash::fast::RandomState> = IndexMap::default();
    for (id, the_move) in model.moves.iter().enumerate() {
        let cost = the_move.cost.as_number().and_then(|cost| Cost::try_from(cost).ok());
        checkpoint::spend(8 + the_move.writes.len());
        let cost = cost.filter(|&cost| cost < largest_cost).ok_or(Obstacle::Costs)?;
        let effect = linear.effect(relaxed, the_move).ok_or(Obstacle::NotAShift(id))?;
        alike.entry((effect, cost)).or_default().push(id);
    }
    alike.retain(|(effect, _), _| !effect.is_empty());
    if let Some(cases) = alike.values().find(|cases| !cover_every_state(relaxed, cases)) {
        return Err(Obstacle::Conditional(cases[0]));
    }
    linear.gather(model, alike.into_iter().collect());
    linear.goals = linear.goals(relaxed).ok().flatten().ok_or(Obstacle::Goal)?;
    Ok(linear)
}

/// A `cycle` that goes through all of a cell's symbols sets their order.
fn wheels(relaxed: &Relaxed) -> Vec<Arc<[Value]>> {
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
        .map(|(cycle, all)| cycle.unwrap_or_else(|| all.values().collect()))
        .collect()
}

fn cover_every_state(relaxed: &Relaxed, cases: &[MoveId]) -> bool {
    let tests = || cases.iter().map(|&id| &relaxed.model.moves[id].tests);
    if tests().any(Vec::is_empty) {
        return true;
    }
    let vars = tests().flatten().map(|test| test.var).sorted().dedup().collect_vec();
    let combinations =
        vars.iter().fold(1, |product: u64, &var| product.saturating_mul(relaxed.domains[var].size()));
    combinations <= MAX_CASES
        && vars.iter().map(|&var| relaxed.domains[var].values()).multi_cartesian_product().all(|values| {
            let value = |var| values[vars.partition_point(|&other| other < var)];
            tests().any(|tests| tests.iter().all(|test| test.values.contains(value(test.var))))
        })
}

impl Linear {
    /// How far a wheel turns from one value to another.
    fn turn(&self, var: Var, from: Value, to: Value) -> Option<u8> {
        let wheel = &self.wheels[var];
        let position = |value| wheel.iter().position(|&member| member == value);
        let steps = (position(to)? + wheel.len() - position(from)?) % wheel.len();
        Some((steps * usize::from(self.modulus) / wheel.len()) as u8)
    }

    fn effect(&self, relaxed: &Relaxed, the_move: &Move) -> Option<Effect> {
        let turns = the_move.writes.iter().map(|write| {
            let mut turns = relaxed.allowed(the_move, write.var).map(|old| match &write.source {
                Source::Cycle(cycle) => self.turn(write.var, old, next_in_cycle(cycle, old)),
                Source::Constant(new) => self.turn(write.var, old, *new),
                Source::Copy(_) | Source::Compute(_) => None,
            });
            Some((write.var, turns.all_equal_value().ok()??))
        });
        turns.filter(|turn| !matches!(turn, Some((_, 0)))).collect()
    }

    /// Makes one press of the moves that are multiples of each other, which keeps the null space small.
    fn gather(&mut self, model: &Model, mut moves: Vec<((Effect, Cost), Vec<MoveId>)>) {
        let modulus = self.modulus;
        // An effect of the longest period comes before its multiples.
        moves.sort_by_cached_key(|((effect, _), _)| {
            effect.iter().fold(modulus, |common, turn| common.gcd(&turn.1))
        });
        let mut multiples: HashMap<Effect, (usize, u8)> = HashMap::default();
        for ((effect, cost), cases) in moves {
            let (press, times) = multiples.get(&effect).copied().unwrap_or((self.presses.len(), 1));
            if press == self.presses.len() {
                for times in 1..modulus {
                    let scale = |turn: u8| (u16::from(turn) * u16::from(times) % u16::from(modulus)) as u8;
                    let multiple =
                        effect.iter().map(|&(var, turn)| (var, scale(turn))).filter(|turn| turn.1 != 0);
                    multiples.entry(multiple.collect()).or_insert((press, times));
                }
                self.presses.push(Press { effect, ways: Vec::new() });
            }
            self.presses[press].ways.push(Way { times, cost, cases });
        }
        let place =
            |press: &Press| model.moves[press.ways[0].cases[0]].label.places.first().map(|&(x, y)| (y, x));
        self.presses.sort_by_cached_key(place);
    }

    /// `None` unless the goals are exactly some pictures.
    fn goals(&self, relaxed: &Relaxed) -> Result<Option<Vec<Turns>>, Unfinished> {
        let step_limit =
            &mut StepLimit::new((1 << 21) + 2 * usize::from(self.modulus).max(8) * self.wheels.len(), None);
        let mut goals = Vec::new();
        for target in targets(&relaxed.model, &relaxed.domains, step_limit)? {
            if !target.is_exact {
                return Ok(None);
            }
            let matters = |var: Var| {
                let wheel = self.wheels[var].len();
                target.allowed[var].len() < wheel || target.is_counted(var)
            };
            let is_picture = target.tallies.is_empty()
                && (0..self.wheels.len()).all(|var| !matters(var) || target.allowed[var].len() == 1);
            let start = &relaxed.model.start;
            let turns = |wanted: &dyn Fn(Var) -> Value| {
                let turn = |(var, &from)| self.turn(var, from, wanted(var)).filter(|_| matters(var));
                start.values.iter().enumerate().map(turn).collect_vec()
            };
            if is_picture {
                goals.push(turns(&|var| target.allowed[var][0]));
                continue;
            }
            Filling::new(&target, start, matters)?.for_each(step_limit, |state| {
                if goals.len() >= MAX_GOALS {
                    return Err(Unfinished::TooLarge);
                }
                goals.push(turns(&|var| state.values[var]));
                Ok(())
            })?;
        }
        goals.sort_by_cached_key(|goal| goal.iter().map(Option::is_some).collect_vec());
        Ok(Some(goals).filter(|goals| !goals.is_empty()))
    }
}
