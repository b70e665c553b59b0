//! What `auto` would do. It asks the same plan, and runs the same probes, as solving does.

use serde::Serialize;

use super::findings::findings;
use super::plan::Plan;
use super::schedule::Portfolio;
use crate::engine::analysis::Finding;
use crate::engine::budget::Limit;
use crate::engine::proof::Proof;
use crate::engine::search::Work;
use crate::engine::solver::label::Label;
use crate::engine::solver::method::Role;
use crate::engine::solver::{EarlyExit, Outcome, Request, Strategy};
use crate::engine::task::Obstacle;

/// What the analyses found in the rules, and the methods that `auto` takes.
#[derive(Clone, Debug, Default)]
pub struct Explanation {
    /// Set, with all else empty, if the analyses met a limit.
    pub stopped: Option<Limit>,
    pub findings: Vec<Finding>,
    /// Set when an analysis refutes the start.
    pub proof: Option<Proof>,
    /// In the order in which they begin.
    pub plan: Vec<PlanStep>,
    /// Each method that declined, with its reason.
    pub declined: Vec<(&'static str, String)>,
    /// The one that is likeliest to give the answer, such as "idastar with pdb", and why.
    pub method: String,
    pub reason: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct PlanStep {
    pub strategy: Strategy,
    pub heuristic: Option<String>,
    pub reason: String,
    #[serde(skip)]
    role: Role,
}

impl Explanation {
    pub fn stopped(limit: Limit) -> Self {
        Self { stopped: Some(limit), ..Self::default() }
    }
}

impl PlanStep {
    /// Such as "idastar with pdb".
    pub fn method(&self) -> String {
        match self.strategy {
            Strategy::Auto => "a proof".to_owned(),
            strategy => Label { strategy, heuristic: self.heuristic.clone() }.to_string(),
        }
    }
}

pub fn explain(request: &Request) -> Result<Explanation, EarlyExit> {
    let mut explanation = Explanation::default();
    let is_lifted = request.facts.compiled.moves.is_lifted();
    let mut plan = Plan::new(request, false);
    let mut portfolio = Portfolio::new(request);
    let mut is_settled = false;
    while !is_settled && let Some(offer) = plan.next_offer(Work::MAX)? {
        let Label { strategy, heuristic } = offer.solver.label();
        let mut step = PlanStep { strategy, heuristic, reason: offer.reason.to_owned(), role: offer.role };
        if (offer.role == Role::Probe || strategy == Strategy::Auto)
            && let Some(answer) = portfolio.admit(offer, &mut None)?
        {
            is_settled = true;
            if portfolio.meter.stats.visited > 0 && strategy != Strategy::Auto && !is_lifted {
                step.reason = format!(
                    "the puzzle is small: that search ends after visiting {} states",
                    portfolio.meter.stats.visited
                );
            }
            if let Outcome::Unsolvable(proof) = answer.outcome {
                explanation.proof = Some(proof).filter(|proof| !proof.needs_search());
            }
        }
        explanation.plan.push(step);
    }
    // The analyses need the moves written out, which a search on bit planes alone never does.
    if !is_lifted || explanation.plan.len() > 1 {
        explanation.findings = findings(request)?;
    }
    let describe = |(method, obstacle): (_, Obstacle)| (method, obstacle.describe(request.facts.compiled));
    explanation.declined = plan.declined.into_iter().map(describe).collect();
    (explanation.method, explanation.reason) = headline(&explanation.plan, request.options.any);
    Ok(explanation)
}

fn headline(plan: &[PlanStep], any: bool) -> (String, String) {
    let with_role =
        |roles: &[Role]| plan.iter().filter(|step| roles.contains(&step.role)).collect::<Vec<_>>();
    let satisficing = if any { with_role(&[Role::Satisficing, Role::Constructive]) } else { Vec::new() };
    let optimal = with_role(&[Role::Optimal, Role::Baseline]);
    let likeliest =
        satisficing.first().copied().or(with_role(&[Role::Expert, Role::Preferred]).first().copied());
    match (likeliest, &optimal[..]) {
        (None, [_, _, ..]) => (
            format!("a race between {}", itertools::join(optimal.iter().map(|step| step.method()), ", ")),
            "no structure settles it, so they take turns, and the one that has ruled out the highest cost gets most time".to_owned(),
        ),
        _ => likeliest.or(optimal.first().copied()).or(plan.last()).map(|step| (step.method(), step.reason.clone())).unwrap_or_default(),
    }
}
