//! Follow-ups on packed states: the rewrites that run by themselves after a move, such as gravity.
//!
//! A stage makes its first matching step again and again, until none matches. Matching every rewrite in every
//! round would be slow, so the stage keeps a set of candidates, which includes all the rewrites that match.
//! It is filled by one full lookup. After that, each variable has a watch list, as in a SAT solver: a change
//! adds only the rewrites that it can bring to match, and a candidate that fails is removed. Where a few
//! variables tell the rewrites apart, a jump table takes the place of all that.

use std::cell::OnceCell;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use smallvec::SmallVec;

use super::counts::CompiledCounts;
use super::dispatch::Dispatch;
use super::moves::{Attempt, Faulted, PackedMoves};
use super::pattern::{MaskedWord, Pattern};
use super::turns::KeyPlayer;
use super::{Layout, PackedState};
use crate::language::checkpoint;
use crate::language::model::{Cost, CycleDetector, Model, Move, MoveId, Source, StageId, Var};

/// A test on a variable with more values than this watches every change of that variable.
const MAX_CODES: u64 = 64;
/// A rewrite that reads more variables than this, besides those that it tests, is a candidate after any
/// change.
const MAX_READS: usize = 32;

#[derive(Debug)]
pub struct FollowUps {
    /// The model without its moves, goals, `never`s and heuristics.
    model: Model,
    layout: Arc<Layout>,
    /// Each is packed on first use, since a search may meet only a few of thousands.
    stages: Vec<OnceLock<Stage>>,
    /// For each of the puzzle's moves, the variables that it writes.
    written: Vec<SmallVec<[Var; 2]>>,
    /// Set if the stages are the turns of a game.
    key_player: Option<KeyPlayer>,
}

/// A state whose moves are being made. They change little of it, so they share one lookup of the rewrites that match.
pub struct Parent<'a, W> {
    pub state: &'a W,
    /// `None` if only one move is made, so that there is nothing to share.
    matches: Option<OnceCell<(StageId, Candidates)>>,
}

impl<'a, W> Parent<'a, W> {
    pub fn new(state: &'a W) -> Self {
        Self { state, matches: Some(OnceCell::new()) }
    }

    pub fn of_one_move(state: &'a W) -> Self {
        Self { state, matches: None }
    }
}

#[derive(Debug)]
struct Stage {
    max_rounds: Option<u64>,
    /// The rewrites of all the steps, in order.
    moves: PackedMoves,
    rewrites: Vec<Rewrite>,
    /// For each, its tests for one value in the first word that has any. They lie side by side, to be tried quickly.
    first_tests: Vec<MaskedWord>,
    /// If there is one, the stage has no watch lists.
    dispatch: Option<Dispatch>,
    /// One for each variable, or none if the stage has only one round.
    watch_lists: Vec<WatchList>,
    /// The rewrites that read too many variables to be on watch lists.
    always_candidates: RewriteSet,
}

#[derive(Debug)]
struct Rewrite {
    pattern: Pattern,
    changed: SmallVec<[Var; 2]>,
    /// Set in an `all` step.
    simultaneous: Option<Box<Simultaneous>>,
}

/// What a rewrite needs in order to be made at the same time as the others of its step.
#[derive(Debug)]
struct Simultaneous {
    /// The first rewrite of the next step.
    step_end: MoveId,
    /// The bits of the cells that it writes, by word.
    written: Vec<(usize, u64)>,
}

/// The rewrites that a new value of one variable can bring to match.
#[derive(Debug, Default)]
struct WatchList {
    on_any_change: RewriteSet,
    on_code: Vec<RewriteSet>,
}

/// A sparse bit set of rewrites: the words that are not zero, each after its position.
#[derive(Clone, Debug, Default)]
struct RewriteSet(Vec<(usize, u64)>);

/// A bit for each rewrite that may match. All that do are among them.
#[derive(Default)]
struct Candidates {
    words: SmallVec<[u64; 32]>,
    /// No earlier word has a bit.
    first: usize,
}

