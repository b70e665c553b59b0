//! Infers pieces of several cells from the moves, and finds starts that hold only part of a piece.
//!
//! Such a part can never move, so it would silently act as a wall.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::errors::BoardError;
use crate::language::checkpoint;
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::{Condition, Expr, Model, Move, Point, Source, State, Term, Value, Var};

/// Each cell's symbol and its offset from the first cell, in reading order.
pub type Outline = Vec<(Point, Value)>;

/// A note on the first cell of the start that belongs to no whole piece.
pub fn broken_piece(model: &Model) -> Option<String> {
    broken_cell(model).map(|cell| format!("The {cell}."))
}

/// A broken piece cannot move, and so would be taken for a wall. That is refused unless the puzzle's own board has one.
pub fn check_whole_pieces(model: &Model, own_are_whole: impl FnOnce() -> bool) -> Result<(), Problem> {
    match broken_cell(model) {
        Some(cell) if own_are_whole() => Err(BoardError::BrokenPiece { cell }.without_span()),
        _ => Ok(()),
    }
}

fn broken_cell(model: &Model) -> Option<String> {
    // Rules that are made for the start take its pieces as they are.
    let blank = model.symbols.blank().filter(|_| !model.is_tailored)?;
    let cell = stray_part(model, blank).or_else(|| misshapen_run(model, blank))?;
    let (name, (x, y)) = (model.symbols.name(model.start.values[cell]), model.board.point(cell));
    Some(format!("`{name}` at ({x}, {y}) is not part of a whole piece, as the rules draw them"))
}

/// Where the moves only carry runs of one symbol along their length, the cells that the symbol could ever cover.
pub fn track_of(model: &Model, symbol: Value) -> Option<Vec<bool>> {
    let blank = model.symbols.blank().filter(|&blank| blank != symbol)?;
    let writes_symbol =
        |each: &Move| model.cell_writes(each).any(|write| write.source == Source::Constant(symbol));
    let is_plain = |each: &Move| {
        carries_run(each, blank)
            && !writes_symbol(each)
            && !each.writes.iter().any(|write| matches!(write.source, Source::Cycle(_)))
    };
    if model.moves.is_empty()
        || model.moves.is_lifted()
        || model.has_follow_ups()
        || !model.moves.iter().all(is_plain)
    {
        return None;
    }
    let mut track = model.start.values[..model.cell_count()].iter().map(|&held| held == symbol).collect_vec();
    let mut has_grown = true;
    while has_grown {
        has_grown = false;
        for the_move in model.moves.iter() {
            checkpoint::spend(the_move.writes.len());
            for write in &the_move.writes {
                if let Source::Copy(from) = write.source
                    && track[from]
                    && !track[write.var]
                    && the_move.cells_like(from).iter().all(|&cell| track[cell])
                {
                    track[write.var] = true;
                    has_grown = true;
                }
            }
        }
    }
    Some(track)
}

/// For pieces that the rules spell out, such as `<>_ -> _<>`.
fn stray_part(model: &Model, blank: Value) -> Option<Var> {
    let pieces = spelled_pieces(model, blank);
    let mut is_covered = vec![false; model.cell_count()];
    for first in 0..model.cell_count() {
        let Some(piece) = pieces.get(&model.start.values[first]).filter(|_| !is_covered[first]) else {
            continue;
        };
        let (x, y) = model.board.point(first);
        for &((dx, dy), symbol) in piece {
            match model.board.cell_at((x + dx, y + dy)) {
                Some(cell) if model.start.values[cell] == symbol && !is_covered[cell] => {
                    is_covered[cell] = true
                }
                _ => return Some(first),
            }
        }
    }
    None
}

