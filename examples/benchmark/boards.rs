//! The puzzles and boards that the workloads run on.

use std::path::Path;

use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rulesolve::{Puzzle, Setup};

pub fn bundled(name: &str, params: &[(&str, i64)], start: Option<&str>, goal: Option<&str>) -> Puzzle {
    let mut setup = Setup::default();
    setup.params = params.iter().map(|&(name, value)| (name.to_owned(), value)).collect();
    (setup.start, setup.goal) = (start.map(str::to_owned), goal.map(str::to_owned));
    Puzzle::bundled(name, &setup).expect("a bundled puzzle compiles")
}

pub fn four_peg_hanoi(disks: usize) -> Puzzle {
    let text = format!(
        "start A{{{disks}}}\ngoal D{{{disks}}}\nrule move for ?t in [A B C D]: ?f -> ?t if count([?f ?t] at left*) == 0"
    );
    Puzzle::compile("hanoi", &text, &Setup::default()).expect("it compiles")
}

pub fn picture(board: &[u8], width: usize) -> String {
    board.chunks(width).map(|row| row.iter().join(" ")).join("/")
}

/// Sliding tiles, with the goal `0 1 2 ...`.
pub fn tiles(board: &[u8], width: usize) -> Puzzle {
    let goal = board.iter().copied().sorted().collect_vec();
    bundled("sliding", &[], Some(&picture(board, width)), Some(&picture(&goal, width)))
}

/// Fifteen-puzzle tiles as letters, with the four rules written as one.
pub fn lettered(board: &[u8; 16]) -> Puzzle {
    let letters =
        board.iter().map(|&tile| if tile == 0 { '_' } else { char::from(b'a' + tile - 1) }).collect_vec();
    let start = letters.chunks(4).map(String::from_iter).join("/");
    let text = format!("start {start}\ngoal _abc/defg/hijk/lmno\nrule slide (any): ?t_ -> _?t");
    Puzzle::compile("letters", &text, &Setup::default()).expect("it compiles")
}

/// A square board that is shuffled evenly, and can be solved.
pub fn shuffled<const CELLS: usize>(seed: u64) -> [u8; CELLS] {
    let (mut random, width) = (ChaCha8Rng::seed_from_u64(seed), CELLS.isqrt());
    let mut board = std::array::from_fn(|cell| cell as u8);
    loop {
        board.shuffle(&mut random);
        let inversions = board.iter().array_combinations().filter(|[first, second]| first > second).count();
        let blank = board.iter().position(|&tile| tile == 0).expect("there is a blank");
        if (inversions + blank / width + blank % width).is_multiple_of(2) {
            return board;
        }
    }
}

/// Boards with their fewest moves, from lines of a number, 16 tiles and the moves. Without a file, seeded boards.
pub fn fifteens(file: Option<&Path>) -> Vec<([u8; 16], Option<u64>)> {
    let Some(file) = file else { return (0..100).map(|seed| (shuffled(seed), None)).collect() };
    let board = |line: &str| {
        let numbers: Vec<u8> =
            line.split_whitespace().map(|word| word.parse().ok()).collect::<Option<_>>()?;
        let [_, tiles @ .., moves] = <[u8; 18]>::try_from(numbers).ok()?;
        Some((tiles, Some(moves.into())))
    };
    let text = std::fs::read_to_string(file)
        .unwrap_or_else(|error| panic!("cannot read {}: {error}", file.display()));
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    lines
        .map(|line| {
            board(line).unwrap_or_else(|| panic!("expected a number, 16 tiles and the moves: {line}"))
        })
        .collect()
}
