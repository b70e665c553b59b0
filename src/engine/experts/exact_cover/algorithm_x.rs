//! Knuth's Algorithm X for exact cover: depth-first search that always branches on the item with the fewest options.
//!
//! It keeps sets of bits in place of dancing links. Choosing an option removes all that conflict with it, by one pass
//! over a set, and each depth has its own copy, so nothing needs undoing. With a ceiling on the cost it is branch and
//! bound.
//!
//! Where an option has few rivals, as in sudoku, each item's options are counted down as they are removed. Where it has
//! many, as a pentomino does, it is quicker to count them afresh.

use fixedbitset::FixedBitSet;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::engine::budget::Stats;
use crate::engine::search::{Halt, Meter, Work};
use crate::engine::successors::accelerated;
use crate::language::model::Cost;

const BITS: usize = usize::BITS as usize;

/// One option is to be chosen for each item, and no two may conflict. The options of one item all conflict.
pub struct CoverProblem {
    conflicting: Vec<FixedBitSet>,
    /// For each item, the words of the set of its options that are not zero, each after its position.
    items: Vec<Box<[(usize, usize)]>>,
    /// For each option, the items that it meets.
    items_of: Vec<Vec<usize>>,
    costs: Vec<Cost>,
    /// For each item, the least share of an option's cost that falls to it, if a cost is split evenly among its
    /// items.
    least_shares: Vec<f64>,
    /// Whether a [`PartialCover`] keeps its counts.
    keeps_counts: bool,
}

/// The count of an item that is met. It stays above that of any other as its last options are removed.
const MET: u8 = u8::MAX;
const MAX_COUNTED: usize = MET as usize / 2;

/// Some options that are chosen, as what they leave to choose.
#[derive(Clone, Default)]
pub struct PartialCover {
    /// The options that go with all that are chosen.
    live: Vec<usize>,
    open_items: Vec<usize>,
    /// For each item, how many of its options are live. It is empty unless the problem keeps counts.
    counts: Vec<u8>,
    cost: Cost,
}

