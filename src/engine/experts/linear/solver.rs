//! The solver for linear puzzles. It needs no search of states, so it answers in one turn.
//!
//! It solves the equations of each goal and keeps the solution of least weight, or proves that there is none. If that
//! solution is not proved to be the cheapest and the puzzle is small, the answer is provisional, and a search may go
//! on.

use super::minimum_weight::minimise_weight;
use super::replay::moves_for;
use super::weights::Weights;
use crate::engine::analysis::Finding;
use crate::engine::analysis::linear_system::{LinearPuzzle, System, TOPIC, Vector, detect, refute};
use crate::engine::analysis::sums::{StepLimit, Unfinished};
use crate::engine::budget::{Budget, Limit};
use crate::engine::facts::{Facts, needs_exact};
use crate::engine::proof::Proof;
use crate::engine::search::Meter;
use crate::engine::solver::label::Label;
use crate::engine::solver::method::{Decline, Method, Offer, Role, Solver, Turn};
use crate::engine::solver::{Answer, EarlyExit, Options, Outcome, Request, Solution, Strategy, Watcher};
use crate::engine::task::views::Exact;
use crate::language::error::Problem;

/// The steps allowed for searching null spaces, over all goals: a few seconds' worth.
const STEPS_FOR_LOWEST: usize = 1 << 30;

pub struct Elimination;

impl Method for Elimination {
    fn name(&self) -> &'static str {
        "Elimination"
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        let Request { facts, options, .. } = request;
        let is_auto = options.strategy == Strategy::Auto;
        let (exact, linear) = match structure(facts) {
            Ok(structure) => structure,
            Err(_) if is_auto => return Err("the moves were not shown to commute and add constants".into()),
            Err(why) => return Err(does_not_apply(options.strategy, why).into()),
        };
        let could_search = is_auto && facts.most_states() <= options.effort.searchable_states;
        let role = if could_search { Role::Probe } else { Role::Final };
        let reason = "the moves commute and add constants, so elimination needs no search";
        Ok(Offer::new(role, reason, LinearSolver { request, exact, linear: Some(linear), could_search }))
    }
}

/// The puzzle as a linear one, or a finding that says why it is not known to be one.
pub fn structure<'a>(facts: &'a Facts) -> Result<(&'a Exact, LinearPuzzle), Finding> {
    let exact = facts.exact().map_err(|_| needs_exact(TOPIC))?;
    Ok((exact, detect(exact)?))
}

fn does_not_apply(strategy: Strategy, why: Finding) -> Problem {
    Problem::new(format!("`{}` does not apply to this puzzle. {}", strategy.name(), why.text))
        .hint("leave out `--strategy`, and a method that fits is chosen")
}

struct LinearSolver<'a> {
    request: &'a Request<'a>,
    exact: &'a Exact,
    /// `None` once the equations have been solved.
    linear: Option<LinearPuzzle>,
    /// A search may prove what the equations leave open.
    could_search: bool,
}

impl Solver for LinearSolver<'_> {
    fn label(&self) -> Label {
        let chases = self.request.options.strategy == Strategy::Chase;
        Label { strategy: if chases { Strategy::Chase } else { Strategy::Linear }, heuristic: None }
    }

    fn turn(&mut self, meter: &mut Meter, _: &mut Option<Watcher>) -> Result<Turn, EarlyExit> {
        let options = self.request.options;
        let linear = self.linear.take().ok_or(Limit::Incomplete)?;
        let answer = match options.strategy {
            Strategy::Chase => chase(self.exact, &linear, options, &meter.budget)?
                .map_err(|why| does_not_apply(Strategy::Chase, why))?,
            _ => eliminate(self.exact, &linear, options, &meter.budget)?,
        };
        Ok(if self.could_search && answer.is_open() && !options.any {
            Turn::Provisional(answer)
        } else {
            Turn::Final(answer)
        })
    }
}

/// The best solution over all goals.
struct Best {
    presses: Vector,
    is_lowest: bool,
    /// The dimension of the largest null space among the goals.
    nullity: usize,
}

