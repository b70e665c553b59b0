//! A move-pruning automaton for depth-first search (Taylor and Korf, 1993).
//!
//! A breadth-first search over sequences of moves finds the *redundant* ones: those that have the same effect as a
//! shorter sequence, or as an equally long one that comes first in the order of the moves. The simplest is a move and
//! its inverse. The automaton then rejects every path that contains one, as in Aho-Corasick string matching.
//!
//! An optimal solution always survives. Among the cheapest solutions, take the shortest, and among those the first in
//! the order of the moves: it contains no redundant sequence.

use foldhash::HashSet;
use foldhash::fast::FixedState;
use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use smallvec::SmallVec;

pub type Arrangement = SmallVec<[u8; 32]>;

/// The moves of a puzzle, which are called steps here. Which of them are legal depends only on a *context*, such as
/// where the holes are.
pub trait MoveSystem {
    /// For each step, the context in which it is legal and the one that it leads to. The search tries steps in this
    /// order.
    fn steps(&self) -> &[(usize, usize)];

    /// The number of contexts.
    fn contexts(&self) -> usize;

    /// A board in this context on which all tokens differ, so that it shows the whole effect of a sequence.
    fn distinct_board(&self, context: usize) -> Arrangement;

    fn apply(&self, step: usize, board: &mut [u8]);

    /// Whether `earlier` can be taken wherever `later` can, at no more cost. They have the same effect.
    fn can_replace(&self, earlier: &[usize], later: &[usize]) -> bool;
}

/// The first states are the initial ones, one for each context.
pub struct PruningAutomaton {
    /// For each state, the steps that it allows, each with the next state.
    pub allowed: Vec<Vec<(usize, usize)>>,
}

/// A sequence of steps, packed a few bits each with the latest in the lowest bits. Each is stored plus one, so that 0
/// is the empty sequence.
type Sequence = u128;

/// How many bits each step takes in a [`Sequence`].
#[derive(Clone, Copy)]
struct Encoding {
    bits: u32,
}

impl PruningAutomaton {
    /// Compares ever longer sequences, until about `effort` of them have been kept.
    pub fn new(system: &dyn MoveSystem, effort: usize) -> Self {
        let steps = system.steps();
        let encoding = Encoding { bits: usize::BITS - steps.len().max(1).leading_zeros() };
        let mut exits = vec![Vec::new(); system.contexts()];
        for (step, &(context, _)) in steps.iter().enumerate() {
            exits[context].push(step);
        }
        let redundant = redundant_sequences(system, &exits, encoding, effort);

        // A state is the longest suffix of the path so far that is a prefix of some redundant sequence.
        let mut histories: IndexSet<Sequence, FixedState> =
            (0..steps.len()).map(|step| encoding.extend(0, step)).collect();
        for &sequence in redundant.iter().sorted_unstable() {
            histories.extend(encoding.prefixes(sequence));
        }
        let allowed_after = |sequence: Sequence, context: usize| {
            let follow = |&step: &usize| {
                let suffixes = encoding.suffixes(encoding.extend(sequence, step));
                let next = suffixes.clone().find_map(|suffix| histories.get_index_of(&suffix))?;
                if suffixes.clone().any(|suffix| redundant.contains(&suffix)) {
                    return None;
                }
                Some((step, exits.len() + next))
            };
            exits[context].iter().filter_map(follow).collect()
        };
        let initial = (0..exits.len()).map(|context| allowed_after(0, context));
        let later =
            histories.iter().map(|&sequence| allowed_after(sequence, steps[encoding.last(sequence)].1));
        Self { allowed: initial.chain(later).collect() }
    }
}

/// The sequences that an earlier one from the same context can replace, and that contain no shorter such sequence.
fn redundant_sequences(
    system: &dyn MoveSystem,
    exits: &[Vec<usize>],
    encoding: Encoding,
    effort: usize,
) -> HashSet<Sequence> {
    // An effect is the context in which a sequence began, and the board that it leaves. It maps to the first
    // sequence that had it.
    let mut effects: IndexMap<(usize, Arrangement), Sequence, FixedState> = IndexMap::default();
    effects.extend((0..exits.len()).map(|start| ((start, system.distinct_board(start)), 0)));
    let mut layer = (0..exits.len()).map(|start| (0, start, start)).collect_vec();
    let mut redundant = HashSet::default();
    let mut kept = layer.len();
    for length in 1..Sequence::BITS / encoding.bits {
        if length > 2 && kept > effort {
            break;
        }
        for (sequence, context, effect) in std::mem::take(&mut layer) {
            for &step in &exits[context] {
                crate::language::checkpoint::spend(8);
                let longer = encoding.extend(sequence, step);
                if encoding.suffixes(longer).any(|suffix| redundant.contains(&suffix)) {
                    continue;
                }
                let ((start, board), _) = effects.get_index(effect).expect("it was stored");
                let mut board = Arrangement::from_slice(board);
                system.apply(step, &mut board);
                let known = effects.entry((*start, board));
                let effect = known.index();
                let first = *known.or_insert(longer);
                if first == 0
                    || (first != longer
                        && system.can_replace(&encoding.steps(first), &encoding.steps(longer)))
                {
                    redundant.insert(longer);
                } else {
                    layer.push((longer, system.steps()[step].1, effect));
                    kept += 1;
                }
            }
        }
    }
    redundant
}

impl Encoding {
    fn extend(self, sequence: Sequence, step: usize) -> Sequence {
        sequence << self.bits | (step as Sequence + 1)
    }

    fn last(self, sequence: Sequence) -> usize {
        (sequence % (1 << self.bits)) as usize - 1
    }

    fn len(self, sequence: Sequence) -> u32 {
        (Sequence::BITS - sequence.leading_zeros()).div_ceil(self.bits)
    }

    fn steps(self, sequence: Sequence) -> Vec<usize> {
        (0..self.len(sequence)).rev().map(|later| self.last(sequence >> (later * self.bits))).collect()
    }

    /// The proper prefixes of the sequence.
    fn prefixes(self, sequence: Sequence) -> impl Iterator<Item = Sequence> {
        (1..self.len(sequence)).map(move |cut| sequence >> (cut * self.bits))
    }

    /// The suffixes of the sequence, longest first, beginning with the whole of it.
    fn suffixes(self, sequence: Sequence) -> impl Iterator<Item = Sequence> + Clone {
        (1..=self.len(sequence)).rev().map(move |steps| sequence & ((1 << (steps * self.bits)) - 1))
    }
}
