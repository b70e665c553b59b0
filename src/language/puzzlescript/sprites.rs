//! The colours of each object's pixels, for pages to draw.
//!
//! A colour that is given by its name has the same shade in every game, whatever `color_palette` says.

use super::objects::{Declaration, SPRITE_SIDE};
use crate::language::model::turn::{Rgb, Sprite, Sprites};

pub fn paint(objects: &[Declaration], backdrop: Option<&str>) -> Sprites {
    Sprites {
        backdrop: backdrop.and_then(colour).unwrap_or_default(),
        of_objects: objects.iter().map(sprite).collect(),
    }
}

fn sprite(object: &Declaration) -> Sprite {
    let colours: Vec<Option<Rgb>> = object.colours.iter().map(|word| colour(word)).collect();
    std::array::from_fn(|pixel| {
        let digit = match object.rows.get(pixel / SPRITE_SIDE) {
            None if object.rows.is_empty() => 0,
            row => row?.chars().nth(pixel % SPRITE_SIDE)?.to_digit(10)?,
        };
        *colours.get(digit as usize)?
    })
}

/// `None` for `transparent`, and for a word that is no colour.
fn colour(word: &str) -> Option<Rgb> {
    if let Some(digits) = word.strip_prefix('#') {
        let digits: Vec<u32> = digits.chars().map(|digit| digit.to_digit(16)).collect::<Option<_>>()?;
        return match digits[..] {
            [red, green, blue] | [red, green, blue, _] => Some(0x11 * (red << 16 | green << 8 | blue)),
            _ => Some(digits.get(..6)?.iter().fold(0, |rgb, digit| rgb << 4 | digit)),
        };
    }
    Some(match word.replace("gray", "grey").as_str() {
        "black" => 0x000000,
        "white" => 0xffffff,
        "grey" => 0x9d9d9d,
        "darkgrey" => 0x697175,
        "lightgrey" => 0xcccccc,
        "red" => 0xbe2633,
        "darkred" => 0x732930,
        "lightred" => 0xe06f8b,
        "brown" => 0xa46422,
        "darkbrown" => 0x493c2b,
        "lightbrown" => 0xeeb62f,
        "orange" => 0xeb8931,
        "yellow" => 0xf7e26b,
        "green" => 0x44891a,
        "darkgreen" => 0x2f484e,
        "lightgreen" => 0xa3ce27,
        "blue" => 0x1d57f7,
        "lightblue" => 0xb2dcef,
        "darkblue" => 0x1b2632,
        "purple" => 0x342a97,
        "pink" => 0xde65e2,
        _ => return None,
    })
}
