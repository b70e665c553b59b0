//! Lifting: grounds a pattern once for all its places, as a [`Schema`].
//!
//! That is possible if the move at one place is the move at another, shifted. So the board must be a plain rectangle,
//! and the rule must be one pattern that names no edge, and no place that depends on where it lies. It may still read
//! `x` and `y`, maps, marks, counters, and counts of the whole board. Whatever cannot be lifted fails with
//! [`not_liftable`], which nobody sees: the compiler then grounds all the rules in the usual way.

use std::sync::Arc;

use super::expansion::Expansion;
use super::layout::Layout;
use super::site::{Common, Site, not_liftable};
use crate::language::compile::template::Orientation;
use crate::language::error::Problem;
use crate::language::model::{Board, Label, Move, Moves, Point, RELATIVE, Schema, Size, Source, Write};

/// Each new schema is compared with the others of its rule, and each is matched in every state.
const MAX_SCHEMAS: usize = 2000;

/// The moves of all the schemas are numbered, and their numbers must fit in 32 bits.
const MAX_LIFTED_MOVES: usize = 100_000_000;

/// Whether shifting a pattern adds one number to all its cells.
pub fn is_plain_rectangle(board: &Board) -> bool {
    board.shape.is_rectangular() && !board.shape.wraps_x() && board.cell_count() == board.width * board.height
}

/// What some rules, or one step, expand to. Only one of the two lists is used.
#[derive(Default)]
pub struct Expanded {
    pub moves: Vec<Move>,
    /// Each with whether it reads `x` or `y`.
    schemas: Vec<(Schema, bool)>,
}

/// The places of a pattern: the top left one, and how far they go.
pub struct Extent {
    pub first: Point,
    size: Size,
    is_backward: bool,
}

impl Extent {
    /// `None` if the pattern fits nowhere. A rule without a pattern has one place.
    pub fn of(layouts: &[Layout], board: &Board, orientation: Orientation) -> Result<Option<Self>, Problem> {
        let layout = match layouts {
            [] => {
                return Ok(Some(Self {
                    first: (0, 0),
                    size: Size { width: 1, height: 1 },
                    is_backward: false,
                }));
            }
            [layout] if !layout.has_edges() => layout,
            _ => return Err(not_liftable()),
        };
        let (mut least, mut most) = ((0, 0), (0, 0));
        for (offset, ..) in &layout.cells {
            let (x, y) = orientation.apply(board, (0, 0), *offset);
            (least, most) = ((x.min(least.0), y.min(least.1)), (x.max(most.0), y.max(most.1)));
        }
        let width = board.width.saturating_sub((most.0 - least.0) as usize);
        let height = board.height.saturating_sub((most.1 - least.1) as usize);
        let extent = Self {
            first: (-least.0, -least.1),
            size: Size { width, height },
            is_backward: orientation.is_backward(),
        };
        Ok(Some(extent).filter(|_| width * height > 0))
    }
}

impl Expanded {
    /// Adds a schema whose cells are all [`RELATIVE`], unless its rule has that schema already.
    pub fn add_schema(
        &mut self,
        mut expansion: Expansion,
        mut label: Label,
        extent: Extent,
        reads_place: bool,
        common: &Common,
    ) -> Result<(), Problem> {
        let is_counter = |write: &Write| matches!(write.source, Source::Compute(_));
        // A counter that an `all` step writes would have to stay where it is while the cells move.
        if self.schemas.len() == MAX_SCHEMAS || label.written.iter().any(|&var| var < RELATIVE) {
            return Err(not_liftable());
        }
        let in_tests = expansion.tests.iter_mut().map(|test| &mut test.var);
        for var in in_tests.chain(&mut label.matched).chain(&mut label.written) {
            *var -= RELATIVE;
        }
        for write in expansion.writes.iter_mut().filter(|write| !is_counter(write)) {
            write.var -= RELATIVE;
            if let Source::Copy(cell) = &mut write.source {
                *cell -= RELATIVE;
            }
        }
        expansion.writes.sort_by_cached_key(|write| write.var);
        let new = expansion.labelled(label);
        let on_the_board = |the_move: &Move| -> Vec<Write> {
            the_move.writes.iter().filter(|write| !is_counter(write)).cloned().collect()
        };
        let of_rule = self.schemas.iter().filter(|(known, _)| known.prototype.label.rule == new.label.rule);
        for (Schema { prototype: known, size, .. }, known_reads_place) in of_rule {
            if known.tests != new.tests
                || known.stages != new.stages
                || on_the_board(known) != on_the_board(&new)
            {
                continue;
            }
            // The two change the board alike, so at some places or at all they may be one move.
            let is_equal = known.guard == new.guard && known.writes == new.writes && known.cost == new.cost;
            let varies = reads_place || *known_reads_place;
            if is_equal && *size == extent.size && (!varies || known.label.places == new.label.places) {
                return Ok(());
            }
            if is_equal || varies {
                return Err(not_liftable());
            }
        }
        let schema = Schema { prototype: new, size: extent.size, is_backward: extent.is_backward };
        common.lifted_moves.update(|count| count + schema.move_count());
        if common.lifted_moves.get() > MAX_LIFTED_MOVES {
            return Err(not_liftable());
        }
        self.schemas.push((schema, reads_place));
        Ok(())
    }

    pub fn finish(self, site: &Site) -> Moves {
        if !site.is_lifting {
            return self.moves.into();
        }
        let schemas = self.schemas.into_iter().map(|(schema, _)| schema).collect();
        Moves::lifted(
            schemas,
            site.board,
            site.common.frozen_symbols.get_or_init(|| Arc::new(site.symbols.clone())),
        )
    }
}
