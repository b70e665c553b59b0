//! The experts that search a [`ExpertSpace`] space by A*, and the finders that weigh the same bounds.

use std::sync::Arc;

use super::refute::with_best_proof;
use crate::engine::budget::Limit;
use crate::engine::experts::box_pushing::space as walks;
use crate::engine::experts::token_matching::space as slides;
use crate::engine::experts::trails::space::TrailSpace;
use crate::engine::experts::vessels::space::VesselSpace;
use crate::engine::search::parallel::{BestFirst, Resumable};
use crate::engine::search::{Ending, Guarantee, Meter, Priority, Weight, Work};
use crate::engine::solver::label::Label;
use crate::engine::solver::method::{Decline, Method, Offer, Role, Solver, Turn, require, require_expert};
use crate::engine::solver::spaces::{ExpertSpace, Weighted};
use crate::engine::solver::{Answer, EarlyExit, Request, Strategy, Watcher};
use crate::engine::successors::{Words, with_words};
use crate::language::model::Cost;

#[derive(Clone, Copy)]
pub enum Expert {
    Walks,
    Slides,
    Trails,
    Vessels,
}

/// The same search with its bound multiplied, for some solution soon.
pub struct Hasty(pub Expert);

pub type Space<'a> = Arc<dyn ExpertSpace + Send + 'a>;

impl Expert {
    pub fn space<'a>(self, request: &'a Request<'a>) -> Result<Space<'a>, Decline> {
        let facts = &request.facts;
        let is_switched_on = match self {
            Self::Walks | Self::Slides => request.prune.tokens,
            Self::Trails => request.prune.trails,
            Self::Vessels => request.prune.vessels,
        };
        require_expert(request, is_switched_on)?;
        Ok(match self {
            Self::Walks => walks::space(facts.warehouse()?),
            Self::Slides => Arc::new(slides::Slides::new(facts.token_model()?)?),
            Self::Trails => Arc::new(TrailSpace::new(facts, facts.trails()?)),
            Self::Vessels => {
                require(
                    !request.options.fewest_moves || !facts.compiled.has_costs(),
                    "it goes by the costs, and not by the number of moves",
                )?;
                Arc::new(VesselSpace::new(facts, facts.vessels()?))
            }
        })
    }

    /// The name of its bound, and why it suits the puzzle.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Walks => (
                "matching",
                "one token walks about and hauls the others, so each walk is folded into the haul that ends it, the hauled are matched to their goal cells, and those that jam are dead ends",
            ),
            Self::Slides => (
                "matching",
                "moves carry a few tokens one at a time, so each is matched to a goal cell, wherever the goal may be built",
            ),
            Self::Trails => (
                "forced ends",
                "a head uses cells up as it goes, so a state is dropped once it has cut a cell off or left one that could not be passed through",
            ),
            Self::Vessels => (
                "runs",
                "its rows or columns are interchangeable, so they are kept sorted, and a move can join only so many runs of one symbol",
            ),
        }
    }

    fn offer_as<'a>(
        self,
        request: &'a Request<'a>,
        role: Role,
        weight: Weight,
        reason: &'static str,
    ) -> Result<Offer<'a>, Decline> {
        let space = self.space(request)?;
        let bound = self.words().0;
        with_words!(space.start().len(), W => {
            Ok(Offer::new(role, reason, Searching::<W> { request, space, bound, weight, role, search: None, has_ended: false }))
        })
    }
}

impl Method for Expert {
    fn name(&self) -> &'static str {
        match self {
            Self::Walks => "Folded walks",
            Self::Slides => "Matched tokens",
            Self::Trails => "Trails",
            Self::Vessels => "Sorted vessels",
        }
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        self.offer_as(request, Role::Expert, request.weight, self.words().1)
    }
}

impl Method for Hasty {
    fn name(&self) -> &'static str {
        "A weighted search"
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        self.0.offer_as(
            request,
            Role::Finder,
            Weight::HASTY,
            "the same bound, weighted, goes straighter to some goal",
        )
    }
}

struct Searching<'a, W> {
    request: &'a Request<'a>,
    space: Space<'a>,
    bound: &'static str,
    weight: Weight,
    role: Role,
    search: Option<BestFirst<'a, W>>,
    has_ended: bool,
}

impl<W: Words> Solver for Searching<'_, W> {
    fn label(&self) -> Label {
        Label::new(Strategy::AStar, self.bound)
    }

    fn turn(&mut self, meter: &mut Meter, _: &mut Option<Watcher>) -> Result<Turn, EarlyExit> {
        if self.has_ended {
            return Err(Limit::Incomplete.into());
        }
        let Request { facts, threads, options, .. } = self.request;
        let search = match &mut self.search {
            Some(search) => search,
            none => {
                let spread = Box::new(Weighted(self.space.clone(), self.weight));
                let start = W::from_slice(&self.space.start());
                none.insert(BestFirst::new(spread, start, Priority::A_STAR, options.ties, threads, meter)?)
            }
        };
        let Ending::Found(labels, _) = search.resume(threads, meter)? else {
            return Ok(Turn::Final(with_best_proof(self.request, Ending::Exhausted)));
        };
        self.has_ended = true;
        let guarantee = if self.weight == Weight::ONE { Guarantee::LeastCost } else { Guarantee::None };
        let mut answer = Answer::of(facts, Ending::Found(self.space.real_moves(&labels), guarantee));
        if self.role == Role::Finder {
            return Ok(Turn::Provisional(answer));
        }
        if self.weight != Weight::ONE {
            answer.notes.push(format!("It costs at most {} times the least.", self.weight));
        }
        Ok(Turn::Final(answer))
    }

    fn price(&self) -> Work {
        self.space.price()
    }

    fn proves(&self, bound: Cost) -> Cost {
        self.weight.undo(bound)
    }
}
