//! Reads the OBJECTS section: for each object its names, a line of colours, and perhaps a sprite.

use super::errors::Slip;
use super::parser::{Line, Word};
use crate::language::error::{ErrorKind, Problem};

/// The rows and the columns of a sprite.
pub const SPRITE_SIDE: usize = 5;

pub struct Declaration<'a> {
    pub name: &'a Word,
    pub synonyms: &'a [Word],
    pub colours: Vec<String>,
    /// Each pixel is the digit of a colour, or `.` for none. Without rows, the first colour fills the cell.
    pub rows: Vec<String>,
}

enum Expected {
    Name,
    Colours,
    Row,
}

pub fn read<'a>(lines: &'a [Line], problems: &mut Vec<Problem>) -> Vec<Declaration<'a>> {
    let mut objects: Vec<Declaration> = Vec::new();
    let mut expected = Expected::Name;
    for line in lines {
        let Some((first, others)) = line.split_first() else {
            expected = Expected::Name;
            continue;
        };
        let is_row = first.text.starts_with(|it: char| it == '.' || it.is_ascii_digit());
        match (&expected, objects.last_mut()) {
            (Expected::Colours, Some(object)) => {
                let words =
                    line.iter().map(|word| word.text.replace('#', " #")).collect::<Vec<_>>().join(" ");
                object.colours = words.split_whitespace().map(str::to_owned).collect();
                expected = Expected::Row;
            }
            (Expected::Row, Some(object)) if is_row => {
                object.rows.push(line.iter().map(|word| word.text.as_str()).collect());
                if object.rows.len() == SPRITE_SIDE {
                    expected = Expected::Name;
                }
            }
            _ if first.text.starts_with(|it: char| it.is_alphanumeric() || it == '_') => {
                objects.push(Declaration {
                    name: first,
                    synonyms: others,
                    colours: Vec::new(),
                    rows: Vec::new(),
                });
                expected = Expected::Colours;
            }
            _ => problems.push(Slip::Stray(&first.text).at(first.span.clone())),
        }
    }
    objects
}
