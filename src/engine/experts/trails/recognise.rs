//! Heads that advance over fresh cells and leave them used, as in a tour or in joining pairs by paths.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use crate::engine::successors::Bits;
use crate::engine::task::partial_states::{PartialState, admits, goal_partial_states};
use crate::engine::task::views::Exact;
use crate::language::checkpoint;
use crate::language::model::{Condition, Cost, Move, Source, Value, Var, Write};

pub type Cells = Bits<4>;
const MOST_CELLS: usize = 256;

pub struct Trails {
    /// For each symbol.
    pub parts: Vec<Part>,
    /// For each cell, those that some move joins it to, either way.
    pub near: Vec<Cells>,
    /// For each move, the cell of the head that makes it.
    pub movers: Vec<Var>,
    /// Whether moves of different colours can be made in any order.
    pub colours_commute: bool,
    pub least_advance: Cost,
    pub least_finish: Cost,
}

/// The part that a symbol plays.
#[derive(Clone)]
pub enum Part {
    /// A head can advance onto it. The goal wants it gone from these cells.
    Fresh(Cells),
    Head(Head),
    /// A head can finish beside it.
    End,
    Used,
}

#[derive(Clone)]
pub struct Head {
    /// Heads that can finish with each other, or with the same end, have one colour.
    pub colour: usize,
    pub partners: Vec<Value>,
    /// Where the goal lets it stay.
    pub may_stay: Cells,
    /// There, and where it can finish with no partner.
    pub may_end: Cells,
}

/// A cell with its symbol.
type Held = (Var, Value);

/// A case of a move.
enum Stride {
    Advance { head: Held, onto: Held, leaves: Value },
    Finish { consumed: Vec<Held>, watched: Option<Held>, leaves: Vec<Value> },
}

impl Trails {
    pub fn find(exact: &Exact, counts: &[Option<usize>]) -> Result<Self, &'static str> {
        const NO_TRAILS: &str = "the moves are not those of heads that use cells up";
        let model = &exact.model;
        if model.cell_count() > MOST_CELLS {
            return Err("the board is too large");
        }
        let strides: Vec<Vec<Stride>> = model
            .moves
            .iter()
            .map(|the_move| strides(exact, the_move))
            .collect::<Option<_>>()
            .ok_or(NO_TRAILS)?;
        let parts = cast(model.symbols.count(), strides.iter().flatten()).ok_or(NO_TRAILS)?;
        let mut trails = Self {
            parts,
            near: vec![Cells::NONE; model.cell_count()],
            movers: Vec::new(),
            colours_commute: model.nevers.is_empty(),
            least_advance: Cost::MAX,
            least_finish: Cost::MAX,
        };
        let mut bonds = BTreeSet::new();
        let mut movers = Vec::new();
        for (the_move, cases) in model.moves.iter().zip(&strides) {
            let heads = cases
                .iter()
                .map(|stride| trails.add(stride, exact.least_cost(the_move), &mut bonds))
                .collect::<Option<Vec<_>>>();
            movers.push(heads.ok_or(NO_TRAILS)?);
            let is_named = |cell: Var| {
                the_move.write_to(cell).is_some()
                    || cases.iter().all(|stride| trails.watches_end(stride, cell))
            };
            trails.colours_commute &= the_move.guard == Condition::TRUE
                && the_move.cost.as_number().is_some()
                && the_move.tests.iter().all(|test| is_named(test.var));
        }
        trails.colour(&bonds);
        trails.movers = movers.iter().map(|heads| heads.first().map_or(0, |&(cell, _)| cell)).collect();
        trails.colours_commute &= movers.iter().all(|heads| heads.iter().map(|(cell, _)| cell).all_equal());
        trails.read_goal(exact, &goal_partial_states(exact, counts));
        Ok(trails)
    }

    /// Notes where the stride leads and whom it joins, and gives its head.
    fn add(&mut self, stride: &Stride, cost: Cost, bonds: &mut BTreeSet<(Value, Value)>) -> Option<Held> {
        let (head, other) = match stride {
            Stride::Advance { head, onto, .. } => {
                self.least_advance = self.least_advance.min(cost);
                (*head, Some(*onto))
            }
            Stride::Finish { consumed, watched, .. } => {
                self.least_finish = self.least_finish.min(cost);
                let head = *consumed
                    .iter()
                    .find(|(_, symbol)| matches!(self.parts[*symbol as usize], Part::Head(_)))?;
                let watched = watched.filter(|&(cell, _)| self.watches_end(stride, cell));
                let partner = consumed.iter().copied().find(|held| *held != head).or(watched);
                match (partner, &mut self.parts[head.1 as usize]) {
                    (Some((_, partner)), _) => bonds.extend([(head.1, partner), (partner, head.1)]),
                    (None, Part::Head(own)) => own.may_end = own.may_end.with(head.0),
                    (None, _) => {}
                }
                (head, partner)
            }
        };
        if let Some((cell, _)) = other {
            self.near[cell] = self.near[cell].with(head.0);
            self.near[head.0] = self.near[head.0].with(cell);
        }
        Some(head)
    }

    fn watches_end(&self, stride: &Stride, cell: Var) -> bool {
        matches!(stride, Stride::Finish { watched: Some((watched, symbol)), .. } if *watched == cell && matches!(self.parts[*symbol as usize], Part::End))
    }

    fn colour(&mut self, bonds: &BTreeSet<(Value, Value)>) {
        let mut colours = (0..self.parts.len()).collect_vec();
        for &(first, second) in bonds {
            let (old, new) = (colours[first as usize], colours[second as usize]);
            colours.iter_mut().filter(|colour| **colour == old).for_each(|colour| *colour = new);
        }
        for (symbol, part) in self.parts.iter_mut().enumerate() {
            if let Part::Head(head) = part {
                head.colour = colours[symbol];
                head.partners =
                    bonds.iter().filter(|bond| bond.0 == symbol as Value).map(|bond| bond.1).collect();
            }
        }
    }

    fn read_goal(&mut self, exact: &Exact, pictures: &[PartialState]) {
        let cells = 0..exact.model.cell_count();
        let numbers = exact.model.start.values.iter().copied().counts();
        for (symbol, part) in (0..).zip(&mut self.parts) {
            let admitted = |picture: &PartialState| -> Cells {
                checkpoint::spend(cells.len());
                let required = picture
                    .iter()
                    .filter(|(cell, values)| cells.contains(cell) && values.single() == Some(symbol));
                // No move adds to their number, so if all are spoken for, none can be anywhere else.
                if required.clone().count() >= numbers.get(&symbol).copied().unwrap_or(0) {
                    return required.map(|(&cell, _)| cell).collect();
                }
                cells.clone().filter(|&cell| admits(picture, &exact.domains, cell, symbol)).collect()
            };
            let anywhere = || pictures.iter().map(admitted).fold(Cells::NONE, |all, some| all | some);
            match part {
                Part::Fresh(unwanted) => *unwanted = cells.clone().collect::<Cells>() - anywhere(),
                Part::Head(head) => {
                    head.may_stay = anywhere();
                    head.may_end = head.may_end | head.may_stay;
                }
                Part::End | Part::Used => {}
            }
        }
    }
}

