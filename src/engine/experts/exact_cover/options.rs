//! The options of an exact-cover problem: moves that only fill blanks, so that each variable is written at most once.
//!
//! In such a puzzle a state is just a set of chosen options. This file restates a condition in those terms, as a
//! [`Witness`]: the options of which any one makes it true for good. Guards, `never`s and goals are all read that
//! way.

use itertools::Itertools;

use crate::engine::task::linear_constraint::LinearConstraint;
use crate::engine::task::views::Exact;
use crate::language::checkpoint;
use crate::language::model::{Condition, Cost, Model, MoveId, Reader, Source, Symbols, Value, Var, Write};

/// A position in [`Options::all`].
pub type OptionId = usize;

/// A move that fills some variables which still have their first values.
pub struct CoverOption {
    pub id: MoveId,
    pub writes: Vec<(Var, Value)>,
    pub cost: Cost,
}

pub struct Options<'a> {
    pub exact: &'a Exact,
    pub all: Vec<CoverOption>,
    /// For each variable, the options that fill it, each with its value.
    pub writers: Vec<Vec<(OptionId, Value)>>,
}

/// Which choices make a condition hold. Once it does, no further choice undoes that.
pub enum Witness {
    Always,
    /// As soon as one of these is chosen.
    OneOf(Vec<OptionId>),
}

const NEVER: Witness = Witness::OneOf(Vec::new());

/// The writes of an option that is known to be chosen.
pub type Given<'a> = &'a [(Var, Value)];

/// The start state, with the given writes and perhaps one more.
struct Supposed<'a> {
    model: &'a Model,
    given: Given<'a>,
    extra: Option<(Var, Value)>,
}

impl Reader for Supposed<'_> {
    fn value(&self, var: Var) -> Value {
        let written = self.given.iter().chain(&self.extra).find(|(written, _)| *written == var);
        written.map_or(self.model.start.values[var], |(_, value)| *value)
    }

    fn symbols(&self) -> &Symbols {
        &self.model.symbols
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
                if value == blank || !exact.allowed(the_move, write.var).eq([blank]) {
                    return None;
                }
                Some((write.var, value))
            };
            let writes: Vec<_> = the_move.writes.iter().map(fill).collect::<Option<_>>()?;
            if writes.is_empty() {
                return None;
            }
            all.push(CoverOption { id, writes, cost: the_move.cost.as_number()?.try_into().ok()? });
        }
        // Options are numbered along the board's longer side. Those of one cell then have numbers close together, so
        // their set takes few words.
        let board = &model.board;
        let place = |&(var, _): &(Var, Value)| {
            if model.is_cell(var) && board.width > board.height { board.point(var) } else { (0, var as i64) }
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

    fn suppose<'s>(&'s self, given: Given<'s>, extra: Option<(Var, Value)>) -> Supposed<'s> {
        Supposed { model: &self.exact.model, given, extra }
    }

    /// Which choices give the condition this truth value. Returns `None` if a later choice could take that value away
    /// again, or if it takes two more options together.
    pub fn witness(&self, condition: &Condition, truth: bool, given: Given) -> Option<Witness> {
        checkpoint::spend(1);
        let by_parts = match (condition, truth) {
            (Condition::Not(inner), _) => return self.witness(inner, !truth, given),
            (Condition::All(parts), true) | (Condition::Any(parts), false) => {
                self.of_all(parts, truth, given)
            }
            (Condition::All(parts) | Condition::Any(parts), _) => self.of_any(parts, truth, given),
            (Condition::Compare(..), _) => self.of_linear_constraint(condition, truth, given),
            _ => None,
        };
        by_parts.or_else(|| {
            let mut changes = Vec::new();
            if self.truth_and_flips(condition, given, &mut |option| changes.push(option))? == truth {
                changes.is_empty().then_some(Witness::Always)
            } else {
                Some(Witness::OneOf(changes))
            }
        })
    }

    /// The witness of a conjunction. It has one only if at most one part does not hold already.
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

    /// The witness of a disjunction.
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

    /// The witness of a linear constraint. It has one only if all options move the total in the same direction.
    fn of_linear_constraint(&self, condition: &Condition, truth: bool, given: Given) -> Option<Witness> {
        let constraint = LinearConstraint::of(condition, truth, &|var| self.known(var, given))?;
        let (total, gains) = self.gains(&constraint, given)?;
        let holds_now = constraint.accepts(total);
        let Ok(sign) = gains.iter().map(|(_, gain)| gain.signum()).all_equal_value() else {
            return gains.is_empty().then_some(if holds_now { Witness::Always } else { NEVER });
        };
        // The total only ever moves one way, so the truth can change only as it reaches or passes zero.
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
            if self.truth_and_flips(term, given, &mut |option| gains.push((option, *weight)))? {
                total += weight;
                for (_, gain) in gains[first..].iter_mut() {
                    *gain = -*gain;
                }
            }
        }
        gains.sort_unstable_by_key(|(option, _)| *option);
        let mut gains = gains
            .into_iter()
            .coalesce(|(option, gain), (next_option, next_gain)| {
                if option == next_option {
                    Ok((option, gain + next_gain))
                } else {
                    Err(((option, gain), (next_option, next_gain)))
                }
            })
            .collect_vec();
        gains.retain(|(_, gain)| *gain != 0);
        Some((total, gains))
    }

    /// The truth of a condition with nothing more chosen. `flips` is told each option that would change it.
    /// `None` if it reads more than one variable that is still open.
    fn truth_and_flips(
        &self,
        condition: &Condition,
        given: Given,
        flips: &mut dyn FnMut(OptionId),
    ) -> Option<bool> {
        if let Condition::Holds(var, values) = condition {
            let truth = values.contains(self.suppose(given, None).value(*var));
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
        let truth = condition.holds(&self.suppose(given, None)).ok()?;
        if let Some(var) = open {
            for &(option, value) in &self.writers[var] {
                if condition.holds(&self.suppose(given, Some((var, value)))).ok()? != truth {
                    flips(option);
                }
            }
        }
        Some(truth)
    }

    /// The truth of a condition at the start, if it can be worked out.
    pub fn holds_at_first(&self, condition: &Condition) -> Option<bool> {
        condition.holds(&self.suppose(&[], None)).ok()
    }

    /// The variables that the condition reads, and that an option may yet fill.
    pub fn open_vars(&self, condition: &Condition, given: Given) -> Vec<Var> {
        let mut vars = Vec::new();
        condition.reads(&mut |var| vars.push(var));
        vars.retain(|&var| self.known(var, given).is_none());
        vars.sort_unstable();
        vars.dedup();
        vars
    }

    /// The value of a variable that can no longer change, because it is given or no option writes it.
    pub fn known(&self, var: Var, given: Given) -> Option<Value> {
        let is_settled = self.writers[var].is_empty() || given.iter().any(|(written, _)| *written == var);
        is_settled.then(|| self.suppose(given, None).value(var))
    }
}
