//! The bound from landmarks: the player must still go to each of them, and then to where the goal wants it.
//!
//! That is a travelling salesman's path, in a graph where nothing is ever in the player's way. It costs at least the way to the
//! nearest landmark, a minimum spanning tree of them all, and the shortest way from one of them to the end. With many
//! landmarks a second bound is tried: each but the last has two neighbours on the path, so it takes half of its two shortest edges.
//! And where the tree has none but the shortest edges of all, the bound is met only by a Hamiltonian path along those.

use itertools::Itertools;
use smallvec::SmallVec;

use super::analysis::Analysis;
use super::atoms::Atom;
use super::hamiltonian::{Neighbours, may_have_path};
use super::landmarks::{Landmark, Landmarks};
use crate::engine::task::partial_states::PartialState;
use crate::engine::task::shortest_paths::{Digraph, Edge};
use crate::language::checkpoint;
use crate::language::model::Cost;

const UNREACHABLE: u32 = u32::MAX;

/// The table of distances has no more entries than this.
const MAX_ENTRIES: usize = 1 << 23;

/// With fewer landmarks than this, the second bound seldom beats the first.
const MANY_LANDMARKS: usize = 16;

/// The search for a Hamiltonian path recurses once for each landmark.
const MAX_PATH_LANDMARKS: usize = 1000;

pub struct Tour {
    /// No two landmarks are closer than this.
    shortest_edge: u32,
    /// The landmarks, and the end after them.
    columns: usize,
    /// By the player's atom and then by column: the least cost of achieving the landmark.
    from_player: Vec<u32>,
    /// By landmark and then by column: the least cost from achieving one to achieving the other, in either order.
    between: Vec<u32>,
    /// For each landmark, whether the player must be there for it. A follow-up may achieve one from afar.
    needs_player: Vec<bool>,
}

/// The nodes in which the player may end. `None` if the goal does not ask for the player anywhere.
fn ends(analysis: &Analysis) -> Option<Vec<Atom>> {
    let of_goal = |goal: &PartialState| {
        let on_the_board = goal.iter().filter(|(var, _)| !analysis.atoms.of_variable(**var).is_empty());
        let mut choices = on_the_board.map(|(&var, test)| analysis.passing_test(var, test).collect_vec());
        choices.find(|atoms| atoms.iter().all(|&atom| analysis.is_player(atom)))
    };
    analysis.goals.iter().map(of_goal).collect::<Option<Vec<_>>>().map(|ends| ends.concat())
}

impl Tour {
    /// `None` if there is no player, or the table would be too large.
    pub fn new(analysis: &Analysis, landmarks: &Landmarks) -> Option<Self> {
        let (nodes, count, atoms) = (analysis.node_count(), landmarks.count, analysis.atoms.all());
        let columns = count + 1;
        if analysis.player.is_err() || columns * (nodes + columns) > MAX_ENTRIES {
            return None;
        }
        // Each landmark has a node too, with an edge from wherever a transition achieves it.
        let mut backward = Vec::new();
        let mut places_after = vec![Vec::new(); count];
        let mut needs_player = vec![true; count];
        let mut together = Vec::new();
        for instance in analysis.instances() {
            let achieved = landmarks.achieved_by(instance.transition);
            let Some((from, to)) = analysis.player_edge(instance) else {
                achieved.for_each(|landmark| needs_player[landmark] = false);
                continue;
            };
            backward.push(Edge::new(to, from, instance.transition.cost));
            for landmark in achieved.clone() {
                backward.push(Edge::new(nodes + landmark, from, instance.transition.cost));
                places_after[landmark].push(to);
            }
            together.extend(achieved.array_combinations());
        }
        let backward = Digraph::new(nodes + count, backward);
        let ends = ends(analysis).unwrap_or_else(|| (0..nodes).collect());
        let mut tour = Self {
            shortest_edge: 0,
            columns,
            from_player: vec![UNREACHABLE; atoms.len() * columns],
            between: vec![UNREACHABLE; count * columns],
            needs_player,
        };
        for column in 0..columns {
            checkpoint::spend(nodes + 4 * count);
            let costs = if column < count {
                backward.costs_from([nodes + column])
            } else {
                backward.costs_from(ends.iter().copied())
            };
            let cost = |node: usize| {
                costs[node].map_or(UNREACHABLE, |cost| cost.min(Cost::from(UNREACHABLE - 1)) as u32)
            };
            for atom in atoms.clone() {
                tour.from_player[atom * columns + column] = cost(atom);
            }
            for (landmark, places) in places_after.iter().enumerate() {
                tour.shorten(
                    landmark,
                    column,
                    places.iter().map(|&node| cost(node)).min().unwrap_or(UNREACHABLE),
                );
            }
        }
        for [first, second] in together {
            tour.shorten(first, second, 0);
        }
        let edges = (0..count).flat_map(|landmark| &tour.row(landmark)[..landmark]);
        tour.shortest_edge = edges.copied().min().unwrap_or(0);
        Some(tour)
    }

