//! An inverted index, which finds the patterns that a state matches by looking only at its unusual cells.
//!
//! Each variable has a usual value, such as the empty floor. Every pattern is then of one of three classes.
//!
//! - A *triggered* pattern needs an unusual value somewhere, as a robot's slide needs the robot. It is listed
//!   under that value, and is tested only when the value is there.
//! - An *open* pattern matches unless an unusual value *blocks* it, as a queen blocks the squares that she
//!   attacks. Each value has a bit set of the patterns that it blocks.
//! - An *unindexed* pattern has too many blocking values to list, and is tested in every state.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashMap;
use itertools::Itertools;
use smallvec::SmallVec;

use super::comparison::FieldComparison;
use super::layout::Field;
use super::pattern::Pattern;
use super::{Layout, PackedState, accelerated};
use crate::engine::task::domains::Domain;
use crate::language::checkpoint;
use crate::language::model::{Test, Value, ValueSet, Var};

/// A test is listed under at most this many values of its variable.
const MAX_CODES: usize = 16;

/// A cell's usual value is sought among so many of the commonest symbols.
const COMMON_SYMBOLS: usize = 8;

/// A bit for each of some neighbouring patterns.
type BitBlock = [u64; 4];
const BLOCK_BITS: usize = 256;

#[derive(Debug)]
pub struct Index {
    scans: Vec<Scan>,
    open: Vec<BitBlock>,
    /// The patterns that are tested in every state.
    unindexed: Vec<u32>,
    /// The tests of each pattern. An open pattern is never tested, so its entry is empty.
    patterns: Vec<Pattern>,
}

/// The variables of one word that trigger or block a pattern.
#[derive(Debug)]
struct Scan {
    comparison: FieldComparison,
    /// The top bits of the fields that matter when they equal their code in the comparison. The other fields
    /// matter when they differ from it.
    inverted: u64,
    /// By the top bit of a field, its position among the `watches`.
    positions: [u8; 64],
    watches: Vec<(Field, Watch)>,
}

/// The patterns that one variable's values trigger or block.
#[derive(Debug, Default)]
struct Watch {
    usual_code: u64,
    /// What follows from any unusual value.
    any: Entry,
    /// What follows from particular codes as well, in ascending order of code.
    by_code: Vec<(u64, Entry)>,
}

#[derive(Debug, Default)]
struct Entry {
    triggers: Vec<Trigger>,
    /// The patterns that are blocked, as blocks of bits that each come after their position.
    blocks: Vec<(usize, BitBlock)>,
}

/// A pattern, and one more field that it needs to be unusual, which rules out most without a closer look.
#[derive(Clone, Copy, Debug)]
struct Trigger {
    pattern: u32,
    word: u32,
    bits: u64,
    usual: u64,
}

/// The patterns that a state matches.
pub struct Matches {
    open: SmallVec<[BitBlock; 16]>,
    next_open: usize,
    /// The matches that are not open patterns, in descending order.
    triggered: SmallVec<[u32; 32]>,
}

impl Index {
    /// `sample` is the cells of a typical state. It affects only the speed.
    pub fn new(layout: &Layout, sample: &[Value], patterns: &[&[Test]]) -> Self {
        let mut builder = Builder::new(layout, sample);
        let mut index =
            Self { scans: Vec::new(), open: Vec::new(), unindexed: Vec::new(), patterns: Vec::new() };
        for (id, tests) in patterns.iter().enumerate() {
            checkpoint::spend(8 + tests.len());
            let is_triggered = builder.index_by_trigger(id, tests);
            if !is_triggered {
                let is_open = builder.index_by_blockers(id, tests);
                if is_open {
                    index.open.resize(id / BLOCK_BITS + 1, BitBlock::default());
                    set_bit(&mut index.open[id / BLOCK_BITS], id);
                    continue;
                }
                index.unindexed.push(id as u32);
            }
            index.patterns.resize_with(id, Pattern::default);
            index.patterns.push(Pattern::new(layout, tests));
        }
        Self { scans: builder.into_scans(), ..index }
    }

    pub fn matches(&self, layout: &Layout, state: &impl PackedState) -> Matches {
        accelerated(
            #[inline(always)]
            || self.scan(layout, state),
        )
    }

    #[inline(always)]
    fn scan(&self, layout: &Layout, state: &impl PackedState) -> Matches {
        let mut open = SmallVec::from_slice(&self.open);
        let mut triggered = SmallVec::from_slice(&self.unindexed);
        let mut work = self.scans.len() + self.open.len();
        let open_bits: &mut [BitBlock] = &mut open;
        for scan in &self.scans {
            let mut unusual = scan.comparison.differing(state) ^ scan.inverted;
            while unusual != 0 {
                let (field, watch) =
                    &scan.watches[scan.positions[unusual.trailing_zeros() as usize] as usize];
                unusual &= unusual - 1;
                work += watch.any.follow(state, open_bits, &mut triggered);
                if let Some(entry) = watch.entry(field.get(state)) {
                    work += entry.follow(state, open_bits, &mut triggered);
                }
            }
        }
        checkpoint::spend(work + 8 * triggered.len());
        triggered.retain(|id| self.patterns[*id as usize].matches(layout, state));
        triggered.sort_unstable_by_key(|&id| Reverse(id));
        Matches { next_open: first_bit(open_bits, 0), open, triggered }
    }

