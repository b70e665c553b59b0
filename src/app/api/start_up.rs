//! The questions that a page asks before it has a puzzle of its own: what to open, and what the gallery and Help hold.

use serde::Serialize;
use serde::de::IgnoredAny;

use super::job::Job;
use super::opening::file_name;
use super::source::PageSetup;
use crate::app::puzzle::Puzzle;
use crate::app::view::watch::scene::Scene;
use crate::engine::solver::Strategy;
use crate::language::compile::Setup;
use crate::language::error::{Error, Problem};
use crate::language::gallery;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Opening"))]
pub struct OpeningView {
    strategies: Vec<StrategyView>,
    puzzle: ServedPuzzle,
    /// Whether the command line named the puzzle.
    asked: bool,
    /// Whether it named another, which is not shown without the address's secret.
    withheld: bool,
    /// It differs each time that the command is run.
    run: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Strategy"))]
struct StrategyView {
    name: &'static str,
    /// Whether it uses a heuristic.
    informed: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ServedPuzzle {
    name: String,
    text: String,
    setup: PageSetup,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BundledPuzzle {
    name: String,
    text: &'static str,
    scene: Scene,
    group: &'static str,
}

pub fn opening(job: &Job, _: IgnoredAny) -> Result<OpeningView, Error> {
    let opening = &job.engine.opening;
    let view =
        |strategy: Strategy| StrategyView { name: strategy.name(), informed: strategy.uses_heuristic() };
    Ok(OpeningView {
        strategies: Strategy::all().map(view).collect(),
        puzzle: ServedPuzzle {
            name: file_name(&opening.rules),
            text: opening.rules.text.clone(),
            setup: PageSetup::from(opening),
        },
        asked: opening.was_asked,
        withheld: job.engine.withholds_puzzle,
        run: job.engine.run.clone(),
    })
}

pub fn bundled_puzzles(_: &Job, _: IgnoredAny) -> Result<Vec<BundledPuzzle>, Error> {
    let mut puzzles = Vec::new();
    for group in gallery::groups() {
        for (name, text) in group.puzzles {
            let scene = Scene::new(&Puzzle::compile(name, text, &Setup::default())?);
            puzzles.push(BundledPuzzle { name: format!("{name}.pz"), text, scene, group: group.title });
        }
    }
    Ok(puzzles)
}

pub fn bundled_text(_: &Job, name: String) -> Result<&'static str, Error> {
    gallery::find(&name).ok_or_else(|| Problem::new(format!("the gallery has no `{name:.60}`")).into())
}

/// The pages of Help, as the build script rendered them.
pub fn help(_: &Job, _: IgnoredAny) -> Result<&'static str, Error> {
    Ok(include_str!(concat!(env!("OUT_DIR"), "/help.html")))
}
