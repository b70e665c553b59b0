//! The abstraction for any other puzzle: a projection onto some variables, or onto some symbols.
//!
//! The abstract puzzle is built as a model of its own, and its moves are reversed. The ordinary successor generator
//! then lists the predecessors of each abstract state. That is slower than the special abstractions, but needs no
//! structure.

use itertools::Itertools;

use super::backward_search::{Abstraction, Charge, Entries, fill};
use super::cost_partitioning::CostPartitioning;
use super::locator::{Locator, Poses};
use super::numbering::Numbering;
use super::pattern::Pattern;
use super::placements::MAX_TOKENS;
use crate::engine::analysis::abstraction::Projection;
use crate::engine::analysis::reverse::reverse;
use crate::engine::budget::Limit;
use crate::engine::facts::Facts;
use crate::engine::successors::{Field, PackedState, SuccessorGenerator, WideState};
use crate::engine::task::partial_evaluation::allowed;
use crate::engine::task::tokens::orbits::Tokens;
use crate::engine::task::views::Exact;
use crate::language::model::{Cost, Goal};

struct GeneralAbstraction<'a> {
    numbering: &'a Numbering,
    /// Tests goals and `never`s. It has no moves.
    conditions: SuccessorGenerator,
    backward: SuccessorGenerator,
    /// For each backward move, its cost and the number of things that it disturbs in all.
    moves: Vec<(Cost, usize)>,
    partitioning: CostPartitioning,
    /// The state without any of the pattern's tokens.
    empty: WideState,
    tokens: Option<PatternTokens>,
}

/// Converts between the poses of the pattern's tokens and packed states.
struct PatternTokens {
    locator: Locator,
    /// For each token of the pattern and each slot, the cell's bits and the token's code in it.
    codes: Vec<Vec<(Field, u64)>>,
    /// How many of the first tokens are the pattern's own.
    own: usize,
}

/// Fills the table of one pattern. Returns `None` if the moves overwrite too much to be reversed.
pub fn table(
    (facts, exact): (&Facts, &Exact),
    pattern: &Pattern,
    numbering: &Numbering,
    (partitioning, disturbed_per_move): (CostPartitioning, &[usize]),
) -> Result<Option<Entries>, Limit> {
    let layout = facts.layout();
    let tokens = facts.tokens().filter(|_| !matches!(pattern, Pattern::Vars(_)));
    let symbol = |kind| {
        let (_, _, symbols) = tokens?.poses(kind).next()?;
        Some(symbols[0])
    };
    let projection = match pattern {
        Pattern::Vars(vars) => Projection::Vars(vars.clone()),
        Pattern::Tokens { .. } => Projection::Symbols(pattern.kinds().filter_map(symbol).collect()),
    };
    let abstract_task = projection.puzzle(exact);
    let Ok(reversed) = reverse(&abstract_task) else { return Ok(None) };

    let mut empty = WideState::zeroed(layout.words);
    if let Projection::Symbols(symbols) = &projection {
        for cell in layout.live_vars().filter(|&var| exact.model.is_cell(var)) {
            let other = layout.domains[cell].values().position(|symbol| !symbols.contains(&symbol));
            layout.fields[cell].set(&mut empty, other.unwrap_or(0) as u64);
        }
    }
    let cost_and_disturbed = |&id: &usize| {
        (
            abstract_task.least_cost(&abstract_task.model.moves[id]),
            disturbed_per_move[abstract_task.origins[id]],
        )
    };
    let abstraction = GeneralAbstraction {
        numbering,
        conditions: SuccessorGenerator::new(layout, &abstract_task.model.with_moves(Vec::new())),
        backward: SuccessorGenerator::new(layout, &reversed.model),
        moves: reversed.forward.iter().map(cost_and_disturbed).collect(),
        partitioning,
        empty,
        tokens: tokens.map(|tokens| PatternTokens::new(facts, tokens, pattern)),
    };
    let goals = exact.model.goals.iter().flat_map(|goal| goal_candidates(facts, pattern, numbering, goal));
    let goals = goals.filter(|&entry| abstraction.is_goal(entry)).collect();
    fill(abstraction, numbering.size(), goals, &facts.budget).map(Some)
}

