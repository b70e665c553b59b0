//! What is measured, and the answer that each must give.

use rulesolve::{Options, Outcome, Prune, Puzzle, Strategy};

use crate::boards::{bundled, four_peg_hanoi, lettered, picture, shuffled, tiles};
use crate::by_hand;

/// Does the work, and returns its answer in words.
pub type Work = Box<dyn Fn() -> String>;

pub struct Workload {
    pub name: String,
    pub engine: Work,
    pub rival: Option<Rival>,
    /// The published answer, where there is one.
    pub expected: Option<String>,
}

/// What the engine is compared with.
pub struct Rival {
    pub name: &'static str,
    pub work: Work,
    /// It does the same job, so it must give the same answer.
    pub must_agree: bool,
}

pub fn workload(name: &str, expected: Option<&str>, engine: impl Fn() -> String + 'static) -> Workload {
    Workload {
        name: name.to_owned(),
        engine: Box::new(engine),
        rival: None,
        expected: expected.map(str::to_owned),
    }
}

impl Workload {
    pub fn against(self, name: &'static str, work: impl Fn() -> String + 'static) -> Self {
        Self { rival: Some(Rival { name, work: Box::new(work), must_agree: true }), ..self }
    }

    /// Compares it with another job.
    pub fn beside(self, name: &'static str, work: impl Fn() -> String + 'static) -> Self {
        Self { rival: Some(Rival { name, work: Box::new(work), must_agree: false }), ..self }
    }
}

pub fn with(change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    change(&mut options);
    options
}

fn states(count: u64) -> String {
    format!("{count} states")
}

fn explore(puzzle: &Puzzle, threads: usize) -> String {
    states(
        puzzle.explore(&with(|options| options.threads = Some(threads))).expect("it has no fault").states(),
    )
}

fn count_solutions(puzzle: &Puzzle, threads: usize) -> String {
    let options = with(|options| (options.threads, options.count_solutions) = (Some(threads), true));
    let census = puzzle.explore(&options).expect("it has no fault");
    format!("{} solutions", census.solutions.expect("no state recurs"))
}

pub fn solve(puzzle: &Puzzle, options: &Options) -> String {
    match puzzle.solve(options).expect("it has no fault").outcome {
        Outcome::Solved(solution) if solution.is_optimal() => {
            match solution.cost() == solution.moves().len() as u64 {
                true => format!("{} moves, proved", solution.cost()),
                false => format!("cost {}, proved", solution.cost()),
            }
        }
        Outcome::Solved(solution) => format!("{} moves", solution.moves().len()),
        Outcome::Unsolvable(proof) if proof.kind() != "exhausted" => "refuted".to_owned(),
        other => format!("{other:?}"),
    }
}

pub fn auto(name: &str, expected: Option<&str>, puzzle: impl Fn() -> Puzzle + 'static) -> Workload {
    workload(&format!("solve {name}"), expected, move || solve(&puzzle(), &Options::default()))
}

fn ordered_tiles(rows: u8, columns: u8) -> Puzzle {
    tiles(&Vec::from_iter(0..rows * columns), columns.into())
}

pub fn all(boards: Vec<([u8; 16], Option<u64>)>) -> Vec<Workload> {
    [exploring(), sliding(boards), solving()].into_iter().flatten().collect()
}

fn exploring() -> Vec<Workload> {
    let (english, library, one) = (|| bundled("english", &[], None, None), "pathfinding", "one thread");
    vec![
        workload("explore 3x3 tiles", Some("181440 states"), || explore(&ordered_tiles(3, 3), 1))
            .against(library, || states(by_hand::tile_states::<9>(3))),
        workload("explore 2x5 tiles", Some("1814400 states"), || explore(&ordered_tiles(2, 5), 1))
            .against(library, || states(by_hand::tile_states::<10>(5))),
        workload("explore pocket cube", Some("3674160 states"), || {
            explore(&bundled("cube2", &[], None, None), 1)
        })
        .against(library, || states(by_hand::cube_states())),
        workload("explore 4-peg Hanoi, 10 disks", Some("1048576 states"), || explore(&four_peg_hanoi(10), 1))
            .against(library, || states(by_hand::hanoi_states::<10>())),
        workload("explore 4-peg Hanoi, 12 disks", Some("16777216 states"), || {
            explore(&four_peg_hanoi(12), 1)
        })
        .against(library, || states(by_hand::hanoi_states::<12>())),
        workload("explore 3x4 tiles, one thread", Some("239500800 states"), || {
            explore(&ordered_tiles(3, 4), 1)
        }),
        workload("explore 3x4 tiles, two threads", Some("239500800 states"), || {
            explore(&ordered_tiles(3, 4), 2)
        })
        .against(one, || explore(&ordered_tiles(3, 4), 1)),
        workload("explore English solitaire, two threads", Some("187636299 states"), move || {
            explore(&english(), 2)
        })
        .against(one, move || explore(&english(), 1)),
        workload(
            "count English solitaire's solutions, two threads",
            Some("40861647040079968 solutions"),
            move || count_solutions(&english(), 2),
        )
        .beside("exploring alone", move || explore(&english(), 2)),
    ]
}

