//! The states of a target, one by one.

use itertools::izip;

use super::step_limit::{StepLimit, Unfinished};
use super::target::Target;
use crate::language::model::{State, Value, Var};

/// Tries the values that a target allows, variable by variable, like an odometer.
pub struct Filling<'a> {
    target: &'a Target,
    /// The variables to fill, ascending.
    vars: Vec<Var>,
    state: State,
    /// For each tally, what the variables filled so far add to it.
    tallied: Vec<i64>,
    /// By position in `vars`, and then by tally: the least and the most that the rest can add.
    to_come: Vec<Vec<(i64, i64)>>,
    /// The cells among which the `missing` symbols must be placed.
    cells: usize,
    /// For each symbol with a known count, how many more cells must get it.
    missing: Vec<Option<i64>>,
    missing_in_all: i64,
}

impl<'a> Filling<'a> {
    /// The variables that are not `wanted` stay as in `base`, and no tally may count them.
    pub fn new(target: &'a Target, base: &State, wanted: impl Fn(Var) -> bool) -> Result<Self, Unfinished> {
        let vars: Vec<Var> = (0..target.allowed.len()).filter(|&var| wanted(var)).collect();
        if vars.iter().any(|&var| target.allowed[var].is_empty()) {
            return Err(Unfinished::TooLarge);
        }
        let mut to_come = vec![vec![(0, 0); target.tallies.len()]; vars.len() + 1];
        for (position, &var) in vars.iter().enumerate().rev() {
            for (index, tally) in target.tallies.iter().enumerate() {
                let can_add =
                    |amount| target.allowed[var].iter().any(|&value| tally.adds(var, value) == amount);
                let (least, most) = to_come[position + 1][index];
                to_come[position][index] = (least + i64::from(!can_add(0)), most + i64::from(can_add(1)));
            }
        }
        Ok(Self {
            target,
            vars,
            state: base.clone(),
            tallied: vec![0; target.tallies.len()],
            to_come,
            cells: 0,
            missing: Vec::new(),
            missing_in_all: 0,
        })
    }

    /// Only the states with these `counts` of symbols in their `cells`, all of which must be wanted.
    /// Tallies could say the same, but each step would then cost as much as there are symbols.
    pub fn with_counts(self, cells: usize, counts: &[Option<usize>]) -> Self {
        let missing: Vec<_> = counts.iter().map(|count| count.map(|count| count as i64)).collect();
        Self { cells, missing_in_all: missing.iter().flatten().sum(), missing, ..self }
    }

    /// The last variable turns fastest. Seeded boards depend on this order.
    pub fn for_each(
        mut self,
        step_limit: &mut StepLimit,
        mut visit: impl FnMut(&State) -> Result<(), Unfinished>,
    ) -> Result<(), Unfinished> {
        if !self.can_finish(0) {
            return Ok(());
        }
        // How many values have been tried for each filled variable, and for the first of the others.
        let mut trail = Vec::new();
        let mut tried = 0;
        loop {
            if let Some(&var) = self.vars.get(trail.len()) {
                step_limit.spend(1)?;
                if let Some(&value) = self.target.allowed[var].get(tried) {
                    step_limit.spend(self.tallied.len())?;
                    tried += 1;
                    if self.try_fill(trail.len(), value) {
                        trail.push(std::mem::take(&mut tried));
                    }
                    continue;
                }
            } else {
                step_limit.spend(self.state.values.len())?;
                visit(&self.state)?;
            }
            let Some(tried_before) = trail.pop() else { return Ok(()) };
            tried = tried_before;
            self.count(self.vars[trail.len()], -1);
        }
    }

    /// Gives a variable its value, unless some count could then no longer come out right.
    fn try_fill(&mut self, position: usize, value: Value) -> bool {
        let var = self.vars[position];
        if var < self.cells && self.missing[value as usize] == Some(0) {
            return false;
        }
        self.state.values[var] = value;
        self.count(var, 1);
        let fits = self.can_finish(position + 1);
        if !fits {
            self.count(var, -1);
        }
        fits
    }

    /// Adds a variable's value to the counts, or takes it off them.
    fn count(&mut self, var: Var, sign: i64) {
        let value = self.state.values[var];
        for (tally, tallied) in self.target.tallies.iter().zip(&mut self.tallied) {
            *tallied += sign * tally.adds(var, value);
        }
        if var < self.cells
            && let Some(missing) = &mut self.missing[value as usize]
        {
            *missing -= sign;
            self.missing_in_all -= sign;
        }
    }

    fn can_finish(&self, filled: usize) -> bool {
        let mut tallies = izip!(&self.target.tallies, &self.tallied, &self.to_come[filled]);
        self.missing_in_all <= self.cells.saturating_sub(filled) as i64
            && tallies.all(|(tally, tallied, (least, most))| {
                tallied + least <= *tally.range.end() && tallied + most >= *tally.range.start()
            })
    }
}
