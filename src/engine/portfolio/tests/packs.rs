//! The levels of a pack, which share one model and one exact-cover problem, against each level compiled by itself.

use std::sync::Arc;

use itertools::Itertools;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{schedule, settles, solve};
use crate::engine::solver::{Options, Prune, Request, Strategy, TableCache};
use crate::language::compile::{LevelShape, Rulebook, Setup};
use crate::language::error::SourceText;
use crate::language::gallery;

/// Solves each level through the shape of the first that compiles. Gives how many shared it, and how many of those
/// were solved by exact cover.
fn compare(rules: &str, levels: &[String]) -> (usize, usize) {
    let book = Rulebook::parse(&Arc::new(SourceText::new("rules", rules))).unwrap();
    let levels = book.read_pack(&Arc::new(SourceText::new("pack", &levels.join("\n\n"))), &[]).unwrap();
    let (mut shape, cache) = (None::<LevelShape>, TableCache::for_pack());
    let (mut shared, mut covered) = (0, 0);
    for level in levels {
        let alone =
            book.compile(&Setup { level: Some(level.clone()), ..Setup::default() }).map(|(model, _)| model);
        let Some(model) = shape.as_ref().and_then(|shape| shape.model_for(&book, &level)) else {
            shape = shape.or_else(|| LevelShape::new(&level, &alone.ok()?));
            continue;
        };
        let alone = alone.expect("a level that shares a shape has no fault");
        let picture = alone.marked_picture(&alone.start);
        assert_eq!((model.marked_picture(&model.start), &model.notes), (picture.clone(), &alone.notes));
        let plain = Options {
            strategy: Strategy::Ucs,
            prune: Some(Prune::NONE),
            threads: Some(1),
            ..Options::default()
        };
        let least_cost = solve(&alone, &plain).unwrap().solution().map(|solution| solution.cost);
        let options = Options { threads: Some(1), ..Options::default() };
        let answer = schedule::solve(&Request::new(&model, &options, &cache).unwrap(), None).unwrap();
        assert!(settles(&answer, least_cost, &picture), "{answer:?}\n{picture}");
        shared += 1;
        covered += usize::from(answer.heuristic.as_deref() == Some("exact cover"));
    }
    (shared, covered)
}

fn rows(cells: &[char], width: usize) -> String {
    cells.chunks(width).map(String::from_iter).join("\n")
}

#[test]
fn givens_are_options_that_are_chosen_already() {
    let random = &mut ChaCha8Rng::seed_from_u64(0);
    // The guard forbids a repeat only as it is written, so two givens may conflict in a start that is allowed.
    let by_guard = "start 1234/____/____/____\ngoal when count(_) == 0\n\
        rule put for ?d in [1..4]: _ -> ?d if count(?d at row column) == 0 cost ?d + x";
    for rules in [gallery::find("sudoku").unwrap(), by_guard] {
        let level = |_| {
            let mut cells = "1234341221434321".chars().collect_vec();
            for _ in 0..random.random_range(0..14) {
                cells[random.random_range(0..16)] = '_';
            }
            if random.random_bool(0.5) {
                cells[random.random_range(0..16)] = *['1', '2', '3', '4'].choose(random).unwrap();
            }
            rows(&cells, 4)
        };
        let (shared, covered) = compare(rules, &(0..60).map(level).collect_vec());
        assert!(shared >= 25 && covered >= 15, "{shared} {covered}");
    }
}

#[test]
fn deals_of_the_same_colours_share_their_task() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let deal = |number: usize| {
        // Some deals have another colour, and some have a colour that fills no tube.
        let mut cells =
            ["aaabbbccc", "aaabbbccc", "aaabbbddd", "aaabbbbcc"][number % 4].chars().collect_vec();
        cells.shuffle(random);
        rows(&cells, 3) + "\n___\n___"
    };
    assert_eq!(compare(gallery::find("watersort").unwrap(), &(0..24).map(deal).collect_vec()).0, 11);
}

#[test]
fn levels_share_a_model_only_with_the_same_marks_and_statements() {
    let rules = "alias . = _ on target\nparam price = 1\nlevel\n  @$.\n  ___\ngoal all ? except $ at target\n\
        rule walk (any): @_ -> _@ cost price\nrule push (any): @$_ -> _@$";
    let levels =
        ["@$_.\n____", "_$_.\n___@", "@$._\n____", "@_$.\n____\nparam price = 5", "@$#.\n____", "___.\n@$__"];
    assert_eq!(compare(rules, &levels.map(String::from)).0, 2);
}
