//! Feature-space search (Shoham and Schaeffer, 2020), which finds some solution in a warehouse too large for A*.
//!
//! A move pushes one box as far as it likes. States fall into cells by how many boxes are packed and into how many
//! regions the floor is cut, and the cells take turns. In each, moves that an advisor picked are tried first.

mod advisors;
mod order;
mod stops;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::Bound;

use super::corrals::best_pi_corral;
use super::floor::Floor;
use super::recognise::Warehouse;
use super::{bound, freeze};
use crate::engine::budget::{Lease, Limit, Stats};
use crate::engine::search::{Arena, Ending, Guarantee, Meter, Work};
use crate::engine::solver::label::Label;
use crate::engine::solver::method::{Decline, Method, Offer, Role, Solver, Turn, require, require_expert};
use crate::engine::solver::{Answer, EarlyExit, Request, Strategy, Watcher};
use crate::engine::successors::{Bits, PackedState, Packing, WideState, accelerated, with_bits};
use crate::engine::task::tokens::token_model::Place;
use advisors::{Features, advice};
use order::PackingOrder;
use stops::stops;

pub struct FeatureSearch;

impl Method for FeatureSearch {
    fn name(&self) -> &'static str {
        "Feature-space search"
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        require_expert(request, request.prune.tokens)?;
        let warehouse = Warehouse::of(&request.facts)?;
        require(warehouse.is_two_way, "some step cannot be taken back")?;
        let reason = "it packs boxes in an order that works, and keeps the floor in one piece";
        with_bits!(warehouse.places(), N => {
            Ok(Offer::new(Role::Satisficing, reason, Search::<N>::new(request, Floor::new(warehouse))?))
        })
    }
}

struct Node {
    parent: u32,
    /// The box's place before, and the label of the last push.
    origin: u16,
    last_push: u32,
    /// How many moves on the way here no advisor picked.
    weight: u32,
}

type Queue = BinaryHeap<Reverse<(u32, Features, u32)>>;

struct Search<'a, const N: usize> {
    request: &'a Request<'a>,
    floor: Floor<'a, N>,
    order: PackingOrder<N>,
    packing: Packing,
    states: Arena<WideState>,
    nodes: Vec<Node>,
    /// The children of the states in each cell that have not been taken yet.
    cells: BTreeMap<(u8, u8), Queue>,
    last_cell: (u8, u8),
    memory: Lease,
}

impl<'a, const N: usize> Search<'a, N> {
    fn new(request: &'a Request<'a>, floor: Floor<'a, N>) -> Result<Self, Limit> {
        let budget = &request.facts.budget;
        let start = floor.start();
        let packing = Packing::new(start.len(), floor.warehouse.places());
        let mut states = Arena::new(budget)?;
        states.insert(&WideState::from_slice(&packing.pack(&start)))?;
        let cells = BTreeMap::from([((0, 0), Queue::from([Reverse((0, Features::default(), 0))]))]);
        let nodes = vec![Node { parent: 0, origin: 0, last_push: 0, weight: 0 }];
        let order = PackingOrder::new(&floor);
        Ok(Self {
            request,
            floor,
            order,
            packing,
            states,
            nodes,
            cells,
            last_cell: (0, 0),
            memory: budget.empty_lease(),
        })
    }

    fn take(&mut self) -> Option<usize> {
        let later = self.cells.range((Bound::Excluded(self.last_cell), Bound::Unbounded));
        self.last_cell = *later.chain(&self.cells).next()?.0;
        let queue = self.cells.get_mut(&self.last_cell)?;
        let Reverse((.., id)) = queue.pop()?;
        if queue.is_empty() {
            self.cells.remove(&self.last_cell);
        }
        Some(id as usize)
    }

    fn tokens(&self, id: usize) -> (Vec<u16>, Place) {
        let mut places = vec![0; self.floor.warehouse.box_count() + 1];
        self.packing.unpack(self.states.get(id).as_slice(), &mut places);
        let player = places.pop().map_or(0, usize::from);
        (places, player)
    }

