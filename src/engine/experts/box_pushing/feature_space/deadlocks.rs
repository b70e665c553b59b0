//! The dead-end tests that are too slow for every child, and are kept for the states that are picked or expanded.
//!
//! Frozen boxes will never move again, so they count as walls. Every other box must still have a route past them to a goal
//! of its own. Few sets of frozen boxes ever occur, so the routes for each are remembered.

use std::sync::Arc;

use foldhash::HashMap;

use super::bipartite::has_matching;
use super::routes::Routes;
use super::sealed::SealedCorrals;
use super::stops::set_of;
use super::survey::Survey;
use crate::engine::experts::box_pushing::floor::Floor;
use crate::engine::successors::Bits;
use crate::engine::task::tokens::token_model::MAX_TOKENS;

/// The routes are forgotten when they take more bytes than this.
const MAX_ROUTE_BYTES: usize = 32 << 20;

pub struct Deadlocks<const N: usize> {
    /// By the set of frozen boxes.
    routes: HashMap<Bits<N>, Arc<Routes>>,
    sealed: SealedCorrals<N>,
    /// What the tests have cost, in generated states.
    work: u64,
}

impl<const N: usize> Deadlocks<N> {
    pub fn new(floor: &Floor<N>) -> Self {
        Self { routes: HashMap::default(), sealed: SealedCorrals::new(floor), work: 0 }
    }

    /// The routes past the frozen boxes, or `None` if the state is a dead end.
    #[inline(always)]
    pub fn routes_if_alive(
        &mut self,
        survey: &Survey<N>,
        places: &[u16],
        reach: Bits<N>,
    ) -> Option<Arc<Routes>> {
        let floor = &survey.floor;
        let (boxes, player) = (set_of(places), reach.first()?);
        let frozen = frozen(floor, places, boxes);
        if self.routes.len() * Routes::bytes(floor) > MAX_ROUTE_BYTES {
            self.routes.clear();
        }
        self.work += 4;
        let routes = self.routes.entry(frozen).or_insert_with(|| {
            self.work += floor.pushes.len() as u64 / 4;
            Arc::new(Routes::new(floor, &survey.network, frozen, |kind, place| survey.goals_at(kind, place)))
        });
        let rows = &mut [0; MAX_TOKENS][..places.len()];
        for (nth, &place) in places.iter().enumerate() {
            rows[nth] = survey.goals_of_box(routes, nth, place.into(), player);
        }
        if !has_matching(rows) || self.sealed.is_deadlock(floor, boxes, reach) {
            return None;
        }
        Some(routes.clone())
    }

    /// What the tests have cost since this was last asked, in generated states.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work) + 2 * std::mem::take(&mut self.sealed.visited)
    }

    pub fn bytes(&self, floor: &Floor<N>) -> usize {
        self.routes.len() * Routes::bytes(floor) + self.sealed.bytes()
    }
}

/// The largest set of boxes in which every push of each is blocked by another.
#[inline(always)]
fn frozen<const N: usize>(floor: &Floor<N>, places: &[u16], boxes: Bits<N>) -> Bits<N> {
    let mut frozen = boxes;
    loop {
        let before = frozen;
        for (nth, place) in places.iter().map(|&place| usize::from(place)).enumerate() {
            if frozen.has(place) && !floor.pushes_of(nth, place).iter().all(|push| push.clear.meets(frozen)) {
                frozen = frozen.without(place);
            }
        }
        if frozen == before {
            return frozen;
        }
    }
}
