//! One token, the player, is in every move. It either just steps, or pushes one other token, a box.

use std::ops::Range;

use itertools::Itertools;

use crate::engine::successors::Bits;
use crate::engine::task::shortest_paths::costs_to;
use crate::engine::task::tokens::operators::{Displacement, TokenOperator};
use crate::engine::task::tokens::token_model::{Homes, Place, TokenModel};
use crate::language::checkpoint;
use crate::language::model::{Cost, MoveId};

/// Stands for no way at all. No sum of real distances, one for each box, reaches it.
pub const FAR: i32 = 1 << 24;

/// So few that the sides can be numbered in 16 bits.
const MOST_OPERATORS: usize = 30_000;

pub struct Warehouse {
    pub token_model: TokenModel,
    /// Its position among the tokens.
    pub player: usize,
    /// For each place, where one step leads.
    pub steps: Vec<Vec<(Place, MoveId)>>,
    pub step_cost: Cost,
    /// Whether every step can be taken back.
    pub is_two_way: bool,
    pub boxes: Vec<Boxes>,
    /// For a box's place and then the player's, a number for the two that tells only on which side the player is.
    sides: Vec<u16>,
}

/// Those of one kind.
pub struct Boxes {
    /// Positions in a list of the boxes alone.
    pub members: Range<usize>,
    pub homes: Homes,
    /// For each place, the pushes from it after which the box could still get home.
    pub pushes: Vec<Vec<Push>>,
    /// By side, then home: what pushing a lone box there costs. Homes of other kinds are far.
    distances: Vec<i32>,
}

#[derive(Clone)]
pub struct Push {
    pub cost: Cost,
    pub player: Displacement,
    pub to: Place,
    pub blanks: Vec<Place>,
    pub stoppers: Vec<Place>,
}

impl Warehouse {
    pub fn find(token_model: &TokenModel) -> Result<Self, &'static str> {
        let is_step = |operator: &&TokenOperator| operator.displacements.len() == 1;
        let symbol = token_model
            .operators
            .iter()
            .filter(is_step)
            .map(|operator| operator.displacements[0].symbol)
            .all_equal_value();
        let symbol = symbol.map_err(|_| "there is not just one token that moves by itself")?;
        let player = token_model.kinds[token_model.kind_of(symbol)].tokens.clone().exactly_one();
        let player = player.map_err(|_| "there is not just one token that moves by itself")?;
        let is_push = |operator: &TokenOperator| {
            operator.displacements.len() == 2
                && operator.displacements.iter().any(|displacement| displacement.symbol == symbol)
        };
        let is_plain_step =
            |operator: &TokenOperator| operator.blanks.len() == 1 && operator.stoppers.is_empty();
        if !token_model
            .operators
            .iter()
            .all(|operator| if is_step(&operator) { is_plain_step(operator) } else { is_push(operator) })
            || token_model.start.len() < 2
        {
            return Err("the moves are not just steps, and hauls of one token at a time");
        }
        let step_cost =
            token_model.operators.iter().filter(is_step).map(|operator| operator.cost).all_equal_value();
        let step_cost = step_cost.map_err(|_| "steps differ in cost")?;
        let goal = token_model.goals.iter().exactly_one().map_err(|_| "the goal is not one picture")?;
        let places = token_model.cells.len();
        if places > Bits::MOST || token_model.operators.len() > MOST_OPERATORS {
            return Err("the board is too large");
        }
        let kinds =
            token_model.kinds.iter().zip(goal).filter(|(kind, _)| kind.symbols[0] != symbol).collect_vec();
        if goal.iter().all(|homes| token_model.is_vague(homes)) {
            return Err("the goal does not say where any token must go");
        }

