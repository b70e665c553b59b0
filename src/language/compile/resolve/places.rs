//! Places and directions, checked against the board's shape.

use super::Scope;
use super::expression::not_laid_yet;
use crate::language::compile::errors::{LetType, NameError, RuleError};
use crate::language::compile::formula::{self, Area};
use crate::language::compile::names::{Mark, Meaning, lacking};
use crate::language::compile::template::{RuleDirection, RuleDirections};
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::{Direction, Shape, Span};
use crate::language::syntax::tree::{Directions, Heading, Name, NamedPlace, Place};
use crate::language::syntax::{named_places, tree};

impl Scope<'_, '_> {
    pub fn places(&mut self, written: &[Place]) -> Result<Vec<formula::Place>, Problem> {
        let mut places = Vec::new();
        for place in written {
            self.count_term()?;
            match place {
                Place::Area(area) => places.push(formula::Place::Area(Box::new(self.area(area)?))),
                Place::Named(named_place, span) => {
                    self.check_named_place(*named_place, span)?;
                    places.push(formula::Place::Named(*named_place));
                }
                Place::Declared(name) => places.extend(self.declared_places(name)?),
                Place::Region(name, span) => places.push(self.region(name, span)?),
                Place::Group(members, span) => {
                    self.check_not_hidden(&Name { text: "group", span: span.clone() })?;
                    self.need_board(span)?;
                    self.need_place("group", span)?;
                    self.read_state(span, "a group")?;
                    places.push(formula::Place::Group(self.selector(members)?));
                }
                Place::Until(rays, end, span) => {
                    self.read_state(span, "the end of this ray")?;
                    for ray in self.places(std::slice::from_ref(rays))? {
                        let formula::Place::Named(
                            ray @ (NamedPlace::Ray(_) | NamedPlace::NeighbourRays | NamedPlace::DiagonalRays),
                        ) = ray
                        else {
                            return Err(RuleError::UntilWithoutRay.at(rays.span()));
                        };
                        places.push(formula::Place::Until(ray, self.selector(end)?));
                    }
                }
            }
        }
        Ok(places)
    }

    /// Places that must be the same in every state. `what` names them in an error.
    pub fn fixed_places(
        &mut self,
        written: &[Place],
        what: &'static str,
    ) -> Result<Vec<formula::Place>, Problem> {
        let outer = self.fixed.replace(what);
        let places = self.places(written);
        self.fixed = outer;
        places
    }

    fn region(&mut self, name: &Name, span: &Span) -> Result<formula::Place, Problem> {
        self.check_not_hidden(&Name { text: "region", span: span.clone() })?;
        self.need_board(span)?;
        self.need_place("region", span)?;
        match self.names.find(name.text) {
            Some(Meaning::Map(map)) => {
                Ok(formula::Place::Region(map.get().ok_or_else(|| not_laid_yet(name, "map"))?.clone()?))
            }
            Some(Meaning::Mark(_)) => self.mark_as_place(name, true),
            Some(Meaning::Lacking(noun, level)) => Err(lacking(name, noun, level)),
            _ => {
                let maps = self.names.all().filter(|(_, meaning)| ["map", "mark"].contains(&meaning.noun()));
                let known = maps.map(|(name, _)| name).collect();
                Err(NameError::NotAMap { name: name.text, known }.at(name.span.clone()))
            }
        }
    }

    fn mark_as_place(&self, name: &Name, is_region: bool) -> Result<formula::Place, Problem> {
        Ok(match self.mark(name)? {
            Mark::Fixed(map) if is_region => formula::Place::Region(map),
            Mark::Fixed(map) => formula::Place::Mark(map),
            Mark::Changing(layer) => {
                self.read_state(&name.span, &format!("the mark `{}`", name.text))?;
                formula::Place::ChangingMark { layer, is_region }
            }
        })
    }

    fn declared_places(&mut self, name: &Name) -> Result<Vec<formula::Place>, Problem> {
        let Name { text, span } = name;
        match self.names.find(text) {
            Some(Meaning::Mark(_)) => Ok(vec![self.mark_as_place(name, false)?]),
            Some(Meaning::Let(naming)) => self.within_let(naming, (LetType::Places, span), |scope| {
                scope.places(naming.places.as_deref().unwrap_or_default())
            }),
            Some(meaning) if meaning.noun() == "map" => {
                Err(NameError::MapAsPlace { name: text }.at(span.clone()))
            }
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
            NamedPlace::Diagonals | NamedPlace::DiagonalRays if shape.is_one_row() => {
                return Err(lacks(shape, "place", name, span));
            }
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

    pub fn need_place(&mut self, word: &str, span: &Span) -> Result<(), Problem> {
        self.uses_of_move += usize::from(!self.is_over_cells);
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
