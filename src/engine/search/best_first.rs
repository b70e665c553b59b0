//! Best-first search: take the state of least priority. Uniform-cost, greedy and A* are settings of it.

use super::arena::{StateId, Storable};
use super::frontier::Frontier;
use super::run::{DEAD_END, keep_least};
use super::tree::{Link, Tree};
use super::{Ending, Fate, Guarantee, Halt, Node, Observer, Repeats, Run, Space};
use crate::language::model::Cost;

/// What the priority adds up.
#[derive(Clone, Copy)]
pub struct Priority {
    pub g: bool,
    pub h: bool,
}

pub fn best_first<S: Space>(
    run: &mut Run<S, impl Observer<S::State>>,
    ordering: Priority,
) -> Result<Ending, Halt> {
    let mut tree = Tree::new(&run.meter.budget)?;
    let mut frontier = Frontier::new(run.conventions.ties);
    let repeats = run.conventions.repeats;
    let keeps_stale = repeats == Repeats::Stale;
    let dominance =
        Dominance { cost: ordering.g || keeps_stale, depth: run.meter.budget.limits.max_depth.is_some() };
    let mut start = run.begin(None)?;
    if ordering.h {
        run.estimate(&mut start)?;
    }
    let link = Link::to(&start, 0).queued(start.h);
    frontier.push(ordering.of(link), 0, tree.add(&start.state, link)?);
    let mut children = Vec::new();
    // The least `f` that was left out: at the depth limit, or for the sake of the closed set.
    let mut cheapest_left_out = None;
    let mut cut_off = false;
    let mut waiting = 1;

    // An entry is stale once a better way to its state has replaced it. Under `Repeats::Stale` nothing is replaced.
    let current = |(priority, id): (Cost, StateId), tree: &Tree<S::State>| {
        let link = tree.link(id);
        let h = link.open_h.filter(|_| ordering.of(link) == priority)?;
        Some(Node { h: ordering.h.then_some(h), ..tree.node(id) })
    };

    while let Some((priority, id)) = frontier.pop() {
        let Some(node) = current((priority, id), &tree) else { continue };
        tree.set_link(id, Link { open_h: None, ..tree.link(id) });
        waiting -= 1;
        // Test on removal, not on insertion: a cheaper route to the goal may still be queued.
        if run.take(&node)? {
            let cheapest = ordering.g && cheapest_left_out.is_none_or(|left_out| node.g <= left_out);
            let guarantee = if cheapest { Guarantee::LeastCost } else { Guarantee::None };
            return Ok(Ending::Found(tree.path_to(id), guarantee));
        }
        if ordering.g && cheapest_left_out.is_none() {
            run.meter.bound = node.f();
        }
        if run.at_depth_limit(node.depth) {
            cut_off = true;
            keep_least(&mut cheapest_left_out, node.f());
        } else {
            run.expand(&node, &mut children)?;
        }
        for child in &children {
            tree.states.prefetch(&child.state);
        }
        for mut child in children.drain(..) {
            let lookup = tree.look_up_under(&child.state, repeats);
            let mut fate = dominance.judge(&child, lookup.known, &tree);
            if fate != Fate::Seen && ordering.h && !run.estimate(&mut child)? {
                fate = DEAD_END;
            }
            if fate == Fate::Reopened && repeats == Repeats::Closed {
                fate = Fate::StaysClosed;
                keep_least(&mut cheapest_left_out, child.f());
            }
            if fate == Fate::Improved && keeps_stale {
                fate = Fate::Kept;
            }
            if fate == Fate::Kept && !run.visit_child() {
                break;
            }
            run.observer.generated(&child, fate);
            if fate.joins_frontier() {
                let link = Link::to(&child, id).queued(child.h);
                let (lookup, alternative) = match lookup.known.map(|known| tree.link(known)) {
                    Some(dominated) if !keeps_stale && dominance.is_as_good(link, dominated) => {
                        (lookup, dominated.alternative)
                    }
                    _ => (lookup.for_duplicate(), lookup.known),
                };
                let replaces_an_entry = fate == Fate::Improved && lookup.known.is_some();
                if !replaces_an_entry {
                    waiting += 1;
                }
                let stored = tree.store(lookup, &child.state, Link { alternative, ..link })?;
                frontier.push_with_spelling(
                    ordering.of(link),
                    child.depth,
                    run.conventions.tie_key(&child.state, child.g),
                    stored,
                );
            }
        }
        if let Some(last) = run.generated_goal() {
            return Ok(Ending::Found([tree.path_to(id), vec![last]].concat(), Guarantee::None));
        }
        let queued = frontier.iter().filter_map(|entry| current(entry, &tree));
        run.step(frontier.bytes(), queued, waiting)?;
    }
    Ending::without_solution(cut_off)
}

impl Priority {
    pub const UNIFORM_COST: Self = Self { g: true, h: false };
    pub const GREEDY: Self = Self { g: false, h: true };
    pub const A_STAR: Self = Self { g: true, h: true };

    pub fn of(self, link: Link) -> Cost {
        let h = link.open_h.unwrap_or(0);
        if self.g { link.g.saturating_add(h) } else { h }
    }
}

/// What makes one path to a state as good as another. Under a depth limit a costlier path is kept too if it
/// is shorter, since only it may reach a goal in time.
#[derive(Clone, Copy)]
struct Dominance {
    cost: bool,
    depth: bool,
}

impl Dominance {
    fn is_as_good(self, first: Link, second: Link) -> bool {
        (!self.cost || first.g <= second.g) && (!self.depth || first.depth <= second.depth)
    }

    fn judge<State: Storable>(self, child: &Node<State>, known: Option<StateId>, tree: &Tree<State>) -> Fate {
        let Some(known) = known else { return Fate::Kept };
        let mut ways = std::iter::successors(Some(tree.link(known)), |way| Some(tree.link(way.alternative?)));
        if ways.any(|way| self.is_as_good(way, Link::to(child, 0))) {
            Fate::Seen
        } else if tree.link(known).open_h.is_some() {
            Fate::Improved
        } else {
            Fate::Reopened
        }
    }
}
