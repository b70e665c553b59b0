//! The operators of one token in one place, compiled to a decision tree that tests each cell of a ray once.
//!
//! A token that slides until it is stopped has an operator for every distance, and those share most of their tests.

use itertools::Itertools;

use crate::engine::task::tokens::operators::TokenOperator;
use crate::engine::task::tokens::token_model::Place;
use crate::language::checkpoint;

/// It runs downward, so that a ray is one stretch of memory. Position 0 is the end.
pub struct Program {
    probes: Vec<Probe>,
    /// A place past the last, which is always taken.
    always: u16,
}

/// If the place is blank, the probe below comes next. If it is taken, the token may go to `to`, and `next` does.
#[derive(Clone, Copy)]
pub struct Probe {
    pub place: u16,
    pub to: u16,
    pub cost: u32,
    next: u32,
}

pub const NOWHERE: u16 = u16::MAX;

/// An operator, with the places that have not been looked at yet, and whether each must be taken.
type Pending<'a> = (&'a TokenOperator, Vec<(Place, bool)>);

impl Program {
    pub fn new(places: usize) -> Self {
        let mut program = Self { probes: Vec::new(), always: places as u16 };
        program.push(program.jump(0));
        program
    }

    /// Gives the position at which to start.
    pub fn add<'a>(&mut self, operators: impl Iterator<Item = &'a TokenOperator>) -> u32 {
        let needs = |operator: &TokenOperator| {
            let blanks = operator.blanks.iter().map(|&place| (place, false));
            blanks.chain(operator.stoppers.iter().map(|&place| (place, true))).collect()
        };
        self.compile(operators.map(|operator| (operator, needs(operator))).collect(), 0)
    }

    /// The place that most operators ask about is looked at first, and of two such the one that more of them need blank.
    /// That follows a ray from its start.
    fn compile(&mut self, mut pending: Vec<Pending>, mut next: u32) -> u32 {
        for (operator, _) in pending.extract_if(.., |(_, needs)| needs.is_empty()) {
            next = self.push(Probe {
                to: operator.displacements[0].to as u16,
                cost: operator.cost as u32,
                ..self.jump(next)
            });
        }
        loop {
            let asked = pending.iter().flat_map(|(_, needs)| needs).sorted_unstable().collect_vec();
            checkpoint::spend(asked.len());
            let rank =
                |needs: &[&(Place, bool)]| (needs.len(), needs.partition_point(|need| !need.1), needs[0].0);
            let Some((.., place)) = asked.chunk_by(|one, other| one.0 == other.0).map(rank).max() else {
                return next;
            };
            let [if_taken, if_blank] = [true, false].map(|is_taken| {
                let mut branch =
                    pending.extract_if(.., |(_, needs)| needs.contains(&(place, is_taken))).collect_vec();
                for (_, needs) in branch.iter_mut() {
                    needs.retain(|need| *need != (place, is_taken));
                }
                self.compile(branch, next)
            });
            if if_blank as usize + 1 != self.probes.len() {
                self.push(self.jump(if_blank));
            }
            let first = Some(self.probes[if_taken as usize]).filter(|probe| probe.place == self.always);
            next = self.push(Probe { place: place as u16, ..first.unwrap_or(self.jump(if_taken)) });
        }
    }

    fn jump(&self, next: u32) -> Probe {
        Probe { place: self.always, to: NOWHERE, cost: 0, next }
    }

    fn push(&mut self, probe: Probe) -> u32 {
        self.probes.push(probe);
        self.probes.len() as u32 - 1
    }

    /// The rays that the program from `start` consists of, each as its probes from the first to the last.
    /// `None` unless the first place of a ray that is taken ends that ray and no other.
    pub fn rays(&self, start: u32) -> Option<Vec<Vec<Probe>>> {
        let mut rays = Vec::new();
        let mut position = start as usize;
        while position != 0 {
            let last = self.probes[..=position].iter().rposition(|probe| probe.place == self.always)?;
            let ray = self.probes[last..=position].iter().rev().copied().collect_vec();
            position = ray.iter().map(|probe| probe.next).all_equal_value().ok()? as usize;
            rays.push(ray);
        }
        Some(rays)
    }

    /// `is_taken` has an entry for each place, and one more that is true.
    #[inline(always)]
    pub fn run(&self, start: u32, is_taken: &[bool], mut go: impl FnMut(u16, u32)) {
        let mut position = start as usize;
        while position != 0 {
            let Some(probe) =
                self.probes[..=position].iter().rfind(|probe| is_taken[usize::from(probe.place)])
            else {
                return;
            };
            if probe.to != NOWHERE {
                go(probe.to, probe.cost);
            }
            position = probe.next as usize;
        }
    }
}
