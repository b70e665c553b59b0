//! The search tree of a permutation puzzle.
//!
//! The children of a batch of nodes are first listed as a parent and a move. Only those that are within the bound
//! have their poses worked out and go on the stack.

use super::bound::{Candidate, PatternBound};
use super::puzzle::{Node, PiecePuzzle};
use crate::engine::heuristic::pdb::Databases;
use crate::engine::search::Halt;
use crate::engine::search::parallel::{Expanded, PassStats, SearchTree};
use crate::engine::successors::accelerated;
use crate::engine::task::tokens::orbits::Pose;
use crate::language::model::{Cost, MoveId};
use smallvec::SmallVec;
use std::sync::Arc;

pub struct Tree<'a> {
    pub puzzle: Arc<PiecePuzzle<'a>>,
    pub tables: Arc<Databases>,
}

impl SearchTree for Tree<'_> {
    type Node = Node;

    fn root(&self) -> Result<Option<(Node, Cost)>, Halt> {
        let poses = self.puzzle.start.map(Pose::from);
        let h = self.tables.estimate(&0, &poses);
        Ok(h.map(|h| {
            (
                Node {
                    poses: self.puzzle.start,
                    g: 0,
                    automaton_state: 0,
                    depth: 0,
                    by: 0,
                    may_be_goal: h == 0,
                },
                h,
            )
        }))
    }

    fn goal_cost(&self, node: &Node) -> Result<Option<Cost>, Halt> {
        if !node.may_be_goal || self.puzzle.is_forbidden(node)? {
            return Ok(None);
        }
        let is_goal = self.puzzle.facts.relaxed().model.is_goal(&self.puzzle.state(node));
        Ok(is_goal.map_err(|error| Halt::Fault(Box::new(error.state)))?.then_some(node.g))
    }

    fn expand(
        &self,
        batch: &[Node],
        bound: Cost,
        stack: &mut Vec<Node>,
        len: usize,
        pass: &mut PassStats,
    ) -> Result<Expanded, Halt> {
        let puzzle = &*self.puzzle;
        let mut candidates = SmallVec::<[Candidate; 512]>::new();
        let mut goal = None;
        for (position, node) in batch.iter().enumerate() {
            if let Some(cost) = self.goal_cost(node)? {
                goal = Some((position, cost));
                break;
            }
            if puzzle.is_forbidden(node)? {
                continue;
            }
            pass.stats.max_depth = pass.stats.max_depth.max(usize::from(node.depth) + 1);
            candidates.extend(puzzle.automaton.allowed[node.automaton_state as usize].iter().map(
                |&(by, automaton_state)| Candidate {
                    parent: position as u8,
                    by: by as u8,
                    may_be_goal: true,
                    is_within: true,
                    automaton_state: automaton_state as u32,
                    entry: 0,
                    total: 0,
                },
            ));
        }
        pass.stats.generated += candidates.len() as u64;
        let mut least_over = pass.least_over;
        let heuristic = PatternBound { puzzle, tables: &self.tables };
        let kept = accelerated(
            #[inline(always)]
            || heuristic.keep_within_bound(batch, bound, &mut candidates, &mut least_over),
        );
        pass.least_over = least_over;

        stack.truncate(len);
        for &Candidate { parent, by, may_be_goal, automaton_state, .. } in &candidates[..kept] {
            let parent = &batch[parent as usize];
            let mut poses = parent.poses;
            for (pose, moved) in poses.iter_mut().zip(puzzle.moved[by as usize].chunks_exact(puzzle.poses)) {
                *pose = moved[*pose as usize];
            }
            stack.push(Node {
                poses,
                g: parent.g + puzzle.costs[by as usize],
                automaton_state,
                depth: parent.depth + 1,
                by,
                may_be_goal,
            });
        }
        Ok(Expanded { len: stack.len(), goal })
    }

    fn moves_through(&self, nodes: &[Node]) -> Vec<MoveId> {
        nodes.iter().map(|node| node.by.into()).collect()
    }
}
