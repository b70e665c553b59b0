//! The symbols of which there are always just as many, and the bound that this puts on the number of states.

use itertools::Itertools;

use super::flow::Flow;
use crate::engine::task::domains::Domain;
use crate::engine::task::views::Relaxed;
use crate::language::model::{Model, Move, Source, Value};

/// For each symbol, how many cells hold it, if no move can change that.
pub fn fixed_counts(relaxed: &Relaxed) -> Vec<Option<usize>> {
    ConservedCounts::find(relaxed).of_start(&relaxed.model)
}

/// For each symbol, whether no move can change how many cells hold it.
pub struct ConservedCounts(Vec<bool>);

impl ConservedCounts {
    pub fn of_start(&self, model: &Model) -> Vec<Option<usize>> {
        let mut counts: Vec<Option<usize>> =
            self.0.iter().map(|is_conserved| is_conserved.then_some(0)).collect();
        for &symbol in &model.start.values[model.cells()] {
            if let Some(count) = &mut counts[symbol as usize] {
                *count += 1;
            }
        }
        counts
    }

    pub fn find(relaxed: &Relaxed) -> Self {
        let model = &relaxed.model;
        let mut is_conserved = vec![true; model.symbols.count()];

        for the_move in model.moves.iter() {
            let flow = Flow::of(model, the_move);
            let removed_or_copied =
                flow.removed.iter().copied().chain(flow.duplicated.iter().map(|copy| copy.from));
            let changed = removed_or_copied
                .flat_map(|cell| relaxed.allowed(the_move, cell))
                .chain(flow.created.iter().map(|&(_, symbol)| symbol))
                .chain(flow.cycles.iter().copied().flatten().copied());
            for symbol in changed {
                is_conserved[symbol as usize] = false;
            }
        }
        Self(is_conserved)
    }
}

/// The symbol that plays the blank: one that every move needs which carries an unknown token, as the hole of a
/// sliding-tile puzzle is needed, or else `_`.
pub fn background(relaxed: &Relaxed) -> Option<Value> {
    let model = &relaxed.model;
    let copies =
        |the_move: &&Move| the_move.writes.iter().any(|write| matches!(write.source, Source::Copy(_)));
    let needs = |the_move: &Move, symbol| {
        the_move.tests.iter().any(|test| model.is_cell(test.var) && test.values.single() == Some(symbol))
    };
    let carriers = model.moves.iter().filter(copies);
    let mut candidates =
        carriers.clone().take(1).flat_map(|the_move| &the_move.tests).filter_map(|test| test.values.single());
    let hole = candidates.find(|&symbol| carriers.clone().all(|the_move| needs(the_move, symbol)));
    hole.or(model.symbols.blank())
}

/// The ways to give `groups` of equal symbols their places among `cells` cells.
pub fn placements(cells: usize, groups: impl Iterator<Item = usize>) -> f64 {
    let mut groups = groups.sorted_unstable().collect_vec();
    // A group that takes all the cells that are left has one way, but the product would overflow on the way there.
    if groups.iter().sum::<usize>() == cells {
        groups.pop();
    }
    let within_groups = groups.into_iter().flat_map(|size| 1..=size);
    within_groups.zip((1..=cells).rev()).map(|(nth, free)| free as f64 / nth as f64).product()
}

/// No more states than this can be reached.
pub fn most_states(relaxed: &Relaxed, counts: &[Option<usize>]) -> f64 {
    let (cells, counters) = relaxed.domains.split_at(relaxed.model.cell_count());
    let product = |domains: &[Domain]| domains.iter().map(|domain| domain.size() as f64).product::<f64>();
    let live = (0..cells.len())
        .filter(|&cell| cells[cell].size() > 1)
        .map(|cell| relaxed.model.start.values[cell])
        .counts();
    let arrangements = if counts.iter().all(Option::is_some) {
        placements(live.values().sum(), live.values().copied())
    } else {
        f64::INFINITY
    };
    product(cells).min(arrangements) * product(counters)
}

#[cfg(test)]
mod tests {
    #[test]
    fn one_token_on_a_large_board_has_a_place_for_each_cell() {
        assert_eq!(super::placements(4000, [3999, 1].into_iter()), 4000.0);
        assert_eq!(super::placements(5, [2, 2].into_iter()), 30.0);
    }
}
