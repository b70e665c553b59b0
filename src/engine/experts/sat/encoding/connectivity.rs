//! Encoding `connected` and `group`, by cuts that are added when an assignment breaks them.
//!
//! A set of cells is connected if every ring of cells that has members on both sides holds a member too. There are far
//! too many rings to list, so only those around single cells are encoded at first. If an assignment falls into several
//! components, the ring around each gets its clause, as in branch and cut for the travelling salesman.
//!
//! A group has a variable for each cell, which says that the cell belongs to it. Clauses spread that to the neighbouring
//! members. The same cuts then keep the group connected, so that it holds nothing else.

use foldhash::HashMap;
use itertools::Itertools;

use super::Encoder;
use crate::engine::experts::sat::formula::{FALSE, Literal, Literals, TRUE};
use crate::language::model::{Adjacency, Filter, Measure, Places, Region, Shape, Var};

/// Only so many connected sets are compared in pairs.
const MAX_CROSSING_SETS: usize = 16;

/// Cells that must form at most one component.
pub struct ConnectedSet {
    unless: Literals,
    adjacency: Adjacency,
    /// For each cell of the board, the literal that says that it is a member.
    members: Vec<Literal>,
    outside: Witness,
    /// It comes from `connected`, and not from a group.
    is_required: bool,
}

/// How a cut says that there is a member on its far side.
enum Witness {
    /// This cell is a member if any is.
    Root(Var),
    /// For each cell, the literals that say that some earlier cell is a member, and that some later one is.
    Anywhere(Vec<[Literal; 2]>),
}

/// The position in [`Encoder::connected_sets`] of each group, by its origin, its members and its radius.
pub type Groups = HashMap<(Var, Filter, Option<usize>), usize>;

impl ConnectedSet {
    fn cells(&self) -> impl Iterator<Item = (Var, Literal)> {
        self.members.iter().copied().enumerate().filter(|&(_, member)| member != FALSE)
    }

    /// Divides the board between a component and a cell of another. It gives the cells that are cut off from that cell,
    /// and the least ring around the component that does so.
    fn separator(&self, component: &[Var], far: Var) -> (Vec<Var>, Vec<Var>) {
        let mut is_near = vec![false; self.members.len()];
        for &cell in component {
            for &neighbour in self.adjacency.neighbours(cell) {
                is_near[neighbour] = true;
            }
        }
        let mut is_seen = vec![false; self.members.len()];
        let mut ring = Vec::new();
        self.adjacency.flood(far, |cell| {
            if self.members[cell] == FALSE || std::mem::replace(&mut is_seen[cell], true) {
                return false;
            }
            if is_near[cell] {
                ring.push(cell);
            }
            !is_near[cell]
        });
        (self.cells().map(|(cell, _)| cell).filter(|&cell| !is_seen[cell]).collect(), ring)
    }

    /// Literals that each show that there is a member which is neither inside the ring nor on it.
    fn witnesses(&self, inside: &[Var], ring: &[Var]) -> Literals {
        let enclosed = inside.iter().chain(ring);
        match &self.outside {
            Witness::Root(root) if inside.contains(root) => Literals::new(),
            Witness::Root(_) => smallvec::smallvec![TRUE],
            Witness::Anywhere(beyond) => {
                let (&first, &last) = enclosed.minmax().into_option().expect("some cell is inside");
                smallvec::smallvec![beyond[first][0], beyond[last][1]]
            }
        }
    }
}

