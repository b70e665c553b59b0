//! Follow-ups on packed states.
//!
//! A stage looks up its matches once. After that, a change wakes only the rewrites that it can bring to match,
//! and one that turns out not to match sleeps until it is woken again.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use smallvec::SmallVec;

use super::generator::{Faulted, SuccessorGenerator};
use super::pattern::Pattern;
use super::{Layout, Words};
use crate::language::checkpoint;
use crate::language::model::{Cost, LoopWatch, Model, Move, MoveId, Source, StageId, Var};

/// A test on a variable with more values than this is woken by any of them.
const MOST_CODES: u64 = 64;
/// A rewrite that reads more variables than this, besides those that it tests, is woken by every change.
const MOST_READS: usize = 32;

#[derive(Debug)]
pub struct FollowUps {
    /// Without its moves.
    model: Model,
    layout: Arc<Layout>,
    /// Each is packed on first use, since a search may meet only a few of thousands.
    stages: Vec<OnceLock<Stage>>,
}

#[derive(Debug)]
struct Stage {
    most_rounds: Option<u64>,
    /// Its moves are the rewrites of all the steps, in order.
    generator: SuccessorGenerator,
    rewrites: Vec<Rewrite>,
    /// For each variable, if the stage has more than one round.
    wakers: Vec<Waker>,
    restless: Sleepers,
}

#[derive(Debug)]
struct Rewrite {
    pattern: Pattern,
    changed: SmallVec<[Var; 2]>,
    /// Set in an `all` step.
    together: Option<Box<Together>>,
}

#[derive(Debug)]
struct Together {
    /// The first rewrite of the next step.
    step_end: MoveId,
    /// The bits of the cells that it writes, by word.
    written: Vec<(usize, u64)>,
}

/// The rewrites that a new value of one variable can bring to match.
#[derive(Debug, Default)]
struct Waker {
    by_any: Sleepers,
    by_code: Vec<Sleepers>,
}

/// A bit for each rewrite, in words that are listed with their positions unless they are zero.
#[derive(Clone, Debug, Default)]
struct Sleepers(Vec<(usize, u64)>);

/// A bit for each rewrite that may match. All that do are among them.
struct Awake {
    words: SmallVec<[u64; 32]>,
    /// No earlier word has a bit.
    first: usize,
}

impl FollowUps {
    pub fn new(layout: &Arc<Layout>, model: &Model) -> Self {
        Self {
            model: Model {
                moves: Arc::default(),
                goals: Vec::new(),
                nevers: Vec::new(),
                heuristics: Vec::new(),
                ..model.clone()
            },
            layout: layout.clone(),
            stages: model.follow_ups.stages.iter().map(|_| OnceLock::new()).collect(),
        }
    }

    /// Runs these stages, and gives their cost.
    pub fn run<W: Words>(&self, stages: &[StageId], state: &mut W) -> Result<Cost, Faulted> {
        let mut total: Cost = 0;
        for &id in stages {
            let stage = self.stages[id].get_or_init(|| Stage::new(&self.layout, &self.model, id));
            total = total.checked_add(stage.run(state)?).ok_or(Faulted)?;
        }
        Ok(total)
    }
}

impl Stage {
    fn new(layout: &Arc<Layout>, model: &Model, id: StageId) -> Self {
        let plain = &model.follow_ups.stages[id];
        let mut stage = Self {
            most_rounds: plain.most_rounds,
            generator: SuccessorGenerator::new(
                layout,
                &model.with_moves(plain.rewrites().cloned().collect()),
            ),
            rewrites: Vec::new(),
            wakers: Vec::new(),
            restless: Sleepers::default(),
        };
        for step in &plain.steps {
            let step_end = stage.rewrites.len() + step.rewrites.len();
            stage.rewrites.extend(step.rewrites.iter().map(|rewrite| Rewrite {
                pattern: Pattern::new(layout, &rewrite.tests),
                changed: rewrite.writes.iter().map(|write| write.var).collect(),
                together: step.is_all.then(|| Box::new(Together::new(layout, rewrite, step_end))),
            }));
        }
        if plain.most_rounds != Some(1) {
            stage.wakers.resize_with(layout.fields.len(), Waker::default);
            plain.rewrites().enumerate().for_each(|(id, rewrite)| stage.file(layout, id, rewrite));
        }
        stage
    }

    /// Notes which changes wake a rewrite.
    fn file(&mut self, layout: &Layout, id: MoveId, rewrite: &Move) {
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
        if read.len() > MOST_READS {
            return self.restless.add(id);
        }
        read.into_iter().for_each(|var| self.wakers[var].by_any.add(id));
        for test in &rewrite.tests {
            let (domain, waker) = (&layout.domains[test.var], &mut self.wakers[test.var]);
            if domain.size() > MOST_CODES {
                waker.by_any.add(id);
                continue;
            }
            waker.by_code.resize_with(domain.size() as usize, Sleepers::default);
            for code in domain.values().positions(|value| test.values.contains(value)) {
                waker.by_code[code].add(id);
            }
        }
    }

