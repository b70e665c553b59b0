//! Permutation parity, which shows that half the arrangements of the 15-puzzle cannot be reached.
//!
//! It applies to a set of cells whose symbols all differ, and which every move permutes. If every move is an even
//! permutation, the parity of the arrangement is invariant. Otherwise the cells may have a two-colouring such that a
//! move is odd exactly when it takes one symbol, the *marker*, to the other colour. In the 15-puzzle that symbol is
//! the hole.

use foldhash::HashMap;
use itertools::Itertools;

use crate::engine::analysis::sums::{GoalRegion, Lattice, Row, StepLimit, Unfinished, coefficient, row};
use crate::engine::proof::Reason;
use crate::engine::task::views::Relaxed;
use crate::language::model::{Model, Move, Source, Value, Var, test_on};

/// The most sets of cells whose parities are tried apart from the whole board's.
const MAX_ORBITS: usize = 8;

/// A move is an odd permutation of `cells` exactly when it takes `marker` onto or off the `dark` ones.
pub struct Parity {
    /// The cells that are permuted, in ascending order.
    cells: Vec<Var>,
    /// For each symbol, its place in `cells` at the start.
    start_positions: HashMap<Value, usize>,
    /// `None` if every move is even.
    marker: Option<Value>,
    /// Weight 1 for each dark cell.
    dark: Row,
}

/// A move carries the symbol in one cell to another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Trip {
    from: Var,
    to: Var,
}

/// What one move does to the cells of a [`Parity`].
struct Permutation<'a> {
    the_move: &'a Move,
    is_odd: bool,
    /// In order of the cells that they leave.
    trips: Vec<Trip>,
}

/// The parity invariants of each orbit of cells, and of all orbits together.
pub fn find(relaxed: &Relaxed, step_limit: &mut StepLimit) -> Result<Vec<Parity>, Unfinished> {
    let model = &relaxed.model;
    let changing = model.cells().filter(|&cell| relaxed.domains[cell].size() > 1);
    // Cells that exchange symbols share a domain, so equal domains mark out the closed sets of cells.
    let mut orbits = changing
        .into_group_map_by(|&cell| relaxed.domains[cell].value(0))
        .into_values()
        .sorted_unstable()
        .collect_vec();
    orbits.retain(|cells| cells.len() > 2 && cells.iter().map(|&cell| model.start.values[cell]).all_unique());
    if orbits.len() > 1 {
        orbits.insert(0, orbits.iter().flatten().copied().sorted_unstable().collect());
    }
    let parities = orbits.into_iter().take(1 + MAX_ORBITS).map(|cells| Parity::of(model, cells, step_limit));
    parities.flatten_ok().collect()
}

/// Where the move carries the symbols of these cells. Returns `None` unless it permutes them among themselves.
fn trips(the_move: &Move, cells: &[Var]) -> Option<Vec<Trip>> {
    let writes = || the_move.writes.iter().filter(|write| cells.binary_search(&write.var).is_ok());
    let written_cells = || writes().map(|write| write.var);
    let mut trips = Vec::new();
    for write in writes() {
        let from = match write.source {
            Source::Copy(from) => from,
            Source::Constant(symbol) => written_cells().find(|&cell| the_move.needs(cell) == Some(symbol))?,
            Source::Cycle(_) | Source::Compute(_) => return None,
        };
        trips.push(Trip { from, to: write.var });
    }
    trips.sort_unstable();
    let is_permutation = trips.iter().map(|trip| trip.from).eq(written_cells());
    is_permutation.then_some(trips)
}

/// Whether a permutation of `0..n` is odd, by sorting it with swaps.
fn is_odd(mut order: Vec<usize>) -> bool {
    let mut is_odd = false;
    for position in 0..order.len() {
        while order[position] != position {
            let other = order[position];
            order.swap(position, other);
            is_odd = !is_odd;
        }
    }
    is_odd
}

impl Parity {
    fn of(model: &Model, cells: Vec<Var>, step_limit: &mut StepLimit) -> Result<Option<Self>, Unfinished> {
        let start_positions: HashMap<_, _> =
            cells.iter().enumerate().map(|(at, &cell)| (model.start.values[cell], at)).collect();
        if start_positions.len() < cells.len() {
            return Ok(None);
        }
        let mut moves = Vec::new();
        for the_move in model.moves.iter() {
            step_limit.spend(4 * the_move.writes.len())?;
            let needed = the_move.tests.iter().filter(|test| cells.binary_search(&test.var).is_ok());
            // A move that needs one symbol in two of the cells can never be made.
            if !needed.filter_map(|test| test.values.single()).all_unique() {
                continue;
            }
            let Some(trips) = trips(the_move, &cells) else { return Ok(None) };
            let order =
                trips.iter().map(|trip| trips.partition_point(|other| other.from < trip.to)).collect();
            moves.push(Permutation { the_move, is_odd: is_odd(order), trips });
        }
        let mut parity = Self { cells, start_positions, marker: None, dark: Row::new() };
        let Some(Permutation { the_move: odd_move, trips, .. }) = moves.iter().find(|each| each.is_odd)
        else {
            return Ok(Some(parity));
        };
        // An odd move must carry the marker, so the marker is a symbol that this move tests for. If the move
        // carries every symbol, any will do.
        let needed = trips.iter().filter_map(|trip| odd_move.needs(trip.from));
        let any = (trips.len() == parity.cells.len()).then(|| model.start.values[parity.cells[0]]);
        for marker in
            needed.chain(any).filter(|marker| parity.start_positions.contains_key(marker)).collect_vec()
        {
            if let Some(dark) = parity.colouring(model, marker, &moves, step_limit)? {
                parity.marker = Some(marker);
                parity.dark = dark;
                return Ok(Some(parity));
            }
        }
        Ok(None)
    }

