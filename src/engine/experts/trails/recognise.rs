//! Recognising trails. Every move must be an *advance*, in which a head goes onto a fresh cell and leaves a used one
//! behind, or a *finish*, which uses a head up, perhaps together with another head or an end.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use crate::engine::facts::Facts;
use crate::engine::successors::Bits;
use crate::engine::task::partial_states::{PartialState, admits, goal_partial_states};
use crate::engine::task::tokens::flow::Flow;
use crate::engine::task::views::Exact;
use crate::language::checkpoint;
use crate::language::model::{Cost, Move, Value, Var};

pub type Cells = Bits<16>;
const MAX_CELLS: usize = 1024;

pub struct Trails {
    /// For each symbol.
    pub roles: Vec<Role>,
    /// For each cell, those that some move joins it to, either way.
    pub near: Vec<Cells>,
    /// The cells of one shade, if every move joins a dark cell to a light one, as a knight's does on a chessboard.
    pub dark: Option<Cells>,
    pub least_advance: Cost,
    pub least_finish: Cost,
}

/// The part that a symbol plays.
#[derive(Clone)]
pub enum Role {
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
type Fact = (Var, Value);

/// A case of a move.
enum TrailMove {
    Advance { head: Fact, onto: Fact, leaves: Value },
    Finish { consumed: Vec<Fact>, watched: Option<Fact>, leaves: Vec<Value> },
}

impl Trails {
    /// The puzzle as heads that use cells up, or why it is not that.
    pub fn of<'a>(facts: &'a Facts) -> Result<&'a Self, &'static str> {
        facts.once(|| Self::find(facts.exact()?, facts.counts())).as_ref().map_err(|why| *why)
    }

    fn find(exact: &Exact, counts: &[Option<usize>]) -> Result<Self, &'static str> {
        const NO_TRAILS: &str = "the moves are not those of heads that use cells up";
        let model = &exact.model;
        if model.cell_count() > MAX_CELLS {
            return Err("the board is too large");
        }
        let trail_moves: Vec<Vec<TrailMove>> = model
            .moves
            .iter()
            .map(|the_move| trail_moves(exact, the_move))
            .collect::<Option<_>>()
            .ok_or(NO_TRAILS)?;
        let roles = assign_roles(model.symbols.count(), trail_moves.iter().flatten()).ok_or(NO_TRAILS)?;
        let mut trails = Self {
            roles,
            near: vec![Cells::NONE; model.cell_count()],
            dark: None,
            least_advance: Cost::MAX,
            least_finish: Cost::MAX,
        };
        let mut bonds = BTreeSet::new();
        for (the_move, cases) in model.moves.iter().zip(&trail_moves) {
            for trail_move in cases {
                trails.add(trail_move, exact.least_cost(the_move), &mut bonds).ok_or(NO_TRAILS)?;
            }
        }
        trails.dark = dark_cells(&trails.near);
        trails.colour(&bonds);
        trails.read_goal(exact, &goal_partial_states(exact, counts));
        Ok(trails)
    }

    /// Notes where the move leads and whom it joins. `None` if it has no head.
    fn add(
        &mut self,
        trail_move: &TrailMove,
        cost: Cost,
        bonds: &mut BTreeSet<(Value, Value)>,
    ) -> Option<()> {
        let (head, other) = match trail_move {
            TrailMove::Advance { head, onto, .. } => {
                self.least_advance = self.least_advance.min(cost);
                (*head, Some(*onto))
            }
            TrailMove::Finish { consumed, watched, .. } => {
                self.least_finish = self.least_finish.min(cost);
                let head = *consumed
                    .iter()
                    .find(|(_, symbol)| matches!(self.roles[*symbol as usize], Role::Head(_)))?;
                let watched = watched.filter(|&(cell, _)| self.watches_end(trail_move, cell));
                let partner = consumed.iter().copied().find(|held| *held != head).or(watched);
                match (partner, &mut self.roles[head.1 as usize]) {
                    (Some((_, partner)), _) => bonds.extend([(head.1, partner), (partner, head.1)]),
                    (None, Role::Head(own)) => own.may_end = own.may_end.with(head.0),
                    (None, _) => {}
                }
                (head, partner)
            }
        };
        if let Some((cell, _)) = other {
            self.near[cell] = self.near[cell].with(head.0);
            self.near[head.0] = self.near[head.0].with(cell);
        }
        Some(())
    }

    fn watches_end(&self, trail_move: &TrailMove, cell: Var) -> bool {
        matches!(trail_move, TrailMove::Finish { watched: Some((watched, symbol)), .. } if *watched == cell && matches!(self.roles[*symbol as usize], Role::End))
    }

    fn colour(&mut self, bonds: &BTreeSet<(Value, Value)>) {
        let mut colours = (0..self.roles.len()).collect_vec();
        for &(first, second) in bonds {
            let (old, new) = (colours[first as usize], colours[second as usize]);
            for colour in colours.iter_mut().filter(|colour| **colour == old) {
                *colour = new;
            }
        }
        for (symbol, part) in self.roles.iter_mut().enumerate() {
            if let Role::Head(head) = part {
                head.colour = colours[symbol];
                head.partners =
                    bonds.iter().filter(|bond| bond.0 == symbol as Value).map(|bond| bond.1).collect();
            }
        }
    }

    fn read_goal(&mut self, exact: &Exact, pictures: &[PartialState]) {
        let cells = 0..exact.model.cell_count();
        let numbers = exact.model.start.values.iter().copied().counts();
        for (symbol, part) in (0..).zip(&mut self.roles) {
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
                Role::Fresh(unwanted) => *unwanted = cells.clone().collect::<Cells>() - anywhere(),
                Role::Head(head) => {
                    head.may_stay = anywhere();
                    head.may_end = head.may_end | head.may_stay;
                }
                Role::End | Role::Used => {}
            }
        }
    }
}

