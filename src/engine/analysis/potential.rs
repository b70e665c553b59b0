//! Potential functions that fix the length of every solution.
//!
//! Suppose that every move raises some weighted sum by the same step, and that all goals have the same total. The
//! number of moves to any goal is then the difference of the totals, divided by the step, so any solution is optimal.
//! In peg solitaire the sum is the number of pegs. The weights are found by solving linear equations over the
//! integers.

use itertools::Itertools;

use super::Finding;
use super::sums::{
    Columns, GoalRegion, Granularity, Lattice, Row, StepLimit, Unfinished, allowed_values, coefficient,
    goal_regions, negated, row, unless_too_large,
};
use crate::engine::budget::{Budget, Limit};
use crate::engine::task::views::Exact;
use crate::language::error::plural;
use crate::language::model::{Model, Move, Source, Value, Var, next_in_cycle, test_on};

const TOPIC: &str = "Fixed length";
const STEPS: usize = 1 << 20;

/// Inversions are weighed only if there are at most this many symbols.
const MAX_SYMBOLS_FOR_INVERSIONS: usize = 8;
/// Inversions are weighed only if the cells that each move spans have at most this many combinations of symbols.
const MAX_CASES: usize = 256;

/// Every solution has this many moves, and the same cost.
pub struct FixedLength {
    pub moves: u64,
    pub finding: Finding,
}

/// What a potential may weigh.
#[derive(Clone, Copy, PartialEq, Eq)]
enum PotentialKind {
    /// The number of each symbol, and the counters.
    Counts,
    /// Those, and the inversions: for each two symbols, how often the greater comes first in reading order.
    Inversions,
    /// Each symbol in each cell.
    Cells,
}

const KINDS: [PotentialKind; 3] = [PotentialKind::Counts, PotentialKind::Inversions, PotentialKind::Cells];

/// The length that all solutions share, if they also share their cost. Otherwise, a finding that says why not.
pub fn fixed_cost(exact: &Exact, budget: &Budget) -> Result<Result<FixedLength, Finding>, Limit> {
    let decline = |text: &str| Ok(Err(Finding { topic: TOPIC, applies: false, text: text.into() }));
    let costs: Option<Vec<i64>> =
        exact.model.moves.iter().map(|the_move| the_move.cost.as_number()).collect();
    let Some(costs) = costs.filter(|costs| costs.iter().all(|&cost| cost >= 0)) else {
        return decline("What a move costs may depend on the state.");
    };
    if exact.model.goals.is_empty() {
        return decline("No goal can be met.");
    }
    let mut is_too_large = false;
    // Given an amount for each move, finds its total over any solution, and the kind of potential that shows it.
    let mut total = |amount: &dyn Fn(usize) -> i64| {
        for kind in KINDS {
            let step_limit = &mut step_limit(exact, Some(budget));
            let found = goal_regions(&exact.model, &exact.domains, step_limit)
                .and_then(|goals| Potential::new(exact, kind).total(amount, &goals, step_limit));
            match unless_too_large(found)? {
                Some(Some(total)) => return Ok(Some((kind, total))),
                Some(None) => {}
                None => is_too_large = true,
            }
        }
        Ok(None)
    };
    let Some((kind, moves)) = total(&|_| 1)? else {
        return decline(if is_too_large {
            "No potential was found, and the puzzle is too large to try every kind."
        } else {
            "No potential was found that every move changes alike and all goals share."
        });
    };
    if !costs.iter().all_equal()
        && (costs.iter().any(|&cost| cost >= 1 << 20) || total(&|id| costs[id])?.is_none())
    {
        return decline("All solutions are equally long, but they may differ in cost.");
    }
    let what = match kind {
        PotentialKind::Counts if exact.model.number_variables().is_empty() => {
            "A weighted count of the symbols"
        }
        PotentialKind::Counts => "A weighted sum of the counts of symbols and the counters",
        PotentialKind::Inversions => "A weighted count of the pairs of symbols that stand in a given order",
        PotentialKind::Cells => "A sum of weights on the cells",
    };
    let text = format!(
        "{what} changes by the same step on every move, and is the same in every goal. So every solution has \
         {} and the same cost, and any is optimal.",
        plural(moves as usize, "move")
    );
    Ok(Ok(FixedLength { moves, finding: Finding { topic: TOPIC, applies: true, text } }))
}

