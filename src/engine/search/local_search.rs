//! The loop that hill climbing and simulated annealing share.
//!
//! A local search has one current state and no frontier. It goes from the start to one child after another,
//! and the two methods differ only in how they choose that child.

use foldhash::fast::FixedState;
use indexmap::IndexMap;

use super::run::DEAD_END;
use super::{Ending, Fate, Guarantee, Halt, Node, Observer, Run, Space};
use crate::language::model::MoveId;

/// Goes from the start to whichever child `choose` picks, until it picks none. Gives the solution if it meets a goal.
pub fn local_search<S: Space>(
    run: &mut Run<S, impl Observer<S::State>>,
    mut choose: impl FnMut(&Node<S::State>, &[Node<S::State>]) -> Option<usize>,
) -> Result<Option<Ending>, Halt> {
    let mut node = run.begin(None)?;
    run.estimate(&mut node)?;
    // The way here without its loops, which only the answer needs.
    let mut path: IndexMap<S::State, Option<MoveId>, FixedState> = IndexMap::default();
    let mut children = Vec::new();
    loop {
        run.meter.check_now_and_then()?;
        match path.get_index_of(&node.state) {
            Some(earlier) => path.truncate(earlier + 1),
            None => {
                path.insert(node.state.clone(), node.by);
            }
        }
        let found = |last| {
            Some(Ending::Found(path.values().copied().chain([last]).flatten().collect(), Guarantee::None))
        };
        if run.take(&node)? {
            return Ok(found(None));
        }
        if !run.at_depth_limit(node.depth) {
            run.expand(&node, &mut children)?;
        }
        let mut alive = Vec::new();
        for mut child in children.drain(..) {
            if run.estimate(&mut child)? {
                alive.push(child)
            } else {
                run.observer.generated(&child, DEAD_END)
            }
        }
        let chosen = choose(&node, &alive);
        for (position, child) in alive.iter().enumerate() {
            run.observer
                .generated(child, if chosen == Some(position) { Fate::Kept } else { Fate::NotChosen });
        }
        if let Some(last) = run.generated_goal() {
            return Ok(found(Some(last)));
        }
        let next = chosen.map(|chosen| alive.swap_remove(chosen));
        run.step(run.bytes_of(path.len()), next.iter().cloned(), usize::from(next.is_some()))?;
        let Some(next) = next else { return Ok(None) };
        run.visit()?;
        node = next;
    }
}
