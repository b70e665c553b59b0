//! Perfect hash functions for states of one word, so that a bitmap can stand for a set of them.
//!
//! A state's *rank* is its value under the function. In the simplest scheme a state is its own rank. If moves
//! only permute the symbols, far fewer ranks will do: the states are the permutations of one multiset, and
//! those are ranked by table lookup.

use foldhash::HashMap;
use indexmap::IndexMap;

use super::Layout;
use super::chunks::{Chunk, chunks};
use super::layout::Field;
use crate::language::model::{Value, Var};

const CHUNK_BITS: u32 = 16;

/// The fact that every reachable state holds the same multiset of symbols as the `start`.
#[derive(Clone, Copy)]
pub struct ConservedSymbols {
    pub start: u64,
    /// Two symbols whose exchange never turns one reachable state into another, because it changes the
    /// parity. They need not be told apart, which halves the number of ranks.
    pub parity_pair: Option<[Value; 2]>,
}

/// A way to number states, before its tables are built.
pub enum HashScheme<'a> {
    /// A state of this many bits is its own number.
    Raw(u32),
    /// Every state is a permutation of one multiset of codes, and lies in at most three chunks.
    Permutations { layout: &'a Layout, chunks: Vec<Chunk>, units: Box<Units>, multiset: Multiset, size: u64 },
}

pub enum PerfectHash {
    Raw,
    Permutations(Permutations),
}

/// How often each of up to 16 codes occurs, a byte for each.
type Multiset = u128;

/// For each code, the multiset that holds it alone. The two codes of a parity pair have the same one.
type Units = [Multiset; 16];

impl<'a> HashScheme<'a> {
    pub fn smallest(layout: &'a Layout, conserved_symbols: Option<ConservedSymbols>) -> Self {
        let raw = Self::Raw(layout.fields.iter().map(|field| field.width).sum());
        let permutations =
            conserved_symbols.and_then(|conserved_symbols| Self::permutations(layout, conserved_symbols));
        permutations.filter(|scheme| scheme.size() < raw.size() / 8).unwrap_or(raw)
    }

    /// `None` if the states do not fit the tables, or have more than 32 bits' worth of ranks.
    fn permutations(
        layout: &'a Layout,
        ConservedSymbols { start, parity_pair }: ConservedSymbols,
    ) -> Option<Self> {
        let vars: Vec<Var> = layout.live_vars().collect();
        let domain = &layout.domains[*vars.first()?];
        let width = layout.fields[vars[0]].width;
        let chunks = chunks(layout, &vars, (vars.len().div_ceil(3) as u32 * width).min(CHUNK_BITS));
        if chunks.len() > 3 || domain.size() > 16 || vars.iter().any(|&var| layout.domains[var] != *domain) {
            return None;
        }
        let mut units: Box<Units> = Box::new(std::array::from_fn(|code| 1 << (8 * code)));
        if let Some([first, second]) = parity_pair {
            units[domain.code(second)? as usize] = units[domain.code(first)? as usize];
        }
        // The number of permutations is a multinomial coefficient, which is built up one cell at a time.
        let (mut multiset, mut size): (Multiset, u128) = (0, 1);
        for (placed, &var) in vars.iter().enumerate() {
            let unit = units[layout.fields[var].get(&start) as usize];
            multiset += unit;
            size = size * (placed as u128 + 1) / (multiset / unit % 256);
        }
        Some(Self::Permutations { layout, chunks, units, multiset, size: u32::try_from(size).ok()?.into() })
    }

    /// Every rank is below this.
    pub fn size(&self) -> u64 {
        match self {
            Self::Raw(bits) => 1_u64.checked_shl(*bits).unwrap_or(u64::MAX),
            Self::Permutations { size, .. } => *size,
        }
    }

    pub fn build(&self) -> PerfectHash {
        match self {
            Self::Raw(_) => PerfectHash::Raw,
            Self::Permutations { layout, chunks, units, multiset, .. } => {
                PerfectHash::Permutations(Permutations::new(layout, chunks, units, *multiset))
            }
        }
    }
}

/// States that share the symbols out among the three chunks in the same way form a block of ranks.
/// Within it they are ranked by the order of the symbols in each chunk. That is four lookups in all.
pub struct Permutations {
    fields: [Field; 3],
    /// For each value of a chunk. Chunks of one width share entries, which keeps them in the cache.
    entries: Vec<Entry>,
    first_entry: [usize; 3],
    /// The first rank of each block, by the multisets in the first two chunks.
    blocks: Vec<u32>,
    second_multisets: usize,
}