/// The members of a set of bits, given as its words with their positions.
#[inline(always)]
fn members(words: impl Iterator<Item = (usize, usize)>) -> impl Iterator<Item = usize> {
    words.flat_map(|(position, word)| {
        let rests = std::iter::successors(Some(word), |&rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(move |rest| position * BITS + rest.trailing_zeros() as usize)
    })
}

impl CoverProblem {
    /// Each item lists its options in ascending order.
    pub fn new(conflicting: Vec<FixedBitSet>, items: &[Vec<usize>], costs: Vec<Cost>) -> Self {
        let mut items_of = vec![Vec::new(); costs.len()];
        for (item, options) in items.iter().enumerate() {
            options.iter().for_each(|&option| items_of[option].push(item));
        }
        let share = |&option: &usize| costs[option] as f64 / items_of[option].len() as f64;
        let least_shares =
            items.iter().map(|item| item.iter().map(share).reduce(f64::min).unwrap_or(0.0)).collect();
        let pack = |item: &Vec<usize>| {
            let word = |options: &[usize]| {
                (options[0] / BITS, options.iter().map(|option| 1 << (option % BITS)).sum())
            };
            item.chunk_by(|one, next| one / BITS == next / BITS).map(word).collect()
        };
        let has_small_items = items.iter().all(|item| item.len() <= MAX_COUNTED);
        let items: Vec<Box<[_]>> = items.iter().map(pack).collect();
        let rivals =
            conflicting.iter().map(|rivals| rivals.count_ones(..)).sum::<usize>() / costs.len().max(1);
        let decrements = rivals * items_of.iter().map(Vec::len).max().unwrap_or(0);
        let keeps_counts = has_small_items && decrements < items.iter().map(|item| item.len()).sum();
        Self { conflicting, items, items_of, costs, least_shares, keeps_counts }
    }

    /// With no option chosen.
    pub fn nothing_chosen(&self) -> PartialCover {
        let all = |count: usize| {
            (0..count).step_by(BITS).map(|first| usize::MAX >> (first + BITS).saturating_sub(count)).collect()
        };
        let count =
            |item: &[(usize, usize)]| item.iter().map(|(_, options)| options.count_ones() as u8).sum();
        let counts = self.items.iter().filter(|_| self.keeps_counts).map(|item| count(item)).collect();
        PartialCover { live: all(self.costs.len()), open_items: all(self.items.len()), counts, cost: 0 }
    }

    /// The options of each item.
    pub fn items(&self) -> impl Iterator<Item = Vec<usize>> {
        self.items.iter().map(|item| members(item.iter().copied()).collect())
    }

    /// The work of choosing one option.
    pub fn work_per_state(&self) -> Work {
        50 + self.items.iter().map(|item| 2 + item.len() as Work).sum::<Work>() / 4
    }

    /// A lower bound on the cost of a cover with these options. It is admissible because a cover's cost is the sum of
    /// the shares that its items bear, and each bears at least its least share.
    pub fn least_cost(&self, partial: &PartialCover) -> Cost {
        let open_items = members(partial.open_items.iter().copied().enumerate());
        // The margin is far more than the sum's rounding errors.
        let rest = open_items.map(|item| self.least_shares[item]).sum::<f64>() * (1.0 - 1e-9);
        partial.cost.saturating_add(rest.ceil() as Cost)
    }
}

impl PartialCover {
    pub fn allows(&self, option: usize) -> bool {
        self.live[option / BITS] >> (option % BITS) & 1 == 1
    }

    pub fn forbid(&mut self, option: usize, problem: &CoverProblem) {
        self.remove(option / BITS, 1 << (option % BITS), problem);
    }

    /// Removes the options of one word of the set.
    #[inline(always)]
    fn remove(&mut self, word: usize, options: usize, problem: &CoverProblem) {
        let mut removed = self.live[word] & options;
        self.live[word] ^= removed;
        while problem.keeps_counts && removed != 0 {
            for &item in &problem.items_of[word * BITS + removed.trailing_zeros() as usize] {
                self.counts[item] -= 1;
            }
            removed &= removed - 1;
        }
    }

    pub fn cost(&self) -> Cost {
        self.cost
    }

    #[inline(always)]
    pub fn is_complete(&self) -> bool {
        self.open_items.iter().all(|&word| word == 0)
    }

    /// The other must be of the same problem.
    #[inline(always)]
    fn copy_from(&mut self, other: &Self) {
        self.live.iter_mut().zip(&other.live).for_each(|(own, other)| *own = *other);
        self.open_items.iter_mut().zip(&other.open_items).for_each(|(own, other)| *own = *other);
        self.counts.copy_from_slice(&other.counts);
        self.cost = other.cost;
    }

    #[inline(always)]
    pub fn choose(&mut self, option: usize, problem: &CoverProblem) {
        let conflicting = problem.conflicting[option].as_slice();
        if problem.keeps_counts {
            for &item in &problem.items_of[option] {
                self.counts[item] = MET;
            }
            for (word, &conflicting) in conflicting.iter().enumerate() {
                self.remove(word, conflicting, problem);
            }
        } else {
            self.live.iter_mut().zip(conflicting).for_each(|(live, conflicting)| *live &= !conflicting);
        }
        for &item in &problem.items_of[option] {
            self.open_items[item / BITS] &= !(1 << (item % BITS));
        }
        self.cost = self.cost.saturating_add(problem.costs[option]);
    }

    /// The open item with the fewest options. Of several, it is the first from the word `first_word` on.
    #[inline(always)]
    fn tightest_item(&self, problem: &CoverProblem, first_word: usize) -> usize {
        if problem.keeps_counts {
            let fewest = self.counts.iter().fold(MET, |fewest, &count| fewest.min(count));
            let first_from =
                |from: usize| Some(from + self.counts[from..].iter().position(|&it| it == fewest)?);
            return first_from(first_word * BITS).or_else(|| first_from(0)).unwrap_or(0);
        }
        let (mut fewest, mut tightest) = (u32::MAX, 0);
        for position in (first_word..self.open_items.len()).chain(0..first_word) {
            let mut open = self.open_items[position];
            while open != 0 {
                let item = position * BITS + open.trailing_zeros() as usize;
                open &= open - 1;
                let mut count = 0;
                for &(word, options) in &*problem.items[item] {
                    count += (self.live[word] & options).count_ones();
                }
                if count <= 1 {
                    return item;
                }
                if count < fewest {
                    (fewest, tightest) = (count, item);
                }
            }
        }
        tightest
    }
}

/// The covers, one after another.
pub struct CoverSearch<'a> {
    problem: &'a CoverProblem,
    /// One for the root, and one for each option that is chosen, unless that was the last to try after its parent: it
    /// then takes the parent's place. Any others are only kept for their memory.
    partials: Vec<PartialCover>,
    chosen: Vec<usize>,
    /// The options that are yet to be tried, each with the number of options that are chosen before it, and the position
    /// of what those leave.
    untried: Vec<(u32, u32, u32)>,
    restarts: Option<Restarts>,
    /// Where the search for the tightest item begins.
    first_word: usize,
    /// Where it begins after a forced choice. The items before that one had several options a moment ago.
    forced_word: Option<usize>,
    /// Only covers that cost less are sought.
    pub ceiling: Option<Cost>,
}

