//! The packed machine makes the same moves as the plain model, and faults in the same states.

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{model, with_request};
use crate::engine::analysis::invariants::parity_pair;
use crate::engine::analysis::soundness::graph::graphs;
use crate::engine::enumerate::take_census;
use crate::engine::search::{Reversible, Space};
use crate::engine::solver::spaces::PackedSpace;
use crate::engine::solver::{Options, Prune, Request};
use crate::engine::successors::{Batch, Expander, MarkerExpander, PackedState, StateCounts, with_words};
use crate::language::model::{Model, State};

/// Compares the two along a random walk, and says whether it met a fault.
fn walk_both<W: PackedState>(request: &Request, random: &mut ChaCha8Rng, text: &str) -> bool {
    let plain = request.facts.compiled;
    let forward = PackedSpace::<W>::plain(&request.facts);
    let space = forward.clone().reversible().unwrap_or(forward);
    let mut state: State = plain.start.clone();
    for _ in 0..25 {
        let (packed, mut edges) = (request.facts.layout().pack::<W>(&state), Vec::new());
        assert_eq!(space.is_goal(&packed).ok(), plain.is_goal(&state).ok(), "{text}\n{state:?}");
        let listed = space.successors(&packed, &mut edges).ok().map(|()| {
            let unpack = |edge: &crate::engine::search::Edge<W>| {
                (request.facts.origin(edge.by), request.facts.layout().unpack(&edge.state), edge.cost)
            };
            edges.iter().map(unpack).collect::<Vec<_>>()
        });
        assert_eq!(listed, plain.successors(&state).ok(), "{text}\n{state:?}");
        if listed.is_none() {
            return true;
        }
        let Some(edge) = edges.choose(random) else { break };
        let mut back = Vec::new();
        space.predecessors(&edge.state, &mut back);
        assert!(
            request.facts.backward().is_err()
                || back.iter().any(|back| back.by == edge.by && back.state == packed),
            "{text}\n{state:?}"
        );
        state = request.facts.layout().unpack(&edge.state);
    }
    false
}

/// The state's size in words, and whether the walk met a fault.
fn compare(model: &Model, random: &mut ChaCha8Rng, text: &str) -> (usize, bool) {
    with_request(model, &Options::default(), |request| {
        (
            request.facts.layout().words,
            with_words!(request.facts.layout().words, W => walk_both::<W>(request, random, text)),
        )
    })
}

