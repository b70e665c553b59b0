//! An expander for puzzles such as sliding tiles, in which the place of one symbol decides which moves apply.
//!
//! That symbol is the *marker*. The move that reached a state says where the marker now is, so the next moves
//! are looked up by the state's tag, and no test is made at all. They are applied side by side, in a form
//! that the compiler turns into vector instructions.

use super::batch::CAPACITY;
use super::pattern::MaskedWord;
use super::word_expander::{TAGS, goal_filter, keep_and_flip};
use super::{Batch, Expander, Faulted, StateCounts, SuccessorGenerator, accelerated};
use crate::language::model::{Model, Move, MoveId, Source, Value, Var};

/// So many moves are made side by side, whether they exist or not.
const WIDTH: usize = 4;

/// Every state but the start must come with its tag.
pub struct MarkerExpander<'a> {
    generator: &'a SuccessorGenerator,
    next_moves: Box<[NextMoves; TAGS]>,
    goal_filter: MaskedWord,
}

/// The moves that apply after one move and are not redundant, each as a patch and a shift.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
struct NextMoves {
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
    /// `is_redundant(a, b)` says that move `b` after move `a` only reaches a state that fewer moves reach.
    pub fn new(
        generator: &'a SuccessorGenerator,
        model: &Model,
        counts: &[Option<usize>],
        is_redundant: &dyn Fn(MoveId, MoveId) -> bool,
    ) -> Option<Self> {
        let is_plain = generator
            .moves
            .list
            .iter()
            .all(|the_move| the_move.dynamic.is_none() && the_move.effect.is_one_shift());
        if !is_plain || generator.moves.list.len() >= TAGS || !generator.nevers.is_empty() {
            return None;
        }
        let cells = model.cell_count();
        let test = model.moves.first()?.tests.first().filter(|test| test.var < cells)?;
        let marker = test.values.single().filter(|&symbol| counts[symbol as usize] == Some(1))?;
        let marker_steps: Vec<_> =
            model.moves.iter().map(|the_move| marker_step(the_move, marker, cells)).collect::<Option<_>>()?;
        let moves = |place: Var, last: Option<MoveId>| {
            let mut moves = NextMoves { is_dead_end: true, ..NextMoves::default() };
            for id in (0..marker_steps.len()).filter(|&id| marker_steps[id].0 == place) {
                moves.is_dead_end = false;
                if last.is_none_or(|last| !is_redundant(last, id)) {
                    moves.add(generator, id)?;
                }
            }
            Some(moves)
        };
        let mut next_moves = Box::new([NextMoves::default(); TAGS]);
        for (id, &(_, to)) in marker_steps.iter().enumerate() {
            next_moves[id] = moves(to, Some(id))?;
        }
        let first_place = model.start.values[..cells].iter().position(|&symbol| symbol == marker)?;
        next_moves[usize::from(Batch::<u64>::UNTAGGED)] = moves(first_place, None)?;
        Some(Self { generator, next_moves, goal_filter: goal_filter(generator) })
    }
}

/// The cells from and to which the move takes the marker, if it tests nothing else.
fn marker_step(the_move: &Move, marker: Value, cells: usize) -> Option<(Var, Var)> {
    let [test] = &the_move.tests[..] else { return None };
    let arrival = the_move.writes.iter().find(|write| write.source == Source::Constant(marker))?;
    let (from, to) = (test.var, arrival.var);
    if test.values.single() != Some(marker) || from == to || from.max(to) >= cells {
        return None;
    }
    Some((from, to))
}

impl NextMoves {
    /// Adds a move, or returns `None` if there is no room for it.
    fn add(&mut self, generator: &SuccessorGenerator, id: MoveId) -> Option<()> {
        let slot = usize::from(self.len);
        *self.tags.get_mut(slot)? = id as u8;
        let effect = &generator.moves.list[id].effect;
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
        counts: &mut StateCounts,
    ) -> Result<usize, usize> {
        accelerated(
            #[inline(always)]
            || {
                let (next_states, next_tags) = (&mut batch.states[..CAPACITY], &mut batch.tags[..CAPACITY]);
                let next_moves = &*self.next_moves;
                let MaskedWord { mask: goal_mask, codes: goal_codes, .. } = self.goal_filter;
                let mut len = 0;
                let mut position = 0;
                for (&state, &tag) in states.iter().zip(tags) {
                    if len > CAPACITY - WIDTH {
                        break;
                    }
                    let moves = &next_moves[usize::from(tag)];
                    next_states[len..len + WIDTH].copy_from_slice(&moves.apply(state));
                    next_tags[len..len + WIDTH].copy_from_slice(&moves.tags);
                    len += usize::from(moves.len);
                    if state & goal_mask == goal_codes || moves.is_dead_end {
                        self.count_ending(state, moves, counts).map_err(|Faulted| position)?;
                    }
                    position += 1;
                }
                batch.len = len;
                counts.states += position as u64;
                Ok(position)
            },
        )
    }
}

impl MarkerExpander<'_> {
    #[cold]
    fn count_ending(&self, state: u64, moves: &NextMoves, counts: &mut StateCounts) -> Result<(), Faulted> {
        let is_goal = self.generator.is_goal(&state)?;
        counts.goals += u64::from(is_goal);
        counts.dead_ends += u64::from(!is_goal && moves.is_dead_end);
        Ok(())
    }
}
