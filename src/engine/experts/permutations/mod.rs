//! IDA* for puzzles whose moves are fixed permutations. A node holds the pose of each piece, so a move is a
//! lookup for each, and a table's entry needs no search for them.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::engine::analysis::pruning_automaton::{Arrangement, Network, PruningAutomaton};
use crate::engine::facts::Facts;
use crate::engine::heuristic::bounds;
use crate::engine::heuristic::pdb::{Databases, Numbering, Sum};
use crate::engine::methods::idastar::descend;
use crate::engine::search::parallel::{Expanded, ParallelIdaStar, PassStats, SearchTree};
use crate::engine::search::{Halt, Meter, Work};
use crate::engine::solver::guidance::GrowingTables;
use crate::engine::solver::label::Label;
use crate::engine::solver::method::{
    Decline, Method, Offer, Role, Solver, Turn, require, require_depth_follows_cost, require_free_choice,
    require_move_pruning,
};
use crate::engine::solver::{EarlyExit, Request, Strategy, Watcher};
use crate::engine::successors::{Wide, accelerated, prefetch};
use crate::engine::task::tokens::generators::Generators;
use crate::engine::task::tokens::orbits::{Pose, Tokens};
use crate::language::model::{Cost, MoveId, State};

const MOST_PIECES: usize = 40;
const MOST_MOVES: usize = 128;

/// Enough to compare the routes of three moves, if there are as many moves as a cube has.
const ROUTES_COMPARED: usize = 2000;

const PRICE: Work = 40;

pub struct Pieces;

impl Method for Pieces {
    fn name(&self) -> &'static str {
        "IDA* over pieces"
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        let facts = &request.facts;
        let shuffles = facts
            .generators()
            .filter(|shuffles| shuffles.is_exact)
            .ok_or("the moves are not all fixed permutations")?;
        require_free_choice(request)?;
        require_move_pruning(request)?;
        require_depth_follows_cost(request)?;
        require(facts.least_step() > 0, "free moves would make its tree endless")?;
        let kit = Kit::new(facts, shuffles).ok_or("there are too many pieces or moves")?;
        let tables = GrowingTables::with_first_tables(request)?
            .filter(|tables| !tables.in_use.is_empty())
            .ok_or("it has no tables")?;
        let start = facts.start::<Wide>();
        let by_neighbours = bounds::adjacency(facts).and_then(|bound| bound.of(&start));
        require(
            by_neighbours < tables.bound().of(&start),
            "counting wrong neighbours gives a better bound than tables",
        )?;

        let kit = Arc::new(kit);
        let search = ParallelIdaStar::new(
            Tree { kit: kit.clone(), tables: tables.in_use.clone() },
            facts.step_cost().is_none(),
        );
        let reason = "every move is a fixed permutation, so the search follows the pieces, with tables that grow as it does";
        Ok(Offer::new(Role::Preferred, reason, Descender { request, kit, tables, search }))
    }
}

struct Descender<'a> {
    request: &'a Request<'a>,
    kit: Arc<Kit<'a>>,
    tables: GrowingTables<'a>,
    search: ParallelIdaStar<'a>,
}

impl Solver for Descender<'_> {
    fn label(&self) -> Label {
        Label::new(Strategy::IdaStar, "pdb")
    }

    fn turn(&mut self, meter: &mut Meter, _: &mut Option<Watcher>) -> Result<Turn, EarlyExit> {
        if self.tables.renew(self.search.foreseen().saturating_mul(PRICE))? {
            self.search.continue_as(ParallelIdaStar::new(
                Tree { kit: self.kit.clone(), tables: self.tables.in_use.clone() },
                false,
            ));
        }
        descend(self.request, &mut self.search, Some(&self.tables), PRICE, meter)
    }

    fn price(&self) -> Work {
        PRICE
    }

    fn proves(&self, bound: Cost) -> Cost {
        bound
    }
}

/// The puzzle in terms of its pieces.
struct Kit<'a> {
    facts: &'a Facts<'a>,
    tokens: &'a Tokens,
    costs: Vec<Cost>,
    /// By move, then by piece times `poses` plus pose: the pose after the move.
    moved: Vec<Vec<u8>>,
    poses: usize,
    routes: PruningAutomaton,
    start: [u8; MOST_PIECES],
}

#[derive(Clone, Copy)]
struct Node {
    poses: [u8; MOST_PIECES],
    g: Cost,
    /// The state of the automaton of routes.
    route: u32,
    depth: u16,
    by: u8,
    /// Its `h` is 0, so it may be a goal.
    is_near: bool,
}