/// The limit to report for unfinished work. Steps are not capped here, so only memory can make it too large.
fn limit(why: Unfinished) -> Limit {
    match why {
        Unfinished::TooLarge => Limit::Memory,
        Unfinished::Limit(limit) => limit,
    }
}

/// Solves the equations, and searches their null space for the cheapest solution.
fn eliminate(
    exact: &Exact,
    linear: &LinearPuzzle,
    options: &Options,
    budget: &Budget,
) -> Result<Answer, Limit> {
    let solution = |best: &Best, weights| {
        let (moves, cost) = moves_for(linear, exact, &best.presses, weights);
        Solution { optimal: best.is_lowest || moves.is_empty(), moves, cost }
    };
    let weights = Weights::new(linear, options.fewest_moves);
    let Some(best) = cheapest(linear, &weights, options.any, budget).map_err(limit)? else {
        return prove_unsolvable(exact, linear, budget);
    };
    let mut found = solution(&best, &weights);
    let mut notes = vec![note(&best, options)];
    if is_too_long(&found, budget) {
        let by_length = Weights::new(linear, true);
        let shortest = if weights.is_by_length() && !options.any {
            best
        } else {
            cheapest(linear, &by_length, false, budget).map_err(limit)?.unwrap_or(best)
        };
        found = Solution {
            optimal: weights.is_by_length() && shortest.is_lowest,
            ..solution(&shortest, &by_length)
        };
        if is_too_long(&found, budget) {
            return Err(if shortest.is_lowest { Limit::Depth } else { Limit::Incomplete });
        }
        notes = vec![
            "The first solution of the equations was too long, so this one was chosen for its length.".into(),
        ];
    }
    Ok(Answer { notes, ..Answer::new(Outcome::Solved(found)) })
}

fn is_too_long(solution: &Solution, budget: &Budget) -> bool {
    budget.limits.max_depth.is_some_and(|depth| solution.moves.len() > depth)
}

/// The solution of least weight over all goals, or the first one if `any` is set. `None` if no goal can be reached.
fn cheapest(
    linear: &LinearPuzzle,
    weights: &Weights,
    any: bool,
    budget: &Budget,
) -> Result<Option<Best>, Unfinished> {
    let solving = &mut StepLimit::new(usize::MAX, Some(budget));
    let searching = &mut StepLimit::new(STEPS_FOR_LOWEST, Some(budget));
    let mut best: Option<Vector> = None;
    let mut is_lowest = true;
    let mut nullity = 0;
    'goals: for goals in linear.goals_by_system() {
        let system = System::new(linear, &goals[0], budget, solving)?;
        let mut solutions = goals.iter().filter_map(|goal| system.solve(goal)).peekable();
        if solutions.peek().is_none() {
            continue;
        }
        nullity = nullity.max(system.nullity());
        if any {
            best = solutions.next();
            is_lowest = nullity == 0 && linear.goals.len() == 1;
            break;
        }
        let (null_space, _memory) = system.null_space(solving)?;
        for mut presses in solutions {
            let outcome = minimise_weight(&mut presses, &null_space, weights, searching);
            if best.as_ref().is_none_or(|best| weights.total(&presses) < weights.total(best)) {
                best = Some(presses);
            }
            is_lowest &= matches!(outcome, Ok(true));
            match outcome {
                // If time runs out, the best solution so far is still the answer.
                Err(Unfinished::Limit(Limit::Time)) => break 'goals,
                outcome => outcome?,
            };
        }
    }
    Ok(best.map(|presses| Best { presses, is_lowest, nullity }))
}

fn note(best: &Best, options: &Options) -> String {
    let Best { is_lowest, nullity, .. } = best;
    match (is_lowest, nullity) {
        (true, 0) => "The equations have just one solution for a goal, so nothing cheaper exists.".into(),
        (true, _) => format!(
            "The null space has dimension {nullity}, and none of its combinations gives anything cheaper."
        ),
        (false, _) if options.any => {
            "This is the first solution of the equations; a cheaper one may exist.".into()
        }
        (false, _) => format!(
            "The null space has dimension {nullity}, which is too large to search in full. This is the best solution \
             that was found."
        ),
    }
}

