//! The symbols of which there are always just as many, and the bound that puts on the number of states.

use itertools::Itertools;

use crate::engine::task::views::Relaxed;
use crate::language::model::{Source, Value, Var};

/// For each symbol, how many cells hold it, if no move can change that.
pub fn fixed_counts(relaxed: &Relaxed) -> Vec<Option<usize>> {
    let model = &relaxed.model;
    let mut counts = vec![0; model.symbols.count()];
    model.start.values[..model.cell_count()].iter().for_each(|&symbol| counts[symbol as usize] += 1);
    let mut counts: Vec<Option<usize>> = counts.into_iter().map(Some).collect();

    for the_move in model.moves.iter() {
        // Whatever is added, a known symbol or a cell's contents, must be taken away as well.
        let mut symbols = Vec::<(Value, i64)>::new();
        let mut contents = Vec::<(Var, i64)>::new();
        for write in the_move.writes.iter().filter(|write| write.var < model.cell_count()) {
            match &write.source {
                Source::Constant(symbol) => symbols.push((*symbol, 1)),
                Source::Copy(cell) => contents.push((*cell, 1)),
                Source::Cycle(cycle) => {
                    cycle.iter().for_each(|&symbol| counts[symbol as usize] = None);
                    continue;
                }
                Source::Compute(_) => {}
            }
            match the_move.needs(write.var) {
                Some(symbol) => symbols.push((symbol, -1)),
                None => contents.push((write.var, -1)),
            }
        }
        let unknown = unbalanced(contents).into_iter().flat_map(|cell| relaxed.allowed(the_move, cell));
        unknown.chain(unbalanced(symbols)).for_each(|symbol| counts[symbol as usize] = None);
    }
    counts
}

fn unbalanced<T: Copy + Ord>(mut changes: Vec<(T, i64)>) -> Vec<T> {
    changes.sort_unstable();
    let by_item = changes.chunk_by(|first, second| first.0 == second.0);
    by_item
        .filter(|changes| changes.iter().map(|change| change.1).sum::<i64>() != 0)
        .map(|changes| changes[0].0)
        .collect()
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
    let product = |domains: &[crate::engine::task::domains::Domain]| {
        domains.iter().map(|domain| domain.size() as f64).product::<f64>()
    };
    let live = (0..cells.len())
        .filter(|&cell| cells[cell].size() > 1)
        .map(|cell| relaxed.model.start.values[cell])
        .counts();
    let arrangements = match counts.iter().all(Option::is_some) {
        true => placements(live.values().sum(), live.values().copied()),
        false => f64::INFINITY,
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
