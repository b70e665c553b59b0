//! A seed stands for its boards in course notes and papers, so it gives the same ones in every version.

use crate::folder::run;

/// What version 0.1.0 printed.
const RELEASED: [(&str, &[&str]); 8] = [
    (
        "sliding --start '1 2 3/4 5 6/7 8 0' --seed 7",
        &["_ 5 6/2 3 7/1 4 8", "4 _ 5/7 1 3/2 8 6", "1 8 3/7 4 _/5 6 2"],
    ),
    ("sliding", &["13 9 7 5/8 15 12 _/11 6 10 1/4 14 3 2", "10 1 12 9/11 15 2 8/3 7 _ 5/4 6 14 13"]),
    (
        "flip --set width=4 --seed 1",
        &[
            "0 0 0 0/1 0 0 1/1 1 0 1/1 1 1 0",
            "0 1 0 1/1 0 0 1/0 0 1 1/1 0 0 0",
            "0 1 1 1/1 1 0 0/1 0 1 1/1 0 1 1",
        ],
    ),
    ("pancakes --seed 18446744073709551615", &["5 8 3 7 6 2 4 1", "6 7 3 5 1 8 2 4"]),
    ("triangle --seed 5", &["o/o o/_ o _/o o o o/o o _ o _", "_/o o/_ o _/o o o o/o o _ o o"]),
    ("jugs --seed 3", &["small=1 big=2", "small=2 big=3"]),
    ("hanoi --seed 2", &["C C B", "A C A", "B A C"]),
    ("pegline --seed 9", &["R R _ _ B B", "_ B B R R _"]),
];

#[test]
fn a_seed_gives_the_boards_that_it_gave_in_the_release() {
    for (flags, boards) in RELEASED {
        let printed = run(&format!("generate {flags} --random {}", boards.len())).exits(0).stdout;
        assert_eq!(Vec::from_iter(printed.lines()), boards, "{flags}");
    }
}
