use crate::{bundled, from_to, rules, with};

/// OEIS A089473.
#[test]
fn the_eight_puzzle_has_the_published_layers() {
    let layers = [
        1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638, 9529, 10878,
        16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2,
    ];
    for threads in [1, 3] {
        let census =
            from_to("sliding", "012/345/678", None).explore(&with(|options| options.threads = Some(threads)));
        assert_eq!(census.unwrap().layers, layers);
    }
}

/// OEIS A079761 and A335656. These are large enough for threads, growing tables and forgotten layers.
#[test]
fn the_cube_and_solitaire_have_the_published_layers() {
    for threads in [1, 3] {
        let to_depth = |depth| {
            with(|options| (options.threads, options.limits.max_depth) = (Some(threads), Some(depth)))
        };
        let cube = bundled("cube2", &[]).explore(&to_depth(7)).unwrap();
        assert_eq!(cube.layers, [1, 9, 54, 321, 1847, 9992, 50136, 227536]);
        let pegs = bundled("english", &[]).explore(&to_depth(10)).unwrap();
        assert_eq!(pegs.layers, [1, 4, 12, 60, 296, 1338, 5648, 21842, 77559, 249690, 717788]);
        assert_eq!(pegs.stopped, Some(rulesolve::Limit::Depth));
    }
}

#[test]
fn repeated_tiles_reach_every_arrangement() {
    // 11! / (3! 3! 2! 2!)
    let puzzle = rules("start aaab/bbcc/dd_-\ngoal sorted\nrule slide (any): ?t_ -> _?t");
    assert_eq!(puzzle.explore(&with(|_| {})).unwrap().states(), 277_200);
}

#[test]
fn a_state_of_several_words_is_counted_the_same_on_any_number_of_threads() {
    // Three pegs on 150 cells.
    let puzzle = rules("start ooo_{147}\ngoal _{147}ooo\nrule step (any): o_ -> _o");
    for threads in [1, 3] {
        assert_eq!(
            puzzle.explore(&with(|options| options.threads = Some(threads))).unwrap().states(),
            150 * 149 * 148 / 6
        );
    }
}

#[test]
fn solutions_are_counted_past_any_machine_word() {
    // The lattice paths to (80, 80): 160 choose 80.
    let puzzle = rules(
        "counter a in 0..80 = 0\ncounter b in 0..80 = 0\ngoal when a + b == 160\nrule p: do a = a + 1\nrule q: do b = b + 1",
    );
    let census = puzzle.explore(&with(|options| options.count_solutions = true)).unwrap();
    assert_eq!(census.solutions.as_deref(), Some("92045125813734238026462263037378063990076729140"));
}
