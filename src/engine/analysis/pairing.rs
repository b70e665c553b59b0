//! Finds tokens that the goal wants gone, and that vanish only when they meet another of their kind.
//!
//! For each such symbol it builds the graph along which one token can travel, and lists the pairs of cells at which
//! two can meet. The [pairing bound](crate::engine::heuristic::pairing) is made from the costs of those meetings.

use std::sync::OnceLock;

use itertools::Itertools;

use crate::engine::task::partial_states::{admits, goal_partial_states};
use crate::engine::task::shortest_paths::{Digraph, Edge};
use crate::engine::task::tokens::flow::Flow;
use crate::engine::task::views::{Relaxed, Staged};
use crate::language::checkpoint;
use crate::language::model::{Cost, Move, Value, Var, test_on};

/// The table of meetings has an entry for each pair of cells.
const MAX_CELLS: usize = 1024;

/// How the tokens of one symbol travel and meet. No move that costs anything carries two tokens, so the costs
/// of different symbols add up.
pub struct Pairing {
    pub symbol: Value,
    /// The moves of one token between cells.
    graph: Digraph,
    /// The pairs of cells in which two tokens must stand for one of them to vanish, in both orders.
    meetings: Vec<(Var, Var)>,
    /// The shortest paths from each cell, worked out on first use.
    costs_from: Vec<OnceLock<Vec<Option<Cost>>>>,
}

/// What a rewrite does to the tokens of one symbol.
enum TokenEffect {
    Untouched,
    Carried(Var, Var),
    Vanish { gone: Vec<Var>, present: Vec<Var> },
}

/// One for each symbol that vanishes in this way. There are none if some move could carry two tokens for one cost.
pub fn pairings(staged: Staged, relaxed: &Relaxed, counts: &[Option<usize>]) -> Vec<Pairing> {
    let model = &staged.model;
    let unconserved =
        model.start.values[model.cells()].iter().copied().filter(|&symbol| counts[symbol as usize].is_none());
    let carries_one_at_most =
        |rewrite: &Move| rewrite.writes.len() <= 2 || rewrite.cost.as_number() == Some(0);
    if model.cell_count() > MAX_CELLS || !model.rewrites().all(carries_one_at_most) {
        return Vec::new();
    }
    let mut found = unconserved.unique().filter_map(|symbol| Pairing::of(staged, symbol)).collect_vec();
    if !found.is_empty() {
        let goals = goal_partial_states(relaxed, counts);
        found.retain(|pairing| {
            let may_stay =
                |cell| goals.iter().any(|goal| admits(goal, &staged.domains, cell, pairing.symbol));
            !model.cells().any(may_stay)
        });
    }
    // A swap carries two tokens for the price of one.
    let is_carried = |rewrite: &Move, pairing: &&Pairing| {
        matches!(effect_on_tokens(staged, rewrite, pairing.symbol), Some(TokenEffect::Carried(..)))
    };
    let is_swap = |rewrite: &Move| found.iter().filter(|pairing| is_carried(rewrite, pairing)).count() > 1;
    if model.rewrites().any(is_swap) { Vec::new() } else { found }
}

impl Pairing {
    fn of(staged: Staged, symbol: Value) -> Option<Self> {
        let model = &staged.model;
        let mut edges = Vec::new();
        let mut meetings = Vec::new();
        let steps = model.follow_ups.stages.iter().flat_map(|stage| &stage.steps);
        let follow_ups = steps.map(|step| (&step.rewrites, step.is_all));
        for (rewrites, are_simultaneous) in [(&model.moves, false)].into_iter().chain(follow_ups) {
            let mut origins = Vec::new();
            let mut destinations = Vec::new();
            for rewrite in rewrites {
                match effect_on_tokens(staged, rewrite, symbol)? {
                    TokenEffect::Untouched => {}
                    TokenEffect::Carried(from, to) => {
                        edges.push(Edge::new(from, to, staged.least_cost(rewrite).min(u32::MAX.into())));
                        origins.push(from);
                        destinations.push(to);
                    }
                    TokenEffect::Vanish { gone, present } => {
                        for cell in gone {
                            let &partner = present.iter().find(|&&other| other != cell)?;
                            meetings.extend([(cell, partner), (partner, cell)]);
                        }
                    }
                }
            }
            // Rewrites that are made together could carry one token two ways, or two tokens to one cell.
            if are_simultaneous && !(origins.iter().all_unique() && destinations.iter().all_unique()) {
                return None;
            }
        }
        if meetings.is_empty() {
            return None;
        }
        Some(Self {
            symbol,
            graph: Digraph::new(model.cell_count(), edges),
            meetings: meetings.into_iter().unique().collect(),
            costs_from: vec![OnceLock::new(); model.cell_count()],
        })
    }

    fn costs_from(&self, cell: Var) -> &[Option<Cost>] {
        self.costs_from[cell].get_or_init(|| self.graph.costs_from([cell]))
    }

    /// The least cost for the token in `centre` to meet each of the others at some time. `None` if it cannot.
    pub fn star_cost(&self, centre: Var, others: &[Var]) -> Option<Cost> {
        checkpoint::spend(self.meetings.len() * others.len());
        let own = self.costs_from(centre);
        let reached =
            self.meetings.iter().filter_map(|&(here, there)| Some((own[here]?, there))).sorted_unstable();
        let others = others.iter().map(|&other| self.costs_from(other)).collect_vec();
        let mut nearest = vec![None; others.len()];
        // The meetings come in order of what the centre pays to reach them. For each such cost, every other token
        // goes to the nearest of the meetings so far.
        let mut least: Option<Cost> = None;
        for (centre_cost, there) in reached {
            for (nearest, costs) in nearest.iter_mut().zip(&others) {
                *nearest = nearest.iter().copied().chain(costs[there]).min();
            }
            if let Some(others_cost) = nearest.iter().copied().sum::<Option<Cost>>() {
                let total = centre_cost + others_cost;
                least = Some(least.map_or(total, |least| least.min(total)));
            }
        }
        least
    }
}

/// Returns `None` if the rewrite may create such a token, or may do more than one thing to them.
fn effect_on_tokens(staged: Staged, rewrite: &Move, symbol: Value) -> Option<TokenEffect> {
    checkpoint::spend(1 + rewrite.writes.len());
    let may_hold = |cell: Var| {
        staged.domains[cell].code(symbol).is_some()
            && test_on(&rewrite.tests, cell).is_none_or(|test| test.contains(symbol))
    };
    let flow = Flow::of(&staged.model, rewrite);
    let may_multiply = flow.created.iter().any(|&(_, created)| created == symbol)
        || flow.duplicated.iter().any(|copy| may_hold(copy.from));
    if may_multiply || !flow.cycles.is_empty() {
        return None;
    }
    let carried = flow.transfers.iter().filter(|transfer| may_hold(transfer.from)).collect_vec();
    let gone = flow.removed.iter().copied().filter(|&cell| may_hold(cell)).collect_vec();
    match (&carried[..], gone.is_empty()) {
        ([], true) => Some(TokenEffect::Untouched),
        ([transfer], true) => Some(TokenEffect::Carried(transfer.from, transfer.to)),
        ([], false) => {
            let surely_holds = |&var: &Var| staged.model.is_cell(var) && rewrite.needs(var) == Some(symbol);
            Some(TokenEffect::Vanish {
                gone,
                present: rewrite.tests.iter().map(|test| test.var).filter(surely_holds).collect(),
            })
        }
        _ => None,
    }
}