impl Encoder<'_> {
    pub(super) fn require_connected(&mut self, cells: &[(Var, Literal)], adjacency: &Adjacency) {
        let mut members = vec![FALSE; adjacency.cell_count()];
        for &(cell, member) in cells {
            members[cell] = member;
        }
        let outside = match members.iter().position(|&member| member == TRUE) {
            Some(root) => Witness::Root(root),
            None => {
                let mut beyond = vec![[FALSE; 2]; members.len()];
                for earlier in 1..members.len() {
                    let later = members.len() - 1 - earlier;
                    beyond[earlier][0] = self.formula.or([beyond[earlier - 1][0], members[earlier - 1]]);
                    beyond[later][1] = self.formula.or([beyond[later + 1][1], members[later + 1]]);
                }
                Witness::Anywhere(beyond)
            }
        };
        let unless = self.context.unless.clone();
        self.add_connected_set(ConnectedSet {
            unless,
            adjacency: adjacency.clone(),
            members,
            outside,
            is_required: true,
        });
    }

    fn add_connected_set(&mut self, set: ConnectedSet) {
        for (cell, member) in set.cells() {
            let ring = set.adjacency.neighbours(cell);
            for witness in set.witnesses(&[cell], ring) {
                let on_ring = ring.iter().map(|&neighbour| set.members[neighbour]);
                self.formula.add(on_ring.chain([!member, !witness]).chain(set.unless.iter().copied()));
            }
        }
        self.connected_sets.push(set);
    }

    /// On a flat grid, two connected sets that share no cell cannot cross. So no square of four cells has one set on
    /// each diagonal. This gives a loop drawn by shading the rule that it never touches itself.
    pub(super) fn add_crossing_clauses(&mut self) {
        let board = &self.model.board;
        let sets = self.connected_sets.iter().filter(|set| set.is_required && board.shape == Shape::Grid);
        for [one, other] in sets.take(MAX_CROSSING_SETS).array_combinations() {
            let is_apart = |(cell, member): (Var, Literal)| {
                let rival = other.members[cell];
                let symbols =
                    [member, rival].map(|literal| self.cell_fact(literal).filter(|fact| fact.0 == cell));
                rival == FALSE
                    || rival == !member
                    || matches!(symbols, [Some(own), Some(rivals)] if own != rivals)
            };
            if !one.cells().all(is_apart) {
                continue;
            }
            for corner in self.model.cells() {
                let (x, y) = board.point(corner);
                let others = [(x + 1, y + 1), (x + 1, y), (x, y + 1)].map(|point| board.cell_at(point));
                let [Some(opposite), Some(right), Some(below)] = others else { continue };
                for (first, second) in [(one, other), (other, one)] {
                    let crossing = [
                        first.members[corner],
                        first.members[opposite],
                        second.members[right],
                        second.members[below],
                    ];
                    let unless = one.unless.iter().chain(&other.unless).copied();
                    self.formula.add(crossing.into_iter().map(|member| !member).chain(unless));
                }
            }
        }
    }

    /// Adds a cut around each stray component of the last assignment, and says whether there were any.
    pub(super) fn add_cuts(&mut self) -> bool {
        let mut has_cuts = false;
        for set in &self.connected_sets {
            let formula = &mut self.formula;
            if set.unless.iter().any(|&literal| formula.is_true(literal)) {
                continue;
            }
            let cells = set.cells().filter(|&(_, member)| formula.is_true(member)).map(|(cell, _)| cell);
            let mut components = set.adjacency.components(&cells.collect_vec());
            let is_main = |component: &Vec<Var>| match set.outside {
                Witness::Root(root) => usize::from(component.contains(&root)),
                Witness::Anywhere(_) => component.len(),
            };
            let Some(main) = components.iter().map(is_main).position_max() else {
                continue;
            };
            let main = components.swap_remove(main);
            let is_sure = |cell: &&Var| formula.simplified(set.members[**cell]) == TRUE;
            let far = match set.outside {
                Witness::Root(root) => root,
                Witness::Anywhere(_) => *main.iter().find(is_sure).unwrap_or(&main[main.len() / 2]),
            };
            for component in components {
                has_cuts = true;
                let (inside, ring) = set.separator(&component, far);
                let is_occupied = formula.variable();
                for &cell in &inside {
                    formula.add([!set.members[cell], is_occupied]);
                }
                let mut witnesses = set.witnesses(&inside, &ring);
                if !witnesses.iter().any(|&witness| formula.is_true(witness)) {
                    witnesses.push(set.members[far]);
                }
                for witness in witnesses {
                    let on_ring = ring.iter().map(|&cell| set.members[cell]);
                    formula.add(on_ring.chain([!is_occupied, !witness]).chain(set.unless.iter().copied()));
                }
            }
        }
        has_cuts
    }

    /// The cells that may be in the origin's group, each with the literal that says that it is. With a radius, the board
    /// ends so many steps from the origin.
    pub(super) fn group(
        &mut self,
        origin: Var,
        members: &Filter,
        adjacency: &Adjacency,
        radius: Option<usize>,
    ) -> Vec<(Var, Literal)> {
        let index = self.group_index(origin, members, adjacency, radius);
        self.connected_sets[index].cells().collect()
    }

    fn group_index(
        &mut self,
        origin: Var,
        members: &Filter,
        adjacency: &Adjacency,
        radius: Option<usize>,
    ) -> usize {
        let key = (origin, self.resolved(members), radius);
        if let Some(&known) = self.groups.get(&key) {
            return known;
        }
        // The group serves in every context, so it must not rely on what is given in this one.
        let outer = std::mem::take(&mut self.context);
        let mut inside = vec![FALSE; adjacency.cell_count()];
        inside[origin] = self.takes(&key.1, origin);
        let mut layer = if inside[origin] == FALSE { Vec::new() } else { vec![origin] };
        let mut distance = 0;
        while !layer.is_empty() {
            distance += 1;
            for cell in std::mem::take(&mut layer) {
                for &neighbour in adjacency.neighbours(cell) {
                    let is_member = self.takes(&key.1, neighbour);
                    if inside[neighbour] == FALSE {
                        if is_member == FALSE || radius.is_some_and(|radius| distance > radius) {
                            continue;
                        }
                        inside[neighbour] = self.formula.variable();
                        self.formula.add([!inside[neighbour], is_member]);
                        self.formula.add([!inside[neighbour], inside[origin]]);
                        layer.push(neighbour);
                    }
                    self.formula.add([!inside[cell], !is_member, inside[neighbour]]);
                }
            }
        }
        self.context = outer;
        let (unless, adjacency) = (Literals::new(), adjacency.clone());
        self.add_connected_set(ConnectedSet {
            unless,
            adjacency,
            members: inside,
            outside: Witness::Root(origin),
            is_required: false,
        });
        self.groups.insert(key, self.connected_sets.len() - 1);
        self.connected_sets.len() - 1
    }

    /// If the measure is the size of a group, literals whose count compares with `size` just as that does. A larger group
    /// is already too large within that many steps of its origin. `is_limit` says that it is required to be no larger.
    pub(super) fn group_as_far_as(
        &mut self,
        measure: &Measure,
        size: usize,
        is_limit: bool,
    ) -> Option<Vec<Literal>> {
        let (origin, members, adjacency) = only_group(&measure.places)?;
        let counted = self.resolved(&measure.filter).fixed_symbols()?;
        if !self.resolved(members).fixed_symbols()?.is_within(&counted) {
            return None;
        }
        let index = self.group_index(origin, members, adjacency, Some(size));
        if is_limit && self.is_unconditional() {
            self.groups.entry((origin, self.resolved(members), None)).or_insert(index);
        }
        Some(self.connected_sets[index].cells().map(|(_, inside)| self.formula.simplified(inside)).collect())
    }

    /// If the places are a group and the filter takes only cells that never change, such as clues, the literals that say
    /// that those are in the group. A clue is in the origin's group just if the origin is in the clue's, so the groups of
    /// the clues serve for every origin.
    pub(super) fn few_cells_in_group(
        &mut self,
        places: &Places,
        filter: &Filter,
    ) -> Option<Vec<(Var, Literal)>> {
        let (origin, members, adjacency) = only_group(places)?;
        let symbols = filter.fixed_symbols()?;
        let may_be_taken = |&cell: &Var| self.last_values[cell].iter().any(|case| symbols.contains(case.0));
        let clues = self.model.cells().filter(may_be_taken).collect_vec();
        if clues.iter().any(|&cell| self.last_values[cell].len() > 1) {
            return None;
        }
        let holds_origin = |clue: Var| {
            let index = self.group_index(clue, members, adjacency, None);
            (clue, self.formula.simplified(self.connected_sets[index].members[origin]))
        };
        Some(clues.into_iter().map(holds_origin).collect())
    }
}

fn only_group(places: &Places) -> Option<(Var, &Filter, &Adjacency)> {
    match (&places.fixed[..], &places.varying[..]) {
        ([], [Region::Group { origin, members, adjacency }]) => Some((*origin, members, adjacency)),
        _ => None,
    }
}
