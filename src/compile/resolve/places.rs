//! Places and directions, checked against the board's shape.

use itertools::Itertools;

use super::Scope;
use crate::compile::formula::{Area, Region};
use crate::compile::template::Turn;
use crate::error::{Problem, alternatives};
use crate::model::{Direction, Shape, Span};
use crate::syntax::tree::{self, Heading, Landmark, Place, Rule};

impl Scope<'_, '_> {
    pub fn regions(&mut self, places: &[Place]) -> Result<Vec<Region>, Problem> {
        let region = |place: &Place| match place {
            Place::Area(area) => self.area(area).map(|area| Region::Area(Box::new(area))),
            Place::Named(landmark, span) => {
                self.check_landmark(*landmark, span).map(|()| Region::Named(*landmark))
            }
        };
        places.iter().map(region).collect()
    }

    fn check_landmark(&mut self, landmark: Landmark, span: &Span) -> Result<(), Problem> {
        let shape = self.need_board(span)?;
        let name = landmark.name();
        match (landmark, shape) {
            (Landmark::Matched, _) => return self.need_pattern(name, span),
            (Landmark::Step(direction) | Landmark::Ray(direction), _) => {
                self.check_direction(direction, span)?
            }
            (Landmark::Column, Shape::Triangle)
            | (Landmark::Column | Landmark::Diagonals, Shape::Line | Shape::Ring) => {
                return Err(lacks(shape, "place", name, span));
            }
            _ => {}
        }
        self.need_place(name, span)
    }

    pub fn area(&mut self, area: &tree::Area) -> Result<Area, Problem> {
        self.need_board(&area.span)?;
        let [across, down] = area.extents.each_ref().map(|(first, last)| {
            let mut fixed = |bound| self.fixed(bound, "a coordinate");
            Ok::<_, Problem>((fixed(first)?, last.as_ref().map(fixed).transpose()?))
        });
        Ok(Area { extents: [across?, down?] })
    }

    pub fn turns(&self, rule: &Rule) -> Result<Vec<Turn>, Problem> {
        use Direction::{DownLeft, DownRight, Right, UpLeft, UpRight};
        let (Some(list), Some(rewrite), Some(shape)) = (&rule.directions, &rule.rewrite, self.shape) else {
            return Ok(vec![Turn { direction: Right, mirrored: false }]);
        };
        let mut directions = if list.headings.is_empty() { vec![Right] } else { Vec::new() };
        for (heading, span) in &list.headings {
            match (heading, shape) {
                (Heading::One(way), _) => self.check_direction(*way, span).map(|()| directions.push(*way))?,
                (Heading::Any, _) => directions.extend(shape.directions()),
                (Heading::Diagonals, Shape::Grid | Shape::Torus) => {
                    directions.extend([DownRight, DownLeft, UpLeft, UpRight])
                }
                (Heading::Diagonals, _) => return Err(lacks(shape, "direction", "diagonals", span)),
            }
        }
        if rewrite.left.parts.iter().any(|part| part.rows.len() > 1) {
            let refuse = |message, hint| {
                Err(Problem::new(message).at(list.span.clone(), "it cannot be turned so").hint(hint))
            };
            if shape == Shape::Triangle && (list.mirrored || directions.iter().any(|&way| way != Right)) {
                let message = "on a triangle, a pattern of several rows can only point `right`, unmirrored";
                return refuse(
                    message,
                    "remove the directions, and write a rule for each way that it can lie",
                );
            }
            if directions.iter().any(|way| !shape.directions().contains(way)) {
                return refuse(
                    "a pattern of several rows cannot go diagonally",
                    "draw the diagonal, with `-` around it: `A-/-B`",
                );
            }
        }
        let flips: &[bool] = if list.mirrored { &[false, true] } else { &[false] };
        let turns = directions.into_iter().unique().cartesian_product(flips);
        Ok(turns.map(|(direction, &mirrored)| Turn { direction, mirrored }).collect())
    }

    fn check_direction(&self, direction: Direction, span: &Span) -> Result<(), Problem> {
        let shape = self.need_board(span)?;
        shape.step(direction).map(drop).ok_or_else(|| lacks(shape, "direction", direction.name(), span))
    }

    pub fn need_place(&self, word: &str, span: &Span) -> Result<(), Problem> {
        if self.has_place { Ok(()) } else { Err(self.placeless(word, span)) }
    }

    pub fn need_pattern(&mut self, word: &str, span: &Span) -> Result<(), Problem> {
        self.uses_of_move += 1;
        if self.pattern_slots.is_some() { Ok(()) } else { Err(self.placeless(word, span)) }
    }

    fn placeless(&self, word: &str, span: &Span) -> Problem {
        let hint = match self.fixed {
            Some("a repeat" | "a loop's bound") => {
                "loops and repeats come before the place; loop over the values, and choose one with `if`"
            }
            _ => {
                "it needs a rule with a pattern, such as `?`; inside `sum`, `here`, `x` and `y` are each cell's"
            }
        };
        Problem::new(format!("`{word}` has no meaning here"))
            .at(span.clone(), "no pattern has been matched")
            .hint(hint)
    }
}

fn lacks(shape: Shape, thing: &str, name: &str, span: &Span) -> Problem {
    let steps = Direction::ALL.into_iter().filter(|&way| shape.step(way).is_some());
    let steps = alternatives(steps.map(|way| format!("`{}`", way.name())));
    let taller = if shape == Shape::Line { "; for a grid, draw more rows or write `board grid`" } else { "" };
    Problem::new(format!("a {} has no {thing} `{name}`", shape.name()))
        .at(span.clone(), "not on this board")
        .hint(format!("a step on a {} goes {steps}{taller}", shape.name()))
}
