//! The puzzle as a permutation group, and the test of whether its start is in reach of a goal.
//!
//! With equal tokens, or a goal that leaves cells open, many elements solve a start. The search for one is short if it
//! first decides the points that few tokens suit. If it gets stuck all the same, it starts again with the orbit in which
//! that happened, since a fault such as one twisted corner shows there whatever the other orbits hold.

use foldhash::HashMap;

use super::backtrack::{Backtrack, Finding};
use super::chain::Chain;
use super::permutation::{MAX_POINTS, Permutation, Point, orbits};
use super::words::Letter;
use crate::engine::facts::Facts;
use crate::engine::task::partial_states::{PartialState, goal_partial_states};
use crate::language::model::{Cost, Model, MoveId, Var};

/// The most moves that differ.
const MAX_MOVES: usize = 1024;

/// How often the search for an element may start again.
const MAX_RESTARTS: usize = 6;

pub struct GroupPuzzle {
    /// The cell of each point.
    cells: Vec<Var>,
    /// They all differ, and none is the identity.
    pub moves: Vec<Permutation>,
    /// For each of those, the cheapest of the task's moves that makes it, and its cost.
    pub origins: Vec<(MoveId, Cost)>,
}

pub enum Membership {
    Inside(Target),
    /// No element takes the start to a goal, and a search that decides the cells in this order soon shows it.
    Outside(Vec<Var>),
    Unknown,
}

/// What a solution must do.
pub struct Target {
    /// It takes each point of the goal to the place of the token that is to go there.
    pub position: Permutation,
    /// Points have one colour if the goal asks the same of them, so that their tokens may change places.
    pub colours: Vec<Point>,
    pub chain: Chain,
}

impl GroupPuzzle {
    pub fn new(facts: &Facts) -> Result<Self, &'static str> {
        let generators = facts.generators().ok_or("the moves are not all fixed permutations")?;
        let cells: Vec<_> = generators.moving_cells().collect();
        if cells.is_empty() || cells.len() > MAX_POINTS {
            return Err("too many cells move, or none");
        }
        let point_of = |cell: Var| cells.partition_point(|&other| other < cell) as Point;
        let (mut moves, mut origins) = (Vec::new(), Vec::new());
        let mut numbers = HashMap::default();
        for (id, generator) in generators.moves.iter().enumerate() {
            let permutation =
                Permutation(cells.iter().map(|&cell| point_of(generator.goes_to[cell])).collect());
            if permutation.is_identity() {
                continue;
            }
            let number = *numbers.entry(permutation.clone()).or_insert(moves.len());
            if number == moves.len() {
                moves.push(permutation);
                origins.push((id, generator.cost));
            } else if generator.cost < origins[number].1 {
                origins[number] = (id, generator.cost);
            }
        }
        if moves.len() > MAX_MOVES {
            return Err("there are too many moves");
        }
        Ok(Self { cells, moves, origins })
    }

    pub fn membership(&self, facts: &Facts) -> Membership {
        let start = &facts.compiled.start.values;
        let generators: Vec<_> = self.moves.iter().collect();
        let orbits = orbits(self.cells.len(), &generators);
        let mut chain = None;
        let mut restarts = 0;
        for goal in goal_partial_states(facts.relaxed(), facts.counts()) {
            let stays = |var: Var| facts.compiled.is_cell(var) && self.cells.binary_search(&var).is_err();
            if goal.iter().any(|(&var, values)| stays(var) && !values.contains(start[var])) {
                continue;
            }
            let wanted: Vec<_> = self.cells.iter().map(|cell| goal.get(cell)).collect();
            let suits = |point: usize, place: usize| {
                wanted[point].is_none_or(|values| values.contains(start[self.cells[place]]))
            };
            loop {
                let current = chain
                    .take()
                    .unwrap_or_else(|| Chain::new(&fewest_choices_first(&orbits, &suits), &generators));
                match Backtrack::new(&current).find(&suits) {
                    Finding::Element(position) => {
                        return Membership::Inside(Target {
                            position,
                            colours: self.colours(&goal),
                            chain: current,
                        });
                    }
                    Finding::NoElement => {
                        chain = Some(current);
                        break;
                    }
                    Finding::StuckAt(_) if restarts == MAX_RESTARTS => return Membership::Unknown,
                    Finding::StuckAt(stuck) => {
                        restarts += 1;
                        let (mut base, rest): (Vec<_>, Vec<_>) =
                            (current.levels.iter().map(|level| level.point)).partition(|&point| {
                                orbits[point] == orbits[stuck] && wanted[point].is_some()
                            });
                        base.extend(rest);
                        chain = Some(Chain::new(&base, &generators));
                    }
                }
            }
        }
        Membership::Outside(chain.map_or_else(
            || self.cells.clone(),
            |chain| chain.levels.iter().map(|level| self.cells[level.point]).collect(),
        ))
    }

    /// Whether solving the position meets a goal in full. The partial states may have left some of it out.
    pub fn reaches_goal(&self, model: &Model, position: &Permutation) -> bool {
        let mut state = model.start.clone();
        for (point, &cell) in self.cells.iter().enumerate() {
            state.values[cell] = model.start.values[self.cells[position.image(point)]];
        }
        model.is_goal(&state).unwrap_or(false)
    }

    /// The moves that change the board when they are made from the start. The others only exchange equal tokens, and the
    /// rules allow no move that changes nothing.
    pub fn without_idle_moves(&self, model: &Model, letters: &[Letter]) -> Vec<usize> {
        let mut symbols: Vec<_> = self.cells.iter().map(|&cell| model.start.values[cell]).collect();
        let changes_board = |&number: &usize| {
            let before = symbols.clone();
            for (point, &symbol) in before.iter().enumerate() {
                symbols[self.moves[number].image(point)] = symbol;
            }
            symbols != before
        };
        letters.iter().map(|&letter| usize::from(letter)).filter(changes_board).collect()
    }

    fn colours(&self, goal: &PartialState) -> Vec<Point> {
        let first_alike =
            |cell| self.cells.iter().take_while(|&other| goal.get(other) != goal.get(cell)).count();
        self.cells.iter().map(|cell| first_alike(cell) as Point).collect()
    }
}

/// The points by the number of tokens in their orbit that suit them. Those that any of them suits come last.
fn fewest_choices_first(orbits: &[Point], suits: &dyn Fn(usize, usize) -> bool) -> Vec<usize> {
    let degree = orbits.len();
    let mut by_choices = vec![Vec::new(); degree + 1];
    for point in 0..degree {
        let orbit = (0..degree).filter(|&place| orbits[place] == orbits[point]);
        let choices = orbit.clone().filter(|&place| suits(point, place)).count();
        by_choices[if choices == orbit.count() { degree } else { choices }].push(point);
    }
    by_choices.concat()
}