impl FollowUps {
    pub fn new(layout: &Arc<Layout>, model: &Model) -> Self {
        Self {
            model: Model {
                moves: Default::default(),
                goals: Arc::default(),
                nevers: Default::default(),
                heuristics: Vec::new(),
                ..model.clone()
            },
            layout: layout.clone(),
            stages: model.follow_ups.stages.iter().map(|_| OnceLock::new()).collect(),
            key_player: model.game().map(|level| KeyPlayer::new(level, &model.start, layout)),
            written: model
                .moves
                .iter()
                .map(|made| made.writes.iter().map(|write| write.var).collect())
                .collect(),
        }
    }

    /// Runs the stages of a move that was made in `parent`, and gives their cost.
    pub fn run<W: PackedState>(
        &self,
        parent: &Parent<W>,
        made: MoveId,
        stages: &[StageId],
        state: &mut W,
    ) -> Result<Cost, Faulted> {
        let mut total: Cost = 0;
        for (position, &id) in stages.iter().enumerate() {
            if let Some((player, key)) = self.key_player.as_ref().zip(self.model.follow_ups.stages[id].key) {
                player.press_shared(key, state.words_mut())?;
                continue;
            }
            let stage = self.stages[id].get_or_init(|| Stage::new(&self.layout, &self.model, id));
            let cost = if let Some(dispatch) = &stage.dispatch {
                stage.run_by_dispatch(dispatch, state)?
            } else {
                let may_inherit = position == 0 && !stage.watch_lists.is_empty();
                let of_parent = || {
                    let mut matches = Candidates::default();
                    stage.find_matches(parent.state, &mut matches);
                    (id, matches)
                };
                let shared = parent.matches.as_ref().filter(|_| may_inherit);
                let inherited = shared.map(|matches| matches.get_or_init(of_parent));
                let mut candidates = Candidates::default();
                match inherited {
                    Some((known, matches)) if *known == id => {
                        candidates.words.extend_from_slice(&matches.words);
                        stage.wake(&self.written[made], state, &mut candidates);
                    }
                    _ => stage.find_matches(state, &mut candidates),
                }
                stage.repeat(state, |state| stage.round(state, &mut candidates))?
            };
            total = total.checked_add(cost).ok_or(Faulted)?;
        }
        Ok(total)
    }
}

impl Stage {
    fn new(layout: &Arc<Layout>, model: &Model, id: StageId) -> Self {
        let plain = &model.follow_ups.stages[id];
        let mut stage = Self {
            max_rounds: plain.most_rounds,
            moves: PackedMoves::new(
                layout,
                &model.with_moves(plain.rewrites().cloned().collect()),
                CompiledCounts::new(&model.symbols),
            ),
            rewrites: Vec::new(),
            first_tests: Vec::new(),
            dispatch: if plain.steps.iter().any(|step| step.is_all) {
                None
            } else {
                Dispatch::new(layout, &plain.rewrites().collect_vec())
            },
            watch_lists: Vec::new(),
            always_candidates: RewriteSet::default(),
        };
        for step in &plain.steps {
            let step_end = stage.rewrites.len() + step.rewrites.len();
            stage.rewrites.extend(step.rewrites.iter().map(|rewrite| Rewrite {
                pattern: Pattern::new(layout, &rewrite.tests),
                changed: rewrite.writes.iter().map(|write| write.var).collect(),
                simultaneous: step.is_all.then(|| Box::new(Simultaneous::new(layout, rewrite, step_end))),
            }));
        }
        let first_test = |rewrite: &Rewrite| rewrite.pattern.exact.first().copied().unwrap_or_default();
        stage.first_tests = stage.rewrites.iter().map(first_test).collect();
        if plain.most_rounds != Some(1) && stage.dispatch.is_none() {
            stage.watch_lists.resize_with(layout.fields.len(), WatchList::default);
            for (id, rewrite) in plain.rewrites().enumerate() {
                stage.watch(layout, id, rewrite);
            }
        }
        stage
    }