    fn run<W: Words>(&self, state: &mut W) -> Result<Cost, Faulted> {
        let mut awake = Awake { words: smallvec::smallvec![0; self.rewrites.len().div_ceil(64)], first: 0 };
        self.generator.matcher.for_each(&self.generator.layout, state, |id| {
            awake.words[id / 64] |= 1 << (id % 64);
            Ok::<_, Faulted>(id + 1)
        })?;
        let mut total: Cost = 0;
        let mut watch = LoopWatch::new();
        for _ in 0..self.most_rounds.unwrap_or(u64::MAX) {
            let Some(cost) = self.round(state, &mut awake)? else { break };
            total = total.checked_add(cost).ok_or(Faulted)?;
            if self.most_rounds.is_none() && watch.has_met(state) {
                return Err(Faulted);
            }
            checkpoint::spend(4);
        }
        Ok(total)
    }

    /// Makes the first step that matches, and gives its cost.
    #[inline]
    fn round<W: Words>(&self, state: &mut W, awake: &mut Awake) -> Result<Option<Cost>, Faulted> {
        while let Some(id) = awake.lowest() {
            let Some((next, cost)) = self.attempt(state, id)? else {
                awake.words[id / 64] ^= 1 << (id % 64);
                continue;
            };
            if let Some(together) = &self.rewrites[id].together {
                return self.make_all(state, id..together.step_end, awake).map(Some);
            }
            *state = next;
            self.wake(id, state, awake);
            return Ok(Some(cost));
        }
        Ok(None)
    }

    #[inline]
    fn attempt<W: Words>(&self, state: &W, id: MoveId) -> Result<Option<(W, Cost)>, Faulted> {
        match self.rewrites[id].pattern.matches(&self.generator.layout, state) {
            true => self.generator.rewrite(state, id),
            false => Ok(None),
        }
    }

    fn make_all<W: Words>(
        &self,
        state: &mut W,
        step: std::ops::Range<MoveId>,
        awake: &mut Awake,
    ) -> Result<Cost, Faulted> {
        let before = state.clone();
        let mut taken = W::zeroed(self.generator.layout.words);
        let mut made = SmallVec::<[MoveId; 16]>::new();
        let mut total: Cost = 0;
        for id in awake.within(step) {
            let Some((alone, cost)) = self.attempt(&before, id)? else { continue };
            let written = self.rewrites[id].together.as_ref().map_or(&[][..], |together| &together.written);
            if written
                .iter()
                .any(|&(word, bits)| (alone.word(word) ^ state.word(word)) & bits & taken.word(word) != 0)
            {
                continue;
            }
            for &(word, bits) in written {
                *state.word_mut(word) = state.word(word) & !bits | alone.word(word) & bits;
                *taken.word_mut(word) |= bits;
            }
            total = total.checked_add(cost).ok_or(Faulted)?;
            made.push(id);
        }
        made.into_iter().for_each(|id| self.wake(id, state, awake));
        Ok(total)
    }

    #[inline]
    fn wake(&self, made: MoveId, state: &impl Words, awake: &mut Awake) {
        awake.add(&self.restless);
        for &var in &self.rewrites[made].changed {
            let Some(waker) = self.wakers.get(var) else { return };
            awake.add(&waker.by_any);
            if let Some(sleepers) = waker.by_code.get(self.generator.layout.fields[var].get(state) as usize) {
                awake.add(sleepers);
            }
        }
    }
}

impl Together {
    fn new(layout: &Layout, rewrite: &Move, step_end: MoveId) -> Self {
        let fields = rewrite.label.written.iter().map(|&cell| layout.fields[cell]);
        let written = fields.map(|field| (field.word, field.bits())).coalesce(|earlier, later| {
            if earlier.0 == later.0 { Ok((earlier.0, earlier.1 | later.1)) } else { Err((earlier, later)) }
        });
        Self { step_end, written: written.collect() }
    }
}

impl Sleepers {
    /// Rewrites must come in ascending order.
    fn add(&mut self, id: MoveId) {
        match self.0.last_mut() {
            Some((position, word)) if *position == id / 64 => *word |= 1 << (id % 64),
            _ => self.0.push((id / 64, 1 << (id % 64))),
        }
    }
}

impl Awake {
    #[inline]
    fn add(&mut self, sleepers: &Sleepers) {
        for &(position, word) in &sleepers.0 {
            self.words[position] |= word;
            self.first = self.first.min(position);
        }
    }

    #[inline]
    fn lowest(&mut self) -> Option<MoveId> {
        self.first += self.words[self.first..].iter().position(|&word| word != 0)?;
        Some(64 * self.first + self.words[self.first].trailing_zeros() as usize)
    }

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
