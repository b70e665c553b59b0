//! Writes a rule out for each direction, each movement that a word such as `moving` allows, and each object of a property.
//!
//! The order of the results is the order in which they run, so it follows PuzzleScript's. A property whose objects share a
//! layer stays as it is, unless the replacement needs to know which object it matched.

use itertools::Itertools;

use super::errors::Mistake;
use super::names::{NameId, Names};
use super::rule::{Cell, Modifier, Subject, Term, WrittenRule};
use crate::language::checkpoint;
use crate::language::model::turn::Movement::{self, Down, Left, Right, Up};

/// The cells of all the rules of a game, once they are written out.
pub const MAX_CELLS: usize = 1_000_000;

/// A rule in one direction, with no choice left in it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Instance {
    pub direction: Movement,
    pub rows: Vec<Vec<Cell>>,
}

/// A choice that a cell on the left makes for some of its terms.
#[derive(Clone, Copy)]
struct Variable {
    /// The cell's position among all those of the rule.
    cell: usize,
    term: Term,
}

impl Instance {
    fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.rows.iter().flatten()
    }

    fn cells_mut(&mut self) -> impl Iterator<Item = &mut Cell> {
        self.rows.iter_mut().flatten()
    }

    /// Changes the terms on both sides of one cell, and if `is_shared` those on the right of the others too.
    fn substitute(&mut self, position: usize, is_shared: bool, change: &dyn Fn(&mut Term)) {
        for (index, cell) in self.cells_mut().enumerate() {
            if index == position {
                cell.before.iter_mut().for_each(change);
            }
            if index == position || is_shared {
                cell.after.iter_mut().for_each(change);
            }
        }
    }
}

/// `room` is the number of cells that may still be made.
pub fn expand<'a>(
    rule: &WrittenRule,
    names: &'a Names,
    room: &mut usize,
) -> Result<Vec<Instance>, Mistake<'a>> {
    let is_relative = |term: &Term| {
        use super::rule::Choice::{Parallel, Perpendicular};
        matches!(term.modifier, Modifier::Turned(_) | Modifier::OneOf(Parallel | Perpendicular))
    };
    let is_directed = rule.rows.iter().any(|row| row.len() > 1)
        || rule.rows.iter().flatten().any(|cell| cell.before.iter().chain(&cell.after).any(is_relative));
    let mut instances = Vec::new();
    for &direction in &rule.directions[..if is_directed { rule.directions.len() } else { 1 }] {
        for instance in choose_movements(turn_to(direction, rule, names), *room)? {
            let chosen = choose_objects(instance, names, *room)?;
            *room = room.checked_sub(chosen.len() * chosen[0].cells().count()).ok_or(TOO_MANY)?;
            instances.extend(chosen);
        }
    }
    Ok(instances)
}

const TOO_MANY: Mistake =
    Mistake::TooMany { things: "cells in its rules, once they are written out", most: MAX_CELLS };

/// The rule with absolute movements, and with `no` before objects alone.
fn turn_to(direction: Movement, rule: &WrittenRule, names: &Names) -> Instance {
    const CLOCKWISE: [Movement; 4] = [Up, Right, Down, Left];
    let ahead = CLOCKWISE.iter().position(|&it| it == direction).unwrap_or_default();
    let mut instance = Instance { direction, rows: rule.rows.clone() };
    for terms in instance.cells_mut().flat_map(|cell| [&mut cell.before, &mut cell.after]) {
        for term in std::mem::take(terms) {
            match (term.modifier, term.subject) {
                (Modifier::Turned(turns), _) => {
                    terms.push(Term { modifier: Modifier::Exactly(CLOCKWISE[(ahead + turns) % 4]), ..term });
                }
                (Modifier::No, Subject::Property(name)) => {
                    let objects = names.meanings[name].objects().iter();
                    terms.extend(objects.map(|&object| Term { subject: Subject::Object(object), ..term }));
                }
                _ => terms.push(term),
            }
        }
    }
    // A rule that goes up or left is matched from its other end, unless it has an ellipsis.
    if matches!(direction, Up | Left) && !instance.cells().any(|cell| cell.follows_ellipsis) {
        instance.direction = CLOCKWISE[(ahead + 2) % 4];
        instance.rows.iter_mut().for_each(|row| row.reverse());
    }
    instance
}

