//! An automaton that accepts sequences of steps, less those that a shorter or earlier sequence equals.
//!
//! Going back is the shortest such route. Halfway round a loop, and the other way, is the next. Of the
//! cheapest solutions, the shortest that comes first in the order of the steps holds none of them.

use foldhash::HashSet;
use foldhash::fast::FixedState;
use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use smallvec::SmallVec;

pub type Arrangement = SmallVec<[u8; 32]>;

/// The steps that can be taken, which depend only on a *station*, such as where the holes are.
pub trait Network {
    /// Each step's station, and the one that it leads to. The steps of one station are tried in this order.
    fn steps(&self) -> &[(usize, usize)];

    fn stations(&self) -> usize;

    /// A board on which all that can be told apart differs.
    fn untouched(&self, station: usize) -> Arrangement;

    fn take(&self, step: usize, board: &mut [u8]);

    /// Whether `earlier` can be taken wherever `later` can, at no more cost. They have the same effect.
    fn can_replace(&self, earlier: &[usize], later: &[usize]) -> bool;
}

/// The first states are those of each station, with no history.
pub struct PruningAutomaton {
    /// For each state, the steps that it allows, each with the next state.
    pub allowed: Vec<Vec<(usize, usize)>>,
}

/// Steps plus one, a few bits each, the latest lowest.
type Route = u128;

#[derive(Clone, Copy)]
struct Spelling {
    bits: u32,
}

impl PruningAutomaton {
    /// Compares ever longer routes, until about `effort` of them have been tried.
    pub fn new(network: &dyn Network, effort: usize) -> Self {
        let steps = network.steps();
        let spelling = Spelling { bits: usize::BITS - steps.len().max(1).leading_zeros() };
        let mut exits = vec![Vec::new(); network.stations()];
        steps.iter().enumerate().for_each(|(step, &(station, _))| exits[station].push(step));
        let redundant = redundant_routes(network, &exits, spelling, effort);

        // A state is the longest part of the recent route with which a redundant one begins.
        let mut recent: IndexSet<Route, FixedState> =
            (0..steps.len()).map(|step| spelling.extend(0, step)).collect();
        for &route in redundant.iter().sorted() {
            recent.extend(spelling.beginnings(route));
        }
        let allowed_after = |route: Route, station: usize| {
            let follow = |&step: &usize| {
                let endings = spelling.endings(spelling.extend(route, step));
                let next = endings.clone().find_map(|ending| recent.get_index_of(&ending))?;
                endings
                    .clone()
                    .all(|ending| !redundant.contains(&ending))
                    .then_some((step, exits.len() + next))
            };
            exits[station].iter().filter_map(follow).collect()
        };
        let fresh = (0..exits.len()).map(|station| allowed_after(0, station));
        let later = recent.iter().map(|&route| allowed_after(route, steps[spelling.last(route)].1));
        Self { allowed: fresh.chain(later).collect() }
    }
}

/// PruningAutomaton that an earlier one from the same station can replace, and that hold no shorter such route.
fn redundant_routes(
    network: &dyn Network,
    exits: &[Vec<usize>],
    spelling: Spelling,
    effort: usize,
) -> HashSet<Route> {
    // An effect is where a route began, and the board that it leaves. Each has the first route with it.
    let mut effects: IndexMap<(usize, Arrangement), Route, FixedState> = IndexMap::default();
    effects.extend((0..exits.len()).map(|start| ((start, network.untouched(start)), 0)));
    let mut routes = (0..exits.len()).map(|start| (0, start, start)).collect_vec();
    let mut redundant = HashSet::default();
    let mut kept = routes.len();
    for length in 1..Route::BITS / spelling.bits {
        if length > 2 && kept > effort {
            break;
        }
        for (route, station, effect) in std::mem::take(&mut routes) {
            for &step in &exits[station] {
                crate::language::checkpoint::spend(8);
                let longer = spelling.extend(route, step);
                if spelling.endings(longer).any(|ending| redundant.contains(&ending)) {
                    continue;
                }
                let ((start, board), _) = effects.get_index(effect).expect("it was stored");
                let mut board = Arrangement::from_slice(board);
                network.take(step, &mut board);
                let known = effects.entry((*start, board));
                let effect = known.index();
                let first = *known.or_insert(longer);
                if first == 0
                    || (first != longer
                        && network.can_replace(&spelling.steps(first), &spelling.steps(longer)))
                {
                    redundant.insert(longer);
                } else {
                    routes.push((longer, network.steps()[step].1, effect));
                    kept += 1;
                }
            }
        }
    }
    redundant
}

impl Spelling {
    fn extend(self, route: Route, step: usize) -> Route {
        route << self.bits | (step as Route + 1)
    }

    fn last(self, route: Route) -> usize {
        (route % (1 << self.bits)) as usize - 1
    }

    fn len(self, route: Route) -> u32 {
        (Route::BITS - route.leading_zeros()).div_ceil(self.bits)
    }

    fn steps(self, route: Route) -> Vec<usize> {
        (0..self.len(route)).rev().map(|later| self.last(route >> (later * self.bits))).collect()
    }

    /// The route's shorter beginnings.
    fn beginnings(self, route: Route) -> impl Iterator<Item = Route> {
        (1..self.len(route)).map(move |cut| route >> (cut * self.bits))
    }

    /// The route and its ends, longest first.
    fn endings(self, route: Route) -> impl Iterator<Item = Route> + Clone {
        (1..=self.len(route)).rev().map(move |steps| route & ((1 << (steps * self.bits)) - 1))
    }
}
