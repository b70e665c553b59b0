//! Checking every claim on the plain model, before it is reported.
//!
//! A solution is replayed move by move, and a proof goes through the independent checker. A failure here is a bug in the
//! engine, and is reported as one.

use crate::engine::experts::sat;
use crate::engine::facts::Facts;
use crate::engine::proof::Verdict;
use crate::engine::search::{Space, Walk};
use crate::engine::solver::Strategy;
use crate::engine::solver::request::disagreement;
use crate::engine::solver::spaces::PackedSpace;
use crate::engine::solver::{Answer, Outcome, Request, Solution, SolveError};
use crate::engine::successors::WideState;
use crate::language::model::{Culprit, EvaluationError, Fault, Playthrough};

/// Checks a proof, and notes the rules that never fire. The search behind it visited so many states.
pub fn confirm(request: &Request, mut answer: Answer, visited: u64) -> Result<Answer, SolveError> {
    let facts = &request.facts;
    if let Outcome::Unsolvable(proof) = &mut answer.outcome {
        // A better proof and the idle rules would not repay grounding a lifted puzzle.
        let is_ground = !facts.compiled.moves.is_lifted();
        if is_ground
            && request.options.strategy == Strategy::Auto
            && request.prune.sat
            && let Some(better) = sat::better_proof(request, proof)
        {
            *proof = better;
        }
        if let Verdict::Unsound(why) = proof.check(facts.compiled) {
            return Err(disagreement(&format!("a proof that does not hold: {why}")));
        }
        let [least, most] = request.options.effort.idle_rules;
        // The states of a large puzzle that SAT has refuted are far too many, and slow to list.
        let effort =
            if answer.strategy == Strategy::Sat { 0 } else { visited.saturating_mul(2).clamp(least, most) };
        if is_ground {
            answer.idle_rules = facts.budget.enforce(|| idle_rules(facts, effort)).unwrap_or_default();
        }
    }
    Ok(answer)
}

/// Makes the moves on the plain model, and notes what they cost.
pub fn replay(request: &Request, solution: &mut Solution) -> Result<(), SolveError> {
    let model = request.facts.compiled;
    let mut play = Playthrough::new(model, model.start.clone());
    let mut total = 0_u64;
    for &id in &solution.moves {
        let step = play.advance(id).map_err(SolveError::Evaluation)?;
        let cost = step.ok_or_else(|| disagreement("a move that the rules do not allow"))?;
        let overflow = || {
            SolveError::Evaluation(EvaluationError {
                fault: Fault::Overflow,
                culprit: Culprit::Move(id),
                state: play.state().clone(),
            })
        };
        total = total.checked_add(cost).filter(|&total| i64::try_from(total).is_ok()).ok_or_else(overflow)?;
    }
    if !model.is_goal(play.state()).map_err(SolveError::Evaluation)? {
        return Err(disagreement("a path that ends at no goal"));
    }
    solution.cost = total;
    solution.optimal |= request.measure(solution) == 0;
    Ok(())
}

/// The rules that fire in no reachable state. Past `effort` states, only those with no possible move.
fn idle_rules(facts: &Facts, effort: u64) -> Vec<usize> {
    let rule_of = |id| facts.compiled.moves[facts.origin(id)].label.rule;
    let mut possible = vec![false; facts.compiled.rules.len()];
    for id in 0..facts.move_count() {
        possible[rule_of(id)] = true;
    }
    let fired = || {
        let space = PackedSpace::<WideState>::plain(facts);
        let successors = |state: &WideState, edges: &mut _| space.successors(state, edges);
        let mut walk = Walk::new([space.start()], &successors, &facts.budget).ok()?;
        let mut fired = vec![false; possible.len()];
        while walk.step(&mut |edge, _| fired[rule_of(edge.by)] = true).ok()? {
            if fired == possible || walk.states.len() as u64 > effort {
                return None;
            }
        }
        Some(fired)
    };
    let fired = if effort == 0 { None } else { fired() };
    (0..possible.len()).filter(|&rule| !fired.as_ref().unwrap_or(&possible)[rule]).collect()
}
