//! Tokens with their positions and orientations, as pattern databases and twisty puzzles need them.
//!
//! - A *slot* is a cell, or some cells that always travel together, such as the three stickers of a cube's corner.
//! - An *orbit* is the slots among which tokens can move: a cube has its corners and its edges.
//! - A *pose* is a slot of the orbit, and one of the token's orientations in it, which are its *twists*.
//! - Tokens that look alike are of one *kind*.

use std::collections::BTreeSet;

use foldhash::HashMap;
use indexmap::IndexSet;
use itertools::Itertools;
use smallvec::SmallVec;

use super::generators::{Generators, Permutation};
use crate::engine::task::views::Exact;
use crate::language::model::{Goal, Value, Var, test_on};

/// The slot's position in its orbit, shifted left by the orbit's `twist_bits`, and the twist.
pub type Pose = u16;

/// What a token shows on the cells of its slot.
pub type Stickers = SmallVec<[Value; 3]>;

/// The most poses of all kinds together, times the moves where those are tabulated.
const MAX_WORK: usize = 1 << 22;

/// A slot of several cells is looked up by their symbols, so it may have only so many looks.
const MAX_LOOKS: u64 = 1 << 14;

#[derive(Debug, PartialEq)]
pub struct Tokens {
    pub orbits: Vec<Orbit>,
    pub kinds: Vec<Kind>,
}

#[derive(Debug, PartialEq)]
pub struct Orbit {
    pub slots: Vec<Vec<Var>>,
    pub twist_bits: u32,
}

#[derive(Debug, PartialEq)]
pub struct Kind {
    pub orbit: usize,
    /// Tokens are numbered kind by kind.
    pub tokens: std::ops::Range<usize>,
    pub twists: usize,
    /// By pose. `None` for a pose that the kind cannot take.
    pub looks: Vec<Option<Stickers>>,
    /// Where the moves are generators: by move and by pose, the pose after the move.
    pub moved: Vec<Vec<Pose>>,
}

/// A look in a slot, which is numbered among all slots.
type PlacedToken = (usize, Stickers);

impl Tokens {
    /// Each symbol of which there are always just as many is a kind.
    pub fn of_symbols(exact: &Exact, counts: &[Option<usize>]) -> Option<Self> {
        let cells = exact.changing_variables().filter(|&var| exact.model.is_cell(var)).collect_vec();
        let symbols = cells.iter().map(|&cell| exact.model.start.values[cell]);
        let counted = symbols
            .filter(|&symbol| counts[symbol as usize].is_some())
            .sorted_unstable()
            .dedup_with_count()
            .collect_vec();
        if cells.len() >= Pose::MAX.into() || cells.len().saturating_mul(counted.len()) > MAX_WORK {
            return None;
        }
        let slots = cells.iter().map(|&cell| vec![cell]).collect();
        let mut tokens = Self { orbits: vec![Orbit { slots, twist_bits: 0 }], kinds: Vec::new() };
        for (count, symbol) in counted {
            let look =
                |&cell: &Var| exact.domains[cell].code(symbol).map(|_| Stickers::from_slice(&[symbol]));
            let looks = cells.iter().map(look).collect();
            let first = tokens.len();
            tokens.kinds.push(Kind {
                orbit: 0,
                tokens: first..first + count,
                twists: 1,
                looks,
                moved: Vec::new(),
            });
        }
        Some(tokens)
    }

    /// Each set of cells that travel together holds a piece. Where those are too large, each cell does.
    pub fn of_pieces(exact: &Exact, generators: &Generators) -> Option<Self> {
        let looks = |slot: &Vec<Var>| {
            slot.iter().map(|&cell| exact.domains[cell].size()).fold(1, u64::saturating_mul)
        };
        let blocks =
            Some(generators.blocks()).filter(|blocks| blocks.iter().all(|slot| looks(slot) <= MAX_LOOKS));
        let singles = || generators.moving_cells().map(|cell| vec![cell]).collect();
        Pieces::new(blocks.unwrap_or_else(singles), generators).tokens(&exact.model.start.values)
    }

    pub fn len(&self) -> usize {
        self.kinds.last().map_or(0, |kind| kind.tokens.end)
    }

    pub fn are_single_cells(&self) -> bool {
        self.orbits.iter().flat_map(|orbit| &orbit.slots).all(|cells| cells.len() == 1)
    }

    /// Whether they know where each move takes them.
    pub fn are_pieces(&self) -> bool {
        self.kinds.iter().any(|kind| !kind.moved.is_empty())
    }

    pub fn orbit_of(&self, kind: usize) -> &Orbit {
        &self.orbits[self.kinds[kind].orbit]
    }

    /// The poses that a kind can take, each with its cells and its look.
    pub fn poses(&self, kind: usize) -> impl Iterator<Item = (Pose, &[Var], &Stickers)> {
        let orbit = self.orbit_of(kind);
        let poses = self.kinds[kind].looks.iter().enumerate();
        poses.filter_map(|(pose, look)| {
            Some((pose as Pose, &orbit.slots[pose >> orbit.twist_bits][..], look.as_ref()?))
        })
    }

