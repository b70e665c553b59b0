//! Lookup tables for functions that combine one term for each variable of a state.
//!
//! A *chunk* is a run of neighbouring bit fields, about a byte wide, which is read as one number. A table
//! holds the combined terms for each value of each chunk, so the function takes one lookup for each chunk
//! instead of one for each variable. The result may be several words long, and each of those is called a
//! *lane*.
//!
//! With `+` this gives a weighted sum, with `and` the moves that a state allows, and with `xor` a permuted
//! state.

use std::ops::BitXor;

use super::layout::Field;
use super::{Layout, PackedState};
use crate::language::checkpoint;
use crate::language::model::{Value, Var};

/// No wider field is ever tabulated.
pub const MAX_FIELD_WIDTH: u32 = 16;

/// The size up to which wider chunks pay, because the table stays in the fastest cache.
const CACHED_BYTES: usize = 48 << 10;

/// Neighbouring fields, read as one number.
#[derive(Clone, Debug)]
pub struct Chunk {
    pub field: Field,
    pub vars: Vec<Var>,
}

/// Groups ascending `vars` into chunks of at most `bits`, or of one wider field.
pub fn chunks(layout: &Layout, vars: &[Var], bits: u32) -> Vec<Chunk> {
    let mut chunks: Vec<Chunk> = Vec::new();
    for &var in vars {
        let next = layout.fields[var];
        match chunks.last_mut() {
            Some(Chunk { field, vars })
                if field.word == next.word
                    && field.shift + field.width == next.shift
                    && field.width + next.width <= bits =>
            {
                *field = Field::new(field.word, field.shift, field.width + next.width);
                vars.push(var);
            }
            _ => chunks.push(Chunk { field: next, vars: vec![var] }),
        }
    }
    chunks
}

/// For each chunk and each of its values, a row of `lanes` words.
#[derive(Debug)]
pub struct ChunkTable {
    /// Each chunk, and the number of its first row.
    slots: Vec<(Field, usize)>,
    pub lanes: usize,
    rows: Vec<u64>,
}

impl ChunkTable {
    /// Chooses the chunks: as few as keep the table in the cache. Also returns the table's size in bytes.
    fn plan(layout: &Layout, vars: &[Var], lanes: usize) -> (Vec<Chunk>, usize) {
        let sized = |bits| {
            let chunks = chunks(layout, vars, bits);
            let bytes = chunks
                .iter()
                .map(|chunk| lanes.saturating_mul(8 << chunk.field.width))
                .fold(0, usize::saturating_add);
            (chunks, bytes)
        };
        let cached = (8..=12).map(sized).filter(|(_, bytes)| *bytes <= CACHED_BYTES);
        cached.min_by_key(|(chunks, bytes)| (chunks.len(), *bytes)).unwrap_or_else(|| sized(8))
    }

    /// How many chunks and bytes a table would have, or `None` if a field is too wide.
    pub fn measure(layout: &Layout, vars: &[Var], lanes: usize) -> Option<(usize, usize)> {
        if vars.iter().any(|&var| layout.fields[var].width > MAX_FIELD_WIDTH) {
            return None;
        }
        let (chunks, bytes) = Self::plan(layout, vars, lanes);
        Some((chunks.len(), bytes))
    }

    /// Builds the table. `neutral` is the identity of `combine`. `term` is given a row full of `neutral`, and
    /// turns it into the term for one value of one variable.
    pub fn new(
        layout: &Layout,
        vars: &[Var],
        lanes: usize,
        (neutral, combine): (u64, impl Fn(u64, u64) -> u64),
        mut term: impl FnMut(Var, Value, &mut [u64]),
    ) -> Self {
        let mut table = Self { slots: Vec::new(), lanes, rows: Vec::new() };
        for chunk in Self::plan(layout, vars, lanes).0 {
            let mut rows = vec![neutral; lanes];
            for &var in &chunk.vars {
                let mut longer = Vec::with_capacity(rows.len() << layout.fields[var].width);
                for value in layout.domains[var].values() {
                    checkpoint::spend(rows.len());
                    let mut row = vec![neutral; lanes];
                    term(var, value, &mut row);
                    longer.extend(rows.iter().zip(row.iter().cycle()).map(|(&old, &new)| combine(old, new)));
                }
                longer.resize(rows.len() << layout.fields[var].width, neutral);
                rows = longer;
            }
            table.slots.push((chunk.field, table.rows.len() / lanes));
            table.rows.extend(rows);
        }
        table
    }