    /// The dark cells, if there is a colouring. It solves equations modulo 2, which say that the colours at the two
    /// ends of the marker's trip differ exactly when the move is odd.
    fn colouring(
        &self,
        model: &Model,
        marker: Value,
        moves: &[Permutation],
        step_limit: &mut StepLimit,
    ) -> Result<Option<Row>, Unfinished> {
        // There is a column for each cell's colour, and a last one that stands for the constant 1.
        let one = model.cell_count();
        let mut rows = Vec::new();
        for Permutation { the_move, is_odd, trips } in moves {
            let is_marker =
                |var: &Var| the_move.needs(*var) == Some(marker) && self.cells.binary_search(var).is_ok();
            let place = the_move.tests.iter().map(|test| test.var).find(is_marker);
            let carries = |from| match place {
                Some(place) => from == place,
                None => test_on(&the_move.tests, from).is_none_or(|test| test.contains(marker)),
            };
            let may_stay = place
                .map_or(trips.len() < self.cells.len(), |place| trips.iter().all(|trip| trip.from != place));
            if *is_odd && may_stay {
                return Ok(None);
            }
            let equation = |&Trip { from, to }: &Trip| row([(from, 1), (to, 1), (one, i64::from(*is_odd))]);
            rows.extend(trips.iter().filter(|trip| carries(trip.from)).map(equation));
        }
        let mut dark = Lattice::new(one + 1, 2, rows, step_limit)?.kernel_ending_at(one, step_limit)?;
        if let Some(dark) = &mut dark {
            // The last term is the constant, which is no cell.
            dark.pop();
        }
        Ok(dark)
    }

    /// Whether a state, given by the symbol in each cell, is an arrangement of the right parity.
    pub fn allows(&self, model: &Model, symbols: &[Value]) -> bool {
        let order: Option<Vec<usize>> =
            self.cells.iter().map(|&cell| self.start_positions.get(&symbols[cell]).copied()).collect();
        let is_dark = |symbols: &[Value]| {
            self.cells
                .iter()
                .any(|&cell| Some(symbols[cell]) == self.marker && coefficient(&self.dark, cell) == 1)
        };
        order.is_some_and(|order| {
            order.iter().all_unique() && is_odd(order) == (is_dark(symbols) != is_dark(&model.start.values))
        })
    }

    /// Two symbols whose exchange always breaks this parity.
    pub fn parity_pair(&self) -> Option<[Value; 2]> {
        self.start_positions
            .keys()
            .copied()
            .filter(|&symbol| Some(symbol) != self.marker)
            .sorted_unstable()
            .next_array()
    }

    /// Whether no state of the region has the right parity.
    fn rules_out(&self, model: &Model, region: &GoalRegion) -> bool {
        let mut symbols = region.allowed[model.cells()].iter().map(|values| values[0]).collect_vec();
        let (open, placed): (Vec<Var>, Vec<Var>) =
            self.cells.iter().partition(|&&cell| region.allowed[cell].len() > 1);
        // With three open cells, two symbols other than the marker could be swapped, which would mend the parity.
        if open.len() > 2 {
            return false;
        }
        let mut spare = self.start_positions.clone();
        for &cell in &placed {
            let was_spare = spare.remove(&symbols[cell]).is_some();
            // The goal needs a symbol twice, or one that these cells do not have.
            if !was_spare {
                return true;
            }
        }
        spare.into_keys().permutations(open.len()).all(|filling| {
            for (&cell, symbol) in open.iter().zip(filling) {
                symbols[cell] = symbol;
            }
            !(open.iter().all(|&cell| region.allowed[cell].contains(&symbols[cell]))
                && self.allows(model, &symbols))
        })
    }

    pub fn refute(&self, model: &Model, goals: &[GoalRegion]) -> Option<Reason> {
        if goals.is_empty() || !goals.iter().all(|region| self.rules_out(model, region)) {
            return None;
        }
        Some(Reason::Parity {
            cells: self.cells.iter().map(|&cell| model.board.point(cell)).collect(),
            marker: self.marker.map(|marker| model.symbols.name(marker).to_owned()),
            dark: self.dark.iter().map(|&(cell, _)| model.board.point(cell)).collect(),
        })
    }

    pub fn describe(&self, model: &Model) -> String {
        let rule = match self.marker.map(|marker| model.symbols.name(marker)) {
            Some(marker) => format!(
                "is an odd permutation just when it takes `{marker}` to the other colour of a two-colouring"
            ),
            None => "is an even permutation".into(),
        };
        format!(
            "Each move {rule}, so at most half the arrangements of {} symbols can be reached.",
            self.cells.len()
        )
    }
}
