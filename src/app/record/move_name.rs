//! The ways in which a file or a player can name a move, in whole or in part.
//!
//! A name may fit several moves. Whoever replays it picks the one that is legal in the state at hand.

use std::fmt;

use itertools::Itertools;

use crate::app::import::saved_move::SavedMove;
use crate::language::model::{Direction, Model, MoveId};

/// The letters of Sokoban's LURD notation.
const LURD: [(char, Direction); 4] =
    [('l', Direction::Left), ('u', Direction::Up), ('r', Direction::Right), ('d', Direction::Down)];

pub enum MoveName {
    Saved(SavedMove),
    /// The name of its rule.
    Letter(char),
    /// Its direction. If the case counts, a capital stands for any rule but the first.
    Lurd {
        letter: char,
        case_counts: bool,
    },
    /// As cubers write it, with the move that it spells if there is one.
    Turn(String, Option<MoveId>),
    /// Some of the words that describe it, in order.
    Words(String),
}

impl MoveName {
    pub fn fits(&self, model: &Model, id: MoveId) -> bool {
        match self {
            Self::Saved(saved) => saved.is_part_of(&SavedMove::new(model, id)),
            Self::Letter(letter) => model.rule_of(id).name.chars().eq([*letter]),
            Self::Lurd { letter, case_counts } => lurd_letter(model, id)
                .is_some_and(|own| own == *letter || !case_counts && own.eq_ignore_ascii_case(letter)),
            Self::Turn(_, spelled) => *spelled == Some(id),
            // One name is where the move goes, since every move that is allowed comes from the same node.
            Self::Words(text) if words(text).len() == 1 && model.graph.is_some() => {
                model.destination(id).is_some_and(|node| words(node).contains(&words(text)[0]))
            }
            Self::Words(text) => has_words_in_order(&model.describe_move(id), text),
        }
    }

    /// Whether it fits some move. The moves of a lifted puzzle are too many to try.
    pub fn may_fit_some(&self, model: &Model) -> bool {
        model.moves.is_lifted() || (0..model.moves.len()).any(|id| self.fits(model, id))
    }

    /// The pictures that the move is said to pass through.
    pub fn between(&self) -> Option<&[String]> {
        if let Self::Saved(saved) = self { saved.between.as_deref() } else { None }
    }

    /// Why it fits no move in any state.
    pub fn explain_misfit(&self, model: &Model) -> String {
        match self {
            Self::Saved(SavedMove { rule: Some(name), .. })
                if model.rules.iter().all(|rule| rule.name != *name) =>
            {
                format!("there is no rule called `{name:.60}`")
            }
            Self::Saved(SavedMove { rule: Some(_), .. }) => format!("the rule has no move {self}"),
            _ => format!("the puzzle has no move {self}"),
        }
    }
}

impl fmt::Display for MoveName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Saved(saved) => {
                write!(f, "{:.200}", serde_json::to_string(&saved.name()).unwrap_or_default())
            }
            Self::Letter(letter) | Self::Lurd { letter, .. } => write!(f, "`{letter}`"),
            Self::Turn(text, _) | Self::Words(text) => write!(f, "`{text:.200}`"),
        }
    }
}

pub fn is_lurd(letter: char) -> bool {
    LURD.iter().any(|(known, _)| known.eq_ignore_ascii_case(&letter))
}

/// `None` for a move that points another way, or none.
pub fn lurd_letter(model: &Model, id: MoveId) -> Option<char> {
    let label = &model.moves.placed(id).prototype.label;
    let (letter, _) = LURD.into_iter().find(|(_, direction)| label.direction == Some(*direction))?;
    Some(if label.rule == 0 { letter } else { letter.to_ascii_uppercase() })
}

/// Whether `whole` has each word of `part`, in the same order.
pub fn has_words_in_order(whole: &str, part: &str) -> bool {
    let (given, mut own) = (words(part), words(whole).into_iter());
    !given.is_empty() && given.iter().all(|word| own.contains(word))
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| c.is_whitespace() || "(),=&'".contains(c));
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}
