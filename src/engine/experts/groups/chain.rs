//! A stabiliser chain, built by the randomised Schreier-Sims algorithm (Sims, 1970; Seress, 2003, section 4.3).
//!
//! The *base* is an order of the points. Each level stands for the subgroup that fixes all earlier points, and holds one
//! element for each place to which that subgroup can take the level's own point. Random elements are sifted through the
//! levels until many in a row add nothing. The chain could still be too small, with a tiny probability. That would lose
//! an answer but never give a wrong one, since proofs and solutions are checked without it.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::permutation::Permutation;

/// The chain is taken to be complete once so many random elements in a row lie in it.
const CONFIRMATIONS: usize = 30;

pub struct Chain {
    /// One for each point, in the order of the base.
    pub levels: Vec<Level>,
}

pub struct Level {
    pub point: usize,
    /// The places to which the level's subgroup takes its point, which is the first of them.
    pub orbit: Vec<usize>,
    /// For each place in the orbit, an element that takes the point there, and its inverse.
    transversal: Vec<Option<[Permutation; 2]>>,
}

impl Level {
    /// An element that takes the level's point to a place in its orbit.
    pub fn element_to(&self, place: usize) -> &Permutation {
        &self.transversal[place].as_ref().expect("the place is in the orbit")[0]
    }

    /// Closes the orbit under the generators, given that it is closed under all but the last.
    fn extend(&mut self, generators: &[&Permutation]) {
        let known = self.orbit.len();
        let mut next = 0;
        while let Some(&place) = self.orbit.get(next) {
            for generator in &generators[if next < known { generators.len() - 1 } else { 0 }..] {
                let image = generator.image(place);
                if self.transversal[image].is_none() {
                    let element = self.element_to(place).then(generator);
                    let inverse = element.inverse();
                    self.transversal[image] = Some([element, inverse]);
                    self.orbit.push(image);
                }
            }
            next += 1;
        }
    }
}

impl Chain {
    /// The base must list every point.
    pub fn new(base: &[usize], generators: &[&Permutation]) -> Self {
        let identity = Permutation::identity(base.len());
        let level = |&point: &usize| {
            let mut transversal = vec![None; base.len()];
            transversal[point] = Some([identity.clone(), identity.clone()]);
            Level { point, orbit: vec![point], transversal }
        };
        let mut chain = Self { levels: base.iter().map(level).collect() };
        let mut random = ProductReplacement::new(identity.clone(), generators);
        let mut given = generators.iter();
        let mut strong_generators: Vec<(usize, Permutation)> = Vec::new();
        let mut confirmations = 0;
        while confirmations < CONFIRMATIONS {
            let mut element = given.next().map_or_else(|| random.next(), |&generator| generator.clone());
            let Some(depth) = chain.sift(&mut element) else {
                confirmations += usize::from(given.len() == 0);
                continue;
            };
            confirmations = 0;
            strong_generators.push((depth, element));
            for (index, level) in chain.levels[..=depth].iter_mut().enumerate() {
                let own = strong_generators.iter().filter(|(depth, _)| *depth >= index);
                level.extend(&own.map(|(_, generator)| generator).collect::<Vec<_>>());
            }
        }
        chain
    }

    /// Divides the element by one from each level, and gives the first level that has none to fit.
    fn sift(&self, element: &mut Permutation) -> Option<usize> {
        for (depth, level) in self.levels.iter().enumerate() {
            if element.moves(level.point) {
                let Some([_, inverse]) = &level.transversal[element.image(level.point)] else {
                    return Some(depth);
                };
                element.append(inverse);
            }
        }
        None
    }

    pub fn contains(&self, element: &Permutation) -> bool {
        self.sift(&mut element.clone()).is_none()
    }

    /// The number of elements in the group. It is infinite if it is too large for a float.
    pub fn order(&self) -> f64 {
        self.levels.iter().map(|level| level.orbit.len() as f64).product()
    }

    /// For each point, the number of levels that decide its image: those up to the last one that moves it.
    pub fn deciding_levels(&self) -> Vec<usize> {
        let mut deciding = vec![0; self.levels.len()];
        for (depth, level) in self.levels.iter().enumerate() {
            for point in level.orbit.iter().flat_map(|&place| level.element_to(place).support()) {
                deciding[point] = depth + 1;
            }
        }
        deciding
    }
}

/// Nearly uniform random elements, by product replacement with an accumulator (Celler and others, 1995).
struct ProductReplacement {
    slots: Vec<Permutation>,
    accumulator: Permutation,
    random: ChaCha8Rng,
}

impl ProductReplacement {
    fn new(identity: Permutation, generators: &[&Permutation]) -> Self {
        let mut slots: Vec<_> = generators.iter().map(|&generator| generator.clone()).collect();
        slots.resize(slots.len().max(10), identity.clone());
        let mut source = Self { slots, accumulator: identity, random: ChaCha8Rng::seed_from_u64(0) };
        for _ in 0..10 * source.slots.len() {
            source.next();
        }
        source
    }

    fn next(&mut self) -> Permutation {
        let count = self.slots.len();
        let replaced = self.random.random_range(0..count);
        let other = (replaced + self.random.random_range(1..count)) % count;
        self.slots[replaced] = self.slots[replaced].then(&self.slots[other]);
        self.accumulator.append(&self.slots[replaced]);
        self.accumulator.clone()
    }
}