/// Replaces each instance by `count` copies, which `choose` makes differ.
fn multiply(
    instances: &mut Vec<Instance>,
    count: usize,
    room: usize,
    choose: &dyn Fn(&mut Instance, usize),
) -> Result<(), Mistake<'static>> {
    let cells = instances.len() * count * instances[0].cells().count();
    if cells > room {
        return Err(TOO_MANY);
    }
    checkpoint::spend(16 * cells);
    for instance in std::mem::take(instances) {
        for (choice, mut copy) in std::iter::repeat_n(instance, count).enumerate() {
            choose(&mut copy, choice);
            instances.push(copy);
        }
    }
    Ok(())
}

/// A word such as `moving` on the right takes its movement from the same cell on the left, or else from the only term
/// there with that word and that name, or else from the only one with that word.
fn choose_movements(instance: Instance, room: usize) -> Result<Vec<Instance>, Mistake<'static>> {
    let is_open = |term: &Term| matches!(term.modifier, Modifier::OneOf(_));
    let mut variables = Vec::new();
    for (cell, terms) in instance.cells().map(|cell| &cell.before).enumerate() {
        variables
            .splice(0..0, terms.iter().copied().filter(is_open).unique().map(|term| Variable { cell, term }));
    }
    let direction = instance.direction;
    let mut instances = vec![instance];
    for &Variable { cell, term } in &variables {
        let Modifier::OneOf(choice) = term.modifier else { continue };
        let is_only_term = variables.iter().filter(|other| other.term == term).count() == 1;
        let is_only_word = variables.iter().filter(|other| other.term.modifier == term.modifier).count() == 1;
        let movements = choice.movements(direction);
        multiply(&mut instances, movements.len(), room, &|instance, choice| {
            instance.substitute(cell, is_only_term, &|other| {
                if other.modifier == term.modifier && (is_only_word || other.subject == term.subject) {
                    other.modifier = Modifier::Exactly(movements[choice]);
                }
            });
        })?;
    }
    if instances[0].cells().flat_map(|cell| &cell.after).any(is_open) {
        return Err(Mistake::UnboundMovement);
    }
    Ok(instances)
}

fn properties(terms: &[Term]) -> impl Iterator<Item = NameId> {
    terms.iter().filter_map(|term| match term.subject {
        Subject::Property(name) => Some(name),
        Subject::Object(_) => None,
    })
}

/// A property on the right takes its object from the same cell on the left, or else from the only cell there that has it.
fn choose_objects(instance: Instance, names: &Names, room: usize) -> Result<Vec<Instance>, Mistake<'_>> {
    let mut carried = Vec::new();
    for cell in instance.cells() {
        carried.extend(properties(&cell.after).filter(|&name| !properties(&cell.before).contains(&name)));
    }
    let must_choose = |name: &NameId| {
        carried.contains(name)
            || !names.meanings[*name].objects().iter().map(|&it| names.layer(it)).all_equal()
    };
    let mut variables = Vec::new();
    for (position, cell) in instance.cells().enumerate() {
        variables.extend(properties(&cell.before).filter(must_choose).unique().map(|name| (position, name)));
    }
    let mut instances = vec![instance];
    for &(cell, name) in &variables {
        let is_only = variables.iter().filter(|other| other.1 == name).count() == 1;
        let objects = names.meanings[name].objects();
        multiply(&mut instances, objects.len(), room, &|instance, choice| {
            instance.substitute(cell, is_only, &|term| {
                if term.subject == Subject::Property(name) {
                    term.subject = Subject::Object(objects[choice]);
                }
            });
        })?;
    }
    let unbound =
        instances[0].cells().flat_map(|cell| properties(&cell.after)).find(|name| carried.contains(name));
    match unbound {
        Some(name) => Err(Mistake::UnboundProperty(names.name(name))),
        None => Ok(instances),
    }
}