impl<'a> Kit<'a> {
    fn new(facts: &'a Facts<'a>, shuffles: &Generators) -> Option<Self> {
        let tokens = &**facts.tokens().filter(|tokens| tokens.are_pieces())?;
        let poses = tokens.kinds.iter().map(|kind| kind.looks.len()).max()?;
        let cells = facts.compiled.cell_count();
        if tokens.len() > MOST_PIECES || poses.max(cells) > 256 || shuffles.moves.len() > MOST_MOVES {
            return None;
        }
        let mut moved = vec![vec![0; tokens.len() * poses]; shuffles.moves.len()];
        let mut start = [0; MOST_PIECES];
        for (number, kind) in tokens.kinds.iter().enumerate() {
            let values = &facts.compiled.start.values;
            let shown = tokens
                .poses(number)
                .filter(|(_, cells, look)| cells.iter().map(|&cell| values[cell]).eq(look.iter().copied()));
            for (piece, (pose, ..)) in kind.tokens.clone().zip(shown) {
                start[piece] = pose as u8;
                for (moved, after) in moved.iter_mut().zip(&kind.moved) {
                    moved[piece * poses..]
                        .iter_mut()
                        .zip(after)
                        .for_each(|(moved, &after)| *moved = after as u8);
                }
            }
        }
        let has_never = !facts.relaxed.model.nevers.is_empty();
        let routes = PruningAutomaton::new(
            &Sequences { shuffles, steps: vec![(0, 0); shuffles.moves.len()], has_never },
            ROUTES_COMPARED,
        );
        let costs = shuffles.moves.iter().map(|shuffle| shuffle.cost).collect();
        Some(Self { facts, tokens, costs, moved, poses, routes, start })
    }

    fn state(&self, node: &Node) -> State {
        let mut state = self.facts.compiled.start.clone();
        for (number, kind) in self.tokens.kinds.iter().enumerate() {
            let orbit = self.tokens.orbit_of(number);
            for pose in node.poses[kind.tokens.clone()].iter().map(|&pose| usize::from(pose)) {
                let symbols = kind.looks[pose].iter().flatten();
                orbit.slots[pose >> orbit.twist_bits]
                    .iter()
                    .zip(symbols)
                    .for_each(|(&cell, &symbol)| state.values[cell] = symbol);
            }
        }
        state
    }

    fn is_forbidden(&self, node: &Node) -> Result<bool, Halt> {
        let model = &self.facts.relaxed.model;
        if model.nevers.is_empty() {
            return Ok(false);
        }
        model
            .broken_never(&self.state(node))
            .map(|never| never.is_some())
            .map_err(|mishap| Halt::Fault(Box::new(mishap.state)))
    }
}

struct Sequences<'a> {
    shuffles: &'a Generators,
    steps: Vec<(usize, usize)>,
    has_never: bool,
}

impl Network for Sequences<'_> {
    fn steps(&self) -> &[(usize, usize)] {
        &self.steps
    }

    fn stations(&self) -> usize {
        1
    }

    /// Where each cell's symbol has gone.
    fn untouched(&self, _: usize) -> Arrangement {
        (0..self.shuffles.moves[0].goes_to.len()).map(|cell| cell as u8).collect()
    }

    fn take(&self, step: usize, board: &mut [u8]) {
        board.iter_mut().for_each(|cell| *cell = self.shuffles.moves[step].goes_to[*cell as usize] as u8);
    }

    fn can_replace(&self, earlier: &[usize], later: &[usize]) -> bool {
        let cost = |route: &[usize]| {
            route.iter().map(|&step| u128::from(self.shuffles.moves[step].cost)).sum::<u128>()
        };
        // A longer route passes through states of its own, which may be forbidden.
        (!self.has_never || earlier.len() == 1) && cost(earlier) <= cost(later)
    }
}

struct Tree<'a> {
    kit: Arc<Kit<'a>>,
    tables: Arc<Databases>,
}

/// A child that no table has ruled out yet.
#[derive(Clone, Copy)]
struct Candidate {
    parent: u8,
    by: u8,
    is_near: bool,
    is_within: bool,
    route: u32,
    /// Its entry in the table that is being asked, and the total of that table's sum so far.
    entry: u32,
    total: u32,
}

/// The total of a sum in which some table knows no way to a goal.
const NO_WAY: u32 = 1 << 26;

