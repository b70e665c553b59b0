//! Counting covers up to the symmetries of the board.
//!
//! Suppose that every symmetry maps the options of one item onto each other, as it does the placements of one piece.
//! Then each cover is an image of one whose option for that item is the least of its own images, so the item's other
//! options can be forbidden. For pentominoes that leaves a quarter of the search.

use foldhash::HashMap;
use itertools::Itertools;

use super::algorithm_x::PartialCover;
use super::recognise::Cover;
use crate::engine::analysis::symmetry::Symmetry;
use crate::language::checkpoint;
use crate::language::model::{Value, Var};

/// Forbids the options that symmetry makes needless, and says whether it did. `group` is a whole group less its
/// identity, and keeps the start.
pub fn break_symmetry(cover: &Cover, group: &[&Symmetry], root: &mut PartialCover) -> bool {
    let by_writes: HashMap<&[(Var, Value)], usize> =
        cover.fillings.iter().enumerate().map(|(option, filling)| (&filling.writes[..], option)).collect();
    if group.is_empty() || by_writes.len() < cover.fillings.len() {
        return false;
    }
    let image = |symmetry: &Symmetry, option: usize| {
        checkpoint::spend(cover.fillings[option].writes.len());
        let moved = |&(var, value): &(Var, Value)| (symmetry.cells.get(var).copied().unwrap_or(var), value);
        let writes = cover.fillings[option].writes.iter().map(moved).sorted_unstable().collect_vec();
        by_writes.get(&writes[..]).copied()
    };
    // Of an item's options, those that have a lower image. `None` if some image is not among them.
    let needless = |options: &Vec<usize>| {
        let mut needless = Vec::new();
        for (&option, symmetry) in options.iter().cartesian_product(group) {
            let image = image(symmetry, option).filter(|image| options.binary_search(image).is_ok())?;
            if image < option && needless.last() != Some(&option) {
                needless.push(option);
            }
        }
        Some(needless).filter(|needless| !needless.is_empty())
    };
    let items = cover.problem.items().sorted_by_cached_key(Vec::len);
    let Some(needless) = items.into_iter().find_map(|options| needless(&options)) else { return false };
    needless.into_iter().for_each(|option| root.forbid(option, &cover.problem));
    true
}