        let mut steps = vec![Vec::new(); places];
        token_model.operators.iter().filter(is_step).for_each(|operator| {
            steps[operator.displacements[0].from].push((operator.displacements[0].to, operator.id))
        });
        let leads_back = |from: Place, to: Place| steps[to].iter().any(|&(back, _)| back == from);
        let is_two_way = (0..places).all(|from| steps[from].iter().all(|&(to, _)| leads_back(from, to)));
        let walks = token_model
            .operators
            .iter()
            .flat_map(|operator| &operator.displacements)
            .filter(|displacement| displacement.symbol == symbol);
        let (sides, side_count) = sides(places, walks);
        let mut warehouse = Self {
            token_model: token_model.clone(),
            player,
            steps,
            step_cost,
            is_two_way,
            boxes: Vec::new(),
            sides,
        };
        for (kind, homes) in kinds {
            let mut pushes = vec![Vec::new(); places];
            for operator in &token_model.operators {
                let Some(own) = operator
                    .displacements
                    .iter()
                    .position(|displacement| displacement.symbol == kind.symbols[0])
                else {
                    continue;
                };
                let TokenOperator { cost, blanks, stoppers, displacements, .. } = operator.clone();
                pushes[displacements[own].from].push(Push {
                    cost,
                    player: displacements[1 - own],
                    to: displacements[own].to,
                    blanks,
                    stoppers,
                });
            }
            let first = kind.tokens.start - usize::from(kind.tokens.start > player);
            let boxes = Boxes {
                members: first..first + kind.tokens.len(),
                homes: homes.clone(),
                pushes,
                distances: Vec::new(),
            };
            warehouse.boxes.push(warehouse.with_distances(boxes, side_count));
        }
        Ok(warehouse)
    }

    pub fn places(&self) -> usize {
        self.steps.len()
    }

    pub fn box_count(&self) -> usize {
        self.token_model.start.len() - 1
    }

    #[inline(always)]
    pub fn side(&self, place: Place, player: Place) -> usize {
        self.sides[place * self.places() + player].into()
    }

    /// What it costs to push a box to each home, if no other is in the way.
    #[inline(always)]
    pub fn distances<'a>(&self, boxes: &'a Boxes, place: Place, player: Place) -> &'a [i32] {
        &boxes.distances[self.side(place, player) * self.box_count()..][..self.box_count()]
    }

    fn with_distances(&self, mut boxes: Boxes, side_count: usize) -> Boxes {
        let mut into = vec![Vec::new(); side_count];
        for (from, pushes) in boxes.pushes.iter().enumerate() {
            for push in pushes {
                into[self.side(push.to, push.player.to)].push((self.side(from, push.player.from), push.cost));
            }
        }
        let count = self.box_count();
        let farthest = (FAR as Cost - 1) / count as Cost;
        boxes.distances = vec![FAR; side_count * count];
        for (nth, home) in boxes.members.clone().enumerate() {
            let ends = boxes.homes.required.get(nth..=nth).unwrap_or(&boxes.homes.permitted);
            let sides = ends
                .iter()
                .flat_map(|&end| (0..self.places()).map(move |player| self.side(end, player)).dedup());
            for (side, cost) in costs_to(sides, &into).into_iter().enumerate() {
                boxes.distances[side * count + home] = cost.map_or(FAR, |cost| cost.min(farthest) as i32);
            }
        }
        let mut pushes = std::mem::take(&mut boxes.pushes);
        let is_live =
            |push: &Push| self.distances(&boxes, push.to, push.player.to).iter().any(|&cost| cost < FAR);
        pushes.iter_mut().for_each(|pushes| pushes.retain(is_live));
        Boxes { pushes, ..boxes }
    }
}

/// For each place, the parts into which a box there cuts the player's floor, all numbered apart.
fn sides<'a>(places: usize, walks: impl Iterator<Item = &'a Displacement>) -> (Vec<u16>, usize) {
    const UNSEEN: u16 = u16::MAX;
    let mut neighbours = vec![Vec::new(); places];
    for (from, to) in walks
        .flat_map(|displacement| [(displacement.from, displacement.to), (displacement.to, displacement.from)])
        .unique()
    {
        neighbours[from].push(to);
    }
    let mut sides = vec![UNSEEN; places * places];
    let mut count = 0;
    let mut waiting = Vec::new();
    for (blocked, sides) in sides.chunks_mut(places).enumerate() {
        checkpoint::spend(4 * places);
        // The places that have no way to the box count as one side.
        sides[blocked] = count;
        for &first in &neighbours[blocked] {
            if sides[first] == UNSEEN {
                count += 1;
                sides[first] = count;
                waiting.push(first);
            }
            while let Some(place) = waiting.pop() {
                for &next in &neighbours[place] {
                    if sides[next] == UNSEEN {
                        sides[next] = count;
                        waiting.push(next);
                    }
                }
            }
        }
        let apart = sides[blocked];
        sides.iter_mut().filter(|side| **side == UNSEEN).for_each(|side| *side = apart);
        count += 1;
    }
    (sides, count.into())
}
