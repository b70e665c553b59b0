//! Proofs in words, for a person to check by hand.
//!
//! A description is a list of passages. Each is a sentence or two, and may have a colouring or a table of
//! weights to draw on the board. The figures that it quotes about the goals come from the checker.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use itertools::Itertools;
use num_bigint::BigUint;
use serde::Serialize;

use super::check::check;
use super::check::names::find_cell;
use super::check::outcome::{GoalFacts, GoalPermutation};
use super::{CellSymbols, CounterValues, Reason, Sum};
use crate::language::error::{alternatives, plural, printable};
use crate::language::model::{Model, Point};

/// The most items that a sentence lists.
const MAX_LISTED: usize = 12;

/// One paragraph of a proof's description.
#[derive(Clone, Debug, Serialize)]
pub struct Passage {
    pub text: String,
    /// A colouring or weights to draw under the text: a short label for each cell.
    pub cells: Option<Vec<String>>,
}

pub fn describe(reason: &Reason, model: &Model) -> Vec<Passage> {
    let goal_facts = || check(reason, model).unwrap_or_default();
    let passages = match reason {
        Reason::Exhausted {} => vec![sentence("No reachable state is a goal.".into())],
        Reason::Clauses { clash } => clauses(model, clash),
        Reason::OutOfReach { cells, counters } => out_of_reach(model, cells, counters),
        Reason::Invariant { sums } => {
            three_colours(model, sums).unwrap_or_else(|| invariants(model, sums, &goal_facts()))
        }
        Reason::Parity { cells, marker, dark } => {
            parity(model, cells, marker.as_deref(), dark, &goal_facts())
        }
        Reason::Pagoda { sum } => pagoda(model, sum, &goal_facts()),
        Reason::Group { .. } => group(&goal_facts()),
    };
    passages.into_iter().map(|passage| Passage { text: printable(&passage.text), ..passage }).collect()
}

fn clauses(model: &Model, clash: &[Point]) -> Vec<Passage> {
    let refuted = sentence(
        "No way to decide the cells keeps all the rules. A SAT solver showed this, and each step of its proof was checked."
            .into(),
    );
    let listed = clash.iter().take(MAX_LISTED).map(|(x, y)| format!("({x}, {y})")).join(", ");
    let more = if clash.len() > MAX_LISTED { ", ..." } else { "" };
    let text = match clash.len() {
        0 => return vec![refuted],
        1 => format!(
            "The clue marked * cannot hold on this board, whatever the other clues ask. It is at {listed}."
        ),
        count => format!(
            "The {count} clues marked * cannot all hold on this board, whatever the other clues ask: {listed}{more}."
        ),
    };
    vec![refuted, drawing(text, star_labels(model, clash))]
}

fn group(goal_facts: &GoalFacts) -> Vec<Passage> {
    let order: BigUint = goal_facts.orbit_sizes.iter().product();
    vec![sentence(format!(
        "Every move is a fixed permutation of the cells, and together they generate a group of order {order}. \
         The Schreier-Sims algorithm shows that none of its elements takes the start to a goal."
    ))]
}

fn sentence(text: String) -> Passage {
    Passage { text, cells: None }
}

fn drawing(text: String, labels: impl IntoIterator<Item = impl ToString>) -> Passage {
    Passage { text, cells: Some(labels.into_iter().map(|label| label.to_string()).collect()) }
}

/// A label for each cell: `*` at the points, and `.` elsewhere.
fn star_labels(model: &Model, points: &[Point]) -> Vec<&'static str> {
    let mut labels = vec!["."; model.cell_count()];
    for &point in points {
        if let Ok(cell) = find_cell(model, point) {
            labels[cell] = "*";
        }
    }
    labels
}

/// Such as "1, 2 or 3".
fn either(items: impl IntoIterator<Item = impl ToString>) -> String {
    let mut items = items.into_iter().map(|item| item.to_string()).collect_vec();
    if items.len() > MAX_LISTED {
        items.splice(MAX_LISTED - 2..items.len() - 1, ["...".into()]);
    }
    alternatives(items)
}

fn quoted(symbol: &str) -> String {
    format!("`{symbol}`")
}

fn odd_or_even(is_odd: bool) -> &'static str {
    if is_odd { "odd" } else { "even" }
}

