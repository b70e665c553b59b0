//! Pagoda functions (Berlekamp, Conway and Guy, 1982): weights on the cells whose total no move raises.
//!
//! A state whose total is below that of every goal is a dead end. If the start is such a state, the function proves
//! that the puzzle has no solution. Otherwise, states are sampled by random play, `program` finds functions that rule
//! out some of them, and the few that rule out most are kept for pruning.
//!
//! The weights come from a linear program, and are then scaled to integers and checked again exactly. Goals that an
//! invariant rules out are left out first, which makes the functions sharper.

mod program;

use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::Finding;
use super::invariants::possible_goals;
use super::sums::{
    Columns, GoalRegion, Granularity, Row, StepLimit, Unfinished, goal_regions, unless_too_large,
};
use crate::engine::budget::{Budget, Limit};
use crate::engine::proof::{Proof, Reason};
use crate::engine::task::domains::Domain;
use crate::engine::task::views::Relaxed;
use crate::language::error::plural;
use crate::language::model::{Model, State};
use program::{PagodaRow, Program};

/// The steps allowed in all: some tens of milliseconds' worth.
const STEPS: usize = 1 << 23;

const MAX_FUNCTIONS: usize = 4;
const MAX_SAMPLES: usize = 512;

/// The number of random games from which samples are taken.
const GAMES: usize = 64;

/// The most samples that get a linear program of their own.
const MAX_TRIES: usize = 24;
/// The search gives up after this many samples if none of them has been ruled out.
const PATIENCE: usize = 8;

/// A function is tested on every state of the search, so it must rule out at least one sample in this many.
const SAMPLES_PER_DEAD_END: usize = 25;

/// No move raises the total, and every reachable goal has at least `floor`: a state below it is dead.
#[derive(Clone, Debug)]
pub struct Pagoda {
    /// By variable, then by `Domain::code`. Empty for a variable without weight.
    pub weights: Vec<Vec<i64>>,
    pub floor: i64,
}

pub struct Pagodas {
    /// Set if the start itself is dead.
    pub proof: Option<Proof>,
    pub functions: Vec<Pagoda>,
    /// The only goal states that the functions allow for, if not all. The start can reach no others.
    pub narrowed_goals: Option<Vec<State>>,
    pub finding: Finding,
}

impl Pagodas {
    fn none(why: &str) -> Self {
        Self::of(None, Vec::new(), why.into())
    }

    fn of(proof: Option<Proof>, functions: Vec<Pagoda>, text: String) -> Self {
        let applies = proof.is_some() || !functions.is_empty();
        let finding = Finding { topic: "Pagoda functions", applies, text };
        Self { proof, functions, narrowed_goals: None, finding }
    }
}

/// A proof that the start is dead, or else a few functions that rule out many states of random play.
pub fn find(relaxed: &Relaxed, budget: &Budget) -> Result<Pagodas, Limit> {
    let found = unless_too_large(search(relaxed, true, budget))?;
    Ok(found.unwrap_or_else(|| Pagodas::none("The puzzle is too large for the linear program to pay.")))
}

/// The proof alone, which takes much less time.
pub fn refute(relaxed: &Relaxed, budget: &Budget) -> Result<Option<Proof>, Limit> {
    Ok(unless_too_large(search(relaxed, false, budget))?.and_then(|found| found.proof))
}

fn search(relaxed: &Relaxed, is_for_pruning: bool, budget: &Budget) -> Result<Pagodas, Unfinished> {
    let model = &relaxed.model;
    let columns = Columns::new(relaxed, Granularity::Cell);
    let step_limit = &mut StepLimit::new(STEPS, Some(budget));
    let Some(program) = Program::new(&columns, step_limit)? else {
        let why = "With conditions left aside, the moves' changes cancel out, so such weights would only be invariants.";
        return Ok(Pagodas::none(why));
    };
    let mut goals = goal_regions(model, &relaxed.domains, step_limit)?;
    if goals.is_empty() {
        return Ok(Pagodas::none("No goal can be met."));
    }
    if let Some(PagodaRow { weights, .. }) = program.simplest_against(&model.start, &goals, step_limit)? {
        let proof = Proof(Reason::Pagoda { sum: columns.state_sum(&weights, 0) });
        let text = "Under some weights that no move raises, the start weighs less than every goal.";
        return Ok(Pagodas::of(Some(proof), Vec::new(), text.into()));
    }
    if !is_for_pruning {
        return Ok(Pagodas::none("None rules out the start."));
    }
    // A function that need not allow for goals which cannot be reached anyway is much sharper.
    let narrowed_goals = possible_goals(relaxed, budget).filter(|states| !states.is_empty());
    if let Some(states) = &narrowed_goals {
        goals = states.iter().map(GoalRegion::of_state).collect();
    }
    let played = random_play(model, step_limit)?;
    let stride = played.len().div_ceil(MAX_SAMPLES).max(1);
    let samples = played.iter().step_by(stride).map(|state| columns.of_state(state)).collect_vec();

    let mut candidates = Vec::new();
    step_limit
        .attempt(usize::MAX, |step_limit| propose(&program, &goals, &samples, &mut candidates, step_limit))?;
    let (chosen, ruled_out) = choose(candidates, &samples);
    let text = match chosen.len() {
        0 => "No weights were found that moves never raise, and that rule out enough states to pay.".into(),
        count => format!(
            "Linear programming found {} that no move raises, under which {}% of a sample of states \
             weigh less than every goal that can be reached.",
            plural(count, "weighting"),
            100 * ruled_out / samples.len()
        ),
    };
    let functions = chosen.iter().map(|function| tabulate(&columns, function)).collect();
    let narrowed_goals = narrowed_goals.filter(|_| !chosen.is_empty());
    Ok(Pagodas { narrowed_goals, ..Pagodas::of(None, functions, text) })
}

