//! Lets pieces that a follow-up slides one at a time be shown sliding together.
//!
//! A round of a follow-up moves one piece by one cell, so a tilted tray would show its discs taking turns. Rounds that
//! slide pieces the same way are therefore scheduled as early as they can go: a piece moves once in a frame, and enters
//! a cell no sooner than the piece ahead leaves it. Any other round keeps a frame of its own, in its place.

use foldhash::HashMap;
use itertools::Itertools;

use crate::language::model::{Figure, Model, State, Var};

/// The cell that a piece leaves, and the one that it enters or drops into.
pub type Slide = (Var, Var);

/// A state to show, with the slides that lead to it. There are none if something else happened.
pub type Shown = (State, Vec<Slide>);

/// What is shown after the first of `states`, each of which is one round on from the one before.
pub fn together(model: &Model, states: &[State]) -> Vec<Shown> {
    let mut shown = Vec::new();
    let mut run = Run::default();
    let mut start = 0;
    for (index, (before, after)) in states.iter().tuple_windows().enumerate() {
        let slide = slide_between(model, before, after).or_else(|| run.drop_between(model, before, after));
        if slide.is_none_or(|slide| run.heading.is_some_and(|own| own != heading(model, slide))) {
            shown.extend(std::mem::take(&mut run).play(model, &states[start]));
            start = index;
        }
        match slide {
            Some(slide) => run.add(model, slide),
            None => {
                shown.push((after.clone(), Vec::new()));
                start = index + 1;
            }
        }
    }
    shown.extend(run.play(model, &states[start]));
    shown
}

/// Slides in one direction that follow each other.
#[derive(Default)]
struct Run {
    heading: Option<(i64, i64)>,
    frames: Vec<Vec<Slide>>,
    /// For each cell, the first frame in which its piece may leave, and the first in which another may enter.
    may_leave: HashMap<Var, usize>,
    may_enter: HashMap<Var, usize>,
}

impl Run {
    fn add(&mut self, model: &Model, (from, to): Slide) {
        let frame = self.may_leave.get(&from).max(self.may_enter.get(&to)).copied().unwrap_or(0);
        self.frames.resize(self.frames.len().max(frame + 1), Vec::new());
        self.frames[frame].push((from, to));
        self.may_enter.insert(from, frame);
        self.may_leave.insert(to, frame + 1);
        self.heading = Some(heading(model, (from, to)));
    }

    /// The round as a slide, if all that it does is take away a piece that has a hole ahead of it.
    fn drop_between(&self, model: &Model, before: &State, after: &State) -> Option<Slide> {
        let from = changed(before, after).exactly_one().ok().filter(|&var| var < model.cell_count())?;
        let is_hole = |cell: &Var| {
            model.looks.symbols.get(&before.values[*cell]).is_some_and(|look| look.form == Some(Figure::Hole))
        };
        let to =
            model.cells().filter(is_hole).find(|&to| Some(heading(model, (from, to))) == self.heading)?;
        (Some(after.values[from]) == model.symbols.blank()).then_some((from, to))
    }

    fn play(self, model: &Model, start: &State) -> Vec<Shown> {
        let (Some(blank), mut state) = (model.symbols.blank(), start.clone()) else { return Vec::new() };
        let frame = |slides: Vec<Slide>| {
            for &(from, to) in &slides {
                let piece = std::mem::replace(&mut state.values[from], blank);
                if state.values[to] == blank {
                    state.values[to] = piece;
                }
            }
            (state.clone(), slides)
        };
        self.frames.into_iter().map(frame).collect()
    }
}

/// The round as a slide, if all that it does is move one piece into a blank cell.
fn slide_between(model: &Model, before: &State, after: &State) -> Option<Slide> {
    let blank = model.symbols.blank()?;
    let (one, other) =
        changed(before, after).collect_tuple().filter(|&(_, last)| last < model.cell_count())?;
    let moves = |&(from, to): &Slide| {
        (before.values[to], after.values[from], after.values[to]) == (blank, blank, before.values[from])
    };
    [(one, other), (other, one)].into_iter().find(moves)
}

fn changed(before: &State, after: &State) -> impl Iterator<Item = Var> {
    before.values.iter().zip(&after.values).positions(|(old, new)| old != new)
}

fn heading(model: &Model, (from, to): Slide) -> (i64, i64) {
    let [(x0, y0), (x1, y1)] = [from, to].map(|cell| model.board.point(cell));
    (x1 - x0, y1 - y0)
}