/// A bad early choice can take for ever to refute, so the search starts again in another order (Gomes, 1998).
/// Each run is longer than the last, so one of them ends.
struct Restarts {
    /// There is none during the first run.
    random: Option<Box<ChaCha8Rng>>,
    length: u64,
    left: u64,
}

impl<'a> CoverSearch<'a> {
    /// It gives each cover that extends `root` once, without the root's own options. The root must have an open item.
    pub fn new(problem: &'a CoverProblem, root: PartialCover) -> Self {
        let (chosen, untried) = (Vec::new(), Vec::new());
        let mut search = Self {
            problem,
            partials: vec![root],
            chosen,
            untried,
            restarts: None,
            first_word: 0,
            forced_word: None,
            ceiling: None,
        };
        search.branch(0, 0);
        search
    }

    /// It is quicker to the first cover, but may give one several times.
    pub fn with_restarts(problem: &'a CoverProblem, root: PartialCover, first_length: u64) -> Self {
        let restarts = Restarts { random: None, length: first_length, left: first_length };
        Self { restarts: Some(restarts), ..Self::new(problem, root) }
    }

    /// The next cover and its cost, or `None` if there are no more. After [`Halt::Yielded`] it can be called again.
    pub fn next(&mut self, meter: &mut Meter) -> Result<Option<(&[usize], Cost)>, Halt> {
        let cost = accelerated(
            #[inline(always)]
            || self.descend(meter),
        )?;
        Ok(cost.map(|cost| (&self.chosen[..], cost)))
    }

    #[inline(always)]
    fn descend(&mut self, meter: &mut Meter) -> Result<Option<Cost>, Halt> {
        let problem = self.problem;
        loop {
            meter.check_every(256)?;
            self.restart_if_due();
            let Some((option, depth, parent)) = self.untried.pop() else { return Ok(None) };
            let is_parent_needed = parent == 0 || self.untried.last().is_some_and(|next| next.2 == parent);
            let (option, depth, parent) = (option as usize, depth as usize, parent as usize);
            self.chosen.truncate(depth);
            self.chosen.push(option);
            let position = parent + usize::from(is_parent_needed);
            if self.partials.len() == position {
                self.partials.push(self.partials[parent].clone());
            } else if let [parent, child] = &mut self.partials[parent..=position] {
                child.copy_from(parent);
            }
            let child = &mut self.partials[position];
            child.choose(option, problem);
            let is_too_costly = self.ceiling.is_some_and(|ceiling| problem.least_cost(child) >= ceiling);
            let expands = !is_too_costly && !child.is_complete();
            meter.add(Stats {
                generated: 1,
                visited: 1,
                expanded: expands.into(),
                max_depth: depth + 1,
                ..Default::default()
            })?;
            if expands {
                self.branch(depth + 1, position);
            } else if !is_too_costly {
                return Ok(Some(child.cost));
            }
        }
    }

    #[inline(always)]
    fn restart_if_due(&mut self) {
        let Some(restarts) = self.restarts.as_mut().filter(|_| !self.untried.is_empty()) else { return };
        if restarts.left > 0 {
            restarts.left -= 1;
            return;
        }
        restarts.length += restarts.length.div_ceil(2);
        restarts.left = restarts.length;
        let random = restarts.random.get_or_insert_with(|| Box::new(ChaCha8Rng::seed_from_u64(0)));
        self.first_word = random.random_range(0..self.partials[0].open_items.len() as u32) as usize;
        self.untried.clear();
        self.branch(0, 0);
    }

    /// Lists the options of the tightest item, so that the first is tried first.
    #[inline(always)]
    fn branch(&mut self, depth: usize, position: usize) {
        let partial = &self.partials[position];
        let known = self.untried.len();
        let item = partial.tightest_item(self.problem, self.forced_word.unwrap_or(self.first_word));
        for &(word, options) in self.problem.items[item].iter().rev() {
            let mut live = partial.live[word] & options;
            while live != 0 {
                self.untried.push(((word * BITS) as u32 + live.ilog2(), depth as u32, position as u32));
                live ^= 1 << live.ilog2();
            }
        }
        self.forced_word = (self.untried.len() == known + 1).then_some(item / BITS);
        if let Some(Restarts { random: Some(random), .. }) = &mut self.restarts {
            self.untried[known..].shuffle(random);
        }
    }
}