/// The entries that the goal's tests allow.
fn goal_candidates(facts: &Facts, pattern: &Pattern, numbering: &Numbering, goal: &Goal) -> Vec<u32> {
    let domains = &facts.relaxed().domains;
    let mut entries = Vec::new();
    if let (Numbering::Tokens(numbering), Some(tokens)) = (numbering, facts.tokens()) {
        numbering.for_each_goal_placement(tokens, goal, &mut |poses| {
            entries.push(numbering.placements.rank(poses.iter().copied()) as u32)
        });
    } else if let Pattern::Vars(vars) = pattern {
        entries.push(0);
        for &var in vars {
            let codes =
                allowed(domains, &goal.tests, var).map(|value| facts.layout().code(var, value) as u32);
            let longer = entries.into_iter().cartesian_product(codes);
            entries = longer.map(|(entry, code)| entry * domains[var].size() as u32 + code).collect();
        }
    }
    entries
}

impl PatternTokens {
    fn new(facts: &Facts, tokens: &Tokens, pattern: &Pattern) -> Self {
        let layout = facts.layout();
        let kinds = pattern.kinds().collect_vec();
        let codes_of = |&kind: &usize| {
            let mut codes = vec![(Field::new(0, 0, 0), 0); tokens.kinds[kind].looks.len()];
            for (pose, cells, symbols) in tokens.poses(kind) {
                codes[pose as usize] = (layout.fields[cells[0]], layout.code(cells[0], symbols[0]));
            }
            std::iter::repeat_n(codes, tokens.kinds[kind].tokens.len())
        };
        Self {
            locator: Locator::new(layout, tokens, &kinds, None),
            codes: kinds.iter().flat_map(codes_of).collect(),
            own: pattern.own_kinds().iter().map(|&kind| tokens.kinds[kind].tokens.len()).sum(),
        }
    }
}

impl GeneralAbstraction<'_> {
    /// The packed state that an entry stands for.
    fn state(&self, entry: u32) -> WideState {
        let mut state = self.empty.clone();
        match self.numbering {
            Numbering::Tokens(numbering) => {
                let mut poses = [0; MAX_TOKENS];
                numbering.placements.unrank(entry, &mut poses);
                for (codes, pose) in self.tokens.iter().flat_map(|tokens| &tokens.codes).zip(poses) {
                    let (field, code) = codes[pose as usize];
                    field.set(&mut state, code);
                }
            }
            Numbering::Vars(digits) => {
                let mut rest = entry;
                for &(field, values) in digits.iter().rev() {
                    field.set(&mut state, (rest % values as u32).into());
                    rest /= values as u32;
                }
            }
        }
        state
    }

    /// A state in which a condition cannot be computed is taken to be allowed, and to be a goal.
    fn is_goal(&self, entry: u32) -> bool {
        let state = self.state(entry);
        self.is_possible(&state, &mut Poses::new()) && self.conditions.is_goal(&state).unwrap_or(true)
    }

    fn is_possible(&self, state: &WideState, poses: &mut Poses) -> bool {
        self.tokens.as_ref().is_none_or(|tokens| tokens.locator.locate(state, poses))
            && !self.conditions.is_forbidden(state).unwrap_or(false)
    }

    /// How many of the pattern's own tokens have left their slots, or 1 for a pattern of variables.
    fn disturbed(&self, after: &WideState, before: &Poses) -> usize {
        let (Some(pattern_tokens), Numbering::Tokens(numbering)) = (&self.tokens, self.numbering) else {
            return 1;
        };
        let own = numbering.tokens.iter().zip(&pattern_tokens.codes).take(pattern_tokens.own);
        let former_places = own.map(|(&token, codes)| codes[before[token] as usize]);
        former_places.filter(|(field, code)| field.get(after) != *code).count()
    }
}

impl Abstraction for GeneralAbstraction<'_> {
    type State = u32;

    fn entry(state: u32) -> usize {
        state as usize
    }

    fn has_unit_costs(&self) -> bool {
        let least_disturbed = usize::from(self.tokens.is_none());
        let is_one = |&(cost, disturbed_per_move): &(Cost, usize)| {
            [least_disturbed, disturbed_per_move.max(1)]
                .iter()
                .all(|&own| self.partitioning.charge(cost, own, disturbed_per_move) == 1)
        };
        self.moves.iter().all(is_one)
    }

    fn predecessors(&self, entry: u32, mut emit: impl FnMut(u32, Charge)) {
        let state = self.state(entry);
        let mut poses = Poses::new();
        let offer = |id: usize, _, before: WideState| {
            if self.is_possible(&before, &mut poses) {
                let (cost, disturbed_per_move) = self.moves[id];
                let charge =
                    self.partitioning.charge(cost, self.disturbed(&state, &poses), disturbed_per_move);
                emit(self.numbering.entry(&before, &poses) as u32, charge);
            }
        };
        self.backward.successors(&state, offer).expect("backward moves compute nothing that can fault");
    }
}