/// One side of the graph, if it is bipartite. Those are the even layers of a breadth-first search of each component.
fn dark_cells(near: &[Cells]) -> Option<Cells> {
    let (mut unseen, mut dark) = ((0..near.len()).collect::<Cells>(), Cells::NONE);
    while let Some(first) = unseen.first() {
        let (mut layer, mut is_dark) = (Cells::one(first), true);
        while !layer.is_empty() {
            let beside = layer.spread(near);
            if beside.meets(layer) {
                return None;
            }
            if is_dark {
                dark = dark | layer;
            }
            unseen = unseen - layer;
            (layer, is_dark) = (beside & unseen, !is_dark);
        }
    }
    Some(dark)
}

/// The move for each symbol that it may find, whatever its guard.
fn trail_moves(exact: &Exact, the_move: &Move) -> Option<Vec<TrailMove>> {
    const MAX_CASES: usize = 256;
    let flow = Flow::of(&exact.model, the_move);
    let is_simple = !flow.writes_counter && flow.cycles.is_empty() && flow.duplicated.is_empty();
    if !is_simple || !matches!(the_move.writes.len(), 1 | 2) {
        return None;
    }
    let created = || flow.created.iter().map(|&(_, symbol)| symbol);
    let may_hold = |cell: Var| exact.allowed(the_move, cell).map(move |symbol| (cell, symbol));
    let cases = the_move.writes.iter().map(|write| may_hold(write.var)).multi_cartesian_product();
    let mut trail_moves = Vec::new();
    for before in cases {
        checkpoint::spend(8);
        if trail_moves.len() == MAX_CASES {
            return None;
        }
        trail_moves.push(match flow.transfers.first() {
            Some(transfer) => {
                let &head = before.iter().find(|(cell, _)| *cell == transfer.from)?;
                let &onto = before.iter().find(|(cell, _)| *cell == transfer.to)?;
                // In an exchange the head leaves a fresh cell behind, which no trail does.
                TrailMove::Advance { head, onto, leaves: created().next().unwrap_or(onto.1) }
            }
            None => {
                let mut tested = the_move
                    .tests
                    .iter()
                    .filter(|test| exact.model.is_cell(test.var) && the_move.write_to(test.var).is_none());
                let watched = tested
                    .find_map(|test| Some((test.var, test.values.single()?)))
                    .filter(|_| before.len() == 1);
                TrailMove::Finish { consumed: before, watched, leaves: created().collect() }
            }
        });
    }
    Some(trail_moves)
}

/// Each symbol's part. `None` if one would have to play two, or if there is no head.
fn assign_roles<'a>(
    symbols: usize,
    trail_moves: impl Iterator<Item = &'a TrailMove> + Clone,
) -> Option<Vec<Role>> {
    let head = Head { colour: 0, partners: Vec::new(), may_stay: Cells::NONE, may_end: Cells::NONE };
    let mut roles = BTreeMap::new();
    let mut has_two_roles = false;
    let mut assign = |symbol: Value, role: Role| {
        let wanted = std::mem::discriminant(&role);
        has_two_roles |= std::mem::discriminant(&*roles.entry(symbol).or_insert(role)) != wanted;
    };
    for trail_move in trail_moves.clone() {
        match trail_move {
            TrailMove::Advance { head: (_, own), onto, leaves } => {
                assign(*own, Role::Head(head.clone()));
                assign(onto.1, Role::Fresh(Cells::NONE));
                assign(*leaves, Role::Used);
            }
            TrailMove::Finish { leaves, .. } => {
                for &symbol in leaves {
                    assign(symbol, Role::Used);
                }
            }
        }
    }
    if has_two_roles {
        return None;
    }
    for trail_move in trail_moves {
        if let TrailMove::Finish { consumed, watched, .. } = trail_move {
            for &(_, symbol) in consumed {
                let part = roles.entry(symbol).or_insert(Role::End);
                if !matches!(part, Role::End | Role::Head(_)) {
                    return None;
                }
            }
            if let Some((_, symbol)) = watched {
                roles.entry(*symbol).or_insert(Role::End);
            }
        }
    }
    roles.values().find(|part| matches!(part, Role::Head(_)))?;
    Some((0..symbols as Value).map(|symbol| roles.remove(&symbol).unwrap_or(Role::Used)).collect())
}
