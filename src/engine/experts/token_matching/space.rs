//! Tokens that moves carry one at a time. A state is their places, in ascending order within each kind.

use std::cell::RefCell;

use itertools::Itertools;

use super::bound::{Bound, Workings};
use super::program::Program;
use crate::engine::search::{Halt, Work};
use crate::engine::solver::spaces::{Brood, Compact};
use crate::engine::successors::{Packing, accelerated};
use crate::engine::task::tokens::operators::Hop;
use crate::engine::task::tokens::token_model::{Carriage, MOST_TOKENS};
use crate::language::model::MoveId;

pub struct Slides<'a> {
    carriage: &'a Carriage,
    packing: Packing,
    program: Program,
    /// By kind, then place: where its part of the program starts.
    entries: Vec<u32>,
    bound: Bound,
    /// Whether most moves raise the bound, so that most children are never needed.
    holds_children_back: bool,
}

thread_local! {
    static SCRATCH: RefCell<(Workings, Vec<bool>)> = RefCell::default();
}

impl<'a> Slides<'a> {
    pub fn new(carriage: &'a Carriage) -> Result<Self, &'static str> {
        if carriage.hops.iter().any(|hop| hop.legs.len() > 1) {
            return Err("some move carries more than one token");
        }
        let places = carriage.cells.len();
        if carriage.goals.iter().any(|goal| goal.iter().all(|homes| carriage.is_vague(homes))) {
            return Err("the goal does not say where any token must go");
        }
        let bound = Bound::new(carriage).ok_or("there are too many ways to meet the goal")?;
        let by_origin = carriage.hops.iter().into_group_map_by(|hop| (hop.legs[0].symbol, hop.legs[0].from));
        let mut program = Program::new(places);
        let origins = carriage.kinds.iter().map(|kind| kind.symbols[0]).cartesian_product(0..places);
        let entries = origins
            .map(|origin| program.add(by_origin.get(&origin).into_iter().flatten().copied()))
            .collect();
        let holds_children_back = carriage.goals.iter().flatten().all(|homes| !homes.required.is_empty());
        Ok(Self {
            carriage,
            packing: Packing::new(carriage.start.len(), places),
            program,
            entries,
            bound,
            holds_children_back,
        })
    }

    #[inline(always)]
    fn list_children(&self, places: &[u16], workings: &mut Workings, is_taken: &[bool], brood: &mut Brood) {
        let Some(h) = self.bound.prepare(places, workings).filter(|&h| brood.is_in_turn(h)) else { return };
        let child = &mut [0; MOST_TOKENS][..places.len()];
        child.copy_from_slice(places);
        for (kind, entries) in self.carriage.kinds.iter().zip(self.entries.chunks(self.carriage.cells.len()))
        {
            for token in kind.tokens.clone() {
                self.program.run(
                    entries[usize::from(places[token])],
                    is_taken,
                    #[inline(always)]
                    |to, cost| {
                        let Some(h) = self.bound.after(workings, h, token, to) else { return };
                        if self.holds_children_back && !brood.is_due(cost, h) {
                            return;
                        }
                        let kin = kind.tokens.clone();
                        Packing::replace(&mut child[kin.clone()], token - kin.start, to);
                        brood.push(
                            &self.packing.pack(child),
                            usize::from(to) * places.len() + token,
                            cost,
                            h,
                        );
                        kin.for_each(|token| child[token] = places[token]);
                    },
                );
            }
        }
    }
}

impl Compact for Slides<'_> {
    fn start(&self) -> Vec<u64> {
        self.packing.pack(&self.carriage.start.iter().map(|&(place, _)| place as u16).collect_vec()).to_vec()
    }

    fn is_goal(&self, state: &[u64]) -> bool {
        let places = &mut [0; MOST_TOKENS][..self.carriage.start.len()];
        self.packing.unpack(state, places);
        self.carriage.is_goal(places)
    }

    fn expand(&self, state: &[u64], brood: &mut Brood) -> Result<(), Halt> {
        let places = &mut [0; MOST_TOKENS][..self.carriage.start.len()];
        self.packing.unpack(state, places);
        SCRATCH.with_borrow_mut(|(workings, is_taken)| {
            is_taken.clear();
            is_taken.resize(self.carriage.cells.len(), false);
            is_taken.push(true);
            places.iter().for_each(|&place| is_taken[usize::from(place)] = true);
            accelerated(
                #[inline(always)]
                || self.list_children(places, workings, is_taken, brood),
            );
        });
        Ok(())
    }

    fn real_moves(&self, labels: &[usize]) -> Vec<MoveId> {
        let mut tokens = self.carriage.start.clone();
        let make = |label: &usize| {
            let (to, token) = (label / tokens.len(), label % tokens.len());
            let (from, symbol) = tokens[token];
            let is_taken = |place| tokens.iter().any(|&(taken, _)| taken == place);
            let fits = |hop: &&Hop| {
                (hop.legs[0].symbol, hop.legs[0].from, hop.legs[0].to) == (symbol, from, to)
                    && hop.is_possible(is_taken)
            };
            let id = self.carriage.hops.iter().filter(fits).min_by_key(|hop| hop.cost)?.id;
            tokens[token].0 = to;
            tokens[self.carriage.kinds[self.carriage.kind_of(symbol)].tokens.clone()].sort_unstable();
            Some(id)
        };
        labels.iter().map_while(make).collect()
    }

    fn price(&self) -> Work {
        if self.holds_children_back { 200 } else { 60 }
    }
}
