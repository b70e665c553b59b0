//! The parity of the arrangement of different symbols, alone or tied to the place of one of them.

use foldhash::HashMap;
use itertools::Itertools;

use crate::engine::analysis::sums::{Lattice, Row, StepLimit, Target, Unfinished, coefficient, row};
use crate::engine::proof::Reason;
use crate::engine::task::views::Relaxed;
use crate::language::model::{Model, Move, Source, Value, Var, test_on};

/// The most sets of cells whose parities are tried apart from the whole board's.
const MAX_ORBITS: usize = 8;

/// A move is an odd permutation of `cells` just when it takes `marker` onto or off the `dark` ones.
pub struct Parity {
    /// Ascending.
    cells: Vec<Var>,
    /// For each symbol, its place in `cells` at the start.
    homes: HashMap<Value, usize>,
    marker: Option<Value>,
    /// Weight 1 for each dark cell.
    dark: Row,
}

/// `(from, to)` for each symbol that a move carries, ascending.
type Trips = Vec<(Var, Var)>;

pub fn find(relaxed: &Relaxed, step_limit: &mut StepLimit) -> Result<Vec<Parity>, Unfinished> {
    let model = &relaxed.model;
    let changing = model.cells().filter(|&cell| relaxed.domains[cell].size() > 1);
    // Cells that exchange symbols share a domain, so equal domains mark out the closed sets of cells.
    let mut orbits = changing
        .into_group_map_by(|&cell| relaxed.domains[cell].value(0))
        .into_values()
        .sorted()
        .collect_vec();
    orbits.retain(|cells| cells.len() > 2 && cells.iter().map(|&cell| model.start.values[cell]).all_unique());
    if orbits.len() > 1 {
        orbits.insert(0, orbits.iter().flatten().copied().sorted().collect());
    }
    let parities = orbits.into_iter().take(1 + MAX_ORBITS).map(|cells| Parity::of(model, cells, step_limit));
    parities.flatten_ok().collect()
}

/// `None` unless the move permutes `cells`.
fn trips(the_move: &Move, cells: &[Var]) -> Option<Trips> {
    let writes = || the_move.writes.iter().filter(|write| cells.binary_search(&write.var).is_ok());
    let holder = |symbol| writes().map(|write| write.var).find(|&cell| the_move.needs(cell) == Some(symbol));
    let trips = writes().map(|write| match write.source {
        Source::Copy(from) => Some((from, write.var)),
        Source::Constant(symbol) => Some((holder(symbol)?, write.var)),
        Source::Cycle(_) | Source::Compute(_) => None,
    });
    let mut trips: Trips = trips.collect::<Option<_>>()?;
    trips.sort_unstable();
    trips.iter().map(|trip| trip.0).eq(writes().map(|write| write.var)).then_some(trips)
}

