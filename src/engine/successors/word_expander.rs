//! The expander for states of one word whose moves have no guard left: tables, and hardly a branch.

use std::ops::{BitAnd, BitXor};

use super::batch::ROOM;
use super::chunks::ChunkTable;
use super::effect::Effect;
use super::matcher::{Matcher, Sieve};
use super::{Batch, Expander, Faulted, Mirror, SuccessorGenerator, Tally, accelerated};
use crate::language::model::{MoveId, Var};

/// A move's number must fit a tag, with one value to spare.
pub(super) const TAGS: usize = 256;

/// `None` if the puzzle is not that simple. `revisits(a, b)` says that move `b` after move `a` only
/// reaches a state that fewer moves reach.
pub fn word_expander<'a>(
    generator: &'a SuccessorGenerator,
    mirror: Option<&'a Mirror>,
    revisits: &dyn Fn(MoveId, MoveId) -> bool,
) -> Option<Box<dyn Expander<u64> + 'a>> {
    let plain =
        generator.moves.len() < TAGS && generator.moves.iter().all(|the_move| the_move.residue.is_none());
    if !plain || !generator.nevers.is_empty() {
        return None;
    }
    match mirror {
        // A tag would name a move of the state, and not of its representative.
        Some(mirror) => with_lanes(generator, MirroredFlips::new(generator, mirror)?, &|_, _| false),
        None if generator
            .moves
            .iter()
            .all(|the_move| the_move.effect.shifts.len() <= 1 && the_move.effect.cycles.is_empty()) =>
        {
            with_lanes(generator, OneShift::new(generator), revisits)
        }
        None if generator.moves.len() <= 12 => {
            with_lanes(generator, Tabulated::<12>::new(generator)?, revisits)
        }
        None => with_lanes(generator, AnyEffect(generator), revisits),
    }
}

fn with_lanes<'a, E: Effects + 'a>(
    generator: &'a SuccessorGenerator,
    effects: E,
    revisits: &dyn Fn(MoveId, MoveId) -> bool,
) -> Option<Box<dyn Expander<u64> + 'a>> {
    let Matcher::Sieve(sieve) = &generator.matcher else { return None };
    Some(match sieve.table.lanes {
        1 => Box::new(WordExpander::<E, 1>::new(generator, sieve, effects, revisits)),
        2 => Box::new(WordExpander::<E, 2>::new(generator, sieve, effects, revisits)),
        3 => Box::new(WordExpander::<E, 3>::new(generator, sieve, effects, revisits)),
        _ => Box::new(WordExpander::<E, 4>::new(generator, sieve, effects, revisits)),
    })
}

/// `(mask, codes)` that every goal state matches.
pub(super) fn goal_filter(generator: &SuccessorGenerator) -> (u64, u64) {
    match &generator.goals[..] {
        [] => (0, 1),
        [(pattern, _)] => pattern.exact.first().map_or((0, 0), |&(_, mask, codes)| (mask, codes)),
        _ => (0, 0),
    }
}

struct WordExpander<'a, E, const LANES: usize> {
    generator: &'a SuccessorGenerator,
    sieve: &'a ChunkTable,
    effects: E,
    /// For each tag, the moves that are worth making.
    follow_ups: Box<[[u64; LANES]; TAGS]>,
    goal_filter: (u64, u64),
}

