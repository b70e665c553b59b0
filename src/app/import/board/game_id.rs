//! Game IDs of Fifteen, Flip and Pegs, from Simon Tatham's puzzle collection: `WxH:DESCRIPTION`.

use itertools::Itertools;
use percent_encoding::percent_decode_str;

use super::contents::{Contents, exact_picture};
use super::lines::Snippet;
use super::toggles::Toggles;
use super::{tiles, title};
use crate::language::error::Problem;
use crate::language::model::{Model, quote};

/// If the file ends with a link to a game on the web, the file with each such link replaced by its ID.
pub fn without_links(file: &str) -> Option<String> {
    let linked_id = |line: &str| {
        let (page, fragment) = line.trim().split_once('#')?;
        let is_address = page.contains("://") || page.ends_with(".html");
        let id = percent_decode_str(fragment).decode_utf8_lossy();
        read_size(id.split_once([':', '#'])?.0)?;
        (is_address && !page.starts_with("//") && !page.contains(" //")).then(|| id.into_owned())
    };
    let lines = || file.lines().flat_map(|line| line.split('\r'));
    linked_id(lines().rfind(|line| !line.trim().is_empty())?)?;
    Some(lines().map(|line| linked_id(line).unwrap_or_else(|| line.to_owned())).join("\n"))
}

/// `None` if the file is no game ID. Lines above the ID are a title.
pub fn read(lines: &[Snippet], model: &Model) -> Option<Result<Contents, Problem>> {
    let (&line, above) = lines.split_last()?;
    let (size, description) = line.text.split_once([':', '#'])?;
    let is_seed = line.text[size.len()..].starts_with('#');
    let (width, height) = read_size(size.trim())?;
    let description = line.part(description.trim());
    let board = if is_seed {
        let problem =
            line.problem("this is a random seed, which only the game itself can unfold", "a seed, by its #");
        Err(problem.hint(
            "copy the game ID instead, which has a colon: see \"Specific\" or \"Game ID\" in the game's menu",
        ))
    } else if let Some(other) =
        above.iter().find(|line| line.text.split_once(':').is_some_and(|(size, _)| read_size(size).is_some()))
    {
        Err(other
            .problem("this file has more than one game ID", "the first")
            .hint("put each in a file of its own"))
    } else {
        read_description(description, width, width.saturating_mul(height), model)
    };
    Some(board.map(|board| Contents { notes: title::note(above), ..board }))
}

/// The width and the height. Letters after them name a game type, which the description repeats.
fn read_size(text: &str) -> Option<(usize, usize)> {
    let (width, height) = text.trim_end_matches(char::is_alphabetic).split_once(['x', 'X'])?;
    Some((width.parse().ok().filter(|&width| width > 0)?, height.parse().ok().filter(|&height| height > 0)?))
}

fn read_description(
    description: Snippet,
    width: usize,
    cells: usize,
    model: &Model,
) -> Result<Contents, Problem> {
    let check_count = |found: usize, what: &str| {
        let message = format!("a board of this size has {cells} cells, but the game ID gives {found} {what}");
        if found == cells { Ok(()) } else { Err(description.problem(message, "here")) }
    };
    match description.cells()[..] {
        [letters] if letters.number().is_none() => {
            check_count(letters.text.chars().count(), "letters")?;
            read_pegs(letters, width, model)
        }
        [matrix, grid] if cells != 2 || !tiles::are_played_by(model) => {
            let lights = read_bits(grid, cells, "grid")?;
            let toggles =
                Toggles { cells, matrix: read_bits(matrix, cells.saturating_mul(cells), "matrix")? };
            let rows = lights.chunks(width).map(|row| row.iter().map(|&is_lit| u8::from(is_lit)).join(" "));
            let picture = exact_picture(rows);
            Ok(Contents { toggles: Some(toggles), ..Contents::starting(picture) })
        }
        ref numbers => {
            check_count(numbers.len(), "tiles")?;
            Ok(Contents::starting(tiles::picture(&tiles::check(numbers)?, width, model)))
        }
    }
}

fn read_pegs(letters: Snippet, width: usize, model: &Model) -> Result<Contents, Problem> {
    // The peg is whatever the rule file's own board holds besides blanks.
    let held = model.start.values[..model.cell_count()]
        .iter()
        .filter(|&&symbol| Some(symbol) != model.symbols.blank());
    let peg = held.unique().exactly_one().map_or("o", |&symbol| model.symbols.name(symbol));
    let peg = quote(peg, width > 1);
    let cell = |(index, letter): (usize, char)| match letter.to_ascii_uppercase() {
        'P' => Ok(&*peg),
        'H' => Ok("_"),
        'O' => Ok("-"),
        _ => Err(letters
            .part(&letters.text[index..][..letter.len_utf8()])
            .problem("a Pegs game ID has only P, H and O", "here")),
    };
    let cells: Vec<&str> = letters.text.char_indices().map(cell).try_collect()?;
    Ok(Contents::starting(exact_picture(cells.chunks(width).map(|row| row.join(" ")))))
}

/// Bits from hexadecimal, the most significant first.
fn read_bits(hex: Snippet, count: usize, what: &str) -> Result<Vec<bool>, Problem> {
    let digits: Option<Vec<u32>> = hex.text.chars().map(|digit| digit.to_digit(16)).collect();
    let digits = digits
        .ok_or_else(|| hex.problem(format!("a Flip game ID's {what} is written in hexadecimal"), "here"))?;
    if digits.len() != count.div_ceil(4) {
        let message = format!(
            "a Flip {what} of this size has {} digits, but this one has {}",
            count.div_ceil(4),
            digits.len()
        );
        return Err(hex.problem(message, "here"));
    }
    Ok((0..count).map(|bit| digits[bit / 4] & (8 >> (bit % 4)) != 0).collect())
}