fn prove_unsolvable(exact: &Exact, linear: &LinearPuzzle, budget: &Budget) -> Result<Answer, Limit> {
    let reason =
        refute(linear, exact, budget, &mut StepLimit::new(usize::MAX, Some(budget))).map_err(limit)?;
    Ok(Answer::new(Outcome::Unsolvable(Proof(reason.ok_or(Limit::Incomplete)?))))
}

/// Chases the lights down the board, looks the bottom row up in a table, presses the top row and
/// chases again. It takes the first goal that can be reached.
fn chase(
    exact: &Exact,
    linear: &LinearPuzzle,
    options: &Options,
    budget: &Budget,
) -> Result<Result<Answer, Finding>, Limit> {
    let mut first_table = None;
    for goals in linear.goals_by_system() {
        let system = System::new(linear, &goals[0], budget, &mut StepLimit::new(usize::MAX, Some(budget)))
            .map_err(limit)?;
        let table = match system.chase_table(&exact.model) {
            Ok(table) => table,
            Err(finding) => return Ok(Err(finding)),
        };
        let Some(presses) = goals.iter().find_map(|goal| system.solve_by_table(goal)) else {
            first_table.get_or_insert(table);
            continue;
        };
        let (moves, cost) = moves_for(linear, exact, &presses, &Weights::new(linear, options.fewest_moves));
        let optimal = moves.is_empty() || (system.nullity() == 0 && linear.goals.len() == 1);
        let solution = Solution { moves, cost, optimal };
        if is_too_long(&solution, budget) {
            return Err(if optimal { Limit::Depth } else { Limit::Incomplete });
        }
        let note = if optimal {
            "The presses of both chases are added up and repeats cancelled. No other set of presses works."
        } else {
            "The presses of both chases are added up and repeats cancelled. The linear strategy may need fewer."
        };
        let answer = Answer::new(Outcome::Solved(solution));
        return Ok(Ok(Answer { notes: vec![note.into()], chase: Some(table), ..answer }));
    }
    Ok(Ok(Answer { chase: first_table, ..prove_unsolvable(exact, linear, budget)? }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::analysis::soundness::{budget, holds_on_at_least};
    use crate::engine::proof::Verdict;

    #[test]
    fn elimination_and_chasing_agree_with_the_search() {
        holds_on_at_least(80, |graph| {
            let (model, Some(exact)) = (&graph.model, &graph.exact) else { return false };
            let Ok(linear) = detect(exact) else { return false };
            let [cheapest, shortest, any] = [(false, false), (true, false), (false, true)]
                .map(|(fewest_moves, any)| Options { fewest_moves, any, ..Options::default() })
                .map(|options| eliminate(exact, &linear, &options, &budget()).unwrap().outcome);
            let chased = chase(exact, &linear, &Options::default(), &budget()).unwrap();
            for outcome in [cheapest.clone(), any].into_iter().chain(chased.map(|answer| answer.outcome)) {
                match outcome {
                    Outcome::Solved(solution) => {
                        assert_eq!(graph.replay(&solution.moves), solution.cost, "{graph}");
                        assert!(!solution.optimal || Some(solution.cost) == graph.least_cost(), "{graph}");
                    }
                    Outcome::Unsolvable(proof) => {
                        assert!(graph.goals.is_empty(), "{graph}");
                        assert_eq!(proof.check(model), Verdict::Sound, "{graph}{proof:?}");
                    }
                    Outcome::Stopped(limit) => panic!("{graph}{limit:?}"),
                }
            }
            if let (Outcome::Solved(cheapest), Outcome::Solved(shortest)) = (cheapest, shortest) {
                assert!(cheapest.optimal && shortest.optimal, "{graph}");
                assert_eq!(shortest.moves.len(), graph.depths[graph.goals[0]], "{graph}");
            }
            true
        });
    }
}