/// The move for each symbol that it may find, whatever its guard.
fn strides(exact: &Exact, the_move: &Move) -> Option<Vec<Stride>> {
    const MOST_CASES: usize = 256;
    let writes = &the_move.writes;
    (matches!(writes.len(), 1 | 2) && writes.iter().all(|write| write.var < exact.model.cell_count()))
        .then_some(())?;
    let cases = writes
        .iter()
        .map(|write| exact.allowed(the_move, write.var).map(|old| (write.var, old)))
        .multi_cartesian_product();
    let stride = |(nth, olds): (usize, Vec<Held>)| {
        checkpoint::spend(8);
        let new = |write: &Write| match write.source {
            Source::Constant(symbol) => Some(symbol),
            Source::Copy(cell) => olds.iter().find(|(held, _)| *held == cell).map(|(_, symbol)| *symbol),
            _ => None,
        };
        let news: Vec<Value> = writes.iter().map(new).collect::<Option<_>>().filter(|_| nth < MOST_CASES)?;
        let from = (0..2).find(|&from| olds.len() == 2 && news[1 - from] == olds[from].1);
        let mut watched = the_move
            .tests
            .iter()
            .filter(|test| the_move.write_to(test.var).is_none() && test.var < exact.model.cell_count());
        Some(match from {
            Some(from) => Stride::Advance { head: olds[from], onto: olds[1 - from], leaves: news[from] },
            None => {
                let watched = watched
                    .find_map(|test| Some((test.var, test.values.single()?)))
                    .filter(|_| olds.len() == 1);
                Stride::Finish { consumed: olds, watched, leaves: news }
            }
        })
    };
    cases.enumerate().map(stride).collect()
}

/// Each symbol's part. `None` if one would have to play two, or if there is no head.
fn cast<'a>(symbols: usize, strides: impl Iterator<Item = &'a Stride> + Clone) -> Option<Vec<Part>> {
    let head = Head { colour: 0, partners: Vec::new(), may_stay: Cells::NONE, may_end: Cells::NONE };
    let mut parts = BTreeMap::new();
    let mut assign = |symbol: Value, part: Part| {
        let kind = std::mem::discriminant(&part);
        (std::mem::discriminant(&*parts.entry(symbol).or_insert(part)) == kind).then_some(())
    };
    for stride in strides.clone() {
        match stride {
            Stride::Advance { head: (_, own), onto, leaves } => {
                assign(*own, Part::Head(head.clone()))?;
                assign(onto.1, Part::Fresh(Cells::NONE))?;
                assign(*leaves, Part::Used)?;
            }
            Stride::Finish { leaves, .. } => {
                leaves.iter().try_for_each(|&symbol| assign(symbol, Part::Used))?
            }
        }
    }
    for stride in strides {
        if let Stride::Finish { consumed, watched, .. } = stride {
            for &(_, symbol) in consumed {
                matches!(parts.entry(symbol).or_insert(Part::End), Part::End | Part::Head(_)).then_some(())?;
            }
            watched.iter().for_each(|&(_, symbol)| _ = parts.entry(symbol).or_insert(Part::End));
        }
    }
    parts.values().find(|part| matches!(part, Part::Head(_)))?;
    Some((0..symbols as Value).map(|symbol| parts.remove(&symbol).unwrap_or(Part::Used)).collect())
}
