//! Best-first search: take the state of least priority. Uniform-cost, greedy and A* are settings of it.

use super::frontier::Frontier;
use super::run::HOPELESS;
use super::tree::{StateId, Tree};
use super::{Ending, Fate, Guarantee, Halt, Node, Observer, Run, Space, Ties};
use crate::model::Cost;

/// What the priority adds up.
#[derive(Clone, Copy)]
pub struct Priority {
    pub g: bool,
    pub h: bool,
}

#[derive(Clone, Copy)]
struct Entry {
    id: StateId,
    g: Cost,
    h: Option<Cost>,
}

pub fn best_first<S: Space>(
    run: &mut Run<S, impl Observer<S::State>>,
    counts: Priority,
    ties: Ties,
) -> Result<Ending, Halt> {
    let (mut tree, mut frontier) = (Tree::new(), Frontier::new(ties));
    let mut start = run.begin(None)?;
    if counts.h {
        run.estimate(&mut start)?;
    }
    frontier.push(0, 0, Entry { g: 0, h: start.h, id: tree.store(start, 0) });
    let (mut children, mut cheapest_cut_off) = (Vec::new(), None);

    // An entry is stale once a cheaper way to its state has been queued.
    let current = |entry: Entry, tree: &Tree<S::State>| {
        (tree.g(entry.id) == entry.g).then(|| Node { h: entry.h, ..tree.node(entry.id) })
    };

    while let Some(entry) = frontier.pop() {
        let Some(node) = current(entry, &tree) else { continue };
        // Test on removal, not on insertion: a cheaper route to the goal may still be queued.
        if run.take(&node)? {
            let cheapest = counts.g && cheapest_cut_off.is_none_or(|cut_off| node.g <= cut_off);
            let guarantee = if cheapest { Guarantee::LeastCost } else { Guarantee::None };
            return Ok(Ending::Found(tree.path_to(entry.id), guarantee));
        }
        if counts.g && cheapest_cut_off.is_none() {
            run.meter.bound = node.f();
        }
        if run.at_depth_limit(node.depth) {
            cheapest_cut_off = Some(node.f().min(cheapest_cut_off.unwrap_or(Cost::MAX)));
        } else {
            run.expand(&node, &mut children)?;
        }
        for mut child in children.drain(..) {
            let mut fate = match tree.find(&child.state) {
                None => Fate::Kept,
                Some(known) if counts.g && child.g < tree.g(known) => Fate::Reopened,
                Some(_) => Fate::Seen,
            };
            if fate != Fate::Seen && counts.h && !run.estimate(&mut child)? {
                fate = HOPELESS;
            }
            run.observer.generated(&child, fate);
            if fate == Fate::Kept {
                run.visit()?;
            }
            if let Fate::Kept | Fate::Reopened = fate {
                let priority = if counts.g { child.f() } else { child.h.unwrap_or(0) };
                frontier.push(
                    priority,
                    child.depth,
                    Entry { g: child.g, h: child.h, id: tree.store(child, entry.id) },
                );
            }
        }
        let queued = frontier.iter().filter_map(|entry| current(entry, &tree));
        run.step(tree.len().max(frontier.len()), queued, frontier.len())?;
    }
    Ending::without_solution(cheapest_cut_off.is_some())
}
