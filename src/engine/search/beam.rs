//! Beam search: breadth-first, keeping only the states of each layer that have the least `h`.
//!
//! It may drop the only way to a goal, so it never shows that there is none.

use super::arena::Arena;
use super::run::DEAD_END;
use super::tree::{Link, Tree};
use super::{Ending, Fate, Guarantee, Halt, Node, Observer, Run, Space};
use crate::engine::budget::Limit;
use crate::language::model::Cost;

#[derive(Clone, Copy)]
pub struct Beam {
    pub width: usize,
    /// It gives up after this many layers without a new least `h`.
    pub patience: usize,
}

pub fn beam<S: Space>(run: &mut Run<S, impl Observer<S::State>>, beam: Beam) -> Result<Ending, Halt> {
    let mut tree = Tree::new(&run.meter.budget)?;
    let mut start = run.begin(None)?;
    run.estimate(&mut start)?;
    let mut layer = vec![(tree.add(&start.state, Link::to(&start, 0))?, start)];
    let mut children = Vec::new();
    let mut candidates = Vec::new();
    let mut offered = Arena::new(&run.meter.budget)?;
    let mut least_h = Cost::MAX;
    let mut improved_at = 0;

    while let Some((_, best)) = layer.first() {
        let depth = best.depth;
        if let Some(h) = best.h.filter(|&h| h < least_h) {
            (least_h, improved_at) = (h, depth);
        } else if depth - improved_at > beam.patience {
            break;
        }
        for (position, (id, node)) in layer.iter().enumerate() {
            if run.take(node)? {
                return Ok(Ending::Found(tree.path_to(*id), Guarantee::None));
            }
            if !run.at_depth_limit(depth) {
                run.expand(node, &mut children)?;
            }
            for mut child in children.drain(..) {
                let (_, is_new_in_layer) = offered.insert(&child.state)?;
                if !is_new_in_layer || tree.find(&child.state).is_some() {
                    run.observer.generated(&child, Fate::Seen);
                } else if run.estimate(&mut child)? {
                    run.observer.generated(&child, Fate::Kept);
                    candidates.push((*id, child));
                } else {
                    run.observer.generated(&child, DEAD_END);
                }
            }
            if let Some(last) = run.generated_goal() {
                return Ok(Ending::Found([tree.path_to(*id), vec![last]].concat(), Guarantee::None));
            }
            let waiting = layer[position + 1..].iter().chain(&candidates).map(|(_, node)| node.clone());
            let size = layer.len() - position - 1 + candidates.len();
            run.step(run.bytes_of(layer.len() + candidates.len()), waiting, size)?;
        }
        if run.at_depth_limit(depth) {
            return Err(Limit::Depth.into());
        }
        candidates.sort_by_key(|(_, node): &(_, Node<S::State>)| node.h);
        layer.clear();
        offered.clear();
        for (parent, node) in candidates.drain(..).take(beam.width) {
            run.visit()?;
            layer.push((tree.add(&node.state, Link::to(&node, parent))?, node));
        }
    }
    Err(Limit::Incomplete.into())
}
