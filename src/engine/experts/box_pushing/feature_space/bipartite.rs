//! Whether each box can have a goal of its own: bipartite matching by augmenting paths, on masks of bits.

use crate::engine::task::tokens::token_model::MAX_TOKENS;

/// Whether each row can be given a different one of its bits. There are at most `MAX_TOKENS` rows.
#[inline(always)]
pub fn has_matching(rows: &[u64]) -> bool {
    let mut matching = Matching { rows, owners: [0; MAX_TOKENS], taken: 0 };
    (0..rows.len()).all(|row| matching.augment(row, &mut 0))
}

struct Matching<'a> {
    rows: &'a [u64],
    /// For each bit that is taken, the row that has it.
    owners: [u8; MAX_TOKENS],
    taken: u64,
}

impl Matching<'_> {
    /// Finds a bit for this row, if need be by finding another for the row that has it.
    fn augment(&mut self, row: usize, tried: &mut u64) -> bool {
        let free = self.rows[row] & !self.taken;
        if free != 0 {
            let bit = free.trailing_zeros() as usize;
            self.taken |= 1 << bit;
            self.owners[bit] = row as u8;
            return true;
        }
        while self.rows[row] & !*tried != 0 {
            let bit = (self.rows[row] & !*tried).trailing_zeros() as usize;
            *tried |= 1 << bit;
            if self.augment(self.owners[bit].into(), tried) {
                self.owners[bit] = row as u8;
                return true;
            }
        }
        false
    }
}
