//! Proving a puzzle unsolvable without a search, by an invariant or by a pagoda function.
//!
//! A proof is offered only if the independent checker accepts it.

use crate::engine::analysis::invariants;
use crate::engine::facts::Facts;
use crate::engine::proof::{Proof, Verdict};
use crate::engine::search::{Ending, Meter};
use crate::engine::solver::label::Label;
use crate::engine::solver::method::{Decline, Entry, Method, Offer, Role, Solver, Turn, When, require};
use crate::engine::solver::{Answer, EarlyExit, Outcome, Request, Strategy, Watcher};

const BY_HAND: &str = "the start cannot reach a goal, and the reason can be checked by hand";

pub struct ByInvariant;

pub struct ByPagoda;

/// The companion of most experts: if the expert does not soon settle the puzzle, an invariant may.
pub const INVARIANT_IF_SLOW: Entry = (When::IfSlow, &ByInvariant);

impl Method for ByInvariant {
    fn name(&self) -> &'static str {
        "A proof by an invariant"
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        require(request.prune.invariants, "invariants are switched off")?;
        let facts = &request.facts;
        offer_proof(request, invariants::refute(facts.compiled, facts.relaxed(), &facts.budget)?, BY_HAND)
    }
}

impl Method for ByPagoda {
    fn name(&self) -> &'static str {
        "A proof by a pagoda function"
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        require(request.prune.pagoda, "pagoda functions are switched off")?;
        offer_proof(request, request.pagodas()?.and_then(|pagodas| pagodas.proof.clone()), BY_HAND)
    }
}

pub fn offer_proof<'a>(
    request: &Request,
    proof: Option<Proof>,
    reason: &'static str,
) -> Result<Offer<'a>, Decline> {
    let proof =
        checked(&request.facts, proof).ok_or("none was found that tells the start from every goal")?;
    Ok(Offer::new(Role::Final, reason, Refutation(proof, request.options.strategy)))
}

/// The proof, unless the checker rejects it.
pub fn checked(facts: &Facts, proof: Option<Proof>) -> Option<Proof> {
    proof.filter(|proof| proof.check(facts.compiled) == Verdict::Sound)
}

struct Refutation(Proof, Strategy);

impl Solver for Refutation {
    fn label(&self) -> Label {
        Label { strategy: self.1, heuristic: None }
    }

    fn turn(&mut self, _: &mut Meter, _: &mut Option<Watcher>) -> Result<Turn, EarlyExit> {
        Ok(Turn::Final(Answer::new(Outcome::Unsolvable(self.0.clone()))))
    }
}

/// What an expert's search comes to. Where it has ruled out every state, a reason that can be checked by hand
/// is the better answer.
pub fn with_best_proof(request: &Request, ending: Ending) -> Answer {
    let facts = &request.facts;
    let by_invariant = || invariants::refute(facts.compiled, facts.relaxed(), &facts.budget);
    let proof = if ending == Ending::Exhausted && request.prune.invariants {
        facts.budget.enforce(|| checked(facts, by_invariant().ok().flatten())).ok().flatten()
    } else {
        None
    };
    proof.map_or_else(|| Answer::of(facts, ending), |proof| Answer::new(Outcome::Unsolvable(proof)))
}
