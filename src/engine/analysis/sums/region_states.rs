//! Enumerates the states of a goal region, by backtracking over its variables in order.
//!
//! A partial state is abandoned as soon as some count can no longer end within its range.

use itertools::izip;

use super::goal_region::GoalRegion;
use super::step_limit::{StepLimit, Unfinished};
use crate::language::model::{State, Value, Var};

/// The state of the enumeration.
pub struct RegionStates<'a> {
    region: &'a GoalRegion,
    /// The variables to fill, ascending.
    vars: Vec<Var>,
    state: State,
    /// For each count, what the variables that are filled so far add to it.
    counts_so_far: Vec<i64>,
    /// By position in `vars`, and then by count: the least and the most that the remaining variables can add.
    to_come: Vec<Vec<(i64, i64)>>,
    /// The cells among which the `missing` symbols must be placed.
    cells: usize,
    /// For each symbol with a known count, how many more cells must get it.
    missing: Vec<Option<i64>>,
    missing_in_all: i64,
    /// By position in `vars`: the symbols that could go there and are short of room, each with how many later cells allow it.
    room_left: Vec<Vec<(Value, i64)>>,
}

impl<'a> RegionStates<'a> {
    /// Variables that are not `wanted` stay as they are in `base`. The region's counts must not include them.
    pub fn new(
        region: &'a GoalRegion,
        base: &State,
        wanted: impl Fn(Var) -> bool,
    ) -> Result<Self, Unfinished> {
        let vars: Vec<Var> = (0..region.allowed.len()).filter(|&var| wanted(var)).collect();
        if vars.iter().any(|&var| region.allowed[var].is_empty()) {
            return Err(Unfinished::TooLarge);
        }
        let mut to_come = vec![vec![(0, 0); region.count_ranges.len()]; vars.len() + 1];
        for (position, &var) in vars.iter().enumerate().rev() {
            for (index, count_range) in region.count_ranges.iter().enumerate() {
                let can_add =
                    |amount| region.allowed[var].iter().any(|&value| count_range.adds(var, value) == amount);
                let (least, most) = to_come[position + 1][index];
                to_come[position][index] = (least + i64::from(!can_add(0)), most + i64::from(can_add(1)));
            }
        }
        Ok(Self {
            region,
            vars,
            state: base.clone(),
            counts_so_far: vec![0; region.count_ranges.len()],
            to_come,
            cells: 0,
            missing: Vec::new(),
            missing_in_all: 0,
            room_left: Vec::new(),
        })
    }

    /// Keeps only the states with these `counts` of symbols in their first `cells` variables, which must all be
    /// wanted. The region's own counts could say the same, but each step would then cost as much as there are
    /// symbols.
    pub fn with_counts(self, cells: usize, counts: &[Option<usize>]) -> Self {
        let missing: Vec<_> = counts.iter().map(|count| count.map(|count| count as i64)).collect();
        let mut room = vec![0; missing.len()];
        let mut room_left = vec![Vec::new(); cells];
        for cell in (0..cells).rev() {
            for &symbol in &self.region.allowed[cell] {
                let room = &mut room[symbol as usize];
                if missing[symbol as usize] > Some(*room) {
                    room_left[cell].push((symbol, *room));
                }
                *room += 1;
            }
        }
        Self { cells, missing_in_all: missing.iter().flatten().sum(), missing, room_left, ..self }
    }

    /// Visits the states in lexicographic order. Boards that are generated from a seed depend on that order.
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
                if let Some(&value) = self.region.allowed[var].get(tried) {
                    step_limit.spend(self.counts_so_far.len())?;
                    tried += 1;
                    if self.try_fill(trail.len(), value) {
                        trail.push(tried);
                        tried = 0;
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
        let has_room = |&(symbol, room): &(Value, i64)| self.missing[symbol as usize] <= Some(room);
        let fits = self.room_left.get(position).is_none_or(|symbols| symbols.iter().all(has_room))
            && self.can_finish(position + 1);
        if !fits {
            self.count(var, -1);
        }
        fits
    }

    /// Adds a variable's value to the counts, or takes it off them.
    fn count(&mut self, var: Var, sign: i64) {
        let value = self.state.values[var];
        for (count_range, counts_so_far) in self.region.count_ranges.iter().zip(&mut self.counts_so_far) {
            *counts_so_far += sign * count_range.adds(var, value);
        }
        if var < self.cells
            && let Some(missing) = &mut self.missing[value as usize]
        {
            *missing -= sign;
            self.missing_in_all -= sign;
        }
    }

    fn can_finish(&self, filled: usize) -> bool {
        let mut count_ranges = izip!(&self.region.count_ranges, &self.counts_so_far, &self.to_come[filled]);
        self.missing_in_all <= self.cells.saturating_sub(filled) as i64
            && count_ranges.all(|(count_range, counts_so_far, (least, most))| {
                counts_so_far + least <= *count_range.range.end()
                    && counts_so_far + most >= *count_range.range.start()
            })
    }
}
