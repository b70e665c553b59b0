//! Knuth's Algorithm X for exact cover: depth-first search that always branches on the item with the fewest options.
//!
//! It keeps sets of bits in place of dancing links. Choosing an option removes all that conflict with it, by one pass
//! over a set, and each depth has its own copy, so nothing needs undoing. With a ceiling on the cost it is branch and
//! bound.

use fixedbitset::FixedBitSet;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::engine::budget::Stats;
use crate::engine::search::{Halt, Meter, Work};
use crate::engine::successors::accelerated;
use crate::language::model::Cost;

const BITS: usize = usize::BITS as usize;

/// One option is to be chosen for each item, and no two may conflict. The options of one item all conflict.
pub struct CoverProblem {
    conflicting: Vec<FixedBitSet>,
    items: Vec<Item>,
    costs: Vec<Cost>,
    /// For each item, the least share of an option's cost that falls to it, if a cost is split evenly among its
    /// items.
    least_shares: Vec<f64>,
}

/// A set of options, without the empty words at its ends.
struct Item {
    first_word: usize,
    words: Box<[usize]>,
}

impl Item {
    #[inline(always)]
    fn has(&self, option: usize) -> bool {
        let word = self.words.get((option / BITS).wrapping_sub(self.first_word));
        word.is_some_and(|word| word >> (option % BITS) & 1 == 1)
    }

    /// The words of the set of the item's options that are `live`.
    #[inline(always)]
    fn among<'a>(&'a self, live: &'a [usize]) -> impl Iterator<Item = usize> + 'a {
        self.words.iter().zip(&live[self.first_word..]).map(|(own, live)| own & live)
    }
}

impl CoverProblem {
    /// Each item lists its options in ascending order.
    pub fn new(conflicting: Vec<FixedBitSet>, items: &[Vec<usize>], costs: Vec<Cost>) -> Self {
        let mut items_covered = vec![0.0; costs.len()];
        for &option in items.iter().flatten() {
            items_covered[option] += 1.0;
        }
        let least_share = |item: &Vec<usize>| {
            item.iter()
                .map(|&option| costs[option] as f64 / items_covered[option])
                .reduce(f64::min)
                .unwrap_or(0.0)
        };
        let least_shares = items.iter().map(least_share).collect();
        let pack = |item: &Vec<usize>| {
            let first_word = item.first().map_or(0, |first| first / BITS);
            let mut words = vec![0; item.last().map_or(0, |last| last / BITS + 1 - first_word)];
            for option in item.iter() {
                words[option / BITS - first_word] |= 1 << (option % BITS);
            }
            Item { first_word, words: words.into() }
        };
        Self { conflicting, items: items.iter().map(pack).collect(), costs, least_shares }
    }

    /// The work of choosing one option.
    pub fn work_per_state(&self) -> Work {
        50 + self.items.iter().map(|item| 2 + item.words.len() as Work).sum::<Work>() / 4
    }

    /// A lower bound on the cost of a cover. It is admissible because a cover's cost is the sum of the shares that
    /// its items bear, and each bears at least its least share.
    pub fn least_cost(&self) -> Cost {
        self.least_cost_of(0..self.items.len())
    }

    fn least_cost_of(&self, items: impl Iterator<Item = usize>) -> Cost {
        // The margin is far more than the sum's rounding errors.
        (items.map(|item| self.least_shares[item]).sum::<f64>() * (1.0 - 1e-9)).ceil() as Cost
    }
}

/// The covers, one after another.
pub struct CoverSearch<'a> {
    problem: &'a CoverProblem,
    /// One for each option that is chosen, and one for the root. Those past `depth` are only kept for their memory.
    frames: Vec<Frame>,
    depth: usize,
    chosen: Vec<usize>,

    restarts: Option<Restarts>,
    /// Only covers that cost less are sought.
    pub ceiling: Option<Cost>,
}

#[derive(Clone, Default)]
struct Frame {
    /// The options that go with all that are chosen.
    live: Vec<usize>,
    open_items: Vec<u32>,
    untried: Vec<u32>,
    cost: Cost,
}

/// A bad early choice can take for ever to refute, so the search starts again in another order (Gomes, 1998).
/// Each run is longer than the last, so one of them ends.
struct Restarts {
    random: ChaCha8Rng,
    length: u64,
    left: u64,
    has_restarted: bool,
}