/// Whether some potential changes by the same step on every move, so that no state is in two layers.
pub fn is_graded(exact: &Exact) -> bool {
    let exists = |kind| Potential::new(exact, kind).total(&|_| 1, &[], &mut step_limit(exact, None));
    KINDS.into_iter().any(|kind| matches!(exists(kind), Ok(Some(_))))
}

fn step_limit<'a>(exact: &Exact, budget: Option<&'a Budget>) -> StepLimit<'a> {
    StepLimit::new(STEPS + 64 * (exact.model.moves.len() + exact.model.var_count()), budget)
}

/// The equations for one kind of potential. The unknowns are, in order: the columns, the weights of inversions, a
/// multiplier for each count of each goal, the rise from the start to a goal, and the step.
struct Potential<'a> {
    columns: Columns<'a>,
    model: &'a Model,
    kind: PotentialKind,
}

impl<'a> Potential<'a> {
    fn new(exact: &'a Exact, kind: PotentialKind) -> Self {
        let granularity = if kind == PotentialKind::Cells { Granularity::Cell } else { Granularity::Symbol };
        Self { columns: Columns::new(exact, granularity), model: &exact.model, kind }
    }

    /// Looks for a potential that each move raises by a fixed multiple of its `amount`, and that is the
    /// same in all `goals`. Gives the amounts' total from the start to a goal.
    fn total(
        &self,
        amount: &dyn Fn(usize) -> i64,
        goals: &[GoalRegion],
        step_limit: &mut StepLimit,
    ) -> Result<Option<u64>, Unfinished> {
        let symbols = self.model.symbols.count();
        let inversions = match self.kind {
            PotentialKind::Inversions if symbols > MAX_SYMBOLS_FOR_INVERSIONS => return Ok(None),
            PotentialKind::Inversions => symbols * symbols,
            PotentialKind::Counts | PotentialKind::Cells => 0,
        };
        let mut multiplier = self.columns.count + inversions;
        let rise = multiplier + goals.iter().map(|goal| goal.count_ranges.len()).sum::<usize>();
        let step = rise + 1;
        let solve = |rows, step_limit: &mut StepLimit| {
            let lattice = Lattice::new(step + 1, 0, rows, step_limit)?;
            // A rise without any step means that an invariant rules the goals out: there is no length to give.
            let goals_are_unreachable = !goals.is_empty() && lattice.basis().all(|row| row[0].0 != rise);
            Ok(lattice.kernel_ending_at(step, step_limit)?.map(|weights| (weights, goals_are_unreachable)))
        };

        let mut rows = Vec::new();
        for (id, the_move) in self.model.moves.iter().enumerate() {
            let changes = match self.kind {
                PotentialKind::Inversions => self.window_changes(the_move, step_limit)?,
                _ => Some(vec![self.columns.change(the_move, step_limit)?.into_equations(&mut rows)]),
            };
            let Some(changes) = changes else { return Ok(None) };
            rows.extend(
                changes.into_iter().map(|change| row(change.into_iter().chain([(step, -amount(id))]))),
            );
            // One move is enough to rule out most puzzles.
            if id == 0 && solve(rows.clone(), step_limit)?.is_none() {
                return Ok(None);
            }
        }
        rows.dedup();
        for goal in goals {
            let Some(to_first_state) = self.add_goal_equations(goal, multiplier, &mut rows, step_limit)?
            else {
                return Ok(None);
            };
            rows.push(row(to_first_state.into_iter().chain([(rise, -1)])));
            multiplier += goal.count_ranges.len();
        }
        let Some((weights, goals_are_unreachable)) = solve(rows, step_limit)? else { return Ok(None) };
        let rise = coefficient(&weights, rise);
        let step = coefficient(&weights, step);
        if goals_are_unreachable || rise % step != 0 {
            return Ok(None);
        }
        Ok(u64::try_from(rise / step).ok())
    }