/// For each symbol that moves only ever carry within one rigid piece, that piece.
pub fn spelled_pieces(model: &Model, blank: Value) -> HashMap<Value, Outline> {
    // A move that carries a piece tests each of its cells.
    if model.typical_rewrites().all(|the_move| the_move.tests.len() < 2) {
        return HashMap::default();
    }
    let mut pieces: HashMap<Value, Option<Outline>> = HashMap::default();
    for the_move in model.typical_rewrites() {
        checkpoint::spend(the_move.tests.len() + the_move.writes.len());
        let mut written = Vec::new();
        for write in model.cell_writes(the_move) {
            match write.source {
                Source::Constant(symbol) => written.push((write.var, symbol)),
                Source::Copy(_) | Source::Cycle(_) => return HashMap::default(),
                Source::Compute(_) => {}
            }
        }
        let of_cells = the_move.tests.iter().filter(|test| model.is_cell(test.var));
        let needed = of_cells.filter_map(|test| Some((test.var, test.values.single()?)));
        let kept = needed.clone().filter(|(var, _)| the_move.write_to(*var).is_none());
        let before = outline_of(model, needed, blank);
        let after = outline_of(model, written.into_iter().merge(kept), blank);
        let is_rigid = before == after && before.len() > 1;
        for &(_, symbol) in before.iter().chain(&after) {
            let known = pieces.entry(symbol).or_insert_with(|| is_rigid.then(|| before.clone()));
            if !is_rigid || known.as_ref() != Some(&before) {
                *known = None;
            }
        }
    }
    let is_sole = |piece: &Outline| piece.iter().all(|(_, symbol)| pieces[symbol].is_some());
    pieces.iter().filter_map(|(&symbol, piece)| Some((symbol, piece.clone().filter(is_sole)?))).collect()
}

pub fn outline_of(model: &Model, cells: impl Iterator<Item = (Var, Value)>, blank: Value) -> Outline {
    let mut origin = None;
    let offset = |(cell, symbol)| {
        let (x, y) = model.board.point(cell);
        let (left, top) = *origin.get_or_insert((x, y));
        ((x - left, y - top), symbol)
    };
    cells.filter(|&(_, symbol)| symbol != blank).map(offset).collect()
}

/// For rules that carry only runs of one symbol, such as `?c{n} _ -> _ ?c{n}`: a symbol that could not
/// move even with the board to itself, and that no rule names as a wall.
fn misshapen_run(model: &Model, blank: Value) -> Option<Var> {
    /// Each symbol costs a pass over the moves.
    const MAX_WORK: usize = 1_000_000;
    let cells = &model.start.values[..model.cell_count()];
    if model.moves.is_empty()
        || model.has_follow_ups()
        || model.moves.is_lifted()
        || !model.counters.is_empty()
        || !model.moves.iter().all(|each| carries_run(each, blank))
        || model.symbols.count() * (model.moves.len() + cells.len()) > MAX_WORK
    {
        return None;
    }
    let mut walls: HashSet<Value> = [blank].into_iter().chain(model.symbols.find("#")).collect();
    for the_move in model.moves.iter() {
        the_move.guard.map_exprs(&mut |side| {
            if let Expr::Constant(Term::Symbol(symbol)) = side {
                walls.insert(*symbol);
            }
            side.clone()
        });
    }
    let is_stuck = |&symbol: &Value| {
        let alone =
            State { values: cells.iter().map(|&held| if held == symbol { held } else { blank }).collect() };
        model.successors(&alone).is_ok_and(|successors| successors.is_empty())
    };
    let stuck = cells.iter().copied().unique().filter(|symbol| !walls.contains(symbol)).find(is_stuck)?;
    cells.iter().position(|&held| held == stuck)
}

fn carries_run(the_move: &Move, blank: Value) -> bool {
    let first = match &the_move.guard {
        Condition::All(parts) => &parts[0],
        only => only,
    };
    matches!(first, Condition::Same(..))
        && the_move.tests.iter().all(|test| test.values.single() == Some(blank))
        && the_move.writes.iter().any(|write| matches!(write.source, Source::Copy(_)))
}
