//! The loop of feature-space search, in one direction and along one packing plan.
//!
//! The queues hold moves, and a state is only stored once it is expanded. Children in a freeze deadlock are dropped, and a
//! PI-corral restricts which boxes are tried, just as in the optimal search.

use smallvec::SmallVec;

use super::advisors::Child;
use super::cells::Cells;
use super::deadlocks::Deadlocks;
use super::features::{Features, Position};
use super::plan::Plan;
use super::routes::Routes;
use super::stops::{Stop, list_stops, set_of};
use super::survey::Survey;
use super::tactics::Tactic;
use super::tree::{Attempt, Direction, Node, Tree, scramble};
use crate::engine::experts::box_pushing::corrals::best_pi_corral;
use crate::engine::experts::box_pushing::floor::Floor;
use crate::engine::experts::box_pushing::freeze;
use crate::engine::successors::Bits;
use crate::engine::task::tokens::token_model::{MAX_TOKENS, Place};

/// What an expansion costs apart from its children, in generated states.
const OVERHEAD: u64 = 8;

type Places = SmallVec<[u16; MAX_TOKENS]>;

/// A move that waits to be made. The least is made first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Move {
    /// How many of the moves up to this one were picked by no advisor.
    weight: u16,
    rank: u64,
    /// It breaks ties differently in each attempt.
    noise: u16,
    parent: u32,
    nth: u8,
    to: u16,
    player: u16,
}

pub enum Outcome {
    /// So many states were generated.
    Expanded(u64),
    /// A forward node is a goal, or else is the same state as a backward node.
    Found {
        forward: usize,
        backward: Option<usize>,
    },
    Exhausted,
}

pub struct Search<const N: usize> {
    tactic: &'static Tactic,
    attempt: Attempt,
    plan: Plan<N>,
    cells: Cells<Move>,
    /// These two are only kept so that an expansion need not allocate.
    stops: Vec<Stop<N>>,
    children: Vec<Child<N>>,
}

impl<const N: usize> Search<N> {
    pub fn new(
        tree: &Tree,
        roots: &[usize],
        tactic: &'static Tactic,
        plan: Plan<N>,
        attempt: Attempt,
    ) -> Self {
        // A move that leaves the first box where it is leads to the root itself.
        let stay = |&root: &usize| Move {
            weight: 0,
            rank: 0,
            noise: 0,
            parent: root as u32,
            nth: 0,
            to: tree.places(root)[0],
            player: tree.nodes[root].player,
        };
        let cells = Cells::new(roots.iter().map(stay));
        Self { tactic, attempt, plan, cells, stops: Vec::new(), children: Vec::new() }
    }

    /// Makes the next move, and queues the moves from the state that it leads to.
    #[inline(always)]
    pub fn step(&mut self, survey: &Survey<N>, deadlocks: &mut Deadlocks<N>, tree: &mut Tree) -> Outcome {
        let Some((queued_in, made)) = self.cells.pop() else { return Outcome::Exhausted };
        let id = match self.node_after(&made, tree) {
            Ok(id) => id,
            Err(outcome) => return outcome,
        };
        let places = Places::from_slice(tree.places(id));
        let (boxes, player) = (set_of::<N>(&places), usize::from(tree.nodes[id].player));
        if self.tactic.direction == Direction::Forward && is_goal(&survey.floor, &places, player) {
            return Outcome::Found { forward: id, backward: None };
        }
        let reach = survey.floor.reach(player, boxes);
        let Some(routes) = deadlocks.routes_if_alive(survey, &places, reach) else {
            tree.nodes[id].is_dead_end = true;
            return Outcome::Expanded(1);
        };
        let (features, generated) = self.list_children(survey, &routes, tree, &places, reach);
        let advised = self.advised(survey, deadlocks, &places, features);
        let moves = self.children.iter().enumerate().map(|(index, child)| {
            let weight = made.weight.saturating_add(u16::from(!advised.contains(&index)));
            let (weight, rank) = if child.meets { (0, 0) } else { (weight, child.features.rank()) };
            Move {
                weight,
                rank,
                noise: scramble(self.attempt.seed() ^ ((id as u64) << 16 | index as u64)) as u16,
                parent: id as u32,
                nth: child.nth as u8,
                to: child.to,
                player: child.reach.first().unwrap_or(0) as u16,
            }
        });
        // A state that is worse than an ancestor stays in that ancestor's cell, so that bad cells take no turns.
        self.cells.extend(features.cell(self.tactic.counts_passages).min(queued_in), moves);
        Outcome::Expanded(OVERHEAD + generated)
    }

