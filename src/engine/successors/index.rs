//! Finding which of very many patterns a state matches, by looking only at its unusual cells.
//!
//! Each variable has a usual value, such as the empty floor. A pattern that needs another value somewhere
//! is *started* by that value, as a robot starts its slides. Any other pattern is *open*: it matches until
//! an unusual value *blocks* it, as a queen blocks the squares that she attacks.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashMap;
use itertools::Itertools;
use smallvec::SmallVec;

use super::layout::Field;
use super::pattern::Pattern;
use super::probe::Probe;
use super::{Layout, Words, accelerated};
use crate::engine::task::domains::Domain;
use crate::language::checkpoint;
use crate::language::model::{Test, Value, ValueSet, Var};

/// A test is filed under at most so many values of its variable.
const MOST_CODES: usize = 16;

/// A cell's usual value is sought among so many of the commonest symbols.
const COMMON_SYMBOLS: usize = 8;

/// A bit for each of some neighbouring patterns.
type Strip = [u64; 4];
const STRIP: usize = 256;

#[derive(Debug)]
pub struct Index {
    scans: Vec<Scan>,
    open: Vec<Strip>,
    /// Patterns that nothing starts, and that too many values block to list. They are tried in every state.
    loose: Vec<u32>,
    /// Those that are open are left empty.
    patterns: Vec<Pattern>,
}

/// The variables of one word that start or block a pattern.
#[derive(Debug)]
struct Scan {
    probe: Probe,
    /// The fields that matter when they equal the probe's code, and not when they differ from it.
    inverted: u64,
    /// By the top bit of a field, its position among the `watches`.
    positions: [u8; 64],
    watches: Vec<(Field, Watch)>,
}

#[derive(Debug, Default)]
struct Watch {
    usual_code: u64,
    /// What follows from any unusual value.
    any: Entry,
    /// What follows from one code besides. Ascending.
    by_code: Vec<(u64, Entry)>,
}

#[derive(Debug, Default)]
struct Entry {
    starts: Vec<Start>,
    /// Strips of blocked patterns, each with its position.
    blocks: Vec<(usize, Strip)>,
}

/// A pattern, and one more field that it needs to be unusual, which rules out most without a closer look.
#[derive(Clone, Copy, Debug)]
struct Start {
    pattern: u32,
    word: u32,
    bits: u64,
    usual: u64,
}

/// The patterns that a state matches.
pub struct Matches {
    open: SmallVec<[Strip; 16]>,
    next_open: usize,
    /// Descending.
    started: SmallVec<[u32; 32]>,
}

impl Index {
    /// `sample` is the cells of a typical state. It affects only the speed.
    pub fn new(layout: &Layout, sample: &[Value], patterns: &[&[Test]]) -> Self {
        let mut filing = Filing::new(layout, sample);
        let mut index = Self { scans: Vec::new(), open: Vec::new(), loose: Vec::new(), patterns: Vec::new() };
        for (id, tests) in patterns.iter().enumerate() {
            checkpoint::spend(8 + tests.len());
            if !filing.file_start(id, tests) {
                if filing.file_blocks(id, tests) {
                    index.open.resize(id / STRIP + 1, Strip::default());
                    include(&mut index.open[id / STRIP], id);
                    continue;
                }
                index.loose.push(id as u32);
            }
            index.patterns.resize_with(id, Pattern::default);
            index.patterns.push(Pattern::new(layout, tests));
        }
        Self { scans: filing.into_scans(), ..index }
    }

    pub fn matches(&self, layout: &Layout, state: &impl Words) -> Matches {
        accelerated(
            #[inline(always)]
            || self.scan(layout, state),
        )
    }

    #[inline(always)]
    fn scan(&self, layout: &Layout, state: &impl Words) -> Matches {
        let mut open = SmallVec::from_slice(&self.open);
        let mut started = SmallVec::from_slice(&self.loose);
        let mut work = self.scans.len() + self.open.len();
        let strips: &mut [Strip] = &mut open;
        for scan in &self.scans {
            let mut unusual = scan.probe.differing(state) ^ scan.inverted;
            while unusual != 0 {
                let (field, watch) =
                    &scan.watches[scan.positions[unusual.trailing_zeros() as usize] as usize];
                unusual &= unusual - 1;
                work += watch.any.follow(state, strips, &mut started);
                if let Some(entry) = watch.entry(field.get(state)) {
                    work += entry.follow(state, strips, &mut started);
                }
            }
        }
        checkpoint::spend(work + 8 * started.len());
        started.retain(|id| self.patterns[*id as usize].matches(layout, state));
        started.sort_unstable_by_key(|&id| Reverse(id));
        Matches { next_open: first_bit(strips, 0), open, started }
    }

    /// How many patterns are open, started and loose.
    #[cfg(test)]
    pub fn census(&self, patterns: usize) -> [usize; 3] {
        let open = self.open.as_flattened().iter().map(|lane| lane.count_ones() as usize).sum();
        [open, patterns - open - self.loose.len(), self.loose.len()]
    }
}