fn guarded_puzzle(random: &mut ChaCha8Rng) -> String {
    const TESTS: [&str; 20] = [
        "sum(?c at row column: ?c) > 4",
        "sum([1..2] at here row: x - cell(x, y)) > 1",
        "sum(1: 3) % 2 == 0",
        "some(1 at row column: x < 9) or every([not 2] at row column: x > 9)",
        "max(?c at neighbours* until _: ?c) > 1",
        "cell(n, 0) != '_'",
        "?a != '_'",
        "?a == ?b",
        "?a < ?b",
        "count(?a) > 2",
        "count([1 _] at row) == 0",
        "count(2 at neighbours) != 1",
        "count([not ?b] at left*) >= 1",
        "n % 3 == x % 3",
        "n > 0",
        "count(_) % 2 == 0",
        "sum(?c if ?c != '_': ?c * x) % 3 > 0",
        "6 / n > 1",
        "count(1 at here right) == 2",
        "not count([not 1 2]) < 3",
    ];
    const ACTIONS: [&str; 9] = [
        "-> ?b ?a",
        "-> ?a ?a",
        "-> 1 ?",
        "-> _ ?a",
        "-> ?b ?a do n = n + 1",
        "do n = n - 1",
        "do cycle 1 2 _ at matched down",
        "-> 2 ?a do n = count(1) % 5",
        "do cycle 1 2 at here",
    ];
    let (width, height) = *[(3, 2), (4, 3), (7, 6), (12, 9)].choose(random).unwrap();
    let mut cell = |_| *["1", "2", "_", "1", "2", "_", "3"].choose(random).unwrap();
    let rows: Vec<String> = (0..height)
        .map(|y| {
            if y == 0 {
                format!("12_{}", (3..width).map(&mut cell).collect::<String>())
            } else {
                (0..width).map(&mut cell).collect()
            }
        })
        .collect();
    let mut pick = |choices: &[&'static str]| *choices.choose(random).unwrap();
    let mut text = format!(
        "board {}\nstart {}\ncounter n in 0..{} = 1\n",
        pick(&["grid", "torus"]),
        rows.join("/"),
        pick(&["4", "4", "5000"])
    );
    text += pick(&[
        "goal when count(1) == 3\n",
        "goal when n == 2 and count(_ at (0, 0)) == 0\n",
        "goal all 1\ngoal when n > 2\n",
    ]);
    text += pick(&["", "", "never n == 3 and count(2) > 2\n"]);
    for rule in 0..3 {
        let guard = format!("{} {} {}", pick(&TESTS), pick(&["and", "and", "or"]), pick(&TESTS));
        let (result, action) = pick(&ACTIONS).split_once("do").map_or_else(
            || (pick(&ACTIONS[..4]), String::new()),
            |(result, action)| (result, format!("do{action}")),
        );
        let cost = pick(&["", "", "cost n", "cost count(2)", "cost 3 - n"]);
        text += &format!(
            "rule r{rule} ({}): ?a ?b {result} if {guard} {action} {cost}\n",
            pick(&["right", "left up", "any"])
        );
    }
    if random.random() {
        text
    } else {
        text.replace("?a ?b ->", "?a [1 _] ->").replace("?b", "2").replace("?a 2  if", "?a ?  if")
    }
}

#[test]
fn guards_counters_and_faults_agree_in_every_size_of_state() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let texts: Vec<String> = (0..300).map(|_| guarded_puzzle(random)).collect();
    let walks: Vec<_> = texts.iter().filter_map(|text| Some(compare(&model(text)?, random, text))).collect();
    for size in [1..2, 2..3, 3..99] {
        assert!(
            walks.iter().filter(|(words, faulted)| size.contains(words) && !faulted).count() >= 8,
            "{size:?}"
        );
    }
    assert!(walks.iter().filter(|(_, faulted)| *faulted).count() >= 20);
}

