//! Linear puzzles, solved without a search.

use super::{Linear, Prices, System, TOPIC, Vector, detect, lighten};
use crate::engine::analysis::Finding;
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
        Ok(Offer::new(role, reason, Equations { request, exact, linear: Some(linear), could_search }))
    }
}

pub fn structure<'a>(facts: &'a Facts) -> Result<(&'a Exact, Linear), Finding> {
    let exact = facts.exact.as_ref().ok_or_else(|| needs_exact(TOPIC))?;
    Ok((exact, detect(exact)?))
}

fn does_not_apply(strategy: Strategy, why: Finding) -> Problem {
    Problem::new(format!("`{}` does not apply to this puzzle. {}", strategy.name(), why.text))
        .hint("leave out `--strategy`, and a method that fits is chosen")
}

struct Equations<'a> {
    request: &'a Request<'a>,
    exact: &'a Exact,
    /// Until they are solved.
    linear: Option<Linear>,
    /// A search may prove what the equations leave open.
    could_search: bool,
}

impl Solver for Equations<'_> {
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
    /// Of the largest null space met.
    nullity: usize,
}

fn limit(why: Unfinished) -> Limit {
    match why {
        Unfinished::TooLarge => Limit::Memory,
        Unfinished::Limit(limit) => limit,
    }
}

/// Solves the equations, and searches their null space for the cheapest solution.
fn eliminate(exact: &Exact, linear: &Linear, options: &Options, budget: &Budget) -> Result<Answer, Limit> {
    let solution = |best: &Best, prices| {
        let (moves, cost) = linear.moves(exact, &best.presses, prices);
        Solution { optimal: best.is_lowest || moves.is_empty(), moves, cost }
    };
    let prices = Prices::new(linear, options.fewest_moves);
    let Some(best) = cheapest(linear, &prices, options.any, budget).map_err(limit)? else {
        return refusal(exact, linear, budget);
    };
    let mut found = solution(&best, &prices);
    let mut notes = vec![note(&best, options)];
    if is_too_long(&found, budget) {
        let by_length = Prices::new(linear, true);
        let shortest = if prices.is_by_length() && !options.any {
            best
        } else {
            cheapest(linear, &by_length, false, budget).map_err(limit)?.unwrap_or(best)
        };
        found = Solution {
            optimal: prices.is_by_length() && shortest.is_lowest,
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

/// `None` if no goal can be reached.
fn cheapest(
    linear: &Linear,
    prices: &Prices,
    any: bool,
    budget: &Budget,
) -> Result<Option<Best>, Unfinished> {
    let solving = &mut StepLimit::new(usize::MAX, Some(budget));
    let searching = &mut StepLimit::new(STEPS_FOR_LOWEST, Some(budget));
    let (mut best, mut is_lowest, mut nullity) = (None::<Vector>, true, 0);
    'goals: for goals in linear.alike_goals() {
        let system = System::new(linear, &goals[0], budget, solving)?;
        let mut solutions = goals.iter().filter_map(|goal| system.solve(goal)).peekable();
        if solutions.peek().is_none() {
            continue;
        }
        nullity = nullity.max(system.nullity());
        if any {
            (best, is_lowest) = (solutions.next(), nullity == 0 && linear.goals.len() == 1);
            break;
        }
        let (null_space, _memory) = system.null_space(solving)?;
        for mut presses in solutions {
            let outcome = lighten(&mut presses, &null_space, prices, searching);
            best = best.into_iter().chain([presses]).min_by_key(|presses| prices.total(presses));
            is_lowest &= matches!(outcome, Ok(true));
            match outcome {
                // A solution in hand is worth more than the news that time ran out.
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

fn refusal(exact: &Exact, linear: &Linear, budget: &Budget) -> Result<Answer, Limit> {
    let reason =
        linear.refute(exact, budget, &mut StepLimit::new(usize::MAX, Some(budget))).map_err(limit)?;
    Ok(Answer::new(Outcome::Unsolvable(Proof(reason.ok_or(Limit::Incomplete)?))))
}

/// Chases the lights down the board, looks the bottom row up in a table, presses the top row and
/// chases again. It takes the first goal that can be reached.
fn chase(
    exact: &Exact,
    linear: &Linear,
    options: &Options,
    budget: &Budget,
) -> Result<Result<Answer, Finding>, Limit> {
    let mut first_table = None;
    for goals in linear.alike_goals() {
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
        let (moves, cost) = linear.moves(exact, &presses, &Prices::new(linear, options.fewest_moves));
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
    Ok(Ok(Answer { chase: first_table, ..refusal(exact, linear, budget)? }))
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
