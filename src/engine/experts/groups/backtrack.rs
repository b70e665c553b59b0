//! Finding a group element that takes each point to a place that suits it, by backtracking over a stabiliser chain
//! (Sims, 1971).
//!
//! Each level chooses the image of one base point, which may decide the images of others, such as the other stickers of
//! its piece. A choice is dropped as soon as a decided image does not suit. Where all pieces differ, only one choice is
//! left at each level, and the search is the usual test of membership.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::chain::Chain;
use super::permutation::{Permutation, Point};

/// The choices that one search may try.
const MAX_CHOICES: usize = 100_000;

/// So many random elements generate a group almost surely, unless it needs very many generators.
const SAMPLES: usize = 12;

pub enum Finding {
    Element(Permutation),
    NoElement,
    /// The search gave up. It could never get past this base point.
    StuckAt(usize),
}

pub struct Backtrack<'a> {
    chain: &'a Chain,
    /// For each number of levels, the points whose images it takes just so many to decide.
    decided: Vec<Vec<usize>>,
    random: ChaCha8Rng,
    choices_left: usize,
    deepest: usize,
}

impl<'a> Backtrack<'a> {
    pub fn new(chain: &'a Chain) -> Self {
        let mut decided = vec![Vec::new(); chain.levels.len() + 1];
        for (point, levels) in chain.deciding_levels().into_iter().enumerate() {
            decided[levels].push(point);
        }
        Self { chain, decided, random: ChaCha8Rng::seed_from_u64(0), choices_left: 0, deepest: 0 }
    }

    /// A random element for which `suits(point, image)` holds at every point.
    pub fn find(&mut self, suits: &dyn Fn(usize, usize) -> bool) -> Finding {
        (self.choices_left, self.deepest) = (MAX_CHOICES, 0);
        if !self.decided[0].iter().all(|&point| suits(point, point)) {
            return Finding::NoElement;
        }
        match self.extend(0, &Permutation::identity(self.chain.levels.len()), suits) {
            Some(element) => Finding::Element(element),
            None if self.choices_left > 0 => Finding::NoElement,
            None => Finding::StuckAt(self.chain.levels[self.deepest].point),
        }
    }

    /// Random elements that preserve a colouring. `None` if they are too hard to find.
    pub fn sample_stabiliser(&mut self, colours: &[Point]) -> Option<Vec<Permutation>> {
        let sample = |_| match self.find(&|point, image| colours[point] == colours[image]) {
            Finding::Element(element) => Some(element),
            Finding::NoElement | Finding::StuckAt(_) => None,
        };
        (0..SAMPLES).map(sample).collect()
    }

    fn extend(
        &mut self,
        depth: usize,
        so_far: &Permutation,
        suits: &dyn Fn(usize, usize) -> bool,
    ) -> Option<Permutation> {
        let Some(level) = self.chain.levels.get(depth) else { return Some(so_far.clone()) };
        if level.orbit.len() == 1 {
            return self.extend(depth + 1, so_far, suits);
        }
        self.deepest = self.deepest.max(depth);
        let (later, first) = level.orbit.split_at(self.random.random_range(0..level.orbit.len()));
        for &place in first.iter().chain(later) {
            self.choices_left = self.choices_left.checked_sub(1)?;
            let choice = level.element_to(place);
            if self.decided[depth + 1].iter().all(|&point| suits(point, so_far.image(choice.image(point))))
                && let Some(element) = self.extend(depth + 1, &choice.then(so_far), suits)
            {
                return Some(element);
            }
        }
        None
    }
}
