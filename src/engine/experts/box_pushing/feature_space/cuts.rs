//! The sides of a box: into which parts it cuts the player's floor, when some other squares count as walls.
//!
//! One depth-first search finds the cut vertices (Hopcroft and Tarjan, 1973). What a box cuts off is a subtree of that
//! search, and so a range of its numbers. That is quick enough to be done again for each set of walls.

use std::ops::Range;

use smallvec::SmallVec;

use crate::engine::successors::Bits;
use crate::engine::task::tokens::token_model::Place;

const UNSEEN: u16 = u16::MAX;

pub struct Cuts {
    /// For each square, its number in the order of the search.
    numbers: Vec<u16>,
    /// For each square, the first number in its connected component.
    components: Vec<u16>,
    /// For each square, the subtrees that a box on it cuts off.
    subtrees: Vec<SmallVec<[Range<u16>; 4]>>,
    count: u16,
}

impl Cuts {
    pub fn new<const N: usize>(neighbours: &[Bits<N>], open: Bits<N>) -> Self {
        let places = neighbours.len();
        let mut cuts = Self {
            numbers: vec![UNSEEN; places],
            components: vec![UNSEEN; places],
            subtrees: vec![SmallVec::new(); places],
            count: 0,
        };
        open.for_each(|root| {
            if cuts.numbers[root] == UNSEEN {
                cuts.visit(neighbours, open, root, cuts.count);
            }
        });
        cuts
    }

    /// Numbers the subtree of this square, and returns the least number that is next to it.
    fn visit<const N: usize>(
        &mut self,
        neighbours: &[Bits<N>],
        open: Bits<N>,
        place: Place,
        component: u16,
    ) -> u16 {
        let number = self.count;
        self.count += 1;
        self.numbers[place] = number;
        self.components[place] = component;
        let mut least = number;
        (neighbours[place] & open).for_each(|next| {
            if self.numbers[next] == UNSEEN {
                let below = self.visit(neighbours, open, next, component);
                if below >= number {
                    self.subtrees[place].push(self.numbers[next]..self.count);
                }
                least = least.min(below);
            } else {
                least = least.min(self.numbers[next]);
            }
        });
        least
    }

    /// A number that is the same for two squares if the player can walk from one to the other past this box.
    #[inline(always)]
    pub fn side(&self, box_place: Place, player: Place) -> u16 {
        let subtree = self.subtrees[box_place].iter().find(|subtree| subtree.contains(&self.numbers[player]));
        subtree.map_or(self.components[player], |subtree| subtree.start)
    }
}