#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Entry {
    /// The number of the multiset of codes that this value holds.
    multiset: u16,
    /// Which of the orders of that multiset it is, and how many there are.
    order: u16,
    orders: u16,
}

impl Permutations {
    fn new(layout: &Layout, chunks: &[Chunk], units: &Units, whole: Multiset) -> Self {
        let width = layout.fields[chunks[0].vars[0]].width;
        let fields =
            std::array::from_fn(|index| chunks.get(index).map_or(Field::new(0, 0, 0), |chunk| chunk.field));
        let (mut entries, mut by_width) = (Vec::new(), HashMap::default());
        for field in &fields {
            by_width
                .entry(field.width)
                .or_insert_with(|| (entries.len(), tabulate(field.width, width, units, whole, &mut entries)));
        }
        let [first, second, third] = fields.map(|field| &by_width[&field.width].1);
        let (mut blocks, mut next_rank) = (Vec::new(), 0);
        for (first_multiset, first_orders) in first {
            for (second_multiset, second_orders) in second {
                blocks.push(next_rank);
                let rest = without(whole, first_multiset + second_multiset).and_then(|rest| third.get(&rest));
                next_rank += rest.map_or(0, |&orders| {
                    u32::from(orders) * u32::from(*first_orders) * u32::from(*second_orders)
                });
            }
        }
        let first_entry = fields.map(|field| by_width[&field.width].0);
        Self { fields, entries, first_entry, blocks, second_multisets: second.len() }
    }

    /// The function from a state to its rank. It holds copies of what it needs, which then stay in registers.
    #[inline(always)]
    pub fn ranker(&self) -> impl Fn(u64) -> usize {
        let table = |chunk: usize| {
            let field = self.fields[chunk];
            (
                field.shift,
                field.mask as usize,
                &self.entries[self.first_entry[chunk]..][..=field.mask as usize],
            )
        };
        let tables = [table(0), table(1), table(2)];
        let blocks = &self.blocks[..];
        let second_multisets = self.second_multisets;
        #[inline(always)]
        move |state| {
            let entry =
                |(shift, mask, entries): (u32, usize, &[Entry])| entries[(state >> shift) as usize & mask];
            let (first, second, third) = (entry(tables[0]), entry(tables[1]), entry(tables[2]));
            let block =
                blocks[first.multiset as usize * second_multisets + second.multiset as usize] as usize;
            let order = first.order as usize * second.orders as usize + second.order as usize;
            block + order * third.orders as usize + third.order as usize
        }
    }
}

/// Appends an entry for each value of a chunk, and returns the multisets that it can hold, with their orders.
fn tabulate(
    chunk_width: u32,
    width: u32,
    units: &Units,
    whole: Multiset,
    entries: &mut Vec<Entry>,
) -> IndexMap<Multiset, u16, foldhash::fast::FixedState> {
    let (mut multisets, first) = (IndexMap::<Multiset, u16, _>::default(), entries.len());
    // Values that differ only within the parity pair have the same entry.
    let plain_codes = units.map(|unit| u64::from(unit.ilog2() / 8));
    let mut of_plain = HashMap::default();
    for value in 0..1_u64 << chunk_width {
        let codes =
            (0..chunk_width / width).map(|cell| Field::new(0, cell * width, width).get(&value) as usize);
        let multiset = codes.clone().map(|code| units[code]).sum();
        if without(whole, multiset).is_none() {
            entries.push(Entry::default());
            continue;
        }
        let plain = codes.fold(0, |plain, code| plain << width | plain_codes[code]);
        entries.push(*of_plain.entry(plain).or_insert_with(|| {
            let known = multisets.entry(multiset);
            let (multiset, orders) = (known.index() as u16, known.or_default());
            *orders += 1;
            Entry { multiset, order: *orders - 1, orders: 0 }
        }));
    }
    for entry in &mut entries[first..] {
        entry.orders = multisets[entry.multiset as usize];
    }
    multisets
}

/// What is left of `whole`, if it holds all of `part`.
fn without(whole: Multiset, part: Multiset) -> Option<Multiset> {
    // No count reaches 128, so a byte that has to borrow loses this bit.
    const TOP_BITS: Multiset = Multiset::MAX / 255 * 128;
    let has_borrowed = ((whole | TOP_BITS) - part) & TOP_BITS != TOP_BITS;
    if has_borrowed { None } else { Some(whole - part) }
}