impl<'a> CoverSearch<'a> {
    /// It gives each cover once.
    pub fn new(problem: &'a CoverProblem) -> Self {
        let mut search = Self {
            problem,
            frames: vec![Frame::default()],
            depth: 0,
            chosen: Vec::new(),

            restarts: None,
            ceiling: None,
        };
        search.begin();
        search
    }

    /// It is quicker to the first cover, but may give one several times.
    pub fn with_restarts(problem: &'a CoverProblem, first_length: u64) -> Self {
        let random = ChaCha8Rng::seed_from_u64(0);
        let restarts = Restarts { random, length: first_length, left: first_length, has_restarted: false };
        Self { restarts: Some(restarts), ..Self::new(problem) }
    }

    /// Starts or restarts the search at the root.
    fn begin(&mut self) {
        let root = &mut self.frames[0];
        root.live = vec![usize::MAX; self.problem.costs.len().div_ceil(BITS)];
        root.open_items = (0..self.problem.items.len() as u32).collect();

        root.cost = 0;
        if let Some(restarts) = &mut self.restarts {
            restarts.length += restarts.length.div_ceil(2);
            restarts.left = restarts.length;
            restarts.has_restarted = true;
            root.open_items.shuffle(&mut restarts.random);
        }
        root.branch(self.problem);
        self.depth = 0;
        self.chosen.clear();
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
            if self.restarts.as_ref().is_some_and(|restarts| restarts.left == 0) {
                self.begin();
            }
            self.chosen.truncate(self.depth);
            let Some(option) = self.take_option() else {
                let Some(above) = self.depth.checked_sub(1) else { return Ok(None) };
                self.depth = above;
                continue;
            };
            self.chosen.push(option);
            if self.frames.len() == self.depth + 1 {
                self.frames.push(Frame::default());
            }
            let [parent, child] = &mut self.frames[self.depth..self.depth + 2] else {
                unreachable!("there are two")
            };
            child.follow(parent, option, problem);
            let least = || {
                child
                    .cost
                    .saturating_add(problem.least_cost_of(child.open_items.iter().map(|&item| item as usize)))
            };
            let is_too_costly = self.ceiling.is_some_and(|ceiling| least() >= ceiling);
            let is_cover = child.open_items.is_empty();
            let expands = !is_too_costly && !is_cover;
            meter.add(Stats {
                generated: 1,
                visited: 1,
                expanded: expands.into(),
                max_depth: self.depth + 1,
                ..Default::default()
            })?;
            if expands {
                child.branch(problem);
                self.depth += 1;
            } else if !is_too_costly {
                return Ok(Some(child.cost));
            }
        }
    }

    #[inline(always)]
    fn take_option(&mut self) -> Option<usize> {
        let untried = &mut self.frames[self.depth].untried;
        if let Some(restarts) = &mut self.restarts {
            restarts.left -= 1;
            if restarts.has_restarted && untried.len() > 1 {
                untried.shuffle(&mut restarts.random);
            }
        }
        untried.pop().map(|option| option as usize)
    }
}

impl Frame {
    /// Makes this the frame that results from choosing `option` in `parent`.
    #[inline(always)]
    fn follow(&mut self, parent: &Self, option: usize, problem: &CoverProblem) {
        self.live.clear();
        self.live.extend(
            parent
                .live
                .iter()
                .zip(problem.conflicting[option].as_slice())
                .map(|(live, conflicting)| live & !conflicting),
        );
        self.open_items.clear();
        self.open_items
            .extend(parent.open_items.iter().filter(|&&item| !problem.items[item as usize].has(option)));
        self.cost = parent.cost.saturating_add(problem.costs[option]);
    }

    /// Lists the options of the item that has the fewest. They are tried from the end of the list.
    #[inline(always)]
    fn branch(&mut self, problem: &CoverProblem) {
        let mut fewest = u32::MAX;
        let mut best_item = 0;
        for &item in &self.open_items {
            let count = problem.items[item as usize].among(&self.live).map(usize::count_ones).sum();
            if count < fewest {
                fewest = count;
                best_item = item;
            }
            if count <= 1 {
                break;
            }
        }
        let item = &problem.items[best_item as usize];
        self.untried.clear();
        for (index, mut word) in item.among(&self.live).enumerate() {
            while word != 0 {
                self.untried.push(((item.first_word + index) * BITS) as u32 + word.trailing_zeros());
                word &= word - 1;
            }
        }
        self.untried.reverse();
    }
}
