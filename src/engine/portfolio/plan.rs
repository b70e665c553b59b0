//! The plan: which methods are asked, in what order, and when. `schedule` runs it, and `explain` prints it.
//!
//! On a large board, a search on bit planes goes before all else. Then the experts are asked. If one of them offers, only its companions are asked after it. Otherwise the general methods
//! are, and several of them usually share the time.

use std::collections::VecDeque;

use crate::engine::experts::sat::{self, Sat};
use crate::engine::experts::{
    box_pushing, exact_cover, games, groups, linear, permutations, player, sliding_tiles, token_matching,
    trails, vessels,
};
use crate::engine::methods::beams::{Beams, By, FixedLengthBeams, FixedLengthDfs};
use crate::engine::methods::{best_first, bidirectional, idastar, planes, refute, textbook, watched, width};
use crate::engine::search::Work;
use crate::engine::solver::expert::Expert;
use crate::engine::solver::method::{Decline, Entry, Offer, Role, When};
use crate::engine::solver::{EarlyExit, Request, Strategy};
use crate::engine::task::Obstacle;

pub const EXPERTS: &[&Expert] = &[
    &exact_cover::EXPERT,
    &sat::EXPERT,
    &box_pushing::EXPERT,
    &token_matching::EXPERT,
    &vessels::EXPERT,
    &trails::EXPERT,
    &player::EXPERT,
];

const OPENING: &[Entry] = &[
    (When::AtOnce, &refute::ByInvariant),
    (When::AtOnce, &linear::Elimination),
    (When::Watched, &watched::Watched),
];

const GENERAL: &[Entry] = &[
    (When::AtOnce, &Sat::BesideOthers),
    (When::AtOnce, &textbook::ShortSearch),
    (When::AtOnce, &refute::ByPagoda),
    (When::AtOnce, &groups::ByMembership),
    (When::AtOnce, &FixedLengthDfs::CrampedFirst),
    (When::AtOnce, &FixedLengthBeams(By::Compactness)),
    (When::AtOnce, &FixedLengthBeams(By::Mobility)),
    (When::AtOnce, &FixedLengthBeams(By::Bound)),
    (When::AtOnce, &FixedLengthDfs::InOrder),
    (When::ForAnySolution, &sliding_tiles::TileByTile),
    (When::ForAnySolution, &groups::ThroughSubgroups),
    (When::ForAnySolution, &Beams(By::Stragglers)),
    (When::ForAnySolution, &Beams(By::Bound)),
    (When::ForAnySolution, &Beams(By::Shortfall)),
    (When::ForAnySolution, &best_first::Greedy),
    (When::ForAnySolution, &width::OVER_PLAIN_MOVES),
    (When::AtOnce, &best_first::RequestedAStar),
    (When::AtOnce, &sliding_tiles::Tiles),
    (When::AtOnce, &permutations::Pieces),
    (When::Soon, &best_first::AStar(EXPERTS)),
    (When::UnlessPreferred, &idastar::IdaStar),
    (When::UnlessPreferred, &bidirectional::BidirectionalSearch),
];

const NAMED_SEARCH: &[Entry] = &[
    (When::AtOnce, &refute::ByInvariant),
    (When::AtOnce, &refute::ByPagoda),
    (When::AtOnce, &groups::ByMembership),
    (When::Watched, &watched::Watched),
    (When::AtOnce, &sliding_tiles::Tiles),
    (When::AtOnce, &textbook::Named::First),
    (When::AtOnce, &best_first::Named),
    (When::AtOnce, &idastar::IdaStar),
    (When::AtOnce, &bidirectional::BidirectionalSearch),
    (When::AfterAll, &textbook::Named::Again),
];

const NAMED_WIDTH: &[Entry] = &[(When::AtOnce, &player::FINDER), (When::AtOnce, &width::OVER_PLAIN_MOVES)];

/// No analysis can see into the turn of a game, so only the searches are asked.
const GAME: &[Entry] = &[
    (When::Watched, &watched::Watched),
    (When::AtOnce, &textbook::ShortSearch),
    (When::ForAnySolution, &games::OverWalks),
    (When::AtOnce, &best_first::RequestedAStar),
    (When::Soon, &best_first::AStar(&[])),
];

/// The search over walks proves nothing when it runs out of states, and the other one does.
const NAMED_WIDTH_FOR_GAME: &[Entry] =
    &[(When::AtOnce, &games::OverWalks), (When::AfterAll, &width::OVER_PLAIN_MOVES)];

