//! Charging each push for the way back. A player who has brought one box to the targets must walk out again for the next.
//!
//! This is the reweighting of Johnson's algorithm. The *potential* of a position is its distance from the targets. A move is
//! charged its cost plus what it lowers the player's potential by, which is never negative. So a push toward the targets is
//! charged double, and one away from them nothing. The charges of a solution add up to at most its cost plus the potential at
//! its start. The projection's bound on the charges, less that potential, is therefore admissible.

use itertools::Itertools;

use super::analysis::Analysis;
use super::atoms::Atom;
use super::flows::Classes;
use crate::engine::task::shortest_paths::{Digraph, Edge};
use crate::language::model::Cost;

/// A potential is cut off here, which keeps every charge from being negative and every sum from overflowing.
const MAX_POTENTIAL: Cost = 1 << 20;

/// The potential of each node. `None` unless there are several targets, and a player who pays for getting to them.
pub fn potentials(analysis: &Analysis, classes: &Classes) -> Option<Vec<Cost>> {
    if classes.targets.len() < 2 {
        return None;
    }
    let is_on_target = |atom: Atom| classes.targets.contains(&analysis.atoms.variable(atom));
    let (mut edges, mut after_filling) = (Vec::new(), Vec::new());
    for instance in analysis.instances() {
        let Some((from, to)) = analysis.player_edge(instance) else { continue };
        edges.push(Edge::new(from, to, instance.transition.cost));
        if instance
            .transition
            .produced()
            .any(|atom| is_on_target(atom) && classes.of(analysis, atom).is_some_and(|it| it.is_matched))
        {
            after_filling.push(to);
        }
    }
    let distances = Digraph::new(analysis.node_count(), edges).costs_from(after_filling);
    let farthest = distances.iter().flatten().copied().max().filter(|&most| most > 0)?.min(MAX_POTENTIAL);
    Some(distances.into_iter().map(|distance| distance.unwrap_or(farthest).min(farthest)).collect_vec())
}
