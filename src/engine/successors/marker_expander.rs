//! The expander for puzzles in which the place of one symbol, such as the blank, says which moves apply.
//!
//! The move that reached a state says where that marker is, so no test is made at all.

use super::batch::ROOM;
use super::word_expander::{TAGS, goal_filter, keep_and_flip};
use super::{Batch, Expander, Faulted, SuccessorGenerator, Tally, accelerated};
use crate::language::model::{Model, Move, MoveId, Source, Value, Var};

/// So many moves are made side by side, whether they exist or not.
const WIDTH: usize = 4;

/// Only the start may be untagged.
pub struct MarkerExpander<'a> {
    generator: &'a SuccessorGenerator,
    fans: Box<[Fan; TAGS]>,
    goal_filter: (u64, u64),
}

/// The moves that are worth making after one move.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
struct Fan {
    keep: [u64; WIDTH],
    flip: [u64; WIDTH],
    mask: [u64; WIDTH],
    rotation: [u64; WIDTH],
    tags: [u8; WIDTH],
    len: u8,
    is_dead_end: bool,
}

impl<'a> MarkerExpander<'a> {
    /// `None` if the puzzle is not of that kind. `counts` are the numbers of symbols that never change, and
    /// `revisits(a, b)` says that move `b` after move `a` only reaches a state that fewer moves reach.
    pub fn new(
        generator: &'a SuccessorGenerator,
        model: &Model,
        counts: &[Option<usize>],
        revisits: &dyn Fn(MoveId, MoveId) -> bool,
    ) -> Option<Self> {
        let is_plain = generator.moves.iter().all(|the_move| {
            the_move.residue.is_none()
                && the_move.effect.shifts.len() <= 1
                && the_move.effect.cycles.is_empty()
        });
        if !is_plain || generator.moves.len() >= TAGS || !generator.nevers.is_empty() {
            return None;
        }
        let cells = model.cell_count();
        let test = model.moves.first()?.tests.first().filter(|test| test.var < cells)?;
        let marker = test.values.single().filter(|&symbol| counts[symbol as usize] == Some(1))?;
        let trips: Vec<_> =
            model.moves.iter().map(|the_move| trip(the_move, marker, cells)).collect::<Option<_>>()?;
        let fan = |place: Var, last: Option<MoveId>| {
            let mut fan = Fan { is_dead_end: true, ..Fan::default() };
            for id in (0..trips.len()).filter(|&id| trips[id].0 == place) {
                fan.is_dead_end = false;
                if last.is_none_or(|last| !revisits(last, id)) {
                    fan.add(generator, id)?;
                }
            }
            Some(fan)
        };
        let mut fans = Box::new([Fan::default(); TAGS]);
        for (id, &(_, to)) in trips.iter().enumerate() {
            fans[id] = fan(to, Some(id))?;
        }
        let first_place = model.start.values[..cells].iter().position(|&symbol| symbol == marker)?;
        fans[usize::from(Batch::<u64>::UNTAGGED)] = fan(first_place, None)?;
        Some(Self { generator, fans, goal_filter: goal_filter(generator) })
    }
}

/// The cells from and to which the move takes the marker, if it tests nothing else.
fn trip(the_move: &Move, marker: Value, cells: usize) -> Option<(Var, Var)> {
    let [test] = &the_move.tests[..] else { return None };
    let arrival = the_move.writes.iter().find(|write| write.source == Source::Constant(marker))?;
    let is_trip = test.values.single() == Some(marker) && test.var != arrival.var;
    (is_trip && test.var.max(arrival.var) < cells).then_some((test.var, arrival.var))
}

impl Fan {
    /// `None` if it is full.
    fn add(&mut self, generator: &SuccessorGenerator, id: MoveId) -> Option<()> {
        let slot = usize::from(self.len);
        *self.tags.get_mut(slot)? = id as u8;
        let effect = &generator.moves[id].effect;
        let shift = effect.shifts.first().copied().unwrap_or_default();
        (self.keep[slot], self.flip[slot]) = keep_and_flip(effect);
        self.mask[slot] = shift.mask;
        self.rotation[slot] = shift.rotation.into();
        self.len += 1;
        Some(())
    }

    #[inline(always)]
    fn apply(&self, state: u64) -> [u64; WIDTH] {
        let mut next = [0; WIDTH];
        for (slot, next) in next.iter_mut().enumerate() {
            let carried = (state & self.mask[slot]).rotate_left(self.rotation[slot] as u32);
            *next = (state & self.keep[slot] ^ self.flip[slot]) | carried;
        }
        next
    }
}

impl Expander<u64> for MarkerExpander<'_> {
    fn expand(
        &self,
        states: &[u64],
        tags: &[u8],
        batch: &mut Batch<u64>,
        tally: &mut Tally,
    ) -> Result<usize, usize> {
        accelerated(
            #[inline(always)]
            || {
                let (next_states, next_tags) = (&mut batch.states[..ROOM], &mut batch.tags[..ROOM]);
                let fans = &*self.fans;
                let (goal_mask, goal_codes) = self.goal_filter;
                let mut len = 0;
                let mut position = 0;
                for (&state, &tag) in states.iter().zip(tags) {
                    if len > ROOM - WIDTH {
                        break;
                    }
                    let fan = &fans[usize::from(tag)];
                    next_states[len..len + WIDTH].copy_from_slice(&fan.apply(state));
                    next_tags[len..len + WIDTH].copy_from_slice(&fan.tags);
                    len += usize::from(fan.len);
                    if state & goal_mask == goal_codes || fan.is_dead_end {
                        self.count_ending(state, fan, tally).map_err(|Faulted| position)?;
                    }
                    position += 1;
                }
                batch.len = len;
                tally.states += position as u64;
                Ok(position)
            },
        )
    }
}

impl MarkerExpander<'_> {
    #[cold]
    fn count_ending(&self, state: u64, fan: &Fan, tally: &mut Tally) -> Result<(), Faulted> {
        let is_goal = self.generator.is_goal(&state)?;
        tally.goals += u64::from(is_goal);
        tally.dead_ends += u64::from(!is_goal && fan.is_dead_end);
        Ok(())
    }
}