    /// How many patterns are open, triggered and unindexed.
    #[cfg(test)]
    pub fn class_sizes(&self, patterns: usize) -> [usize; 3] {
        let open = self.open.as_flattened().iter().map(|lane| lane.count_ones() as usize).sum();
        [open, patterns - open - self.unindexed.len(), self.unindexed.len()]
    }
}

impl Watch {
    #[inline(always)]
    fn entry(&self, code: u64) -> Option<&Entry> {
        // As a rule every code but the usual one is listed, so the position can be guessed without a search.
        let mut position = (code - u64::from(code > self.usual_code)) as usize;
        if self.by_code.get(position).is_none_or(|(listed, _)| *listed != code) {
            position = self.by_code.binary_search_by_key(&code, |(listed, _)| *listed).ok()?;
        }
        Some(&self.by_code[position].1)
    }
}

impl Entry {
    /// Closes the patterns that this entry blocks, and lists those that it triggers. Returns the steps of
    /// work that this took.
    #[inline(always)]
    fn follow(
        &self,
        state: &impl PackedState,
        open: &mut [BitBlock],
        triggered: &mut SmallVec<[u32; 32]>,
    ) -> usize {
        for &(position, blocked) in &self.blocks {
            let bits = &mut open[position];
            *bits = std::array::from_fn(|lane| bits[lane] & !blocked[lane]);
        }
        for trigger in &self.triggers {
            if state.word(trigger.word as usize) & trigger.bits != trigger.usual {
                triggered.push(trigger.pattern);
            }
        }
        1 + self.blocks.len() + self.triggers.len()
    }

    /// Patterns must come in ascending order.
    fn block(&mut self, id: usize) {
        if self.blocks.last().is_none_or(|&(position, _)| position != id / BLOCK_BITS) {
            self.blocks.push((id / BLOCK_BITS, BitBlock::default()));
        }
        let last = self.blocks.len() - 1;
        set_bit(&mut self.blocks[last].1, id);
    }
}

impl Matches {
    /// The first match that is not before `from`, which must not decrease from one call to the next.
    #[inline]
    pub fn first_from(&mut self, from: usize) -> Option<usize> {
        if self.next_open < from {
            self.next_open = first_bit(&self.open, from);
        }
        while self.triggered.last().is_some_and(|&id| (id as usize) < from) {
            self.triggered.pop();
        }
        let first = self.triggered.last().map_or(self.next_open, |&id| self.next_open.min(id as usize));
        (first != usize::MAX).then_some(first)
    }
}

fn set_bit(bits: &mut BitBlock, id: usize) {
    bits[id % BLOCK_BITS / 64] |= 1 << (id % 64);
}

/// The first bit that is set at or after `from`, or `usize::MAX` if there is none.
#[inline]
fn first_bit(open_bits: &[BitBlock], from: usize) -> usize {
    let mut wanted = u64::MAX << (from % 64);
    for (position, lane) in open_bits.as_flattened().iter().enumerate().skip(from / 64) {
        if lane & wanted != 0 {
            return 64 * position + (lane & wanted).trailing_zeros() as usize;
        }
        wanted = u64::MAX;
    }
    usize::MAX
}

/// An index while it is being built.
struct Builder<'a> {
    layout: &'a Layout,
    cells: usize,
    frequency: HashMap<Value, usize>,
    usual: Vec<Value>,
    watches: Vec<Watch>,
}

type Codes = SmallVec<[u64; 2]>;

impl<'a> Builder<'a> {
    fn new(layout: &'a Layout, sample: &[Value]) -> Self {
        checkpoint::spend(COMMON_SYMBOLS * layout.fields.len());
        let cells = sample.len();
        let mut frequency = HashMap::default();
        for cell in layout.live_vars().filter(|&var| var < cells) {
            *frequency.entry(sample[cell]).or_default() += 1;
        }
        let by_frequency = frequency.iter().map(|(&symbol, &count)| (count, symbol));
        let common = by_frequency.k_largest(COMMON_SYMBOLS).map(|(_, symbol)| symbol).collect_vec();
        let usual = |(var, domain): (Var, &Domain)| {
            let commonest = common.iter().find(|&&symbol| var < cells && domain.code(symbol).is_some());
            commonest.copied().unwrap_or(domain.value(0))
        };
        let usual = layout.domains.iter().enumerate().map(usual).collect();
        let watches = layout.fields.iter().map(|_| Watch::default()).collect();
        Self { layout, cells, frequency, usual, watches }
    }