    /// Adds equations which say that the potential is constant over the region, and returns its rise from the start.
    /// A count that the goal fixes is constant there too, so it may enter with an unknown multiplier.
    fn add_goal_equations(
        &self,
        goal: &GoalRegion,
        first_multiplier: usize,
        rows: &mut Vec<Row>,
        step_limit: &mut StepLimit,
    ) -> Result<Option<Row>, Unfinished> {
        let fixed = || {
            goal.count_ranges
                .iter()
                .zip(first_multiplier..)
                .filter(|(count_range, _)| count_range.range.start() == count_range.range.end())
        };
        let counted =
            |var, value| fixed().map(move |(count_range, column)| (column, count_range.adds(var, value)));
        let mut to_first_state = self.columns.to_first_state(goal);
        to_first_state.extend(fixed().map(|(count_range, column)| (column, *count_range.range.start())));
        for (var, values) in goal.allowed.iter().enumerate().filter(|(_, values)| !values.is_empty()) {
            step_limit.spend(4 * values.len())?;
            to_first_state.extend(negated(counted(var, values[0])));
            for &value in &values[1..] {
                let exchange = self.columns.exchange(var, values[0], value).into_iter();
                let exchange =
                    row(exchange.chain(counted(var, values[0])).chain(negated(counted(var, value))));
                if rows.last() != Some(&exchange) {
                    rows.push(exchange);
                }
            }
        }
        if self.kind == PotentialKind::Inversions {
            let cells = &goal.allowed[self.model.cells()];
            let board: Option<Vec<Value>> =
                cells.iter().map(|values| values.iter().copied().exactly_one().ok()).collect();
            let Some(board) = board else { return Ok(None) };
            to_first_state.extend(
                self.inversions(&board)
                    .chain(negated(self.inversions(&self.model.start.values[..board.len()]))),
            );
        }
        Ok(Some(to_first_state))
    }

    /// The inversions among some symbols, as terms: for each two symbols, how often the greater comes before the
    /// lesser.
    fn inversions(&self, symbols: &[Value]) -> impl Iterator<Item = (usize, i64)> + use<> {
        let count = self.model.symbols.count();
        let mut seen = vec![0; count];
        let mut inversions = vec![0; count * count];
        for symbol in symbols.iter().map(|&symbol| symbol as usize) {
            for greater in symbol + 1..count {
                inversions[greater * count + symbol] += seen[greater];
            }
            seen[symbol] += 1;
        }
        (self.columns.count..).zip(inversions).filter(|&(_, count)| count != 0)
    }

    /// Every change that a move can make to the inversions. Returns `None` unless it rearranges a short run of cells,
    /// since only then do the inversions with a cell outside the run stay as they are.
    fn window_changes(
        &self,
        the_move: &Move,
        step_limit: &mut StepLimit,
    ) -> Result<Option<Vec<Row>>, Unfinished> {
        let (Some(first), Some(last)) = (the_move.writes.first(), the_move.writes.last()) else {
            return Ok(None);
        };
        let window = first.var..=last.var;
        let domains = &self.columns.relaxed.domains;
        step_limit.spend(4 * window.clone().count())?;
        let choices = window
            .map(|cell| allowed_values(&domains[cell], test_on(&the_move.tests, cell)).unwrap_or_default());
        let choices = choices.collect_vec();
        let cases = choices.iter().fold(1usize, |cases, values| cases.saturating_mul(values.len()));
        if !self.model.is_cell(last.var) || cases > MAX_CASES {
            return Ok(None);
        }
        step_limit.spend(cases * (32 + 8 * choices.len()))?;
        let mut changes = Vec::new();
        for before in choices.into_iter().multi_cartesian_product() {
            let Some(after) = apply_in_window(the_move, first.var, &before) else { return Ok(None) };
            let is_rearranged = before.iter().sorted_unstable().eq(after.iter().sorted_unstable());
            if !is_rearranged {
                return Ok(None);
            }
            if before != after {
                changes.push(row(self.inversions(&after).chain(negated(self.inversions(&before)))));
            }
        }
        Ok(Some(changes))
    }
}

/// The symbols of a run of cells after the move, given those before it. The run begins at `first`.
/// Returns `None` if the move reads anything outside the run.
fn apply_in_window(the_move: &Move, first: Var, before: &[Value]) -> Option<Vec<Value>> {
    let mut after = before.to_vec();
    for write in &the_move.writes {
        after[write.var - first] = match &write.source {
            Source::Constant(symbol) => *symbol,
            Source::Copy(cell) => *before.get(cell.checked_sub(first)?)?,
            Source::Cycle(cycle) => next_in_cycle(cycle, before[write.var - first]),
            Source::Compute(_) => return None,
        };
    }
    Some(after)
}
