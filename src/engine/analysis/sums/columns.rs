//! The unknown weights of a sum, and the rows that say what a state weighs and how a move changes that.
//!
//! A symbol has one weight, or one in each cell. A counter has one weight for each unit of its value, provided that
//! moves only set it or add constants to it.

use std::collections::BTreeMap;

use itertools::Itertools;
use smallvec::SmallVec;

use super::{GoalRegion, Row, StepLimit, Unfinished, allowed_values, coefficient, negated, reduce, row};
use crate::engine::proof::{CounterWeight, Sum, SymbolWeight};
use crate::engine::task::domains::Domain;
use crate::engine::task::views::Relaxed;
use crate::language::checkpoint;
use crate::language::model::{Expr, Move, Operator, Source, State, Value, Var, next_in_cycle, test_on};

/// A counter with larger values than this has no weight.
const MAX_COUNT: u64 = 1 << 15;

/// How finely symbols are weighed. A counter always has one weight, for each unit of its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Granularity {
    /// A symbol weighs the same in every cell.
    Symbol,
    /// Each cell has its own weights.
    Cell,
}

pub struct Columns<'a> {
    pub relaxed: &'a Relaxed,
    pub granularity: Granularity,
    pub count: usize,
    /// Each variable's first column, if it has any.
    first_columns: Vec<Option<usize>>,
    /// For each cell, the code of one symbol that weighs 0 there. That loses nothing, since adding a constant to all
    /// the weights of one cell changes every state's total alike.
    weightless: Vec<u64>,
}

/// A move changes a sum by `fixed` and by one row of each of the `choices`.
pub struct Change {
    pub fixed: Row,
    pub choices: Vec<Vec<Row>>,
}

impl Change {
    /// Adds the equations which say that all choices change the sum alike, and returns the row of that one change.
    pub fn into_equations(self, equations: &mut Vec<Row>) -> Row {
        for choice in &self.choices {
            let difference =
                |other: &Row| row(negated(choice[0].iter().copied()).chain(other.iter().copied()));
            equations.extend(choice[1..].iter().map(difference));
        }
        row(self.fixed.into_iter().chain(self.choices.iter().flat_map(|choice| choice[0].iter().copied())))
    }
}

/// The `k` in `counter = counter + k`.
fn increment(counter: Var, expr: &Expr) -> Option<i64> {
    let is_counter = |side: &Expr| *side == Expr::Counter(counter);
    let amount = match expr {
        Expr::Binary(Operator::Add, sides) if is_counter(&sides[1]) => sides[0].as_number(),
        Expr::Binary(Operator::Add, sides) if is_counter(&sides[0]) => sides[1].as_number(),
        Expr::Binary(Operator::Subtract, sides) if is_counter(&sides[0]) => {
            sides[1].as_number()?.checked_neg()
        }
        _ => None,
    };
    amount.filter(|amount| amount.unsigned_abs() <= 2 * MAX_COUNT)
}

impl<'a> Columns<'a> {
    pub fn new(relaxed: &'a Relaxed, granularity: Granularity) -> Self {
        let model = &relaxed.model;
        // Whether every write changes the variable's value linearly.
        let mut is_linear = vec![true; model.var_count()];
        if !model.number_variables().is_empty() {
            for write in model
                .moves
                .iter()
                .flat_map(|the_move| &the_move.writes)
                .filter(|write| !model.is_cell(write.var))
            {
                is_linear[write.var] &= match &write.source {
                    Source::Constant(number) => number.unsigned_abs() <= MAX_COUNT,
                    Source::Compute(expr) => increment(write.var, expr).is_some(),
                    Source::Copy(_) | Source::Cycle(_) => false,
                };
            }
        }
        let mut count = if granularity == Granularity::Symbol { model.symbols.count() } else { 0 };
        let place = |(var, domain): (Var, &Domain)| {
            let is_small = |code| domain.value(code).unsigned_abs() < MAX_COUNT;
            let width = match (model.is_cell(var), granularity) {
                (true, Granularity::Symbol) => return Some(0),
                (true, Granularity::Cell) => domain.size() as usize - 1,
                (false, _) => usize::from(
                    is_linear[var] && domain.size() > 1 && is_small(0) && is_small(domain.size() - 1),
                ),
            };
            count += width;
            (width > 0).then_some(count - width)
        };
        let first_columns = relaxed.domains.iter().enumerate().map(place).collect();
        // Proofs read best when it is the blank, or the light that is off, that weighs nothing.
        let plain = [model.symbols.blank(), model.symbols.find("0")];
        let weightless = |domain: &Domain| plain.iter().find_map(|&symbol| domain.code(symbol?)).unwrap_or(0);
        Self {
            relaxed,
            granularity,
            count,
            first_columns,
            weightless: relaxed.domains[model.cells()].iter().map(weightless).collect(),
        }
    }

    /// The column and coefficient that a variable with this value adds to the sum, if it adds any.
    pub fn term(&self, var: Var, value: Value) -> Option<(usize, i64)> {
        checkpoint::spend(1);
        let first = self.first_columns[var]?;
        match (self.weightless.get(var), self.granularity) {
            (None, _) => Some((first, value)),
            (Some(_), Granularity::Symbol) => Some((value as usize, 1)),
            (Some(&weightless), Granularity::Cell) => {
                let code = self.relaxed.domains[var].code(value).filter(|&code| code != weightless)?;
                Some((first + (code - u64::from(code > weightless)) as usize, 1))
            }
        }
    }