    /// Queues the state's children, and gives how many were generated. `None` if it is a goal.
    #[inline(always)]
    fn expand(&mut self, id: usize) -> Result<Option<u64>, Limit> {
        let (places, player) = self.tokens(id);
        let Some(matching) = bound::matching(self.floor.warehouse, &places, player) else {
            return Ok(Some(0));
        };
        if matching.cost == 0 && self.floor.finish(&places, player).is_some() {
            return Ok(None);
        }
        let boxes: Bits<N> = places.iter().map(|&place| usize::from(place)).collect();
        let reach = self.floor.reach(player, boxes);
        let own = Features::of(&self.floor, &self.order, &places, boxes, reach, player);
        let movable = best_pi_corral(&self.floor, &places, boxes, reach).map_or(boxes, |corral| corral.boxes);
        let mut children = Vec::new();
        let mut generated = 0;
        for (nth, &origin) in places.iter().enumerate().filter(|(_, place)| movable.has(usize::from(**place)))
        {
            for stop in stops(&self.floor, nth, origin.into(), boxes, reach) {
                let Some((_, last_push)) = stop.by else { continue };
                generated += 1;
                let after = boxes.without(origin.into()).with(stop.place);
                if freeze::is_deadlock_after_push(&self.floor, &places, nth, stop.place, after) {
                    continue;
                }
                let mut child = places.clone();
                let same_kind =
                    self.floor.warehouse.boxes[self.floor.warehouse.kind_of_box[nth]].members.clone();
                Packing::replace(&mut child[same_kind.clone()], nth - same_kind.start, stop.place as u16);
                if best_pi_corral(&self.floor, &child, after, stop.reach)
                    .is_some_and(|corral| corral.pushes == 0)
                {
                    continue;
                }
                let player = stop.reach.first().unwrap_or(0);
                child.push(player as u16);
                if let (child_id, true) =
                    self.states.insert(&WideState::from_slice(&self.packing.pack(&child)))?
                {
                    let weight = self.nodes[id].weight + 1;
                    self.nodes.push(Node { parent: id as u32, origin, last_push: last_push as u32, weight });
                    children.push((
                        Features::of(
                            &self.floor,
                            &self.order,
                            &child[..places.len()],
                            after,
                            stop.reach,
                            player,
                        ),
                        stop.reach,
                        child_id,
                    ));
                }
            }
        }
        for picked in advice(own, reach, &children) {
            self.nodes[picked].weight = self.nodes[id].weight;
        }
        if !children.is_empty() {
            let entries = children
                .iter()
                .map(|&(features, _, child)| Reverse((self.nodes[child].weight, features, child as u32)));
            self.cells.entry((own.unpacked, own.regions)).or_default().extend(entries);
        }
        self.memory.cover(self.nodes.capacity() * (size_of::<Node>() + 16))?;
        Ok(Some(generated))
    }

    /// The labels of the pushes from the start.
    fn pushes_to(&self, id: usize) -> Vec<usize> {
        let mut labels = Vec::new();
        for node in std::iter::successors(Some(id), |&id| Some(self.nodes[id].parent as usize))
            .take_while(|&id| id != 0)
            .map(|id| &self.nodes[id])
        {
            let (places, player) = self.tokens(node.parent as usize);
            let boxes = places.iter().map(|&place| usize::from(place)).collect();
            let nth =
                places.iter().position(|&place| place == node.origin).expect("a box was hauled from there");
            let stops = stops(&self.floor, nth, node.origin.into(), boxes, self.floor.reach(player, boxes));
            let last =
                stops.iter().filter_map(|stop| stop.by).find(|&(_, label)| label == node.last_push as usize);
            labels.extend(
                std::iter::successors(last, |&(earlier, _)| stops[earlier].by).map(|(_, label)| label),
            );
        }
        labels.reverse();
        labels
    }
}

impl<const N: usize> Solver for Search<'_, N> {
    fn label(&self) -> Label {
        Label::new(Strategy::Greedy, "features")
    }

    fn turn(&mut self, meter: &mut Meter, _: &mut Option<Watcher>) -> Result<Turn, EarlyExit> {
        loop {
            meter.check()?;
            let id = self.take().ok_or(Limit::Incomplete)?;
            let stored = self.nodes.len();
            let Some(generated) = accelerated(
                #[inline(always)]
                || self.expand(id),
            )?
            else {
                let moves = self.floor.real_moves(self.pushes_to(id).into_iter());
                self.cells.clear();
                return Ok(Turn::Provisional(Answer::of(
                    &self.request.facts,
                    Ending::Found(moves, Guarantee::None),
                )));
            };
            meter.add(Stats {
                generated,
                visited: (self.nodes.len() - stored) as u64,
                expanded: 1,
                ..Stats::default()
            })?;
        }
    }

    fn price(&self) -> Work {
        200 + 6 * self.floor.warehouse.places() as Work
    }
}
