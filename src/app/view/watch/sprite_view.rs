//! The sprites of a PuzzleScript game, as a page receives them.
//!
//! Colours are sent as numbers, so that no text of a game's file becomes an attribute of the page.

use serde::Serialize;

use crate::language::model::GameLevel;
use crate::language::model::turn::Rgb;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Sprites"))]
pub struct SpritesView {
    backdrop: Rgb,
    /// By mark, the layer that it is drawn in.
    layers: Vec<usize>,
    /// By mark, five rows of five pixels. One without a colour shows what lies under it.
    pixels: Vec<Vec<Option<Rgb>>>,
}

impl SpritesView {
    pub fn new(level: &GameLevel) -> Self {
        Self {
            backdrop: level.sprites.backdrop,
            layers: level.program.layer_of[1..].to_vec(),
            pixels: level.sprites.of_objects.iter().map(|sprite| sprite.to_vec()).collect(),
        }
    }
}