impl Tree<'_> {
    /// Asks each table about all candidates before it reads any answer, so that the reads overlap.
    #[inline(always)]
    fn add_up(&self, sum: &Sum, batch: &[Node], candidates: &mut [Candidate]) {
        let kit = &*self.kit;
        for table in &sum.tables {
            let Numbering::Tokens(numbering) = &table.numbering else { continue };
            for candidate in candidates.iter_mut() {
                let poses = &batch[candidate.parent as usize].poses;
                let moved = &kit.moved[candidate.by as usize];
                let after = numbering
                    .tokens
                    .iter()
                    .map(|&piece| Pose::from(moved[piece * kit.poses + poses[piece] as usize]));
                candidate.entry = numbering.placements.rank(after) as u32;
                prefetch(table.entries.bytes(), candidate.entry as usize);
            }
            for candidate in candidates.iter_mut() {
                candidate.total += table
                    .entries
                    .get(candidate.entry as usize)
                    .map_or(NO_WAY, |cost| cost.min(1 << 20) as u32);
            }
        }
    }

    #[inline(always)]
    fn sift(
        &self,
        batch: &[Node],
        bound: Cost,
        candidates: &mut [Candidate],
        least_over: &mut Cost,
    ) -> usize {
        let mut left = candidates.len();
        let mut least = *least_over;
        for sum in &self.tables.sums {
            self.add_up(sum, batch, &mut candidates[..left]);
            for candidate in &mut candidates[..left] {
                let g =
                    batch[candidate.parent as usize].g.saturating_add(self.kit.costs[candidate.by as usize]);
                let total = std::mem::take(&mut candidate.total);
                let f = if total < NO_WAY { g.saturating_add(sum.cost(total.into())) } else { Cost::MAX };
                least = least.min(if f > bound { f } else { Cost::MAX });
                candidate.is_near &= total == 0;
                candidate.is_within = f <= bound;
            }
            let mut kept = 0;
            for position in 0..left {
                let candidate = candidates[position];
                candidates[kept] = candidate;
                kept += usize::from(candidate.is_within);
            }
            left = kept;
        }
        *least_over = least;
        left
    }
}

impl SearchTree for Tree<'_> {
    type Node = Node;

    fn root(&self) -> Result<Option<(Node, Cost)>, Halt> {
        let poses = self.kit.start.map(Pose::from);
        let h = self.tables.estimate(&0, &poses);
        Ok(h.map(|h| (Node { poses: self.kit.start, g: 0, route: 0, depth: 0, by: 0, is_near: h == 0 }, h)))
    }

    fn goal_cost(&self, node: &Node) -> Result<Option<Cost>, Halt> {
        if !node.is_near || self.kit.is_forbidden(node)? {
            return Ok(None);
        }
        let is_goal = self.kit.facts.relaxed.model.is_goal(&self.kit.state(node));
        Ok(is_goal.map_err(|mishap| Halt::Fault(Box::new(mishap.state)))?.then_some(node.g))
    }

    fn expand(
        &self,
        batch: &[Node],
        bound: Cost,
        stack: &mut Vec<Node>,
        len: usize,
        tally: &mut PassStats,
    ) -> Result<Expanded, Halt> {
        let kit = &*self.kit;
        let mut candidates = SmallVec::<[Candidate; 512]>::new();
        let mut goal = None;
        for (position, node) in batch.iter().enumerate() {
            goal = self.goal_cost(node)?.map(|cost| (position, cost));
            if goal.is_some() {
                break;
            } else if kit.is_forbidden(node)? {
                continue;
            }
            tally.stats.max_depth = tally.stats.max_depth.max(usize::from(node.depth) + 1);
            candidates.extend(kit.routes.allowed[node.route as usize].iter().map(|&(by, route)| Candidate {
                parent: position as u8,
                by: by as u8,
                is_near: true,
                is_within: true,
                route: route as u32,
                entry: 0,
                total: 0,
            }));
        }
        tally.stats.generated += candidates.len() as u64;
        let mut least_over = tally.least_over;
        let kept = accelerated(
            #[inline(always)]
            || self.sift(batch, bound, &mut candidates, &mut least_over),
        );
        tally.least_over = least_over;

        stack.truncate(len);
        for &Candidate { parent, by, is_near, route, .. } in &candidates[..kept] {
            let parent = &batch[parent as usize];
            let mut poses = parent.poses;
            for (pose, moved) in poses.iter_mut().zip(kit.moved[by as usize].chunks_exact(kit.poses)) {
                *pose = moved[*pose as usize];
            }
            stack.push(Node {
                poses,
                g: parent.g + kit.costs[by as usize],
                route,
                depth: parent.depth + 1,
                by,
                is_near,
            });
        }
        Ok(Expanded { len: stack.len(), goal })
    }

    fn moves_through(&self, nodes: &[Node]) -> Vec<MoveId> {
        nodes.iter().map(|node| node.by.into()).collect()
    }
}
