//! Puzzles, states, moves and answers as a page draws them. src/app/web/draw/types.js describes each.
//!
//! Counters, params and large costs are written as strings, because a page's numbers have only 53 bits.

use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value as Json, json};

use super::goal_view::goal_views;
use super::move_view::MoveView;
use super::scenery::Scenery;
use super::steering;
use crate::app::puzzle::Puzzle;
use crate::app::record::result::outcome_name;
use crate::app::view::report::answer::{best_so_far, verdict};
use crate::app::view::report::words::stopped_by;
use crate::engine::budget::{Limit, Stats};
use crate::engine::proof::Passage;
use crate::engine::solver::{Answer, BUILT_IN_HEURISTICS, Outcome};
use crate::language::compile::Level;
use crate::language::model::{Cost, Model, State, Value, quote};
use crate::language::syntax::opening_comment;

pub fn title(puzzle: &Puzzle) -> &str {
    puzzle.model.title.as_ref().unwrap_or(&puzzle.source.name)
}

pub fn scene(puzzle: &Puzzle) -> Json {
    let (model, board) = (&puzzle.model, &puzzle.model.board);
    let symbols = (0..model.symbols.count() as Value).map(|symbol| {
        let name = model.symbols.name(symbol);
        json!({"name": name, "spelling": quote(name, board.width > 1), "look": model.looks.symbols.get(&symbol)})
    });
    let counters = model.counters.iter().map(|counter| {
        json!({"name": counter.name, "min": counter.range.start().to_string(), "max": counter.range.end().to_string()})
    });
    let own_heuristics = model.heuristics.iter().map(|estimate| estimate.name.as_str());
    let diagram = super::diagram::view(model);
    let undrawn = model.graph.as_ref().filter(|_| diagram.is_none());
    json!({
        "title": title(puzzle),
        "about": opening_comment(&puzzle.source.text),
        "level": puzzle.level().map(level_view),
        "shape": board.shape,
        "width": board.width,
        "height": board.height,
        "points": (0..model.cell_count()).map(|cell| board.point(cell)).collect_vec(),
        "symbols": symbols.collect_vec(),
        "map": model.maps.first().map(|map| map.values.iter().map(|&term| model.symbols.show(term)).collect_vec()),
        "marks": marks_view(model),
        "scenery": Scenery::of(puzzle),
        "graph": diagram,
        "undrawn": undrawn.map(|graph| super::diagram::why_undrawn(graph)),
        "counters": counters.collect_vec(),
        "params": model.params.iter().map(|(name, value)| (name, value.to_string())).collect_vec(),
        "start": StateView::new(model, &model.start),
        "goals": goal_views(puzzle),
        "steering": steering::directions(model),
        "heuristics": own_heuristics.chain(BUILT_IN_HEURISTICS).unique().collect_vec(),
    })
}

pub fn level_view(level: &Level) -> Json {
    const TITLE_CHARS: usize = 200;
    json!({"number": level.number(), "title": level.title().map(|title| format!("{title:.TITLE_CHARS$}"))})
}

fn marks_view(model: &Model) -> Option<Json> {
    let marks = &model.marks;
    let spellings = marks.spellings.iter().unique_by(|it| (it.symbol, it.mark)).map(|it| {
        json!({"symbol": it.symbol, "mark": it.mark, "spelling": quote(&it.text, model.board.width > 1)})
    });
    let under = (0..model.cell_count()).map(|cell| marks.at(cell));
    let looks = (0..marks.names.len()).map(|mark| model.looks.marks.get(&mark));
    (!marks.names.is_empty()).then(|| {
        json!({
            "names": marks.names,
            "looks": looks.collect_vec(),
            "under": under.collect_vec(),
            "spellings": spellings.collect_vec(),
        })
    })
}

#[derive(Serialize)]
pub struct StateView {
    cells: Vec<Value>,
    counters: Vec<String>,
}

impl StateView {
    pub fn new(model: &Model, state: &State) -> Self {
        Self { cells: state.values[..model.cell_count()].to_vec(), counters: counter_texts(model, state) }
    }
}

pub(super) fn counter_texts(model: &Model, state: &State) -> Vec<String> {
    model.counter_values(state).map(|(_, value)| value.to_string()).collect()
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum CostView {
    Number(Cost),
    Digits(String),
}

impl From<Cost> for CostView {
    fn from(cost: Cost) -> Self {
        if cost < 1 << f64::MANTISSA_DIGITS { Self::Number(cost) } else { Self::Digits(cost.to_string()) }
    }
}

#[derive(Serialize)]
pub struct AnswerView {
    outcome: &'static str,
    verdict: String,
    method: String,
    notes: Vec<String>,
    moves: Vec<MoveView>,
    proof: Vec<Passage>,
    stats: Stats,
}

impl AnswerView {
    pub fn new(model: &Model, answer: &Answer) -> Self {
        let moves = answer.solution().map_or(&[][..], |solution| &solution.moves);
        Self { moves: MoveView::along(model, moves), ..Self::without_moves(model, answer) }
    }

    pub fn without_moves(model: &Model, answer: &Answer) -> Self {
        let (verdict, proof) = match &answer.outcome {
            Outcome::Solved(solution) => (verdict(model, solution), Vec::new()),
            Outcome::Unsolvable(proof) => ("Proved unsolvable.".to_owned(), proof.describe(model)),
            Outcome::Stopped(limit) => {
                let found = answer
                    .best
                    .as_ref()
                    .map_or("Nothing is proved.".to_owned(), |best| best_so_far(model, best));
                (format!("{} {found}", stop_sentence(*limit)), Vec::new())
            }
        };
        let mut notes = [&model.notes[..], &answer.notes].concat();
        if !answer.idle_rules.is_empty() {
            let names = answer.idle_rules.iter().map(|&rule| &model.rules[rule].name).join(", ");
            notes.push(format!("Rules that never fired: {names}."));
        }
        let method =
            [Some(answer.strategy.name()), answer.heuristic.as_deref()].into_iter().flatten().join(" with ");
        Self {
            outcome: outcome_name(&answer.outcome),
            verdict,
            method,
            notes,
            moves: Vec::new(),
            proof,
            stats: answer.stats,
        }
    }
}

/// Why a search stopped, without the flag that the command line would name.
pub fn stop_sentence(limit: Limit) -> String {
    let reason = stopped_by(limit);
    format!("Stopped: {}.", reason.split_once(" (--").map_or(reason, |(reason, _)| reason))
}
