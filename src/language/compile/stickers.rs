//! Starts of twisty puzzles whose stickers make no real piece.
//!
//! Where every move only permutes cells, those that the same moves touch may travel together as a piece. If a piece of
//! the start looks like no piece of the goal, wherever it is taken, then the stickers were mistyped or are in another
//! order. "Unsolvable" would be true, and would hide that.

use foldhash::HashSet;
use itertools::Itertools;

use super::errors::BoardError;
use crate::language::checkpoint;
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::{Condition, Model, Source, Value, Var};

/// Larger puzzles, and pieces that can lie in more ways, are not looked at.
const MAX_MOVES: usize = 1000;
const MAX_CELLS: usize = 1000;
const MAX_PLACEMENTS: usize = 200;

/// For each cell, where a move takes its symbol.
type Permutation = Vec<Var>;

/// A piece's cells at the start, and then each other way in which moves can lay them.
type Placements = Vec<Vec<Var>>;

pub fn check_stickers(model: &Model) -> Result<(), Problem> {
    let Some(goal) = whole_goal(model) else { return Ok(()) };
    let Some(pieces) = permutations(model).and_then(|moves| pieces(&moves, goal.len())) else {
        return Ok(());
    };
    let start = &model.start.values;
    let spelled =
        |cells: &[Var], state: &[Value]| cells.iter().map(|&cell| model.symbols.name(state[cell])).join(" ");
    let placed = |cells: &[Var]| {
        let points = cells.iter().map(|&cell| model.board.point(cell)).map(|(x, y)| format!("({x}, {y})"));
        points.format(" ").to_string()
    };
    let stickers = |cells: &[Var]| format!("`{}` at {}", spelled(cells, start), placed(cells));
    let is_nowhere = |piece: &&Placements, here: &[Value], there: &[Value]| {
        !piece.iter().any(|cells| piece[0].iter().zip(cells).all(|(&from, &to)| here[from] == there[to]))
    };
    let unreal = pieces.iter().filter(|piece| is_nowhere(piece, start, &goal)).collect_vec();
    let error = if let Some(fixed) = unreal.iter().find(|piece| piece.len() == 1) {
        BoardError::FixedStickersDiffer { stickers: stickers(&fixed[0]), wanted: spelled(&fixed[0], &goal) }
    } else if !unreal.is_empty() {
        BoardError::ImpossiblePieces { pieces: unreal.iter().map(|piece| stickers(&piece[0])).collect() }
    } else if let Some(missing) = pieces.iter().find(|piece| is_nowhere(piece, &goal, start)) {
        BoardError::MissingPiece { piece: spelled(&missing[0], &goal) }
    } else {
        return Ok(());
    };
    Err(error.without_span())
}

/// The only goal, if it names the symbol of every cell.
fn whole_goal(model: &Model) -> Option<Vec<Value>> {
    let [goal] = &model.goals[..] else { return None };
    if goal.tests.len() != model.cell_count()
        || !model.number_variables().is_empty()
        || model.cell_count() > MAX_CELLS
    {
        return None;
    }
    goal.tests.iter().map(|test| test.values.single()).collect()
}

fn permutations(model: &Model) -> Option<Vec<Permutation>> {
    if model.has_follow_ups() || !model.number_variables().is_empty() || model.moves.len() > MAX_MOVES {
        return None;
    }
    let mut permutations = Vec::new();
    for the_move in model.moves.iter() {
        if !the_move.tests.is_empty() || the_move.guard != Condition::TRUE {
            return None;
        }
        let mut goes_to: Permutation = (0..model.cell_count()).collect();
        for write in &the_move.writes {
            let Source::Copy(from) = write.source else { return None };
            goes_to[from] = write.var;
        }
        if !goes_to.iter().all_unique() {
            return None;
        }
        permutations.push(goes_to);
    }
    Some(permutations)
}

/// `None` unless the cells that the same moves touch always stay together, and several such groups trade places.
fn pieces(moves: &[Permutation], cell_count: usize) -> Option<Vec<Placements>> {
    let moved_by = |&cell: &Var| moves.iter().map(|goes_to| goes_to[cell] != cell).collect_vec();
    let groups = (0..cell_count).into_group_map_by(moved_by).into_values().sorted_unstable().collect_vec();
    let mut pieces = Vec::new();
    let mut has_travelling_piece = false;
    for group in &groups {
        let mut placements = vec![group.clone()];
        let mut seen: HashSet<Vec<Var>> = placements.iter().cloned().collect();
        let mut next = 0;
        while let Some(cells) = placements.get(next).cloned() {
            checkpoint::spend(moves.len() * cells.len());
            let in_order = cells.iter().copied().sorted_unstable().collect_vec();
            if placements.len() > MAX_PLACEMENTS || groups.binary_search(&in_order).is_err() {
                return None;
            }
            has_travelling_piece |= group.len() > 1 && in_order != *group;
            let images = moves.iter().map(|goes_to| cells.iter().map(|&cell| goes_to[cell]).collect_vec());
            for image in images {
                let is_new = seen.insert(image.clone());
                if is_new {
                    placements.push(image);
                }
            }
            next += 1;
        }
        pieces.push(placements);
    }
    has_travelling_piece.then_some(pieces)
}
