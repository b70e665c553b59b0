//! Moves that write each cell once, and which of them make a condition come true.

use itertools::Itertools;

use crate::engine::task::linear_constraint::LinearConstraint;
use crate::engine::task::views::Exact;
use crate::language::checkpoint;
use crate::language::model::{Condition, Cost, MoveId, Reader, Source, Symbols, Value, Var, Write};

/// A position in [`Options::all`].
pub type OptionId = usize;

/// A move that fills some variables which still have their first values.
pub struct Filling {
    pub id: MoveId,
    pub writes: Vec<(Var, Value)>,
    pub cost: Cost,
}

pub struct Options<'a> {
    pub exact: &'a Exact,
    pub all: Vec<Filling>,
    /// For each variable, the options that fill it, each with its value.
    pub writers: Vec<Vec<(OptionId, Value)>>,
}

/// When a condition holds. Once it does, it goes on holding.
pub enum Witness {
    Always,
    /// As soon as one of these is chosen.
    OneOf(Vec<OptionId>),
}

const NEVER: Witness = Witness::OneOf(Vec::new());

/// The writes of an option that is known to be chosen.
pub type Given<'a> = &'a [(Var, Value)];

/// The start, but for what is given and one more value.
struct Supposed<'a>(&'a Options<'a>, Given<'a>, Option<(Var, Value)>);

impl Reader for Supposed<'_> {
    fn value(&self, var: Var) -> Value {
        let written = self.1.iter().chain(&self.2).find(|(written, _)| *written == var);
        written.map_or(self.0.exact.model.start.values[var], |(_, value)| *value)
    }

    fn symbols(&self) -> &Symbols {
        &self.0.exact.model.symbols
    }
}

impl<'a> Options<'a> {
    /// `None` unless every move only fills blanks, at a fixed cost.
    pub fn of(exact: &'a Exact) -> Option<Self> {
        let model = &exact.model;
        let mut all = Vec::new();
        for (id, the_move) in model.moves.iter().enumerate() {
            let fill = |write: &Write| {
                let blank = model.start.values[write.var];
                let Source::Constant(value) = write.source else { return None };
                (value != blank && exact.allowed(the_move, write.var).eq([blank]))
                    .then_some((write.var, value))
            };
            let writes: Vec<_> = the_move.writes.iter().map(fill).collect::<Option<_>>()?;
            writes.first()?;
            all.push(Filling { id, writes, cost: the_move.cost.as_number()?.try_into().ok()? });
        }
        // Along the board's length, so that the options of one cell have numbers close together.
        let board = &model.board;
        let place = |&(var, _): &(Var, Value)| {
            if var < board.cell_count() && board.width > board.height {
                board.point(var)
            } else {
                (0, var as i64)
            }
        };
        all.sort_by_cached_key(|option| option.writes.iter().map(place).min());
        let mut writers = vec![Vec::new(); model.var_count()];
        for (index, option) in all.iter().enumerate() {
            for &(var, value) in &option.writes {
                writers[var].push((index, value));
            }
        }
        Some(Self { exact, all, writers })
    }

    /// What gives the condition this truth. `None` if it could lose it again, or needs two more options.
    pub fn witness(&self, condition: &Condition, truth: bool, given: Given) -> Option<Witness> {
        checkpoint::spend(1);
        let by_parts = match (condition, truth) {
            (Condition::Not(inner), _) => return self.witness(inner, !truth, given),
            (Condition::All(parts), true) | (Condition::Any(parts), false) => {
                self.of_all(parts, truth, given)
            }
            (Condition::All(parts) | Condition::Any(parts), _) => self.of_any(parts, truth, given),
            (Condition::Compare(..), _) => self.of_tally(condition, truth, given),
            _ => None,
        };
        by_parts.or_else(|| {
            let mut changes = Vec::new();
            if self.tabulate(condition, given, &mut |option| changes.push(option))? == truth {
                changes.is_empty().then_some(Witness::Always)
            } else {
                Some(Witness::OneOf(changes))
            }
        })
    }

    fn of_all(&self, parts: &[Condition], truth: bool, given: Given) -> Option<Witness> {
        let mut whole = Witness::Always;
        for part in parts {
            match (self.witness(part, truth, given)?, &whole) {
                (Witness::Always, _) => {}
                (Witness::OneOf(options), _) if options.is_empty() => return Some(NEVER),
                (witness, Witness::Always) => whole = witness,
                _ => return None,
            }
        }
        Some(whole)
    }

