//! A compiled puzzle as a page draws it: its board, symbols, marks, start and goals, but none of its rules.
//!
//! Counters and params are sent as strings, because JavaScript's numbers have only 53 bits.

use itertools::Itertools;
use serde::Serialize;

use super::clue_view::CluesView;
use super::diagram::{GraphView, why_undrawn};
use super::goal_view::GoalView;
use super::scenery::Scenery;
use super::sprite_view::SpritesView;
use super::state_view::StateView;
use super::state_view::shown_counters;
use super::steering;
use crate::app::puzzle::Puzzle;
use crate::app::view::pencil::Pencil;
use crate::engine::solver::BUILT_IN_HEURISTICS;
use crate::language::compile::Level;
use crate::language::model::{
    Appearance, Colour, Direction, Figure, MarkId, MarkSet, Model, Point, Shape, Value, quote,
};
use crate::language::syntax::opening_comment;

/// A level's title is cut to this many characters.
const MAX_TITLE_CHARS: usize = 200;

/// A compiled puzzle, as far as drawing needs it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Scene {
    title: String,
    /// The paragraphs of the file's opening comment.
    about: Vec<String>,
    level: Option<LevelView>,
    #[cfg_attr(test, ts(type = r#""line" | "ring" | "grid" | "torus" | "triangle" | "hex""#))]
    shape: Shape,
    width: usize,
    height: usize,
    /// Each cell's coordinates.
    points: Vec<Point>,
    symbols: Vec<SymbolView>,
    /// What the file's first map holds under each cell, leaving aside those that are among the clues.
    map: Option<Vec<String>>,
    clues: CluesView,
    /// How moves are written in, if it is a pencil puzzle.
    pencil: Option<Pencil>,
    marks: Option<MarksView>,
    scenery: Scenery,
    /// How its marks look, if it is a PuzzleScript game.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    sprites: Option<SpritesView>,
    /// The file's graph, unless it is too large to draw.
    graph: Option<GraphView>,
    /// A sentence that says so if it is.
    undrawn: Option<String>,
    counters: Vec<CounterView>,
    params: Vec<(String, String)>,
    start: StateView,
    goals: Vec<GoalView>,
    /// The directions of a puzzle that is played by direction alone.
    #[cfg_attr(test, ts(as = "Vec<String>"))]
    steering: Vec<Direction>,
    heuristics: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Level"))]
pub struct LevelView {
    number: usize,
    title: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "CellSymbol"))]
struct SymbolView {
    name: String,
    /// The name as a picture writes it, in quotes if it needs them.
    spelling: String,
    look: Option<LookView>,
}

/// What the file's `look` statement says of a symbol or a mark.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "AuthorsLook"))]
struct LookView {
    #[cfg_attr(
        test,
        ts(
            type = r#""peg" | "tile" | "block" | "bar" | "wall" | "crate" | "hole" | "sign" | "floor" | null"#
        )
    )]
    form: Option<Figure>,
    #[cfg_attr(test, ts(as = "Option<String>"))]
    colour: Option<Colour>,
    label: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Counter"))]
struct CounterView {
    name: String,
    min: String,
    max: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Marks"))]
struct MarksView {
    names: Vec<String>,
    looks: Vec<Option<LookView>>,
    /// Each cell's fixed marks.
    under: Vec<MarkSet>,
    /// The marks that rules lay or lift. A state says where they lie.
    changing: Vec<MarkId>,
    /// Whether a level can hold any symbol on any marks, and not only those that have a spelling.
    takes_brackets: bool,
    spellings: Vec<MarkedSpelling>,
}

/// How a picture writes a symbol that stands on a mark.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct MarkedSpelling {
    symbol: Value,
    mark: MarkId,
    spelling: String,
}

/// The puzzle's own title, or else the name of its file.
pub fn title(puzzle: &Puzzle) -> &str {
    puzzle.model.title.as_ref().unwrap_or(&puzzle.source().name)
}

impl Scene {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (model, board) = (&puzzle.model, &puzzle.model.board);
        let symbols = (0..model.symbols.count() as Value).map(|symbol| SymbolView::new(model, symbol));
        let clues = &model.looks.clues;
        let is_clue = |map| clues.regions.contains(map) || clues.maps.iter().any(|clue| clue.map == *map);
        let pencil = Pencil::of(model);
        let map = model
            .maps
            .iter()
            .find(|map| !is_clue(map))
            .map(|map| map.values.iter().map(|&term| model.symbols.show(term).into_owned()).collect());
        let counters = shown_counters(model).iter().map(|counter| CounterView {
            name: counter.name.clone(),
            min: counter.range.start().to_string(),
            max: counter.range.end().to_string(),
        });
        let own_heuristics = model.heuristics.iter().map(|heuristic| heuristic.name.as_str());
        let graph = GraphView::new(model);
        let undrawn = if graph.is_none() { model.graph.as_deref().map(why_undrawn) } else { None };
        Self {
            title: title(puzzle).to_owned(),
            about: opening_comment(&puzzle.source().text),
            level: puzzle.level().map(LevelView::new),
            shape: board.shape,
            width: board.width,
            height: board.height,
            points: (0..model.cell_count()).map(|cell| board.point(cell)).collect(),
            symbols: symbols.collect(),
            map,
            clues: CluesView::new(model),
            marks: MarksView::new(model),
            scenery: Scenery::of(puzzle, pencil.is_some()),
            sprites: model.game().map(SpritesView::new),
            pencil,
            graph,
            undrawn,
            counters: counters.collect(),
            params: model.params.iter().map(|(name, value)| (name.clone(), value.to_string())).collect(),
            start: StateView::new(model, &model.start),
            goals: GoalView::all(puzzle),
            steering: steering::directions(model),
            heuristics: own_heuristics.chain(BUILT_IN_HEURISTICS).unique().map(str::to_owned).collect(),
        }
    }
}

impl LevelView {
    pub fn new(level: &Level) -> Self {
        Self {
            number: level.number(),
            title: level.title().map(|title| format!("{title:.MAX_TITLE_CHARS$}")),
        }
    }
}

impl SymbolView {
    fn new(model: &Model, symbol: Value) -> Self {
        let name = model.symbols.name(symbol);
        Self {
            name: name.to_owned(),
            spelling: quote(name, model.board.width > 1).into_owned(),
            look: model.looks.symbols.get(&symbol).map(LookView::new),
        }
    }
}

impl LookView {
    fn new(look: &Appearance) -> Self {
        Self { form: look.form, colour: look.colour, label: look.label.clone() }
    }
}

impl MarksView {
    /// Returns `None` if the puzzle has no marks.
    fn new(model: &Model) -> Option<Self> {
        let marks = &model.marks;
        if marks.names.is_empty() {
            return None;
        }
        let distinct = marks.spellings.iter().unique_by(|spelling| (spelling.symbol, spelling.mark));
        let spellings = distinct.map(|spelling| MarkedSpelling {
            symbol: spelling.symbol,
            mark: spelling.mark,
            spelling: quote(&spelling.text, model.board.width > 1).into_owned(),
        });
        Some(Self {
            names: marks.names.clone(),
            looks: (0..marks.names.len())
                .map(|mark| model.looks.marks.get(&mark).map(LookView::new))
                .collect(),
            under: (0..model.cell_count()).map(|cell| marks.at(cell).to_vec()).collect(),
            changing: marks.changing.clone(),
            takes_brackets: marks.levels_take_brackets,
            spellings: spellings.collect(),
        })
    }
}