    /// Puts a rewrite on the watch list of each change that can bring it to match.
    fn watch(&mut self, layout: &Layout, id: MoveId, rewrite: &Move) {
        let mut read = Vec::new();
        rewrite.guard.reads(&mut |var| read.push(var));
        rewrite.cost.reads(&mut |var| read.push(var));
        // Whether it changes anything depends on what it writes over, and on what it copies.
        for write in &rewrite.writes {
            read.push(write.var);
            match &write.source {
                Source::Copy(cell) => read.push(*cell),
                Source::Compute(expr) => expr.reads(&mut |var| read.push(var)),
                Source::Constant(_) | Source::Cycle(_) => {}
            }
        }
        read.retain(|&var| rewrite.needs(var).is_none());
        if read.len() > MAX_READS {
            self.always_candidates.add(id);
            return;
        }
        for var in read {
            self.watch_lists[var].on_any_change.add(id);
        }
        for test in &rewrite.tests {
            let (domain, watch_list) = (&layout.domains[test.var], &mut self.watch_lists[test.var]);
            if domain.size() > MAX_CODES {
                watch_list.on_any_change.add(id);
                continue;
            }
            watch_list.on_code.resize_with(domain.size() as usize, RewriteSet::default);
            for code in domain.values().positions(|value| test.values.contains(value)) {
                watch_list.on_code[code].add(id);
            }
        }
    }

    #[inline]
    fn run_by_dispatch<W: PackedState>(&self, dispatch: &Dispatch, state: &mut W) -> Result<Cost, Faulted> {
        self.repeat(state, |state| {
            for &id in dispatch.candidates(state) {
                if let Some((next, cost)) = self.attempt(state, id as MoveId)? {
                    *state = next;
                    return Ok(Some(cost));
                }
            }
            Ok(None)
        })
    }

    /// Fills an empty set with the rewrites whose tests the state passes. The set is too large to return by value.
    fn find_matches(&self, state: &impl PackedState, candidates: &mut Candidates) {
        candidates.words.resize(self.rewrites.len().div_ceil(64), 0);
        let Ok(()) = self.moves.matcher.for_each(&self.moves.layout, state, |id| {
            candidates.words[id / 64] |= 1 << (id % 64);
            Ok::<_, std::convert::Infallible>(id + 1)
        });
    }

    /// Makes rounds until none matches or they are used up, and gives their cost.
    #[inline(always)]
    fn repeat<W: PackedState>(
        &self,
        state: &mut W,
        mut round: impl FnMut(&mut W) -> Result<Option<Cost>, Faulted>,
    ) -> Result<Cost, Faulted> {
        let mut total: Cost = 0;
        let mut watch = CycleDetector::new();
        for _ in 0..self.max_rounds.unwrap_or(u64::MAX) {
            let Some(cost) = round(state)? else { break };
            total = total.checked_add(cost).ok_or(Faulted)?;
            if self.max_rounds.is_none() && watch.has_seen(state) {
                return Err(Faulted);
            }
            checkpoint::spend(4);
        }
        Ok(total)
    }

    /// Makes the first step that matches, and gives its cost.
    #[inline]
    fn round<W: PackedState>(
        &self,
        state: &mut W,
        candidates: &mut Candidates,
    ) -> Result<Option<Cost>, Faulted> {
        while let Some(id) = candidates.lowest() {
            let Some((next, cost)) = self.attempt(state, id)? else {
                candidates.words[id / 64] ^= 1 << (id % 64);
                continue;
            };
            if let Some(simultaneous) = &self.rewrites[id].simultaneous {
                return self.make_all(state, id..simultaneous.step_end, candidates).map(Some);
            }
            *state = next;
            self.wake(&self.rewrites[id].changed, state, candidates);
            return Ok(Some(cost));
        }
        Ok(None)
    }

    #[inline(always)]
    fn attempt<W: PackedState>(&self, state: &W, id: MoveId) -> Result<Option<(W, Cost)>, Faulted> {
        if !self.rewrites[id].pattern.matches(&self.moves.layout, state) {
            return Ok(None);
        }
        // A rewrite has no follow-ups of its own.
        match self.moves.attempt(state, id, None, &|_, _| Ok(0))? {
            Attempt::Made(next, cost) => Ok(Some((next, cost))),
            Attempt::RefusedUntil(_) => Ok(None),
        }
    }

