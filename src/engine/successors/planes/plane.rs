//! A bit plane: a bit for each cell, with summaries that lead straight to the words that are not zero.

use std::ops::ControlFlow;

pub struct Plane {
    /// The first level has the cells. Each other has a bit for each word of the level before, and the last is one word.
    levels: Vec<Vec<u64>>,
    /// How many cells are set.
    pub population: usize,
}

impl Plane {
    pub fn new(cells: impl Iterator<Item = bool>) -> Self {
        let mut levels = vec![packed(cells)];
        let population = levels[0].iter().map(|word| word.count_ones() as usize).sum();
        while levels.len() < 2 || levels[levels.len() - 1].len() > 1 {
            levels.push(packed(levels[levels.len() - 1].iter().map(|&word| word != 0)));
        }
        Self { levels, population }
    }

    /// Sets a cell that is clear, or clears one that is set.
    #[inline]
    pub fn toggle(&mut self, cell: usize) {
        let was_set = self.levels[0][cell / 64] >> (cell % 64) & 1 == 1;
        self.population = if was_set { self.population - 1 } else { self.population + 1 };
        let mut bit = cell;
        for level in &mut self.levels {
            let word = &mut level[bit / 64];
            let was_zero = *word == 0;
            *word ^= 1 << (bit % 64);
            if was_zero == (*word == 0) {
                break;
            }
            bit /= 64;
        }
    }

    /// The 64 cells from `first` on. Those beyond either end are clear.
    #[inline]
    pub fn window(&self, first: isize) -> u64 {
        let word = |index: isize| self.levels[0].get(index as usize).copied().unwrap_or(0);
        let pair = u128::from(word((first >> 6) + 1)) << 64 | u128::from(word(first >> 6));
        (pair >> (first & 63)) as u64
    }

    /// Calls `visit` with the first cell of each word that is not zero.
    #[inline]
    pub fn for_each_word(
        &self,
        is_backward: bool,
        visit: &mut dyn FnMut(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.descend(self.levels.len() - 1, 0, is_backward, visit)
    }

    fn descend(
        &self,
        level: usize,
        index: usize,
        is_backward: bool,
        visit: &mut dyn FnMut(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for below in bits(self.levels[level][index], is_backward).map(|bit| 64 * index + bit) {
            if level == 1 { visit(64 * below)? } else { self.descend(level - 1, below, is_backward, visit)? }
        }
        ControlFlow::Continue(())
    }
}

/// The positions of a word's bits, from the lowest or from the highest.
#[inline]
pub fn bits(mut word: u64, is_backward: bool) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if word == 0 {
            return None;
        }
        let bit = if is_backward { word.ilog2() } else { word.trailing_zeros() };
        word ^= 1 << bit;
        Some(bit as usize)
    })
}

fn packed(bits: impl Iterator<Item = bool>) -> Vec<u64> {
    let mut words = Vec::new();
    for (index, is_set) in bits.enumerate() {
        if index % 64 == 0 {
            words.push(0);
        }
        words[index / 64] |= u64::from(is_set) << (index % 64);
    }
    words
}
