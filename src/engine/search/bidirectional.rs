//! Bidirectional search: uniform-cost search from the start and from the goals, until they meet.
//!
//! Each half goes only half as deep. It needs the goal states, and moves that can be run backward.

use super::arena::{StateId, Storable};
use super::frontier::Frontier;
use super::tree::{Link, Tree};
use super::{Ending, Fate, Guarantee, Halt, Node, Observer, Reversible, Run, Spelling, Ties};
use crate::engine::budget::{Budget, Limit};
use crate::language::model::Cost;

struct Half<State> {
    tree: Tree<State>,
    frontier: Frontier,
    /// How deep the last state taken was.
    depth: usize,
}

/// `least_step` is a cost that no move is below.
pub fn bidirectional<S: Reversible>(
    run: &mut Run<S, impl Observer<S::State>>,
    goals: Vec<S::State>,
    least_step: Cost,
) -> Result<Ending, Halt> {
    let mut forward = Half::new(&run.meter.budget)?;
    let mut backward = Half::new(&run.meter.budget)?;
    forward.queue(&run.begin(None)?, None, 0)?;
    for goal in goals {
        run.meter.stats.generated += 1;
        run.visit()?;
        let spelling = run.conventions.spelling(&goal);
        backward.queue(&Node::root(goal), spelling, 0)?;
    }
    // The cheapest state known to both halves.
    let mut meeting = backward.tree.find(&run.space.start()).map(|_| (0, run.space.start()));
    let mut children = Vec::new();
    let mut cut_off = false;

    while let Some((ahead, behind)) =
        forward.frontier.least_priority().zip(backward.frontier.least_priority())
    {
        // Any route not yet found leaves one frontier and enters the other.
        let bound = ahead.saturating_add(behind).saturating_add(least_step);
        if meeting.as_ref().is_some_and(|(cost, _)| *cost <= bound) {
            break;
        }
        run.meter.bound = bound;
        let is_backward = backward.frontier.len() < forward.frontier.len();
        let (half, other) = if is_backward { (&mut backward, &forward) } else { (&mut forward, &backward) };
        let Some((_, id)) = half.frontier.pop().filter(|&(g, id)| half.tree.link(id).g == g) else {
            continue;
        };
        let node = half.tree.node(id);
        half.depth = node.depth;
        if run.at_depth_limit(half.depth + other.depth) {
            cut_off = true;
            break;
        }
        run.observer.took(&node, false, is_backward);
        if is_backward {
            run.expand_by(
                |space, state, edges| {
                    space.predecessors(state, edges);
                    Ok(())
                },
                &node,
                &mut children,
            )?;
        } else {
            run.expand(&node, &mut children)?;
        }
        for child in children.drain(..) {
            let fate = match half.tree.find(&child.state) {
                None if run.visit_child() => Fate::Kept,
                None => break,
                Some(known) if child.g < half.tree.link(known).g => Fate::Improved,
                Some(_) => Fate::Seen,
            };
            run.observer.generated(&child, fate);
            if fate == Fate::Seen {
                continue;
            }
            if let Some(counterpart) = other.tree.find(&child.state)
                && let cost = child.g.saturating_add(other.tree.link(counterpart).g)
                && meeting.as_ref().is_none_or(|(best, _)| cost < *best)
            {
                meeting = Some((cost, child.state.clone()));
                run.observer.met(|| other.tree.node(counterpart));
            }
            half.queue(&child, run.conventions.spelling(&child.state), id)?;
        }
        let current = half.frontier.iter().filter(|&(g, id)| half.tree.link(id).g == g);
        let queued = current.map(|(_, id)| half.tree.node(id));
        run.step(half.frontier.bytes() + other.frontier.bytes(), queued, half.frontier.len())?;
        run.meter.stats.note_frontier(half.frontier.len() + other.frontier.len());
    }

    let Some((_, middle)) = meeting else { return Ending::without_solution(cut_off) };
    let path =
        |half: &Half<S::State>| half.tree.path_to(half.tree.find(&middle).expect("both halves hold it"));
    let moves: Vec<_> = path(&forward).into_iter().chain(path(&backward).into_iter().rev()).collect();
    if !moves.is_empty() && run.at_depth_limit(moves.len() - 1) {
        return Err(Limit::Depth.into());
    }
    Ok(Ending::Found(moves, if cut_off { Guarantee::None } else { Guarantee::LeastCost }))
}

impl<State: Storable> Half<State> {
    fn new(budget: &Budget) -> Result<Self, Limit> {
        Ok(Self { tree: Tree::new(budget)?, frontier: Frontier::new(Ties::Fifo), depth: 0 })
    }

    fn queue(
        &mut self,
        node: &Node<State>,
        spelling: Option<Spelling>,
        parent: StateId,
    ) -> Result<(), Limit> {
        let lookup = self.tree.look_up(&node.state);
        let id = self.tree.store(lookup, &node.state, Link::to(node, parent))?;
        self.frontier.push_with_spelling(node.g, 0, spelling, id);
        Ok(())
    }
}
