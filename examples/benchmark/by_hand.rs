//! The yardstick: the `pathfinding` crate, with moves written by hand for each puzzle.

use arrayvec::ArrayVec;
use pathfinding::prelude::{bfs_reach, idastar};

fn slides<const CELLS: usize>(board: &[u8; CELLS], width: usize) -> ArrayVec<[u8; CELLS], 4> {
    let blank = board.iter().position(|&tile| tile == 0).expect("there is a blank");
    let (column, mut boards) = (blank % width, ArrayVec::new());
    let ways = [
        (blank >= width, blank.wrapping_sub(width)),
        (column > 0, blank.wrapping_sub(1)),
        (blank + width < CELLS, blank + width),
        (column + 1 < width, blank + 1),
    ];
    for (exists, tile) in ways {
        if exists {
            let mut next = *board;
            next.swap(blank, tile);
            boards.push(next);
        }
    }
    boards
}

pub fn tile_states<const CELLS: usize>(width: usize) -> u64 {
    bfs_reach(std::array::from_fn(|cell| cell as u8), |board: &[u8; CELLS]| slides(board, width)).count()
        as u64
}

/// The fewest moves to `0 1 2 ... 15`, by IDA* with Manhattan distance.
pub fn fifteen_moves(start: &[u8; 16]) -> u64 {
    let apart =
        |cell: usize, home: usize| ((cell / 4).abs_diff(home / 4) + (cell % 4).abs_diff(home % 4)) as u64;
    let distance = |board: &[u8; 16]| {
        (0..16).filter(|&cell| board[cell] != 0).map(|cell| apart(cell, board[cell].into())).sum()
    };
    let successors = |board: &[u8; 16]| slides(board, 4).into_iter().map(|next| (next, 1));
    idastar(start, successors, distance, |board| board.is_sorted()).expect("the board is solvable").1
}

/// A state is the colour of each sticker, numbered as in `rules/cube2.pz`.
pub fn cube_states() -> u64 {
    const FACES: [[[usize; 4]; 3]; 3] = [
        [[0, 1, 3, 2], [4, 10, 8, 6], [5, 11, 9, 7]],
        [[1, 18, 21, 7], [3, 10, 23, 15], [8, 9, 17, 16]],
        [[2, 8, 21, 13], [3, 16, 20, 5], [6, 7, 15, 14]],
    ];
    let turns = |cube: &[u8; 24]| {
        let mut turned = ArrayVec::<[u8; 24], 9>::new();
        for face in &FACES {
            let mut next = *cube;
            for _ in 0..3 {
                for &[a, b, c, d] in face {
                    (next[b], next[c], next[d], next[a]) = (next[a], next[b], next[c], next[d]);
                }
                turned.push(next);
            }
        }
        turned
    };
    bfs_reach(*b"WWWWOOGGRRBBOOGGRRBBYYYY", turns).count() as u64
}

/// A state is the peg of each disk, smallest first.
pub fn hanoi_states<const DISKS: usize>() -> u64 {
    let moves = |pegs: &[u8; DISKS]| {
        let (mut tops, mut moved) = ([DISKS; 4], ArrayVec::<[u8; DISKS], 6>::new());
        (0..DISKS).rev().for_each(|disk| tops[pegs[disk] as usize] = disk);
        for from in 0..4 {
            for to in (0..4).filter(|&to| tops[from] < tops[to]) {
                let mut next = *pegs;
                next[tops[from]] = to as u8;
                moved.push(next);
            }
        }
        moved
    };
    bfs_reach([0; DISKS], moves).count() as u64
}
