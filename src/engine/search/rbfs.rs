//! Recursive best-first search (Korf, 1993): A*'s order of new states, in the memory of one path and its siblings.
//!
//! It follows the best child for as long as no other waiting state looks better. Then it forgets that branch, but
//! for the least `f` in it, which is *backed up* to the branch's root. Here that raises the root's `h`.

use itertools::Itertools;

use super::run::{DEAD_END, keep_least};
use super::{Ending, Fate, Guarantee, Halt, Node, Observer, Repeats, Run, Space};
use crate::language::model::Cost;

/// One call of the textbook's recursion.
struct Call<State> {
    node: Node<State>,
    /// The least `f` of the states that wait outside this branch.
    limit: Cost,
    /// Those that wait, the best last.
    children: Vec<Node<State>>,
}

pub fn rbfs<S: Space>(run: &mut Run<S, impl Observer<S::State>>) -> Result<Ending, Halt> {
    let mut node = run.begin(None)?;
    run.estimate(&mut node)?;
    let mut limit = Cost::MAX;
    let mut calls: Vec<Call<S::State>> = Vec::new();
    let mut generated = Vec::new();
    let mut cheapest_cut_off = None;
    let moves = |calls: &[Call<S::State>]| calls.iter().filter_map(|call| call.node.by).collect::<Vec<_>>();

    loop {
        if run.take(&node)? {
            let is_cheapest = cheapest_cut_off.is_none_or(|cut_off| node.g <= cut_off);
            let guarantee = if is_cheapest { Guarantee::LeastCost } else { Guarantee::None };
            return Ok(Ending::Found(moves(&calls).into_iter().chain(node.by).collect(), guarantee));
        }
        if cheapest_cut_off.is_none() {
            run.meter.bound = node.f();
        }
        if run.at_depth_limit(node.depth) {
            keep_least(&mut cheapest_cut_off, node.f());
        } else {
            run.expand(&node, &mut generated)?;
        }
        let checks_path = run.conventions.repeats != Repeats::Tree;
        let mut children = Vec::new();
        for mut child in generated.drain(..) {
            let fate = if checks_path && calls.iter().any(|call| call.node.state == child.state) {
                Fate::OnPath
            } else if run.estimate(&mut child)? {
                // What was backed up to the parent holds for its children too.
                child.h = child.h.max(Some(node.f().saturating_sub(child.g)));
                Fate::Kept
            } else {
                DEAD_END
            };
            if fate == Fate::Kept && !run.visit_child() {
                break;
            }
            run.observer.generated(&child, fate);
            if fate == Fate::Kept {
                children.push(child);
            }
        }
        children.sort_by_key(Node::f);
        children.reverse();
        calls.push(Call { node, limit, children });
        if let Some(last) = run.generated_goal() {
            return Ok(Ending::Found(moves(&calls).into_iter().chain([last]).collect(), Guarantee::None));
        }
        back_up(&mut calls);

        let size = calls.iter().map(|call| call.children.len()).sum();
        let waiting = std::iter::once_with(|| {
            let all = calls.iter().rev().flat_map(|call| call.children.iter().rev().cloned());
            all.sorted_by_key(Node::f)
        });
        run.step(run.bytes_of(calls.len() + size), waiting.flatten(), size)?;
        let Some(Call { limit: outside, children, .. }) = calls.last_mut() else {
            return Ending::without_solution(cheapest_cut_off.is_some());
        };
        node = children.pop().expect("a call without children has returned");
        limit = children.last().map_or(*outside, |second| second.f().min(*outside));
    }
}

/// Returns from each call whose best child is over its limit.
fn back_up<State>(calls: &mut Vec<Call<State>>) {
    while let Some(call) = calls.pop_if(|call| call.children.last().is_none_or(|best| best.f() > call.limit))
    {
        let (Some(best), Some(caller)) = (call.children.last(), calls.last_mut()) else { continue };
        let node = Node { h: Some(best.f() - call.node.g), ..call.node };
        let place = caller.children.partition_point(|sibling| sibling.f() >= node.f());
        caller.children.insert(place, node);
    }
}