    pub fn has_weight(&self, var: Var) -> bool {
        self.first_columns[var].is_some()
    }

    pub fn weight(&self, weights: &Row, var: Var, value: Value) -> i64 {
        self.term(var, value).map_or(0, |(column, times)| times * coefficient(weights, column))
    }

    pub fn of_state(&self, state: &State) -> Row {
        row(state.values.iter().enumerate().filter_map(|(var, &value)| self.term(var, value)))
    }

    pub fn total(&self, weights: &Row, state: &State) -> i64 {
        state.values.iter().enumerate().map(|(var, &value)| self.weight(weights, var, value)).sum()
    }

    /// The sum in the region's first state, where each variable has its first allowed value, minus the sum at the
    /// start.
    pub fn to_first_state(&self, region: &GoalRegion) -> Row {
        let corner =
            region.allowed.iter().enumerate().filter_map(|(var, values)| self.term(var, *values.first()?));
        row(corner.chain(negated(self.of_state(&self.relaxed.model.start))))
    }

    /// What it adds to the sum if a variable has one value in place of another.
    pub fn exchange(&self, var: Var, from: Value, to: Value) -> Row {
        row(negated(self.term(var, from)).chain(self.term(var, to)))
    }

    /// How the move changes the sum. Its guard is ignored, so the result may allow changes that it never makes.
    pub fn change(&self, the_move: &Move, step_limit: &mut StepLimit) -> Result<Change, Unfinished> {
        step_limit.spend(8 * the_move.writes.len())?;
        let mut fixed = Row::new();
        // Each variable whose old value matters, with the position of a write whose new value depends on it, or with
        // `None` because the old value is overwritten.
        let mut uses: SmallVec<[(Var, Option<usize>); 8]> = SmallVec::new();
        for (position, write) in
            the_move.writes.iter().enumerate().filter(|(_, write)| self.has_weight(write.var))
        {
            match &write.source {
                Source::Constant(value) => fixed.extend(self.term(write.var, *value)),
                Source::Copy(cell) => uses.push((*cell, Some(position))),
                Source::Cycle(_) => uses.push((write.var, Some(position))),
                Source::Compute(expr) => {
                    fixed.extend(increment(write.var, expr).and_then(|amount| self.term(write.var, amount)));
                    continue;
                }
            }
            uses.push((write.var, None));
        }
        uses.sort_unstable();
        let mut choices = Vec::new();
        for uses in uses.chunk_by(|(var, _), (next_var, _)| var == next_var) {
            let (var, _) = uses[0];
            // A symbol that is only carried elsewhere changes nothing, if it weighs the same in every cell.
            if let ([(_, None), (_, Some(position))], Granularity::Symbol) = (uses, self.granularity)
                && the_move.writes[*position].source == Source::Copy(var)
            {
                continue;
            }
            let values = allowed_values(&self.relaxed.domains[var], test_on(&the_move.tests, var));
            let values = values.ok_or(Unfinished::TooLarge)?;
            step_limit.spend(4 * values.len() * uses.len())?;
            let effect = |&old: &Value| {
                row(uses.iter().filter_map(|&(_, role)| {
                    match role.map(|position| &the_move.writes[position]) {
                        None => negated(self.term(var, old)).next(),
                        Some(write) if let Source::Cycle(cycle) = &write.source => {
                            self.term(var, next_in_cycle(cycle, old))
                        }
                        Some(write) => self.term(write.var, old),
                    }
                }))
            };
            match &values[..] {
                [] => {}
                [only] => fixed.extend(effect(only)),
                several => choices.push(several.iter().map(effect).collect()),
            }
        }
        Ok(Change { fixed: row(fixed), choices })
    }

    /// The sum as a proof states it. Modulus 0 stands for the integers.
    pub fn state_sum(&self, weights: &Row, modulus: i64) -> Sum {
        let model = &self.relaxed.model;

        let mut places: BTreeMap<(Value, i64), Option<Vec<_>>> = BTreeMap::new();
        if self.granularity == Granularity::Symbol {
            let of_symbols = weights.iter().filter(|&&(column, _)| column < model.symbols.count());
            places.extend(of_symbols.map(|&(symbol, weight)| ((symbol as Value, weight), None)));
        } else {
            for cell in model.cells() {
                for symbol in self.relaxed.domains[cell].values() {
                    let at = places.entry((symbol, self.weight(weights, cell, symbol))).or_default();
                    at.get_or_insert_default().push(model.board.point(cell));
                }
            }
        }
        let symbols =
            places.into_iter().filter(|((_, weight), _)| *weight != 0).map(|((symbol, weight), at)| {
                SymbolWeight { symbol: model.symbols.name(symbol).to_owned(), weight, at }
            });
        let counters = model.number_variables().map(|var| CounterWeight {
            counter: model.number_name(var),
            weight: self.weight(weights, var, 1),
        });
        Sum {
            modulus: (modulus != 0).then_some(modulus),
            start: reduce(self.total(weights, &model.start), modulus),
            symbols: symbols.collect(),
            counters: counters.filter(|entry| entry.weight != 0).collect_vec(),
        }
    }
}
