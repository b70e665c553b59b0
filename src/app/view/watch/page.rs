//! One HTML file that replays an answer and its search, with the playground's drawing code.

use std::io::{self, Write};

use serde::Serialize;

use super::answer_view::AnswerView;
use super::events::{EventView, event_viewer};
use super::recording::Recording;
use super::scene::Scene;
use crate::app::puzzle::Puzzle;
use crate::engine::budget::Budget;
use crate::engine::solver::Answer;

/// Files of src/app/web, each as its path there and its text.
macro_rules! web_files {
    ($($path:literal),* $(,)?) => {
        &[$(($path, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/app/web/", $path)))),*]
    };
}
#[cfg(feature = "cli")]
pub(crate) use web_files;

pub const STYLES: &[(&str, &str)] = web_files![
    "style/page.css",
    "style/panels.css",
    "style/narrow.css",
    "style/about.css",
    "style/transport.css",
    "style/board.css",
    "style/search.css",
    "style/tree.css",
    "style/graph.css"
];

/// Each module comes after those that it imports.
pub const DRAWING: &[(&str, &str)] = web_files![
    "draw/dom.js",
    "draw/palette.js",
    "draw/forms.js",
    "draw/look.js",
    "draw/cell.js",
    "draw/piece.js",
    "draw/marks.js",
    "draw/sprites.js",
    "draw/clues.js",
    "draw/tubes.js",
    "draw/surface.js",
    "draw/trail.js",
    "draw/picture.js",
    "draw/board.js",
    "draw/graph-zoom.js",
    "draw/graph.js",
    "draw/graph-board.js",
    "draw/keys.js",
    "draw/transport.js",
    "draw/about.js",
    "draw/goals.js",
    "draw/answer.js",
    "draw/tree.js",
    "draw/tree-layout.js",
    "draw/search-log.js",
    "draw/legible.js",
    "draw/footprints.js",
    "draw/chips.js",
    "draw/graph-search.js",
    "draw/tree-picture.js",
    "draw/close-up.js",
    "draw/lane-plan.js",
    "draw/lane-status.js",
    "draw/step-table.js",
    "draw/lane.js",
    "draw/search.js",
    "draw/tabs.js",
];

const SCRIPT: &[(&str, &str)] = web_files!["replay/replay.js"];
const MARKUP: &str = include_str!("../../web/replay/replay.html");

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Replay {
    scene: Scene,
    events: Vec<EventView>,
    answer: AnswerView,
}

pub fn write(
    out: &mut dyn Write,
    puzzle: &Puzzle,
    recording: &Recording,
    answer: &Answer,
    budget: &Budget,
) -> io::Result<()> {
    let (model, for_events) = (&puzzle.model, budget.halved());
    let mut view = event_viewer(model);
    let events =
        recording.events_within(&for_events).map(|event| event.map_or(EventView::Cut, &mut view)).collect();
    let replay = Replay { scene: Scene::new(puzzle), events, answer: AnswerView::new(model, answer) };
    out.write_all(assemble(MARKUP, &replay, DRAWING.iter().chain(SCRIPT))?.as_bytes())
}

/// A page that needs no other file: the markup, with the styles, the data and these modules in it.
pub fn assemble<'a>(
    markup: &str,
    data: &impl Serialize,
    modules: impl Iterator<Item = &'a (&'a str, &'a str)>,
) -> serde_json::Result<String> {
    // In JSON a `<` can only be inside a string, where this spelling of it cannot close the element.
    let data = serde_json::to_string(data)?.replace('<', "\\u003c");
    let style: String = STYLES.iter().map(|(_, text)| *text).collect();
    let script: String = modules.flat_map(|(_, text)| without_imports(text)).collect();
    let parts = format!(
        "<style>\n{style}</style>\n\
         <script type=\"application/json\" id=\"replay\">{data}</script>\n\
         <script type=\"module\">\n{script}</script>"
    );
    Ok(markup.replace("<!-- style, data and script -->", &parts))
}

/// Joined into one, the modules see each other's names without importing them.
fn without_imports(module: &str) -> impl Iterator<Item = &str> {
    let mut is_in_import = false;
    module.split_inclusive('\n').filter(move |line| {
        let is_dropped = is_in_import || line.starts_with("import ");
        is_in_import = is_dropped && !line.trim_end().ends_with(';');
        !is_dropped
    })
}
