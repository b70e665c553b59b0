//! The ways in which a search may leave states out. Each is sound alone, and only this file combines them.
//!
//! | Pair | Why it is sound, or what makes it so |
//! |---|---|
//! | Mirror images, redundant moves | Never together: each could rely on a state that the other dropped |
//! | Mirror images, a search from both ends | Never together: the two halves would meet in different images |
//! | Mirror images, pagodas | Pagodas allow only for the goals that the start can reach, and an image may reach others. So a symmetry must keep that set of goals |
//! | Mirror images, an author's heuristic | It is meant only for reachable states, so a symmetry must keep the start |
//! | Mirror images, derived bounds | They hold in every state that has the start's symbols, and so in every image |
//! | Redundant moves, pagodas or bounds | One cheapest solution holds no redundant moves, and those drop no state of any |

use std::sync::Arc;

use crate::analysis::sequences::{Pair, Sequences};
use crate::budget::Limit;
use crate::heuristic::{DeadEndTest, dead_ends};
use crate::model::{MoveId, State};
use crate::packed::{Mirror, Words};
use crate::solve::Strategy;
use crate::solve::task::Task;
use crate::solve::wanted::Wanted;

/// What a search keeps of the states that it has met.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Memory {
    Path,
    States,
    /// Those met from the start, and those met from the goals.
    BothEnds,
}

#[derive(Clone)]
pub struct Reduction<'a, W> {
    dead_ends: Option<DeadEndTest<'a, W>>,
    shortcut: Shortcut<'a>,
}

#[derive(Clone)]
enum Shortcut<'a> {
    None,
    /// Each state stands for all its images.
    Mirror(Arc<Mirror>),
    Sequences(&'a Sequences),
}

impl<'a, W: Words> Reduction<'a, W> {
    pub fn none() -> Self {
        Self { dead_ends: None, shortcut: Shortcut::None }
    }

    /// All that the options allow, and that such a search can use.
    pub fn for_search(task: &'a Task<'a>, memory: Memory) -> Result<Self, Limit> {
        let facts = &task.facts;
        let dead_ends = task.pagodas()?.and_then(|pagodas| dead_ends::underweight(facts, pagodas));
        let strategy = task.options.strategy;
        let asks_the_author = matches!(task.wanted(), Ok(Wanted::Authors(_)))
            && (strategy == Strategy::Auto || strategy.uses_heuristic());
        let shortcut = match memory {
            Memory::Path if task.prune.moves => Shortcut::Sequences(facts.sequences()),
            Memory::States if asks_the_author => {
                mirror_that_keeps(task, std::slice::from_ref(&facts.compiled.start))
            }
            Memory::States => mirror_that_keeps(
                task,
                dead_ends.as_ref().and_then(|test| test.narrowed_goals).unwrap_or_default(),
            ),
            Memory::Path | Memory::BothEnds => Shortcut::None,
        };
        Ok(Self { dead_ends, shortcut })
    }

    /// For counting: every image of a reachable state is reachable too, and no state is dropped.
    pub fn for_census(task: &'a Task<'a>) -> Self {
        Self {
            dead_ends: None,
            shortcut: mirror_that_keeps(task, std::slice::from_ref(&task.facts.compiled.start)),
        }
    }

    pub fn forget_mirror(&mut self) {
        if self.mirror().is_some() {
            self.shortcut = Shortcut::None;
        }
    }

    #[inline]
    pub fn mirror(&self) -> Option<&Mirror> {
        if let Shortcut::Mirror(mirror) = &self.shortcut { Some(mirror) } else { None }
    }

    #[inline]
    pub fn is_dead(&self, state: &W) -> bool {
        self.dead_ends.as_ref().is_some_and(|test| test.is_dead(state))
    }

    #[inline]
    pub fn is_redundant(&self, first: MoveId, second: MoveId) -> bool {
        matches!(self.shortcut, Shortcut::Sequences(sequences) if sequences.pair(first, second) != Pair::Needed)
    }
}

/// The symmetries that take a set of states onto itself are again a group.
fn mirror_that_keeps<'a>(task: &Task, states: &[State]) -> Shortcut<'a> {
    let symmetries = task.prune.symmetry.then(|| &task.facts.symmetries().board).into_iter().flatten();
    let mirror = Mirror::new(&task.facts.layout, symmetries.filter(|symmetry| symmetry.keeps(states)));
    mirror.map_or(Shortcut::None, |mirror| Shortcut::Mirror(Arc::new(mirror)))
}
