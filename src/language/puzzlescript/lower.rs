//! Turns the terms of a cell into tests and writes, layer by layer.
//!
//! What the left side names and the right side does not is removed. A movement stays unless the rule names one on either
//! side, or the object is new to a layer that the left side does not mention.

use itertools::Itertools;

use super::errors::Mistake;
use super::names::Names;
use super::rule::{Cell, Modifier, Subject, Term};
use crate::language::model::turn::{
    CellPattern, LayerTest, LayerWrite, Movement, Movements, NOTHING, Object,
};

fn objects<'a>(term: &'a Term, names: &'a Names) -> &'a [Object] {
    match &term.subject {
        Subject::Object(object) => std::slice::from_ref(object),
        Subject::Property(name) => names.meanings[*name].objects(),
    }
}

fn layer(term: &Term, names: &Names) -> usize {
    names.layer(objects(term, names)[0])
}

/// What one side of a cell says of one layer.
struct Mention<'a> {
    present: Vec<&'a Term>,
    absent: Vec<Object>,
}

impl<'a> Mention<'a> {
    fn of(terms: &'a [Term], wanted: usize, names: &Names) -> Self {
        let mut mention = Self { present: Vec::new(), absent: Vec::new() };
        for term in terms.iter().filter(|term| layer(term, names) == wanted) {
            match term.modifier {
                Modifier::No => mention.absent.extend(objects(term, names)),
                _ => mention.present.push(term),
            }
        }
        mention
    }

    fn is_empty(&self) -> bool {
        self.present.is_empty() && self.absent.is_empty()
    }

    fn movement(&self) -> Option<Movement> {
        match self.present.first()?.modifier {
            Modifier::Exactly(movement) => Some(movement),
            _ => None,
        }
    }
}

/// Whether the left side asks for two things of one layer. PuzzleScript drops such a rule even if they are the same.
pub fn is_overfull(cell: &Cell, names: &Names) -> bool {
    let present = cell.before.iter().filter(|term| term.modifier != Modifier::No);
    present.map(|term| layer(term, names)).array_combinations().any(|[one, other]| one == other)
}

pub fn lower<'a>(cell: &Cell, has_replacement: bool, names: &'a Names) -> Result<CellPattern, Mistake<'a>> {
    let mut pattern = CellPattern::default();
    for layer in
        cell.before.iter().chain(&cell.after).map(|term| layer(term, names)).sorted_unstable().dedup()
    {
        let (before, after) =
            (Mention::of(&cell.before, layer, names), Mention::of(&cell.after, layer, names));
        if let [one, other, ..] = after.present[..] {
            let [one, other] = [one, other].map(|term| objects(term, names)[0]);
            if one != other {
                return Err(Mistake::SharedLayer(names.spelling(one), names.spelling(other)));
            }
        }
        if !before.is_empty() {
            pattern.tests.push(test(layer, &before, names));
        }
        if has_replacement {
            pattern.writes.extend(write(layer, &before, &after, names));
        }
    }
    Ok(pattern)
}

fn test(layer: usize, before: &Mention, names: &Names) -> LayerTest {
    let mut allowed = names.set_of([]);
    match before.present.first() {
        Some(term) => allowed.extend(objects(term, names).iter().map(|&object| usize::from(object))),
        None => allowed.insert_range(..),
    }
    before.absent.iter().for_each(|&object| allowed.remove(object.into()));
    LayerTest {
        layer,
        objects: allowed,
        movements: before.movement().map_or(Movements::ALL, Movements::only),
    }
}

fn write(layer: usize, before: &Mention, after: &Mention, names: &Names) -> Option<LayerWrite> {
    let mut write = LayerWrite {
        layer,
        replaces: names.set_of(after.absent.iter().copied()),
        object: NOTHING,
        overrides: before
            .movement()
            .filter(|&it| it != Movement::Still)
            .map_or(Movements::NONE, Movements::only),
        movement: after.movement().unwrap_or(Movement::Still),
    };
    let is_removed = after.present.is_empty() && !before.present.is_empty();
    if let Some(Term { subject: Subject::Object(object), .. }) = after.present.first() {
        write.object = *object;
    }
    if is_removed || write.object != NOTHING {
        write.replaces.insert_range(..);
    }
    if is_removed || after.movement().is_some() || (write.object != NOTHING && before.is_empty()) {
        write.overrides = Movements::ALL;
    }
    (!write.replaces.is_clear() || write.overrides != Movements::NONE).then_some(write)
}

/// Whether a write leaves every cell that passes the pattern's tests as it is.
pub fn is_idle(write: &LayerWrite, pattern: &CellPattern) -> bool {
    pattern.tests.iter().find(|test| test.layer == write.layer).is_some_and(|test| {
        let mut movements = Movement::KEYS.into_iter().chain([Movement::Still]);
        test.objects.intersection(&write.replaces).all(|object| object == usize::from(write.object))
            && movements.all(|it| {
                it == write.movement || !test.movements.contains(it) || !write.overrides.contains(it)
            })
    })
}
