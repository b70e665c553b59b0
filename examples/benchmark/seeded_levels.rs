//! Levels made from a seed, to stand in for packs that are other people's.

use itertools::Itertools;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub type Maker = fn(&mut ChaCha8Rng) -> String;

pub fn pack(maker: Maker, levels: u64) -> String {
    (1..=levels).map(|seed| format!("; {seed}\n{}\n", maker(&mut ChaCha8Rng::seed_from_u64(seed)))).join("\n")
}

fn rows(cells: &[char], width: usize) -> String {
    cells.chunks(width).map(String::from_iter).join("\n")
}

/// A walled room with these things in it.
fn room(random: &mut ChaCha8Rng, width: usize, height: usize, things: &str) -> Vec<char> {
    let mut inside = things.chars().pad_using((width - 2) * (height - 2), |_| '_').collect_vec();
    inside.shuffle(random);
    let is_edge =
        |cell: usize| [0, width - 1].contains(&(cell % width)) || [0, height - 1].contains(&(cell / width));
    (0..width * height).map(|cell| if is_edge(cell) { '#' } else { inside.pop().unwrap_or('_') }).collect()
}

pub fn small_warehouse(random: &mut ChaCha8Rng) -> String {
    warehouse(random, 9, 5)
}

/// A small warehouse with these things put on its floor, which may leave it without a solution.
pub fn warehouse_with(random: &mut ChaCha8Rng, things: &str) -> String {
    let mut cells = small_warehouse(random).chars().collect_vec();
    let floor = cells.iter().positions(|&cell| cell == '_').collect_vec();
    for (&cell, thing) in floor.sample(random, things.len()).zip(things.chars()) {
        cells[cell] = thing;
    }
    String::from_iter(cells).replace('_', " ")
}

pub fn large_warehouse(random: &mut ChaCha8Rng) -> String {
    warehouse(random, 14, 14)
}

/// Boxes are pulled away from their targets, so they can be pushed back.
fn warehouse(random: &mut ChaCha8Rng, side: usize, boxes: usize) -> String {
    let solved = room(random, side, side, &format!("@{}{}", "$".repeat(boxes), "#".repeat(side * side / 8)));
    let mut cells = solved.clone();
    let mut walker = cells.iter().position(|&cell| cell == '@').unwrap_or(0);
    for _ in 0..200 * side {
        let step = *[1, -1, side as isize, -(side as isize)].choose(random).unwrap_or(&1);
        let (ahead, behind) = (walker.wrapping_add_signed(step), walker.wrapping_add_signed(-step));
        if cells[ahead] == '_' {
            cells.swap(walker, ahead);
            if cells[behind] == '$' && random.random() {
                cells.swap(walker, behind);
            }
            walker = ahead;
        }
    }
    let spell = |(&cell, &at_first): (&char, &char)| match (cell, at_first) {
        ('_', '$') => '.',
        ('$', '$') => '*',
        ('@', '$') => '+',
        _ => cell,
    };
    rows(&cells.iter().zip(&solved).map(spell).collect_vec(), side)
}

pub fn atoms(random: &mut ChaCha8Rng) -> String {
    rows(&room(random, 11, 10, &format!("abcde{}", "#".repeat(14))), 11) + "\ngoal (right): -b-/ace/-d-"
}

pub fn tubes(random: &mut ChaCha8Rng) -> String {
    let mut units = ('a'..='l').flat_map(|colour| [colour; 4]).collect_vec();
    units.shuffle(random);
    rows(&units, 4) + "\n____\n____"
}

pub fn falling(random: &mut ChaCha8Rng) -> String {
    let mut cells = room(random, 9, 7, "aabbccddeee########");
    for _ in 0..7 {
        for cell in 9..cells.len() - 9 {
            if cells[cell].is_alphabetic() && cells[cell + 9] == '_' {
                cells.swap(cell, cell + 9);
            }
        }
    }
    rows(&cells, 9)
}

/// Some 32 digits of a full grid, which need not leave just one solution.
pub fn sudoku(random: &mut ChaCha8Rng) -> String {
    let mut digits = ('1'..='9').collect_vec();
    digits.shuffle(random);
    let digit = |cell: usize| digits[(cell % 9 + cell / 9 * 3 + cell / 27) % 9];
    (0..81).map(|cell| if random.random_ratio(32, 81) { digit(cell) } else { '.' }).collect()
}

/// Sixteen rooms each way, some with walls on two sides.
pub fn robots(random: &mut ChaCha8Rng) -> String {
    const SIDE: usize = 33;
    let mut cells = room(random, SIDE, SIDE, "");
    let mut rooms =
        (1..SIDE).step_by(2).cartesian_product((1..SIDE).step_by(2)).map(|(x, y)| y * SIDE + x).collect_vec();
    rooms.shuffle(random);
    for &corner in &rooms[4..24] {
        cells[if random.random() { corner + 1 } else { corner - 1 }] = '#';
        cells[if random.random() { corner + SIDE } else { corner - SIDE }] = '#';
    }
    rooms.iter().zip("RGBYb".chars()).for_each(|(&room, symbol)| cells[room] = symbol);
    rows(&cells, SIDE)
}

pub fn flood() -> String {
    const SIDE: usize = 14;
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let mut cells = (0..SIDE * SIDE).map(|_| random.random_range('1'..='6')).collect_vec();
    cells[0] = '*';
    rows(&cells, SIDE).replace('\n', "/")
}
