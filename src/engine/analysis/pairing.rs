//! Tokens that the goal wants gone, and that vanish only in the company of another of their kind.

use std::sync::OnceLock;

use itertools::Itertools;

use crate::engine::task::partial_states::{admits, goal_partial_states};
use crate::engine::task::shortest_paths::costs_to;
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
    /// For each cell, the arrows that leave it.
    onward: Vec<Vec<(Var, Cost)>>,
    /// Where two must stand for one of them to vanish, in both orders.
    meetings: Vec<(Var, Var)>,
    costs_from: Vec<OnceLock<Vec<Option<Cost>>>>,
}

/// What a rewrite does to the tokens of one symbol.
enum Fate {
    Untouched,
    Carried(Var, Var),
    Vanish { gone: Vec<Var>, present: Vec<Var> },
}

pub fn pairings(staged: Staged, relaxed: &Relaxed, counts: &[Option<usize>]) -> Vec<Pairing> {
    let model = &staged.model;
    let cells = model.cell_count();
    let dwindling =
        model.start.values[..cells].iter().copied().filter(|&symbol| counts[symbol as usize].is_none());
    let carries_one_at_most =
        |rewrite: &Move| rewrite.writes.len() <= 2 || rewrite.cost.as_number() == Some(0);
    if cells > MAX_CELLS || !model.rewrites().all(carries_one_at_most) {
        return Vec::new();
    }
    let mut found = dwindling.unique().filter_map(|symbol| Pairing::of(staged, symbol)).collect_vec();
    if !found.is_empty() {
        let pictures = goal_partial_states(relaxed, counts);
        found.retain(|pairing| {
            let may_stay =
                |cell| pictures.iter().any(|picture| admits(picture, &staged.domains, cell, pairing.symbol));
            !(0..cells).any(may_stay)
        });
    }
    // A swap carries two tokens for the price of one.
    let is_carried = |rewrite: &Move, pairing: &&Pairing| {
        matches!(fate(staged, rewrite, pairing.symbol), Some(Fate::Carried(..)))
    };
    let is_swap = |rewrite: &Move| found.iter().filter(|pairing| is_carried(rewrite, pairing)).count() > 1;
    if model.rewrites().any(is_swap) { Vec::new() } else { found }
}

impl Pairing {
    fn of(staged: Staged, symbol: Value) -> Option<Self> {
        let model = &staged.model;
        let cells = model.cell_count();
        let mut pairing = Self {
            symbol,
            onward: vec![Vec::new(); cells],
            meetings: Vec::new(),
            costs_from: vec![OnceLock::new(); cells],
        };
        let steps = model.follow_ups.stages.iter().flat_map(|stage| &stage.steps);
        for (rewrites, is_all) in
            [(&model.moves[..], false)].into_iter().chain(steps.map(|step| (&step.rewrites[..], step.is_all)))
        {
            let mut carried = Vec::new();
            for rewrite in rewrites {
                match fate(staged, rewrite, symbol)? {
                    Fate::Untouched => {}
                    Fate::Carried(from, to) => {
                        pairing.onward[from].push((to, staged.least_cost(rewrite).min(u32::MAX.into())));
                        carried.push((from, to));
                    }
                    Fate::Vanish { gone, present } => {
                        for cell in gone {
                            let &partner = present.iter().find(|&&other| other != cell)?;
                            pairing.meetings.extend([(cell, partner), (partner, cell)]);
                        }
                    }
                }
            }
            // Matches that are made together could carry one token two ways, or two to one cell.
            let is_one_to_one = || {
                carried.iter().map(|way| way.0).all_unique() && carried.iter().map(|way| way.1).all_unique()
            };
            (!is_all || is_one_to_one()).then_some(())?;
        }
        pairing.meetings = pairing.meetings.into_iter().unique().collect();
        (!pairing.meetings.is_empty()).then_some(pairing)
    }

    fn costs_from(&self, cell: Var) -> &[Option<Cost>] {
        self.costs_from[cell].get_or_init(|| costs_to([cell].into_iter(), &self.onward))
    }

    /// The least cost for the token in `centre` to meet each of the others at some time. `None` if it cannot.
    pub fn star_cost(&self, centre: Var, others: &[Var]) -> Option<Cost> {
        checkpoint::spend(self.meetings.len() * others.len());
        let own = self.costs_from(centre);
        let reached =
            self.meetings.iter().filter_map(|&(here, there)| Some((own[here]?, there))).sorted_unstable();
        let others = others.iter().map(|&other| self.costs_from(other)).collect_vec();
        let mut nearest = vec![None; others.len()];
        // However far the centre goes, each other comes to the nearest meeting within that range.
        let total = |(range, there): (Cost, Var)| {
            for (nearest, costs) in nearest.iter_mut().zip(&others) {
                *nearest = nearest.iter().copied().chain(costs[there]).min();
            }
            Some(range + nearest.iter().copied().sum::<Option<Cost>>()?)
        };
        reached.filter_map(total).min()
    }
}

/// `None` if it may make such a token, or is not known to leave them alone.
fn fate(staged: Staged, rewrite: &Move, symbol: Value) -> Option<Fate> {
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
        ([], true) => Some(Fate::Untouched),
        ([transfer], true) => Some(Fate::Carried(transfer.from, transfer.to)),
        ([], false) => {
            let surely_holds = |&var: &Var| staged.model.is_cell(var) && rewrite.needs(var) == Some(symbol);
            Some(Fate::Vanish {
                gone,
                present: rewrite.tests.iter().map(|test| test.var).filter(surely_holds).collect(),
            })
        }
        _ => None,
    }
}