fn sliding(boards: Vec<([u8; 16], Option<u64>)>) -> Vec<Workload> {
    let proved = |moves: u64| format!("{moves} moves, proved");
    let manhattan = |threads| {
        with(|options| {
            let mut prune = Prune::NONE;
            prune.moves = true;
            (options.strategy, options.heuristic) = (Strategy::IdaStar, Some("manhattan".to_owned()));
            (options.prune, options.threads) = (Some(prune), Some(threads));
        })
    };
    let (first, first_moves) = (boards[0].0, boards[0].1.map(proved));
    let total = boards.iter().map(|(_, moves)| *moves).sum::<Option<u64>>().map(proved);
    let all = move || {
        let puzzle = tiles(&first, 4);
        let solve = |(board, _): &([u8; 16], _)| match puzzle
            .with_start(&picture(board, 4))
            .and_then(|puzzle| puzzle.solve(&Options::default()))
            .expect("the board fits")
            .outcome
        {
            Outcome::Solved(solution) if solution.is_optimal() => solution.cost(),
            other => panic!("{other:?}"),
        };
        proved(boards.iter().map(solve).sum())
    };
    vec![
        workload("idastar, manhattan, first 4x4 board", first_moves.as_deref(), move || {
            solve(&tiles(&first, 4), &manhattan(1))
        })
        .against("pathfinding", move || proved(by_hand::fifteen_moves(&first))),
        workload("idastar, manhattan, two threads", first_moves.as_deref(), move || {
            solve(&tiles(&first, 4), &manhattan(2))
        })
        .against("one thread", move || solve(&tiles(&first, 4), &manhattan(1))),
        auto("first 4x4 board", first_moves.as_deref(), move || tiles(&first, 4)),
        auto("first 4x4 board, in letters", first_moves.as_deref(), move || lettered(&first)),
        workload("solve all 4x4 boards", total.as_deref(), all),
        auto("the 14-15 puzzle", Some("refuted"), || {
            bundled("sliding", &[], Some("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0"), None)
        }),
        workload("solve a 24-puzzle, any", None, || {
            solve(&tiles(&shuffled::<25>(1), 5), &with(|options| options.any = true))
        }),
    ]
}

fn solving() -> Vec<Workload> {
    const FRENCH: &str = "--ooo--/-ooooo-/ooooooo/ooo_ooo/ooooooo/-ooooo-/--ooo--";
    let sized =
        |name: &'static str, param: &'static str, size| move || bundled(name, &[(param, size)], None, None);
    let triangle = |side, hole_y| move || bundled("triangle", &[("n", side), ("hole_y", hole_y)], None, None);
    // Each jump removes a peg, and the board starts with one hole and ends with one peg.
    let jumps = |side: i64| format!("{} moves, proved", side * (side + 1) / 2 - 2);
    let mut workloads = vec![
        auto("Flip 10x10", Some("44 moves, proved"), sized("flip", "width", 10)),
        auto("Flip 15x15", None, sized("flip", "width", 15)),
        auto("Flip 30x30", None, sized("flip", "width", 30)),
        auto("Flip 100x100", None, sized("flip", "width", 100)),
        auto("Flip on a torus", None, || bundled("flip_torus", &[], None, None)),
        auto("Flip in three colours", None, || bundled("flip_three", &[], None, None)),
        auto("Flip, one corner lit", Some("refuted"), || {
            bundled("flip", &[], Some("10000/00000/00000/00000/00000"), None)
        }),
    ];
    workloads.extend(
        [5, 6, 8, 9].map(|side| auto(&format!("triangle {side}"), Some(&jumps(side)), triangle(side, 0))),
    );
    workloads.extend(
        [7, 10]
            .map(|side| auto(&format!("triangle {side} from the apex"), Some("refuted"), triangle(side, 0))),
    );
    workloads.extend([
        auto("triangle 10 from hole 2", Some(&jumps(10)), triangle(10, 1)),
        auto("English solitaire", Some("31 moves, proved"), || bundled("english", &[], None, None)),
        auto("French solitaire", Some("refuted"), || bundled("pegs", &[], Some(FRENCH), None)),
        auto("pocket cube", Some("8 moves, proved"), || bundled("cube2", &[], None, None)),
        auto("12 pancakes", None, || bundled("pancakes", &[], Some("2 4 6 8 10 12 1 11 9 7 5 3"), None)),
        auto("peg line, 20 a side", Some("440 moves, proved"), || {
            bundled("pegline", &[("n", 20), ("holes", 1)], None, None)
        }),
    ]);
    workloads
}