fn out_of_reach(model: &Model, cells: &[CellSymbols], counters: &[CounterValues]) -> Vec<Passage> {
    if cells.is_empty() && counters.is_empty() {
        return vec![sentence("No state at all meets the goal, whatever moves are made.".into())];
    }
    if let (Some(_), [CellSymbols { symbols, .. }]) = (&model.graph, cells) {
        let nodes = either(symbols.iter().map(|symbol| quoted(symbol)));
        return vec![sentence(format!(
            "From the start, the arrows lead only to {nodes}. None of those is a goal."
        ))];
    }
    let cells = cells.iter().map(|CellSymbols { symbols, at }| {
        let held = either(symbols.iter().map(|symbol| quoted(symbol)));
        let place = match at[..] {
            [(x, y)] => format!("the cell ({x}, {y}), marked *, holds"),
            _ => "the cells marked * hold".into(),
        };
        drawing(format!("Whatever moves are made, {place} only {held}."), star_labels(model, at))
    });
    let counters = counters.iter().map(|CounterValues { counter, values }| {
        sentence(format!("Whatever moves are made, {counter} can only be {}.", either(values)))
    });
    cells.chain(counters).chain([sentence("The goal cannot be met with those alone.".into())]).collect()
}

/// For each symbol, its weight in each cell.
fn weights_by_symbol<'a>(model: &Model, sum: &'a Sum) -> IndexMap<&'a str, Vec<i64>> {
    let mut boards: IndexMap<&str, Vec<i64>> = IndexMap::new();
    for entry in &sum.symbols {
        let board = boards.entry(&entry.symbol).or_insert_with(|| vec![0; model.cell_count()]);
        let cells = match &entry.at {
            Some(points) => points.iter().filter_map(|&point| find_cell(model, point).ok()).collect_vec(),
            None => (0..model.cell_count()).collect(),
        };
        for cell in cells {
            board[cell] = board[cell].saturating_add(entry.weight);
        }
    }
    boards
}

/// The passages that say how to work a sum out, and what to call it afterwards.
fn introduce(model: &Model, sum: &Sum) -> (Vec<Passage>, String) {
    let counters = sum.counters.iter().map(|entry| (entry.weight, entry.counter.clone()));
    if sum.symbols.iter().all(|entry| entry.at.is_none()) {
        let name = match (&sum.symbols[..], &sum.counters[..]) {
            ([only], []) if only.weight == 1 => format!("the number of {}", quoted(&only.symbol)),
            _ => {
                let counts =
                    sum.symbols.iter().map(|entry| (entry.weight, format!("count({})", entry.symbol)));
                formula(counts.chain(counters))
            }
        };
        return (Vec::new(), name);
    }
    let mut alike: IndexMap<Vec<i64>, Vec<String>> = IndexMap::new();
    for (symbol, board) in weights_by_symbol(model, sum) {
        alike.entry(board).or_default().push(quoted(symbol));
    }
    if let (Ok((board, symbols)), []) = (alike.iter().exactly_one(), &sum.counters[..])
        && board.iter().all(|weight| (0..=1).contains(weight))
    {
        let text = format!("Count the {} on the cells marked *.", symbols.join(" and "));
        return (
            vec![drawing(text, board.iter().map(|&weight| if weight == 1 { "*" } else { "." }))],
            "that count".into(),
        );
    }
    let weigh =
        |(board, symbols)| drawing(format!("Give each {} the weight of its cell.", either(symbols)), board);
    let mut passages = alike.into_iter().map(weigh).collect_vec();
    if !sum.counters.is_empty() {
        passages.push(sentence(format!("Add {} to the weights.", formula(counters))));
    }
    (passages, "the total weight".into())
}

/// Such as "count(R) - 2 * fuel".
fn formula(terms: impl Iterator<Item = (i64, String)>) -> String {
    let term = |(position, (weight, name)): (usize, (i64, String))| {
        let sign = match (position, weight < 0) {
            (0, false) => "",
            (0, true) => "-",
            (_, false) => " + ",
            (_, true) => " - ",
        };
        match weight.unsigned_abs() {
            1 => format!("{sign}{name}"),
            size => format!("{sign}{size} * {name}"),
        }
    };
    terms.sorted_by_cached_key(|&(weight, _)| weight < 0).enumerate().map(term).collect()
}

