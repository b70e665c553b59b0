//! Breadth-first search: the frontier is a queue. It finds the fewest moves, and ignores costs.

use super::tree::{Link, Tree};
use super::{Ending, Fate, Guarantee, Halt, Observer, Run, Space};
use crate::language::model::Cost;

pub fn bfs<S: Space>(run: &mut Run<S, impl Observer<S::State>>) -> Result<Ending, Halt> {
    let mut tree = Tree::new(&run.meter.budget)?;
    let start = run.begin(None)?;
    tree.add(&start.state, Link::to(&start, 0))?;
    let mut children = Vec::new();
    let mut cut_off = false;

    // The tree numbers states in the order in which they were queued, so it is the queue as well.
    let mut next = 0;
    while next < tree.len() {
        let node = tree.node(next);
        if run.take(&node)? {
            return Ok(Ending::Found(tree.path_to(next), Guarantee::FewestMoves));
        }
        run.meter.bound = node.depth as Cost;
        if run.at_depth_limit(node.depth) {
            cut_off = true;
        } else {
            run.expand(&node, &mut children)?;
        }
        for child in &children {
            tree.states.prefetch(&child.state);
        }
        for child in children.drain(..) {
            let lookup = tree.look_up_under(&child.state, run.conventions.repeats);
            if lookup.known.is_some() {
                run.observer.generated(&child, Fate::Seen);
            } else if run.visit_child() {
                run.observer.generated(&child, Fate::Kept);
                tree.store(lookup, &child.state, Link::to(&child, next))?;
            } else {
                break;
            }
        }
        if let Some(last) = run.generated_goal() {
            return Ok(Ending::Found([tree.path_to(next), vec![last]].concat(), Guarantee::FewestMoves));
        }
        next += 1;
        run.step(0, (next..tree.len()).map(|id| tree.node(id)), tree.len() - next)?;
    }
    Ending::without_solution(cut_off)
}
