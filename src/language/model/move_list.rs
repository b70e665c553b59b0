//! A list of moves, which on a large board is *lifted*: kept as a few schemas, and ground only on demand.
//!
//! Either kind reads as a slice of moves. Indexing a lifted list grounds that one move, and anything else that a slice
//! can do grounds them all. So code that runs for every puzzle uses the methods here, which ground nothing.

use std::ops::{Deref, Index, Range};
use std::sync::{Arc, OnceLock};

use itertools::Either;

use super::{Board, Move, MoveId, Placement, Schema, State, Symbols, Var};
use crate::language::checkpoint;

/// The moves that were ground one by one are kept in pages of this many, which are made on first use.
const PAGE: usize = 32;

/// Cheap to clone.
#[derive(Clone, Debug)]
pub struct Moves(Arc<Storage>);

#[derive(Debug)]
struct Storage {
    ground: OnceLock<Vec<Move>>,
    lifted: Option<Lifted>,
}

#[derive(Debug)]
struct Lifted {
    board: Arc<Board>,
    symbols: Arc<Symbols>,
    /// Each with the numbers of its moves.
    schemas: Vec<(Schema, Range<MoveId>)>,
    pages: Vec<OnceLock<Box<Page>>>,
}

type Page = [OnceLock<Box<Move>>; PAGE];

/// A move without the cost of grounding it: its number, its prototype and its placement.
#[derive(Clone, Copy)]
pub struct PlacedMove<'a> {
    pub id: MoveId,
    pub prototype: &'a Move,
    pub placement: Placement,
}

impl PlacedMove<'_> {
    /// Whether the state passes its tests.
    pub fn matches(&self, state: &State) -> bool {
        checkpoint::spend(1 + self.prototype.tests.len());
        self.prototype
            .tests
            .iter()
            .all(|test| test.values.contains(state.values[test.var + self.placement.offset]))
    }
}

impl Moves {
    /// The board must be a rectangle without gaps.
    pub fn lifted(schemas: Vec<Schema>, board: &Arc<Board>, symbols: &Arc<Symbols>) -> Self {
        let mut count = 0_usize;
        let mut numbered = Vec::new();
        for schema in schemas {
            let ids = count..count + schema.move_count();
            count = ids.end;
            numbered.push((schema, ids));
        }
        let pages = (0..count.div_ceil(PAGE)).map(|_| OnceLock::new()).collect();
        let lifted = Lifted { board: board.clone(), symbols: symbols.clone(), schemas: numbered, pages };
        Self(Arc::new(Storage { ground: OnceLock::new(), lifted: Some(lifted) }))
    }

    pub fn is_lifted(&self) -> bool {
        self.0.lifted.is_some()
    }

    /// Whether the two are clones of one list.
    pub fn is_same_as(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub fn len(&self) -> usize {
        match &self.0.lifted {
            Some(lifted) => lifted.schemas.last().map_or(0, |(_, ids)| ids.end),
            None => self.deref().len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Each schema with the numbers of its moves. There are none unless the list is lifted.
    pub fn schemas(&self) -> &[(Schema, Range<MoveId>)] {
        self.0.lifted.as_ref().map_or(&[], |lifted| &lifted.schemas)
    }

    /// The moves, but just one for each schema, with how many it stands for. They serve for what is the same at every
    /// place: the rule, the direction, the stages, and the symbols that are needed and written.
    pub fn prototypes(&self) -> impl Iterator<Item = (&Move, usize)> + Clone {
        match &self.0.lifted {
            Some(lifted) => {
                Either::Left(lifted.schemas.iter().map(|(schema, ids)| (&schema.prototype, ids.len())))
            }
            None => Either::Right(self.iter().map(|the_move| (the_move, 1))),
        }
    }

    pub fn placed(&self, id: MoveId) -> PlacedMove<'_> {
        let Some(lifted) = &self.0.lifted else {
            return PlacedMove { id, prototype: &self[id], placement: Placement::default() };
        };
        let (schema, ids) = &lifted.schemas[lifted.schemas.partition_point(|(_, ids)| ids.end <= id)];
        PlacedMove {
            id,
            prototype: &schema.prototype,
            placement: schema.placement(&lifted.board, id - ids.start),
        }
    }

    /// The moves whose tests the state passes, in order. It tries each in turn.
    pub fn matching<'a>(&'a self, state: &State) -> impl Iterator<Item = PlacedMove<'a>> {
        (0..self.len()).map(|id| self.placed(id)).filter(|placed| placed.matches(state))
    }

    /// The moves of a lifted list that test a variable, and perhaps a few that do not.
    pub fn lifted_testers(&self, var: Var) -> Vec<MoveId> {
        let Some(lifted) = &self.0.lifted else { return Vec::new() };
        let mut testers = Vec::new();
        for (schema, ids) in &lifted.schemas {
            let offsets = schema.prototype.tests.iter().filter_map(|test| var.checked_sub(test.var));
            let found = offsets.filter_map(|offset| schema.at_offset(&lifted.board, offset));
            testers.extend(found.map(|(nth, _)| ids.start + nth));
        }
        testers
    }

    fn instance(&self, id: MoveId) -> Move {
        let PlacedMove { prototype, placement, .. } = self.placed(id);
        checkpoint::spend(16 + prototype.tests.len());
        placement.instance(prototype, &self.0.lifted.as_ref().expect("a ground list has its moves").symbols)
    }

    #[cold]
    fn ground_one(&self, id: MoveId) -> &Move {
        let pages = &self.0.lifted.as_ref().expect("a ground list has its moves").pages;
        pages[id / PAGE].get_or_init(Box::default)[id % PAGE].get_or_init(|| Box::new(self.instance(id)))
    }
}

impl Deref for Moves {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        self.0.ground.get_or_init(|| (0..self.len()).map(|id| self.instance(id)).collect())
    }
}

impl Index<MoveId> for Moves {
    type Output = Move;

    #[inline]
    fn index(&self, id: MoveId) -> &Move {
        match self.0.ground.get() {
            Some(moves) => &moves[id],
            None => self.ground_one(id),
        }
    }
}

impl From<Vec<Move>> for Moves {
    fn from(moves: Vec<Move>) -> Self {
        Self(Arc::new(Storage { ground: moves.into(), lifted: None }))
    }
}

impl Default for Moves {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl FromIterator<Move> for Moves {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Vec::from_iter(moves).into()
    }
}

impl<'a> IntoIterator for &'a Moves {
    type Item = &'a Move;
    type IntoIter = std::slice::Iter<'a, Move>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