impl<'a, E: Effects, const LANES: usize> WordExpander<'a, E, LANES> {
    fn new(
        generator: &'a SuccessorGenerator,
        sieve: &'a Sieve,
        effects: E,
        revisits: &dyn Fn(MoveId, MoveId) -> bool,
    ) -> Self {
        let mut follow_ups = Box::new([std::array::from_fn(|lane| sieve.moves[lane]); TAGS]);
        for (first, second) in itertools::iproduct!(0..generator.moves.len(), 0..generator.moves.len()) {
            follow_ups[first][second / 64] ^= u64::from(revisits(first, second)) << (second % 64);
        }
        Self { generator, sieve: &sieve.table, effects, follow_ups, goal_filter: goal_filter(generator) }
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
        total: &mut Tally,
    ) -> Result<usize, usize> {
        accelerated(
            #[inline(always)]
            || {
                let (next_states, next_tags) = (&mut batch.states[..ROOM], &mut batch.tags[..ROOM]);
                let (mut len, mut position, mut tally) = (0, 0, Tally::default());
                for (&state, &tag) in states.iter().zip(tags) {
                    if len > ROOM - TAGS {
                        break;
                    }
                    let (prepared, images) = self.effects.prepare(state);
                    let (allowed, follow_ups) = (
                        self.sieve.row::<LANES>(state, u64::MAX, u64::bitand),
                        &self.follow_ups[tag as usize],
                    );
                    let before = len;
                    let mut make_first = |lane: usize, moves: &mut u64| {
                        let id = (64 * lane) as u8 + moves.trailing_zeros() as u8;
                        let (next, changed) = self.effects.apply(state, &prepared, id);
                        (next_states[len % ROOM], next_tags[len % ROOM]) = (next, id);
                        len += usize::from(changed & (*moves != 0));
                        *moves &= moves.wrapping_sub(1);
                    };
                    for lane in 0..LANES {
                        let mut moves = allowed[lane] & follow_ups[lane];
                        for _ in 0..if LANES == 1 { E::BLIND_MOVES } else { 0 } {
                            make_first(lane, &mut moves);
                        }
                        while moves != 0 {
                            make_first(lane, &mut moves);
                        }
                    }
                    tally.states += images;
                    if state & self.goal_filter.0 == self.goal_filter.1
                        && self.generator.is_goal(&state).map_err(|Faulted| position)?
                    {
                        tally.goals += images;
                    } else if len == before && !self.has_a_move(state) {
                        tally.dead_ends += images;
                    }
                    position += 1;
                }
                batch.len = len;
                *total += tally;
                Ok(position)
            },
        )
    }
}

/// A way to make the moves that the sieve allows.
trait Effects: Sync {
    /// So many moves are made whether they exist or not, since that is cheaper than a mispredicted branch.
    /// One that does not exist has the number 64.
    const BLIND_MOVES: usize = 0;

    /// The work that a state's moves share.
    type Prepared;

    /// Also says how many real states this one stands for.
    fn prepare(&self, state: u64) -> (Self::Prepared, u64);

    /// The next state, and whether the move changed anything.
    fn apply(&self, state: u64, prepared: &Self::Prepared, id: u8) -> (u64, bool);
}

struct AnyEffect<'a>(&'a SuccessorGenerator);

impl Effects for AnyEffect<'_> {
    type Prepared = ();

    fn prepare(&self, _: u64) -> ((), u64) {
        ((), 1)
    }

    #[inline(always)]
    fn apply(&self, state: u64, (): &(), id: u8) -> (u64, bool) {
        let next = self.0.moves[id as usize].effect.apply(&state);
        (next, next != state)
    }
}

/// `[keep, flip, mask, rotation]` for each move: constants, and symbols that all travel one distance.
struct OneShift(Box<[[u64; 4]; TAGS]>);

impl OneShift {
    fn new(generator: &SuccessorGenerator) -> Self {
        let mut table = Box::new([[0; 4]; TAGS]);
        for (row, the_move) in table.iter_mut().zip(&generator.moves) {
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
    const BLIND_MOVES: usize = 3;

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
            generator.moves.get(id).map_or(0, |the_move| the_move.effect.apply(&state))
        };
        let from_zero = std::array::from_fn(|id| apply(id, 0));
        // Each written field depends on one field at most, so the fields' effects add up.
        let table = ChunkTable::new(layout, &vars, MOVES, (0, u64::bitxor), |var, value, row| {
            let alone = layout.code(var, value) << layout.fields[var].shift;
            (0..MOVES).for_each(|id| row[id] = apply(id, alone) ^ from_zero[id]);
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

const IMAGES: usize = 8;

/// Moves that only flip bits: a successor's images are the state's images with the move's images flipped.
struct MirroredFlips {
    /// A smaller group is padded with the identity.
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
        for (row, the_move) in flips.iter_mut().zip(&generator.moves) {
            let (keep, flip) = keep_and_flip(&the_move.effect);
            if keep != u64::MAX || flip == 0 || !the_move.effect.cycles.is_empty() {
                return None;
            }
            *row = std::array::from_fn(|index| {
                vars.iter().map(|&var| image(index, var, layout.fields[var].get(&flip))).sum()
            });
        }
        let images = ChunkTable::new(layout, &vars, IMAGES, (0, u64::bitxor), |var, value, row| {
            (0..IMAGES).for_each(|index| row[index] = image(index, var, layout.code(var, value)));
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
