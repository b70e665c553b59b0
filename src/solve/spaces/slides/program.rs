//! The hops of one token from one place, as a branching program that looks at each cell of a ray once.

use itertools::Itertools;

use crate::analysis::carriage::{Hop, Place};
use crate::checkpoint;
use crate::model::Cost;

/// Position 0 is the end.
pub struct Program(Vec<Instruction>);

#[derive(Clone, Copy)]
enum Instruction {
    End,
    Look { place: u16, if_blank: u32, if_taken: u32 },
    Go { to: u16, cost: u32, next: u32 },
}

/// A hop, with the places that have not been looked at yet, and whether each must be taken.
type Pending<'a> = (&'a Hop, Vec<(Place, bool)>);

impl Program {
    pub fn new() -> Self {
        Self(vec![Instruction::End])
    }

    /// Gives the position at which to start.
    pub fn add<'a>(&mut self, hops: impl Iterator<Item = &'a Hop>) -> u32 {
        let needs = |hop: &Hop| {
            let blanks = hop.blanks.iter().map(|&place| (place, false));
            blanks.chain(hop.stoppers.iter().map(|&place| (place, true))).collect()
        };
        self.compile(hops.map(|hop| (hop, needs(hop))).collect(), 0)
    }

    /// The cell that most hops ask about is looked at first.
    fn compile(&mut self, mut pending: Vec<Pending>, mut next: u32) -> u32 {
        for (hop, _) in pending.extract_if(.., |(_, needs)| needs.is_empty()) {
            next = self.push(Instruction::Go { to: hop.legs[0].to as u16, cost: hop.cost as u32, next });
        }
        loop {
            let asked =
                pending.iter().flat_map(|(_, needs)| needs).map(|(place, _)| *place).sorted_unstable();
            checkpoint::spend(asked.len());
            let Some((_, place)) = asked.dedup_with_count().max() else { return next };
            let [if_blank, if_taken] = [false, true].map(|is_taken| {
                let mut branch =
                    pending.extract_if(.., |(_, needs)| needs.contains(&(place, is_taken))).collect_vec();
                branch.iter_mut().for_each(|(_, needs)| needs.retain(|need| *need != (place, is_taken)));
                self.compile(branch, next)
            });
            next = self.push(Instruction::Look { place: place as u16, if_blank, if_taken });
        }
    }

    fn push(&mut self, instruction: Instruction) -> u32 {
        self.0.push(instruction);
        self.0.len() as u32 - 1
    }

    #[inline(always)]
    pub fn run(&self, mut position: u32, is_taken: impl Fn(u16) -> bool, mut go: impl FnMut(u16, Cost)) {
        loop {
            position = match self.0[position as usize] {
                Instruction::End => return,
                Instruction::Look { place, if_taken, .. } if is_taken(place) => if_taken,
                Instruction::Look { if_blank, .. } => if_blank,
                Instruction::Go { to, cost, next } => {
                    go(to, cost.into());
                    next
                }
            };
        }
    }
}
