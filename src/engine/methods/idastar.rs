//! IDA* (Korf, 1985) as a method for any puzzle, on all cores.
//!
//! It stores no states, so it relies on move pruning to keep its tree small. Under `auto` it therefore offers to run only
//! if every move can be undone and none is free.

use std::sync::Arc;

use super::textbook::parallel_idastar_takes_over;
use crate::engine::budget::Limit;
use crate::engine::search::parallel::{Expanded, ParallelIdaStar, PassStats, Resumable, SearchTree};
use crate::engine::search::{Halt, Meter, Space, Work};
use crate::engine::solver::guidance::{GrowingTables, Guidance};
use crate::engine::solver::label::Label;
use crate::engine::solver::method::{
    Decline, Method, Offer, Role, Solver, Turn, require, require_depth_follows_cost, require_move_pruning,
};
use crate::engine::solver::spaces::{Memory, PackedSpace, Reduction};
use crate::engine::solver::{Answer, EarlyExit, Request, Strategy, Watcher};
use crate::engine::successors::{PackedState, with_words};
use crate::language::model::{Cost, MoveId};

pub struct IdaStar;

impl Method for IdaStar {
    fn name(&self) -> &'static str {
        "IDA*"
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        let is_named = parallel_idastar_takes_over(request);
        if !is_named {
            require(request.options.strategy == Strategy::Auto, "another strategy was named")?;
            require_move_pruning(request)?;
            require_depth_follows_cost(request)?;
            require(request.facts.least_step() > 0, "free moves would make its tree endless")?;
            require(
                request.facts.move_pairs().reversible,
                "not every move was shown to be undone by one other",
            )?;
        }
        let reason = "it stores no states, and skips moves that undo each other or commute";
        with_words!(request.facts.layout().words, W => {
            let guidance = if is_named { Guidance::<W>::as_asked(request)? } else { Guidance::strongest(request)? };
            let mut space = PackedSpace::new(&request.facts, guidance.heuristic(), Reduction::for_search(request, Memory::Path)?);
            if is_named {
                space.weight = request.weight;
            }
            let may_leap = !is_named && request.facts.step_cost().is_none();
            let search = ParallelIdaStar::new(SimplePaths(space.clone()), may_leap);
            Ok(Offer::new(Role::Optimal, reason, IdaStarSolver { request, space, guidance, search }))
        })
    }
}

/// One turn of an expert's IDA*, which pays toward its tables, and gives up on a space that is too small for it.
pub fn descend(
    request: &Request,
    search: &mut ParallelIdaStar,
    tables: Option<&GrowingTables>,
    work_per_state: Work,
    meter: &mut Meter,
) -> Result<Turn, EarlyExit> {
    const NODES_PER_STATE: f64 = 8.0;
    let before = meter.stats.generated;
    let ending = search.resume(&request.threads, meter);
    if let Some(tables) = tables {
        tables.pay((meter.stats.generated - before) * work_per_state);
    }
    let nodes: u64 = meter.iterations.iter().map(|pass| pass.generated).sum();
    if ending == Err(Halt::Yielded) && nodes as f64 >= NODES_PER_STATE * request.facts.most_states() {
        return Err(Limit::Incomplete.into());
    }
    Ok(Turn::Final(Answer::of(&request.facts, ending?)))
}

struct IdaStarSolver<'a, W> {
    request: &'a Request<'a>,
    space: PackedSpace<'a, W>,
    guidance: Guidance<'a, W>,
    search: ParallelIdaStar<'a>,
}

impl<W: PackedState> Solver for IdaStarSolver<'_, W> {
    fn label(&self) -> Label {
        Label::new(Strategy::IdaStar, self.space.heuristic.name())
    }

    fn turn(&mut self, meter: &mut Meter, _: &mut Option<Watcher>) -> Result<Turn, EarlyExit> {
        if let Some(heuristic) = self.guidance.renew(0)? {
            self.space.heuristic = heuristic;
            self.search.continue_as(ParallelIdaStar::new(SimplePaths(self.space.clone()), false));
        }
        let before = meter.stats.generated;
        let ending = self.search.resume(&self.request.threads, meter);
        self.guidance.pay((meter.stats.generated - before) * self.work_per_state());
        Ok(Turn::Final(self.space.answer(ending?)?))
    }

    fn work_per_state(&self) -> Work {
        self.space.work_per_state() / 2 + self.guidance.work_per_state()
    }

    fn proves(&self, bound: Cost) -> Cost {
        self.space.proves(bound)
    }
}

/// The tree of paths that do not cross themselves.
struct SimplePaths<'a, W>(PackedSpace<'a, W>);

#[derive(Clone)]
struct Node<W> {
    state: W,
    g: Cost,
    depth: usize,
    /// The move that led here, and where it was made.
    from: Option<(MoveId, Arc<Node<W>>)>,
}

impl<W: PackedState> SearchTree for SimplePaths<'_, W> {
    type Node = Node<W>;

    fn root(&self) -> Result<Option<(Node<W>, Cost)>, Halt> {
        let state = self.0.start();
        Ok(self.0.estimate(&state)?.map(|h| (Node { state, g: 0, depth: 0, from: None }, h)))
    }

    fn goal_cost(&self, node: &Node<W>) -> Result<Option<Cost>, Halt> {
        Ok(self.0.is_goal(&node.state)?.then_some(node.g))
    }

    fn expand(
        &self,
        batch: &[Node<W>],
        bound: Cost,
        stack: &mut Vec<Node<W>>,
        len: usize,
        tally: &mut PassStats,
    ) -> Result<Expanded, Halt> {
        let space = &self.0;
        let mut edges = Vec::new();
        stack.truncate(len);
        for (position, node) in batch.iter().enumerate() {
            if space.is_goal(&node.state)? {
                return Ok(Expanded { len: stack.len(), goal: Some((position, node.g)) });
            }
            space.successors(&node.state, &mut edges)?;
            tally.stats.generated += edges.len() as u64;
            tally.stats.max_depth = tally.stats.max_depth.max(node.depth + 1);
            let mut parent = None;
            for edge in edges.drain(..) {
                let is_redundant =
                    node.from.as_ref().is_some_and(|(last, _)| space.is_redundant(*last, edge.by));
                if is_redundant || space.rules_out(&edge.state).is_some() {
                    continue;
                }
                let Some(h) = space.estimate(&edge.state)? else { continue };
                let g = node.g.saturating_add(edge.cost);
                let f = g.saturating_add(h).min(Cost::MAX - 1);
                let mut path =
                    std::iter::successors(Some(node), |node| node.from.as_ref().map(|(_, parent)| &**parent));
                // The path is walked only where that could change something.
                if (f > bound && f >= tally.least_over) || path.any(|earlier| earlier.state == edge.state) {
                    continue;
                } else if f > bound {
                    tally.least_over = f;
                } else {
                    let parent = parent.get_or_insert_with(|| Arc::new(node.clone())).clone();
                    stack.push(Node {
                        state: edge.state,
                        g,
                        depth: node.depth + 1,
                        from: Some((edge.by, parent)),
                    });
                }
            }
        }
        Ok(Expanded { len: stack.len(), goal: None })
    }

    fn moves_through(&self, nodes: &[Node<W>]) -> Vec<MoveId> {
        nodes.iter().filter_map(|node| Some(node.from.as_ref()?.0)).collect()
    }
}