    fn of_any(&self, parts: &[Condition], truth: bool, given: Given) -> Option<Witness> {
        let mut all = Vec::new();
        for part in parts {
            match self.witness(part, truth, given)? {
                Witness::Always => return Some(Witness::Always),
                Witness::OneOf(options) => all.extend(options),
            }
        }
        Some(Witness::OneOf(all))
    }

    fn of_tally(&self, condition: &Condition, truth: bool, given: Given) -> Option<Witness> {
        let constraint = LinearConstraint::of(condition, truth, &|var| self.known(var, given))?;
        let (total, gains) = self.gains(&constraint, given)?;
        let holds_now = constraint.accepts(total);
        let Ok(sign) = gains.iter().map(|(_, gain)| gain.signum()).all_equal_value() else {
            return gains.is_empty().then_some(if holds_now { Witness::Always } else { NEVER });
        };
        let holds_in_the_end = constraint.accepts(sign * i64::MAX);
        let passes_zero = sign * total < 0;
        if holds_now == holds_in_the_end {
            let is_steady = !passes_zero || constraint.accepts(0) == holds_now;
            return is_steady.then_some(if holds_now { Witness::Always } else { NEVER });
        }
        let each_is_enough = !holds_now && gains.iter().all(|(_, gain)| constraint.accepts(total + gain));
        each_is_enough.then(|| Witness::OneOf(gains.into_iter().map(|(option, _)| option).collect()))
    }

    /// The total with nothing more chosen, and what each option that changes it adds.
    pub fn gains(&self, constraint: &LinearConstraint, given: Given) -> Option<(i64, Vec<(OptionId, i64)>)> {
        let mut total = constraint.constant;
        let mut gains = Vec::new();
        for (term, weight) in &constraint.terms {
            let first = gains.len();
            if self.tabulate(term, given, &mut |option| gains.push((option, *weight)))? {
                total += weight;
                for (_, gain) in gains[first..].iter_mut() {
                    *gain = -*gain;
                }
            }
        }
        gains.sort_unstable_by_key(|(option, _)| *option);
        gains.dedup_by(|later, earlier| {
            let is_same = later.0 == earlier.0;
            earlier.1 += if is_same { later.1 } else { 0 };
            is_same
        });
        gains.retain(|(_, gain)| *gain != 0);
        Some((total, gains))
    }

    /// The truth of a condition with nothing more chosen. `flips` is told each option that would change it.
    /// `None` if it reads more than one variable that is still open.
    fn tabulate(&self, condition: &Condition, given: Given, flips: &mut dyn FnMut(OptionId)) -> Option<bool> {
        if let Condition::Holds(var, values) = condition {
            let truth = values.contains(Supposed(self, given, None).value(*var));
            if self.known(*var, given).is_none() {
                checkpoint::spend(self.writers[*var].len());
                let flipping =
                    self.writers[*var].iter().filter(|(_, value)| values.contains(*value) != truth);
                for &(option, _) in flipping {
                    flips(option);
                }
            }
            return Some(truth);
        }
        let open = self.open_vars(condition, given).into_iter().at_most_one().ok()?;
        let truth = condition.holds(&Supposed(self, given, None)).ok()?;
        if let Some(var) = open {
            for &(option, value) in &self.writers[var] {
                if condition.holds(&Supposed(self, given, Some((var, value)))).ok()? != truth {
                    flips(option);
                }
            }
        }
        Some(truth)
    }

    /// The truth of a condition at the start, if it can be worked out.
    pub fn holds_at_first(&self, condition: &Condition) -> Option<bool> {
        condition.holds(&Supposed(self, &[], None)).ok()
    }

    /// Those that the condition reads, and that an option may yet fill.
    pub fn open_vars(&self, condition: &Condition, given: Given) -> Vec<Var> {
        let mut vars = Vec::new();
        condition.reads(&mut |var| vars.push(var));
        vars.retain(|&var| self.known(var, given).is_none());
        vars.sort_unstable();
        vars.dedup();
        vars
    }

    pub fn known(&self, var: Var, given: Given) -> Option<Value> {
        let is_settled = self.writers[var].is_empty() || given.iter().any(|(written, _)| *written == var);
        is_settled.then(|| Supposed(self, given, None).value(var))
    }
}
