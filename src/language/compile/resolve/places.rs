//! Places and directions, checked against the board's shape.

use super::Scope;
use super::expression::not_laid_yet;
use crate::language::compile::errors::{NameError, RuleError, Sort};
use crate::language::compile::formula::{Area, Region};
use crate::language::compile::names::Meaning;
use crate::language::compile::template::{Aim, Aims};
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::{Direction, Shape, Span};
use crate::language::syntax::tree::{Directions, Heading, Landmark, Name, Place};
use crate::language::syntax::{landmarks, tree};

impl Scope<'_, '_> {
    pub fn regions(&mut self, places: &[Place]) -> Result<Vec<Region>, Problem> {
        let mut regions = Vec::new();
        for place in places {
            self.count_term()?;
            match place {
                Place::Area(area) => regions.push(Region::Area(Box::new(self.area(area)?))),
                Place::Named(landmark, span) => {
                    self.check_landmark(*landmark, span)?;
                    regions.push(Region::Named(*landmark));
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
            Some(Meaning::Let(naming)) => self.within_let(naming, (Sort::Places, span), |scope| {
                scope.regions(naming.places.as_deref().unwrap_or_default())
            }),
            _ => {
                let declared = self
                    .names
                    .all()
                    .filter(|(_, meaning)| matches!(meaning, Meaning::Mark(_) | Meaning::Let(_)));
                let known: Vec<&str> =
                    landmarks().map(|(name, _)| name).chain(declared.map(|(name, _)| name)).collect();
                Err(NameError::UnknownPlace { text, known }.at(span.clone()))
            }
        }
    }

    fn check_landmark(&mut self, landmark: Landmark, span: &Span) -> Result<(), Problem> {
        let shape = self.need_board(span)?;
        let name = landmark.name();
        match landmark {
            Landmark::Matched => return self.need_pattern(name, span),
            Landmark::Step(direction) | Landmark::Ray(direction) => self.check_direction(direction, span)?,
            Landmark::Column if !shape.has_columns() => return Err(lacks(shape, "place", name, span)),
            Landmark::Diagonals if shape.is_one_row() => return Err(lacks(shape, "place", name, span)),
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

    pub fn aims(&self, list: &Directions) -> Result<Aims, Problem> {
        let shape = self.need_board(&list.span)?;
        let mut ways = if list.headings.is_empty() { vec![Aim::Fixed(Direction::Right)] } else { Vec::new() };
        for (heading, span) in &list.headings {
            match heading {
                Heading::One(direction) => {
                    self.check_direction(*direction, span)?;
                    ways.push(Aim::Fixed(*direction));
                }
                Heading::Any => ways.extend(shape.directions().iter().copied().map(Aim::Fixed)),
                Heading::Diagonals if shape.diagonals().is_empty() => {
                    return Err(lacks(shape, "direction", "diagonals", span));
                }
                Heading::Diagonals => ways.extend(shape.diagonals().iter().copied().map(Aim::Fixed)),
                Heading::Ahead => ways.push(Aim::Ahead),
                Heading::Back => ways.push(Aim::Back),
            }
        }
        Ok(Aims { ways, mirrored: list.mirrored, span: list.span.clone() })
    }

    fn check_direction(&self, direction: Direction, span: &Span) -> Result<(), Problem> {
        let shape = self.need_board(span)?;
        shape.step(direction).map(drop).ok_or_else(|| lacks(shape, "direction", direction.name(), span))
    }

    pub fn need_place(&self, word: &str, span: &Span) -> Result<(), Problem> {
        if self.has_place { Ok(()) } else { Err(self.placeless(word, span)) }
    }

    pub fn need_direction(&mut self, word: &str, span: &Span) -> Result<(), Problem> {
        self.uses_of_move += 1;
        match (self.has_direction, self.is_step) {
            (true, _) => Ok(()),
            (false, false) => Err(self.placeless(word, span)),
            (false, true) => Err(RuleError::StepWithoutDirection { word }.at(span.clone())),
        }
    }

    fn need_pattern(&mut self, word: &str, span: &Span) -> Result<(), Problem> {
        self.uses_of_move += 1;
        if self.pattern_slots.is_some() { Ok(()) } else { Err(self.placeless(word, span)) }
    }

    fn placeless(&self, word: &str, span: &Span) -> Problem {
        RuleError::NoPlace { word, fixed: self.fixed }.at(span.clone())
    }
}

fn lacks(shape: Shape, thing: &str, name: &str, span: &Span) -> Problem {
    RuleError::NotOnShape { shape, thing, name }.at(span.clone())
}