    /// One lane of the state's rows, combined.
    #[inline(always)]
    pub fn lane(
        &self,
        state: &impl PackedState,
        lane: usize,
        neutral: u64,
        combine: impl Fn(u64, u64) -> u64,
    ) -> u64 {
        let mut total = neutral;
        for (field, first) in &self.slots {
            total = combine(total, self.rows[(first + field.get(state) as usize) * self.lanes + lane]);
        }
        total
    }

    /// The state's rows, combined. The table must have `LANES` lanes.
    #[inline(always)]
    pub fn row<const LANES: usize>(
        &self,
        state: u64,
        neutral: u64,
        combine: impl Fn(u64, u64) -> u64,
    ) -> [u64; LANES] {
        let (rows, mut total) = (self.rows.as_chunks::<LANES>().0, [neutral; LANES]);
        for (field, first) in &self.slots {
            let row = &rows[first + field.get(&state) as usize];
            for lane in 0..LANES {
                total[lane] = combine(total[lane], row[lane]);
            }
        }
        total
    }
}

/// The sum of one weight for each variable's value.
#[derive(Debug)]
pub struct WeightedSum {
    table: ChunkTable,
    /// The weights of the variables that never change.
    fixed: i64,
}

impl WeightedSum {
    /// Only variables for which `counts` holds have weights, and their fields must not be too wide.
    pub fn new(layout: &Layout, counts: impl Fn(Var) -> bool, weight: impl Fn(Var, Value) -> i64) -> Self {
        let (live, fixed): (Vec<Var>, Vec<Var>) = (0..layout.fields.len())
            .filter(|&var| counts(var))
            .partition(|&var| layout.fields[var].width > 0);
        let term = |var, value, row: &mut [u64]| row[0] = weight(var, value).cast_unsigned();
        let fixed = fixed.into_iter().map(|var| weight(var, layout.domains[var].value(0))).sum();
        Self { table: ChunkTable::new(layout, &live, 1, (0, u64::wrapping_add), term), fixed }
    }

    #[inline]
    pub fn of(&self, state: &impl PackedState) -> i64 {
        self.table.lane(state, 0, self.fixed.cast_unsigned(), u64::wrapping_add).cast_signed()
    }
}

/// Several images of a state, in each of which a variable's value goes to another variable as another value.
#[derive(Debug)]
pub struct ImageTable {
    pub(super) table: ChunkTable,
    words: usize,
}

impl ImageTable {
    /// Tables larger than this would cost more in cache misses than any use of them saves.
    const MAX_BYTES: usize = 16 << 20;

    /// `image(index, var, value)` says where the value goes, if anywhere. Unwritten fields get code 0.
    /// `None` if the table would be too large.
    pub fn new(
        layout: &Layout,
        vars: &[Var],
        images: usize,
        image: impl Fn(usize, Var, Value) -> Option<(Var, Value)>,
    ) -> Option<Self> {
        let lanes = images * layout.words;
        let (_, bytes) = ChunkTable::measure(layout, vars, lanes)?;
        if bytes > Self::MAX_BYTES {
            return None;
        }
        let term = |var, value, row: &mut [u64]| {
            for (index, words) in row.chunks_mut(layout.words).enumerate() {
                if let Some((var, value)) = image(index, var, value) {
                    words[layout.fields[var].word] = layout.code(var, value) << layout.fields[var].shift;
                }
            }
        };
        Some(Self {
            table: ChunkTable::new(layout, vars, lanes, (0, u64::bitxor), term),
            words: layout.words,
        })
    }

    pub fn len(&self) -> usize {
        self.table.lanes / self.words
    }

    #[inline]
    pub fn image<W: PackedState>(&self, state: &W, index: usize) -> W {
        let mut image = W::zeroed(self.words);
        for word in 0..self.words {
            *image.word_mut(word) = self.table.lane(state, index * self.words + word, 0, u64::bitxor);
        }
        image
    }
}