/// `order` holds each of its own positions once.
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
        let homes: HashMap<_, _> =
            cells.iter().enumerate().map(|(at, &cell)| (model.start.values[cell], at)).collect();
        if homes.len() < cells.len() {
            return Ok(None);
        }
        let mut moves = Vec::new();
        for the_move in model.moves.iter() {
            step_limit.spend(4 * the_move.writes.len())?;
            let needed = the_move.tests.iter().filter(|test| cells.binary_search(&test.var).is_ok());
            if !needed.filter_map(|test| test.values.single()).all_unique() {
                continue;
            }
            let Some(trips) = trips(the_move, &cells) else { return Ok(None) };
            let order = trips.iter().map(|&(_, to)| trips.partition_point(|trip| trip.0 < to)).collect();
            moves.push((the_move, is_odd(order), trips));
        }
        let mut parity = Self { cells, homes, marker: None, dark: Row::new() };
        let Some((odd_move, _, trips)) = moves.iter().find(|(_, is_odd, _)| *is_odd) else {
            return Ok(Some(parity));
        };
        // An odd move must carry the marker, so it is one that the move needs, or else any will do.
        let needed = trips.iter().filter_map(|trip| odd_move.needs(trip.0));
        let any = (trips.len() == parity.cells.len()).then(|| model.start.values[parity.cells[0]]);
        for marker in needed.chain(any).filter(|marker| parity.homes.contains_key(marker)).collect_vec() {
            if let Some(dark) = parity.colouring(model, marker, &moves, step_limit)? {
                (parity.marker, parity.dark) = (Some(marker), dark);
                return Ok(Some(parity));
            }
        }
        Ok(None)
    }

    /// Solves "the colours at the two ends of the marker's trip differ just when the move is odd".
    fn colouring(
        &self,
        model: &Model,
        marker: Value,
        moves: &[(&Move, bool, Trips)],
        step_limit: &mut StepLimit,
    ) -> Result<Option<Row>, Unfinished> {
        let one = model.cell_count();
        let mut rows = Vec::new();
        for (the_move, is_odd, trips) in moves {
            let is_marker =
                |var: &Var| the_move.needs(*var) == Some(marker) && self.cells.binary_search(var).is_ok();
            let place = the_move.tests.iter().map(|test| test.var).find(is_marker);
            let carries = |from| match place {
                Some(place) => from == place,
                None => test_on(&the_move.tests, from).is_none_or(|test| test.contains(marker)),
            };
            let may_stay = place
                .map_or(trips.len() < self.cells.len(), |place| trips.iter().all(|trip| trip.0 != place));
            if *is_odd && may_stay {
                return Ok(None);
            }
            let equation = |&(from, to): &(Var, Var)| row([(from, 1), (to, 1), (one, i64::from(*is_odd))]);
            rows.extend(trips.iter().filter(|trip| carries(trip.0)).map(equation));
        }
        let mut dark = Lattice::new(one + 1, 2, rows, step_limit)?.kernel_ending_at(one, step_limit)?;
        dark.as_mut().map(Row::pop);
        Ok(dark)
    }

    /// Whether a state, given by the symbol in each cell, is an arrangement of the right parity.
    pub fn allows(&self, model: &Model, symbols: &[Value]) -> bool {
        let order: Option<Vec<usize>> =
            self.cells.iter().map(|&cell| self.homes.get(&symbols[cell]).copied()).collect();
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
    pub fn twins(&self) -> Option<[Value; 2]> {
        self.homes.keys().copied().filter(|&symbol| Some(symbol) != self.marker).sorted().next_array()
    }

    fn rules_out(&self, model: &Model, target: &Target) -> bool {
        let mut symbols = target.allowed[model.cells()].iter().map(|values| values[0]).collect_vec();
        let (open, placed): (Vec<Var>, Vec<Var>) =
            self.cells.iter().partition(|&&cell| target.allowed[cell].len() > 1);
        // With three open cells, two symbols beside the marker can trade places.
        if open.len() > 2 {
            return false;
        }
        let mut spare = self.homes.clone();
        if !placed.iter().all(|&cell| spare.remove(&symbols[cell]).is_some()) {
            return true;
        }
        spare.into_keys().permutations(open.len()).all(|filling| {
            for (&cell, symbol) in open.iter().zip(filling) {
                symbols[cell] = symbol;
            }
            !(open.iter().all(|&cell| target.allowed[cell].contains(&symbols[cell]))
                && self.allows(model, &symbols))
        })
    }

    pub fn refute(&self, model: &Model, goals: &[Target]) -> Option<Reason> {
        (!goals.is_empty() && goals.iter().all(|target| self.rules_out(model, target))).then(|| {
            Reason::Parity {
                cells: self.cells.iter().map(|&cell| model.board.point(cell)).collect(),
                marker: self.marker.map(|marker| model.symbols.name(marker).to_owned()),
                dark: self.dark.iter().map(|&(cell, _)| model.board.point(cell)).collect(),
            }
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
