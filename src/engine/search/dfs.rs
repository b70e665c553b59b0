//! Depth-first search that remembers every state it has taken. The frontier is a stack.

use super::backtrack::backtrack;
use super::tree::{Link, Tree};
use super::{Ending, Fate, Guarantee, Halt, Node, Observer, Repeats, Run, Space};

pub fn dfs<S: Space>(run: &mut Run<S, impl Observer<S::State>>) -> Result<Ending, Halt> {
    if run.conventions.repeats == Repeats::Path {
        return backtrack(run);
    }
    let mut stack = vec![run.begin(None)?];
    let mut taken = Tree::new(&run.meter.budget)?;
    let mut moves = Vec::new();
    let mut children = Vec::new();
    let mut cut_off = false;

    // Under a depth bound, a state that failed deep down may succeed with more moves to spare.
    let bounded = run.meter.budget.limits.max_depth.is_some();
    let repeats = run.conventions.repeats;
    let judge = |node: &Node<S::State>, taken: &Tree<S::State>| match taken.find(&node.state) {
        None => Fate::Kept,
        Some(known) if bounded && node.depth < taken.link(known).depth => match repeats {
            Repeats::Closed => Fate::StaysClosed,
            Repeats::First => Fate::Seen,
            _ => Fate::Reopened,
        },
        Some(_) => Fate::Seen,
    };

    while let Some(node) = stack.pop() {
        // Another branch may have reached the state while it waited on the stack.
        let fate = if repeats == Repeats::First { Fate::Kept } else { judge(&node, &taken) };
        match fate {
            Fate::Seen | Fate::StaysClosed => continue,
            Fate::Kept if node.depth > 0 => run.visit()?,
            _ => {}
        }
        if repeats != Repeats::Tree {
            taken.store(taken.look_up(&node.state), &node.state, Link::to(&node, 0))?;
        }
        moves.truncate(node.depth.saturating_sub(1));
        moves.extend(node.by);
        if run.take(&node)? {
            return Ok(Ending::Found(moves, Guarantee::None));
        }
        if run.at_depth_limit(node.depth) {
            cut_off = true;
        } else {
            run.expand(&node, &mut children)?;
        }
        let waiting = stack.len();
        for child in children.drain(..) {
            let fate = judge(&child, &taken);
            run.observer.generated(&child, fate);
            if fate.joins_frontier() {
                // Remembering a state while it waits keeps every later way to it off the stack.
                if repeats == Repeats::First {
                    taken.add(&child.state, Link::to(&child, 0))?;
                }
                stack.push(child);
            }
        }
        if let Some(last) = run.generated_goal() {
            return Ok(Ending::Found([moves, vec![last]].concat(), Guarantee::None));
        }
        // The first move goes on top.
        stack[waiting..].reverse();
        run.step(run.bytes_of(stack.len()), stack.iter().rev().cloned(), stack.len())?;
    }
    Ending::without_solution(cut_off)
}