    /// Makes an `all` step. Each rewrite is matched against the state before the step, and is left out if it
    /// disagrees with an earlier one about a cell that both write.
    fn make_all<W: PackedState>(
        &self,
        state: &mut W,
        step: std::ops::Range<MoveId>,
        candidates: &mut Candidates,
    ) -> Result<Cost, Faulted> {
        let before = state.clone();
        let mut taken = W::zeroed(self.moves.layout.words);
        let mut made = SmallVec::<[MoveId; 16]>::new();
        let mut total: Cost = 0;
        for id in candidates.within(step) {
            let Some((alone, cost)) = self.attempt(&before, id)? else { continue };
            let written =
                self.rewrites[id].simultaneous.as_ref().map_or(&[][..], |simultaneous| &simultaneous.written);
            let conflicts = |&(word, bits): &(usize, u64)| {
                (alone.word(word) ^ state.word(word)) & bits & taken.word(word) != 0
            };
            if written.iter().any(conflicts) {
                continue;
            }
            for &(word, bits) in written {
                *state.word_mut(word) = state.word(word) & !bits | alone.word(word) & bits;
                *taken.word_mut(word) |= bits;
            }
            total = total.checked_add(cost).ok_or(Faulted)?;
            made.push(id);
        }
        for id in made {
            self.wake(&self.rewrites[id].changed, state, candidates);
        }
        Ok(total)
    }

    /// Adds the rewrites that may match now that these variables have changed.
    #[inline(always)]
    fn wake(&self, changed: &[Var], state: &impl PackedState, candidates: &mut Candidates) {
        candidates.add(&self.always_candidates);
        for &var in changed {
            let Some(watch_list) = self.watch_lists.get(var) else { return };
            candidates.add(&watch_list.on_any_change);
            if let Some(rewrites) = watch_list.on_code.get(self.moves.layout.fields[var].get(state) as usize)
            {
                for &(position, word) in &rewrites.0 {
                    candidates.add_word(position, self.passing_first_tests(position, word, state));
                }
            }
        }
    }

    /// Those of one word of a set of rewrites that pass their first tests. A blank wakes a rewrite for each symbol that
    /// could fall into it, and this drops the others without a branch for each.
    #[inline(always)]
    fn passing_first_tests(&self, position: usize, rewrites: u64, state: &impl PackedState) -> u64 {
        let (mut left, mut passing) = (rewrites, 0);
        while left != 0 {
            let bit = left.trailing_zeros();
            let MaskedWord { word, mask, codes } = self.first_tests[64 * position + bit as usize];
            passing |= u64::from(state.word(word) & mask == codes) << bit;
            left &= left - 1;
        }
        passing
    }
}

impl Simultaneous {
    fn new(layout: &Layout, rewrite: &Move, step_end: MoveId) -> Self {
        let mut written: Vec<(usize, u64)> = Vec::new();
        for &cell in rewrite.label.written.iter() {
            let field = layout.fields[cell];
            match written.last_mut() {
                Some((word, bits)) if *word == field.word => *bits |= field.bits(),
                _ => written.push((field.word, field.bits())),
            }
        }
        Self { step_end, written }
    }
}
impl RewriteSet {
    /// Rewrites must come in ascending order.
    fn add(&mut self, id: MoveId) {
        match self.0.last_mut() {
            Some((position, word)) if *position == id / 64 => *word |= 1 << (id % 64),
            _ => self.0.push((id / 64, 1 << (id % 64))),
        }
    }
}

impl Candidates {
    #[inline]
    fn add(&mut self, rewrites: &RewriteSet) {
        for &(position, word) in &rewrites.0 {
            self.add_word(position, word);
        }
    }

    #[inline]
    fn add_word(&mut self, position: usize, word: u64) {
        self.words[position] |= word;
        self.first = self.first.min(position);
    }

    #[inline]
    fn lowest(&mut self) -> Option<MoveId> {
        self.first += self.words[self.first..].iter().position(|&word| word != 0)?;
        Some(64 * self.first + self.words[self.first].trailing_zeros() as usize)
    }

    /// The candidates in a range, in ascending order.
    fn within(&self, ids: std::ops::Range<MoveId>) -> impl Iterator<Item = MoveId> {
        let members = (ids.start / 64..ids.end.div_ceil(64)).flat_map(|position| {
            let rests =
                std::iter::successors(Some(self.words[position]), |&rest| Some(rest & rest.wrapping_sub(1)));
            rests
                .take_while(|&rest| rest != 0)
                .map(move |rest| 64 * position + rest.trailing_zeros() as usize)
        });
        members.filter(move |id| ids.contains(id))
    }
}
