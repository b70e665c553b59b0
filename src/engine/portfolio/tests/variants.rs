//! The specialists and their tables, on puzzles that differ a little from those they are known for.

use itertools::Itertools;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{in_miniature, model, settles, solve, solve_by, with_request};
use crate::engine::enumerate::audit;
use crate::engine::experts::{permutations, sliding_tiles};
use crate::engine::solver::method::Method;
use crate::engine::solver::{Options, Strategy};
use crate::engine::successors::WideState;
use crate::language::model::{Cost, Model};

fn pick<'a>(random: &mut ChaCha8Rng, choices: &[&'a str]) -> &'a str {
    choices.choose(random).unwrap()
}

fn tile_variant(random: &mut ChaCha8Rng) -> String {
    let shapes = [
        "grid ###/###",
        "grid ####/###-",
        "grid -##/###/##-",
        "torus ###/###",
        "triangle #/##/###",
        "ring ######",
    ];
    let (shape, layout) = pick(random, &shapes).split_once(' ').unwrap();
    let tiles = pick(random, &["_123456", "_123456", "_123456", "_112233", "__12345", "__11223"]);
    let mut tiles = tiles.chars().take(layout.matches('#').count()).collect_vec();
    let mut picture = |random: &mut ChaCha8Rng, open: usize| {
        tiles.shuffle(random);
        let mut shown = tiles.clone();
        (0..open).for_each(|_| shown[random.random_range(..tiles.len())] = '?');
        shown.iter().fold(layout.to_owned(), |picture, tile| picture.replacen('#', &tile.to_string(), 1))
    };
    let start = picture(random, 0);
    let open = *[0, 0, 2, 3].choose(random).unwrap();
    let mut text = format!("board {shape}\nstart {start}\ngoal {}\n", picture(random, open));
    if random.random_ratio(1, 6) {
        text += &format!("goal {}\n", picture(random, 0));
    }
    text += pick(
        random,
        &[
            "rule slide (any): ?t _ -> _ ?t\n",
            "rule slide (any): _ ?t -> ?t _ cost 3\n",
            "rule slide (any): ?t _ -> _ ?t if ?t != '_' cost ?t\n",
            "rule slide (any): ?t _ -> _ ?t if ?t != '_' cost 40 * ?t + x\n",
            "rule slide (any): ?t _ -> _ ?t cost 1 + abs(dx)\n",
            "rule slide (any): ?t _ -> _ ?t if ?t != 2 or dx != 1\n",
        ],
    );
    text + pick(
        random,
        &[
            "",
            "",
            "rule leap (right): _ ? ?t -> ?t ? _ cost 2",
            "never count(1 at (1, 1)) == 1",
            "never count(2 at (0..9, 0)) == 1",
            "never count([1 2] at (0..9, 1)) == 2",
        ],
    )
}

/// Pieces of one, two or three stickers, which each move carries round a cycle and may twist.
fn shuffle_variant(random: &mut ChaCha8Rng) -> String {
    let (pieces, stickers) = *[(6, 1), (4, 2), (4, 2), (3, 3), (4, 3)].choose(random).unwrap();
    let cells = pieces * stickers;
    let colours = *[cells, cells, cells / 2].choose(random).unwrap();
    let goal = (0..cells).map(|cell| char::from(b'A' + (cell % colours) as u8)).collect_vec();
    let mut start = goal.clone();
    let mut rules = String::new();
    let mut moves = Vec::new();
    for rule in 0..3 {
        let mut cycle = (0..pieces).collect_vec();
        cycle.shuffle(random);
        cycle.truncate(random.random_range(2..=3));
        let twists = cycle.iter().map(|_| random.random_range(..stickers)).collect_vec();
        let track = |sticker: usize| {
            cycle
                .iter()
                .zip(&twists)
                .map(|(piece, twist)| piece * stickers + (sticker + twist) % stickers)
                .collect_vec()
        };
        let tracks = (0..stickers).map(track).collect_vec();
        let cycles = tracks.iter().map(|track| format!("({})", track.iter().join(" "))).join("");
        rules +=
            &format!("rule r{rule}: do permute {cycles} {}\n", pick(random, &["", "", "cost 2", "cost 3"]));
        moves.push(tracks);
    }
    for _ in 0..random.random_range(5..20) {
        for track in moves.choose(random).unwrap() {
            track.windows(2).for_each(|pair| start.swap(pair[0], pair[1]));
        }
    }
    let mut goal = String::from_iter(goal);
    if random.random_ratio(1, 4) {
        goal.replace_range(..2, "??");
    }
    let never = pick(random, &["", "", "", "never count(B at (2, 0)) == 1"]);
    format!("start {}\ngoal {goal}\n{rules}{never}", String::from_iter(start))
}

