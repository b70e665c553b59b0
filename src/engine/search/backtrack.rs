//! Backtracking: depth-first search that remembers only the path it is on.
//!
//! It needs next to no memory, and may search the same dead end many times.

use foldhash::fast::FixedState;
use indexmap::IndexSet;

use super::run::{DEAD_END, keep_least};
use super::{Ending, Fate, Guarantee, Halt, Node, Observer, Pruner, Repeats, Run, Space};
use crate::language::model::{Cost, MoveId};

pub fn backtrack<S: Space>(run: &mut Run<S, impl Observer<S::State>>) -> Result<Ending, Halt> {
    let pass = backtrack_within(run, Bound::None)?;
    match pass.solution {
        Some(moves) => Ok(Ending::Found(moves, Guarantee::None)),
        None => Ending::without_solution(pass.cheapest_cut_off.is_some()),
    }
}

/// How far one pass goes, besides the user's depth limit.
#[derive(Clone, Copy)]
pub enum Bound {
    None,
    /// States this deep are not expanded.
    Depth(usize),
    /// States whose `f` is higher are dropped.
    Cost(Cost),
}

#[derive(Default)]
pub struct PassResult {
    pub solution: Option<Vec<MoveId>>,
    /// The least `f` of the states that were too deep to expand.
    pub cheapest_cut_off: Option<Cost>,
    /// The least `f` of the states that were over the cost bound.
    pub cheapest_over_bound: Option<Cost>,
}

/// One pass, which the iterative strategies repeat under growing bounds.
pub fn backtrack_within<S: Space>(
    run: &mut Run<S, impl Observer<S::State>>,
    bound: Bound,
) -> Result<PassResult, Halt> {
    let before = run.meter.stats;
    let pass = descend(run, bound);
    if let Some(bound) = bound.value() {
        run.meter.open_iteration(bound);
        run.meter.credit_iteration(before);
    }
    pass
}

fn descend<S: Space>(run: &mut Run<S, impl Observer<S::State>>, bound: Bound) -> Result<PassResult, Halt> {
    let mut stack = vec![run.begin(bound.value())?];
    if let Bound::Cost(_) = bound {
        run.estimate(&mut stack[0])?;
    }
    let mut path: IndexSet<S::State, FixedState> = IndexSet::default();
    let mut moves = Vec::new();
    let mut children = Vec::new();
    let mut pass = PassResult::default();

    while let Some(node) = stack.pop() {
        // Back up to the node's parent, and step down to the node.
        while path.len() > node.depth {
            path.pop();
        }
        moves.truncate(node.depth.saturating_sub(1));
        moves.extend(node.by);
        if run.take(&node)? {
            return Ok(PassResult { solution: Some(moves), ..pass });
        }
        if run.at_depth_limit(node.depth) || matches!(bound, Bound::Depth(depth) if node.depth >= depth) {
            keep_least(&mut pass.cheapest_cut_off, node.f());
        } else {
            if run.conventions.repeats != Repeats::Tree {
                path.insert(node.state.clone());
            }
            run.expand(&node, &mut children)?;
        }
        let waiting = stack.len();
        for mut child in children.drain(..) {
            let fate = if node.by.zip(child.by).is_some_and(|(last, next)| run.space.is_redundant(last, next))
            {
                Fate::Pruned(Pruner::Moves)
            } else if path.contains(&child.state) {
                Fate::OnPath
            } else {
                check_bound(run, &mut child, bound, &mut pass)?
            };
            if fate == Fate::Kept && !run.visit_child() {
                break;
            }
            run.observer.generated(&child, fate);
            if fate == Fate::Kept {
                stack.push(child);
            }
        }
        if let Some(last) = run.generated_goal() {
            return Ok(PassResult { solution: Some([moves, vec![last]].concat()), ..pass });
        }
        // The first move goes on top.
        stack[waiting..].reverse();
        run.step(run.bytes_of(moves.len() + stack.len()), stack.iter().rev().cloned(), stack.len())?;
    }
    Ok(pass)
}

fn check_bound<S: Space>(
    run: &mut Run<S, impl Observer<S::State>>,
    child: &mut Node<S::State>,
    bound: Bound,
    pass: &mut PassResult,
) -> Result<Fate, Halt> {
    let Bound::Cost(bound) = bound else { return Ok(Fate::Kept) };
    Ok(if !run.estimate(child)? {
        DEAD_END
    } else if child.f() > bound {
        keep_least(&mut pass.cheapest_over_bound, child.f());
        Fate::OverBound
    } else {
        Fate::Kept
    })
}

impl Bound {
    fn value(self) -> Option<Cost> {
        match self {
            Self::None => None,
            Self::Depth(depth) => Some(depth as Cost),
            Self::Cost(cost) => Some(cost),
        }
    }
}
