//! Boards that are too large to write every move out, and follow-ups that run for long.

use pathfinding::prelude::bfs;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use rulesolve::{Options, Puzzle, Setup, Strategy};

use crate::boards::bundled;
use crate::workloads::{Workload, solve, with, workload};

type Grid = Vec<Vec<u8>>;

pub fn all() -> Vec<Workload> {
    let of_maze = |side: usize| {
        workload(&format!("solve a maze of {side}x{side}"), None, move || by_rules(&maze(side)))
            .against("pathfinding", move || by_hand(&maze(side)))
    };
    vec![
        of_maze(512),
        of_maze(1620),
        workload("solve an empty room of 300x300", Some("598 moves, proved"), || by_rules(&room(300))),
        workload("solve lasers by bfs, 2,361,312 states", Some("49 moves, proved"), || {
            let lasers = Puzzle::compile("lasers", include_str!("rules/lasers.pz"), &Setup::default());
            solve(&lasers.expect("it compiles"), &with(|options| options.strategy = Strategy::Bfs))
        }),
    ]
}

/// A maze without loops, made by a random depth-first search, from one corner to the other.
fn maze(side: usize) -> Grid {
    let random = &mut ChaCha8Rng::seed_from_u64(0);
    let mut grid = vec![vec![b'%'; side]; side];
    let mut path = vec![(1_usize, 1_usize)];
    grid[1][1] = b'P';
    while let Some(&(x, y)) = path.last() {
        let mut ways = vec![(x + 2, y), (x.wrapping_sub(2), y), (x, y + 2), (x, y.wrapping_sub(2))];
        ways.retain(|&(x, y)| x < side - 1 && y < side - 1 && grid[y][x] == b'%');
        let Some(&(to_x, to_y)) = ways.choose(random) else {
            path.pop();
            continue;
        };
        grid[to_y][to_x] = b' ';
        grid[y.midpoint(to_y)][x.midpoint(to_x)] = b' ';
        path.push((to_x, to_y));
    }
    let last = (side - 3) / 2 * 2 + 1;
    grid[last][last] = b'.';
    grid
}

fn room(side: usize) -> Grid {
    let mut grid = vec![vec![b'%'; side + 2]; side + 2];
    grid[1..=side].iter_mut().for_each(|row| row[1..=side].fill(b' '));
    grid[1][1] = b'P';
    grid[side][side] = b'.';
    grid
}

fn by_rules(grid: &Grid) -> String {
    let rules = bundled("maze", &[], None, None);
    let text = String::from_utf8(grid.join(&b'\n')).expect("it is ASCII");
    let levels = rules.read_pack("maze", &text).expect("it is a pack");
    solve(&rules.with_level(&levels[0]).expect("the level has no fault"), &Options::default())
}

fn by_hand(grid: &Grid) -> String {
    let steps = |&(x, y): &(usize, usize)| {
        [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].into_iter().filter(|&(x, y)| grid[y][x] != b'%')
    };
    let path = bfs(&(1, 1), steps, |&(x, y)| grid[y][x] == b'.').expect("the maze is connected");
    format!("{} moves, proved", path.len() - 1)
}
