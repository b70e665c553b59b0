//! Encoding the cells that a measure looks at, and the measures that are conditions.
//!
//! Each cell that may be among some places gets a literal that says that it is. The measures are then conditions on those
//! literals and on what the cells hold.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Encoder;
use super::numbers::Sum;
use crate::engine::experts::sat::formula::{FALSE, Literal, Literals, TRUE};
use crate::language::model::{Condition, Filter, Measure, Places, Quantity, Region, Value, ValueSet, Var};

impl Encoder<'_> {
    /// The filter with symbols in the place of the cells that it compares with, if those are known.
    pub(super) fn resolved(&self, filter: &Filter) -> Filter {
        filter.symbols_given(&|cell| self.known_value(cell)).map_or_else(|| filter.clone(), Filter::of)
    }

    /// The literal that says that the filter takes the cell.
    pub(super) fn takes(&mut self, filter: &Filter, cell: Var) -> Literal {
        let mut takes = self.holds(cell, &filter.symbols);
        for &other in &filter.like {
            let is_same = self.literal(&Condition::Same(cell.min(other), cell.max(other)));
            takes = self.formula.or([takes, is_same]);
        }
        self.formula.simplified(takes.is(!filter.inverted))
    }

    /// The cells that may be among the places, ascending, each with the literal that says that it is.
    fn places(&mut self, places: &Places) -> Vec<(Var, Literal)> {
        let mut all = places.fixed.iter().map(|&cell| (cell, TRUE)).collect_vec();
        for region in places.varying.iter() {
            self.add_region(region, &mut all);
        }
        all.sort_unstable();
        let union = |alike: &[(Var, Literal)]| (alike[0].0, self.formula.or(alike.iter().map(|it| it.1)));
        all.chunk_by(|a, b| a.0 == b.0).map(union).filter(|&(_, literal)| literal != FALSE).collect()
    }

    fn add_region(&mut self, region: &Region, places: &mut Vec<(Var, Literal)>) {
        match region {
            Region::Ray { cells, until } => {
                let until = self.resolved(until);
                let mut is_open = TRUE;
                for &cell in cells {
                    let ends_here = self.takes(&until, cell);
                    is_open = self.formula.and([is_open, !ends_here]);
                    if is_open == FALSE {
                        break;
                    }
                    places.push((cell, is_open));
                }
            }
            Region::Group { origin, members, adjacency } => {
                places.extend(self.group(*origin, members, adjacency, None));
            }
            &Region::Marked { first, cell_count, like } => {
                let lies = ValueSet::one(1);
                let is_wanted = like.map_or(TRUE, |like| self.holds(first + like, &lies));
                for cell in 0..cell_count {
                    let is_marked = self.holds(first + cell, &lies);
                    let both = self.formula.and([is_marked, is_wanted]);
                    let neither = self.formula.and([!is_marked, !is_wanted]);
                    places.push((cell, self.formula.or([both, neither])));
                }
            }
        }
    }

    /// The cells that may be among a measure's places and pass its filter, each with the literal that says so.
    pub(super) fn taken_cells(&mut self, measure: &Measure) -> Vec<(Var, Literal)> {
        let filter = self.resolved(&measure.filter);
        if let Some(cells) = self.few_cells_in_group(&measure.places, &filter) {
            return cells;
        }
        let mut cells = self.places(&measure.places);
        for (cell, literal) in &mut cells {
            let takes = self.takes(&filter, *cell);
            *literal = self.formula.and([*literal, takes]);
        }
        cells.retain(|&(_, literal)| literal != FALSE);
        cells
    }

    /// Requires a measure that is 1 or 0 to be true or false. `None` if there is no encoding for that.
    pub(super) fn require_measure(&mut self, measure: &Measure, truth: bool) -> Option<()> {
        match &measure.quantity {
            Quantity::Count => unreachable!("a count is a sum"),
            Quantity::Includes(cell) => {
                let places = self.places(&measure.places);
                let is_included = places.iter().find(|place| place.0 == *cell).map_or(FALSE, |place| place.1);
                self.clause([is_included.is(truth)]);
            }
            Quantity::Distinct => self.require_distinct(measure, truth)?,
            Quantity::Connected(adjacency) if truth => {
                let members = self.taken_cells(measure);
                self.require_connected(&members, adjacency);
            }
            Quantity::Connected(_) => return None,
            Quantity::Runs(lengths) => {
                let places = self.places(&measure.places);
                // Cells that are left out from the end on cannot join two runs, so they count as gaps.
                let is_one_ray = measure.places.fixed.is_empty()
                    && matches!(measure.places.varying[..], [Region::Ray { .. }]);
                if !is_one_ray && places.iter().any(|place| place.1 != TRUE) {
                    return None;
                }
                let filter = self.resolved(&measure.filter);
                let mut cells = Vec::new();
                for &(cell, is_included) in &places {
                    let takes = self.takes(&filter, cell);
                    cells.push(self.formula.and([is_included, takes]));
                }
                self.require_runs(&cells, lengths, truth);
                if truth && measure.places.varying.is_empty() {
                    self.note_run_total(measure, lengths);
                }
            }
        }
        Some(())
    }

    fn require_distinct(&mut self, measure: &Measure, truth: bool) -> Option<()> {
        let filter = self.resolved(&measure.filter);
        let mut holders: BTreeMap<Value, Sum> = BTreeMap::new();
        for (cell, is_included) in self.places(&measure.places) {
            let takes = if filter.like.is_empty() { TRUE } else { self.takes(&filter, cell) };
            for (symbol, holds) in self.values(cell) {
                if !filter.like.is_empty() || filter.symbols.contains(symbol) {
                    let counts = self.formula.and([is_included, takes, holds]);
                    holders.entry(symbol).or_default().add_literal(counts, 1);
                }
            }
        }
        let mut repeats = Literals::new();
        for count in holders.values() {
            if truth {
                self.require_at_most(count, 1)?;
            } else {
                let is_repeated = self.formula.variable();
                self.unless(!is_repeated, |encoder| encoder.require_at_most(&count.negated(), -2))?;
                repeats.push(is_repeated);
            }
        }
        if !truth {
            self.clause(repeats);
        }
        Some(())
    }
}
