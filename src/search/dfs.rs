//! Depth-first search that remembers every state it has taken. The frontier is a stack.

use foldhash::HashMap;

use super::{Ending, Fate, Guarantee, Halt, Node, Observer, Run, Space};

pub fn dfs<S: Space>(run: &mut Run<S, impl Observer<S::State>>) -> Result<Ending, Halt> {
    let mut stack = vec![run.begin(None)?];
    let mut taken_at: HashMap<S::State, usize> = HashMap::default();
    let (mut moves, mut children, mut cut_off) = (Vec::new(), Vec::new(), false);

    // Under a depth bound, a state that failed deep down may succeed with more moves to spare.
    let bounded = run.meter.budget.limits.max_depth.is_some();
    let judge = |node: &Node<S::State>, taken_at: &HashMap<S::State, usize>| match taken_at.get(&node.state) {
        None => Fate::Kept,
        Some(&depth) if bounded && node.depth < depth => Fate::Reopened,
        Some(_) => Fate::Seen,
    };

    while let Some(node) = stack.pop() {
        // Another branch may have reached the state while it waited on the stack.
        match judge(&node, &taken_at) {
            Fate::Seen => continue,
            Fate::Kept if node.depth > 0 => run.visit()?,
            _ => {}
        }
        taken_at.insert(node.state.clone(), node.depth);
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
            let fate = judge(&child, &taken_at);
            run.observer.generated(&child, fate);
            if fate != Fate::Seen {
                stack.push(child);
            }
        }
        // The first move goes on top.
        stack[waiting..].reverse();
        run.step(taken_at.len() + stack.len(), stack.iter().rev().cloned(), stack.len())?;
    }
    Ending::without_solution(cut_off)
}