impl Watch {
    #[inline(always)]
    fn entry(&self, code: u64) -> Option<&Entry> {
        // Mostly every code but the usual one is listed, which gives its position away.
        let mut position = (code - u64::from(code > self.usual_code)) as usize;
        if self.by_code.get(position).is_none_or(|(listed, _)| *listed != code) {
            position = self.by_code.binary_search_by_key(&code, |(listed, _)| *listed).ok()?;
        }
        Some(&self.by_code[position].1)
    }
}

impl Entry {
    /// Gives the steps of work that it took.
    #[inline(always)]
    fn follow(&self, state: &impl Words, open: &mut [Strip], started: &mut SmallVec<[u32; 32]>) -> usize {
        for &(position, blocked) in &self.blocks {
            let strip = &mut open[position];
            *strip = std::array::from_fn(|lane| strip[lane] & !blocked[lane]);
        }
        for start in &self.starts {
            if state.word(start.word as usize) & start.bits != start.usual {
                started.push(start.pattern);
            }
        }
        1 + self.blocks.len() + self.starts.len()
    }

    /// Patterns must come in ascending order.
    fn block(&mut self, id: usize) {
        if self.blocks.last().is_none_or(|&(position, _)| position != id / STRIP) {
            self.blocks.push((id / STRIP, Strip::default()));
        }
        let last = self.blocks.len() - 1;
        include(&mut self.blocks[last].1, id);
    }
}

impl Matches {
    /// The first match that is not before `from`, which must not fall from one call to the next.
    #[inline]
    pub fn first_from(&mut self, from: usize) -> Option<usize> {
        if self.next_open < from {
            self.next_open = first_bit(&self.open, from);
        }
        while self.started.last().is_some_and(|&id| (id as usize) < from) {
            self.started.pop();
        }
        let first = self.started.last().map_or(self.next_open, |&id| self.next_open.min(id as usize));
        (first != usize::MAX).then_some(first)
    }
}

fn include(strip: &mut Strip, id: usize) {
    strip[id % STRIP / 64] |= 1 << (id % 64);
}

/// `usize::MAX` if no bit from that position on is set.
#[inline]
fn first_bit(strips: &[Strip], from: usize) -> usize {
    let mut wanted = u64::MAX << (from % 64);
    for (position, lane) in strips.as_flattened().iter().enumerate().skip(from / 64) {
        if lane & wanted != 0 {
            return 64 * position + (lane & wanted).trailing_zeros() as usize;
        }
        wanted = u64::MAX;
    }
    usize::MAX
}

/// An index while it is being built.
struct Filing<'a> {
    layout: &'a Layout,
    cells: usize,
    frequency: HashMap<Value, usize>,
    usual: Vec<Value>,
    watches: Vec<Watch>,
}

type Codes = SmallVec<[u64; 2]>;

impl<'a> Filing<'a> {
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

    /// Files the pattern under its rarest test that a usual value fails, if it has one.
    fn file_start(&mut self, id: usize, tests: &[Test]) -> bool {
        let unusual = tests.iter().filter(|test| !test.values.contains(self.usual[test.var]));
        let mut by_rarity = unusual.sorted_by_cached_key(|test| self.commonness(test));
        let Some(rarest) = by_rarity.next() else { return false };
        let other = by_rarity.next().unwrap_or(rarest).var;
        let field = self.layout.fields[other];
        let usual = self.usual_code(other) << field.shift;
        let start = Start { pattern: id as u32, word: field.word as u32, bits: field.bits(), usual };
        match self.codes(rarest.var, &rarest.values) {
            Some(codes) => codes.into_iter().for_each(|code| self.entry(rarest.var, code).starts.push(start)),
            None => self.watches[rarest.var].any.starts.push(start),
        }
        true
    }

    /// Files the pattern under each value that fails one of its tests, unless those are too many.
    fn file_blocks(&mut self, id: usize, tests: &[Test]) -> bool {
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
            codes.into_iter().for_each(|code| self.entry(var, code).block(id));
        }
        true
    }

    /// How many cells of the sample pass the test. A counter says least about a state.
    fn commonness(&self, test: &Test) -> usize {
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
            Some(members) if members.len() <= MOST_CODES => {
                Some(members.iter().filter_map(|&value| domain.code(value)).collect())
            }
            _ => (domain.size() <= MOST_CODES as u64)
                .then(|| (0..domain.size()).filter(|&code| set.contains(domain.value(code))).collect()),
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
            let is_particular = watch.any.starts.is_empty() && watch.any.blocks.is_empty();
            // Where a single code matters, such as the blank among tiles, the others need no look.
            let only_code = match watch.by_code[..] {
                [] if is_particular => continue,
                [(code, _)] if is_particular => Some(code),
                _ => None,
            };
            let (scan, comparisons) = scans.entry(field.word).or_insert_with(|| {
                let scan =
                    Scan { probe: Probe::default(), inverted: 0, positions: [0; 64], watches: Vec::new() };
                (scan, Vec::new())
            });
            comparisons.push((field, only_code.unwrap_or(watch.usual_code)));
            scan.inverted |= u64::from(only_code.is_some()) << field.top();
            scan.positions[field.top() as usize] = scan.watches.len() as u8;
            scan.watches.push((field, watch));
        }
        scans
            .into_values()
            .map(|(scan, comparisons)| Scan { probe: Probe::of(comparisons)[0], ..scan })
            .collect()
    }
}