    /// Lists the pattern under the rarest of its tests that a usual value fails. Returns false if it has no
    /// such test.
    fn index_by_trigger(&mut self, id: usize, tests: &[Test]) -> bool {
        let unusual = tests.iter().filter(|test| !test.values.contains(self.usual[test.var]));
        let mut by_rarity = unusual.sorted_by_cached_key(|test| self.frequency_of(test));
        let Some(rarest) = by_rarity.next() else { return false };
        let other = by_rarity.next().unwrap_or(rarest).var;
        let field = self.layout.fields[other];
        let usual = self.usual_code(other) << field.shift;
        let trigger = Trigger { pattern: id as u32, word: field.word as u32, bits: field.bits(), usual };
        match self.codes(rarest.var, &rarest.values) {
            Some(codes) => {
                for code in codes {
                    self.entry(rarest.var, code).triggers.push(trigger);
                }
            }
            None => self.watches[rarest.var].any.triggers.push(trigger),
        }
        true
    }

    /// Lists the pattern under each value that fails one of its tests. Returns false if those are too many.
    fn index_by_blockers(&mut self, id: usize, tests: &[Test]) -> bool {
        let (strict, lenient): (Vec<&Test>, Vec<&Test>) =
            tests.iter().partition(|test| test.values.single().is_some());
        let rejected = |test: &Test| Some((test.var, self.codes(test.var, &test.values.complement())?));
        let Some(rejected) = lenient.into_iter().map(rejected).collect::<Option<Vec<_>>>() else {
            return false;
        };
        for test in strict {
            self.watches[test.var].any.block(id);
        }
        for (var, codes) in rejected {
            for code in codes {
                self.entry(var, code).block(id);
            }
        }
        true
    }

    /// How many cells of the sample pass the test. A test on a counter comes last, since it says least about
    /// a state.
    fn frequency_of(&self, test: &Test) -> usize {
        match test.values.members() {
            _ if test.var >= self.cells => usize::MAX,
            Some(symbols) => symbols.iter().filter_map(|symbol| self.frequency.get(symbol)).sum(),
            None => self.cells,
        }
    }

    /// The codes of the variable's values in the set, if they are few.
    fn codes(&self, var: Var, set: &ValueSet) -> Option<Codes> {
        let domain = &self.layout.domains[var];
        match set.members() {
            Some(members) if members.len() <= MAX_CODES => {
                Some(members.iter().filter_map(|&value| domain.code(value)).collect())
            }
            _ if domain.size() <= MAX_CODES as u64 => {
                Some((0..domain.size()).filter(|&code| set.contains(domain.value(code))).collect())
            }
            _ => None,
        }
    }

    fn usual_code(&self, var: Var) -> u64 {
        self.layout.code(var, self.usual[var])
    }

    fn entry(&mut self, var: Var, code: u64) -> &mut Entry {
        checkpoint::spend(1);
        let by_code = &mut self.watches[var].by_code;
        let position = by_code.binary_search_by_key(&code, |(code, _)| *code).unwrap_or_else(|position| {
            checkpoint::spend(by_code.len() - position);
            by_code.insert(position, (code, Entry::default()));
            position
        });
        &mut by_code[position].1
    }

    fn into_scans(mut self) -> Vec<Scan> {
        let mut scans = BTreeMap::<usize, (Scan, Vec<(Field, u64)>)>::new();
        for var in self.layout.live_vars() {
            let field = self.layout.fields[var];
            let watch = Watch { usual_code: self.usual_code(var), ..std::mem::take(&mut self.watches[var]) };
            let is_particular = watch.any.triggers.is_empty() && watch.any.blocks.is_empty();
            // Where a single code matters, such as the blank among tiles, the others need no look.
            let only_code = match watch.by_code[..] {
                [] if is_particular => continue,
                [(code, _)] if is_particular => Some(code),
                _ => None,
            };
            let (scan, comparisons) = scans.entry(field.word).or_insert_with(|| {
                let scan = Scan {
                    comparison: FieldComparison::default(),
                    inverted: 0,
                    positions: [0; 64],
                    watches: Vec::new(),
                };
                (scan, Vec::new())
            });
            comparisons.push((field, only_code.unwrap_or(watch.usual_code)));
            scan.inverted |= u64::from(only_code.is_some()) << field.top();
            scan.positions[field.top() as usize] = scan.watches.len() as u8;
            scan.watches.push((field, watch));
        }
        scans
            .into_values()
            .map(|(scan, comparisons)| Scan { comparison: FieldComparison::of(comparisons)[0], ..scan })
            .collect()
    }
}