    fn shorten(&mut self, landmark: Landmark, column: usize, cost: u32) {
        for index in [landmark * self.columns + column, column * self.columns + landmark] {
            // The end has no row of its own.
            if let Some(known) = self.between.get_mut(index) {
                *known = cost.min(*known);
            }
        }
    }

    #[inline(always)]
    fn row(&self, landmark: Landmark) -> &[u32] {
        &self.between[landmark * self.columns..][..self.columns]
    }

    /// `None` if the player cannot get to them all.
    #[inline(always)]
    pub fn bound(&self, player: Atom, open: &[Landmark]) -> Option<Cost> {
        let (from_player, end) =
            (&self.from_player[player * self.columns..][..self.columns], self.columns - 1);
        let mut stops = SmallVec::<[Landmark; 24]>::new();
        let (mut first, mut last, mut farthest) = (UNREACHABLE, UNREACHABLE, from_player[end]);
        for &landmark in open.iter().filter(|&&landmark| self.needs_player[landmark]) {
            stops.push(landmark);
            let (there, onward) = (from_player[landmark], self.row(landmark)[end]);
            if there == UNREACHABLE || onward == UNREACHABLE {
                return None;
            }
            (first, last) = (first.min(there), last.min(onward));
            farthest = farthest.max(there.saturating_add(onward).min(UNREACHABLE - 1));
        }
        if farthest == UNREACHABLE {
            return None;
        }
        if stops.len() < 2 {
            return Some(farthest.into());
        }
        let by_degrees =
            if stops.len() >= MANY_LANDMARKS { self.by_degrees(from_player, &stops, first) } else { 0 };
        let tree = self.spanning_tree(&mut stops)?;
        let mut by_tree = Cost::from(first) + tree;
        if (MANY_LANDMARKS..=MAX_PATH_LANDMARKS).contains(&stops.len())
            && by_tree >= by_degrees
            && tree == Cost::from(self.shortest_edge) * (stops.len() as Cost - 1)
            && !may_have_path(&self.shortest_edges(from_player, &stops, first))
        {
            by_tree += 1;
        }
        Some((by_tree.max(by_degrees) + Cost::from(last)).max(farthest.into()))
    }

    /// The cost of a minimum spanning tree, by Prim's algorithm. It changes the order of the stops.
    #[inline(always)]
    fn spanning_tree(&self, stops: &mut [Landmark]) -> Option<Cost> {
        let mut to_tree = SmallVec::<[u32; 24]>::from_elem(UNREACHABLE, stops.len());
        let to_tree = &mut to_tree[..];
        let mut total = 0;
        // The stops from `joined` on are in the tree, and that one is the newest.
        for joined in (1..stops.len()).rev() {
            let row = self.row(stops[joined]);
            let mut nearest = u64::MAX;
            for (index, (known, &stop)) in to_tree[..joined].iter_mut().zip(&*stops).enumerate() {
                *known = row[stop].min(*known);
                nearest = nearest.min(u64::from(*known) << 32 | index as u64);
            }
            if (nearest >> 32) as u32 == UNREACHABLE {
                return None;
            }
            total += nearest >> 32;
            stops.swap(nearest as u32 as usize, joined - 1);
            to_tree.swap(nearest as u32 as usize, joined - 1);
        }
        Some(total)
    }

    /// The graph of the player, as node 0, and the stops. It has the player's edges of length `first`, and the shortest others.
    #[inline(never)]
    fn shortest_edges(&self, from_player: &[u32], stops: &[Landmark], first: u32) -> Vec<Neighbours> {
        let mut graph = vec![Neighbours::new(); stops.len() + 1];
        for (node, &stop) in (1..).zip(stops) {
            let row = self.row(stop);
            let earlier = (1..node).zip(stops).filter(|(_, other)| row[**other] == self.shortest_edge);
            for other in earlier.map(|(other, _)| other).chain((from_player[stop] == first).then_some(0)) {
                graph[usize::from(node)].push(other);
                graph[usize::from(other)].push(node);
            }
        }
        graph
    }

    /// Each edge of the path has two ends. The player has one, the last stop has one, and every other stop has two.
    #[inline(never)]
    fn by_degrees(&self, from_player: &[u32], stops: &[Landmark], first: u32) -> Cost {
        let (mut twice, mut longest_second) = (Cost::from(first), 0);
        for &stop in stops {
            let row = self.row(stop);
            let (mut shortest, mut second) = (from_player[stop], UNREACHABLE);
            for &other in stops.iter().filter(|&&other| other != stop) {
                second = second.min(shortest.max(row[other]));
                shortest = shortest.min(row[other]);
            }
            twice += Cost::from(shortest) + Cost::from(second);
            longest_second = longest_second.max(second);
        }
        (twice - Cost::from(longest_second)).div_ceil(2)
    }
}
