//! The two ends that a search can begin from: the start, to search forward, and the goal, to search backward.
//!
//! The backward floor undoes each push, and has the starting squares as its goal squares. So one search and one planner
//! serve both directions.

use itertools::Itertools;

use super::deadlocks::Deadlocks;
use super::routes::{Network, Routes};
use super::stops::set_of;
use super::survey::Survey;
use super::tree::{Direction, Node, Tree};
use crate::engine::experts::box_pushing::floor::Floor;
use crate::engine::successors::Bits;
use crate::engine::task::tokens::token_model::Place;
use crate::language::model::MoveId;

pub struct End<'a, const N: usize> {
    /// The floor on which searches from this end move.
    pub survey: Survey<'a, N>,
    pub deadlocks: Deadlocks<N>,
    /// For each box, its square at this end. The goal gives none to a box that is left over.
    pub places: Vec<Option<u16>>,
    /// A square of each region that the player could be in.
    pub players: Vec<Place>,
    /// The nodes of the states at this end. There are none if the goal leaves some box free.
    pub roots: Vec<usize>,
}

pub struct Ends<'a, const N: usize> {
    start: End<'a, N>,
    goal: End<'a, N>,
    /// For each push of the backward floor, the label of the push that it undoes.
    undone: Vec<usize>,
}

impl<'a, const N: usize> Ends<'a, N> {
    /// It adds the roots to the tree.
    pub fn new(floor: Floor<'a, N>, tree: &mut Tree) -> Self {
        let undone = pushes_to_undo(&floor);
        let goal = End::at_goal(&floor, floor.reversed(&undone), tree);
        Self { start: End::at_start(floor, tree), goal, undone }
    }

    /// The end from which a search goes in this direction.
    pub fn facing(&self, direction: Direction) -> &End<'a, N> {
        if direction == Direction::Forward { &self.start } else { &self.goal }
    }

    pub fn facing_mut(&mut self, direction: Direction) -> &mut End<'a, N> {
        if direction == Direction::Forward { &mut self.start } else { &mut self.goal }
    }

    /// The moves from the start to a forward node, and on to the goal from a backward node of the same state.
    pub fn moves_through(&self, tree: &Tree, forward: usize, backward: Option<usize>) -> Option<Vec<MoveId>> {
        let floor = &self.start.survey.floor;
        let mut labels = tree.pushes_back_from(floor, forward)?;
        labels.reverse();
        if let Some(backward) = backward {
            let undoing = tree.pushes_back_from(&self.goal.survey.floor, backward)?;
            labels.extend(undoing.into_iter().map(|label| self.undone[label]));
        }
        Some(floor.real_moves(labels.into_iter()))
    }

    pub fn bytes(&self) -> usize {
        [&self.start, &self.goal].iter().map(|end| end.deadlocks.bytes(&end.survey.floor)).sum()
    }
}

impl<'a, const N: usize> End<'a, N> {
    fn at_start(floor: Floor<'a, N>, tree: &mut Tree) -> Self {
        let mut places = floor.start();
        let player = places.pop().map_or(0, usize::from);
        let player = floor.reach(player, set_of(&places)).first().unwrap_or(player);
        let root = tree.add(&places, Node::new(None, player as u16, Direction::Forward));
        // Each square that must be filled is one goal. A box that is left over may end on any permitted square.
        let goals = floor.warehouse.boxes.iter().flat_map(|kind| {
            (0..kind.members.len())
                .map(|nth| kind.homes.required.get(nth..=nth).unwrap_or(&kind.homes.permitted))
        });
        Self {
            deadlocks: Deadlocks::new(&floor),
            survey: Survey::new(floor, &goals.collect_vec()),
            places: places.into_iter().map(Some).collect(),
            players: vec![player],
            roots: vec![root],
        }
    }

    fn at_goal(forward: &Floor<N>, backward: Floor<'a, N>, tree: &mut Tree) -> Self {
        let warehouse = forward.warehouse;
        let places = warehouse.boxes.iter().flat_map(|kind| {
            (0..kind.members.len()).map(|nth| kind.homes.required.get(nth).map(|&place| place as u16))
        });
        let places = places.collect_vec();
        let filled = places.iter().flatten().copied().collect_vec();
        let boxes = set_of::<N>(&filled);
        let is_one_picture = boxes.len() == warehouse.box_count();
        let (mut players, mut roots) = (Vec::new(), Vec::new());
        let mut left = forward.all - boxes;
        while let Some(player) = left.first() {
            left = left - forward.reach(player, boxes);
            players.push(player);
            if is_one_picture && forward.finish(&filled, player).is_some() {
                roots.push(tree.add(&filled, Node::new(None, player as u16, Direction::Backward)));
            }
        }
        let starts = forward.start().into_iter().take(warehouse.box_count()).map(usize::from).collect_vec();
        Self {
            deadlocks: Deadlocks::new(&backward),
            survey: Survey::new(backward, &starts.chunks(1).collect_vec()),
            places,
            players,
            roots,
        }
    }
}

/// The labels of the pushes that the backward floor undoes. A push from a square that no box can come to is left out,
/// just as the forward floor has none onto a dead square.
fn pushes_to_undo<const N: usize>(floor: &Floor<N>) -> Vec<usize> {
    let pushes = floor.pushes.iter().filter(|push| !push.needs_stopper() && !push.clear.has(push.from));
    let labels =
        pushes.sorted_by_cached_key(|push| (push.kind, push.to)).map(|push| push.label).collect_vec();
    let backward = floor.reversed(&labels);
    let is_start =
        |kind: usize, place| backward.is_home(floor.warehouse.boxes[kind].members.start, place).into();
    let routes = Routes::new(&backward, &Network::new(&backward), Bits::NONE, is_start);
    backward
        .pushes
        .iter()
        .filter(|push| routes.after(push.label) != 0)
        .map(|push| labels[push.label])
        .collect()
}
