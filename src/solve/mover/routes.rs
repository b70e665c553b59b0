//! An automaton that accepts the mover's routes, less those that a shorter or earlier route equals.
//!
//! Going back is the shortest such route. Halfway round a loop, and the other way, is the next.

use foldhash::HashSet;
use indexmap::IndexSet;

use super::board::MOST_SLOTS;
use crate::analysis::mover::{Mover, Slot};

/// Slots plus one, five bits each, the latest lowest.
type Route = u128;

const SLOT_BITS: u32 = 5;
const LONGEST: u32 = 20;

#[derive(Clone, Copy)]
pub struct Step {
    pub from: Slot,
    pub to: Slot,
    /// False for the padding of a row.
    pub is_real: bool,
    /// The automaton's next state.
    pub next: u32,
}

/// The first states are those of a mover that stands on each slot and has no history.
pub struct Routes {
    pub steps: Vec<Vec<Step>>,
    /// The steps of the other states in rows of one length, so that a loop over them is predictable.
    pub rows: Vec<Step>,
    pub row_length: usize,
}

impl Routes {
    /// Compares ever longer routes, until about `effort` of them have been tried.
    pub fn new(mover: &Mover, effort: usize) -> Self {
        let redundant = redundant_routes(mover, effort);
        // A state is the longest part of the recent route with which a redundant one begins.
        let mut states: IndexSet<Route> =
            (0..mover.cells.len()).map(|slot| extend(0, slot as Slot)).collect();
        for (from, steps) in mover.steps.iter().enumerate() {
            states.extend(steps.iter().map(|&to| extend(extend(0, from as Slot), to)));
        }
        for route in itertools::sorted(&redundant) {
            states.extend(
                (1..LONGEST).map(|cut| route >> (cut * SLOT_BITS)).filter(|&beginning| beginning != 0),
            );
        }
        let steps_from = |&state: &Route| {
            let from = last(state);
            let step = |&to: &Slot| {
                let route = extend(state, to);
                let next = endings(route).find_map(|ending| states.get_index_of(&ending))? as u32;
                (!endings(route).any(|ending| redundant.contains(&ending))).then_some(Step {
                    from,
                    to,
                    is_real: true,
                    next,
                })
            };
            mover.steps[from as usize].iter().filter_map(step).collect()
        };
        let steps: Vec<Vec<Step>> = states.iter().map(steps_from).collect();
        let row_length = steps[mover.cells.len()..].iter().map(Vec::len).max().unwrap_or(0);
        let row = |(state, steps): (&Route, &Vec<Step>)| {
            let padding = Step { from: last(*state), to: last(*state), is_real: false, next: 0 };
            steps.clone().into_iter().chain(std::iter::repeat(padding)).take(row_length)
        };
        Self { rows: states.iter().zip(&steps).flat_map(row).collect(), steps, row_length }
    }
}

/// Routes that arrange the board as an earlier one from the same slot does, and hold no shorter such route.
fn redundant_routes(mover: &Mover, effort: usize) -> HashSet<Route> {
    let untouched: [Slot; MOST_SLOTS] = std::array::from_fn(|slot| slot as Slot);
    let mut routes: Vec<_> =
        (0..mover.cells.len() as Slot).map(|start| (extend(0, start), (start, untouched))).collect();
    let mut seen: HashSet<_> = routes.iter().map(|(_, outcome)| *outcome).collect();
    let mut redundant = HashSet::default();
    for length in 1..LONGEST {
        if length > 2 && seen.len() > effort {
            break;
        }
        for (route, (start, board)) in std::mem::take(&mut routes) {
            for &to in &mover.steps[last(route) as usize] {
                let (longer, mut board) = (extend(route, to), board);
                if endings(longer).any(|ending| redundant.contains(&ending)) {
                    continue;
                }
                board.swap(last(route) as usize, to as usize);
                if seen.insert((start, board)) {
                    routes.push((longer, (start, board)));
                } else {
                    redundant.insert(longer);
                }
            }
        }
    }
    redundant
}

fn extend(route: Route, slot: Slot) -> Route {
    route << SLOT_BITS | Route::from(slot + 1)
}

fn last(route: Route) -> Slot {
    (route % (1 << SLOT_BITS)) as Slot - 1
}

/// The route and its ends, longest first.
fn endings(route: Route) -> impl Iterator<Item = Route> {
    let slots = (Route::BITS - route.leading_zeros()).div_ceil(SLOT_BITS);
    (1..=slots).rev().map(move |slots| route % (1 << (slots * SLOT_BITS)))
}
