//! Potentials that fix the length of every solution.
//!
//! If every move raises some sum by the same step, and all goals have the same total, then the
//! number of moves to any goal is the difference of the totals, divided by the step.

use itertools::Itertools;

use super::Finding;
use super::sums::{
    Columns, Grain, Lattice, Row, StepLimit, Target, Unfinished, allowed_values, coefficient, negated,
    or_step_aside, row, targets,
};
use crate::engine::budget::{Budget, Limit};
use crate::engine::task::views::Exact;
use crate::language::error::plural;
use crate::language::model::{Model, Move, Source, Value, next_in_cycle, test_on};

const TOPIC: &str = "Fixed length";
const STEPS: usize = 1 << 20;

/// Pairs are weighed only among so few symbols, and for moves with so few cases.
const MAX_PAIRED_SYMBOLS: usize = 8;
const MAX_CASES: usize = 256;

/// Every solution has this many moves, and the same cost.
pub struct FixedLength {
    pub moves: u64,
    pub finding: Finding,
}

/// What a potential may weigh.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Counts,
    /// Counts, and for each two symbols, how often the one stands before the other in reading order.
    Pairs,
    Cells,
}

const KINDS: [Kind; 3] = [Kind::Counts, Kind::Pairs, Kind::Cells];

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
    // The total over any solution of an amount for each move, and how that was shown.
    let mut total = |amount: &dyn Fn(usize) -> i64| {
        for kind in KINDS {
            let step_limit = &mut step_limit(exact, Some(budget));
            let found = targets(&exact.model, &exact.domains, step_limit)
                .and_then(|goals| Potential::new(exact, kind).total(amount, &goals, step_limit));
            match or_step_aside(found)? {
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
        Kind::Counts if exact.model.counters.is_empty() => "A weighted count of the symbols",
        Kind::Counts => "A weighted sum of the counts of symbols and the counters",
        Kind::Pairs => "A weighted count of the pairs of symbols that stand in a given order",
        Kind::Cells => "A sum of weights on the cells",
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

/// The unknowns are the columns, then the weights of pairs, then whatever the goals need.
struct Potential<'a> {
    columns: Columns<'a>,
    model: &'a Model,
    kind: Kind,
}

impl<'a> Potential<'a> {
    fn new(exact: &'a Exact, kind: Kind) -> Self {
        let grain = if kind == Kind::Cells { Grain::Cell } else { Grain::Symbol };
        Self { columns: Columns::new(exact, grain), model: &exact.model, kind }
    }

    /// Looks for a potential that each move raises by a fixed multiple of its `amount`, and that is the
    /// same in all `goals`. Gives the amounts' total from the start to a goal.
    fn total(
        &self,
        amount: &dyn Fn(usize) -> i64,
        goals: &[Target],
        step_limit: &mut StepLimit,
    ) -> Result<Option<u64>, Unfinished> {
        let symbols = self.model.symbols.count();
        let pairs = match self.kind {
            Kind::Pairs if symbols > MAX_PAIRED_SYMBOLS => return Ok(None),
            Kind::Pairs => symbols * symbols,
            Kind::Counts | Kind::Cells => 0,
        };
        let mut multiplier = self.columns.count + pairs;
        let rise = multiplier + goals.iter().map(|goal| goal.tallies.len()).sum::<usize>();
        let step = rise + 1;
        let solve = |rows, step_limit: &mut StepLimit| {
            let lattice = Lattice::new(step + 1, 0, rows, step_limit)?;
            // A rise without any step means that an invariant rules the goals out: there is no length to give.
            let is_moot = !goals.is_empty() && lattice.basis().all(|row| row[0].0 != rise);
            Ok(lattice.kernel_ending_at(step, step_limit)?.map(|weights| (weights, is_moot)))
        };

        let mut rows = Vec::new();
        for (id, the_move) in self.model.moves.iter().enumerate() {
            let changes = match self.kind {
                Kind::Pairs => self.window_changes(the_move, step_limit)?,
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
            let Some(to_corner) = self.level_goal(goal, multiplier, &mut rows, step_limit)? else {
                return Ok(None);
            };
            rows.push(row(to_corner.into_iter().chain([(rise, -1)])));
            multiplier += goal.tallies.len();
        }
        Ok(solve(rows, step_limit)?.and_then(|(weights, is_moot)| {
            let rise = coefficient(&weights, rise);
            let step = coefficient(&weights, step);
            u64::try_from(rise / step).ok().filter(|_| rise % step == 0 && !is_moot)
        }))
    }

    /// Adds rows which say that the potential is level over the goal, and gives its rise from the start.
    /// A count that the goal fixes may enter the potential freely, with an unknown multiplier.
    fn level_goal(
        &self,
        goal: &Target,
        first_multiplier: usize,
        rows: &mut Vec<Row>,
        step_limit: &mut StepLimit,
    ) -> Result<Option<Row>, Unfinished> {
        let fixed = || {
            goal.tallies
                .iter()
                .zip(first_multiplier..)
                .filter(|(tally, _)| tally.range.start() == tally.range.end())
        };
        let counted = |var, value| fixed().map(move |(tally, column)| (column, tally.adds(var, value)));
        let mut to_corner = self.columns.to_corner(goal);
        to_corner.extend(fixed().map(|(tally, column)| (column, *tally.range.start())));
        for (var, values) in goal.allowed.iter().enumerate().filter(|(_, values)| !values.is_empty()) {
            step_limit.spend(4 * values.len())?;
            to_corner.extend(negated(counted(var, values[0])));
            for &value in &values[1..] {
                let exchange = self.columns.exchange(var, values[0], value).into_iter();
                let exchange =
                    row(exchange.chain(counted(var, values[0])).chain(negated(counted(var, value))));
                if rows.last() != Some(&exchange) {
                    rows.push(exchange);
                }
            }
        }
        if self.kind == Kind::Pairs {
            let cells = &goal.allowed[self.model.cells()];
            let board: Option<Vec<Value>> =
                cells.iter().map(|values| values.iter().copied().exactly_one().ok()).collect();
            let Some(board) = board else { return Ok(None) };
            to_corner.extend(
                self.pairs(&board).chain(negated(self.pairs(&self.model.start.values[..board.len()]))),
            );
        }
        Ok(Some(to_corner))
    }

    /// For each two symbols, how often the greater stands before the lesser.
    fn pairs(&self, symbols: &[Value]) -> impl Iterator<Item = (usize, i64)> + use<> {
        let count = self.model.symbols.count();
        let mut seen = vec![0; count];
        let mut pairs = vec![0; count * count];
        for symbol in symbols.iter().map(|&symbol| symbol as usize) {
            for greater in symbol + 1..count {
                pairs[greater * count + symbol] += seen[greater];
            }
            seen[symbol] += 1;
        }
        (self.columns.count..).zip(pairs).filter(|term| term.1 != 0)
    }

    /// Every change that a move can make to the pairs. It must rearrange a short run of cells, since
    /// only then do the pairs with a cell outside the run stay as they are.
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
        let change = |before: Vec<Value>| {
            let mut after = before.clone();
            for write in &the_move.writes {
                after[write.var - first.var] = match &write.source {
                    Source::Constant(symbol) => *symbol,
                    Source::Copy(cell) => *before.get(cell.checked_sub(first.var)?)?,
                    Source::Cycle(cycle) => next_in_cycle(cycle, before[write.var - first.var]),
                    Source::Compute(_) => return None,
                };
            }
            let is_rearranged = before.iter().sorted().eq(after.iter().sorted());
            let change =
                (before != after).then(|| row(self.pairs(&after).chain(negated(self.pairs(&before)))));
            is_rearranged.then_some(change)
        };
        let changes: Option<Vec<_>> = choices.into_iter().multi_cartesian_product().map(change).collect();
        Ok(changes.map(|changes| changes.into_iter().flatten().collect()))
    }
}
