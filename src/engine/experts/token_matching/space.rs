//! The state space of token places. Within each kind the places are kept in ascending order, so that equal tokens are
//! not told apart.

use std::cell::RefCell;

use itertools::Itertools;
use smallvec::SmallVec;

use super::bound::{Bound, PartialSums};
use super::program::Program;
use super::rays::{LastMove, Rays};
use crate::engine::search::{Halt, Work};
use crate::engine::solver::spaces::{ExpertSpace, PartialExpansion};
use crate::engine::successors::{Packing, accelerated};
use crate::engine::task::tokens::operators::TokenOperator;
use crate::engine::task::tokens::token_model::{MAX_TOKENS, TokenModel};
use crate::language::model::{Cost, MoveId};

pub struct TokenSpace<'a> {
    token_model: &'a TokenModel,
    packing: Packing,
    program: Program,
    /// By kind, then place: where its part of the program starts.
    entries: Vec<u32>,
    /// The same program as a table, if it has that form.
    rays: Option<Rays>,
    bound: Bound,
    /// Whether most moves raise the bound, so that most children are never needed.
    holds_children_back: bool,
}

#[derive(Clone, Copy, Default)]
struct Child {
    h: Cost,
    cost: u32,
    to: u16,
    kind: u8,
    token: u8,
}

/// What an expansion writes to. It is kept only for its memory.
#[derive(Default)]
struct Scratch {
    sums: PartialSums,
    is_taken: Vec<bool>,
    children: Vec<Child>,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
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
        let entries: Vec<u32> = origins
            .map(|origin| program.add(by_origin.get(&origin).into_iter().flatten().copied()))
            .collect();
        let holds_children_back = token_model.goals.iter().flatten().all(|homes| !homes.required.is_empty());
        Ok(Self {
            token_model,
            packing: Packing::new(token_model.start.len(), places),
            rays: Rays::new(&program, &entries, places),
            program,
            entries,
            bound,
            holds_children_back,
        })
    }

    /// A move's label is its token's entry, and where it ends.
    #[inline(always)]
    fn label(&self, entry: usize, to: u16) -> usize {
        entry * self.token_model.cells.len() + usize::from(to)
    }

    /// The entry of a label, and the places that its move goes from and to.
    #[inline(always)]
    fn read_label(&self, label: usize) -> (usize, u16, u16) {
        let (label, places) = (label as u32, self.token_model.cells.len() as u32);
        ((label / places) as usize, (label / places % places) as u16, (label % places) as u16)
    }

    #[inline(always)]
    fn last_move(&self, label: usize) -> Option<LastMove> {
        let (entry, from, to) = self.read_label(label);
        self.rays.as_ref()?.last_move(entry, from, to)
    }

    /// `is_taken` is read only if there is no table of rays.
    #[inline(always)]
    fn for_each_move(
        &self,
        entry: usize,
        place: u16,
        places: &[u16],
        is_taken: &[bool],
        last: Option<&LastMove>,
        go: impl FnMut(u16, u32),
    ) {
        match &self.rays {
            Some(rays) => rays.run(entry, place, places, last, go),
            None => self.program.run(self.entries[entry], is_taken, go),
        }
    }

    /// Every child is written to the list, but only one that is due is kept there, and none is packed until all are known.
    /// That leaves the processor few branches to guess.
    #[inline(always)]
    fn list_children(&self, places: &[u16], scratch: &mut Scratch, expansion: &mut PartialExpansion) {
        let Scratch { sums, is_taken, children } = scratch;
        let Some(h) = self.bound.prepare(places, sums).filter(|&h| expansion.is_in_turn(h)) else {
            return;
        };
        let place_count = self.token_model.cells.len();
        if self.rays.is_none() {
            is_taken.clear();
            is_taken.resize(place_count, false);
            is_taken.push(true);
            places.iter().for_each(|&place| is_taken[usize::from(place)] = true);
        }
        let last = match expansion.last_label() {
            Some(label) => self.last_move(label),
            None => None,
        };
        let mut due = 0;
        for (index, kind) in self.token_model.kinds.iter().enumerate() {
            for token in kind.tokens.clone() {
                let entry = index * place_count + usize::from(places[token]);
                let bound = self.bound.of_token(sums, token);
                self.for_each_move(
                    entry,
                    places[token],
                    places,
                    is_taken,
                    last.as_ref(),
                    #[inline(always)]
                    |to, cost: u32| {
                        let h = match &bound {
                            Some(bound) => bound.at(to),
                            None => Some(h),
                        };
                        let Some(h) = h else { return };
                        if children.len() == due {
                            children.push(Child::default());
                        }
                        children[due] = Child { h, cost, to, kind: index as u8, token: token as u8 };
                        due += usize::from(!self.holds_children_back || expansion.is_due(cost.into(), h));
                    },
                );
            }
        }
        let packed = self.packing.pack(places);
        for &Child { h, cost, to, kind, token } in &children[..due] {
            let mut state = SmallVec::<[u64; 4]>::from_slice(&packed);
            let (token, same_kind) =
                (usize::from(token), self.token_model.kinds[usize::from(kind)].tokens.clone());
            self.packing.replace_packed(&mut state, same_kind, places, token, to);
            let entry = usize::from(kind) * place_count + usize::from(places[token]);
            expansion.push(&state, self.label(entry, to), cost.into(), h);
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
        SCRATCH.with_borrow_mut(|scratch| {
            accelerated(
                #[inline(always)]
                || self.list_children(places, scratch, expansion),
            );
        });
        Ok(())
    }

    fn real_moves(&self, labels: &[usize]) -> Vec<MoveId> {
        let mut tokens = self.token_model.start.clone();
        let make = |label: &usize| {
            let (_, from, to) = self.read_label(*label);
            let (from, to) = (usize::from(from), usize::from(to));
            let token = tokens.iter().position(|&(place, _)| place == from)?;
            let symbol = tokens[token].1;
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
            Some(id)
        };
        labels.iter().map_while(make).collect()
    }

    fn work_per_state(&self) -> Work {
        if self.holds_children_back { 200 } else { 60 }
    }
}

#[cfg(test)]
mod tests {
    use super::TokenSpace;
    use crate::engine::portfolio::tests::{model, with_request};
    use crate::engine::solver::Options;

    #[test]
    fn tokens_that_slide_in_every_direction_get_a_table_of_rays() {
        let text = "start #######/#a____#/#_____#/#____b#/#######\ngoal (right): ab\n\
                    rule slide (any) for ?a in [a b], k in 1..: ?a _{k} [not _] -> _{k} ?a ?";
        with_request(&model(text).unwrap(), &Options::default(), |request| {
            assert!(TokenSpace::new(request.facts.token_model().unwrap()).unwrap().rays.is_some());
        });
    }
}
