//! The packed machine makes the same moves as the plain model, and faults in the same states.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{model, with_task};
use crate::analysis::soundness::graph::graphs;
use crate::model::{Model, State};
use crate::packed::{Words, with_words};
use crate::search::{Reversible, Space};
use crate::solve::spaces::PackedSpace;
use crate::solve::{Options, Task};

/// Compares the two along a random walk, and says whether it met a fault.
fn walk_both<W: Words>(task: &Task, random: &mut ChaCha8Rng, text: &str) -> bool {
    let plain = task.facts.compiled;
    let forward = PackedSpace::<W>::plain(&task.facts);
    let space = forward.clone().reversible().unwrap_or(forward);
    let mut state: State = plain.start.clone();
    for _ in 0..25 {
        let (packed, mut edges) = (task.facts.layout.pack::<W>(&state), Vec::new());
        assert_eq!(space.is_goal(&packed).ok(), plain.is_goal(&state).ok(), "{text}\n{state:?}");
        let listed = space.successors(&packed, &mut edges).ok().map(|()| {
            let unpack = |edge: &crate::search::Edge<W>| {
                (task.facts.simple.origins[edge.by], task.facts.layout.unpack(&edge.state), edge.cost)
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
            task.facts.backward().is_err()
                || back.iter().any(|back| back.by == edge.by && back.state == packed),
            "{text}\n{state:?}"
        );
        state = task.facts.layout.unpack(&edge.state);
    }
    false
}

/// The state's size in words, and whether the walk met a fault.
fn compare(model: &Model, random: &mut ChaCha8Rng, text: &str) -> (usize, bool) {
    with_task(model, &Options::default(), |task| {
        (
            task.facts.layout.words,
            with_words!(task.facts.layout.words, W => walk_both::<W>(task, random, text)),
        )
    })
}

fn guarded_puzzle(random: &mut ChaCha8Rng) -> String {
    const TESTS: [&str; 14] = [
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

#[test]
fn the_gallery_and_the_random_families_agree() {
    let random = &mut ChaCha8Rng::seed_from_u64(2);
    for (_, text) in crate::gallery::all() {
        assert!(!compare(&model(text).unwrap(), random, text).1);
    }
    for graph in graphs() {
        assert!(!compare(&graph.model, random, &graph.to_string()).1);
    }
}
