//! Places and directions, checked against the board's shape.

use super::Scope;
use super::expression::not_laid_yet;
use crate::language::compile::errors::{LetType, NameError, RuleError};
use crate::language::compile::formula::{Area, Region};
use crate::language::compile::names::Meaning;
use crate::language::compile::template::{RuleDirection, RuleDirections};
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::{Direction, Shape, Span};
use crate::language::syntax::tree::{Directions, Heading, Name, NamedPlace, Place};
use crate::language::syntax::{named_places, tree};

impl Scope<'_, '_> {
    pub fn regions(&mut self, places: &[Place]) -> Result<Vec<Region>, Problem> {
        let mut regions = Vec::new();
        for place in places {
            self.count_term()?;
            match place {
                Place::Area(area) => regions.push(Region::Area(Box::new(self.area(area)?))),
                Place::Named(named_place, span) => {
                    self.check_named_place(*named_place, span)?;
                    regions.push(Region::Named(*named_place));
                }
                Place::Declared(name) => regions.extend(self.declared_regions(name)?),
            }
        }
        Ok(regions)
    }

    fn declared_regions(&mut self, name: &Name) -> Result<Vec<Region>, Problem> {
        let Name { text, span } = name;
        match self.names.find(text) {
            Some(Meaning::Mark(map)) => {
                let map = map.get().ok_or_else(|| not_laid_yet(name, "mark"))?;
                Ok(vec![Region::Mark(map.clone()?)])
            }
            Some(Meaning::Let(naming)) => self.within_let(naming, (LetType::Places, span), |scope| {
                scope.regions(naming.places.as_deref().unwrap_or_default())
            }),
            _ => {
                let declared = self
                    .names
                    .all()
                    .filter(|(_, meaning)| matches!(meaning, Meaning::Mark(_) | Meaning::Let(_)));
                let known: Vec<&str> =
                    named_places().map(|(name, _)| name).chain(declared.map(|(name, _)| name)).collect();
                Err(NameError::UnknownPlace { text, known }.at(span.clone()))
            }
        }
    }

    fn check_named_place(&mut self, named_place: NamedPlace, span: &Span) -> Result<(), Problem> {
        let shape = self.need_board(span)?;
        let name = named_place.name();
        match named_place {
            NamedPlace::Matched => return self.need_pattern(name, span),
            NamedPlace::Step(direction) | NamedPlace::Ray(direction) => {
                self.check_direction(direction, span)?
            }
            NamedPlace::Column if !shape.has_columns() => return Err(lacks(shape, "place", name, span)),
            NamedPlace::Diagonals if shape.is_one_row() => return Err(lacks(shape, "place", name, span)),
            _ => {}
        }
        self.need_place(name, span)
    }

    fn area(&mut self, area: &tree::Area) -> Result<Area, Problem> {
        self.need_board(&area.span)?;
        let [across, down] = area.extents.each_ref().map(|(first, last)| {
            let mut fixed = |bound| self.fixed(bound, "a coordinate");
            Ok::<_, Problem>((fixed(first)?, last.as_ref().map(fixed).transpose()?))
        });
        Ok(Area { extents: [across?, down?] })
    }

    pub fn directions(&self, list: &Directions) -> Result<RuleDirections, Problem> {
        let shape = self.need_board(&list.span)?;
        let mut ways =
            if list.headings.is_empty() { vec![RuleDirection::Fixed(Direction::Right)] } else { Vec::new() };
        for (heading, span) in &list.headings {
            match heading {
                Heading::One(direction) => {
                    self.check_direction(*direction, span)?;
                    ways.push(RuleDirection::Fixed(*direction));
                }
                Heading::Any => ways.extend(shape.directions().iter().copied().map(RuleDirection::Fixed)),
                Heading::Diagonals if shape.diagonals().is_empty() => {
                    return Err(lacks(shape, "direction", "diagonals", span));
                }
                Heading::Diagonals => {
                    ways.extend(shape.diagonals().iter().copied().map(RuleDirection::Fixed))
                }
                Heading::Ahead => ways.push(RuleDirection::Ahead),
                Heading::Back => ways.push(RuleDirection::Back),
            }
        }
        Ok(RuleDirections { ways, mirrored: list.mirrored, span: list.span.clone() })
    }

    fn check_direction(&self, direction: Direction, span: &Span) -> Result<(), Problem> {
        let shape = self.need_board(span)?;
        shape.step(direction).map(drop).ok_or_else(|| lacks(shape, "direction", direction.name(), span))
    }

    pub fn need_place(&self, word: &str, span: &Span) -> Result<(), Problem> {
        if self.has_place { Ok(()) } else { Err(self.no_place_error(word, span)) }
    }

    pub fn need_direction(&mut self, word: &str, span: &Span) -> Result<(), Problem> {
        self.uses_of_move += 1;
        match (self.has_direction, self.is_step) {
            (true, _) => Ok(()),
            (false, false) => Err(self.no_place_error(word, span)),
            (false, true) => Err(RuleError::StepWithoutDirection { word }.at(span.clone())),
        }
    }

    fn need_pattern(&mut self, word: &str, span: &Span) -> Result<(), Problem> {
        self.uses_of_move += 1;
        if self.pattern_slots.is_some() { Ok(()) } else { Err(self.no_place_error(word, span)) }
    }

    fn no_place_error(&self, word: &str, span: &Span) -> Problem {
        RuleError::NoPlace { word, fixed: self.fixed }.at(span.clone())
    }
}

fn lacks(shape: Shape, thing: &str, name: &str, span: &Span) -> Problem {
    RuleError::NotOnShape { shape, thing, name }.at(span.clone())
}
