//! Weights whose total no move raises. A state that weighs less than every goal is dead.

mod program;

use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::Finding;
use super::invariants::possible_goals;
use super::sums::{Columns, Grain, Row, StepLimit, Target, Unfinished, or_step_aside, targets};
use crate::engine::budget::{Budget, Limit};
use crate::engine::proof::{Proof, Reason};
use crate::engine::task::domains::Domain;
use crate::engine::task::views::Relaxed;
use crate::language::error::plural;
use crate::language::model::{Model, State};
use program::{Program, Weighing};

/// The steps allowed in all: some tens of milliseconds' worth.
const STEPS: usize = 1 << 23;

const MAX_FUNCTIONS: usize = 4;
const MAX_SAMPLES: usize = 512;

/// How many samples get a linear program of their own, and how many if none of them is found dead.
const MAX_TRIES: usize = 24;
const PATIENCE: usize = 8;

/// A function is tested on every state of the search, so it must rule out one in so many.
const WORTHWHILE: usize = 25;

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
    let found = or_step_aside(search(relaxed, true, budget))?;
    Ok(found.unwrap_or_else(|| Pagodas::none("The puzzle is too large for the linear program to pay.")))
}

/// The proof alone, which takes much less time.
pub fn refute(relaxed: &Relaxed, budget: &Budget) -> Result<Option<Proof>, Limit> {
    Ok(or_step_aside(search(relaxed, false, budget))?.and_then(|found| found.proof))
}

fn search(relaxed: &Relaxed, is_for_pruning: bool, budget: &Budget) -> Result<Pagodas, Unfinished> {
    let model = &relaxed.model;
    let columns = Columns::new(relaxed, Grain::Cell);
    let step_limit = &mut StepLimit::new(STEPS, Some(budget));
    let Some(program) = Program::new(&columns, step_limit)? else {
        let why = "With conditions left aside, the moves' changes cancel out, so such weights would only be invariants.";
        return Ok(Pagodas::none(why));
    };
    let mut goals = targets(model, &relaxed.domains, step_limit)?;
    if goals.is_empty() {
        return Ok(Pagodas::none("No goal can be met."));
    }
    if let Some(Weighing { weights, .. }) = program.plainest_against(&model.start, &goals, step_limit)? {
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
        goals = states.iter().map(Target::of_state).collect();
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
    let functions = chosen.iter().map(|weighing| tabulate(&columns, weighing)).collect();
    let narrowed_goals = narrowed_goals.filter(|_| !chosen.is_empty());
    Ok(Pagodas { narrowed_goals, ..Pagodas::of(None, functions, text) })
}

/// States from seeded games of random moves, without the openings, in which nothing is lost yet.
fn random_play(model: &Model, step_limit: &mut StepLimit) -> Result<Vec<State>, Unfinished> {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut states = Vec::new();
    let mut game = |step_limit: &mut StepLimit| {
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
    step_limit.attempt(STEPS / 8, |step_limit| (0..64).try_for_each(|_| game(step_limit)))?;
    Ok(states)
}

/// Finds a function against each of some samples that are still alive, and then bends it towards all
/// the samples that weigh least under it.
fn propose(
    program: &Program,
    goals: &[Target],
    samples: &[Row],
    found: &mut Vec<Weighing>,
    step_limit: &mut StepLimit,
) -> Result<(), Unfinished> {
    let mut tries = samples.iter().collect_vec();
    tries.shuffle(&mut ChaCha8Rng::seed_from_u64(0));
    for (tried, sample) in tries.into_iter().take(MAX_TRIES).enumerate() {
        if tried == PATIENCE && found.is_empty() {
            break;
        }
        if found.iter().any(|weighing| weighing.margin(sample) < 0) {
            continue;
        }
        let Some(first) = program.sharpest_against(&[sample], goals, step_limit)? else { continue };
        let lightest = samples.iter().sorted_by_cached_key(|sample| first.margin(sample)).collect_vec();
        let dead = lightest.partition_point(|sample| first.margin(sample) < 0);
        step_limit.spend(4 * samples.iter().map(Row::len).sum::<usize>())?;
        found.push(first);
        found.extend(program.sharpest_against(
            &lightest[..samples.len().min(2 * dead + 2)],
            goals,
            step_limit,
        )?);
    }
    Ok(())
}

/// Takes, again and again, the candidate that rules out most of the samples that are left.
fn choose(candidates: Vec<Weighing>, samples: &[Row]) -> (Vec<Weighing>, usize) {
    let victims = |weighing: Weighing| {
        (samples.iter().positions(|sample| weighing.margin(sample) < 0).collect_vec(), weighing)
    };
    let mut candidates = candidates.into_iter().map(victims).collect_vec();
    let mut chosen = Vec::new();
    let mut ruled_out = 0;
    while let Some(best) = candidates.iter().position_max_by_key(|(victims, _)| victims.len()) {
        let (victims, weighing) = candidates.swap_remove(best);
        if chosen.len() == MAX_FUNCTIONS || victims.len() * WORTHWHILE < samples.len() {
            break;
        }
        for (others, _) in candidates.iter_mut() {
            others.retain(|other| victims.binary_search(other).is_err());
        }
        ruled_out += victims.len();
        chosen.push(weighing);
    }
    (chosen, ruled_out)
}

fn tabulate(columns: &Columns, weighing: &Weighing) -> Pagoda {
    let by_code = |(var, domain): (usize, &Domain)| {
        let weights = || domain.values().map(|value| columns.weight(&weighing.weights, var, value));
        if columns.has_weight(var) && weights().any(|weight| weight != 0) {
            weights().collect()
        } else {
            Vec::new()
        }
    };
    Pagoda {
        weights: columns.relaxed.domains.iter().enumerate().map(by_code).collect(),
        floor: weighing.floor,
    }
}
