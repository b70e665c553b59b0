//! Single puzzles that a page of special-purpose code settles, each written the plain way.

use rulesolve::{Options, Puzzle, Setup, Strategy};

use crate::boards::bundled;
use crate::seeded_levels;
use crate::workloads::{Workload, auto, solve, with, workload};

const QUEENS: &str = "board grid(100, 100)
start all _
goal when count(Q) == 100
rule place: _ -> Q if count(Q at row column diagonals) == 0";

const CLOSED_TOUR: &str = "board grid(8, 8)
start all _ except N at (0, 0)
goal when count(_) == 0 and count(N at (1, 2) (2, 1)) == 1
rule hop (any mirrored): N--/--_ -> x--/--N";

const NUMBERLINK: &str = "let head = [A B C D E]
start ______A/_____BC/_B_____/___DE__/__D_F__/____CF_/_____AE
goal when count([not x]) == 0
rule grow (any) for ?h in [head F]: ?h _ -> x ?h
rule join (any) for ?h in [head F]: ?h ?h -> x x";

const SNOWMAN: &str =
    "##########/#_s__s___#/#_1____s_#/#s__#__1_#/#__s__#__#/#_1___s_s#/#@__s____#/##########";
const CRUMBLE: &str = "#########/#.______#/#__$__$_#/#_______#/#_____._#/#__$____#/#@____._#/#########";

fn against_ucs(name: &'static str, start: &'static str) -> Workload {
    let by = move |strategy| {
        let options = with(|options| (options.strategy, options.threads) = (strategy, Some(1)));
        solve(&bundled(name, &[], Some(start), None), &options)
    };
    workload(&format!("solve {name}"), None, move || by(Strategy::Auto))
        .against("ucs", move || by(Strategy::Ucs))
}

fn rules(text: &str) -> Puzzle {
    Puzzle::compile("game", text, &Setup::default()).expect("it compiles")
}

pub fn all() -> Vec<Workload> {
    vec![
        auto("100 queens", Some("100 moves, proved"), || rules(QUEENS)),
        auto("a closed knight's tour, 8x8", Some("63 moves, proved"), || rules(CLOSED_TOUR)),
        auto("a knight's tour, 30x30", Some("899 moves, proved"), || {
            bundled("knight", &[("n", 30)], None, None)
        }),
        auto("13 queens, row by row", Some("13 moves, proved"), || {
            bundled("queens", &[("n", 13)], None, None)
        }),
        auto("Numberlink 7x7", Some("43 moves, proved"), || rules(NUMBERLINK)),
        auto("blocks with ten letters", Some("116 moves, proved"), || bundled("blocks", &[], None, None))
            .against("klotski", || solve(&bundled("klotski", &[], None, None), &Options::default())),
        workload("solve Chip's Challenge, any", None, || {
            solve(&rules(include_str!("rules/chips.pz")), &with(|options| options.any = true))
        }),
        auto("a maze with 99 dots", Some("99 moves, proved"), || {
            let rows = (0..10).map(|y| if y == 4 { "....P....." } else { ".........." });
            bundled("maze", &[], Some(&rows.collect::<Vec<_>>().join("/")), None)
        }),
        workload("solve Flood 14x14 in six colours, any", None, || {
            solve(
                &bundled("flood", &[], Some(&seeded_levels::flood()), None),
                &with(|options| options.any = true),
            )
        }),
        against_ucs("snowman", SNOWMAN),
        against_ucs("crumble", CRUMBLE),
    ]
}
