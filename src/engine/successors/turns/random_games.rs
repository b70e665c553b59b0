//! Seeded random games, for the tests of the engine.

use std::sync::Arc;

use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::language::compile::{Rulebook, Setup};
use crate::language::error::SourceText;
use crate::language::model::Model;

/// Objects and layers, to which a test adds rules, win conditions and a level.
pub const HEAD: &str =
    "objects\nBackground .\nblack\n\nPlayer P\nred\n\nWall #\nred\n\nA\nred\n\nB\nred\n\nC\nred\n\nD\nred\n
legend\nBox = A or B\nPaint = C or D\nThing = A or C or Player\n% = A and C
collisionlayers\nBackground\nPaint\nPlayer, Wall, Box\n";

pub struct Author(pub ChaCha8Rng);

impl Author {
    fn pick(&mut self, words: &[&'static str]) -> &'static str {
        words.choose(&mut self.0).expect("there are words")
    }

    /// Both sides of a cell.
    fn cell(&mut self, is_late: bool) -> [String; 2] {
        let movements: &[&str] =
            if is_late { &[""] } else { &["", "", "", ">", ">", "<", "^", "action", "stationary"] };
        let name = self.pick(&["Player", "Player", "A", "B", "C", "D", "Box", "Paint", "Thing", "Wall", "%"]);
        let before = match self.0.random_range(0..8) {
            0 => String::new(),
            1 => format!("no {}", self.pick(&["Wall", "Thing", "Paint", "A"])),
            _ => format!("{} {name}", self.pick(movements)),
        };
        let after = match self.0.random_range(0..8) {
            0 => String::new(),
            1 => format!("no {}", self.pick(&["Box", "C", "Thing"])),
            2 | 3 => format!("{} {}", self.pick(movements), self.pick(&["A", "B", "C", "D"])),
            4 | 5 if before.ends_with(name) => format!("{} {name}", self.pick(movements)),
            _ => before.clone(),
        };
        [before, after]
    }

    fn rule(&mut self) -> String {
        let kind = self.pick(&["", "", "", "late", "rigid", "+", "+ rigid"]);
        let mut sides = [String::new(), String::new()];
        for _ in 0..1 + usize::from(self.0.random_bool(0.2)) {
            let mut cells = (0..self.0.random_range(1..4)).map(|_| self.cell(kind == "late")).collect_vec();
            for position in (1..cells.len()).rev() {
                if self.0.random_bool(0.15) {
                    cells.insert(position, ["...", "..."].map(String::from));
                }
            }
            for (index, side) in sides.iter_mut().enumerate() {
                *side += &format!("[ {} ]", cells.iter().map(|cell| &cell[index]).join(" | "));
            }
        }
        let direction = self.pick(&["", "", "", "up", "left", "horizontal"]);
        let command =
            self.pick(&["", "", "", "", "", "", "", "", "again", "again", "cancel", "restart", "win"]);
        format!("{kind} {direction} {} -> {} {command}\n", sides[0], sides[1])
    }

    /// A game whose level has sides of up to this length.
    pub fn game(&mut self, side: usize) -> String {
        let settings = self.pick(&["", "", "run_rules_on_level_start", "require_player_movement"]);
        let mut rules = (0..self.0.random_range(1..6)).map(|_| self.rule()).join("");
        if self.0.random_bool(0.2) {
            rules = format!("startloop\n{rules}endloop\n");
        }
        let goal = self.pick(&["all C on A", "no Box", "some % on Player", "no Thing on D", ""]);
        let (width, height) = (self.0.random_range(1..=side), self.0.random_range(1..=side));
        let mut cell = |index| {
            if index == 0 { "P" } else { self.pick(&[".", ".", ".", ".", ".", "#", "A", "B", "C", "D", "%"]) }
        };
        let level = (0..height).map(|y| (0..width).map(|x| cell(x + y)).join("")).join("\n");
        format!(
            "{settings}\n{HEAD}rules\n[ > Player | Box ] -> [ > Player | > Box ]\n{rules}winconditions\n{goal}\nlevels\n{level}\n"
        )
    }
}

pub fn compile(text: &str) -> Option<Model> {
    let book = Rulebook::parse(&Arc::new(SourceText::new("game", text))).ok()?;
    Some(book.compile(&Setup::default()).ok()?.0)
}
