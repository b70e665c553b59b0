//! A nearly branch-free expander, for states of one word whose moves are all static.
//!
//! The moves that a state allows come from the matcher's masks. Those that are redundant after the move that
//! reached the state are masked out, which is move pruning. The rest are applied by whichever implementation
//! of [`Effects`] is the fastest that fits the puzzle.

use std::ops::{BitAnd, BitXor};

use super::batch::CAPACITY;
use super::chunks::ChunkTable;
use super::effect::Effect;
use super::matcher::{Matcher, MoveMasks};
use super::pattern::MaskedWord;
use super::{Batch, Expander, Faulted, Mirror, StateCounts, SuccessorGenerator, accelerated};
use crate::language::model::{MoveId, Var};

/// The number of tags. Each move has one, and the last is kept for [`Batch::UNTAGGED`].
pub(super) const TAGS: usize = 256;

/// `None` if the puzzle is not that simple. `is_redundant(a, b)` says that move `b` after move `a` only
/// reaches a state that fewer moves reach.
pub fn word_expander<'a>(
    generator: &'a SuccessorGenerator,
    mirror: Option<&'a Mirror>,
    is_redundant: &dyn Fn(MoveId, MoveId) -> bool,
) -> Option<Box<dyn Expander<u64> + 'a>> {
    let plain = generator.moves.list.len() < TAGS
        && generator.moves.list.iter().all(|the_move| the_move.dynamic.is_none());
    if !plain || !generator.nevers.is_empty() {
        return None;
    }
    match mirror {
        // A tag would name a move of the state, and not of its representative.
        Some(mirror) => with_lanes(generator, MirroredFlips::new(generator, mirror)?, &|_, _| false),
        None if generator.moves.list.iter().all(|the_move| the_move.effect.is_one_shift()) => {
            with_lanes(generator, OneShift::new(generator), is_redundant)
        }
        None if generator.moves.list.len() <= 12 => {
            with_lanes(generator, Tabulated::<12>::new(generator)?, is_redundant)
        }
        None => with_lanes(generator, AnyEffect(generator), is_redundant),
    }
}

fn with_lanes<'a, E: Effects + 'a>(
    generator: &'a SuccessorGenerator,
    effects: E,
    is_redundant: &dyn Fn(MoveId, MoveId) -> bool,
) -> Option<Box<dyn Expander<u64> + 'a>> {
    let Matcher::Masks(masks) = &generator.moves.matcher else { return None };
    Some(match masks.table.lanes {
        1 => Box::new(WordExpander::<E, 1>::new(generator, masks, effects, is_redundant)),
        2 => Box::new(WordExpander::<E, 2>::new(generator, masks, effects, is_redundant)),
        3 => Box::new(WordExpander::<E, 3>::new(generator, masks, effects, is_redundant)),
        _ => Box::new(WordExpander::<E, 4>::new(generator, masks, effects, is_redundant)),
    })
}

/// A quick test that every goal state passes, and most other states fail.
pub(super) fn goal_filter(generator: &SuccessorGenerator) -> MaskedWord {
    const EVERY_STATE: MaskedWord = MaskedWord { word: 0, mask: 0, codes: 0 };
    const NO_STATE: MaskedWord = MaskedWord { word: 0, mask: 0, codes: 1 };
    match &generator.goals[..] {
        [] => NO_STATE,
        [(pattern, _)] => pattern.exact.first().copied().unwrap_or(EVERY_STATE),
        _ => EVERY_STATE,
    }
}
struct WordExpander<'a, E, const LANES: usize> {
    generator: &'a SuccessorGenerator,
    masks: &'a ChunkTable,
    effects: E,
    /// For each tag, a mask of the moves that are not redundant after that move.
    useful_moves: Box<[[u64; LANES]; TAGS]>,
    goal_filter: MaskedWord,
}

impl<'a, E: Effects, const LANES: usize> WordExpander<'a, E, LANES> {
    fn new(
        generator: &'a SuccessorGenerator,
        masks: &'a MoveMasks,
        effects: E,
        is_redundant: &dyn Fn(MoveId, MoveId) -> bool,
    ) -> Self {
        let mut useful_moves = Box::new([std::array::from_fn(|lane| masks.moves[lane]); TAGS]);
        for (first, second) in
            itertools::iproduct!(0..generator.moves.list.len(), 0..generator.moves.list.len())
        {
            useful_moves[first][second / 64] ^= u64::from(is_redundant(first, second)) << (second % 64);
        }
        Self { generator, masks: &masks.table, effects, useful_moves, goal_filter: goal_filter(generator) }
    }

