//! The ways in which a search may leave states out. Each is sound alone, and only this file combines them.
//!
//! | Pair | Why it is sound, or what makes it so |
//! |---|---|
//! | Mirror images, redundant moves | Never together: each could rely on a state that the other dropped |
//! | Mirror images, a search from both ends | Never together: the two halves would meet in different images |
//! | Mirror images, pagodas | Pagodas allow only for the goals that the start can reach, and an image may reach others. So a symmetry must keep that set of goals |
//! | Mirror images that keep the start, pagodas | Every image of a reachable state is reachable, so the pagodas hold for it. A count of solutions uses this pair |
//! | Mirror images, an author's heuristic | It is meant only for reachable states, so a symmetry must keep the start |
//! | Mirror images, derived bounds | They hold in every state that has the start's symbols, and so in every image |
//! | Exchanged symbols, any other | As for mirror images. Those keep the symbols, so the two commute, and the least of all the renamed images stands for the state |
//! | Redundant moves, pagodas or bounds | One cheapest solution holds no redundant moves, and those drop no state of any |
//! | An expert's parts, any of the above | Never together: the parts are known to hold only in reachable states and their canonical forms |

use std::sync::Arc;

use crate::engine::analysis::move_pruning::{MovePairs, Redundancy};
use crate::engine::analysis::symmetry::Symmetry;
use crate::engine::budget::Limit;
use crate::engine::heuristic::{DeadEndTest, dead_ends};
use crate::engine::solver::expert::{Parts, StateFunction};
use crate::engine::solver::heuristic_choice::HeuristicChoice;
use crate::engine::solver::{Request, Strategy};
use crate::engine::successors::{Layout, Mirror, PackedState, Renaming};
use crate::language::model::{MoveId, State};

/// What a search keeps of the states that it has met.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Memory {
    Path,
    States,
    /// Those met from the start, and those met from the goals.
    Bidirectional,
}

#[derive(Clone)]
pub struct Reduction<'a, W> {
    dead_ends: Option<DeadEndTest<'a, W>>,
    shortcut: Shortcut<'a>,
}

#[derive(Clone)]
enum Shortcut<'a> {
    None,
    /// Each state stands for all its images.
    Images(Option<Arc<Mirror>>, Option<Arc<Renaming>>),
    MovePairs(&'a MovePairs),
    /// An expert's canonical form stands for each state.
    Canonical(&'a Layout, StateFunction<'a, State>),
}

impl<'a, W: PackedState> Reduction<'a, W> {
    pub fn none() -> Self {
        Self { dead_ends: None, shortcut: Shortcut::None }
    }

    /// All that the options allow, and that such a search can use.
    pub fn for_search(request: &'a Request<'a>, memory: Memory) -> Result<Self, Limit> {
        let facts = &request.facts;
        let dead_ends = request.pagodas()?.and_then(|pagodas| dead_ends::by_pagodas(facts, pagodas));
        let strategy = request.options.strategy;
        let asks_the_author = matches!(request.heuristic_choice(), Ok(HeuristicChoice::Authors(_)))
            && (strategy == Strategy::Auto || strategy.uses_heuristic());
        let shortcut = match memory {
            Memory::Path if request.prune.moves => Shortcut::MovePairs(facts.move_pairs()),
            Memory::States if asks_the_author => {
                images_that_keep(request, std::slice::from_ref(&facts.compiled.start))
            }
            Memory::States => images_that_keep(
                request,
                dead_ends.as_ref().and_then(|test| test.narrowed_goals).unwrap_or_default(),
            ),
            Memory::Path | Memory::Bidirectional => Shortcut::None,
        };
        Ok(Self { dead_ends, shortcut })
    }

    /// The dead-end tests and the canonical form of an expert.
    pub fn of_expert(layout: &'a Layout, Parts { dead_ends, canonical_form, .. }: Parts<'a>) -> Self {
        let has_tests = !dead_ends.is_empty();
        let is_dead = move |state: &State| dead_ends.iter().any(|is_dead| is_dead(state));
        Self {
            dead_ends: has_tests.then(|| DeadEndTest::on_plain_states(layout, is_dead)),
            shortcut: canonical_form.map_or(Shortcut::None, |form| Shortcut::Canonical(layout, form)),
        }
    }

    /// For counting: every image of a reachable state is reachable too, and no state is dropped.
    pub fn for_census(request: &'a Request<'a>) -> Self {
        Self {
            dead_ends: None,
            shortcut: Shortcut::Images(
                mirror_that_keeps(request, std::slice::from_ref(&request.facts.compiled.start)),
                None,
            ),
        }
    }

    /// For counting solutions, none of which passes through a dead end.
    pub fn for_solutions(request: &'a Request<'a>) -> Result<Self, Limit> {
        let dead_ends = request.pagodas()?.and_then(|pagodas| dead_ends::by_pagodas(&request.facts, pagodas));
        Ok(Self { dead_ends, ..Self::for_census(request) })
    }

    pub fn forget_images(&mut self) {
        if self.merges_images() {
            self.shortcut = Shortcut::None;
        }
    }

    #[inline]
    pub fn merges_images(&self) -> bool {
        matches!(
            self.shortcut,
            Shortcut::Images(Some(_), _) | Shortcut::Images(_, Some(_)) | Shortcut::Canonical(..)
        )
    }

    #[inline]
    pub fn mirror(&self) -> Option<&Mirror> {
        if let Shortcut::Images(mirror, _) = &self.shortcut { mirror.as_deref() } else { None }
    }

    /// The one state that stands for this and all its images.
    #[inline]
    pub fn representative(&self, state: W) -> W {
        match &self.shortcut {
            Shortcut::Images(Some(mirror), None) => mirror.representative(state),
            Shortcut::Images(None, Some(renaming)) => renaming.representative(state),
            Shortcut::Images(Some(mirror), Some(renaming)) => mirror
                .images(&state)
                .map(|image| renaming.representative(image))
                .min()
                .expect("the state is its own image"),
            Shortcut::Canonical(layout, form) => layout.pack(&form(&layout.unpack(&state))),
            _ => state,
        }
    }

    #[inline]
    pub fn is_dead(&self, state: &W) -> bool {
        self.dead_ends.as_ref().is_some_and(|test| test.is_dead(state))
    }

    #[inline]
    pub fn is_redundant(&self, first: MoveId, second: MoveId) -> bool {
        matches!(self.shortcut, Shortcut::MovePairs(move_pairs) if move_pairs.pair(first, second) != Redundancy::None)
    }
}

/// The symmetries that take a set of states onto itself are again a group.
fn mirror_that_keeps(request: &Request, states: &[State]) -> Option<Arc<Mirror>> {
    let symmetries = request.prune.symmetry.then(|| &request.facts.symmetries().board).into_iter().flatten();
    Mirror::new(request.facts.layout(), symmetries.filter(|symmetry| symmetry.keeps(states))).map(Arc::new)
}

fn images_that_keep<'a>(request: &Request, states: &[State]) -> Shortcut<'a> {
    let facts = &request.facts;
    let sets = request.prune.exchange.then(|| facts.exchanges()).into_iter().flatten();
    let sets = sets.filter(|set| {
        set[1..].iter().all(|&other| Symmetry::exchange(facts.compiled, set[0], other).keeps(states))
    });
    let renaming = Renaming::new(facts.layout(), facts.compiled.cell_count(), sets);
    Shortcut::Images(mirror_that_keeps(request, states), renaming.map(Arc::new))
}