const NAMED_ALGEBRA: &[Entry] = &[(When::AtOnce, &linear::Elimination)];

/// The methods that have not been asked yet.
pub struct Plan<'a> {
    request: &'a Request<'a>,
    entries: VecDeque<Entry>,
    has_preferred: bool,
    /// Other boards of the puzzle were hard enough to pay for tables, so its preferred solver is known to suit it.
    follows_hard_boards: bool,
    /// Each method that declined, with its reason.
    pub declined: Vec<(&'static str, Obstacle)>,
}

impl<'a> Plan<'a> {
    pub fn new(request: &'a Request<'a>, is_watched: bool) -> Self {
        let experts: Vec<Entry> =
            EXPERTS.iter().map(|expert| (When::Expert(expert.companions), expert.method)).collect();
        let is_game = request.facts.compiled.game().is_some();
        let entries = match request.options.strategy {
            Strategy::Auto if is_game => GAME.to_vec(),
            Strategy::Bfws if is_game => NAMED_WIDTH_FOR_GAME.to_vec(),
            // An expert's search cannot be watched, and could use up a limit on states that a proof would not.
            Strategy::Auto if is_watched || request.options.limits.max_states.is_some() => {
                [OPENING, &experts, GENERAL].concat()
            }
            Strategy::Auto => [&experts, OPENING, GENERAL].concat(),
            Strategy::Linear | Strategy::Chase => NAMED_ALGEBRA.to_vec(),
            Strategy::Sat => vec![(When::AtOnce, &Sat::Named as _)],
            Strategy::Bfws => NAMED_WIDTH.to_vec(),
            _ => NAMED_SEARCH.to_vec(),
        };
        let mut entries: VecDeque<Entry> =
            entries.into_iter().filter(|(when, _)| is_watched || !matches!(when, When::Watched)).collect();
        if request.facts.compiled.moves.is_lifted() && !is_watched {
            entries.push_front((When::AtOnce, &planes::OnBitPlanes));
        }
        let follows_hard_boards = request.has_large_tables();
        Self { request, entries, has_preferred: false, follows_hard_boards, declined: Vec::new() }
    }

    #[cfg(test)]
    pub fn only(
        request: &'a Request<'a>,
        method: &'static dyn crate::engine::solver::method::Method,
    ) -> Self {
        Self { entries: [(When::AtOnce, method)].into(), ..Self::new(request, false) }
    }

    /// The next offer, of those that are due once the portfolio has done so much work.
    pub fn next_offer(&mut self, work: Work) -> Result<Option<Offer<'a>>, EarlyExit> {
        while let Some(position) =
            (0..self.entries.len()).min_by_key(|&position| self.due(self.entries[position].0))
            && self.due(self.entries[position].0) <= work
            && let Some((when, method)) = self.entries.remove(position)
        {
            let offer = if matches!(when, When::UnlessPreferred) && self.has_preferred {
                Err("another method suits the puzzle better".into())
            } else {
                method.offer(self.request)
            };
            match offer {
                Ok(offer) => {
                    self.has_preferred |= matches!(offer.role, Role::Expert | Role::Preferred);
                    if let When::Expert(companions) = when {
                        self.entries = companions.iter().copied().collect();
                    } else if offer.role == Role::Final {
                        self.entries.clear();
                    }
                    return Ok(Some(offer));
                }
                Err(Decline::Because(reason)) => self.declined.push((method.name(), reason)),
                Err(Decline::EarlyExit(exit)) => return Err(exit),
            }
        }
        Ok(None)
    }

    /// The work after which a method is asked.
    fn due(&self, when: When) -> Work {
        let options = self.request.options;
        match when {
            When::AtOnce | When::Expert(_) | When::Watched => 0,
            When::Soon if !self.has_preferred => 0,
            When::Soon if self.follows_hard_boards => options.effort.satisficing_solvers_join,
            When::Soon | When::UnlessPreferred => options.effort.optimal_solvers_join,
            When::ForAnySolution if options.any => 0,
            // A solution must be in hand well before a limit ends the run.
            When::ForAnySolution | When::IfSlow => {
                let by_time =
                    options.limits.time.map(|time| (time.as_nanos() / 16).min(Work::MAX.into()) as Work);
                let by_states = options.limits.max_states.map(|states| states.saturating_mul(2));
                by_time
                    .into_iter()
                    .chain(by_states)
                    .fold(options.effort.satisficing_solvers_join, Work::min)
                    .max(1)
            }
            When::AfterAll => Work::MAX,
        }
    }
}