/// Stages with guards, counters, costs, overlapping matches and loops that never settle.
fn followed_puzzle(random: &mut ChaCha8Rng) -> String {
    const STEPS: [&str; 13] = [
        "(down): [1 2] _ -> _ 1",
        "(ahead): ?a _ -> _ ?a",
        "(back): 2 ?a -> ?a 2 if ?a != 1",
        "(down) for ?d in [not _]: ?d _ -> _ ?d cost ?d",
        "(any): 1 2 -> 2 _ if count(2 at row) > 1",
        "(left right): 3 _ -> _ 3 if (sum(1: x) % 7 - x) * dx > 0",
        ": 2 -> 3 do n = n + 1",
        ": [1 _] -> 2 if x == n and y == 1 do n = n + 1",
        ": if n > 2 do n = n - 2 cost 4 / (n - 4)",
        "all (right down) for ?d in [1 2]: ?d ?d -> _ _ cost 1",
        "all (any): 1 _ -> _ 1",
        "all (right): ?a ?b -> ?a ?a if ?a == 3",
        "all: 3 do cycle 1 2 _ at neighbours",
    ];
    let (width, height) = *[(4, 3), (7, 6), (14, 9)].choose(random).unwrap();
    let cells = (0..width * height).map(|cell| match cell {
        0..4 => ["1", "2", "3", "_"][cell],
        _ => ["1", "2", "3", "_", "_", "_"].choose(random).unwrap(),
    });
    let start = cells.collect_vec().chunks(width).map(<[_]>::concat).join("/");
    let mut pick = |choices: &[&'static str]| *choices.choose(random).unwrap();
    let mut stage = || {
        let rounds = pick(&["", "repeat", "repeat", "repeat 3 times"]);
        let steps = (0..pick(&["1", "11", "111"]).len()).map(|_| pick(&STEPS)).collect_vec();
        format!("then {rounds} {}", steps.join(" else "))
    };
    format!(
        "start {start}\ncounter n in 0..4 = 0\ngoal when count(1) == 0\nnever n == 3 and count(3) == 1\n\
         rule tilt (any): {}\nrule shift (left right): ?p _ -> _ ?p\nrule drop: _ -> 2 if y == 0\n{}\n",
        stage(),
        stage()
    )
}

#[test]
fn follow_ups_agree_in_every_size_of_state() {
    let random = &mut ChaCha8Rng::seed_from_u64(5);
    let texts: Vec<String> = (0..120).map(|_| followed_puzzle(random)).collect();
    let walks: Vec<_> = texts.iter().map(|text| compare(&model(text).expect(text), random, text)).collect();
    for size in [1..2, 2..3, 3..99] {
        assert!(
            walks.iter().filter(|(words, faulted)| size.contains(words) && !faulted).count() >= 8,
            "{size:?}"
        );
    }
    assert!(walks.iter().filter(|(_, faulted)| *faulted).count() >= 8);
}

#[test]
fn the_gallery_and_the_random_families_agree() {
    let random = &mut ChaCha8Rng::seed_from_u64(2);
    for (_, text) in crate::language::gallery::all() {
        assert!(!compare(&model(text).unwrap(), random, text).1);
    }
    for graph in graphs() {
        assert!(!compare(&graph.model, random, &graph.to_string()).1);
    }
}

/// A board too large for the sieve, mostly empty, whose moves share guards and meet many `never`s.
fn roomy_puzzle(random: &mut ChaCha8Rng) -> String {
    const RULES: [&str; 9] = [
        "(any) for k in 1..3: 1 _{k} [not _] -> _{k} 1 ?",
        "(any): [1 2] _ -> _ 2",
        "(right down): ?a [not _] -> _ ?a",
        "(right): _ -> 2",
        "(down): _ [not 1] -> 1 ?",
        "(right): [_ 3] -> 1",
        "(any): [_ 1] [_ 2] -> 3 _",
        "(any): ?a _ -> _ ?a",
        "(right): ?a ?b -> ?b ?a",
    ];
    const GUARDS: [&str; 9] = [
        "",
        "",
        "if count(2 at row column) == 0",
        "if y == count(2) % 9",
        "if count(1) % 2 == 0 and count(2 at column) < 2",
        "if count(1 at row) < 2 and count([1 2 3 4 5]) % 3 > 0",
        "if y == count(1) % 9 and 6 / (count(2) % 5) > 1",
        "if count(2 at row) > 0 do n = n + 1",
        "if n < 2 cost count(1)",
    ];
    let mut cell = |_| match random.random_range(0..30) {
        symbol @ 1..=3 => symbol.to_string(),
        _ => "_".to_owned(),
    };
    let mut rows = (0..9).map(|_| (0..20).map(&mut cell).join(" ")).collect_vec();
    rows[0] = (1..=20).map(|symbol| if symbol <= 5 { symbol } else { 1 }).join(" ");
    if random.random() {
        rows[0] = (1..=20).join(" ");
    }
    let mut text = format!("board grid\nstart {}\ncounter n in 0..3 = 0\n", rows.join("/"));
    text += "goal when count(3) == 0\n";
    for rule in 0..3 {
        text +=
            &format!("rule r{rule} {} {}\n", RULES.choose(random).unwrap(), GUARDS.choose(random).unwrap());
    }
    let crowded = |cell: usize| format!("count(_ at ({}, {})) == 0", cell % 20, cell / 20);
    let clauses = (20..179)
        .filter(|_| random.random())
        .map(|cell| format!("{} and {} and count(2) % 3 == 1", crowded(cell), crowded(cell + 1)));
    let never = format!("never {}\n", { clauses }.join(" or "));
    text + *["", &never, "never n == 2\nnever 5 / (count(1) % 7) == 0\n"].choose(random).unwrap()
}

#[test]
fn moves_that_are_found_by_index_agree() {
    let random = &mut ChaCha8Rng::seed_from_u64(3);
    let mut puzzles_by_filing = [0; 3];
    let mut with_nevers = 0;
    let mut faults = 0;
    for _ in 0..80 {
        let text = roomy_puzzle(random);
        let Some(model) = model(&text) else { continue };
        let census = with_request(&model, &Options::default(), |request| {
            request.facts.generator().index_class_sizes()
        });
        let (_, faulted) = compare(&model, random, &text);
        for (puzzles, moves) in puzzles_by_filing.iter_mut().zip(census.unwrap_or_default()) {
            *puzzles += usize::from(moves > 0);
        }
        with_nevers += usize::from(!model.nevers.is_empty() && !faulted);
        faults += usize::from(faulted);
    }
    assert!(puzzles_by_filing.iter().all(|&puzzles| puzzles >= 2), "{puzzles_by_filing:?}");
    assert!(with_nevers >= 5 && faults >= 5, "{with_nevers}, {faults}");
}

const SLIDE: &str = "goal all 1\nrule slide (any): _ ?t -> ?t _";

#[test]
fn the_place_of_a_marker_gives_just_the_moves_of_the_plain_model() {
    let random = &mut ChaCha8Rng::seed_from_u64(4);
    for (text, applies) in [
        (format!("board grid\nstart 123/4_5/678\n{SLIDE}"), true),
        (format!("board torus\nstart 1121/2_33/1212\n{SLIDE}"), true),
        ("board grid\nstart _12/345\ngoal all 1\nrule slide (right down): _ ?t -> ?t _".to_owned(), true),
        (format!("board grid\nstart 123/4__/678\n{SLIDE}"), false),
        (format!("board grid\nstart 123/4_5/678\n{SLIDE} if ?t != 3 or dx == 0"), false),
    ] {
        with_request(&model(&text).unwrap(), &Options::default(), |request| {
            let facts = &request.facts;
            let expander =
                MarkerExpander::new(facts.generator(), &facts.relaxed().model, facts.counts(), &|_, _| false);
            assert_eq!(expander.is_some(), applies, "{text}");
            let Some(expander) = expander else { return };
            let mut state: u64 = facts.start();
            let mut tag = Batch::<u64>::UNTAGGED;
            for _ in 0..50 {
                let plain = facts.relaxed().model.successors(&facts.layout().unpack(&state)).unwrap();
                let expected =
                    plain.iter().map(|(_, next, _)| facts.layout().pack(next)).collect::<Vec<u64>>();
                let mut batch = Batch::new();
                let mut tally = StateCounts::default();
                assert_eq!(expander.expand(&[state], &[tag], &mut batch, &mut tally), Ok(1));
                assert_eq!(batch.states(), expected, "{text}");
                assert_eq!(tally.dead_ends, u64::from(plain.is_empty()), "{text}");
                let Some((id, next, _)) = plain.choose(random) else { break };
                state = facts.layout().pack(next);
                tag = *id as u8;
            }
        });
    }
}

/// Parity halves the states of the grid, and not those of the torus, whose rows have an odd length.
#[test]
fn ranks_are_halved_only_where_parity_halves_the_states() {
    for (board, states) in [("grid", 181_440), ("torus", 362_880)] {
        let model = model(&format!("board {board}\nstart 123/4_5/678\n{SLIDE}")).unwrap();
        for prune in [Prune::NONE, Prune::ALL] {
            let options = Options { prune: Some(prune), ..Options::default() };
            assert_eq!(with_request(&model, &options, take_census).unwrap().states(), states);
        }
        let parity_pair = with_request(&model, &Options::default(), |request| {
            parity_pair(request.facts.relaxed(), &request.facts.budget)
        });
        assert_eq!(parity_pair.is_some(), board == "grid");
    }
}
