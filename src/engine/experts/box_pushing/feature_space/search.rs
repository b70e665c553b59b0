//! The loop of feature-space search: the cells take turns, and each expands its state of least weight.
//!
//! Children that the dead-end tests reject are dropped, and a PI-corral restricts which boxes are tried, just as in
//! the optimal search.

use super::advisors::{Cell, Child, Features, advice};
use super::order::PackingOrder;
use super::sealed::SealedCorrals;
use super::stops::{regions, stops};
use super::survey::Survey;
use crate::engine::budget::{Lease, Limit, Stats};
use crate::engine::experts::box_pushing::corrals::best_pi_corral;
use crate::engine::experts::box_pushing::floor::Floor;
use crate::engine::experts::box_pushing::{bound, freeze};
use crate::engine::search::{Arena, Ending, Guarantee, Meter, Work};
use crate::engine::solver::label::Label;
use crate::engine::solver::method::{Solver, Turn};
use crate::engine::solver::{Answer, EarlyExit, Request, Strategy, Watcher};
use crate::engine::successors::{Bits, PackedState, Packing, WideState, accelerated};
use crate::engine::task::tokens::token_model::{MAX_TOKENS, Place};
use smallvec::SmallVec;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::Bound;

struct Node {
    parent: u32,
    /// Where the box stood before the move that led here.
    origin: u16,
    /// The label of that move's last push.
    last_push: u32,
    /// How many of the moves on the way here were picked by no advisor.
    weight: u32,
    /// The cell in which it was queued.
    cell: Cell,
}

/// States that wait to be expanded, as their weight, features and number, the least first.
type Queue = BinaryHeap<Reverse<(u32, Features, u32)>>;

pub struct Search<'a, const N: usize> {
    request: &'a Request<'a>,
    floor: Floor<'a, N>,
    order: PackingOrder<N>,
    survey: Survey<N>,
    sealed: SealedCorrals<N>,
    packing: Packing,
    states: Arena<WideState>,
    nodes: Vec<Node>,
    /// For each cell, the children of its states that wait to be expanded.
    cells: BTreeMap<Cell, Queue>,
    last_cell: Cell,
    memory: Lease,
}

impl<'a, const N: usize> Search<'a, N> {
    pub fn new(request: &'a Request<'a>, floor: Floor<'a, N>) -> Result<Self, Limit> {
        let budget = &request.facts.budget;
        let start = floor.start();
        let packing = Packing::new(start.len(), floor.warehouse.places());
        let mut states = Arena::new(budget)?;
        states.insert(&WideState::from_slice(&packing.pack(&start)))?;
        let cells = BTreeMap::from([(Cell::default(), Queue::from([Reverse((0, Features::default(), 0))]))]);
        let nodes = vec![Node { parent: 0, origin: 0, last_push: 0, weight: 0, cell: [u8::MAX; 4] }];
        let order = PackingOrder::new(&floor);
        Ok(Self {
            request,
            survey: Survey::new(&floor, &order),
            sealed: SealedCorrals::default(),
            floor,
            order,
            packing,
            states,
            nodes,
            cells,
            last_cell: Cell::default(),
            memory: budget.empty_lease(),
        })
    }

    /// Takes the best state of the next cell in cyclic order.
    fn next_state(&mut self) -> Option<usize> {
        let later = self.cells.range((Bound::Excluded(self.last_cell), Bound::Unbounded));
        let (&next_cell, _) = later.chain(&self.cells).next()?;
        self.last_cell = next_cell;
        let queue = self.cells.get_mut(&self.last_cell)?;
        let Reverse((.., id)) = queue.pop()?;
        if queue.is_empty() {
            self.cells.remove(&self.last_cell);
        }
        Some(id as usize)
    }

    /// The places of the boxes in a stored state, and that of the player.
    fn boxes_and_player(&self, id: usize) -> (Vec<u16>, Place) {
        let mut places = vec![0; self.floor.warehouse.box_count() + 1];
        self.packing.unpack(self.states.get(id).as_slice(), &mut places);
        let player = places.pop().map_or(0, usize::from);
        (places, player)
    }