/// States from the middle of seeded games of random moves. The openings are left out, since few of them are dead
/// ends.
fn random_play(model: &Model, step_limit: &mut StepLimit) -> Result<Vec<State>, Unfinished> {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut states = Vec::new();
    let mut play_game = |step_limit: &mut StepLimit| -> Result<(), Unfinished> {
        let mut game = vec![model.start.clone()];
        while game.len() < 4 * model.var_count() {
            step_limit.spend(2 * model.moves.len() + 8 * model.var_count())?;
            let successors = model.successors(&game[game.len() - 1]).unwrap_or_default();
            let Some((_, next, _)) = successors.choose(&mut random) else { break };
            game.push(next.clone());
        }
        states.extend(game.drain(game.len() / 3..=game.len() * 3 / 4));
        Ok(())
    };
    step_limit.attempt(STEPS / 8, |step_limit| {
        for _ in 0..GAMES {
            play_game(step_limit)?;
        }
        Ok(())
    })?;
    Ok(states)
}

/// Finds a function against each of some samples that are not yet ruled out. For each, it finds a second function
/// against all the samples that weigh least under the first, which often rules out more.
fn propose(
    program: &Program,
    goals: &[GoalRegion],
    samples: &[Row],
    found: &mut Vec<PagodaRow>,
    step_limit: &mut StepLimit,
) -> Result<(), Unfinished> {
    let mut tries = samples.iter().collect_vec();
    tries.shuffle(&mut ChaCha8Rng::seed_from_u64(0));
    for (tried, sample) in tries.into_iter().take(MAX_TRIES).enumerate() {
        if tried == PATIENCE && found.is_empty() {
            break;
        }
        if found.iter().any(|function| function.margin(sample) < 0) {
            continue;
        }
        let Some(first) = program.strongest_against(&[sample], goals, step_limit)? else { continue };
        let lightest = samples.iter().sorted_by_cached_key(|sample| first.margin(sample)).collect_vec();
        let dead = lightest.partition_point(|sample| first.margin(sample) < 0);
        step_limit.spend(4 * samples.iter().map(Row::len).sum::<usize>())?;
        found.push(first);
        found.extend(program.strongest_against(
            &lightest[..samples.len().min(2 * dead + 2)],
            goals,
            step_limit,
        )?);
    }
    Ok(())
}

/// Greedy set cover: repeatedly takes the candidate that rules out most of the remaining samples. Returns the chosen
/// functions, and how many samples they rule out.
fn choose(candidates: Vec<PagodaRow>, samples: &[Row]) -> (Vec<PagodaRow>, usize) {
    let with_dead_samples = |function: PagodaRow| {
        (samples.iter().positions(|sample| function.margin(sample) < 0).collect_vec(), function)
    };
    let mut candidates = candidates.into_iter().map(with_dead_samples).collect_vec();
    let mut chosen = Vec::new();
    let mut ruled_out = 0;
    while let Some(best) = candidates.iter().position_max_by_key(|(dead_samples, _)| dead_samples.len()) {
        let (dead_samples, function) = candidates.swap_remove(best);
        if chosen.len() == MAX_FUNCTIONS || dead_samples.len() * SAMPLES_PER_DEAD_END < samples.len() {
            break;
        }
        for (others, _) in candidates.iter_mut() {
            others.retain(|other| dead_samples.binary_search(other).is_err());
        }
        ruled_out += dead_samples.len();
        chosen.push(function);
    }
    (chosen, ruled_out)
}

/// The function as a table of weights by variable and value.
fn tabulate(columns: &Columns, function: &PagodaRow) -> Pagoda {
    let by_code = |(var, domain): (usize, &Domain)| {
        let weights = || domain.values().map(|value| columns.weight(&function.weights, var, value));
        if columns.has_weight(var) && weights().any(|weight| weight != 0) {
            weights().collect()
        } else {
            Vec::new()
        }
    };
    Pagoda {
        weights: columns.relaxed.domains.iter().enumerate().map(by_code).collect(),
        floor: function.floor,
    }
}