    #[cold]
    fn has_a_move(&self, state: u64) -> bool {
        let mut found = false;
        self.generator.successors(&state, |_, _, _| found = true).is_ok() && found
    }
}

impl<E: Effects, const LANES: usize> Expander<u64> for WordExpander<'_, E, LANES> {
    fn expand(
        &self,
        states: &[u64],
        tags: &[u8],
        batch: &mut Batch<u64>,
        total: &mut StateCounts,
    ) -> Result<usize, usize> {
        accelerated(
            #[inline(always)]
            || {
                let (next_states, next_tags) = (&mut batch.states[..CAPACITY], &mut batch.tags[..CAPACITY]);
                let (mut len, mut position, mut counts) = (0, 0, StateCounts::default());
                for (&state, &tag) in states.iter().zip(tags) {
                    if len > CAPACITY - TAGS {
                        break;
                    }
                    let (prepared, images) = self.effects.prepare(state);
                    let allowed = self.masks.row::<LANES>(state, u64::MAX, u64::bitand);
                    let useful_moves = &self.useful_moves[tag as usize];
                    let before = len;
                    // Makes the lowest move of a mask, and removes it. The successor is always written, but it is
                    // counted only if the move exists and changes the state.
                    let mut make_first = |lane: usize, moves: &mut u64| {
                        let id = (64 * lane) as u8 + moves.trailing_zeros() as u8;
                        let (next, changed) = self.effects.apply(state, &prepared, id);
                        (next_states[len % CAPACITY], next_tags[len % CAPACITY]) = (next, id);
                        len += usize::from(changed & (*moves != 0));
                        *moves &= moves.wrapping_sub(1);
                    };
                    for lane in 0..LANES {
                        let mut moves = allowed[lane] & useful_moves[lane];
                        let speculative_moves = if LANES == 1 { E::SPECULATIVE_MOVES } else { 0 };
                        for _ in 0..speculative_moves {
                            make_first(lane, &mut moves);
                        }
                        while moves != 0 {
                            make_first(lane, &mut moves);
                        }
                    }
                    counts.states += images;
                    if state & self.goal_filter.mask == self.goal_filter.codes
                        && self.generator.is_goal(&state).map_err(|Faulted| position)?
                    {
                        counts.goals += images;
                    } else if len == before && !self.has_a_move(state) {
                        counts.dead_ends += images;
                    }
                    position += 1;
                }
                batch.len = len;
                *total += counts;
                Ok(position)
            },
        )
    }
}

/// A way to apply the moves that a state allows.
trait Effects: Sync {
    /// So many moves are made whether they exist or not, since that is cheaper than a mispredicted branch.
    /// One that does not exist has the number 64.
    const SPECULATIVE_MOVES: usize = 0;

    /// The work that a state's moves share.
    type Prepared;

    /// Does the shared work. Also returns the size of the state's orbit, which is 1 without symmetry.
    fn prepare(&self, state: u64) -> (Self::Prepared, u64);

    /// The next state, and whether the move changed anything.
    fn apply(&self, state: u64, prepared: &Self::Prepared, id: u8) -> (u64, bool);
}

/// Applies any move, by way of its [`Effect`].
struct AnyEffect<'a>(&'a SuccessorGenerator);

impl Effects for AnyEffect<'_> {
    type Prepared = ();

    fn prepare(&self, _: u64) -> ((), u64) {
        ((), 1)
    }

    #[inline(always)]
    fn apply(&self, state: u64, (): &(), id: u8) -> (u64, bool) {
        let next = self.0.moves.list[id as usize].effect.apply(&state);
        (next, next != state)
    }
}

/// `[keep, flip, mask, rotation]` for each move: constants, and symbols that all travel one distance.
struct OneShift(Box<[[u64; 4]; TAGS]>);

impl OneShift {
    fn new(generator: &SuccessorGenerator) -> Self {
        let mut table = Box::new([[0; 4]; TAGS]);
        for (row, the_move) in table.iter_mut().zip(&generator.moves.list) {
            let (keep, flip) = keep_and_flip(&the_move.effect);
            let shift = the_move.effect.shifts.first().copied().unwrap_or_default();
            *row = [keep, flip, shift.mask, shift.rotation.into()];
        }
        Self(table)
    }
}

pub(super) fn keep_and_flip(effect: &Effect) -> (u64, u64) {
    effect.patches.first().map_or((u64::MAX, 0), |patch| (patch.keep, patch.flip))
}

impl Effects for OneShift {
    const SPECULATIVE_MOVES: usize = 3;

    type Prepared = ();

