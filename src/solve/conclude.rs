//! From the end of a method to an answer, with every claim checked on the plain model.

use foldhash::HashSet;

use super::task::{Failure, Setback, Task, disagreement};
use super::textbook::Attempt;
use super::{Answer, Outcome, Solution};
use crate::checkpoint;
use crate::model::{Culprit, Fault, Mishap};
use crate::packed::Wide;
use crate::proof::{Proof, Verdict};
use crate::search::{Ending, Guarantee, Meter};

/// The states that are always worth visiting to learn which rules never fire.
const IDLE_RULE_EFFORT: u64 = 5000;

impl Task<'_> {
    pub fn answer_from(&self, attempt: Attempt, meter: &Meter) -> Result<Answer, Setback> {
        let Attempt { strategy, heuristic, ending, lower_bound, mut notes } = attempt;
        let outcome = match ending {
            Ok(Ending::Exhausted) => Outcome::Unsolvable(Proof::exhausted()),
            Ok(Ending::Found(moves, guarantee)) => {
                let even_costs = self.simple.uniform_cost().is_some();
                if guarantee == Guarantee::FewestMoves && !even_costs {
                    notes.push("It has the fewest moves, but moves differ in cost.".to_owned());
                }
                let optimal =
                    guarantee == Guarantee::LeastCost || (guarantee == Guarantee::FewestMoves && even_costs);
                Outcome::Solved(Solution {
                    moves: moves.into_iter().map(|id| self.simple.origins[id]).collect(),
                    cost: 0,
                    optimal,
                })
            }
            Err(halt) => {
                notes
                    .extend((lower_bound > 0).then(|| format!("No solution costs less than {lower_bound}.")));
                Outcome::Stopped(self.account_for(halt.into()).map_err(Setback::Failure)?)
            }
        };
        Ok(Answer {
            heuristic,
            notes,
            stats: meter.stats,
            iterations: meter.iterations.clone(),
            ..Answer::new(outcome, strategy)
        })
    }

    /// An answer that needs no more search, unless the checker rejects the proof.
    pub fn refuted(&self, proof: Option<Proof>, meter: &Meter) -> Option<Answer> {
        let proof = proof.filter(|proof| matches!(proof.check(self.compiled), Verdict::Sound))?;
        Some(Answer { stats: meter.stats, ..Answer::new(Outcome::Unsolvable(proof), self.options.strategy) })
    }

    /// Replays a solution, checks a proof, and fills in what only the whole run knows.
    pub fn confirm(&self, mut answer: Answer) -> Result<Answer, Failure> {
        match &mut answer.outcome {
            Outcome::Solved(solution) => self.replay(solution)?,
            Outcome::Unsolvable(proof) => {
                if let Verdict::Unsound(why) = proof.check(self.compiled) {
                    return Err(disagreement(&format!("a proof that does not hold: {why}")));
                }
                let effort =
                    answer.stats.visited.saturating_mul(2).clamp(IDLE_RULE_EFFORT, 100 * IDLE_RULE_EFFORT);
                answer.idle_rules =
                    checkpoint::within(&self.budget, || self.idle_rules(effort)).unwrap_or_default();
            }
            Outcome::Stopped(_) => {}
        }
        answer.stats.seconds = self.budget.elapsed().as_secs_f64();
        Ok(answer)
    }

    fn replay(&self, solution: &mut Solution) -> Result<(), Failure> {
        let (mut state, mut total) = (self.compiled.start.clone(), 0_u64);
        for &id in &solution.moves {
            let step = self.compiled.advance(&mut state, id).map_err(Failure::Mishap)?;
            let cost = step.ok_or_else(|| disagreement("a move that the rules do not allow"))?;
            let overflow = || {
                Failure::Mishap(Mishap {
                    fault: Fault::Overflow,
                    culprit: Culprit::Move(id),
                    state: state.clone(),
                })
            };
            total =
                total.checked_add(cost).filter(|&total| i64::try_from(total).is_ok()).ok_or_else(overflow)?;
        }
        if !self.compiled.is_goal(&state).map_err(Failure::Mishap)? {
            return Err(disagreement("a path that ends at no goal"));
        }
        solution.cost = total;
        solution.optimal |= if self.options.fewest_moves { solution.moves.is_empty() } else { total == 0 };
        Ok(())
    }

    /// The rules that fire in no reachable state. Past `effort` states, only those with no possible move.
    fn idle_rules(&self, effort: u64) -> Vec<usize> {
        let mut possible = vec![false; self.compiled.rules.len()];
        self.simple.model.moves.iter().for_each(|the_move| possible[the_move.label.rule] = true);
        let mut fired = vec![false; possible.len()];
        let start: Wide = self.layout.pack(&self.compiled.start);
        let (mut seen, mut stack) = (HashSet::from_iter([start.clone()]), vec![start]);
        let mut memory = self.budget.empty_lease();
        while let Some(state) = stack.pop() {
            let listed = self.machine().successors(&state, |id, _, next| {
                fired[self.simple.model.moves[id].label.rule] = true;
                if seen.insert(next.clone()) {
                    stack.push(next);
                }
            });
            let affordable = seen.len() as u64 <= effort
                && memory.cover(seen.len() * (16 * self.layout.words + 128)).is_ok();
            if fired == possible || listed.is_err() || !affordable || self.budget.check().is_err() {
                fired = possible;
                break;
            }
        }
        (0..fired.len()).filter(|&rule| !fired[rule]).collect()
    }
}
