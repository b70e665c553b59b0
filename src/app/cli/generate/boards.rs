//! Boards at random, and by their distance from the goal.

use std::ops::RangeInclusive;

use super::batch::{Batch, GeneratedBoard};
use crate::app::cli::exit::Exit;
use crate::app::cli::progress::with_progress;
use crate::app::cli::terminal;
use crate::app::design;
use crate::app::design::{Decided, Layers};
use crate::app::puzzle::Puzzle;
use crate::engine::solver::Options;
use crate::language::compile::Rulebook;
use crate::language::error::{Error, plural};
use crate::language::model::{Cost, Model, State};

pub fn at_random(
    puzzle: &Puzzle,
    count: usize,
    seed: u64,
    options: &Options,
) -> Result<Decided<Batch>, Error> {
    let states = with_progress(&options.control, || design::random_boards(puzzle, count, seed, options))?;
    Ok(states.map(|states| {
        note_if_few(states.len(), count);
        Batch { boards: numbered(None, states).collect(), exit: Exit::Done }
    }))
}

pub fn note_if_few(found: usize, asked: usize) {
    if found < asked {
        terminal::note(&format!("Only {} could be found.", plural(found, "different board")));
    }
}

pub fn note_unconfirmed(count: usize) {
    if count > 0 {
        let boards = plural(count, "board");
        terminal::note(&format!(
            "Left out {boards} whose distance would not hold, since the rules take their goal, pieces or symbols from the start."
        ));
    }
}

pub fn by_distance(
    puzzle: &Puzzle,
    book: &Rulebook,
    range: &RangeInclusive<usize>,
    options: &Options,
) -> Result<Decided<Batch>, Error> {
    let layers =
        with_progress(&options.control, || design::boards_by_distance(puzzle, book, range, options))?;
    Ok(layers.map(|layers| at_distances(&puzzle.model, layers, range)))
}

fn at_distances(model: &Model, layers: Layers, range: &RangeInclusive<usize>) -> Batch {
    let Layers { boards: layers, from_every_goal, unconfirmed } = layers;
    note_unconfirmed(unconfirmed);
    if !from_every_goal {
        let made = if layers.is_empty() {
            "no boards were made"
        } else {
            "these boards come only from those that the start can reach"
        };
        terminal::note(&if model.has_follow_ups() {
            format!("Follow-ups cannot be run backward, so {made}.")
        } else if model.is_tailored {
            format!("The rules take their pieces or symbols from the start, so {made}.")
        } else {
            format!(
                "The states that may be goals are too many to list, so {made}. For every board, give one goal with --goal."
            )
        });
    } else if unconfirmed == 0 && layers.len() <= *range.end() {
        terminal::note(&format!("No board is more than {} from the goal.", plural(layers.len() - 1, "move")));
    }
    let wanted = layers.into_iter().enumerate().filter(|(distance, _)| range.contains(distance));
    Batch {
        boards: wanted.flat_map(|(distance, layer)| numbered(Some(distance as Cost), layer)).collect(),
        exit: if from_every_goal && unconfirmed == 0 { Exit::Done } else { Exit::Stopped },
    }
}

pub fn numbered(distance: Option<Cost>, states: Vec<State>) -> impl Iterator<Item = GeneratedBoard> {
    (1..).zip(states).map(move |(number, state)| GeneratedBoard { number, distance, state, own_model: None })
}
