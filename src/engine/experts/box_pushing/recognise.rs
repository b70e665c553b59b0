//! Recognising box pushing in the token model.
//!
//! One token must be in every operator. It is the player. An operator that moves nothing else is a step, and one that
//! also moves a single other token is a push, whichever way that token goes. So pulls and kicks count as pushes too.

use std::ops::Range;

use itertools::Itertools;

use super::push_distances::{PushDistances, Sides};
use crate::engine::facts::Facts;
use crate::engine::successors::Bits;
use crate::engine::task::Obstacle;
use crate::engine::task::tokens::operators::{Displacement, TokenOperator};
use crate::engine::task::tokens::token_model::{Homes, Kind, Place, TokenModel};
use crate::language::model::{Cost, MoveId, State, Value};

/// So few that the sides of all squares can be numbered in 16 bits.
const MAX_OPERATORS: usize = 30_000;

pub struct Warehouse {
    pub token_model: TokenModel,
    /// The player's position in the list of tokens.
    pub player: usize,
    /// For each place, where one step leads, and by which move.
    pub steps: Vec<Vec<(Place, MoveId)>>,
    pub step_cost: Cost,
    /// Whether every step can be taken back.
    pub is_two_way: bool,
    /// For each kind of box.
    pub boxes: Vec<Boxes>,
    /// For each box, its position in `boxes`.
    pub kind_of_box: Vec<usize>,
    pub sides: Sides,
}

/// The boxes of one kind.
pub struct Boxes {
    /// Their positions in a list of the boxes alone.
    pub members: Range<usize>,
    pub homes: Homes,
    /// For each place, the pushes from it that do not end on a dead square.
    pub pushes: Vec<Vec<Push>>,
    distances: PushDistances,
}

#[derive(Clone)]
pub struct Push {
    pub cost: Cost,
    pub player: Displacement,
    /// Where the box goes.
    pub to: Place,
    pub blanks: Vec<Place>,
    pub stoppers: Vec<Place>,
}

impl Warehouse {
    /// The puzzle as a player and boxes, or why it is not one.
    pub fn of<'a>(facts: &'a Facts) -> Result<&'a Self, Obstacle> {
        facts.once(|| Self::find(facts.token_model()?)).as_ref().map_err(|why| *why)
    }

    pub fn find(model: &TokenModel) -> Result<Self, Obstacle> {
        const NO_PLAYER: &str = "there is not just one token that moves by itself";
        let (steps, pushes): (Vec<_>, Vec<_>) =
            model.operators.iter().partition(|operator| operator.displacements.len() == 1);
        let symbol =
            steps.iter().map(|step| step.displacements[0].symbol).all_equal_value().or(Err(NO_PLAYER))?;
        let player = model.kinds[model.kind_of(symbol)].tokens.clone().exactly_one().or(Err(NO_PLAYER))?;
        let is_plain_step = |step: &&TokenOperator| step.blanks.len() == 1 && step.stoppers.is_empty();
        let is_push =
            |push: &&TokenOperator| push.displacements.len() == 2 && push.displacement_of(symbol).is_some();
        let others = steps
            .iter()
            .filter(|step| !is_plain_step(step))
            .chain(pushes.iter().filter(|push| !is_push(push)));
        if let Some(other) = others.min_by_key(|operator| operator.id) {
            return Err(Obstacle::of_rule(
                &model.model.moves[other.id],
                "is neither a plain step nor a push or pull of one token",
            ));
        }
        if model.start.len() < 2 {
            return Err("there is nothing to push".into());
        }
        let step_cost =
            steps.iter().map(|step| step.cost).all_equal_value().or(Err("steps differ in cost"))?;
        let goal = model.goals.iter().exactly_one().or(Err("the goal is not one picture"))?;
        let places = model.cells.len();
        if places > Bits::MAX_CELLS || model.operators.len() > MAX_OPERATORS {
            return Err("the board is too large".into());
        }
        if goal.iter().all(|homes| model.is_vague(homes)) {
            return Err("the goal does not say where any token must go".into());
        }

        let mut steps_from = vec![Vec::new(); places];
        for step in steps {
            steps_from[step.displacements[0].from].push((step.displacements[0].to, step.id));
        }
        let leads_back = |from: Place, to: Place| steps_from[to].iter().any(|&(back, _)| back == from);
        let is_two_way = (0..places).all(|from| steps_from[from].iter().all(|&(to, _)| leads_back(from, to)));
        let displacements = model.operators.iter().flat_map(|operator| &operator.displacements);
        let sides = Sides::new(places, displacements.filter(|displacement| displacement.symbol == symbol));
        let mut warehouse = Self {
            token_model: model.clone(),
            player,
            steps: steps_from,
            step_cost,
            is_two_way,
            boxes: Vec::new(),
            kind_of_box: Vec::new(),
            sides,
        };
        for (kind, homes) in model.kinds.iter().zip(goal).filter(|(kind, _)| kind.symbols[0] != symbol) {
            warehouse.add_boxes(kind, homes, symbol);
        }
        Ok(warehouse)
    }

    fn add_boxes(&mut self, kind: &Kind, homes: &Homes, player_symbol: Value) {
        let sides = &self.sides;
        let mut pushes = vec![Vec::new(); self.places()];
        for operator in &self.token_model.operators {
            if let Some((pushed, player)) =
                operator.displacement_of(kind.symbols[0]).zip(operator.displacement_of(player_symbol))
            {
                let TokenOperator { cost, blanks, stoppers, .. } = operator.clone();
                pushes[pushed.from].push(Push { cost, player, to: pushed.to, blanks, stoppers });
            }
        }

        // Each square that must be filled is one goal. A box that is left over may end on any permitted square.
        let members = self.kind_of_box.len()..self.kind_of_box.len() + kind.tokens.len();
        let mut goals: Vec<&[Place]> = vec![&[]; self.box_count()];
        for (nth, member) in members.clone().enumerate() {
            goals[member] = homes.required.get(nth..=nth).unwrap_or(&homes.permitted);
        }
        let edges = pushes.iter().enumerate().flat_map(|(from, pushes)| {
            pushes.iter().map(move |push| {
                (sides.of(from, push.player.from), sides.of(push.to, push.player.to), push.cost)
            })
        });
        let distances = PushDistances::new(sides, edges, &goals);
        for pushes in &mut pushes {
            pushes.retain(|push| !distances.is_dead(sides.of(push.to, push.player.to)));
        }
        self.kind_of_box.resize(members.end, self.boxes.len());
        self.boxes.push(Boxes { members, homes: homes.clone(), pushes, distances });
    }

    pub fn places(&self) -> usize {
        self.steps.len()
    }

    pub fn box_count(&self) -> usize {
        self.token_model.start.len() - 1
    }

    /// What it costs to push this box from a place to each goal, if no other box is in the way.
    #[inline(always)]
    pub fn distances(&self, nth_box: usize, place: Place, player: Place) -> &[i32] {
        self.boxes[self.kind_of_box[nth_box]].distances.from(self.sides.of(place, player))
    }

    /// The places of the boxes and of the player in a state of the puzzle.
    pub fn boxes_and_player(&self, state: &State) -> (Vec<u16>, Place) {
        let mut places = self.token_model.places_in(state);
        let player = places.remove(self.player);
        (places, player.into())
    }
}