    fn prepare(&self, _: u64) -> ((), u64) {
        ((), 1)
    }

    #[inline(always)]
    fn apply(&self, state: u64, (): &(), id: u8) -> (u64, bool) {
        let [keep, flip, mask, rotation] = self.0[id as usize];
        let next = (state & keep ^ flip) | (state & mask).rotate_left(rotation as u32);
        (next, next != state)
    }
}

/// A few moves that each rearrange many cells: one pass over the state's chunks makes them all.
struct Tabulated<const MOVES: usize> {
    table: ChunkTable,
    from_zero: [u64; MOVES],
}

impl<const MOVES: usize> Tabulated<MOVES> {
    fn new(generator: &SuccessorGenerator) -> Option<Self> {
        let (layout, vars) = (&generator.layout, generator.layout.live_vars().collect::<Vec<Var>>());
        ChunkTable::measure(layout, &vars, MOVES)?;
        let apply = |id: usize, state: u64| {
            generator.moves.list.get(id).map_or(0, |the_move| the_move.effect.apply(&state))
        };
        let from_zero = std::array::from_fn(|id| apply(id, 0));
        // Each written field depends on one field at most, so the fields' effects add up.
        let table = ChunkTable::new(layout, &vars, MOVES, (0, u64::bitxor), |var, value, row| {
            let alone = layout.code(var, value) << layout.fields[var].shift;
            for id in 0..MOVES {
                row[id] = apply(id, alone) ^ from_zero[id];
            }
        });
        Some(Self { table, from_zero })
    }
}

impl<const MOVES: usize> Effects for Tabulated<MOVES> {
    type Prepared = [u64; MOVES];

    #[inline(always)]
    fn prepare(&self, state: u64) -> (Self::Prepared, u64) {
        (self.table.row(state, 0, u64::bitxor), 1)
    }

    #[inline(always)]
    fn apply(&self, state: u64, prepared: &Self::Prepared, id: u8) -> (u64, bool) {
        let next = prepared[id as usize] ^ self.from_zero[id as usize];
        (next, next != state)
    }
}

/// The most images of a state that are handled here, which is as many as a square has.
const IMAGES: usize = 8;

/// Moves that only flip bits: a successor's images are the state's images with the move's images flipped.
struct MirroredFlips {
    /// Gives the images of a state. A smaller group is padded with the identity.
    images: ChunkTable,
    flips: Box<[[u64; IMAGES]; TAGS]>,
    /// The size of an orbit, by how many of the images equal the state.
    orbit_sizes: [u64; IMAGES + 1],
}

impl MirroredFlips {
    fn new(generator: &SuccessorGenerator, mirror: &Mirror) -> Option<Self> {
        let (layout, order) = (&generator.layout, mirror.images.len());
        let padding = IMAGES.checked_sub(order)?;
        let image =
            |index, var, code: u64| code << layout.fields[Mirror::moved(&mirror.cells, index, var)].shift;
        let vars: Vec<Var> = layout.live_vars().collect();
        let mut flips = Box::new([[0; IMAGES]; TAGS]);
        for (row, the_move) in flips.iter_mut().zip(&generator.moves.list) {
            let (keep, flip) = keep_and_flip(&the_move.effect);
            if keep != u64::MAX || flip == 0 || !the_move.effect.cycles.is_empty() {
                return None;
            }
            *row = std::array::from_fn(|index| {
                vars.iter().map(|&var| image(index, var, layout.fields[var].get(&flip))).sum()
            });
        }
        let images = ChunkTable::new(layout, &vars, IMAGES, (0, u64::bitxor), |var, value, row| {
            for (index, lane) in row.iter_mut().enumerate() {
                *lane = image(index, var, layout.code(var, value));
            }
        });
        let orbit_sizes = std::array::from_fn(|equal| (order / equal.saturating_sub(padding).max(1)) as u64);
        Some(Self { images, flips, orbit_sizes })
    }
}

impl Effects for MirroredFlips {
    type Prepared = [u64; IMAGES];

    #[inline(always)]
    fn prepare(&self, state: u64) -> (Self::Prepared, u64) {
        let images = self.images.row::<IMAGES>(state, 0, u64::bitxor);
        (images, self.orbit_sizes[images.iter().filter(|&&image| image == state).count()])
    }

    #[inline(always)]
    fn apply(&self, _: u64, images: &Self::Prepared, id: u8) -> (u64, bool) {
        let flips = &self.flips[id as usize];
        ((0..IMAGES).map(|index| images[index] ^ flips[index]).fold(u64::MAX, u64::min), true)
    }
}