fn invariants(model: &Model, sums: &[Sum], goal_facts: &GoalFacts) -> Vec<Passage> {
    let mut passages = Vec::new();
    for sum in sums {
        let (introduction, name) = introduce(model, sum);
        let show = |total: i128| match sum.modulus {
            Some(2) => odd_or_even(total == 1).to_owned(),
            _ => total.to_string(),
        };
        let kept = match sum.modulus {
            None => name,
            Some(2) => format!("whether {name} is odd or even"),
            Some(modulus) => format!("the remainder of {name} on division by {modulus}"),
        };
        let mut text = format!("No move changes {kept}. At the start it is {}", show(sum.start.into()));
        if sums.len() == 1 && !goal_facts.totals.is_empty() {
            text += &format!(
                ", but in the goal it is {}",
                either(goal_facts.totals.iter().map(|&total| show(total)))
            );
        }
        passages.extend(introduction);
        passages.push(sentence(text + "."));
    }
    if sums.len() != 1 || goal_facts.totals.is_empty() {
        passages.push(sentence("No goal agrees with the start in all of these.".into()));
    }
    passages
}

/// Two parities of one symbol amount to the classic three-colouring of peg solitaire, which is easier to
/// follow. `None` if the sums are not of that form.
fn three_colours(model: &Model, sums: &[Sum]) -> Option<Vec<Passage>> {
    let marked = |sum| {
        let (symbol, board) = weights_by_symbol(model, sum).into_iter().exactly_one().ok()?;
        let is_a_parity = sum.modulus == Some(2) && sum.counters.is_empty();
        is_a_parity.then_some((symbol, board))
    };
    let [first, second] = sums else { return None };
    let ((symbol, first), (same_symbol, second)) = (marked(first)?, marked(second)?);
    let classes = first.iter().zip(&second).map(|(a, b)| (a & 1, b & 1)).collect_vec();
    let colours = classes.iter().filter(|&&class| class != (0, 0)).unique().collect_vec();
    if symbol != same_symbol || colours.len() != 3 {
        return None;
    }
    let colour = |class| colours.iter().position(|&known| known == class);
    let mut counts = [0; 3];
    for (class, &held) in classes.iter().zip(&model.start.values) {
        if let Some(colour) = colour(class) {
            counts[colour] += usize::from(model.symbols.name(held) == symbol);
        }
    }
    let ([a, b, c], symbol) = (counts, quoted(symbol));
    let ab = odd_or_even((a + b) % 2 == 1);
    let bc = odd_or_even((b + c) % 2 == 1);
    Some(vec![
        drawing(
            format!("Colour the cells A, B and C, and count the {symbol} on each colour."),
            classes.iter().map(|class| colour(class).map_or(".", |colour| ["A", "B", "C"][colour])),
        ),
        sentence(format!(
            "A move changes all three counts between odd and even, or none of them. At the start they are \
             {a}, {b} and {c}, so A + B is always {ab} and B + C is always {bc}. That is not so in any goal."
        )),
    ])
}

fn parity(
    model: &Model,
    cells: &[Point],
    marker: Option<&str>,
    dark: &[Point],
    goal_facts: &GoalFacts,
) -> Vec<Passage> {
    let mut passages = Vec::new();
    if cells.len() < model.cell_count() {
        passages.push(drawing("Look only at the cells marked *.".into(), star_labels(model, cells)));
    }
    let claim = "The symbols all differ, and a move only rearranges them";
    passages.push(match marker.map(quoted) {
        None => sentence(format!("{claim}, always by an even number of swaps of two symbols.")),
        Some(marker) => drawing(
            format!(
                "{claim}: by an odd number of swaps of two symbols if it takes {marker} to the other colour \
                 below, and by an even number if not. So the same is true of any series of moves."
            ),
            star_labels(model, dark),
        ),
    });
    let outcomes: BTreeSet<_> = goal_facts.permutations.iter().collect();
    let outcomes = outcomes.into_iter().map(|&GoalPermutation { swaps, crosses }| {
        let colour = if crosses { "the other" } else { "the same" };
        let ending = marker.map(|marker| format!(", with {} on {colour} colour", quoted(marker)));
        format!(
            "{}, an {} number{}",
            plural(swaps, "swap"),
            odd_or_even(swaps % 2 == 1),
            ending.unwrap_or_default()
        )
    });
    passages.push(sentence(match goal_facts.permutations.len() {
        0 => "But no goal is a rearrangement of the start.".into(),
        _ => {
            format!("But turning the start into the goal takes {}.", outcomes.take(MAX_LISTED).join("; or "))
        }
    }));
    passages
}

fn pagoda(model: &Model, sum: &Sum, goal_facts: &GoalFacts) -> Vec<Passage> {
    let (mut passages, name) = introduce(model, sum);
    let floor = goal_facts.totals.first().map_or("more".into(), |floor| format!("at least {floor}"));
    passages.push(sentence(format!(
        "No move raises {name}. At the start it is {}, but in the goal it is {floor}.",
        sum.start
    )));
    passages
}