    /// Queues the state's children, and returns how many were generated. Returns `None` if the state is a goal.
    #[inline(always)]
    fn expand(&mut self, id: usize) -> Result<Option<u64>, Limit> {
        let (places, player) = self.boxes_and_player(id);
        let Some(matching) = bound::matching(self.floor.warehouse, &places, player) else {
            return Ok(Some(0));
        };
        if matching.cost == 0 && self.floor.finish(&places, player).is_some() {
            return Ok(None);
        }
        let boxes: Bits<N> = places.iter().map(|&place| usize::from(place)).collect();
        let reach = self.floor.reach(player, boxes);
        if self.sealed.is_deadlock(&self.floor, boxes, reach) {
            return Ok(Some(std::mem::take(&mut self.sealed.work)));
        }
        let features_here = Features::of(
            &self.floor,
            &self.order,
            &self.survey,
            &places,
            boxes,
            regions(&self.floor, self.floor.all - boxes - reach).saturating_add(1),
        );
        // A state that is worse than an ancestor stays in that ancestor's cell, so that bad cells take no turns.
        let cell = features_here.cell().min(self.nodes[id].cell);
        let movable = best_pi_corral(&self.floor, &places, boxes, reach).map_or(boxes, |corral| corral.boxes);
        let mut children = Vec::new();
        let mut generated = std::mem::take(&mut self.sealed.work);
        for (nth, &origin) in places.iter().enumerate().filter(|(_, place)| movable.has(usize::from(**place)))
        {
            let stops = stops(&self.floor, &self.survey, nth, origin.into(), boxes, reach);
            for stop in &stops {
                let Some(arrival) = stop.by else { continue };
                generated += 1;
                let after = boxes.without(origin.into()).with(stop.place);
                if freeze::is_deadlock_after_push(&self.floor, &places, nth, stop.place, after) {
                    continue;
                }
                let mut child = SmallVec::<[u16; MAX_TOKENS]>::from_slice(&places);
                let same_kind =
                    self.floor.warehouse.boxes[self.floor.warehouse.kind_of_box[nth]].members.clone();
                Packing::replace(&mut child[same_kind.clone()], nth - same_kind.start, stop.place as u16);
                let regions = (features_here.regions - stops[0].regions).saturating_add(stop.regions);
                if stop.regions > 1
                    && best_pi_corral(&self.floor, &child, after, stop.reach)
                        .is_some_and(|corral| corral.pushes == 0)
                {
                    continue;
                }
                // The first square of its region stands for the player, so that states which differ by a walk are equal.
                let player = stop.reach.first().unwrap_or(0);
                child.push(player as u16);
                let (child_id, is_new) =
                    self.states.insert(&WideState::from_slice(&self.packing.pack(&child)))?;
                if is_new {
                    let weight = self.nodes[id].weight + 1;
                    self.nodes.push(Node {
                        parent: id as u32,
                        origin,
                        last_push: arrival.push as u32,
                        weight,
                        cell,
                    });
                    let box_places = &child[..places.len()];
                    let features =
                        Features::of(&self.floor, &self.order, &self.survey, box_places, after, regions);
                    children.push(Child { id: child_id, features, reach: stop.reach });
                }
            }
        }
        for picked in advice(features_here, reach, &children) {
            self.nodes[picked].weight = self.nodes[id].weight;
        }
        if !children.is_empty() {
            let entries = children
                .iter()
                .map(|child| Reverse((self.nodes[child.id].weight, child.features, child.id as u32)));
            self.cells.entry(cell).or_default().extend(entries);
        }
        self.memory.cover(self.nodes.capacity() * (size_of::<Node>() + 16))?;
        Ok(Some(generated))
    }

    /// The labels of the pushes from the start. A node keeps only its last push, so the others of its move are found
    /// again.
    fn pushes_to(&self, id: usize) -> Vec<usize> {
        let mut labels = Vec::new();
        let mut current = id;
        while current != 0 {
            let node = &self.nodes[current];
            current = node.parent as usize;
            let (places, player) = self.boxes_and_player(node.parent as usize);
            let boxes = places.iter().map(|&place| usize::from(place)).collect();
            let nth =
                places.iter().position(|&place| place == node.origin).expect("a box was pushed from there");
            let stops = stops(
                &self.floor,
                &self.survey,
                nth,
                node.origin.into(),
                boxes,
                self.floor.reach(player, boxes),
            );
            let mut by = stops
                .iter()
                .filter_map(|stop| stop.by)
                .find(|arrival| arrival.push == node.last_push as usize);
            while let Some(arrival) = by {
                labels.push(arrival.push);
                by = stops[arrival.from_stop].by;
            }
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
            let id = self.next_state().ok_or(Limit::Incomplete)?;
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

    fn work_per_state(&self) -> Work {
        300 + 2 * self.floor.warehouse.places() as Work
    }
}