    /// The node that a move leads to, which is then closed to this attempt. Fails if it is not to be expanded.
    #[inline(always)]
    fn node_after(&self, made: &Move, tree: &mut Tree) -> Result<usize, Outcome> {
        let direction = self.tactic.direction;
        let mut places = Places::from_slice(tree.places(made.parent as usize));
        places[usize::from(made.nth)] = made.to;
        let node = Node::new(Some(made.parent), made.player, direction);
        let id = match tree.find(tree.hash_of_boxes(&places), made.player) {
            Some(other) if tree.nodes[other].direction != direction => {
                let own = tree.add(&places, node);
                if tree.are_equal(own, other) {
                    let (forward, backward) =
                        if direction == Direction::Forward { (own, other) } else { (other, own) };
                    return Err(Outcome::Found { forward, backward: Some(backward) });
                }
                own
            }
            Some(known) if tree.nodes[known].is_closed(self.attempt) => return Err(Outcome::Expanded(1)),
            Some(known) => known,
            None => tree.add(&places, node),
        };
        tree.nodes[id].close(self.attempt);
        Ok(id)
    }

    /// Lists the children of a state. Returns its own features, and how many states were generated.
    #[inline(always)]
    fn list_children(
        &mut self,
        survey: &Survey<N>,
        routes: &Routes,
        tree: &Tree,
        places: &[u16],
        reach: Bits<N>,
    ) -> (Features, u64) {
        let floor = &survey.floor;
        let (boxes, player) = (set_of::<N>(places), reach.first().unwrap_or(0));
        let position = Position::new(survey, &self.plan, self.tactic.drift, places, reach);
        let movable = best_pi_corral(floor, places, boxes, reach).map_or(boxes, |corral| corral.boxes);
        let hash = tree.hash_of_boxes(places);
        let mut generated = 0;
        self.children.clear();
        for (nth, origin) in places.iter().map(|&place| usize::from(place)).enumerate() {
            if !movable.has(origin) {
                continue;
            }
            list_stops(floor, (nth, origin), boxes, reach, |label| routes.after(label) != 0, &mut self.stops);
            let Some((first, stops)) = self.stops.split_first() else { continue };
            generated += stops.len() as u64;
            let others = position.without(nth, origin);
            let other_regions = position.regions.saturating_sub(first.regions);
            let hash_of_others = hash ^ tree.hash_of_box(nth, origin);
            let goals = routes.of_box(floor, nth, origin, player);
            for stop in stops {
                let after = boxes.without(origin).with(stop.place);
                if freeze::is_deadlock_after_push(floor, places, nth, stop.place, after) {
                    continue;
                }
                let player = stop.reach.first().unwrap_or(0) as u16;
                let known = tree.find(hash_of_others ^ tree.hash_of_box(nth, stop.place), player);
                let meets = known.is_some_and(|id| tree.nodes[id].direction != self.tactic.direction);
                if !meets && known.is_some_and(|id| tree.nodes[id].is_closed(self.attempt)) {
                    continue;
                }
                self.children.push(Child {
                    nth,
                    to: stop.place as u16,
                    reach: stop.reach,
                    features: others.with(stop.place, other_regions.saturating_add(stop.regions)),
                    meets,
                    opened: (stop.reach - reach - boxes).len() as u16,
                    steps_to_next: [position.steps_to_next(origin), position.steps_to_next(stop.place)],
                    keeps_goals: stop.by.is_some_and(|by| goals & !routes.after(by.push) == 0),
                });
            }
        }
        (position.without(0, places[0].into()).with(places[0].into(), position.regions), generated)
    }

    /// The children that the advisors pick. One that proves to be a dead end is dropped, and its advisor picks again.
    #[inline(always)]
    fn advised(
        &mut self,
        survey: &Survey<N>,
        deadlocks: &mut Deadlocks<N>,
        places: &[u16],
        features: Features,
    ) -> SmallVec<[usize; 8]> {
        let mut advised = SmallVec::new();
        for advisor in self.tactic.advisors {
            while let Some(index) = advisor.pick(features, &self.children, self.tactic.is_bold)
                && !advised.contains(&index)
            {
                let child = &self.children[index];
                let mut places = Places::from_slice(places);
                places[child.nth] = child.to;
                if child.meets || deadlocks.routes_if_alive(survey, &places, child.reach).is_some() {
                    advised.push(index);
                    break;
                }
                self.children.swap_remove(index);
                if let Some(moved) = advised.iter_mut().find(|picked| **picked == self.children.len()) {
                    *moved = index;
                }
            }
        }
        advised
    }

    pub fn bytes(&self) -> usize {
        self.cells.bytes()
    }
}

#[inline(always)]
fn is_goal<const N: usize>(floor: &Floor<N>, places: &[u16], player: Place) -> bool {
    (floor.required - set_of(places)).is_empty()
        && places.iter().enumerate().all(|(nth, &place)| floor.is_home(nth, place.into()))
        && floor.finish(places, player).is_some()
}