fn variants(draw: fn(&mut ChaCha8Rng) -> String) -> impl Iterator<Item = (String, Model)> {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    (0..).map(move |_| draw(&mut random)).filter_map(|text| Some((text.clone(), model(&text)?)))
}

fn least_cost(model: &Model) -> Option<Cost> {
    let answer = solve(model, &Options { strategy: Strategy::Ucs, ..Options::default() }).unwrap();
    answer.solution().map(|solution| solution.cost)
}

/// Counts the puzzles of each wording that the method settles, as uniform-cost search does.
fn agrees_with_plain_search(
    method: &'static dyn Method,
    puzzles: impl Iterator<Item = (String, Model)>,
    wordings: &[&str],
) {
    let mut settled = Vec::new();
    for (index, (text, model)) in puzzles.enumerate() {
        let least_cost = least_cost(&model);
        let answer = solve_by(method, &model, &in_miniature(2 * index)).unwrap();
        if settles(&answer, least_cost, &text) && least_cost > Some(2) {
            settled.push(text);
        }
    }
    for wording in wordings {
        let count = settled.iter().filter(|text| text.contains(wording)).count();
        assert!(count >= 3, "only {count} with {wording:?}");
    }
}

#[test]
fn the_search_over_tiles_agrees_with_plain_search() {
    let wordings = [
        "cost 3",
        "cost ?t",
        "40 * ?t",
        "abs(dx)",
        "dx != 1",
        "leap",
        "count(1 at",
        "count(2 at",
        "[1 2]",
        "??",
        "__",
    ];
    agrees_with_plain_search(&sliding_tiles::Tiles, variants(tile_variant).take(200), &wordings);
}

#[test]
fn the_search_over_pieces_agrees_with_plain_search() {
    agrees_with_plain_search(
        &permutations::Pieces,
        variants(shuffle_variant).take(400),
        &["cost", "??", "never", "goal ABCDEFGHIJKL", "goal ABCDABCD"],
    );
}

#[test]
fn the_race_settles_the_variants_whoever_wins() {
    let mut by_specialist = 0;
    for (index, (text, model)) in
        variants(tile_variant).take(48).chain(variants(shuffle_variant).take(48)).enumerate()
    {
        // A* would keep most of the time on so small a puzzle, and always win.
        let mut options = in_miniature(index);
        options.effort.small_space = 0.0;
        options.effort.baseline_phase = 0;
        options.effort.optimal_solvers_join = 100_000;
        let answer = solve(&model, &options).unwrap();
        assert!(settles(&answer, least_cost(&model), &text), "{answer:?}\n{text}");
        by_specialist += usize::from(answer.strategy == Strategy::IdaStar);
    }
    assert!(by_specialist >= 10, "{by_specialist}");
}

#[test]
fn tables_of_any_size_never_overestimate() {
    for draw in [tile_variant, shuffle_variant] {
        let mut audited = 0;
        for (index, (text, model)) in variants(draw).take(150).enumerate() {
            let mut options =
                Options { heuristic: Some("pdb".into()), threads: Some(1), ..Options::default() };
            options.effort.tables.first_size = [16, 128, 8192][index % 3];
            if let Ok(audit) = with_request(&model, &options, audit::<WideState>) {
                assert!(audit.overestimate.is_none(), "{audit:?}\n{text}");
                audited += usize::from(audit.heuristic == "pdb");
            }
        }
        assert!(audited >= 75, "{audited}");
    }
}

#[test]
fn a_table_of_all_the_tokens_is_exact() {
    // The hardest board of six cells, Hanoi's 2^6 - 1, and the gallery's Loopover.
    let cases = [
        ("start 45_/123\ngoal 123/45_\nrule slide (any): ?t _ -> _ ?t", 21),
        ("start A{6}\ngoal C{6}\nrule move for ?t in [A B C]: ?f -> ?t if count([?f ?t] at left*) == 0", 63),
        ("start 987/654/321\nboard torus\ngoal sorted\nrule shift (any): ?{3} do rotate 1", 8),
    ];
    for (text, fewest_moves) in cases {
        let mut options =
            Options { strategy: Strategy::AStar, heuristic: Some("pdb".into()), ..Options::default() };
        options.effort.tables.first_size = 400_000;
        let answer = solve(&model(text).unwrap(), &options).unwrap();
        assert_eq!((answer.lower_bound, answer.stats.expanded), (fewest_moves, fewest_moves), "{text}");
    }
}
