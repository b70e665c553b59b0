//! The state space of token places. Within each kind the places are kept in ascending order, so that equal tokens are
//! not told apart.

use std::cell::RefCell;

use itertools::Itertools;

use super::bound::{Bound, PartialSums};
use super::program::Program;
use crate::engine::search::{Halt, Work};
use crate::engine::solver::spaces::{ExpertSpace, PartialExpansion};
use crate::engine::successors::{Packing, accelerated};
use crate::engine::task::tokens::operators::TokenOperator;
use crate::engine::task::tokens::token_model::{MAX_TOKENS, TokenModel};
use crate::language::model::MoveId;

pub struct TokenSpace<'a> {
    token_model: &'a TokenModel,
    packing: Packing,
    program: Program,
    /// By kind, then place: where its part of the program starts.
    entries: Vec<u32>,
    bound: Bound,
    /// Whether most moves raise the bound, so that most children are never needed.
    holds_children_back: bool,
}

thread_local! {
    static SCRATCH: RefCell<(PartialSums, Vec<bool>)> = RefCell::default();
}

impl<'a> TokenSpace<'a> {
    pub fn new(token_model: &'a TokenModel) -> Result<Self, &'static str> {
        let bound = Bound::new(token_model)?;
        let places = token_model.cells.len();
        let by_origin = token_model
            .operators
            .iter()
            .into_group_map_by(|operator| (operator.displacements[0].symbol, operator.displacements[0].from));
        let mut program = Program::new(places);
        let origins = token_model.kinds.iter().map(|kind| kind.symbols[0]).cartesian_product(0..places);
        let entries = origins
            .map(|origin| program.add(by_origin.get(&origin).into_iter().flatten().copied()))
            .collect();
        let holds_children_back = token_model.goals.iter().flatten().all(|homes| !homes.required.is_empty());
        Ok(Self {
            token_model,
            packing: Packing::new(token_model.start.len(), places),
            program,
            entries,
            bound,
            holds_children_back,
        })
    }

    #[inline(always)]
    fn list_children(
        &self,
        places: &[u16],
        sums: &mut PartialSums,
        is_taken: &[bool],
        expansion: &mut PartialExpansion,
    ) {
        let Some(h) = self.bound.prepare(places, sums).filter(|&h| expansion.is_in_turn(h)) else {
            return;
        };
        let child = &mut [0; MAX_TOKENS][..places.len()];
        child.copy_from_slice(places);
        for (kind, entries) in
            self.token_model.kinds.iter().zip(self.entries.chunks(self.token_model.cells.len()))
        {
            for token in kind.tokens.clone() {
                let bound = self.bound.of_token(sums, token);
                self.program.run(
                    entries[usize::from(places[token])],
                    is_taken,
                    #[inline(always)]
                    |to, cost| {
                        let Some(h) = bound.as_ref().map_or(Some(h), |bound| bound.at(to)) else { return };
                        if self.holds_children_back && !expansion.is_due(cost, h) {
                            return;
                        }
                        let same_kind = kind.tokens.clone();
                        Packing::replace(&mut child[same_kind.clone()], token - same_kind.start, to);
                        expansion.push(
                            &self.packing.pack(child),
                            usize::from(to) * places.len() + token,
                            cost,
                            h,
                        );
                        same_kind.for_each(|token| child[token] = places[token]);
                    },
                );
            }
        }
    }
}

impl ExpertSpace for TokenSpace<'_> {
    fn start(&self) -> Vec<u64> {
        self.packing
            .pack(&self.token_model.start.iter().map(|&(place, _)| place as u16).collect_vec())
            .to_vec()
    }

    fn is_goal(&self, state: &[u64]) -> bool {
        let places = &mut [0; MAX_TOKENS][..self.token_model.start.len()];
        self.packing.unpack(state, places);
        self.token_model.is_goal(places)
    }

    fn expand(&self, state: &[u64], expansion: &mut PartialExpansion) -> Result<(), Halt> {
        let places = &mut [0; MAX_TOKENS][..self.token_model.start.len()];
        self.packing.unpack(state, places);
        SCRATCH.with_borrow_mut(|(sums, is_taken)| {
            is_taken.clear();
            is_taken.resize(self.token_model.cells.len(), false);
            is_taken.push(true);
            for &place in places.iter() {
                is_taken[usize::from(place)] = true;
            }
            accelerated(
                #[inline(always)]
                || self.list_children(places, sums, is_taken, expansion),
            );
        });
        Ok(())
    }

    fn real_moves(&self, labels: &[usize]) -> Vec<MoveId> {
        let mut tokens = self.token_model.start.clone();
        let make = |label: &usize| {
            let (to, token) = (label / tokens.len(), label % tokens.len());
            let (from, symbol) = tokens[token];
            let is_taken = |place| tokens.iter().any(|&(taken, _)| taken == place);
            let fits = |operator: &&TokenOperator| {
                (
                    operator.displacements[0].symbol,
                    operator.displacements[0].from,
                    operator.displacements[0].to,
                ) == (symbol, from, to)
                    && operator.is_possible(is_taken)
            };
            let id = self.token_model.operators.iter().filter(fits).min_by_key(|operator| operator.cost)?.id;
            tokens[token].0 = to;
            tokens[self.token_model.kinds[self.token_model.kind_of(symbol)].tokens.clone()].sort_unstable();
            Some(id)
        };
        labels.iter().map_while(make).collect()
    }

    fn work_per_state(&self) -> Work {
        if self.holds_children_back { 200 } else { 60 }
    }
}