    /// The poses in which a goal can leave a token of this kind.
    pub fn homes(&self, kind: usize, goal: &Goal) -> Vec<Pose> {
        let where_all = |accepts: &dyn Fn(Var, Value) -> bool| {
            let fits = |(_, cells, look): &(_, &[Var], &Stickers)| {
                cells.iter().zip(*look).all(|(&cell, &symbol)| accepts(cell, symbol))
            };
            self.poses(kind).filter(fits).map(|(pose, ..)| pose).collect_vec()
        };
        let demanded = where_all(&|cell, symbol| {
            test_on(&goal.tests, cell).and_then(|test| test.single()) == Some(symbol)
        });
        // If the goal names a place for every token, none can end under a `?`.
        if demanded.len() == self.kinds[kind].tokens.len() {
            return demanded;
        }
        where_all(&|cell, symbol| test_on(&goal.tests, cell).is_none_or(|test| test.contains(symbol)))
    }
}

struct Pieces<'a> {
    slots: Vec<Vec<Var>>,
    /// For each cell that moves, its slot and its position in it.
    places: HashMap<Var, (usize, usize)>,
    generators: &'a Generators,
}

impl<'a> Pieces<'a> {
    fn new(slots: Vec<Vec<Var>>, generators: &'a Generators) -> Self {
        let mut places = HashMap::default();
        for (slot, cells) in slots.iter().enumerate() {
            places.extend(cells.iter().enumerate().map(|(position, &cell)| (cell, (slot, position))));
        }
        Self { slots, places, generators }
    }

    fn after(&self, (slot, look): &PlacedToken, permutation: &Permutation) -> PlacedToken {
        let mut moved = (*slot, look.clone());
        for (cell, &symbol) in self.slots[*slot].iter().zip(look) {
            let (slot, position) = self.places[&permutation.goes_to[*cell]];
            moved.0 = slot;
            moved.1[position] = symbol;
        }
        moved
    }

    /// All that moves can make of a placed, ascending.
    fn orbit(&self, placed: PlacedToken, work_left: &mut usize) -> Option<Vec<PlacedToken>> {
        let mut orbit = IndexSet::from([placed]);
        for next in 0.. {
            let Some(placed) = orbit.get_index(next).cloned() else { break };
            *work_left = work_left.checked_sub(self.generators.moves.len())?;
            orbit.extend(self.generators.moves.iter().map(|permutation| self.after(&placed, permutation)));
        }
        Some(orbit.into_iter().sorted_unstable().collect())
    }

    /// Families and kinds come in an order that does not depend on how the start is scrambled.
    fn tokens(&self, start: &[Value]) -> Option<Tokens> {
        let mut work_left = MAX_WORK / 16;
        let mut orbits: Vec<(Vec<PlacedToken>, usize)> = Vec::new();
        for (slot, cells) in self.slots.iter().enumerate() {
            let placed = (slot, cells.iter().map(|&cell| start[cell]).collect());
            match orbits.iter_mut().find(|(orbit, _)| orbit.binary_search(&placed).is_ok()) {
                Some((_, count)) => *count += 1,
                None => orbits.push((self.orbit(placed, &mut work_left)?, 1)),
            }
        }
        orbits.sort_unstable();

        let mut tokens = Tokens { orbits: Vec::new(), kinds: Vec::new() };
        for relatives in orbits.chunk_by(|first, second| first.0[0].0 == second.0[0].0) {
            let slots: BTreeSet<usize> = relatives[0].0.iter().map(|(slot, _)| *slot).collect();
            let most_twists = relatives.iter().map(|(orbit, _)| orbit.len() / slots.len()).max()?;
            let twist_bits = most_twists.next_power_of_two().trailing_zeros();
            let poses = usize::from(Pose::try_from(slots.len() << twist_bits).ok()?);
            for (orbit, count) in relatives {
                let twists = orbit.len() / slots.len();
                let pose = |position: usize| ((position / twists) << twist_bits) | (position % twists);
                let mut looks = vec![None; poses];
                let mut moved = vec![vec![0; poses]; self.generators.moves.len()];
                for (position, placed) in orbit.iter().enumerate() {
                    looks[pose(position)] = Some(placed.1.clone());
                    for (permutation, moved) in self.generators.moves.iter().zip(&mut moved) {
                        moved[pose(position)] =
                            pose(orbit.binary_search(&self.after(placed, permutation)).ok()?) as Pose;
                    }
                }
                let first = tokens.len();
                let orbit = tokens.orbits.len();
                tokens.kinds.push(Kind { orbit, tokens: first..first + count, twists, looks, moved });
            }
            tokens.orbits.push(Orbit {
                slots: slots.iter().map(|&slot| self.slots[slot].clone()).collect(),
                twist_bits,
            });
        }
        Some(tokens)
    }
}
